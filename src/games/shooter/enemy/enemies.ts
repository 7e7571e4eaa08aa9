import type { Random } from "../../../base/random.ts";
import type { Host } from "../../../game/contract.ts";
import { Finder } from "../map/finder.ts";
import type { RoomShape } from "../map/layout.ts";
import { DYING_SECONDS, seatOf } from "../rules.ts";
import { serves } from "../world/room.ts";
import type { World } from "../world/world.ts";
import { Enemy } from "./enemy.ts";
import { Post } from "./post.ts";

/** Every enemy in an episode, from sleep to death. Sleepers are in no list that a tick walks. */
export class Enemies {
  readonly posts: readonly Post[];
  readonly awake: Enemy[] = [];
  readonly dying: Enemy[] = [];
  /** Those that the player knows of. */
  readonly sleepingPosts: Finder<Post>;
  readonly awakePosts: Finder<Post>;
  readonly #postsByRoom: Post[][];
  readonly #world: World;
  readonly #spawn: Host["spawn"];

  constructor(world: World, streamOf: (index: number) => Random, spawn: Host["spawn"]) {
    this.#world = world;
    this.#spawn = spawn;
    this.sleepingPosts = new Finder(world.doors);
    this.awakePosts = new Finder(world.doors);
    this.posts = world.level.enemies.map((plan, index) => new Post(world, plan, streamOf(index)));
    this.#postsByRoom = world.atlas.rooms.map(() => []);
    for (const post of this.posts) {
      this.#postsByRoom[post.room.index]!.push(post);
      if (post.isSummoned) continue;
      world.whenKnown(post.enemy.tile, () => post.enemy.brain ?? this.sleepingPosts.add(post));
      world.progress.require(post.room, post.kind);
    }
  }

  wake(room: RoomShape): void {
    for (const post of this.sleepingPosts.goalsIn(room).slice()) this.sleepingPosts.remove(post);
    for (const post of this.#postsByRoom[room.index]!) if (!post.isSummoned) this.#activate(post.enemy);
  }

  /** Brings in one of the room's absent enemies, if there is one. It is first ticked in this same tick. */
  summon(summoner: Enemy): boolean {
    const { room, stream } = summoner;
    const absent = this.#postsByRoom[room.index]!.filter(({ awaitsSummons }) => awaitsSummons);
    if (absent.length === 0 || summoner.take("summonsPerSecond", 1) === 0) return false;
    const post = stream.pick(absent);
    post.awaitsSummons = false;
    this.#renew(post);
    summoner.showBeam("summon", post.enemy);
    return true;
  }

  /** Whether the level cannot be won, or its room left, until it is defeated. */
  isRequired({ kind, post, room }: Enemy): boolean {
    return !post.everDefeated && (kind.boss || serves(this.#world.level.rooms[room.index]!.objective, kind));
  }

  think(): void {
    for (const enemy of this.awake) enemy.think();
    for (const enemy of this.dying) enemy.think();
  }

  move(): void {
    for (const enemy of this.awake) enemy.move();
  }

  hurt(enemy: Enemy, damage: number): void {
    const { progress, schedule } = this.#world;
    const { kind, post } = enemy;
    enemy.health = Math.max(0, enemy.health - damage);
    if (!post.everDefeated) progress.note();
    if (enemy.health > 0) return;

    enemy.gone = true;
    this.awake.splice(this.awake.indexOf(enemy), 1);
    this.awakePosts.remove(post);
    this.dying.push(enemy);
    schedule.after(DYING_SECONDS, () => this.#bury(enemy));
    if (!post.everDefeated) progress.defeat(post.room, kind);
    post.everDefeated = true;
  }

  #bury(enemy: Enemy): void {
    const { kind, post } = enemy;
    this.dying.splice(this.dying.indexOf(enemy), 1);
    if (post.isSummoned) post.awaitsSummons = true;
    else if (kind.respawnSeconds !== undefined)
      this.#world.schedule.after(kind.respawnSeconds, () => this.#renew(post));
  }

  #renew(post: Post): void {
    post.enemy = new Enemy(this.#world, post);
    this.#activate(post.enemy);
  }

  #activate(enemy: Enemy): void {
    const options = { id: this.posts.indexOf(enemy.post), random: () => enemy.stream.next() };
    enemy.brain = this.#spawn(seatOf(enemy.kind), enemy, options);
    this.awake.push(enemy);
    this.awakePosts.add(enemy.post);
  }
}
