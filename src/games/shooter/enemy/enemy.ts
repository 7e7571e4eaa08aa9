import { nameKey } from "../../../base/name-key.ts";
import type { Random } from "../../../base/random.ts";
import type { SeatAgent } from "../../../game/contract.ts";
import { distance, length, rotate, type Vector } from "../geometry.ts";
import type { EnemyKind, Limits } from "../level.ts";
import { DOORWAY, HOLE, WALL } from "../map/grid.ts";
import type { RoomShape } from "../map/layout.ts";
import { MAX_SPEED, TICK_SECONDS } from "../rules.ts";
import type { Place } from "../world/body.ts";
import type { Bullet } from "../world/bullet.ts";
import type { World } from "../world/world.ts";
import type { Acts, Beam } from "./acts.ts";
import type { Rationed } from "./allowance.ts";
import type { Post } from "./post.ts";

const SPOT_ATTEMPTS = 8;

/** Doorways stop every enemy, which is what keeps it in its room. */
export function blockersOf({ flies }: EnemyKind): number {
  return flies ? WALL | DOORWAY : WALL | DOORWAY | HOLE;
}

/** One life of one enemy. */
export class Enemy implements Place {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  readonly radius: number = 0;
  gone = false;
  readonly room: RoomShape;
  tile: number;
  health: number;
  heading: Vector;
  /** The blackboard's `distance` and `target`. */
  measuredDistance = Infinity;
  hasTarget = false;
  signalling = false;
  /** How long its latest signal was to last. */
  signalSeconds = 0;
  shielded = false;
  /** Under limited sight: whether it is awake and out of the player's sight, and where it last was in it. */
  hidden = false;
  lastSeen: Vector | undefined;
  acts: Acts | undefined;
  /** Its tree, from when it wakes. */
  brain: SeatAgent | undefined;

  readonly post: Post;
  readonly kind: EnemyKind;
  readonly world: World;
  readonly stream: Random;
  readonly #blockers: number;
  readonly #topSpeed: number;

  constructor(world: World, post: Post) {
    this.post = post;
    this.kind = post.kind;
    this.world = world;
    this.stream = post.stream;
    this.room = post.room;
    this.radius = post.kind.radius;
    this.health = post.kind.health;
    this.#blockers = blockersOf(post.kind);
    this.#topSpeed = this.limited("speed", MAX_SPEED);
    ({ x: this.x, y: this.y } = this.randomSpot(post.kind.spawnRadius));
    this.tile = world.grid.tileAt(this.x, this.y);
    this.heading = this.randomHeading();
  }

  /** The figure that it gets when its tree asks for this one. */
  limited(name: keyof Limits, wanted: number): number {
    return Math.min(wanted, this.kind.limits?.[name] ?? wanted);
  }

  /** How many it gets when its tree asks for this many now. */
  take(thing: Rationed, wanted: number, unit?: number): number {
    return this.post.allowance?.take(thing, wanted, unit) ?? wanted;
  }

  randomHeading(): Vector {
    return rotate({ x: 1, y: 0 }, this.stream.within(180));
  }

  /** A free spot this near its post, on the same island and in sight of it; the post itself if none is found. */
  randomSpot(within: number): Vector {
    const { atlas, grid } = this.world;
    const { post } = this;
    for (let attempt = 0; attempt < SPOT_ATTEMPTS; attempt++) {
      const spot = { x: post.x + this.stream.within(within), y: post.y + this.stream.within(within) };
      const free = distance(spot, post) <= within && this.fitsAt(spot.x, spot.y) && grid.sees(post, spot);
      if (free && atlas.islandAt[grid.tileAt(spot.x, spot.y)] === atlas.islandAt[post.tile]) return spot;
    }
    return post;
  }

  fitsAt(x: number, y: number): boolean {
    return this.world.grid.fits(x, y, this.radius, this.#blockers);
  }

  /** Whether one tick's move straight ahead at this speed would be free. */
  canGoAhead(speed: number): boolean {
    const step = Math.min(speed, this.#topSpeed) * TICK_SECONDS;
    return this.fitsAt(this.x + this.heading.x * step, this.y + this.heading.y * step);
  }

  get playerDistance(): number {
    const { player } = this.world;
    return length(player.x - this.x, player.y - this.y);
  }

  /** A leaf passes each distance that it tests through this, so that a replay can draw it. */
  watch(tiles: number): number {
    this.acts?.ranges.push(tiles);
    return tiles;
  }

  showBeam(kind: Beam["kind"], { x, y }: Vector): void {
    this.acts?.beams.push({ kind, to: { x, y } });
  }

  get seesPlayer(): boolean {
    const { grid, player } = this.world;
    return grid.isClear(this.x, this.y, player.x - this.x, player.y - this.y);
  }

  get touchesPlayer(): boolean {
    return this.playerDistance < this.radius + this.world.player.radius;
  }

  /** Sets this tick's velocity. The direction may have any length. */
  go(dx: number, dy: number, speed: number): void {
    const size = length(dx, dy);
    const scale = size === 0 ? 0 : Math.min(speed, this.#topSpeed) / size;
    this.vx = dx * scale;
    this.vy = dy * scale;
  }

  /** Follows a path while the player is in its room, unless it can fly there. Otherwise the way is straight. */
  goToPlayer(speed: number): void {
    const { atlas, grid, player } = this.world;
    const { room, tile } = this;
    if (tile !== player.tile && atlas.covers(room, player.tile) && !(this.kind.flies && this.seesPlayer)) {
      const next = atlas.field(room, player.tile).nextAt(atlas.slot(room, tile));
      if (next !== 0 && next !== tile) return this.go(grid.centreX(next) - this.x, grid.centreY(next) - this.y, speed);
    }
    this.go(player.x - this.x, player.y - this.y, speed);
  }

  /** The level's scale applies. The dying do no harm. */
  damageFor(base: number): number {
    return this.gone ? 0 : Math.round(base * this.world.level.enemyDamageScale);
  }

  damageFrom({ damage, shooter }: Bullet): number {
    const { armour } = this.kind;
    if (this.shielded) return 0;
    return armour && Object.hasOwn(armour, nameKey(shooter))
      ? Math.round(damage * (1 - armour[nameKey(shooter)]!))
      : damage;
  }

  strike(damage: number): void {
    if (this.take("strikesPerSecond", 1) !== 1) return;
    const harm = this.damageFor(this.limited("strikeDamage", damage));
    if (harm > 0) this.showBeam("strike", this.world.player);
    this.world.player.hurt(harm, this.kind.name);
  }

  think(): void {
    this.vx = this.vy = 0;
    this.signalling = false;
    if (this.world.listener) this.acts = { ranges: [], beams: [] };
    this.brain!.tick();
    this.shielded &&= this.take("shieldShare", 1, TICK_SECONDS) === 1;
  }

  move(): void {
    if (this.vx === 0 && this.vy === 0) return;
    const {
      post,
      world: { grid },
      x,
      y,
    } = this;
    grid.slide(this, this.vx * TICK_SECONDS, this.vy * TICK_SECONDS, this.#blockers);
    this.tile = grid.tileAt(this.x, this.y);
    if (post.allowance) post.allowance.tilesMoved += length(this.x - x, this.y - y);
  }
}
