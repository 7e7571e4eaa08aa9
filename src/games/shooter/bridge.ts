import type { SandboxAccess } from "../../game/extras.ts";
import { Enemy } from "./enemy/enemy.ts";
import { distance } from "./geometry.ts";
import type { Self, SensedEnemy, SensedGun, SensedPickup, Thing } from "./guest/senses.ts";
import { PICKUP_KINDS } from "./level.ts";
import { HOLE, WALL } from "./map/grid.ts";
import { ammoShareOf } from "./player/arsenal.ts";
import type { Player } from "./player/player.ts";
import { playerVocabulary } from "./player/vocabulary.ts";
import { TICKS_PER_SECOND } from "./rules.ts";
import type { Body } from "./world/body.ts";
import { Marker } from "./world/marker.ts";

/** The orders that are built-in actions. */
const ACTIONS = new Map(
  ["Stop", "Shoot", "Reload", "NextWeapon", "PreviousWeapon"].map((name) => [
    name[0]!.toLowerCase() + name.slice(1),
    playerVocabulary.get(name),
  ]),
);

export const sandbox: SandboxAccess = {
  senses: [
    ["x", "y", "health", "seconds", "gun"],
    ["enemies"],
    ["bullets"],
    ["pickups"],
    ["guns"],
    ["exit", "onTrap", "sight"],
    ["closestEnemy", "currentTarget"],
  ],
  questions: ["canStand", "sees", "knows"],
  orders: [...ACTIONS.keys(), "moveTo", "reach", "avoid", "evade", "target", "chooseGun", "explore", "takeCover"],
  connect(player: Player) {
    const bridge = new Bridge(player);
    return (method, first, second) => bridge.sense(method) ?? bridge.obey(method, first, second);
  },
};

/** All that a bot's code can ask of the game. */
class Bridge {
  readonly #player: Player;
  readonly #things: Body[] = [];
  readonly #ids = new Map<Body, number>();

  constructor(player: Player) {
    this.#player = player;
  }

  /** A group of senses, by its first name. */
  sense(method: string): object | undefined {
    const player = this.#player;
    const { arsenal, orders, senses, world } = player;
    switch (method) {
      case "x":
        return this.#self();
      case "enemies":
        return { enemies: senses.enemies.map((enemy) => this.#enemy(enemy)) };
      case "bullets":
        return { bullets: senses.bullets.map((bullet) => this.#thing(bullet)) };
      case "pickups":
        return {
          pickups: PICKUP_KINDS.flatMap((kind): SensedPickup[] => {
            const pickup = world.pickups.present[kind].closestTo(player);
            return pickup ? [{ ...this.#thing(pickup), kind }] : [];
          }),
        };
      case "guns":
        return {
          guns: arsenal.weapons.map((weapon, id): SensedGun => ({
            id,
            name: weapon.gun.name,
            magazine: weapon.magazine,
            reserve: weapon.reserve,
            ammoShare: ammoShareOf(weapon),
          })),
        };
      case "exit":
        return {
          exit: world.exits.anyReachable(player.tile) ? this.#thing(world.exit) : undefined,
          onTrap: world.traps.underPlayer >= 0,
          sight: world.level.sight,
        };
      case "closestEnemy":
        return {
          closestEnemy: senses.closestEnemy && this.#enemy(senses.closestEnemy),
          currentTarget: orders.liveTarget && this.#enemy(orders.liveTarget),
        };
      default:
        return undefined;
    }
  }

  /** A question or an order. The two numbers are a point, or the first is an id. */
  obey(method: string, first: number, second: number): boolean {
    const player = this.#player;
    const { arsenal, orders, places, senses, world } = player;
    const named = this.#things[first];
    const thing = named && !named.gone && !world.sight?.hasLost(named) ? named : undefined;
    switch (method) {
      case "knows":
        return senses.knows(first, second);
      case "canStand":
        return senses.knows(first, second) && world.grid.fits(first, second, player.radius, WALL | HOLE);
      case "sees":
        return world.grid.contains(first, second) && senses.sees(first, second);
      case "moveTo":
        return orders.reach(places.at(first, second));
      case "explore":
        return orders.reach(places.unexplored());
      case "takeCover":
        return orders.reach(places.cover());
      case "reach":
        return (thing instanceof Enemy || thing instanceof Marker) && orders.reach(thing);
      case "avoid":
      case "evade":
        return orders.give(method, thing);
      case "target":
        if (thing instanceof Enemy) orders.target = thing;
        return thing instanceof Enemy;
      case "chooseGun":
        return player.chooseGun(arsenal.weapons[first]);
      default:
        // These actions never look at their agent.
        return ACTIONS.get(method)!.tick(player, {}, undefined as never, undefined, undefined as never) === true;
    }
  }

  #self(): Self {
    const { arsenal, health, world, x, y } = this.#player;
    const { active, reloading } = arsenal;
    const gun = active && { name: active.gun.name, magazine: active.magazine, reserve: active.reserve, reloading };
    return { x, y, health, seconds: world.tick / TICKS_PER_SECOND, gun };
  }

  #enemy(enemy: Enemy): SensedEnemy {
    const { health, kind, signalling, x, y } = enemy;
    const visible = this.#player.senses.sees(x, y);
    return Object.assign(this.#thing(enemy), {
      kind: kind.name,
      health,
      visible,
      fullHealth: kind.health,
      boss: kind.boss,
      signalling,
    });
  }

  #thing(body: Body): Thing {
    if (!this.#ids.has(body)) this.#ids.set(body, this.#things.push(body) - 1);
    const { x, y, vx, vy, radius } = body;
    return { id: this.#ids.get(body)!, x, y, vx, vy, radius, distance: distance(this.#player, body) };
  }
}
