import { describe, expect, test } from "vitest";
import { HALL, hallWith, tinyGame } from "../../support/game.ts";

const FIGHT = "{selector: [{sequence: [UnderAttack, TargetClosestEnemy, Shoot]}, Success]}";

describe("bullets", () => {
  test("cross holes, and stop at walls however fast they fly", () => {
    const game = tinyGame(hallWith({ "~": [2, 0], "#": [-2, 0] }));
    game.shootFrom(-4, 0, [1, 0], 100);
    game.wait(5);
    expect(game.player.health).toBe(1000);
    game.shootFrom(4, 0, [-1, 0], 100);
    game.wait(5);
    expect(game.player.health).toBe(990);
  });

  test("hit the first body in their way", () => {
    const game = tinyGame(hallWith({ p: [1, 0] }, { d: [2, 0] }, { d: [3, 0] }));
    game.run(FIGHT, 4);
    expect(game.world.enemies.posts.map(({ enemy }) => enemy.health)).toEqual([10, 20]);
  });

  test("give a quarter of a second of immunity", () => {
    const game = tinyGame(HALL);
    const healths = Array.from({ length: 6 }, () => {
      game.shootFrom(0.6, 0, [-1, 0]);
      game.wait(1);
      return game.player.health;
    });
    expect(healths).toEqual([990, 990, 990, 990, 990, 980]);
  });

  test("are stopped by a door that shuts ahead of them", () => {
    const game = tinyGame("##############\n#....@+1....p#\n#>############\n###", {
      rooms: { 1: { objective: "gun" } },
    });
    game.shootFrom(-4, 0, [1, 0], 5);
    game.run("MoveToClosestGun", 7);
    game.run("Stop", 60);
    expect(game.player.health).toBe(1000);
  });
});

describe("traps", () => {
  test("hurt half a second after being stepped on, and re-arm", () => {
    const game = tinyGame("######\n#@^.>#\n######");
    game.run("MoveToExit", 2);
    const after = (ticks) => game.run("Stop", ticks) && game.player.health;
    expect([after(9), after(1), after(9), after(1)]).toEqual([1000, 990, 990, 980]);
  });

  test("spare a player who has left, and are one trap where tiles touch", () => {
    const healthAfter = (row) => {
      const game = tinyGame(`#########\n#${row}#\n#########`);
      game.run("MoveToExit", 30);
      return game.player.health;
    };
    expect([healthAfter("@^^^..>"), healthAfter("@^^^^^>")]).toEqual([1000, 990]);
  });
});

describe("rooms", () => {
  test("sleepers neither act nor can be hit, until their room is entered", () => {
    const game = tinyGame("##########\n#@p.+..e>#\n##########", {
      enemy: { tree: { Fire: { damage: 1, speed: 10 } } },
    });
    game.run("{sequence: [TargetClosestEnemy, Shoot]}", 20);
    expect([game.player.shots, game.enemy.health, game.player.health]).toEqual([3, 20, 1000]);
    game.run("MoveToClosestEnemy", 14);
    expect(game.player.health).toBeLessThan(1000);
  });

  test("enemies stay awake and in their room", () => {
    const game = tinyGame("###########\n#e.@+....*#\n#>#########\n###", { enemy: { speed: 4, tree: "Chase" } });
    game.run("MoveToClosestItem", 60);
    expect(game.enemy.x).toBeCloseTo(3.6);
    expect(game.holds("UnderAttack")).toBe(true);
  });

  test("doors shut once the whole body is inside, and open for good when the objective is met", () => {
    const game = tinyGame("############\n#@+1....+.>#\n###....p####\n  #######", {
      rooms: { 1: { objective: "gun" } },
    });
    const [, room] = game.world.progress.rooms;
    game.run("MoveToExit", 4);
    expect([game.player.x, room.entered, room.locked]).toEqual([3, true, false]);
    game.wait(1);
    expect([room.locked, game.holds("MoveToExit")]).toEqual([true, false]);
    game.arm();
    expect([room.locked, room.cleared]).toEqual([false, true]);
    game.run("MoveToExit", 30);
    expect(game.episode.outcome).toBe("win");
  });

  test.each([
    ["enemies", 2],
    ["boss", 1],
  ])("the objective %s is met after %i defeats", (objective, kills) => {
    const game = tinyGame("#########\n#1@p.B.d#\n#+#######\n#>#\n###", { rooms: { 1: { objective } } });
    while (!game.holds("MoveToExit")) game.run(`{sequence: [${FIGHT}, Stop]}`);
    expect(game.world.progress.kills).toBe(kills);
  });

  test("the objective key is met by taking the key", () => {
    const game = tinyGame("#######\n#1@..k#\n#+#####\n#>#\n###", { rooms: { 1: { objective: "key" } } });
    expect(game.holds("MoveToExit")).toBe(false);
    game.run("MoveToClosestKey", 10);
    expect(game.holds("MoveToExit")).toBe(true);
  });

  test("each key opens its own door", () => {
    const game = tinyGame("#############\n#k..@K..j.J>#\n#############", {
      legend: { j: { key: "blue" }, J: { door: "Blue" } },
    });
    const open = () => game.world.atlas.doors.map((door) => game.world.doors.isOpen(door));
    expect(open()).toEqual([false, false]);
    game.finish("{MoveToClosestKey: {untilArrived: true}}");
    expect(open()).toEqual([true, false]);
    game.finish("{MoveToClosestKey: {untilArrived: true}}");
    expect(open()).toEqual([true, true]);
  });

  test("a room with no objective is cleared by leaving it, or by winning in it", () => {
    const game = tinyGame("########\n#@+...>#\n########");
    const cleared = (ticks) => game.run("MoveToExit", ticks) && game.world.progress.clearedRooms.length;
    expect([cleared(1), cleared(4), cleared(20)]).toEqual([0, 1, 2]);
  });
});

describe("pickups", () => {
  test("a heart heals up to the maximum, and is used up even at full health", () => {
    const healed = (health) => {
      const game = tinyGame(hallWith({ h: [1, 0] }));
      game.player.health = health;
      game.wait(1);
      return [game.player.health, game.holds("HealthAvailable")];
    };
    expect([500, 900, 1000].map(healed)).toEqual([
      [700, false],
      [1000, false],
      [1000, false],
    ]);
  });

  test("an ammo pack stays while the active gun is full", () => {
    const game = tinyGame(hallWith({ p: [-1, 0], a: [1, 0] }));
    game.wait(5);
    expect(game.world.pickups.all.map(({ gone }) => gone)).toEqual([true, false]);
  });

  test("a pickup may respawn, and scores only once", () => {
    const game = tinyGame(hallWith({ i: [1, 0] }), { legend: { i: { item: true, respawnSeconds: 1 } } });
    game.run("AvoidClosestEnemy");
    game.player.x = 3.5;
    const available = (ticks) => game.run("Stop", ticks) && game.holds("ItemAvailable");
    expect([available(19), available(1)]).toEqual([false, true]);
    game.run("MoveToClosestItem", 100);
    expect(game.world.progress.items).toBe(1);
  });
});

describe("endings", () => {
  test("the exit works only once the boss is dead", () => {
    const game = tinyGame("########\n#>.@p.B#\n########");
    game.arm();
    game.run("MoveToExit", 20);
    expect(game.episode.outcome).toBeUndefined();
    game.run(FIGHT, 20);
    expect([game.episode.outcome, game.episode.detail]).toEqual(["win", ""]);
  });

  test("a death says where and by what, with enemy damage scaled", () => {
    const game = tinyGame("######\n#1@e>#\n######", {
      enemyDamageScale: 2.5,
      enemy: { tree: { Fire: { damage: 120, speed: 10 } } },
      rooms: { 1: { name: "Cell" } },
    });
    game.wait(3);
    expect(game.player.health).toBe(700);
    game.wait(100);
    expect([game.episode.outcome, game.episode.detail]).toEqual(["death", "killed by subject in Cell at (2, 1)"]);
    expect(game.player.damageTaken).toBe(1000);
  });

  test("the time limit is a timeout", () => {
    const game = tinyGame(HALL, { timeLimitSeconds: 2 });
    game.wait(100);
    expect([game.episode.outcome, game.world.tick]).toEqual(["timeout", 40]);
  });

  test("a throw from a controller is not hidden", () => {
    const throwing = (error) => ({
      tick: () => {
        throw error;
      },
    });
    const { episode } = tinyGame(HALL);
    expect(() => episode.step(throwing(new TypeError("ours")))).toThrow("ours");
  });
});
