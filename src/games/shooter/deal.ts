import { Random } from "../../base/random.ts";
import type { Level, Spot } from "./level.ts";

const DEAL_STREAM = 0xdea1;

/** The level as one seed plays it: with one exit, and only the chosen few of the things that it picks from. */
export function dealLevel(level: Level, seed: number): Level {
  const { exits, picks = [], ...rest } = level;
  if (!exits && picks.length === 0) return level;
  const random = new Random(seed, DEAL_STREAM);
  const leftOut = new Set(
    picks.flatMap(({ tiles, count }) => {
      const left = [...tiles];
      for (let taken = 0; taken < count; taken++) left.splice(random.between(0, left.length - 1), 1);
      return left;
    }),
  );
  const width = level.terrain.indexOf("\n");
  const isDealt = ({ x, y }: Spot): boolean => !leftOut.has(y * width + x);
  return {
    ...rest,
    exit: exits ? random.pick(exits) : level.exit,
    pickups: level.pickups.filter(isDealt),
    enemies: level.enemies.filter(isDealt),
  };
}
