import { Matchup } from "../../src/game/matchup.ts";
import { rolesOf } from "../../src/game/role.ts";
import { treeOf } from "../../src/game/bot.ts";
import { readLevel } from "../../src/games/shooter/level-files/read-level.ts";
import { Bullet } from "../../src/games/shooter/world/bullet.ts";
import { Episode, parseBot, shooter } from "../../src/index.ts";
import { Source } from "../../src/language/source.ts";

const EXACT_GUN = { damage: 10, cooldownSeconds: 0.25, magazine: 3, reserve: 4, reloadSeconds: 1, spreadDegrees: 0 };
const DUMMY = { health: 20, spawnRadius: 0, tree: "Success" };

const LEGEND = {
  p: { gun: "exact" },
  q: { gun: "other" },
  h: { health: 200 },
  a: { ammo: true },
  "*": { item: true },
  k: { key: "red" },
  K: { door: "red" },
  "^": { trap: 10 },
  d: { enemy: "dummy" },
  B: { enemy: "chief" },
  e: { enemy: "subject" },
};

/** `enemy` is the data of the symbol `e`. */
export function tinyLevel(map, { enemy = {}, enemies = {}, legend = {}, ...rest } = {}) {
  const data = {
    map,
    legend: { ...LEGEND, ...legend },
    guns: { exact: EXACT_GUN, other: { ...EXACT_GUN, damage: 1 } },
    enemies: { dummy: DUMMY, chief: { ...DUMMY, boss: true }, subject: { ...DUMMY, ...enemy }, ...enemies },
    ...rest,
  };
  return readLevel(new Source("tiny.yaml", data));
}

export function botOf(tree) {
  return parseBot(`tree: ${tree}`);
}

/** An episode to poke at. Trees are written as flow YAML. */
export function tinyGame(map, options = {}) {
  const { seed = 0, ...levelOptions } = options;
  const episode = new Episode(tinyLevel(map, levelOptions), seed);
  const { world } = episode;
  const { player } = world;
  const controllerOf = (tree) => episode.controllerFor(treeOf(botOf(tree)));
  return {
    episode,
    world,
    player,
    enemy: world.enemies.posts[0]?.enemy,
    /** Plays a fresh copy of the tree, and returns its last status. */
    run(tree, ticks = 1) {
      const controller = controllerOf(tree);
      let status;
      for (let tick = 0; tick < ticks && !episode.outcome; tick++)
        episode.step({ tick: () => (status = controller.tick()) });
      return status;
    },
    /** Plays until the tree stops running, and returns how it ended. */
    finish(tree) {
      const controller = controllerOf(tree);
      let status = "running";
      while (status === "running" && !episode.outcome) episode.step({ tick: () => (status = controller.tick()) });
      return status;
    },
    wait(ticks) {
      this.run("Success", ticks);
    },
    holds: (tree) => controllerOf(tree).tick() === "success",
    arm() {
      this.finish("{MoveToClosestGun: {untilArrived: true}}");
      this.run("Stop");
    },
    /** An enemy bullet, from a point given relative to the player. */
    shootFrom(dx, dy, heading, speed = 10) {
      const bullet = new Bullet(
        { x: player.x + dx, y: player.y + dy },
        { x: heading[0], y: heading[1] },
        speed,
        10,
        "sniper",
      );
      world.bullets.add(world.bullets.ofEnemies, bullet);
      return bullet;
    },
  };
}

export const HALL = `
  ###############
  #............>#
  #.............#
  #.............#
  #......@......#
  #.............#
  #.............#
  #.............#
  ###############`;

/** The hall with symbols put at offsets from the player, as in `hallWith({ d: [3, 0] })`. */
export function hallWith(...placements) {
  const rows = HALL.trim()
    .split(/\s+/)
    .map((row) => row.split(""));
  for (const [symbol, [dx, dy]] of placements.flatMap(Object.entries)) rows[4 + dy][7 + dx] = symbol;
  return rows.map((row) => row.join("")).join("\n");
}

export const [PLAYER, ENEMY] = rolesOf(shooter);

export const matchupsOn = (...levels) => levels.map((level) => new Matchup(shooter, level));
