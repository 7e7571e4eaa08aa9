import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_SEED } from "../../../src/base/seeds.ts";
import { printLevel } from "../../../src/games/shooter/level-files/print-level.ts";
import { readLevel } from "../../../src/games/shooter/level-files/read-level.ts";
import { levelHash, loadBot, loadLevels, play } from "../../../src/index.ts";
import { parseYaml } from "../../../src/language/parse-yaml.ts";

test("every dungeon passes the level checks, has one boss, and can be written out as a level file", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(MAX_SEED), async (number) => {
      const [level] = await loadLevels([`dungeon-${number}`]);
      expect(level.enemies.filter(({ kind }) => kind.boss)).toHaveLength(1);
      expect(levelHash(readLevel(parseYaml(printLevel(level, false), "d.yaml")))).toBe(levelHash(level));
    }),
    { numRuns: 150 },
  );
});

test("a range names a set of different dungeons, of which student wins 30 to 85%", async () => {
  const [bot, levels] = [await loadBot("student"), await loadLevels(["Dungeon-0..99"])];
  expect(new Set(levels.map(levelHash)).size).toBe(100);
  expect(levels.filter((level) => play({ bot, level, seed: 0 }).row.win).length).toSatisfy(
    (wins) => wins >= 30 && wins <= 85,
  );
});

test.each(["dungeon-9..3", "dungeon-0..99999"])("%s is refused", async (name) => {
  await expect(loadLevels([name])).rejects.toThrow(/low to high, with at most 2000/);
});
