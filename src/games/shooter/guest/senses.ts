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
  readonly fullHealth: number;
  readonly boss: boolean;
  readonly signalling: boolean;
  readonly visible: boolean;
}

export interface SensedPickup extends Thing {
  readonly kind: "gun" | "health" | "ammo" | "key" | "item";
}

export interface SensedGun {
  readonly id: number;
  readonly name: string;
  readonly magazine: number;
  readonly reserve: number;
  /** Its magazine and reserve together, as a share of full. */
  readonly ammoShare: number;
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
  /** Those that are awake. Under limited sight, this and `bullets` have only what is in sight. */
  readonly enemies: readonly SensedEnemy[];
  /** Enemies' bullets. */
  readonly bullets: readonly Thing[];
  /** The closest available one of each kind. */
  readonly pickups: readonly SensedPickup[];
  /** Every gun that is held. */
  readonly guns: readonly SensedGun[];
  /** What `TargetClosestEnemy` would choose, which may be asleep. */
  readonly closestEnemy?: SensedEnemy;
  /** The target, as it was when this or `closestEnemy` was first read in the tick. */
  readonly currentTarget?: SensedEnemy;
  /** Set if it is known, and can be reached. */
  readonly exit?: Thing;
  readonly onTrap: boolean;
  /** How many tiles the player sees, if the level limits that. */
  readonly sight?: number;
  /** Whether a point is on a tile that has been seen. Without a limit on sight, all have. */
  knows(x: number, y: number): boolean;
  /** Whether the player knows a point, and its body would fit there. */
  canStand(x: number, y: number): boolean;
  /** Whether no wall or shut door lies between the player and a point, and it is within any limit on sight. */
  sees(x: number, y: number): boolean;
}

/** The orders that built-in actions give. Each returns false, and changes nothing, where that action would fail. */
export interface Commands {
  stop(): boolean;
  /** Follows a path to a point that the player knows. */
  moveTo(x: number, y: number): boolean;
  /** An enemy, a pickup or the exit. */
  reach(thing: Thing): boolean;
  explore(): boolean;
  takeCover(): boolean;
  avoid(thing: Thing): boolean;
  evade(thing: Thing): boolean;
  target(enemy: SensedEnemy): boolean;
  shoot(): boolean;
  reload(): boolean;
  chooseGun(gun: SensedGun): boolean;
  nextWeapon(): boolean;
  previousWeapon(): boolean;
}
