import type { Random } from "../../../base/random.ts";
import type { Setup } from "../../../game/contract.ts";
import { Finder } from "../map/finder.ts";
import type { RoomShape } from "../map/layout.ts";
import { DYING_SECONDS, TICK_SECONDS } from "../rules.ts";
import type { World } from "../world/world.ts";
import { Enemy } from "./enemy.ts";
import { Post } from "./post.ts";
import { enemyTree } from "./vocabulary.ts";

/** Every enemy in an episode, from sleep to death. Sleepers are in no list that a tick walks. */
export class Enemies {
  readonly posts: readonly Post[];
  readonly awake: Enemy[] = [];
  readonly dying: Enemy[] = [];
  readonly sleepingPosts: Finder<Post>;
  readonly awakePosts: Finder<Post>;
  readonly #world: World;
  readonly #createAgent: Setup["createAgent"];

  constructor(world: World, streamOf: (index: number) => Random, createAgent: Setup["createAgent"]) {
    this.#world = world;
    this.#createAgent = createAgent;
    this.sleepingPosts = new Finder(world.doors);
    this.awakePosts = new Finder(world.doors);
    this.posts = world.level.enemies.map((plan, index) => new Post(world, plan, streamOf(index)));
    for (const post of this.posts) {
      this.sleepingPosts.add(post);
      world.progress.require(post.room, post.kind);
    }
  }

  wake(room: RoomShape): void {
    for (const post of this.sleepingPosts.goalsIn(room).slice()) {
      this.sleepingPosts.remove(post);
      this.#activate(post.enemy);
    }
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
    if (kind.respawnSeconds === undefined) return;
    this.#world.schedule.after(kind.respawnSeconds, () => this.#activate((post.enemy = new Enemy(this.#world, post))));
  }

  #activate(enemy: Enemy): void {
    const [tree, options] = [enemyTree(enemy.kind), { random: () => enemy.stream.next(), tickSeconds: TICK_SECONDS }];
    enemy.brain =
      this.#createAgent?.(this.posts.indexOf(enemy.post), tree, enemy, options) ?? tree.createAgent(enemy, options);
    this.awake.push(enemy);
    this.awakePosts.add(enemy.post);
  }
}
