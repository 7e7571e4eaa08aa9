import { expect, test } from "vitest";
import { distance } from "../../../src/games/shooter/geometry.ts";
import { hallWith, tinyGame } from "../../support/game.ts";

function facing(tree, figures = {}, offset = [4, 0]) {
  return tinyGame(hallWith({ e: offset }), { enemy: { speed: 2, tree, ...figures } });
}

/** The statuses that the enemy's tree gives over some ticks, as letters. */
function letters(game, ticks) {
  const { brain } = game.enemy;
  let text = "";
  game.enemy.brain = { ...brain, tick: () => (text += brain.tick()[0].toUpperCase()) };
  game.wait(ticks);
  game.enemy.brain = brain;
  return text;
}

test.each([
  [{ PlayerNear: { within: 4.1 } }, "S"],
  [{ PlayerNear: { within: 4 } }, "F"],
  ["PlayerVisible", "S"],
  ["Dying", "F"],
  ["HealthLow", "F"],
  [{ DistanceBelow: { tiles: 5 } }, "F"],
  [{ sequence: ["MeasureDistance", { DistanceBelow: { tiles: 5 } }, { Is: { key: "distance", value: 4 } }] }, "S"],
  [{ sequence: [{ FindTarget: { within: 5 } }, { Is: { key: "target" } }] }, "S"],
  [{ FindTarget: { within: 3 } }, "F"],
  ["MoveToTarget", "F"],
  [{ AttackTarget: { damage: 1 } }, "F"],
  [{ HurtPlayer: { damage: 1 } }, "F"],
  [{ Idle: { seconds: 0.1, vary: 0 } }, "RRS"],
  ["Die", "RRR"],
])("four tiles from the player, %j gives %s", (tree, expected) => {
  expect(letters(facing(tree), expected.length)).toBe(expected);
});

test("HealthLow and Dying follow its health, and dying takes half a second", () => {
  const game = facing({ selector: [{ sequence: ["Dying", "Die"] }, "HealthLow"] });
  game.world.enemies.hurt(game.enemy, 11);
  expect(letters(game, 1)).toBe("S");
  game.world.enemies.hurt(game.enemy, 11);
  expect(letters(game, 20)).toBe("R".repeat(11));
});

test("the dying do no harm", () => {
  const game = facing({
    parallel: [
      { Fire: { damage: 5, speed: 10 } },
      { sequence: [{ FindTarget: { within: 9 } }, { AttackTarget: { damage: 5, reach: 9 } }] },
    ],
  });
  game.world.enemies.hurt(game.enemy, 20);
  game.wait(30);
  expect(game.player.health).toBe(1000);
});

test("an enemy may respawn, and counts once", () => {
  const game = facing("Success", { respawnSeconds: 1 });
  const { enemies, progress } = game.world;
  enemies.hurt(game.enemy, 20);
  game.wait(30);
  expect(enemies.awake).toHaveLength(0);
  game.wait(1);
  enemies.hurt(enemies.awake[0], 20);
  expect(progress.kills).toBe(1);
});

test("Chase comes as near as holdAt, at its pace", () => {
  const game = facing({ Chase: { pace: 2, holdAt: 2.1 } });
  expect(letters(game, 12)).toBe("RRRRRRRRRRSS");
  expect(game.enemy.x).toBeCloseTo(9.5);
});

test.each([
  ["a walker goes round a hole", false, "~", 70],
  ["a flier goes over it", true, "~", 36],
  ["a flier goes round a wall", true, "#", 70],
])("%s", (_, flies, obstacle, ticks) => {
  const map = hallWith({ e: [4, 0] }, ...[-1, 0, 1].map((dy) => ({ [obstacle]: [2, dy] })));
  const game = tinyGame(map, { enemy: { speed: 2, flies, tree: "Chase" } });
  game.wait(36);
  expect(game.enemy.touchesPlayer).toBe(ticks === 36);
  game.wait(40);
  expect(game.enemy.touchesPlayer).toBe(true);
});

test("MoveForward fails at the edge of its spawn area, and TurnAround brings it back", () => {
  const game = facing({ selector: ["MoveForward", { fail: "TurnAround" }] }, { spawnRadius: 1 });
  expect(letters(game, 60)).toMatch(/S+FS+F/);
  expect(distance(game.enemy, game.enemy.post)).toBeLessThanOrEqual(1);
});

test.each(["#", "~"])("after FacePlayer, MoveForward fails at %s", (obstacle) => {
  const enemy = { speed: 2, spawnRadius: 9, tree: { sequence: ["FacePlayer", "MoveForward"] } };
  const game = tinyGame(`########\n#>@.${obstacle}.e#\n#......#\n########`, { enemy });
  expect(letters(game, 30)).toMatch(/^S*F+$/);
  expect(game.enemy.x).toBeCloseTo(5.45, 0);
});

test("HurtPlayer hurts again and again while they touch", () => {
  const game = facing({ selector: [{ HurtPlayer: { damage: 7 } }, "Chase"] }, {}, [1, 0]);
  game.wait(25);
  expect(game.player.health).toBe(979);
});

test("MoveToTarget runs until they touch, and AttackTarget hurts after its wind-up", () => {
  const game = facing(
    { memorySequence: [{ FindTarget: { within: 9 } }, "MoveToTarget", { AttackTarget: { damage: 7, seconds: 0.1 } }] },
    {},
    [1, 0],
  );
  expect(letters(game, 6)).toBe("RRRRRS");
  expect(game.player.health).toBe(993);
});

test("Flee runs directly away, and Wander walks for its time", () => {
  const fleeing = facing("Flee");
  fleeing.wait(5);
  expect([fleeing.enemy.x, fleeing.enemy.y]).toEqual([expect.closeTo(12), 4.5]);
  const wandering = facing({ Wander: { seconds: 0.25 } });
  expect(letters(wandering, 6)).toBe("RRRRRS");
  expect(distance(wandering.enemy, wandering.enemy.post)).toBeCloseTo(0.5);
});

test("Charge ends where the player was, not where it is", () => {
  const game = facing({ memorySequence: [{ Charge: { speed: 8 } }, "Die"] });
  game.wait(1);
  game.run("MoveToExit", 12);
  expect([game.enemy.x, game.enemy.y]).toEqual([expect.closeTo(7.5), 4.5]);
});

test("ChangeSpot moves to somewhere near its post", () => {
  const game = facing({ memorySequence: [{ ChangeSpot: { speed: 4, within: 2 } }, "Die"] });
  game.wait(30);
  expect(distance(game.enemy, game.enemy.post)).toSatisfy((tiles) => tiles > 0 && tiles < 2.2);
});

test("Fire shares its fan out evenly, round the line to the player", () => {
  const game = facing({ Fire: { damage: 1, speed: 1, bullets: 3, fanDegrees: 270, spreadDegrees: 0 } });
  game.wait(1);
  const headings = game.world.bullets.ofEnemies.map(({ dx, dy }) => [dx, dy]);
  expect(headings).toEqual(
    [
      [0, 1],
      [-1, 0],
      [0, -1],
    ].map((pair) => pair.map((part) => expect.closeTo(part, 8))),
  );
});
