import { fullRequest } from "../../../src/game/play.ts";
import { expect, test } from "vitest";
import { explain, recordReplay } from "../../../src/game/replay.ts";
import { botOf, tinyGame, tinyLevel } from "../../support/game.ts";

const corridor = (row) => `${"#".repeat(row.length + 2)}\n#${row}#\n${"#".repeat(row.length + 2)}`;
const dark = (map, options) => tinyGame(map, { sight: 4, startWith: "exact", ...options });
const BEND = `
  #########
  #@....###
  #####.###
  #>.h..###
  #########`;

test.each([
  ["HealthAvailable", "h"],
  ["MoveToClosestHealth", "h"],
  ["GunAvailable", "q"],
  ["ItemAvailable", "*"],
  ["UnderAttack", "d"],
  ["TargetClosestEnemy", "d"],
  ["ChooseTarget", "d"],
  ["{EnemiesNear: {within: 99}}", "d"],
  ["{EnemyFar: {within: 99}}", "d"],
])("%s knows only of what is within sight", (leaf, symbol) => {
  expect(dark(corridor(`@...${symbol}...>`)).holds(leaf)).toBe(true);
  expect(dark(corridor(`@....${symbol}..>`)).holds(leaf)).toBe(false);
});

test("a wall hides what is near, and the exit must be seen too", () => {
  expect(["HealthAvailable", "MoveToExit"].map(dark(BEND).holds)).toEqual([false, false]);
  expect(["HealthAvailable", "MoveToExit"].map(tinyGame(BEND).holds)).toEqual([true, true]);
});

test("a pickup stays known out of sight, and an enemy does not", () => {
  const game = dark(corridor("hd..@........>"));
  game.run("TargetClosestEnemy");
  game.run("Explore", 10);
  expect(["HealthAvailable", "UnderAttack", "HasTarget", "Shoot", "MoveToTarget"].map(game.holds)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
  game.run("MoveToClosestHealth", 11);
  expect(game.holds("HasTarget")).toBe(true);
});

test("a sleeper is known once it has been seen, and a shut door hides it", () => {
  expect(dark(corridor("@+.d..>")).holds("MoveToClosestEnemy")).toBe(true);
  expect(dark(corridor("@+....d>")).holds("MoveToClosestEnemy")).toBe(false);
  expect(dark(corridor("k...@K.d.>")).holds("MoveToClosestEnemy")).toBe(false);
});

test("a bullet is sensed only within sight", () => {
  const game = dark(corridor("@.........>"));
  game.shootFrom(5, 0, [-1, 0]);
  expect(["BulletImminent", "EvadeClosestBullet"].map(game.holds)).toEqual([false, false]);
  game.wait(3);
  expect(game.holds("BulletImminent")).toBe(true);
});

test("an order about a bullet ends when the bullet goes out of sight", () => {
  const game = dark(corridor("....@.........>"));
  game.shootFrom(-3, 0, [1, 0], 1);
  game.run("AvoidClosestBullet");
  game.wait(20);
  expect([game.player.orders.movement, Math.floor(game.player.x)]).toEqual(["stop", 7]);
});

test("a chase goes on to where the enemy was last seen, and a retreat ends", () => {
  const chase = dark(corridor("@..e.........>"), { enemy: { speed: 15, tree: "Flee" } });
  chase.run("MoveToClosestEnemy");
  chase.wait(30);
  expect(chase.player.x).toBeGreaterThan(4.5);
  expect(chase.player.x).toBeLessThan(8);
  const retreat = dark(corridor("d.@..........>"));
  retreat.run("AvoidClosestEnemy");
  retreat.wait(30);
  expect([retreat.player.orders.movement, retreat.player.tile % 16]).toEqual(["stop", 5]);
});

test("Explore finds all that can be walked to, and then fails", () => {
  const game = dark(BEND);
  expect(game.finish("{repeatUntilFail: Explore}")).toBe("failure");
  expect(game.holds("MoveToExit")).toBe(true);
  expect(tinyGame(BEND).holds("Explore")).toBe(false);
});

/** Puts the player somewhere at once, and lets it look round. */
function visit(game, ...columns) {
  for (const column of columns) {
    game.player.x = column + 0.5;
    game.run("Stop", 2);
  }
}

test("Explore leaves a room's corners for last, once it has left that room", () => {
  const game = dark(corridor("......@+.........>"), { sight: 2 });
  visit(game, 13, 9);
  game.run("Explore");
  expect(game.player.orders.object.x).toBe(16.5);
});

test.each([
  ["a boss", "B", true],
  ["an enemy that need not be defeated", "d", false],
])("once all is seen, Explore searches again for %s: %s, %s", (_, symbol, searches) => {
  const game = dark(corridor(`${symbol}.@..........>`));
  visit(game, 11);
  expect(game.holds("Explore")).toBe(searches);
});

test("a replay says how much was seen", () => {
  const level = tinyLevel(corridor("@........>"), { sight: 4, timeLimitSeconds: 1 });
  const bot = botOf("Stop");
  expect(explain(recordReplay(fullRequest({ bot, level, seed: 0 })))).toContain(
    "It had seen 50% of the floor, but not the exit.",
  );
});
