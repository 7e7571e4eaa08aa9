import type { Vector } from "../geometry.ts";
import { TICK_SECONDS } from "../rules.ts";
import { drawFog } from "./draw-fog.ts";
import { drawMap, terrainImage, type Window } from "./draw-map.ts";
import { dealtLevelOf, type EnemyView, type ShooterReplay } from "./frame.ts";
import { type Character, CHARACTERS, disc, drawEnemy, drawPlayer, label, ring } from "./sprites.ts";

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
const FLASH_TICKS = 5;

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
  const width = wholeMap ? fitting : Math.min(fitting, Math.max(TILES_ACROSS, 22 * aspect));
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
  for (const enemy of enemiesAt(replay, time)) drawEnemyView(pen, scene, enemy, frame.scenery.sleepers.includes(enemy));
  drawHero(pen, scene);
  for (const { own, vx, vy, x, y } of frame.bullets) {
    const seconds = (time % 1) * TICK_SECONDS;
    disc(pen, x + vx * seconds, y + vy * seconds, own ? 0.12 : 0.21, own ? "#fff3b0" : "#ff5c5c");
    if (!own) disc(pen, x + vx * seconds, y + vy * seconds, 0.1, "#ffe3e3");
  }
  drawFog(pen, replay, time, playerAt(replay, time));
}

function line(pen: Pen, points: readonly Vector[], color: string, width: number, dashes: number[] = []): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineJoin: "round" });
  pen.setLineDash(dashes);
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
  pen.setLineDash([]);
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
  if (goal) ring(pen, goal.x, goal.y, 0.72, `${CHARACTERS[character].body}b0`, 0.06);
}

function drawEnemyView(
  pen: Pen,
  { chosenEnemy, replay, time }: ShooterScene,
  { health, hidden, post, shielded, signalling, x, y }: EnemyView,
  asleep: boolean,
): void {
  const { kind } = dealtLevelOf(replay).enemies[post]!;
  pen.save();
  pen.translate(x, y);
  pen.globalAlpha = health === 0 || hidden ? 0.25 : asleep ? 0.5 : 1;
  if (signalling) disc(pen, 0, 0, kind.radius + 0.75, "#ffd75e66");
  drawEnemy(pen, kind, asleep ? 0 : time * TICK_SECONDS);
  if (shielded) ring(pen, 0, 0, kind.radius * 1.3 + 0.15, "#8fd3ff", 0.12);
  if (signalling) label(pen, "!", 0, -kind.radius * 1.3 - 0.75, 1, "#ffd75e");
  pen.globalAlpha = 1;
  if (health > 0 && health < kind.health) {
    const [left, top] = [-kind.radius - 0.1, -kind.radius * 1.3 - 0.2];
    line(
      pen,
      [
        { x: left, y: top },
        { x: -left, y: top },
      ],
      "#0d1017",
      0.14,
    );
    line(
      pen,
      [
        { x: left, y: top },
        { x: left - (2 * left * health) / kind.health, y: top },
      ],
      "#ff6369",
      0.14,
    );
  }
  if (post === chosenEnemy) label(pen, `▲ ${kind.name}`, 0, kind.radius * 1.3 + 0.45, 0.55, "#ffffff");
  pen.restore();
}

function drawHero(pen: Pen, { character, replay, time }: ShooterScene): void {
  const tick = Math.floor(time);
  const { aim, goal, gun, player: now } = replay.frames[tick]!;
  const { x, y } = playerAt(replay, time);
  const facing = aim ?? goal ?? { x: x + 1, y };
  if (now.health < replay.frames[Math.max(0, tick - FLASH_TICKS)]!.player.health) disc(pen, x, y, 0.85, "#ff3b3b70");
  pen.save();
  pen.translate(x, y);
  pen.rotate(Math.atan2(facing.y - y, facing.x - x));
  pen.globalAlpha = now.health === 0 ? 0.45 : 1;
  drawPlayer(pen, character, gun !== undefined);
  pen.restore();
}
