import { condition, type NodeType } from "../../../tree/declare.ts";
import type { Facts } from "../../../tree/definition.ts";
import { fraction, number, seconds } from "../../../tree/option.ts";
import { PICKUP_KINDS, type PickupKind } from "../level.ts";
import { PLAYER_HEALTH } from "../rules.ts";
import type { Player } from "./player.ts";

/** The facts of a condition that no action can change within a tick. */
function steady(measure: string): () => Facts {
  return () => ({ when: { [measure]: 1 } });
}

/** From the best armed. Each state implies those after it, so they are limits on one quantity. */
const ARMED = ["full", "loaded", "has ammo", "has gun"] as const;

function armed(state: (typeof ARMED)[number]): Facts {
  return { when: { unarmed: ARMED.indexOf(state) + 1 } };
}

function enemyWithin(name: string, tiles: number): NodeType {
  return condition({
    name,
    description: `An awake enemy in sight is nearer than ${tiles} tiles.`,
    options: { within: number("the distance in tiles", 0, 100, tiles) },
    facts: ({ within }) => ({ when: { "awake enemy": within, "closest enemy": within } }),
    tick: (player: Player, options) => player.senses.enemyInSightTiles < options.within,
  });
}

function pickupAvailable(name: string, kind: PickupKind, description: string): NodeType {
  const place = PICKUP_KINDS.indexOf(kind);
  return condition({
    name,
    description,
    facts: steady(`${kind} available`),
    tick: (player: Player) => player.world.pickups.supplies[place]!.isAvailableTo(player),
  });
}

export const conditions: NodeType[] = [
  condition({
    name: "UnderAttack",
    description: "An enemy is awake, anywhere in the level. Under limited sight, it must be in sight.",
    facts: () => ({ when: { "awake enemy": Infinity } }),
    tick: (player: Player) => player.senses.enemies.length > 0,
  }),
  enemyWithin("EnemyDanger", 1.5),
  enemyWithin("EnemyClose", 3),
  enemyWithin("EnemyFar", 6),
  condition({
    name: "BulletImminent",
    description: "An enemy bullet will soon hit the player where it stands, give or take 0.2 tiles.",
    options: { seconds: seconds("how soon", 1) },
    facts: (options) => ({ when: { "time to hit": options.seconds } }),
    tick: (player: Player, options) => player.senses.secondsToHit <= options.seconds,
  }),
  condition({
    name: "HasGun",
    description: "The player has a gun.",
    facts: () => armed("has gun"),
    tick: (player: Player) => player.arsenal.active !== undefined,
  }),
  condition({
    name: "Holding",
    description: "This gun is the active one.",
    options: { gun: { type: "name", of: "host object", example: "pistol", description: "the gun's name" } },
    facts: ({ gun }) => ({ when: { [`holding ${gun}`]: 1 } }),
    tick: (player: Player, options) => player.arsenal.active?.key === options.gun,
  }),
  condition({
    name: "HasTarget",
    description: "The player has a target that is still alive. Under limited sight, it must be in sight.",
    tick: (player: Player) => player.orders.liveTarget !== undefined,
  }),
  condition({
    name: "TargetVisible",
    description: "No wall or shut door lies between the player and its target.",
    tick: (player: Player) => {
      const target = player.orders.liveTarget;
      return target !== undefined && player.senses.sees(target.x, target.y);
    },
  }),
  condition({
    name: "CanShoot",
    description: "The active gun's magazine is not empty.",
    facts: () => armed("loaded"),
    tick: (player: Player) => player.arsenal.active !== undefined && player.arsenal.active.magazine > 0,
  }),
  condition({
    name: "AmmoFull",
    description: "The active gun's magazine and reserve are both full.",
    facts: () => armed("full"),
    tick: (player: Player) => player.arsenal.active !== undefined && !player.arsenal.needsAmmo,
  }),
  condition({
    name: "OutOfAmmo",
    description: "There is no gun, or the active gun's magazine and reserve are both empty.",
    facts: () => ({ ...armed("has ammo"), isNegated: true }),
    tick: (player: Player) => player.arsenal.outOfAmmo,
  }),
  condition({
    name: "HealthFull",
    description: "Health is at its maximum.",
    facts: () => ({ when: { health: 1 }, isNegated: true }),
    tick: (player: Player) => player.health === PLAYER_HEALTH,
  }),
  condition({
    name: "HealthLow",
    description: "Health is below half.",
    options: { below: fraction("the share of full health", 0.5) },
    facts: ({ below }) => (below > 0 ? { when: { health: below } } : { results: ["failure"] }),
    tick: (player: Player, options) => player.health / PLAYER_HEALTH < options.below,
  }),
  pickupAvailable("GunAvailable", "gun", "A gun can be reached now."),
  pickupAvailable("HealthAvailable", "health", "A heart can be reached now."),
  pickupAvailable("AmmoAvailable", "ammo", "An ammo pack can be reached now, and the active gun is not full."),
  pickupAvailable("KeyAvailable", "key", "A key can be reached now."),
  pickupAvailable("ItemAvailable", "item", "A hidden item can be reached now."),
  condition({
    name: "OnTrap",
    description: "The player stands on a trap, armed or not.",
    facts: steady("on trap"),
    tick: (player: Player) => player.world.traps.underPlayer >= 0,
  }),
];
