import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { figure } from "../../formats/wording.ts";
import { expandBot, vocabularyOf } from "../../game/bot.ts";
import { enemyVocabulary } from "../../game/enemy/vocabulary.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { explain } from "../explain.ts";
import type { Film, Frame, Thought } from "../film.ts";
import { SPEEDS, usePlayback } from "./playback.ts";
import { type Character, CHARACTERS } from "./sprites.ts";
import { Gauges, Stage } from "./stage.tsx";
import { Transport } from "./transport.tsx";
import { SIGNS, TreeView, type TreeViewProps } from "./tree-view.tsx";

interface ViewerProps {
  readonly film: Film;
  /** An editor's say over the bot's tree. */
  readonly editing?: Pick<TreeViewProps, "roots" | "chosen" | "onChoose" | "onDrop" | "onKeyDown" | "warnings">;
  /** Goes under the timeline. */
  readonly children?: ComponentChildren;
}

const STRIDE_TICKS = 20;

/** Two panes: the level, and the tree of the bot or of one enemy. */
export function Viewer({ film, editing, children }: ViewerProps): JSX.Element {
  const playback = usePlayback(film);
  const [character, setCharacter] = useState<Character>("Scout");
  const [wholeMap, setWholeMap] = useState(false);
  const [wantedEnemy, setChosenEnemy] = useState<number>();
  const [ownChoice, setOwnChoice] = useState<ExpandedNode>();
  const ending = useMemo(() => explain(film), [film]);
  useEffect(() => setChosenEnemy(undefined), [film.level, editing?.chosen]);

  const tick = Math.floor(playback.time);
  const enemyKind = film.level.enemies[wantedEnemy ?? -1]?.kind;
  const chosenEnemy = enemyKind && wantedEnemy;
  const root = enemyKind?.tree ?? expandBot(film.bot);
  const roots = useMemo(() => [root], [root]);
  useEffect(() => setOwnChoice(undefined), [root]);
  const tree = editing && !enemyKind ? editing : { roots, chosen: ownChoice, onChoose: setOwnChoice };
  const thoughtIn = (frame: Frame): Thought | undefined =>
    enemyKind ? frame.enemies.find(({ post }) => post === chosenEnemy)?.thought : frame.thought;
  // The last frame is after the last decision, which is the one worth seeing.
  const thought = thoughtIn(film.frames[Math.max(0, Math.min(tick, playback.lastTick - 1))]!);

  function nextTick(wanted: readonly string[]): number {
    const { chosen } = tree;
    return chosen
      ? film.frames.findIndex(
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
        <Gauges film={film} frame={film.frames[tick]!} />
        <div class="stage">
          <Stage
            scene={{ film, time: playback.time, character, wholeMap, chosenEnemy }}
            onChooseEnemy={setChosenEnemy}
          />
          <div
            class={`ending ${film.row.outcome}`}
            hidden={tick < playback.lastTick}
            role="status"
            data-state-hash={film.stateHash}
          >
            {ending.map((line) => (
              <p>{line}</p>
            ))}
          </div>
        </div>
        <Transport film={film} playback={playback}>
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
            <option value="">{film.bot.name}</option>
            {film.level.enemies.map(({ kind, x, y }, post) => (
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
          vocabulary={enemyKind ? enemyVocabulary : vocabularyOf(film.bot)}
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
