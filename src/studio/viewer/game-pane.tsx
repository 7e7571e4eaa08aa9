import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { digest } from "../../base/digest.ts";
import type { Replay } from "../../game/replay.ts";
import type { Scene } from "../../game/view.ts";
import { type Playback, SPEEDS } from "./playback.ts";
import { useShortcuts } from "./shortcuts.ts";
import { Gauges, Stage } from "./stage.tsx";
import { Transport } from "./transport.tsx";

interface GamePaneProps {
  readonly replay: Replay;
  readonly playback: Playback;
  /** What is said over the last frame. */
  readonly ending: readonly string[];
  /** The index of the other agent whose tree is on show. */
  readonly chosen?: number;
  readonly onChoose?: (index: number | undefined) => void;
  /** Goes under the timeline. */
  readonly children?: ComponentChildren;
}

/** The level, and the controls that move through time. */
export function GamePane({
  replay,
  playback,
  ending,
  chosen,
  onChoose = () => {},
  children,
}: GamePaneProps): JSX.Element {
  const { ticksPerSecond, view } = replay.bot.game;
  const controls = Object.entries(view?.settings ?? {});
  const [settings, setSettings] = useState<Scene["settings"]>(() =>
    Object.fromEntries(controls.map(([label, control]) => [label, "choices" in control && control.choices[0]!])),
  );
  const stateHash = useMemo(() => digest([replay.row.reward, replay.frames.at(-1)]), [replay]);
  const tick = Math.floor(playback.time);
  const frame = replay.frames[tick];
  const change = (label: string, value: string | boolean): void => setSettings({ ...settings, [label]: value });
  const changeSpeed = (step: number) => () =>
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + step] ?? playback.speed);

  useShortcuts({
    " ": playback.toggle,
    ArrowLeft: ({ shiftKey }) => playback.seek(tick - (shiftKey ? Math.ceil(ticksPerSecond) : 1)),
    ArrowRight: ({ shiftKey }) => playback.seek(tick + (shiftKey ? Math.ceil(ticksPerSecond) : 1)),
    Home: () => playback.seek(0),
    End: () => playback.seek(playback.lastTick),
    "-": changeSpeed(-1),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
    ...Object.fromEntries(
      controls.flatMap(([label, control]) =>
        "key" in control ? [[control.key, () => change(label, !settings[label])]] : [],
      ),
    ),
  });

  return (
    <section class="pane game" aria-label="Game">
      <Gauges gauges={replay.gauges[tick]!} />
      <div class="stage">
        {view && frame !== undefined && (
          <Stage view={view} scene={{ replay, frame, time: playback.time, settings, chosen }} onChoose={onChoose} />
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
  );
}
