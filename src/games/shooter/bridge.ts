import type { SandboxAccess } from "../../game/extras.ts";
import { Enemy } from "./enemy/enemy.ts";
import { distance } from "./geometry.ts";
import type { Self, SensedEnemy, SensedPickup, Thing } from "./guest/senses.ts";
import { PICKUP_KINDS } from "./level.ts";
import { HOLE, WALL } from "./map/grid.ts";
import type { Player } from "./player/player.ts";
import { playerVocabulary } from "./player/vocabulary.ts";
import { TICKS_PER_SECOND } from "./rules.ts";
import type { Body } from "./world/body.ts";
import { Marker } from "./world/marker.ts";

/** The orders that are built-in actions. */
const ACTIONS = new Map(
  ["Stop", "Shoot", "Reload", "NextWeapon", "PreviousWeapon"].map((name) => [
    name[0]!.toLowerCase() + name.slice(1),
    name,
  ]),
);

export const sandbox: SandboxAccess = {
  senses: [["x", "y", "health", "seconds", "gun"], ["enemies"], ["bullets"], ["pickups"]],
  questions: ["canStand", "sees"],
  orders: [...ACTIONS.keys(), "moveTo", "reach", "avoid", "evade", "target"],
  connect(player: Player) {
    const bridge = new Bridge(player);
    return (method, first, second) => bridge.answer(method, first, second);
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

  answer(method: string, first: number, second: number): object | boolean {
    const player = this.#player;
    const { orders, world } = player;
    const point = { x: first, y: second };
    const onMap =
      first >= 0 &&
      first < world.grid.width &&
      second >= 0 &&
      world.grid.flags[world.grid.tileAt(first, Math.min(second, 1e6))] !== undefined;
    const thing = this.#things[first]?.gone ? undefined : this.#things[first];
    switch (method) {
      case "x":
        return this.#self();
      case "enemies":
        return {
          enemies: world.enemies.awake.map((enemy): SensedEnemy => ({
            ...this.#sense(enemy),
            kind: enemy.kind.name,
            health: enemy.health,
            visible: world.grid.sees(player, enemy),
          })),
        };
      case "bullets":
        return { bullets: world.bullets.ofEnemies.map((bullet) => this.#sense(bullet)) };
      case "pickups":
        return {
          pickups: PICKUP_KINDS.flatMap((kind): SensedPickup[] => {
            const pickup = world.pickups.present[kind].closestTo(player);
            return pickup ? [{ ...this.#sense(pickup), kind }] : [];
          }),
        };
      case "canStand":
        return onMap && world.grid.fits(first, second, player.radius, WALL | HOLE);
      case "sees":
        return onMap && world.grid.sees(player, point);
      case "moveTo":
        return (
          onMap &&
          !(world.grid.flags[world.grid.tileAt(first, second)]! & WALL) &&
          orders.reach(new Marker(world.atlas, point))
        );
      case "reach":
        return (thing instanceof Enemy || thing instanceof Marker) && orders.reach(thing);
      case "avoid":
      case "evade":
        return orders.give(method, thing);
      case "target":
        if (thing instanceof Enemy) orders.target = thing;
        return thing instanceof Enemy;
      default:
        return playerVocabulary.get(ACTIONS.get(method)!).tick(player, {}, undefined as never, undefined) === true;
    }
  }

  #self(): Self {
    const { arsenal, health, world, x, y } = this.#player;
    const { active, reloading } = arsenal;
    const gun = active && { name: active.gun.name, magazine: active.magazine, reserve: active.reserve, reloading };
    return { x, y, health, seconds: world.tick / TICKS_PER_SECOND, gun };
  }

  #sense(body: Body): Thing {
    if (!this.#ids.has(body)) this.#ids.set(body, this.#things.push(body) - 1);
    const { x, y, vx, vy, radius } = body;
    return { id: this.#ids.get(body)!, x, y, vx, vy, radius, distance: distance(this.#player, body) };
  }
}
