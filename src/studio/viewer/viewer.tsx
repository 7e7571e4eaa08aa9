import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { figure } from "../../base/wording.ts";
import { expandBot, vocabularyOf } from "../../game/bot.ts";
import type { Frame, Replay, TreeTick } from "../../game/replay.ts";
import { enemyVocabulary } from "../../games/shooter/enemy/vocabulary.ts";
import { explain } from "../../games/shooter/view/explain.ts";
import { type Character, CHARACTERS } from "../../games/shooter/view/sprites.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { SPEEDS, usePlayback } from "./playback.ts";
import { Gauges, Stage } from "./stage.tsx";
import { Transport } from "./transport.tsx";
import { SIGNS, TreeView, type TreeViewProps } from "./tree-view.tsx";

interface ViewerProps {
  readonly replay: Replay;
  /** An editor's say over the bot's tree. */
  readonly editing?: Pick<TreeViewProps, "roots" | "chosen" | "onChoose" | "onDrop" | "onKeyDown" | "warnings">;
  /** Goes under the timeline. */
  readonly children?: ComponentChildren;
}

const STRIDE_TICKS = 20;

/** Two panes: the level, and the tree of the bot or of one enemy. */
export function Viewer({ replay, editing, children }: ViewerProps): JSX.Element {
  const playback = usePlayback(replay);
  const [character, setCharacter] = useState<Character>("Scout");
  const [wholeMap, setWholeMap] = useState(false);
  const [wantedEnemy, setChosenEnemy] = useState<number>();
  const [ownChoice, setOwnChoice] = useState<ExpandedNode>();
  const ending = useMemo(() => explain(replay), [replay]);
  useEffect(() => setChosenEnemy(undefined), [replay.level, editing?.chosen]);

  const tick = Math.floor(playback.time);
  const enemyKind = replay.level.enemies[wantedEnemy ?? -1]?.kind;
  const chosenEnemy = enemyKind && wantedEnemy;
  const root = enemyKind?.tree ?? expandBot(replay.bot);
  const roots = useMemo(() => [root], [root]);
  useEffect(() => setOwnChoice(undefined), [root]);
  const tree = editing && !enemyKind ? editing : { roots, chosen: ownChoice, onChoose: setOwnChoice };
  const thoughtIn = (frame: Frame): TreeTick | undefined =>
    enemyKind ? frame.enemies.find(({ post }) => post === chosenEnemy)?.thought : frame.thought;
  // The last frame is after the last decision, which is the one worth seeing.
  const thought = thoughtIn(replay.frames[Math.max(0, Math.min(tick, playback.lastTick - 1))]!);

  function nextTick(wanted: readonly string[]): number {
    const { chosen } = tree;
    return chosen
      ? replay.frames.findIndex(
          (frame, when) => when > tick && wanted.includes(thoughtIn(frame)?.statuses.get(chosen.index) ?? ""),
        )
      : -1;
  }
  const [nextRun, nextSuccess] = [nextTick(["success", "failure", "running"]), nextTick(["success"])];
  const jump = (to: number) => () => to >= 0 && playback.seek(to);
  const changeSpeed = (step: number) => () =>
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + step] ?? playback.speed);

  useShortcuts({
    " ": playback.toggle,
    ArrowLeft: ({ shiftKey }) => playback.seek(tick - (shiftKey ? STRIDE_TICKS : 1)),
    ArrowRight: ({ shiftKey }) => playback.seek(tick + (shiftKey ? STRIDE_TICKS : 1)),
    Home: jump(0),
    End: jump(playback.lastTick),
    "-": changeSpeed(-1),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
    m: () => setWholeMap(!wholeMap),
    n: jump(nextRun),
    s: jump(nextSuccess),
  });

  return (
    <>
      <section class="pane game" aria-label="Game">
        <Gauges replay={replay} frame={replay.frames[tick]!} />
        <div class="stage">
          <Stage
            scene={{ replay, time: playback.time, character, wholeMap, chosenEnemy }}
            onChooseEnemy={setChosenEnemy}
          />
          <div
            class={`ending ${replay.row.outcome}`}
            hidden={tick < playback.lastTick}
            role="status"
            data-state-hash={replay.stateHash}
          >
            {ending.map((line) => (
              <p>{line}</p>
            ))}
          </div>
        </div>
        <Transport replay={replay} playback={playback}>
          <button aria-pressed={wholeMap} title="Show the whole map (M)" onClick={() => setWholeMap(!wholeMap)}>
            Whole map
          </button>
          <select
            aria-label="Character"
            onChange={({ currentTarget }) => setCharacter(currentTarget.value as Character)}
          >
            {Object.keys(CHARACTERS).map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </Transport>
        {children}
      </section>
      <section class="pane mind" aria-label="Tree">
        <div class="row">
          <select
            aria-label="Whose tree"
            value={chosenEnemy ?? ""}
            onChange={({ currentTarget: { value } }) => setChosenEnemy(value === "" ? undefined : Number(value))}
          >
            <option value="">{replay.bot.name}</option>
            {replay.level.enemies.map(({ kind, x, y }, post) => (
              <option value={post}>
                {kind.name} at ({x}, {y})
              </option>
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
        <TreeView
          {...tree}
          vocabulary={enemyKind ? enemyVocabulary : vocabularyOf(replay.bot)}
          statuses={thought?.statuses}
        />
        <p class="key">
          {Object.entries(SIGNS).map(([status, sign]) => (
            <span class={status}>
              {sign} {status}
            </span>
          ))}
        </p>
        <dl class="blackboard" aria-label="Blackboard">
          {thought?.blackboard.map(([key, value]) => (
            <div>
              <dt>{key}</dt>
              <dd>{typeof value === "number" ? figure(value, 2) : String(value)}</dd>
            </div>
          )) ?? <span class="quiet">Not awake at this tick.</span>}
        </dl>
      </section>
    </>
  );
}

/** Keys that work anywhere on the page, but where the focused control has its own use for them. */
function useShortcuts(shortcuts: Readonly<Record<string, (event: KeyboardEvent) => void>>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const claimedBy = `input:not([type=range]), select, [contenteditable]${event.key === " " ? ", button" : ""}`;
      const shortcut = shortcuts[event.key];
      if (!shortcut || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(claimedBy))
        return;
      event.preventDefault();
      shortcut(event);
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [shortcuts]);
}
