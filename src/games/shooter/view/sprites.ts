import type { Vector } from "../geometry.ts";
import type { EnemyKind, PickupPlan } from "../level.ts";

// Each of these draws round the origin, in tiles.
type Pen = CanvasRenderingContext2D;

export const CHARACTERS = {
  Scout: { body: "#4cc2ff", trim: "#0b5c8a" },
  Knight: { body: "#d5dbe6", trim: "#e5484d" },
  Mage: { body: "#b48cff", trim: "#ffd75e" },
  Robot: { body: "#5be0b3", trim: "#12372c" },
} as const;
export type Character = keyof typeof CHARACTERS;

const OUTLINE = "#0d1017";
const NAMED_COLORS: Readonly<Record<string, string>> = {
  red: "#ff6369",
  blue: "#52a9ff",
  green: "#4cc38a",
  gold: "#ffd75e",
};

export function keyColor(key: string): string {
  return Object.hasOwn(NAMED_COLORS, key) ? NAMED_COLORS[key]! : `hsl(${numberFor(key) % 360} 80% 65%)`;
}

function numberFor(name: string): number {
  return Array.from(name).reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 9973, 0);
}

export function disc(pen: Pen, x: number, y: number, radius: number, fill: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

export function ring(pen: Pen, x: number, y: number, radius: number, color: string, width: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.stroke();
}

function box(pen: Pen, x: number, y: number, width: number, height: number, fill: string): void {
  pen.fillStyle = fill;
  pen.fillRect(x, y, width, height);
}

/** A regular polygon, or a star if `inner` is less than 1. */
export function star(pen: Pen, points: number, radius: number, inner: number, fill: string): void {
  pen.beginPath();
  for (let index = 0; index < points * 2; index++) {
    const reach = radius * (index % 2 === 0 ? 1 : inner * Math.cos(Math.PI / points));
    pen.lineTo(reach * Math.sin((index * Math.PI) / points), -reach * Math.cos((index * Math.PI) / points));
  }
  pen.closePath();
  pen.fillStyle = fill;
  pen.fill();
}

/** Text that would be wider than `width` is cut short. */
export function label(
  pen: Pen,
  text: string,
  x: number,
  y: number,
  size: number,
  fill: string,
  width = Infinity,
): void {
  // Browsers will not set type at a fraction of a pixel, so it is set large and scaled down.
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  Object.assign(pen, {
    font: "600 20px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: fill,
  });
  const letters = Array.from(text);
  const fitting = Math.floor((letters.length * width * 20) / size / pen.measureText(text).width);
  pen.fillText(fitting < letters.length ? `${letters.slice(0, Math.max(1, fitting - 1)).join("")}…` : text, 0, 1);
  pen.restore();
}

/** It faces along the x axis. */
export function drawPlayer(pen: Pen, character: Character, armed: boolean): void {
  const { body, trim } = CHARACTERS[character];
  if (armed) box(pen, 0.1, -0.08, 0.58, 0.16, "#f4f6fb");
  disc(pen, 0, 0, 0.47, "#ffffff");
  disc(pen, 0, 0, 0.41, body);
  if (character === "Scout") box(pen, 0.08, -0.26, 0.2, 0.52, trim);
  if (character === "Knight") box(pen, -0.52, -0.08, 0.72, 0.16, trim);
  if (character === "Mage") star(pen, 5, 0.3, 0.55, trim);
  if (character === "Robot") for (const side of [-0.15, 0.15]) disc(pen, 0.14, side, 0.09, trim);
}

/** An enemy is only data, so its look follows from that: colour, size, how it moves, and its name. */
export function drawEnemy(pen: Pen, { boss, color, flies, name, radius, speed }: EnemyKind, seconds: number): void {
  if (flies) {
    pen.beginPath();
    pen.ellipse(0, 0, radius * 2, radius * (0.4 + 0.2 * Math.sin(seconds * 20)), 0, 0, 2 * Math.PI);
    pen.fillStyle = color;
    pen.fill();
  }
  if (boss) star(pen, 10, radius * 1.25, 0.8, color);
  else if (flies) disc(pen, 0, 0, radius * 0.9, color);
  else if (speed === 0) box(pen, -radius, -radius, radius * 2, radius * 2, color);
  else star(pen, 4 + (numberFor(name) % 4), radius * 1.3, 1, color);
  label(pen, (Array.from(name)[0] ?? "").toUpperCase(), 0, 0, radius * 1.25, OUTLINE);
}

export function drawPickup(pen: Pen, pickup: PickupPlan): void {
  if (pickup.kind === "item") return star(pen, 5, 0.45, 0.55, "#ffd75e");
  if (pickup.kind === "health") {
    pen.beginPath();
    pen.moveTo(0, 0.38);
    pen.bezierCurveTo(-0.7, -0.12, -0.28, -0.58, 0, -0.18);
    pen.bezierCurveTo(0.28, -0.58, 0.7, -0.12, 0, 0.38);
    pen.fillStyle = "#ff6b81";
    pen.fill();
  } else if (pickup.kind === "ammo") {
    box(pen, -0.36, -0.28, 0.72, 0.56, "#56703f");
    for (const x of [-0.24, -0.05, 0.14]) box(pen, x, -0.17, 0.1, 0.34, "#f0d68a");
  } else if (pickup.kind === "key") {
    const color = keyColor(pickup.key);
    disc(pen, -0.22, 0, 0.22, color);
    disc(pen, -0.22, 0, 0.09, OUTLINE);
    box(pen, -0.05, -0.06, 0.5, 0.12, color);
    box(pen, 0.28, 0, 0.11, 0.24, color);
  } else if (pickup.kind === "gun") {
    box(pen, -0.38, -0.2, 0.8, 0.2, "#dfe5f0");
    box(pen, -0.34, -0.05, 0.2, 0.34, "#b0865a");
    label(pen, pickup.gun.name, 0, 0.68, 0.48, "#aab3c5");
  }
}

export function line(pen: Pen, points: readonly Vector[], color: string, width: number, dashes: number[] = []): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineJoin: "round" });
  pen.setLineDash(dashes);
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
  pen.setLineDash([]);
}
