import { memoize } from "../../../base/memoize.ts";
import { descendants } from "../../../tree/document.ts";
import type { Tree } from "../../../tree/tree.ts";
import type { Acts, Beam } from "../enemy/acts.ts";
import { enemyRole } from "../enemy/vocabulary.ts";
import type { Vector } from "../geometry.ts";
import { TICK_SECONDS } from "../rules.ts";
import { dealtLevelOf, type EnemyView, type ShooterReplay } from "./frame.ts";
import { disc, drawEnemy, label, line, ring, star } from "./sprites.ts";

type Pen = CanvasRenderingContext2D;

/** What lasts one tick stays on show for this many, or no one would see it. */
export const LINGER_TICKS = 5;
/** A range of more tiles than this stands for "anywhere", and has no edge on screen. */
export const WIDEST_RANGE = 30;

const BEAM_COLORS: Readonly<Record<Beam["kind"], string>> = {
  strike: "#ff3b3b",
  shot: "#ffb3b3",
  heal: "#56d39a",
  summon: "#c59bff",
};

/** What the enemy did in the last few ticks, the latest first. */
export function recentActs({ frames }: ShooterReplay, tick: number, post: number): Acts[] {
  return frames
    .slice(Math.max(0, tick - LINGER_TICKS + 1), tick + 1)
    .flatMap(({ enemies }) => enemies.find((enemy) => enemy.post === post)?.acts ?? [])
    .toReversed();
}

export function rangesIn(acts: readonly Acts[]): number[] {
  const ranges = new Set(acts.flatMap((one) => one.ranges).filter((tiles) => tiles > 0 && tiles <= WIDEST_RANGE));
  return [...ranges].toSorted((a, b) => a - b);
}

/** Its own words for what it is doing: the blackboard's flags that are set, and the name of its last node that ran. */
export function statesOf({ agents, treeTicks }: ShooterReplay, tick: number, post: number): string[] {
  const [treeTick, agent] = [treeTicks[tick - 1]?.get(post), agents.get(post)];
  if (!treeTick || !agent) return [];
  const flags = treeTick.blackboard.flatMap(([key, value]) =>
    value === true && !(key in enemyRole.fields) ? key : [],
  );
  const named = namedNodesOf(agent.tree).filter(
    ({ index }) => (treeTick.statuses.get(index) ?? "failure") !== "failure",
  );
  return [...flags, ...named.slice(-1).map((node) => node.label!)];
}

const namedNodesOf = memoize(({ root }: Tree) => descendants(root).filter((node) => node.label !== undefined));

/** What it watches and what it reaches. This goes under every body. */
export function drawReach(pen: Pen, replay: ShooterReplay, tick: number, enemy: EnemyView): void {
  const acts = recentActs(replay, tick, enemy.post);
  const { x, y } = enemy;
  pen.setLineDash([0.3, 0.2]);
  for (const tiles of enemy.health > 0 ? rangesIn(acts) : []) ring(pen, x, y, tiles, "#ff8b3eb0", 0.07);
  pen.setLineDash([]);
  if (enemy.acts?.windUp) disc(pen, x, y, Math.min(WIDEST_RANGE, enemy.acts.windUp), "#ff3b3b38");
  for (const [age, { beams }] of acts.entries())
    for (const { kind, to } of beams) {
      pen.globalAlpha = 1 - age / (LINGER_TICKS + 1);
      line(pen, [enemy, to], BEAM_COLORS[kind], kind === "strike" ? 0.22 : 0.1);
    }
  pen.globalAlpha = 1;
}

/** Its body, with a sign for each state that it is in. */
export function drawEnemyView(
  pen: Pen,
  replay: ShooterReplay,
  time: number,
  enemy: EnemyView,
  isChosen: boolean,
): void {
  const { health, hidden, post, shielded, signalling, x, y } = enemy;
  const { kind } = dealtLevelOf(replay).enemies[post]!;
  const tick = Math.floor(time);
  const asleep = replay.frames[tick]!.scenery.sleepers.includes(enemy);
  const size = kind.radius * 1.3;
  pen.save();
  pen.translate(x, y);
  pen.globalAlpha = health === 0 || hidden ? 0.25 : asleep ? 0.5 : 1;
  if (signalling) disc(pen, 0, 0, kind.radius + 0.75, "#ffd75e66");
  if (shielded) star(pen, 6, size + 0.4, 1, "#8fd3ffb0");
  if (kind.armour) ring(pen, 0, 0, size + 0.06, "#b0b8c9", 0.1);
  drawEnemy(pen, kind, asleep ? 0 : time * TICK_SECONDS);
  pen.globalAlpha = 1;
  if (signalling) label(pen, "!", 0, -size - 0.75, 1, "#ffd75e");
  if (health > 0 && health < kind.health) drawHealth(pen, kind.radius + 0.1, -size - 0.2, health / kind.health);

  const words = [
    ...(isChosen ? [`▲ ${kind.name}`] : []),
    ...(health === 0 ? ["defeated"] : asleep ? ["asleep"] : hidden ? ["unseen"] : []),
    ...(health > 0 ? statesOf(replay, tick, post) : []),
    ...(recentActs(replay, tick, post).some(({ blocked }) => blocked) ? ["blocked"] : []),
  ];
  words.forEach((word, row) => label(pen, word, 0, size + 0.5 + row * 0.55, 0.5, asleep ? "#8b94a8" : "#ffffff", 8));
  pen.restore();
}

function drawHealth(pen: Pen, halfWidth: number, y: number, share: number): void {
  const barTo = (part: number): Vector[] => [-1, 2 * part - 1].map((side) => ({ x: side * halfWidth, y }));
  line(pen, barTo(1), "#0d1017", 0.14);
  line(pen, barTo(share), "#ff6369", 0.14);
}
