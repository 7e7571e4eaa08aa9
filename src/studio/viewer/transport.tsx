import type { ComponentChildren, JSX } from "preact";
import { type Playback, SPEEDS } from "./playback.ts";
import { useShortcuts } from "./shortcuts.ts";

const ICONS = {
  play: "M4 2l10 6-10 6z",
  reverse: "M12 2L2 8l10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function Icon({ name }: { readonly name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg viewBox="0 0 16 16" width="14" height="14" aria-hidden="true">
      <path d={ICONS[name]} fill="currentColor" />
    </svg>
  );
}

interface TransportProps {
  readonly playback: Playback;
  /** Goes above the timeline. */
  readonly marks: ComponentChildren;
  /** What the clock shows, if the ticks do not start at 0 or vary in length. */
  readonly clock?: { readonly seconds: number; readonly tick: number };
  readonly children?: ComponentChildren;
}

/** The timeline, and the buttons and keys that move along it. */
export function Transport({ playback, marks, clock, children }: TransportProps): JSX.Element {
  const { direction, lastTick, speed, ticksPerSecond } = playback;
  const tick = Math.floor(playback.time);
  const changeSpeed = (step: number) => () => playback.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + step] ?? speed);
  useShortcuts({
    " ": () => playback.toggle(direction || 1),
    b: () => playback.toggle(-1),
    ArrowLeft: () => playback.seek(tick - 1),
    ArrowRight: () => playback.seek(tick + 1),
    "Shift+ArrowLeft": () => playback.seek(tick - Math.ceil(ticksPerSecond)),
    "Shift+ArrowRight": () => playback.seek(tick + Math.ceil(ticksPerSecond)),
    Home: () => playback.seek(0),
    End: () => playback.seek(lastTick),
    "-": changeSpeed(-1),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
  });
  return (
    <div class="transport">
      {marks}
      <input
        type="range"
        aria-label="Timeline"
        min={0}
        max={lastTick}
        value={tick}
        onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
      />
      <div class="row">
        <button title="Back a tick (←)" aria-label="Back a tick" onClick={() => playback.seek(tick - 1)}>
          <Icon name="back" />
        </button>
        <button
          title="Play backward (B)"
          aria-label="Play backward"
          aria-pressed={direction < 0}
          onClick={() => playback.toggle(-1)}
        >
          <Icon name="reverse" />
        </button>
        <button
          class="primary"
          title="Play or pause (Space)"
          aria-label={direction ? "Pause" : "Play"}
          onClick={() => playback.toggle(direction || 1)}
        >
          <Icon name={direction ? "pause" : "play"} />
        </button>
        <button title="Forward a tick (→)" aria-label="Forward a tick" onClick={() => playback.seek(tick + 1)}>
          <Icon name="forward" />
        </button>
        <select
          aria-label="Speed"
          title="Speed (- and +)"
          value={speed}
          onChange={({ currentTarget }) => playback.setSpeed(Number(currentTarget.value))}
        >
          {SPEEDS.map((option) => (
            <option value={option}>{option}×</option>
          ))}
        </select>
        <span class="clock">
          {(clock?.seconds ?? tick / ticksPerSecond).toFixed(2)} s <span class="quiet">tick {clock?.tick ?? tick}</span>
        </span>
        {children}
      </div>
    </div>
  );
}
