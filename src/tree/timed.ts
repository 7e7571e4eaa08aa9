import type { Clock } from "./agent.ts";
import type { Behaviour } from "./definition.ts";
import type { Status } from "./status.ts";

/**
 * A leaf that takes time. `start` gives its length in ticks. `step` is called on every tick,
 * told whether the time is up, and ends the run by returning anything but running.
 */
export function timed(clock: Clock, start: () => number, step: (timeIsUp: boolean) => Status): Behaviour {
  let endTick: number | undefined;
  return {
    tick() {
      endTick ??= clock.tick + start();
      const status = step(clock.tick >= endTick);
      if (status !== "running") endTick = undefined;
      return status;
    },
    halt() {
      endTick = undefined;
    },
  };
}

export function succeedWhenUp(timeIsUp: boolean): Status {
  return timeIsUp ? "success" : "running";
}
