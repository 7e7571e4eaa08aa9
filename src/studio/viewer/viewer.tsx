import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Bot, treeOf } from "../../game/bot.ts";
import { explain, ownAgentsIn, type Replay, type TreeTick } from "../../game/replay.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { BlackboardView } from "./blackboard-view.tsx";
import { GamePane } from "./game-pane.tsx";
import { SIGNS } from "./node-chip.tsx";
import { usePlayback } from "./playback.ts";
import { isOnTree, type Shortcuts, useShortcuts } from "./shortcuts.ts";
import { spellingIn } from "./spelling.ts";
import { focusTree, TreeView, type TreeViewProps } from "./tree-view.tsx";

interface ViewerProps {
  readonly replay: Replay;
  /** An editor's say over the bot's tree. */
  readonly editing?: Pick<TreeViewProps, "roots" | "chosen" | "onChoose" | "onDrop" | "spell" | "warnings"> & {
    readonly shortcuts: Shortcuts;
    /** As it is now written. It plays as the replay's does, but its nodes may be on other lines. */
    readonly bot: Bot;
  };
  /** How it ends, if that was worked out when it was recorded. */
  readonly ending?: readonly string[];
  /** Goes under the timeline. */
  readonly children?: ComponentChildren;
}

/** Two panes: the level, and the tree of one agent. */
export function Viewer({ replay, editing, ending: told, children }: ViewerProps): JSX.Element {
  const playback = usePlayback(replay);
  const { view } = replay.bot.game;
  const [home] = ownAgentsIn(replay);
  const [wanted, setWanted] = useState(home);
  const [ownChoice, setOwnChoice] = useState<ExpandedNode>();
  const [follows, setFollows] = useState(!editing);
  const written = editing?.bot ?? replay.bot;
  const ending = useMemo(() => told ?? explain({ ...replay, bot: written }), [told, replay, written]);
  useEffect(() => setWanted(home), [home, replay.row.level, replay.seed, editing?.chosen]);

  const tick = Math.floor(playback.time);
  const shownId = replay.agents.has(wanted!) ? wanted : home;
  const { seat = replay.seat, tree: { root, vocabulary } = treeOf(replay.bot) } = replay.agents.get(shownId!) ?? {};
  const spell = useMemo(() => spellingIn(replay.lineup[seat] ?? replay.bot), [replay, seat]);
  const roots = useMemo(() => [root], [root]);
  useEffect(() => setOwnChoice(undefined), [root]);
  const isMeasured = seat === replay.seat;
  const tree = editing && isMeasured ? editing : { roots, spell, chosen: ownChoice, onChoose: setOwnChoice };
  const treeTickAt = (when: number): TreeTick | undefined => replay.treeTicks[when]?.get(shownId!);
  // The last frame is after the last decision, which is the one worth seeing.
  const treeTick = treeTickAt(Math.min(tick, replay.treeTicks.length - 1));

  function nextTick(wanted: readonly string[]): number {
    const { chosen } = tree;
    return chosen
      ? replay.treeTicks.findIndex(
          (_, when) => when > tick && wanted.includes(treeTickAt(when)?.statuses.get(chosen.index) ?? ""),
        )
      : -1;
  }
  const [nextRun, nextSuccess] = [nextTick(["success", "failure", "running", "error"]), nextTick(["success"])];
  const jump = (to: number) => () => to >= 0 && playback.seek(to);

  useShortcuts({
    n: jump(nextRun),
    s: jump(nextSuccess),
    f: () => setFollows(!follows),
    t: focusTree,
  });
  // A key that has nothing to do is still taken, or Alt-Left would be the browser's Back.
  useShortcuts(
    Object.fromEntries(
      Object.entries(editing?.shortcuts ?? {}).map(([key, edit]) => [key, () => isMeasured && edit()]),
    ),
    isOnTree,
  );

  return (
    <>
      <GamePane
        replay={replay}
        playback={playback}
        ending={ending}
        chosen={shownId}
        onChoose={(id) => setWanted(id ?? home)}
      >
        {children}
      </GamePane>
      <section class="pane mind" aria-label="Tree">
        <div class="row">
          <select
            aria-label="Whose tree"
            value={shownId}
            onChange={({ currentTarget }) => setWanted(Number(currentTarget.value))}
          >
            {Array.from(replay.agents, ([id, { name }]) => (
              <option value={id}>{name}</option>
            ))}
          </select>
          <button aria-pressed={follows} title="Keep the acting leaf in sight (F)" onClick={() => setFollows(!follows)}>
            Follow
          </button>
          <button
            disabled={nextRun < 0}
            title="Jump to the next time that the chosen node is ticked (N)"
            onClick={jump(nextRun)}
          >
            Next run
          </button>
          <button
            disabled={nextSuccess < 0}
            title="Jump to the next time that the chosen node succeeds (S)"
            onClick={jump(nextSuccess)}
          >
            Next success
          </button>
        </div>
        <TreeView {...tree} vocabulary={vocabulary} treeTick={treeTick} follows={follows} />
        <p class="legend">
          {Object.entries(SIGNS)
            .filter(([status]) => status !== "error" || replay.row.outcome === "error")
            .map(([status, sign]) => (
              <span class={status}>
                {sign} {status}
              </span>
            ))}
          <span class="acting">the acting leaf</span>
        </p>
        <div class="blackboard" role="group" aria-label="Blackboard" tabIndex={0}>
          {treeTick ? (
            <BlackboardView entries={treeTick.blackboard} vocabulary={vocabulary} spell={tree.spell} />
          ) : (
            <span class="quiet">
              {(shownId! >= 0 ? view?.whyIdle?.(replay, replay.frames[tick], shownId!) : undefined) ??
                "It is not ticked in this tick."}
            </span>
          )}
        </div>
      </section>
    </>
  );
}
