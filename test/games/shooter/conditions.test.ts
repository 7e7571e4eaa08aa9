import { expect, test } from "vitest";
import { HALL, hallWith, tinyGame } from "../../support/game.ts";

const BEHIND_A_WALL = `
  #######
  #@.#d>#
  #..#..#
  #.....#
  #######`;

const TWO_ROOMS = `
  #########
  #@..+.d>#
  #########`;

test("UnderAttack holds while an enemy is awake, seen or not", () => {
  expect(tinyGame(BEHIND_A_WALL).holds("UnderAttack")).toBe(true);
  expect(tinyGame(TWO_ROOMS).holds("UnderAttack")).toBe(false);
});

test.each([
  [1, [true, true, true]],
  [2, [false, true, true]],
  [3, [false, false, true]],
  [6, [false, false, false]],
])("EnemyDanger, EnemyClose and EnemyFar nest: at %i tiles they give %j", (tiles, expected) => {
  const game = tinyGame(hallWith({ d: [tiles, 0] }));
  expect(["EnemyDanger", "EnemyClose", "EnemyFar"].map(game.holds)).toEqual(expected);
});

test("the enemy ranges take `within`, and need an awake enemy in sight", () => {
  expect(tinyGame(hallWith({ d: [6, 0] })).holds("{EnemyDanger: {within: 6.1}}")).toBe(true);
  expect(tinyGame(BEHIND_A_WALL).holds("EnemyFar")).toBe(false);
  expect(tinyGame(TWO_ROOMS).holds("EnemyFar")).toBe(false);
});

test.each([
  ["dead on", [5, 0, [-1, 0]], true],
  ["within the margin", [5, 0.69, [-1, 0]], true],
  ["outside the margin", [5, 0.71, [-1, 0]], false],
  ["flying away", [0.6, 0, [1, 0]], false],
  ["over a second off", [5, 0, [-1, 0], 4], false],
])("BulletImminent, for a bullet %s", (_, bullet, expected) => {
  const game = tinyGame(HALL);
  game.shootFrom(...bullet);
  expect(game.holds("BulletImminent")).toBe(expected);
});

test("BulletImminent takes `seconds`, and walls count", () => {
  const open = tinyGame(HALL);
  open.shootFrom(5, 0, [-1, 0]);
  expect([0.4, 0.5].map((seconds) => open.holds(`{BulletImminent: {seconds: ${seconds}}}`))).toEqual([false, true]);
  const sheltered = tinyGame(hallWith({ "#": [2, 0] }));
  sheltered.shootFrom(5, 0, [-1, 0]);
  expect(sheltered.holds("BulletImminent")).toBe(false);
});

test("HasGun, Holding, CanShoot, AmmoFull and OutOfAmmo follow the active gun", () => {
  const game = tinyGame(hallWith({ p: [2, 0] }));
  const state = () => ["HasGun", "{Holding: {gun: EXACT}}", "CanShoot", "AmmoFull", "OutOfAmmo"].map(game.holds);
  expect(state()).toEqual([false, false, false, false, true]);
  game.arm();
  expect(state()).toEqual([true, true, true, true, false]);
  expect(game.holds("{Holding: {gun: other}}")).toBe(false);
  game.player.arsenal.active.magazine = 0;
  expect(state()).toEqual([true, true, false, false, false]);
  game.player.arsenal.active.reserve = 0;
  expect(state()).toEqual([true, true, false, false, true]);
});

test("HasTarget and TargetVisible: a dead target is no target, and a wall hides one", () => {
  const game = tinyGame(hallWith({ d: [3, 0] }));
  expect(["HasTarget", "TargetVisible"].map(game.holds)).toEqual([false, false]);
  game.run("TargetClosestEnemy");
  expect(["HasTarget", "TargetVisible", "{Is: {key: target}}"].map(game.holds)).toEqual([true, true, true]);
  game.world.enemies.hurt(game.enemy, 20);
  expect(["HasTarget", "TargetVisible"].map(game.holds)).toEqual([false, false]);

  const hidden = tinyGame(BEHIND_A_WALL);
  hidden.run("TargetClosestEnemy");
  expect(["HasTarget", "TargetVisible"].map(hidden.holds)).toEqual([true, false]);
});

test.each([
  [1000, [true, false, false]],
  [500, [false, false, false]],
  [499, [false, true, false]],
  [299, [false, true, true]],
])("HealthFull and HealthLow at health %i", (health, expected) => {
  const game = tinyGame(HALL);
  game.player.health = health;
  expect(["HealthFull", "HealthLow", "{HealthLow: {below: 0.3}}"].map(game.holds)).toEqual(expected);
});

test.each([
  ["GunAvailable", "p"],
  ["HealthAvailable", "h"],
  ["KeyAvailable", "j"],
  ["ItemAvailable", "*"],
])("%s holds for a pickup in an unentered room, but not behind a key door", (condition, symbol) => {
  const legend = { j: { key: "blue" } };
  expect(tinyGame(HALL).holds(condition)).toBe(false);
  expect(tinyGame(`#########\n#@..+.${symbol}>#\n#########`, { legend }).holds(condition)).toBe(true);
  const locked = tinyGame(`###########\n#1@..pK.${symbol}>#\n#.k..######\n######`, { legend, rooms: { 1: {} } });
  for (const pickup of locked.world.pickups.all.filter(({ x }) => x < 6))
    locked.world.pickups.present[pickup.plan.kind].remove(pickup);
  expect(locked.holds(condition)).toBe(false);
});

test("AmmoAvailable needs a gun that is not full", () => {
  const game = tinyGame(hallWith({ p: [2, 0], a: [-4, 0] }));
  expect(game.holds("AmmoAvailable")).toBe(false);
  game.arm();
  expect(game.holds("AmmoAvailable")).toBe(false);
  game.player.arsenal.active.magazine--;
  expect(game.holds("AmmoAvailable")).toBe(true);
});

test("OnTrap holds on a trap, armed or not", () => {
  const game = tinyGame("######\n#@^^>#\n######");
  expect(game.holds("OnTrap")).toBe(false);
  game.run("MoveToExit", 2);
  expect(game.holds("OnTrap")).toBe(true);
  game.run("Stop", 5);
  expect(game.holds("OnTrap")).toBe(true);
});
