import { useEffect, useState } from "preact/hooks";
import type { Replay } from "../../game/replay.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

export interface Playback {
  /** In ticks, with a fraction while it plays. */
  readonly time: number;
  readonly lastTick: number;
  readonly playing: boolean;
  readonly speed: number;
  toggle(): void;
  /** Goes to a tick, and pauses there. */
  seek(tick: number): void;
  setSpeed(speed: number): void;
}

/** Each new replay plays from its start. */
export function usePlayback(replay: Replay): Playback {
  const lastTick = replay.frames.length - 1;
  const { ticksPerSecond } = replay.bot.game;
  const autoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const [state, setState] = useState({ replay, time: 0, playing: autoplay });
  const [speed, setSpeed] = useState(1);
  const { time, playing } = state.replay === replay ? state : { time: 0, playing: autoplay };
  useEffect(
    () => setState((old) => (old.replay === replay ? old : { replay, time: 0, playing: autoplay })),
    [replay, autoplay],
  );

  useEffect(() => {
    if (!playing) return undefined;
    let before: number | undefined;
    let request = requestAnimationFrame(function advance(now) {
      const ticks = (Math.min(100, now - (before ?? now)) / 1000) * ticksPerSecond * speed;
      before = now;
      setState((old) =>
        old.playing
          ? { ...old, time: Math.min(lastTick, old.time + ticks), playing: old.time + ticks < lastTick }
          : old,
      );
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [playing, speed, lastTick, ticksPerSecond]);

  return {
    time,
    lastTick,
    playing,
    speed,
    setSpeed,
    toggle: () => setState({ replay, time: time >= lastTick ? 0 : Math.floor(time), playing: !playing }),
    seek: (tick) => setState({ replay, time: Math.min(lastTick, Math.max(0, tick)), playing: false }),
  };
}
