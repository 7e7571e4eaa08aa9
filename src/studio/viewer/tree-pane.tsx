import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { TreeTick } from "../../game/replay.ts";
import { BlackboardView } from "./blackboard-view.tsx";
import { SIGNS } from "./node-chip.tsx";
import type { Playback } from "./playback.ts";
import { useShortcuts } from "./shortcuts.ts";
import { focusTree, TreeView, type TreeViewProps } from "./tree-view.tsx";

interface TreePaneProps {
  readonly tree: Omit<TreeViewProps, "treeTick" | "follows">;
  /** Each tree has folds of its own. */
  readonly treeName?: string;
  readonly playback: Playback;
  /** How many ticks there are, and what the tree did in each. */
  readonly tickCount: number;
  readonly statusesAt: (tick: number) => TreeTick["statuses"] | undefined;
  readonly treeTick: TreeTick | undefined;
  readonly hasErrors: boolean;
  readonly startsFollowing: boolean;
  /** Shown in place of the blackboard, when the tree is not ticked. */
  readonly whyIdle?: string;
  /** Goes before the buttons. */
  readonly children?: ComponentChildren;
}

/** One agent's tree and blackboard, as they are in the tick on show. */
export function TreePane(props: TreePaneProps): JSX.Element {
  const { children, hasErrors, playback, startsFollowing, statusesAt, tickCount, tree, treeTick, whyIdle } = props;
  const { chosen, spell, vocabulary } = tree;
  const [follows, setFollows] = useState(startsFollowing);

  function nextTick(wanted: readonly string[]): number {
    for (let when = Math.floor(playback.time) + 1; chosen && when < tickCount; when++)
      if (wanted.includes(statusesAt(when)?.get(chosen.index) ?? "")) return when;
    return -1;
  }
  const [nextRun, nextSuccess] = [nextTick(["success", "failure", "running", "error"]), nextTick(["success"])];
  const jump = (to: number) => () => to >= 0 && playback.seek(to);
  useShortcuts({ n: jump(nextRun), s: jump(nextSuccess), f: () => setFollows(!follows), t: focusTree });

  return (
    <section class="pane mind" aria-label="Tree">
      <div class="row">
        {children}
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
      <TreeView key={props.treeName} {...tree} treeTick={treeTick} follows={follows} />
      <p class="legend">
        {Object.entries(SIGNS)
          .filter(([status]) => status !== "error" || hasErrors)
          .map(([status, sign]) => (
            <span class={status}>
              {sign} {status}
            </span>
          ))}
        <span class="acting">the acting leaf</span>
      </p>
      <div class="blackboard" role="group" aria-label="Blackboard" tabIndex={0}>
        {treeTick ? (
          <BlackboardView entries={treeTick.blackboard} vocabulary={vocabulary} spell={spell} />
        ) : (
          <span class="quiet">{whyIdle ?? "It is not ticked in this tick."}</span>
        )}
      </div>
    </section>
  );
}
