import { fullRequest } from "../../../src/game/play.ts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../../../src/base/random.ts";
import { treeOf } from "../../../src/game/bot.ts";
import { blockersOf } from "../../../src/games/shooter/enemy/enemy.ts";
import { HOLE, WALL } from "../../../src/games/shooter/map/grid.ts";
import { playerVocabulary } from "../../../src/games/shooter/player/vocabulary.ts";
import { shooter } from "../../../src/games/shooter/shooter.ts";
import { Episode, loadBots, loadLevels, parseBot, play } from "../../../src/index.ts";
import { chunkOf, requestsIn } from "../../../src/run/chunk.ts";
import { arbitraryTree } from "../../support/arbitrary-tree.ts";
import { studentWithout } from "../../support/bots.ts";
import { botOf, hallWith, tinyLevel } from "../../support/game.ts";

const [tutorial, level1] = await loadLevels(["tutorial", "level-1"]);
const bots = Object.fromEntries(
  (await loadBots(["idle,rusher,brawler,student,champion"])).map((bot) => [bot.name, bot]),
);

const rowsOf = (bot, level, count = 60) => Array.from({ length: count }, (_, seed) => play({ bot, level, seed }).row);
const winRate = (rows) => rows.filter((row) => row.win).length / rows.length;

describe("the levels tell designs apart", () => {
  test.each([
    ["idle", [0, 0], [0, 0]],
    ["rusher", [0, 0], [0, 0]],
    ["brawler", [0.5, 1], [0, 0.3]],
    ["student", [0.9, 1], [0.6, 0.93]],
    ["champion", [0.95, 1], [0.93, 1]],
  ])("%s wins %j of the tutorial and %j of level 1", (name, ...bands) => {
    [tutorial, level1].forEach((level, index) => {
      expect(winRate(rowsOf(bots[name], level))).toBeGreaterThanOrEqual(bands[index][0]);
      expect(winRate(rowsOf(bots[name], level))).toBeLessThanOrEqual(bands[index][1]);
    });
  });

  test("student collects every item, and loses by dying", () => {
    const rows = [tutorial, level1].flatMap((level) => rowsOf(bots.student, level));
    expect(rows.filter((row) => row.win && row.items < row.items_total)).toEqual([]);
    expect(rows.filter((row) => row.outcome === "timeout").length).toBeLessThan(4);
  });

  test.each(["dodging", "healing", "ammo fetching"])("student does worse without %s", (skill) => {
    expect(winRate(rowsOf(studentWithout(skill), level1))).toBeLessThan(winRate(rowsOf(bots.student, level1)) - 0.05);
  });
});

function brokenInvariant({ outcome, world }) {
  const { enemies, grid, player, bullets, atlas } = world;
  if (!grid.fits(player.x, player.y, player.radius, WALL | HOLE)) return "the player is inside a wall or hole";
  if (!(player.health >= 0 && player.health <= 1000)) return "health is out of range";
  for (const { gun, magazine, reserve } of player.arsenal.weapons) {
    if (!(magazine >= 0 && magazine <= gun.magazine && reserve >= 0 && reserve <= gun.reserve))
      return "ammo is out of range";
  }
  for (const enemy of enemies.awake) {
    if (!grid.fits(enemy.x, enemy.y, enemy.radius, blockersOf(enemy.kind))) return "an enemy is inside a wall";
    if (atlas.roomAt[grid.tileAt(enemy.x, enemy.y)] !== enemy.room.index) return "an enemy has left its room";
  }
  const bodies = [player, ...enemies.awake, ...bullets.ofEnemies, ...bullets.ofPlayer];
  if (bodies.some(({ x, y }) => Number.isNaN(x + y) || grid.flags[grid.tileAt(x, y)] === WALL))
    return "a position is NaN or in a wall";
  if (outcome === "win" && enemies.posts.some(({ enemy }) => enemy.kind.boss && !enemy.gone))
    return "won with the boss alive";
  return undefined;
}

test("random trees on random seeds keep the invariants", () => {
  const inputs = [
    arbitraryTree(playerVocabulary.definitions, 3),
    fc.constantFrom(tutorial, level1),
    fc.nat(),
    fc.nat(1800),
  ];
  fc.assert(
    fc.property(...inputs, (tree, level, seed, takeOverTick) => {
      // A good bot plays first, so that the random tree starts from anywhere in the level.
      const episode = new Episode(level, seed);
      const [good, random] = [bots.student, parseBot(JSON.stringify({ tree }))].map((bot) =>
        episode.controllerFor(treeOf(bot)),
      );
      let broken;
      while (!episode.outcome && !broken && episode.world.tick < takeOverTick + 400) {
        episode.step(episode.world.tick < takeOverTick ? good : random);
        broken = brokenInvariant(episode);
      }
      expect(broken).toBeUndefined();
      expect(episode.reward).not.toBeNaN();
    }),
  );
});

describe("an episode is a pure function of its request", () => {
  test("it gives the same result again, from a copy, after other episodes", () => {
    const request = { bot: bots.student, level: level1, seed: 7, observe: { ending: true, nodeCounts: true } };
    const first = play(request);
    rowsOf(bots.champion, level1, 5);
    expect(play(requestsIn(structuredClone(chunkOf([fullRequest(request)])), () => shooter)[0])).toEqual(first);
    expect(play({ ...request, observe: undefined }).row).toEqual(first.row);
  });

  test("a bot's draws do not change the level that it meets", () => {
    const drawing = { ...bots.student, tree: botOf("{sequence: [{Chance: {probability: 1}}]}").tree };
    drawing.tree = { ...drawing.tree, children: [...drawing.tree.children, bots.student.tree] };
    const [plain, withDraws] = [bots.student, drawing].map((bot) => ({
      ...play({ bot, level: level1, seed: 3 }).row,
      bot_hash: "",
    }));
    expect(withDraws).toEqual(plain);
  });

  test("neighbouring seeds and streams start far apart", () => {
    for (const firsts of [(index) => new Random(index, 0), (index) => new Random(0, index)]) {
      const bins = [0, 0, 0, 0];
      for (let index = 0; index < 2000; index++) bins[Math.floor(firsts(index).next() * 4)]++;
      expect(Math.min(...bins)).toBeGreaterThan(440);
    }
  });
});

describe("reward", () => {
  const rewardOf = (tree, level) => play({ bot: botOf(tree), level, seed: 0 }).row.reward;

  test("any win beats any loss", () => {
    const rows = Object.values(bots).flatMap((bot) => [tutorial, level1].flatMap((level) => rowsOf(bot, level, 10)));
    expect(Math.min(...rows.filter((row) => row.win).map((row) => row.reward))).toBeGreaterThanOrEqual(80);
    expect(Math.max(...rows.filter((row) => !row.win).map((row) => row.reward))).toBeLessThanOrEqual(50);
  });

  test("dying early does not pay", () => {
    const level = tinyLevel(hallWith({ e: [4, 0] }), { enemy: { tree: { HurtPlayer: { damage: 1000 } } } });
    expect([rewardOf("MoveToClosestEnemy", level), rewardOf("Stop", level)]).toEqual([-20, -10]);
  });

  test("farming respawns does not pay", () => {
    const map = hallWith({ p: [1, 0], e: [4, 0], i: [-1, 0], m: [0, 1] });
    const respawning = (respawnSeconds) =>
      tinyLevel(map, {
        enemy: { respawnSeconds },
        legend: { i: { item: true, respawnSeconds }, m: { ammo: true, respawnSeconds: 1 } },
      });
    const farmer = "{sequence: [TargetClosestEnemy, Shoot]}";
    expect([rewardOf(farmer, respawning(1)), rewardOf(farmer, respawning(undefined))]).toEqual([20, 20]);
  });

  test("the request's weights apply", () => {
    const weights = { win: 1, rooms: 0, kills: 0, items: 0, damage: 0, time: 0 };
    expect(play({ bot: bots.champion, level: tutorial, seed: 0, weights }).row.reward).toBe(1);
  });
});
