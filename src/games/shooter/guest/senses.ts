/** Something that the player senses. Distances are in tiles, and velocities in tiles a second. */
export interface Thing {
  /** The same for as long as the thing exists. */
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly radius: number;
  /** From the player, in a straight line. */
  readonly distance: number;
}

export interface SensedEnemy extends Thing {
  readonly kind: string;
  readonly health: number;
  readonly visible: boolean;
}

export interface SensedPickup extends Thing {
  readonly kind: "gun" | "health" | "ammo" | "key" | "item";
}

export interface Self {
  readonly x: number;
  readonly y: number;
  readonly health: number;
  /** Game time since the episode began. */
  readonly seconds: number;
  readonly gun?: {
    readonly name: string;
    readonly magazine: number;
    readonly reserve: number;
    readonly reloading: boolean;
  };
}

/** What the player senses in this tick. Changing it changes nothing. */
export interface Senses extends Self {
  /** Those that are awake. */
  readonly enemies: readonly SensedEnemy[];
  /** Enemies' bullets. */
  readonly bullets: readonly Thing[];
  /** The closest available one of each kind. */
  readonly pickups: readonly SensedPickup[];
  /** Whether the player's body would fit at a point. */
  canStand(x: number, y: number): boolean;
  /** Whether no wall or shut door lies between the player and a point. */
  sees(x: number, y: number): boolean;
}

/** The orders that built-in actions give. Each returns false, and changes nothing, where that action would fail. */
export interface Commands {
  stop(): boolean;
  /** Follows a path to a point. */
  moveTo(x: number, y: number): boolean;
  reach(thing: SensedEnemy | SensedPickup): boolean;
  avoid(thing: Thing): boolean;
  evade(thing: Thing): boolean;
  target(enemy: SensedEnemy): boolean;
  shoot(): boolean;
  reload(): boolean;
  nextWeapon(): boolean;
  previousWeapon(): boolean;
}
