import type { Facts, NodeDefinition } from "../../tree/definition.ts";
import { instantLeaf } from "../instant-leaf.ts";
import type { PickupKind } from "../level.ts";
import { isAvailable } from "./conditions.ts";
import { moveTo } from "./move-to.ts";
import type { Player } from "./player.ts";

const action = instantLeaf<Player>("action");

const ANY_ENEMY: Facts["when"] = { "closest enemy": Infinity };
const ANY_BULLET: Facts["when"] = { "time to hit": Infinity };

function moveToPickup(name: string, kind: PickupKind, noun: string): NodeDefinition<Player> {
  return moveTo({
    name,
    description: `Heads for the nearest ${noun} by path. Fails if none is available.`,
    when: { [`${kind} available`]: 1 },
    choose: (player) =>
      isAvailable(player, kind) ? player.world.pickups.present[kind].nearest(player.tile) : undefined,
  });
}

function switchGun(name: string, step: number, which: string): NodeDefinition<Player> {
  return action({
    name,
    description: `Switches to the ${which} gun, wrapping round. Fails with fewer than two guns.`,
    facts: () => ({ when: { "two guns": 1 } }),
    run({ arsenal, orders }) {
      if (arsenal.weapons.length < 2) return false;
      orders.switchBy = step;
      return true;
    },
  });
}

export const actions: NodeDefinition<Player>[] = [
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
  action({
    name: "AvoidClosestEnemy",
    description: "Moves directly away from the closest enemy. Fails if there is none.",
    facts: () => ({ when: ANY_ENEMY, writes: "order" }),
    run: ({ orders, senses }) => orders.give("avoid", senses.closestEnemy),
  }),
  action({
    name: "EvadeClosestEnemy",
    description: "Sidesteps the closest enemy, or circles it if it is still. Fails if there is none.",
    facts: () => ({ when: ANY_ENEMY, writes: "order" }),
    run: ({ orders, senses }) => orders.give("evade", senses.closestEnemy),
  }),
  action({
    name: "AvoidClosestBullet",
    description: "Moves directly away from the closest enemy bullet. Fails if there is none.",
    facts: () => ({ when: ANY_BULLET, writes: "order" }),
    run: ({ orders, senses }) => orders.give("avoid", senses.closestBullet),
  }),
  action({
    name: "EvadeClosestBullet",
    description: "Sidesteps the closest enemy bullet. Fails if there is none.",
    facts: () => ({ when: ANY_BULLET, writes: "order" }),
    run: ({ orders, senses }) => orders.give("evade", senses.closestBullet),
  }),
  action({
    name: "Stop",
    description: "Stands still. Never fails.",
    facts: () => ({ results: ["success"], writes: "order" }),
    run({ orders }) {
      orders.stop();
      return true;
    },
  }),
  action({
    name: "TargetClosestEnemy",
    description: "Makes the closest enemy the target. Fails if there is none.",
    facts: () => ({ when: ANY_ENEMY }),
    run({ orders, senses }) {
      const enemy = senses.closestEnemy;
      if (enemy) orders.target = enemy;
      return enemy !== undefined;
    },
  }),
  action({
    name: "Shoot",
    description: "Fires at the target when it can, and reloads an empty magazine. Fails with no target or no ammo.",
    run({ arsenal, orders }) {
      if (!orders.liveTarget || arsenal.outOfAmmo) return false;
      orders.fire = true;
      return true;
    },
  }),
  action({
    name: "Reload",
    description: "Starts a reload. Fails with no gun, a full magazine or no reserve.",
    facts: () => ({ when: { "can reload": 1 } }),
    run({ arsenal, orders }) {
      if (arsenal.canReload) orders.reload = true;
      return arsenal.canReload;
    },
  }),
  switchGun("NextWeapon", 1, "next"),
  switchGun("PreviousWeapon", -1, "previous"),
];
