import { describe, expect, test } from "vitest";
import { actions } from "../../../src/games/shooter/player/actions.ts";
import { HALL, hallWith, tinyGame } from "../../support/game.ts";

const position = ({ player }) => [player.x, player.y];

test.each(actions.map(({ definition }) => definition.name).filter((name) => name !== "Stop"))(
  "%s fails, and changes nothing, with nothing to act on",
  (name) => {
    const game = tinyGame("#########\n#k..@.K>#\n#########");
    game.world.pickups.present.key.remove(game.world.pickups.all[0]);
    const before = structuredClone(game.player.orders);
    expect(game.holds(name)).toBe(false);
    expect(structuredClone(game.player.orders)).toEqual(before);
  },
);

describe("Reach", () => {
  test.each([
    ["MoveToClosestGun", "p"],
    ["MoveToClosestHealth", "h"],
    ["MoveToClosestKey", "k"],
    ["MoveToClosestItem", "*"],
  ])("%s succeeds at once; the order persists until the pickup is gone", (action, symbol) => {
    const game = tinyGame(hallWith({ [symbol]: [4, 0] }));
    expect(game.run(action)).toBe("success");
    expect(position(game)).toEqual([7.875, 4.5]);
    game.wait(20);
    expect(game.world.pickups.all[0].gone).toBe(true);
    expect(game.holds("{Is: {key: order, value: Stop}}")).toBe(true);
  });

  test("MoveToClosestAmmo fetches a pack, which fills the active gun", () => {
    const game = tinyGame(hallWith({ p: [2, 0], a: [-4, 0] }));
    game.arm();
    Object.assign(game.player.arsenal.active, { magazine: 0, reserve: 1 });
    game.run("MoveToClosestAmmo", 20);
    expect(game.player.arsenal.active).toMatchObject({ magazine: 3, reserve: 4 });
  });

  test("the closest pickup is the nearest by path", () => {
    const game = tinyGame(`
      ###########
      #*#@....*>#
      #.#.......#
      #.#.......#
      #.........#
      ###########`);
    game.run("MoveToClosestItem");
    expect(game.player.orders.object.x).toBe(8.5);
  });

  test("MoveToExit goes round walls and holes, and through rooms not yet entered", () => {
    const game = tinyGame(`
      ############
      #@~..#...#>#
      #.~..+.#.#.#
      #....#.#.+.#
      ############`);
    game.run("MoveToExit", 60);
    expect(game.episode.outcome).toBe("win");
  });

  test("a path leaves the room when that is shorter", () => {
    const game = tinyGame(`
      ########
      #......#
      #+####+#
      #@~~~~>#
      ########`);
    game.run("MoveToExit", 30);
    expect(game.episode.outcome).toBe("win");
  });

  test("with no path, it ends at the reachable point nearest the object that sees it", () => {
    const game = tinyGame(`
      ##########
      #@..#~~~~#
      #>....~~d#
      ##########`);
    game.run("MoveToClosestEnemy", 40);
    expect(position(game)).toEqual([5.5, 2.5]);
  });

  test("MoveToTarget follows the target, not the closest enemy", () => {
    const game = tinyGame(hallWith({ d: [-4, 0] }, { d: [2, 0] }));
    game.player.orders.target = game.enemy;
    game.run("MoveToTarget", 20);
    expect(position(game)).toEqual([3.5, 4.5]);
  });

  test("untilArrived runs until the player is there, and keeps to its first choice", () => {
    const game = tinyGame(hallWith({ "*": [3, 0] }, { "*": [-6, 0] }));
    expect(game.run("{MoveToClosestItem: {untilArrived: true}}", 2)).toBe("running");
    expect(game.finish("{MoveToClosestItem: {untilArrived: true}}")).toBe("success");
    expect(game.world.progress.items).toBe(1);
  });

  test("untilArrived fails when a door shuts the way", () => {
    const game = tinyGame("############\n#@+1..+.*.>#\n###..p######\n  ####", { rooms: { 1: { objective: "gun" } } });
    expect(game.finish("{MoveToClosestItem: {untilArrived: true}}")).toBe("failure");
  });
});

describe("the closest enemy", () => {
  test("is one in sight before a nearer hidden one", () => {
    const game = tinyGame("#########\n#d#@...d#\n#.......#\n#>......#\n#########");
    expect(game.player.senses.closestEnemy.x).toBe(7.5);
  });

  test("is an awake one before a nearer sleeper", () => {
    const game = tinyGame("###########\n#d+@..#..d#\n###.......#\n  #>......#\n  #########");
    expect(game.player.senses.closestEnemy.x).toBe(9.5);
  });

  test("is a sleeper only if its room can be reached", () => {
    expect(tinyGame("##########\n#dK@.k+.d#\n###>######\n  ###").player.senses.closestEnemy.x).toBe(8.5);
  });

  test("is never one that is shut away, awake or not", () => {
    const game = tinyGame("##########\n#d@+1...p#\n#>########\n###", { rooms: { 1: { objective: "gun" } } });
    game.run("MoveToClosestGun", 7);
    expect(["UnderAttack", "MoveToClosestEnemy"].map(game.holds)).toEqual([true, false]);
  });

  test("is never a dying one", () => {
    const game = tinyGame(hallWith({ d: [1, 0] }));
    game.world.enemies.hurt(game.enemy, 20);
    expect(game.holds("TargetClosestEnemy")).toBe(false);
  });
});

describe("Avoid and Evade", () => {
  test("AvoidClosestEnemy moves directly away, and slides along a wall", () => {
    const game = tinyGame(hallWith({ d: [1, 1] }));
    game.run("AvoidClosestEnemy");
    expect(position(game)).toEqual([expect.closeTo(7.235), expect.closeTo(4.235)]);
    game.wait(60);
    expect(position(game)).toEqual([expect.closeTo(1.35), expect.closeTo(1.35)]);
  });

  test("AvoidClosestBullet flees the bullet that will hit soonest, else the nearest", () => {
    const game = tinyGame(HALL);
    const passing = game.shootFrom(0, 2, [1, 0], 1);
    game.run("AvoidClosestBullet");
    expect(game.player.orders.object).toBe(passing);
    game.shootFrom(-3, 0, [1, 0], 2);
    const soonest = game.shootFrom(5, 0, [-1, 0], 10);
    game.run("AvoidClosestBullet");
    expect(game.player.orders.object).toBe(soonest);
    expect(game.player.x).toBe(7.125);
  });

  test("EvadeClosestBullet steps at right angles, to the side that the player is on, and stops when it is gone", () => {
    const game = tinyGame(HALL);
    game.shootFrom(5, 0.1, [-1, 0]);
    game.run("EvadeClosestBullet");
    expect(position(game)).toEqual([7.5, 4.125]);
    game.wait(40);
    expect([game.player.health, game.player.orders.movement]).toEqual([1000, "stop"]);
  });

  test("Evade takes the other side when its own has no room", () => {
    const game = tinyGame(hallWith({ "#": [0, -1] }));
    game.shootFrom(5, 0.1, [-1, 0]);
    game.run("EvadeClosestBullet", 3);
    expect(position(game)).toEqual([7.5, 5.625]);
  });

  test("EvadeClosestEnemy circles a still enemy, keeping its side", () => {
    const game = tinyGame(hallWith({ d: [1, 0] }));
    game.run("EvadeClosestEnemy");
    expect(game.player.x).toBe(7.5);
    game.wait(9);
    expect(game.player.x).toBeGreaterThan(9.5);
  });

  test("Stop never fails, and the last order of a tick wins", () => {
    const game = tinyGame(HALL);
    expect(game.run("{sequence: [MoveToExit, Stop]}")).toBe("success");
    expect(position(game)).toEqual([7.5, 4.5]);
  });
});

describe("guns", () => {
  const ATTACK = "{sequence: [TargetClosestEnemy, Shoot]}";
  function armed(more = {}) {
    const game = tinyGame(hallWith({ p: [1, 0], e: [5, 0], ...more }), { enemy: { health: 1000 } });
    game.wait(1);
    return game;
  }

  test("Shoot fires at each cooldown, reloads an empty magazine, and fails when all is spent", () => {
    const game = armed();
    const shotTicks = [];
    for (let tick = 0; tick < 100 && game.run(ATTACK) === "success"; tick++)
      if (game.player.shots > shotTicks.length) shotTicks.push(tick);
    expect(shotTicks).toEqual([0, 5, 10, 31, 36, 41, 62]);
    expect(game.holds(ATTACK)).toBe(false);
    game.wait(10);
    expect([game.player.hits, game.enemy.health]).toEqual([7, 930]);
  });

  test("a request lasts one tick, and the player moves and fires together", () => {
    const game = armed();
    game.run(`{sequence: [EvadeClosestEnemy, ${ATTACK}]}`);
    game.wait(10);
    expect([game.player.shots, game.player.hits]).toEqual([1, 1]);
    expect(game.player.y).not.toBe(4.5);
  });

  test("Reload needs a part-empty magazine and a reserve, and takes its time", () => {
    const game = armed();
    expect(game.holds("Reload")).toBe(false);
    game.run(ATTACK);
    expect(game.run("Reload", 20)).toBe("success");
    expect(game.player.arsenal.active.magazine).toBe(2);
    game.wait(1);
    expect(game.player.arsenal.active).toMatchObject({ magazine: 3, reserve: 3 });
    Object.assign(game.player.arsenal.active, { magazine: 1, reserve: 0 });
    expect(game.holds("Reload")).toBe(false);
  });

  test.each(["NextWeapon", "PreviousWeapon"])("%s wraps round, and cancels a reload but not a cooldown", (action) => {
    expect(armed().holds(action)).toBe(false);
    const game = armed({ q: [-1, 0] });
    const { arsenal } = game.player;
    const first = arsenal.active;
    game.run(ATTACK);
    game.run("Reload");
    game.run(`{sequence: [${action}, Shoot]}`);
    expect([arsenal.active === first, arsenal.reloading, game.player.shots]).toEqual([false, false, 1]);
    game.run(action);
    game.wait(30);
    expect([arsenal.active === first, first.magazine]).toEqual([true, 2]);
  });

  test("with three guns, next and previous go opposite ways", () => {
    const game = tinyGame(hallWith({ p: [0, -1], q: [-1, 0], r: [1, 0] }), { legend: { r: { gun: "rapid" } } });
    game.wait(1);
    const after = (action) => game.run(action) && game.player.arsenal.active.gun.name;
    expect(["NextWeapon", "NextWeapon", "PreviousWeapon", "PreviousWeapon"].map(after)).toEqual([
      "exact",
      "other",
      "exact",
      "rapid",
    ]);
  });
});
