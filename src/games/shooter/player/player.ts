import type { Random } from "../../../base/random.ts";
import { toTicks } from "../../../tree/agent.ts";
import { direction, rotate } from "../geometry.ts";
import type { RoomShape } from "../map/layout.ts";
import { IMMUNITY_SECONDS, PLAYER_HEALTH, PLAYER_RADIUS, TICK_SECONDS } from "../rules.ts";
import { Bullet } from "../world/bullet.ts";
import { centreOf, Marker } from "../world/marker.ts";
import type { World } from "../world/world.ts";
import { Arsenal, type Weapon } from "./arsenal.ts";
import { Mover } from "./mover.ts";
import { Orders } from "./orders.ts";
import { Perception } from "./perception.ts";
import { Places } from "./places.ts";

export class Player {
  x = 0;
  y = 0;
  readonly radius = PLAYER_RADIUS;
  tile: number;
  /** In a doorway, the room that it came from. */
  room: RoomShape;
  health = PLAYER_HEALTH;
  damageTaken = 0;
  lastHurtBy = "";
  readonly hurtBy = new Map<string, { readonly damage: number; readonly hits: number }>();
  shots = 0;
  hits = 0;
  /** Those of its hits that armour or a shield weakened. */
  bluntedHits = 0;

  readonly world: World;
  readonly orders = new Orders();
  readonly arsenal: Arsenal;
  readonly senses: Perception;
  readonly mover: Mover;
  readonly places: Places;
  readonly #aimStream: Random;
  #vulnerableTick = 0;

  constructor(world: World, aimStream: Random) {
    const start = new Marker(world.atlas, centreOf(world.level.start));
    this.x = start.x;
    this.y = start.y;
    this.tile = start.tile;
    this.room = start.room;
    this.world = world;
    this.arsenal = new Arsenal(world);
    for (const gun of world.level.startWith ?? []) this.arsenal.add(gun);
    this.senses = new Perception(world, this);
    this.mover = new Mover(world, this);
    this.places = new Places(world, this);
    this.#aimStream = aimStream;
  }

  move(): void {
    this.mover.move();
    this.tile = this.world.grid.tileAt(this.x, this.y);
  }

  /** Asks for the switch that makes this the active gun. */
  chooseGun(weapon: Weapon | undefined): boolean {
    const { active, weapons } = this.arsenal;
    if (weapon) this.orders.switchBy = weapons.indexOf(weapon) - weapons.indexOf(active!);
    return weapon !== undefined;
  }

  useGuns(): void {
    const { arsenal, orders } = this;
    if (orders.switchBy !== 0) arsenal.switchBy(orders.switchBy);
    arsenal.finishReload();
    if (orders.reload) arsenal.startReload();
    if (orders.fire) this.#fire();
    orders.switchBy = 0;
    orders.reload = orders.fire = false;
  }

  takeBullet({ damage, shooter }: Bullet): void {
    if (this.world.tick < this.#vulnerableTick) return;
    this.#vulnerableTick = this.world.tick + toTicks(IMMUNITY_SECONDS, TICK_SECONDS);
    this.hurt(damage, shooter);
  }

  hurt(damage: number, source: string): void {
    const amount = Math.min(damage, this.health);
    if (amount === 0) return;
    this.health -= amount;
    this.damageTaken += amount;
    this.lastHurtBy = source;
    const { damage: earlier = 0, hits = 0 } = this.hurtBy.get(source) ?? {};
    this.hurtBy.set(source, { damage: earlier + amount, hits: hits + 1 });
    this.world.listener?.({ type: "damage", what: source, amount });
  }

  heal(amount: number): void {
    this.health = Math.min(PLAYER_HEALTH, this.health + amount);
  }

  #fire(): void {
    const gun = this.arsenal.pullTrigger();
    if (!gun) return;
    const heading = rotate(direction(this, this.orders.target!), this.#aimStream.within(gun.spreadDegrees));
    const { bullets } = this.world;
    bullets.add(bullets.ofPlayer, new Bullet(this, heading, gun.bulletSpeed, gun.damage, gun.name));
    this.shots++;
  }
}
