import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { treeOf } from "../../game/bot.ts";
import { explain, ownAgentsIn, type Replay, type TreeTick } from "../../game/replay.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { GamePane } from "./game-pane.tsx";
import { usePlayback } from "./playback.ts";
import { isOnTree, type Shortcuts, useShortcuts } from "./shortcuts.ts";
import { spellingIn } from "./spelling.ts";
import { TreePane } from "./tree-pane.tsx";
import type { TreeViewProps } from "./tree-view.tsx";

interface ViewerProps {
  readonly replay: Replay;
  /** An editor's say over the bot's tree. */
  readonly editing?: Pick<TreeViewProps, "roots" | "chosen" | "onChoose" | "onDrop" | "spell" | "warnings"> & {
    readonly shortcuts: Shortcuts;
  };
  /** How it ends, if that was worked out when it was recorded. */
  readonly ending?: readonly string[];
  /** Goes under the timeline. */
  readonly children?: ComponentChildren;
}

/** Two panes: the level, and the tree of one agent. */
export function Viewer({ replay, editing, ending: told, children }: ViewerProps): JSX.Element {
  const playback = usePlayback(replay, replay.frames.length - 1, replay.bot.game.ticksPerSecond);
  const { view } = replay.bot.game;
  const [home] = ownAgentsIn(replay);
  const [wanted, setWanted] = useState(home);
  const [ownChoice, setOwnChoice] = useState<ExpandedNode>();
  const ending = useMemo(() => told ?? explain(replay), [told, replay]);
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
  const latest = Math.min(tick, replay.treeTicks.length - 1);
  // A tree that is ticked seldom stays as it was in between.
  const treeTick = treeTickAt(latest - (latest % (replay.lineup[seat]?.tickEvery ?? 1)));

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
      <TreePane
        tree={{ ...tree, vocabulary }}
        treeName={seat}
        playback={playback}
        tickCount={replay.treeTicks.length}
        statusesAt={(when) => treeTickAt(when)?.statuses}
        treeTick={treeTick}
        hasErrors={replay.row.outcome === "error"}
        startsFollowing={!editing}
        whyIdle={!treeTick && shownId! >= 0 ? view?.whyIdle?.(replay, replay.frames[tick], shownId!) : undefined}
      >
        <select
          aria-label="Whose tree"
          value={shownId}
          onChange={({ currentTarget }) => setWanted(Number(currentTarget.value))}
        >
          {Array.from(replay.agents, ([id, { name }]) => (
            <option value={id}>{name}</option>
          ))}
        </select>
      </TreePane>
    </>
  );
}
