import { digest } from "../../base/digest.ts";
import { memoize } from "../../base/memoize.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { meaning } from "../../tree/meaning.ts";
import { enemyVocabulary } from "./enemy/vocabulary.ts";

/** A tile, counted from 0 at the map's top left. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Gun {
  readonly name: string;
  readonly damage: number;
  readonly cooldownSeconds: number;
  readonly magazine: number;
  readonly reserve: number;
  readonly reloadSeconds: number;
  readonly bulletSpeed: number;
  readonly spreadDegrees: number;
}

/** The most that an enemy gets, whatever its tree asks for. */
export interface Limits {
  readonly speed: number;
  readonly bulletDamage: number;
  readonly bulletSpeed: number;
  readonly volley: number;
  readonly volleysPerSecond: number;
  readonly bulletsPerSecond: number;
  readonly strikeDamage: number;
  readonly reach: number;
  readonly strikesPerSecond: number;
  readonly healingPerSecond: number;
  readonly summonsPerSecond: number;
  readonly shieldShare: number;
}

export interface EnemyKind {
  readonly name: string;
  readonly color: string;
  readonly health: number;
  readonly speed: number;
  readonly radius: number;
  readonly spawnRadius: number;
  readonly flies: boolean;
  readonly boss: boolean;
  readonly respawnSeconds?: number;
  /** By a gun's `nameKey`, the share of its damage that is stopped. */
  readonly armour?: Readonly<Record<string, number>>;
  readonly limits?: Limits;
  readonly tree: ExpandedNode;
}

export const PICKUP_KINDS = ["gun", "health", "ammo", "key", "item"] as const;
export type PickupKind = (typeof PICKUP_KINDS)[number];

export type Contents =
  | { readonly kind: "gun"; readonly gun: Gun }
  | { readonly kind: "health"; readonly amount: number }
  | { readonly kind: "key"; readonly key: string }
  | { readonly kind: "ammo" | "item" };

export type PickupPlan = Spot & Contents & { readonly respawnSeconds?: number };

export interface EnemyPlan extends Spot {
  readonly kind: EnemyKind;
  /** It is absent until another enemy summons it, and never has to be defeated. */
  readonly summoned?: true;
}

/** Of the pickups or enemies on these tiles, an episode has only this many, chosen by its seed. */
export interface Choice {
  readonly tiles: readonly number[];
  readonly count: number;
}

export const OBJECTIVES = ["gun", "key", "enemies", "boss"] as const;
export type Objective = (typeof OBJECTIVES)[number];

export interface RoomPlan {
  readonly name: string;
  readonly objective?: Objective;
}

/** A validated level. Lists are in reading order: of the thing's first tile, for rooms, doors and traps. */
export interface Level {
  readonly name: string;
  readonly description?: string;
  readonly hint?: string;
  readonly timeLimitSeconds: number;
  readonly enemyDamageScale: number;
  /** Rows of equal length, a line each: `#` wall, `.` floor, `~` hole, `+` door, and space outside. */
  readonly terrain: string;
  readonly start: Spot;
  readonly exit: Spot;
  readonly rooms: readonly RoomPlan[];
  readonly doors: readonly { readonly key?: string }[];
  readonly traps: readonly { readonly tiles: readonly number[]; readonly damage: number }[];
  readonly pickups: readonly PickupPlan[];
  readonly enemies: readonly EnemyPlan[];
  /** The guns that the player starts with. The last is active. */
  readonly startWith?: readonly Gun[];
  /** How far the player sees, in tiles. Without it, the player knows the whole level. */
  readonly sight?: number;
  /** Set if the seed chooses the exit from these. `exit` is then the first. */
  readonly exits?: readonly Spot[];
  readonly picks?: readonly Choice[];
}

/** The guns that are in any of these levels, each once. */
export function gunsIn(levels: readonly Level[]): Gun[] {
  const pickups = levels.flatMap((level) => level.pickups);
  const lying = pickups.flatMap((pickup) => (pickup.kind === "gun" ? pickup.gun : []));
  return [...new Set([...levels.flatMap(({ startWith = [] }) => startWith), ...lying])];
}

const enemyHash = memoize(({ limits, ...kind }: EnemyKind) =>
  digest({ ...kind, name: undefined, color: undefined, tree: meaning(kind.tree, enemyVocabulary), limits }),
);

/** Covers the map and all that is on it, with the figures and trees of enemies and guns, but not what enemies are called. */
export const contentsHash = memoize((level: Level) =>
  digest({
    ...level,
    name: undefined,
    description: undefined,
    hint: undefined,
    rooms: level.rooms.map((room) => room.objective),
    enemies: level.enemies.map(({ x, y, kind, summoned }) => [
      x,
      y,
      enemyHash(kind),
      ...(summoned ? ["summoned"] : []),
    ]),
  }),
);

/** Covers all that decides play. That takes in the enemies' names, since a bot's own code can read them. */
export const levelHash = memoize(
  (level: Level) => contentsHash(level) + digest(level.enemies.map(({ kind }) => kind.name)).slice(1, 9),
);
