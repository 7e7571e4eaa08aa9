import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Replay } from "../../game/replay.ts";
import { type Playback, SPEEDS } from "./playback.ts";

const MAX_MARKS = 600;

const ICONS = {
  play: "M4 2l10 6-10 6z",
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
  const { lastTick, playing, speed } = playback;
  const { ticksPerSecond, view } = replay.bot.game;
  const tick = Math.floor(playback.time);
  const marks = useMemo(
    () =>
      replay.events.slice(0, MAX_MARKS).map(({ amount, tick: when, type, what }) =>
        !view?.marks?.[type] ? null : (
          <span
            class={view.marks[type].tone}
            style={{ left: `${(100 * when) / lastTick}%` }}
            data-tick={when}
            title={`${type}: ${what}${amount ? ` ${amount}` : ""}`}
          >
            {view.marks[type].sign}
          </span>
        ),
      ),
    [replay, lastTick, view],
  );
  function seekMark({ target }: MouseEvent): void {
    const when = (target as HTMLElement).dataset["tick"];
    if (when) playback.seek(Number(when));
  }
  return (
    <div class="transport">
      <div class="marks" aria-hidden="true" onClick={seekMark}>
        {marks}
      </div>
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
          class="primary"
          title="Play or pause (Space)"
          aria-label={playing ? "Pause" : "Play"}
          onClick={playback.toggle}
        >
          <Icon name={playing ? "pause" : "play"} />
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
