import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { figure } from "../../base/wording.ts";
import { treeOf } from "../../game/bot.ts";
import { explain, type Replay, THE_BOT, type TreeTick } from "../../game/replay.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { GamePane } from "./game-pane.tsx";
import { usePlayback } from "./playback.ts";
import { useShortcuts } from "./shortcuts.ts";
import { SIGNS, TreeView, type TreeViewProps } from "./tree-view.tsx";

interface ViewerProps {
  readonly replay: Replay;
  /** An editor's say over the bot's tree. */
  readonly editing?: Pick<TreeViewProps, "roots" | "chosen" | "onChoose" | "onDrop" | "onKeyDown" | "warnings">;
  /** Goes under the timeline. */
  readonly children?: ComponentChildren;
}

/** Two panes: the level, and the tree of the bot or of one other agent. */
export function Viewer({ replay, editing, children }: ViewerProps): JSX.Element {
  const playback = usePlayback(replay);
  const { view } = replay.bot.game;
  const home = replay.enemy?.agents[0];
  const [wantedOther, setChosenOther] = useState(home);
  const [ownChoice, setOwnChoice] = useState<ExpandedNode>();
  const ending = useMemo(() => explain(replay), [replay]);
  const others = useMemo(() => view?.others?.(replay.level, replay.seed) ?? [], [view, replay.level, replay.seed]);
  useEffect(() => setChosenOther(home), [home, replay.level, replay.seed, editing?.chosen]);

  const tick = Math.floor(playback.time);
  const other = others[wantedOther ?? -1];
  const chosenOther = other && wantedOther;
  const { root, vocabulary } = other?.tree ?? treeOf(replay.bot);
  const roots = useMemo(() => [root], [root]);
  useEffect(() => setOwnChoice(undefined), [root]);
  const isMeasured = replay.enemy ? replay.enemy.agents.includes(chosenOther ?? THE_BOT) : !other;
  const tree = editing && isMeasured ? editing : { roots, chosen: ownChoice, onChoose: setOwnChoice };
  const treeTickAt = (when: number): TreeTick | undefined => replay.treeTicks[when]?.get(chosenOther ?? THE_BOT);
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
  const [nextRun, nextSuccess] = [nextTick(["success", "failure", "running"]), nextTick(["success"])];
  const jump = (to: number) => () => to >= 0 && playback.seek(to);

  useShortcuts({
    n: jump(nextRun),
    s: jump(nextSuccess),
  });

  return (
    <>
      <GamePane
        replay={replay}
        playback={playback}
        ending={ending}
        chosen={chosenOther}
        onChoose={(index) => setChosenOther(index ?? home)}
      >
        {children}
      </GamePane>
      <section class="pane mind" aria-label="Tree">
        <div class="row">
          <select
            aria-label="Whose tree"
            value={chosenOther ?? ""}
            onChange={({ currentTarget: { value } }) => setChosenOther(value === "" ? undefined : Number(value))}
          >
            <option value="">{replay.bot.name}</option>
            {others.map(({ name }, index) => (
              <option value={index}>{name}</option>
            ))}
          </select>
          <span class="spacer" />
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
        <TreeView {...tree} vocabulary={vocabulary} statuses={treeTick?.statuses} />
        <p class="key">
          {Object.entries(SIGNS).map(([status, sign]) => (
            <span class={status}>
              {sign} {status}
            </span>
          ))}
        </p>
        <dl class="blackboard" aria-label="Blackboard">
          {treeTick?.blackboard.map(([key, value]) => (
            <div>
              <dt>{key}</dt>
              <dd>{typeof value === "number" ? figure(value, 2) : String(value)}</dd>
            </div>
          )) ?? <span class="quiet">Not ticked in this tick.</span>}
        </dl>
      </section>
    </>
  );
}
