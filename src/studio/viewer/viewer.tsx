import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { digest } from "../../base/digest.ts";
import { figure } from "../../base/wording.ts";
import { treeOf } from "../../game/bot.ts";
import { explain, type Replay, THE_BOT, type TreeTick } from "../../game/replay.ts";
import type { Scene } from "../../game/view.ts";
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

/** Two panes: the level, and the tree of the bot or of one other agent. */
export function Viewer({ replay, editing, children }: ViewerProps): JSX.Element {
  const playback = usePlayback(replay);
  const { ticksPerSecond, view } = replay.bot.game;
  const controls = Object.entries(view?.settings ?? {});
  const [settings, setSettings] = useState<Scene["settings"]>(() =>
    Object.fromEntries(controls.map(([label, control]) => [label, "choices" in control && control.choices[0]!])),
  );
  const home = replay.enemy?.agents[0];
  const [wantedOther, setChosenOther] = useState(home);
  const [ownChoice, setOwnChoice] = useState<ExpandedNode>();
  const ending = useMemo(() => explain(replay), [replay]);
  const stateHash = useMemo(() => digest([replay.row.reward, replay.frames.at(-1)]), [replay]);
  const others = useMemo(() => view?.others?.(replay.level, replay.seed) ?? [], [view, replay.level, replay.seed]);
  useEffect(() => setChosenOther(home), [home, replay.level, replay.seed, editing?.chosen]);

  const tick = Math.floor(playback.time);
  const frame = replay.frames[tick];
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
  const change = (label: string, value: string | boolean): void => setSettings({ ...settings, [label]: value });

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
  const changeSpeed = (step: number) => () =>
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + step] ?? playback.speed);

  useShortcuts({
    " ": playback.toggle,
    ArrowLeft: ({ shiftKey }) => playback.seek(tick - (shiftKey ? Math.ceil(ticksPerSecond) : 1)),
    ArrowRight: ({ shiftKey }) => playback.seek(tick + (shiftKey ? Math.ceil(ticksPerSecond) : 1)),
    Home: jump(0),
    End: jump(playback.lastTick),
    "-": changeSpeed(-1),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
    ...Object.fromEntries(
      controls.flatMap(([label, control]) =>
        "key" in control ? [[control.key, () => change(label, !settings[label])]] : [],
      ),
    ),
    n: jump(nextRun),
    s: jump(nextSuccess),
  });

  return (
    <>
      <section class="pane game" aria-label="Game">
        <Gauges gauges={replay.gauges[tick]!} />
        <div class="stage">
          {view && frame !== undefined && (
            <Stage
              view={view}
              scene={{ replay, frame, time: playback.time, settings, chosen: chosenOther }}
              onChoose={(index) => setChosenOther(index ?? home)}
            />
          )}
          <div
            class={`ending ${(replay.enemy ?? replay).row.win ? "win" : ""}`}
            hidden={tick < playback.lastTick}
            role="status"
            data-state-hash={stateHash}
          >
            {ending.map((line) => (
              <p>{line}</p>
            ))}
          </div>
        </div>
        <Transport replay={replay} playback={playback}>
          {controls.map(([label, control]) =>
            "key" in control ? (
              <button
                aria-pressed={settings[label] === true}
                title={`${label} (${control.key.toUpperCase()})`}
                onClick={() => change(label, !settings[label])}
              >
                {label}
              </button>
            ) : (
              <select aria-label={label} onChange={({ currentTarget }) => change(label, currentTarget.value)}>
                {control.choices.map((name) => (
                  <option>{name}</option>
                ))}
              </select>
            ),
          )}
        </Transport>
        {children}
      </section>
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
