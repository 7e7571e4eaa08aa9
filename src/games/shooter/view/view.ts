import type { Scene, View } from "../../../game/view.ts";
import type { Tree } from "../../../tree/tree.ts";
import { dealLevel } from "../deal.ts";
import { enemyTree } from "../enemy/vocabulary.ts";
import { distance } from "../geometry.ts";
import type { Level } from "../level.ts";
import type { ShooterMatch } from "../match.ts";
import { PLAYER_HEALTH, seatOf } from "../rules.ts";
import { drawScene, enemiesAt, type ShooterScene, windowOf } from "./draw-scene.ts";
import { explainEnding } from "./explain.ts";
import { dealtLevelOf, type Frame, frameOf } from "./frame.ts";
import { legendOf } from "./legend.ts";
import { type Character, CHARACTERS } from "./sprites.ts";

function shooterScene({ replay, time, settings, chosen }: Scene<Level, Frame>): ShooterScene {
  return {
    replay,
    time,
    character: settings["Character"] as Character,
    wholeMap: settings["Whole map"] === true,
    chosenEnemy: chosen,
  };
}

export const view: View<Level, ShooterMatch, Frame> = {
  frame: ({ world }) => frameOf(world),
  draw: (pen, scene) => drawScene(pen, shooterScene(scene)),
  gauges: ({ gun, items, itemsTotal, kills, player }) => [
    { label: "health", text: String(player.health), share: player.health / PLAYER_HEALTH },
    { label: gun?.name ?? "No gun", text: gun ? `${gun.reloading ? "↻" : gun.magazine} / ${gun.reserve}` : "" },
    { label: "items", text: `${items} / ${itemsTotal}` },
    { label: "kills", text: String(kills) },
  ],
  columns: ({ bullets, enemies, gun, player: { room, x, y } }) => ({
    x,
    y,
    room,
    gun: gun?.name,
    magazine: gun?.magazine,
    reserve: gun?.reserve,
    enemies_awake: enemies.filter(({ health }) => health > 0).length,
    enemy_bullets: bullets.filter(({ own }) => !own).length,
  }),
  settings: { "Whole map": { key: "m" }, Character: { choices: Object.keys(CHARACTERS) } },
  marks: {
    room: { sign: "⚑", tone: "good", label: "room cleared" },
    kill: { sign: "✕", tone: "notable" },
    damage: { sign: "▾", tone: "bad" },
  },
  legend: legendOf,
  whyIdle(replay, { scenery }, index) {
    if (scenery.sleepers.some(({ post }) => post === index)) return "It is asleep, until the player enters its room.";
    return dealtLevelOf(replay).enemies[index]!.summoned ? "It is not summoned at this time." : "It has been defeated.";
  },
  others: (level, seed) =>
    dealLevel(level, seed).enemies.map(({ kind, x, y }) => ({
      seat: seatOf(kind),
      name: `${kind.name} at (${x}, ${y})`,
      tree: enemyTree(kind) as Tree,
    })),
  otherAt(scene, x, y) {
    const { replay, time, width, height } = scene;
    const window = windowOf(shooterScene(scene), width / height);
    const point = { x: window.left + (x * window.width) / width, y: window.top + (y * window.width) / width };
    const [nearest] = enemiesAt(replay, time).toSorted((a, b) => distance(a, point) - distance(b, point));
    return nearest && distance(nearest, point) < dealtLevelOf(replay).enemies[nearest.post]!.kind.radius + 0.8
      ? nearest.post
      : undefined;
  },
  explain: explainEnding,
};
