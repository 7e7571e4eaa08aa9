import type { ComponentChildren, JSX } from "preact";
import type { Replay } from "../../game/replay.ts";
import { Marks } from "./marks.tsx";
import { type Playback, SPEEDS } from "./playback.ts";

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
  readonly replay: Replay;
  readonly playback: Playback;
  readonly children: ComponentChildren;
}

/** The timeline, and the buttons that move along it. */
export function Transport({ replay, playback, children }: TransportProps): JSX.Element {
  const { direction, lastTick, speed } = playback;
  const { ticksPerSecond } = replay.bot.game;
  const tick = Math.floor(playback.time);
  return (
    <div class="transport">
      <Marks replay={replay} onSeek={(when) => playback.seek(when)} />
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
          {(tick / ticksPerSecond).toFixed(2)} s <span class="quiet">tick {tick}</span>
        </span>
        {children}
      </div>
    </div>
  );
}
