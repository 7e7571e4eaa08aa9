import type { NodeType } from "../../../tree/declare.ts";
import type { Facts } from "../../../tree/definition.ts";
import { instantAction } from "../instant-action.ts";
import { PICKUP_KINDS, type PickupKind } from "../level.ts";
import { moveTo } from "./move-to.ts";
import type { Player } from "./player.ts";

const ANY_ENEMY: Facts["when"] = { "closest enemy": Infinity };
const ANY_BULLET: Facts["when"] = { "time to hit": Infinity };

function moveToPickup(name: string, kind: PickupKind, noun: string): NodeType {
  const place = PICKUP_KINDS.indexOf(kind);
  return moveTo({
    name,
    description: `Heads for the nearest ${noun} by path. Fails if none is available.`,
    when: { [`${kind} available`]: 1 },
    choose: (player) => player.world.pickups.supplies[place]!.closestTo(player),
  });
}

function switchGun(name: string, step: number, which: string): NodeType {
  return instantAction({
    name,
    description: `Switches to the ${which} gun, wrapping round. Fails with fewer than two guns.`,
    facts: () => ({ when: { "two guns": 1 } }),
    tick: (player: Player) => {
      if (player.arsenal.weapons.length < 2) return false;
      player.orders.switchBy = step;
      return true;
    },
  });
}

export const actions: NodeType[] = [
  moveToPickup("MoveToClosestGun", "gun", "gun"),
  moveToPickup("MoveToClosestHealth", "health", "heart"),
  moveToPickup("MoveToClosestAmmo", "ammo", "ammo pack"),
  moveToPickup("MoveToClosestKey", "key", "key"),
  moveToPickup("MoveToClosestItem", "item", "hidden item"),
  moveTo({
    name: "MoveToClosestEnemy",
    description: "Heads for the closest enemy, awake or not. Fails if there is none.",
    when: ANY_ENEMY,
    choose: ({ senses }) => senses.closestEnemy,
  }),
  moveTo({
    name: "MoveToTarget",
    description: "Heads for the target. Fails if there is none.",
    choose: ({ orders }) => orders.liveTarget,
  }),
  moveTo({
    name: "MoveToExit",
    description: "Heads for the exit. Fails if it cannot be reached.",
    when: { "exit reachable": 1 },
    choose: ({ tile, world }) => (world.exits.anyReachable(tile) ? world.exit : undefined),
  }),
  instantAction({
    name: "AvoidClosestEnemy",
    description: "Moves directly away from the closest enemy. Fails if there is none.",
    facts: () => ({ when: ANY_ENEMY, givesOrder: true }),
    tick: (player: Player) => player.orders.give("avoid", player.senses.closestEnemy),
  }),
  instantAction({
    name: "EvadeClosestEnemy",
    description: "Sidesteps the closest enemy, or circles it if it is still. Fails if there is none.",
    facts: () => ({ when: ANY_ENEMY, givesOrder: true }),
    tick: (player: Player) => player.orders.give("evade", player.senses.closestEnemy),
  }),
  instantAction({
    name: "AvoidClosestBullet",
    description: "Moves directly away from the closest enemy bullet. Fails if there is none.",
    facts: () => ({ when: ANY_BULLET, givesOrder: true }),
    tick: (player: Player) => player.orders.give("avoid", player.senses.closestBullet),
  }),
  instantAction({
    name: "EvadeClosestBullet",
    description: "Sidesteps the closest enemy bullet. Fails if there is none.",
    facts: () => ({ when: ANY_BULLET, givesOrder: true }),
    tick: (player: Player) => player.orders.give("evade", player.senses.closestBullet),
  }),
  instantAction({
    name: "Stop",
    description: "Stands still. Never fails.",
    facts: () => ({ results: ["success"], givesOrder: true }),
    tick: (player: Player) => {
      player.orders.stop();
      return true;
    },
  }),
  instantAction({
    name: "TargetClosestEnemy",
    description: "Makes the closest enemy the target. Fails if there is none.",
    facts: () => ({ when: ANY_ENEMY }),
    tick: (player: Player) => {
      const enemy = player.senses.closestEnemy;
      if (enemy) player.orders.target = enemy;
      return enemy !== undefined;
    },
  }),
  instantAction({
    name: "Shoot",
    description: "Fires at the target when it can, and reloads an empty magazine. Fails with no target or no ammo.",
    tick: (player: Player) => {
      if (!player.orders.liveTarget || player.arsenal.outOfAmmo) return false;
      player.orders.fire = true;
      return true;
    },
  }),
  instantAction({
    name: "Reload",
    description: "Starts a reload. Fails with no gun, a full magazine or no reserve.",
    facts: () => ({ when: { "can reload": 1 } }),
    tick: (player: Player) => {
      if (player.arsenal.canReload) player.orders.reload = true;
      return player.arsenal.canReload;
    },
  }),
  switchGun("NextWeapon", 1, "next"),
  switchGun("PreviousWeapon", -1, "previous"),
];
