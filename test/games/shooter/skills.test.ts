// Enemies' powers, and the player's leaves that meet them.
import { describe, expect, test } from "vitest";
import { lint, loadBot, parseBot } from "../../../src/index.ts";
import { scratch } from "../../support/files.ts";
import { hallWith, tinyGame, tinyLevel } from "../../support/game.ts";
import { playOne } from "../../support/runner.ts";

const ATTACK = "{sequence: [ChooseTarget, Shoot]}";
const armed = (placements, options) => tinyGame(hallWith(...placements), { startWith: ["other", "exact"], ...options });
const healths = ({ world }) => world.enemies.awake.map(({ health }) => health);

describe("enemies", () => {
  test.each([
    [{ armour: { Exact: 0.7 } }, 17],
    [{ armour: { other: 1 } }, 10],
    [{ tree: "Shield" }, 20],
    [{ tree: { sequence: ["Shield", { Shield: { up: false } }] } }, 10],
  ])("a hit of 10 leaves one with %j at %i", (enemy, health) => {
    const game = armed([{ e: [3, 0] }], { enemy });
    game.run(ATTACK);
    game.wait(5);
    expect([game.enemy.health, game.player.hits, game.player.bluntedHits]).toEqual([health, 1, Number(health > 10)]);
  });

  test("a signal shows for its time, and not once it is halted", () => {
    const shown = (tree) => {
      const game = armed([{ e: [3, 0] }], { enemy: { tree: { memorySequence: [tree, { Wait: { seconds: 9 } }] } } });
      return Array.from({ length: 6 }, () => game.run("{EnemiesNear: {signalling: true}}")[0]).join("");
    };
    expect(shown({ Signal: { seconds: 0.15 } })).toBe("fsssff");
    expect(shown({ succeed: { timeout: { seconds: 0.05, child: { Signal: { seconds: 9 } } } } })).toBe("fssfff");
  });

  test("HealAlly heals the most hurt of the others, up to full", () => {
    const game = armed([{ d: [-3, 0] }, { e: [2, 0] }, { B: [4, 0] }], {
      enemy: { tree: { HealAlly: { amount: 6 } } },
    });
    game.world.enemies.awake.forEach((enemy, index) => game.world.enemies.hurt(enemy, [4, 15, 9][index]));
    const after = () => (game.wait(1), healths(game));
    expect([after(), after(), after(), after()]).toEqual([
      [16, 5, 17],
      [20, 5, 17],
      [20, 5, 20],
      [20, 5, 20],
    ]);
  });

  test("a summoned enemy is absent until then, comes back after its death, and counts for nothing", () => {
    const game = armed([{ 1: [-5, 0] }, { s: [2, 0] }, { e: [0, 3] }], {
      enemy: { tree: { memorySequence: [{ Wait: { seconds: 0.1 } }, "Summon"] } },
      legend: { s: { enemy: "dummy", summoned: true } },
      rooms: { 1: { objective: "enemies" } },
    });
    const { enemies, progress } = game.world;
    expect(enemies.awake).toHaveLength(1);
    game.wait(10);
    expect(enemies.awake).toHaveLength(2);
    enemies.hurt(enemies.awake[1], 20);
    game.wait(20);
    expect([enemies.awake.length, progress.kills]).toEqual([2, 0]);
    enemies.hurt(enemies.awake[0], 20);
    expect([progress.clearedRooms.length, game.episode.match.rewardShares().kills]).toEqual([1, 1]);
  });
});

describe("choosing a target", () => {
  function crowd() {
    const game = armed([{ d: [2, 0] }, { B: [-4, 0] }, { e: [0, 3] }], { enemy: { health: 50 } });
    game.world.enemies.hurt(game.world.enemies.awake[0], 5);
    return game;
  }

  test.each([
    ["{}", "dummy"],
    ["{by: Weakest}", "chief"],
    ["{by: strongest}", "subject"],
    ["{boss: true}", "chief"],
    ["{kind: SUBJECT}", "subject"],
    ["{healthAtMost: 0.75}", "chief"],
    ["{by: strongest, within: 3}", "dummy"],
    ["{signalling: true}", undefined],
    ["{boss: true, kind: dummy}", undefined],
  ])("ChooseTarget %s takes %s", (options, name) => {
    const game = crowd();
    expect([game.holds(`{ChooseTarget: ${options}}`), game.player.orders.target?.kind.name]).toEqual([
      name !== undefined,
      name,
    ]);
  });

  test("one in sight comes before a better one that is hidden, which is not counted as near", () => {
    const game = armed([{ B: [-2, 0] }, { "#": [-1, 0] }, { d: [5, 0] }]);
    expect(["ChooseTarget", "{TargetIs: {kind: dummy}}", "{EnemiesNear: {atLeast: 2}}"].map(game.holds)).toEqual([
      true,
      true,
      false,
    ]);
    expect(["{ChooseTarget: {boss: true}}", "{TargetIs: {boss: true}}", "TargetVisible"].map(game.holds)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("EnemiesNear counts, and TargetIs needs a target", () => {
    const leaves = [
      "{EnemiesNear: {atLeast: 3}}",
      "{EnemiesNear: {atLeast: 3, within: 4}}",
      "{EnemiesNear: {atLeast: 4}}",
      "TargetIs",
    ];
    expect(leaves.map(crowd().holds)).toEqual([true, false, false, false]);
  });
});

test("ChooseGun switches in time for the shot, and AmmoLow asks about any gun", () => {
  const game = armed([{ d: [3, 0] }]);
  expect(game.holds("{ChooseGun: {gun: cannon}}")).toBe(false);
  game.run(`{sequence: [ChooseGun: {gun: Other}, ${ATTACK}]}`, 2);
  const leaves = [
    "{Holding: {gun: other}}",
    "{AmmoLow: {below: 0.9}}",
    "{AmmoLow: {below: 0.8}}",
    "{AmmoLow: {below: 1, gun: exact}}",
    "{AmmoLow: {gun: cannon}}",
  ];
  expect(leaves.map(game.holds)).toEqual([true, true, false, false, true]);
});

test("TakeCover leads out of every enemy's sight, and fails where there is no cover or no enemy", () => {
  const game = armed([{ d: [5, 0] }, { "#": [-1, 1] }]);
  expect(game.finish("{TakeCover: {untilArrived: true}}")).toBe("success");
  game.wait(3);
  expect(game.enemy.seesPlayer).toBe(false);
  expect([armed([{ d: [5, 0] }]), armed([{ "#": [-1, 1] }])].map(({ holds }) => holds("TakeCover"))).toEqual([
    false,
    false,
  ]);
});

test("MoveToPlace goes back to what RememberPlace wrote, and fails on anything else", () => {
  const game = armed([]);
  const there = "MoveToPlace: {key: home, untilArrived: true}";
  expect(
    game.finish(
      `{memorySequence: [RememberPlace: {key: Home}, Is: {key: home, value: "(7, 4)"}, MoveToExit, Wait: {seconds: 0.5}, ${there}]}`,
    ),
  ).toBe("success");
  expect([Math.floor(game.player.x), Math.floor(game.player.y)]).toEqual([7, 4]);
  for (const value of ["false", "3", '"(8, 4)"'])
    expect(game.holds(`{sequence: [Set: {key: home, value: ${value}}, MoveToPlace: {key: home}]}`)).toBe(false);
});

test("the linter knows the names of enemies, guns and places", () => {
  const bot = parseBot(
    "tree: {selector: [ChooseTarget: {kind: mendr}, EnemiesNear, AmmoLow, ChooseGun: {gun: canon}, MoveToPlace: {key: home}, MoveToExit]}",
  );
  expect(lint(bot).map(({ message }) => message)).toEqual([
    'unknown enemy "mendr". Did you mean mender?',
    'unknown gun "canon". Did you mean cannon?',
    'nothing writes the key "home", so it is always false. Write it with record, Set, Add or RememberPlace.',
  ]);
});

describe("a TypeScript bot", () => {
  async function rowOf(body, level) {
    const code = `import { action } from "btlab";\nexport default action("Act", (me, orders) => {\n${body}\n});`;
    return (await playOne({ bot: await loadBot(scratch({ "bot.ts": code }).path("bot.ts")), level, seed: 0 })).row;
  }

  test("senses what the leaves do, and nothing that is out of sight", async () => {
    const level = tinyLevel(hallWith({ e: [2, 0] }, { d: [-5, 0] }, { h: [5, 0] }), {
      sight: 3,
      startWith: ["other", "exact"],
      enemy: { boss: true, tree: { Signal: { seconds: 1 } } },
    });
    const { detail } = await rowOf(
      `if (me.seconds === 0) return orders.target(me.closestEnemy) && orders.chooseGun(me.guns[0]);
      const { kind, boss, signalling, fullHealth } = me.currentTarget;
      throw [kind, boss, signalling, fullHealth, me.gun.name, me.guns[1].ammoShare, me.sight, me.enemies.length, me.pickups.length, typeof me.exit,
        [me.knows, me.canStand, me.sees, orders.moveTo].map((ask) => +ask(me.x, me.y + 2) + "" + +ask(me.x + 5, me.y))].join(" ");`,
      level,
    );
    expect(detail).toContain("subject true true 20 other 1 3 1 0 undefined 10,10,10,10");
  });

  test("can explore to the exit, as a state machine", async () => {
    const level = tinyLevel(hallWith(), { sight: 2, timeLimitSeconds: 20 });
    expect(
      (await rowOf("return me.exit ? orders.reach(me.exit) : orders.takeCover() || orders.explore();", level)).outcome,
    ).toBe("win");
  });
});
