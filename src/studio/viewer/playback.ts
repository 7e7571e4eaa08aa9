import { useEffect, useState } from "preact/hooks";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** Backward, paused or forward. */
export type Direction = -1 | 0 | 1;

export interface Playback {
  /** In ticks, with a fraction while it plays. */
  readonly time: number;
  readonly lastTick: number;
  readonly ticksPerSecond: number;
  readonly direction: Direction;
  readonly speed: number;
  /** Plays that way, or pauses if it does so already. From that way's end, it starts at the other. */
  toggle(direction: -1 | 1): void;
  /** Goes to a tick, and pauses there unless it is given a direction. */
  seek(tick: number, direction?: Direction): void;
  setSpeed(speed: number): void;
}

/** Each new replay plays from its start. */
export function usePlayback(replay: object, lastTick: number, ticksPerSecond: number): Playback {
  const autoplay: Direction = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1;
  const start = { replay, time: 0, direction: autoplay as Direction };
  const [state, setState] = useState(start);
  const [speed, setSpeed] = useState(1);
  const current = (some: typeof state): typeof state => (some.replay === replay ? some : start);
  const { time, direction } = current(state);
  const clamped = (tick: number): number => Math.min(lastTick, Math.max(0, tick));

  useEffect(() => {
    if (direction === 0) return undefined;
    let before: number | undefined;
    let request = requestAnimationFrame(function advance(now) {
      const ticks = (Math.min(100, now - (before ?? now)) / 1000) * ticksPerSecond * speed;
      before = now;
      setState((last) => {
        const old = current(last);
        const next = old.time + old.direction * ticks;
        return { replay, time: clamped(next), direction: next === clamped(next) ? old.direction : 0 };
      });
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [direction, speed, replay]);

  const seek = (tick: number, way: Direction = 0): void => setState({ replay, time: clamped(tick), direction: way });
  function toggle(way: -1 | 1): void {
    const [from, to] = way > 0 ? [0, lastTick] : [lastTick, 0];
    if (direction === way) seek(Math.floor(time));
    else seek(time === to ? from : time, way);
  }
  return { time, lastTick, ticksPerSecond, direction, speed, setSpeed, toggle, seek };
}
