import { InputError } from "../../../base/diagnostic.ts";
import { MAX_SEED } from "../../../base/seeds.ts";
import { quote } from "../../../base/wording.ts";
import { Source } from "../../../language/source.ts";
import type { Level } from "../level.ts";
import { readLevel } from "../level-files/read-level.ts";
import { generateDungeon } from "./generate.ts";

const DUNGEONS = /^dungeon[-_]?(\d+)(?:\.\.(\d+))?$/i;
const MAX_DUNGEONS = 2000;

/** The dungeons that a name such as `dungeon-7` or `dungeon-0..99` stands for. */
export function dungeonsNamed(reference: string): Map<string, () => Level> | undefined {
  const [, low, high = low] = DUNGEONS.exec(reference) ?? [];
  if (low === undefined) return undefined;
  const count = Number(high) - Number(low) + 1;
  if (count < 1 || count > MAX_DUNGEONS || Number(high) > MAX_SEED) {
    throw new InputError(
      `${quote(reference)} must go from low to high, with at most ${MAX_DUNGEONS} dungeons, numbered up to ${MAX_SEED}.`,
    );
  }
  const numbers = Array.from({ length: count }, (_, index) => Number(low) + index);
  return new Map(numbers.map((which) => [`dungeon-${which}`, () => lazyDungeon(which)]));
}

/** Every dungeon has the same keys. */
let keys: readonly string[] | undefined;

/** It is made when more than its name is first read, so that the workers need not wait for all the others. */
function lazyDungeon(which: number): Level {
  const name = `dungeon-${which}`;
  let made: Level | undefined;
  const whole = (): Level => (made ??= readLevel(new Source(name, generateDungeon(which)), { isGenerated: true }));
  const level = { name };
  for (const key of (keys ??= Object.keys(whole())))
    if (key !== "name") Object.defineProperty(level, key, { enumerable: true, get: () => whole()[key as keyof Level] });
  return level as Level;
}
