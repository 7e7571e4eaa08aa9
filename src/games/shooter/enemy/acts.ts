import type { Vector } from "../geometry.ts";

/** A line from an enemy to what it did. A shot has a short one, since at close range its bullet is in no frame. */
export interface Beam {
  readonly kind: "strike" | "shot" | "heal" | "summon";
  readonly to: Vector;
}

/** What an enemy did in one tick that leaves no trace in the world. It is kept only for someone who is watching. */
export interface Acts {
  /** The distances that it compared the player's with. */
  readonly ranges: number[];
  readonly beams: Beam[];
  /** The reach of an attack that it is winding up. */
  windUp?: number;
  /** Whether its armour or shield weakened a hit. */
  blocked?: boolean;
}
