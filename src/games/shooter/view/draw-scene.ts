import type { Vector } from "../geometry.ts";
import { TICK_SECONDS } from "../rules.ts";
import { drawEnemyView, drawReach, LINGER_TICKS } from "./draw-enemy.ts";
import { drawFog } from "./draw-fog.ts";
import { drawMap, terrainImage, type Window } from "./draw-map.ts";
import { dealtLevelOf, type EnemyView, rememberedPlaces, type ShooterReplay } from "./frame.ts";
import { type Character, CHARACTERS, disc, drawPlayer, label, line } from "./sprites.ts";

type Pen = CanvasRenderingContext2D;

export interface ShooterScene {
  readonly replay: ShooterReplay;
  /** In ticks. A fraction shows the bodies on their way to the next frame. */
  readonly time: number;
  readonly character: Character;
  readonly wholeMap: boolean;
  readonly chosenEnemy: number | undefined;
}

const TILES_ACROSS = 30;
const CAMERA_TICKS = 12;
const TRAIL_TICKS = 120;
const FEWEST_TILES_ACROSS = 16;
/** How long a loss or a gain of health stays written over the player. */
const NUMBER_TICKS = 16;

function between(from: Vector, to: Vector | undefined, share: number): Vector {
  return to ? { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share } : from;
}

function playerAt({ frames }: ShooterReplay, time: number): Vector {
  const clamped = Math.min(frames.length - 1, Math.max(0, time));
  return between(frames[Math.floor(clamped)]!.player, frames[Math.floor(clamped) + 1]?.player, clamped % 1);
}

export function enemiesAt({ frames }: ShooterReplay, time: number): EnemyView[] {
  const [frame, next] = [frames[Math.floor(time)]!, frames[Math.floor(time) + 1]];
  return [
    ...frame.scenery.sleepers,
    ...frame.enemies.map((enemy) => ({
      ...enemy,
      ...between(
        enemy,
        next?.enemies.find(({ post }) => post === enemy.post),
        time % 1,
      ),
    })),
  ];
}

/** The camera follows the player's mean position, so that it does not shake with a bot that jitters. */
export function windowOf({ replay, time, wholeMap }: ShooterScene, aspect: number): Window {
  const map = terrainImage(replay.level);
  const fitting = Math.max(map.width + 1, (map.height + 1) * aspect);
  const near = Math.max(FEWEST_TILES_ACROSS, TILES_ACROSS * Math.min(1, aspect), 22 * aspect);
  const width = wholeMap ? fitting : Math.min(fitting, near);
  const height = width / aspect;
  const nearby = Array.from({ length: 2 * CAMERA_TICKS + 1 }, (_, index) =>
    playerAt(replay, time + index - CAMERA_TICKS),
  );
  const mean = (axis: "x" | "y"): number => nearby.reduce((sum, point) => sum + point[axis], 0) / nearby.length;
  const start = (centre: number, shown: number, whole: number): number =>
    shown >= whole + 1 ? (whole - shown) / 2 : Math.min(whole + 0.5 - shown, Math.max(-0.5, centre - shown / 2));
  return { left: start(mean("x"), width, map.width), top: start(mean("y"), height, map.height), width, height };
}

export function drawScene(pen: Pen, scene: ShooterScene): void {
  const { replay, time } = scene;
  const { width, height } = pen.canvas;
  const window = windowOf(scene, width / height);
  const scale = width / window.width;
  const frame = replay.frames[Math.floor(time)]!;
  pen.imageSmoothingEnabled = false;
  pen.setTransform(scale, 0, 0, scale, -window.left * scale, -window.top * scale);
  drawMap(pen, dealtLevelOf(replay), frame, window);
  drawIntent(pen, scene);
  const enemies = enemiesAt(replay, time);
  for (const enemy of enemies) drawReach(pen, replay, Math.floor(time), enemy);
  for (const enemy of enemies) drawEnemyView(pen, replay, time, enemy, enemy.post === scene.chosenEnemy);
  drawHero(pen, scene);
  for (const { own, vx, vy, x, y } of frame.bullets) {
    const seconds = (time % 1) * TICK_SECONDS;
    disc(pen, x + vx * seconds, y + vy * seconds, own ? 0.12 : 0.21, own ? "#fff3b0" : "#ff5c5c");
    if (!own) disc(pen, x + vx * seconds, y + vy * seconds, 0.1, "#ffe3e3");
  }
  drawFog(pen, replay, time, playerAt(replay, time));
}

/** Where the player has been, what it is aiming at, and what its movement order is about. */
function drawIntent(pen: Pen, { character, replay, time, wholeMap }: ShooterScene): void {
  const tick = Math.floor(time);
  const player = playerAt(replay, time);
  const { aim, goal } = replay.frames[tick]!;
  const path = replay.frames
    .slice(wholeMap ? 0 : Math.max(0, tick - TRAIL_TICKS), tick + 1)
    .map((frame) => frame.player);
  line(pen, [...path, player], `${CHARACTERS[character].body}59`, 0.1);
  if (aim) line(pen, [player, aim], "#fff3b066", 0.05, [0.2, 0.25]);
  if (goal) drawCorners(pen, goal, CHARACTERS[character].body);
  for (const { key, x, y } of rememberedPlaces(replay, tick))
    label(pen, `⌖ ${key}`, x, y, 0.5, CHARACTERS[character].body, 6);
}

function drawCorners(pen: Pen, { x, y }: Vector, color: string): void {
  for (const across of [-0.7, 0.7])
    for (const down of [-0.7, 0.7]) {
      const corner = { x: x + across, y: y + down };
      line(pen, [{ ...corner, x: x + across / 2 }, corner, { ...corner, y: y + down / 2 }], color, 0.07);
    }
}

function drawHero(pen: Pen, { character, replay, time }: ShooterScene): void {
  const tick = Math.floor(time);
  const { aim, goal, gun, player: now } = replay.frames[tick]!;
  const { x, y } = playerAt(replay, time);
  const facing = aim ?? goal ?? { x: x + 1, y };
  const hit = replay.events.findLast((event) => event.type === "damage" && event.tick <= tick);
  const age = tick - (hit?.tick ?? -Infinity);
  if (age < LINGER_TICKS) disc(pen, x, y, 0.85, "#ff3b3b70");
  if (age < NUMBER_TICKS) label(pen, `−${hit!.amount}`, x, y - 1.1, 0.7, "#ff8589");
  const healths = replay.frames.slice(Math.max(0, tick - NUMBER_TICKS), tick + 1).map(({ player }) => player.health);
  const gain = Math.max(...healths.map((health, index) => health - (healths[index - 1] ?? health)));
  if (gain > 0) label(pen, `+${gain}`, x, y - 1.8, 0.7, "#56d39a");
  pen.save();
  pen.translate(x, y);
  pen.rotate(Math.atan2(facing.y - y, facing.x - x));
  pen.globalAlpha = now.health === 0 ? 0.45 : 1;
  drawPlayer(pen, character, gun !== undefined);
  pen.restore();
}
