/** Raised whenever the same request would play out differently. Every CSV row carries it. */
export const RULES_VERSION = 1;

export const TICKS_PER_SECOND = 20;
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;

export const PLAYER_HEALTH = 1000;
export const PLAYER_SPEED = 7.5;
export const PLAYER_RADIUS = 0.35;
export const BULLET_RADIUS = 0.15;
export const PICKUP_RADIUS = 0.7;

/** A bullet that would pass this close counts as one that will hit. */
export const THREAT_MARGIN = 0.2;
export const IMMUNITY_SECONDS = 0.25;
export const TRAP_SECONDS = 0.5;
export const DYING_SECONDS = 0.5;

/** Keeps every step under one tile, so that no body can jump a wall. */
export const MAX_SPEED = 15;

/** The name of the bot's seat. */
export const PLAYER = "player";

/** An enemy's seat has the name of its kind, unless that is taken. */
export function seatOf({ name }: { readonly name: string }): string {
  return name === PLAYER ? `enemy ${name}` : name;
}
