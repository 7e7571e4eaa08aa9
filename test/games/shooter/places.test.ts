import { ENEMY } from "../../support/game.ts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { levelWith } from "../../../src/game/lineup.ts";
import { idleBot } from "../../../src/game/bot.ts";
import { recordReplay } from "../../../src/game/replay.ts";
import { SAVED_SECONDS } from "../../../src/games/shooter/enemy/allowance.ts";
import { enemyVocabulary } from "../../../src/games/shooter/enemy/vocabulary.ts";
import { loadBot, loadLevels, parseBot, play, shooter } from "../../../src/index.ts";
import { scratch, shipped } from "../../support/files.ts";

const { npcs } = shooter;
const enemy = (tree) => parseBot(JSON.stringify({ role: "enemy", tree }), "enemy.yaml");
const [arena] = await loadLevels(["arena"]);
const [champion, idle] = [await loadBot("champion"), await loadBot("idle")];
const limitsAt = ({ level, place }) =>
  levelWith(level, { [place]: idleBot(ENEMY) }).enemies.find(({ kind }) => kind.name === place).kind.limits;
const duelOf = (tree, player, { level, place }) => ({
  level,
  seed: 0,
  lineup: { player, [place]: enemy(tree) },
  measured: [place],
});

test("the limits of an enemy's place never hold back its own tree in the main levels", async () => {
  for (const level of await loadLevels(["tutorial", "level-1", "arena"])) {
    const held = npcs.seatsIn(level).reduce((one, seat) => npcs.withTree(one, seat, npcs.treeIn(level, seat)), level);
    for (const seed of [0, 1, 2, 3, 4, 5]) {
      const [plain, limited] = [level, held].map((one) => play({ bot: champion, level: one, seed }).row);
      expect({ ...limited, level_hash: "" }).toEqual({ ...plain, level_hash: "" });
    }
  }
});

test("limits are read off the place's own tree, and a level may set any of them", async () => {
  expect(limitsAt({ level: arena, place: "overlord" })).toMatchObject({
    speed: 6,
    bulletDamage: 10,
    bulletSpeed: 8,
    volley: 20,
    strikeDamage: 0,
    shieldShare: 0,
  });
  const folder = scratch({
    "own.yaml": `${shipped("levels/arena.yaml")}\nenemies:\n  overlord: { from: overlord, limits: { volley: 3 } }\n`,
  });
  const [level] = await loadLevels([folder.path("own.yaml")]);
  expect(limitsAt({ level, place: "overlord" })).toMatchObject({ volley: 3, bulletSpeed: 8 });
});

test("no tree gets more than its place allows", async () => {
  const greedy = enemyVocabulary.definitions
    .filter(({ kind, name }) => kind === "action" && !/^(Set|Add|Die|Success|Failure|Wait)$/.test(name))
    .map(({ name, options }) => ({
      [name]: Object.fromEntries(
        Object.entries(options).flatMap(([key, { max }]) =>
          /seconds|holdAt/i.test(key) ? [[key, 0]] : /^(up|vary|.*Degrees)$/.test(key) ? [] : [[key, max]],
        ),
      ),
    }));
  const folder = scratch();
  const levels = [];
  for (const place of ["overlord", "gunner", "zombie", "hunter", "clam"]) {
    const text = shipped("levels/arena.yaml")
      .replace("overlord", place)
      .replace("objective: boss", "objective: enemies")
      .replace("Scale: 5", "Scale: 1")
      .replace("Seconds: 90", "Seconds: 12");
    folder.write(`${place}.yaml`, text);
    levels.push({ place, level: (await loadLevels([folder.path(`${place}.yaml`)]))[0] });
  }
  fc.assert(
    fc.property(fc.constantFrom(...levels), fc.shuffledSubarray(greedy, { minLength: 8 }), (place, leaves) => {
      const tree = { parallel: [...leaves, ...leaves].map((leaf) => ({ forever: leaf })) };
      const { events, frames, row } = recordReplay(duelOf(tree, idle, place));
      const limits = limitsAt(place);
      const most = (rate) => rate * (row.seconds + SAVED_SECONDS) + Math.sign(rate);
      const own = frames.map(({ enemies }) => enemies[0]);
      const steps = own.slice(1).map(({ x, y }, tick) => Math.hypot(x - own[tick].x, y - own[tick].y) * 20);
      expect(row.bullets).toBeLessThanOrEqual(most(limits.bulletsPerSecond));
      expect(row.hits).toBeLessThanOrEqual(most(limits.strikesPerSecond) + row.bullets);
      expect(Math.max(0, ...events.map(({ amount = 0 }) => amount))).toBeLessThanOrEqual(
        Math.max(limits.bulletDamage, limits.strikeDamage),
      );
      expect(Math.max(...steps)).toBeLessThan(limits.speed + 1e-6);
      expect(
        Math.max(0, ...frames.flatMap(({ bullets }) => bullets.map(({ vx, vy }) => Math.hypot(vx, vy)))),
      ).toBeLessThan(limits.bulletSpeed + 1e-6);
      expect(own.filter(({ shielded }) => shielded).length / 20).toBeLessThanOrEqual(most(limits.shieldShare));
    }),
    { numRuns: 40 },
  );
});

describe("an enemy's row", () => {
  const duel = (tree, opponent) => play(duelOf(tree, opponent, { level: arena, place: "overlord" })).row;
  const FIRE = { Fire: { damage: 10, speed: 8 } };

  test("is a win only if the player dies", () => {
    expect(duel(FIRE, idle)).toMatchObject({
      outcome: "win",
      win: 1,
      damage_dealt: 1000,
      hits: 20,
      player_health: 0,
      health_left: 1,
      reward: 150,
    });
    expect(duel("Failure", champion)).toMatchObject({
      outcome: "defeat",
      win: 0,
      health_left: 0,
      detail: "champion won",
    });
    expect(duel("Failure", idle)).toMatchObject({ outcome: "timeout", win: 0, reward: 0, level: "arena against idle" });
  });

  test("kills no sooner with fifty Fire leaves than with one", () => {
    const [one, many] = [1, 50].map((count) => duel({ sequence: Array.from({ length: count }, () => FIRE) }, idle));
    expect(many.seconds).toBeGreaterThanOrEqual(one.seconds);
  });
});
