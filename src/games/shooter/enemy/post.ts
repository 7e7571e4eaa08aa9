import type { Random } from "../../../base/random.ts";
import type { EnemyKind, Level } from "../level.ts";
import { centreOf, Marker } from "../world/marker.ts";
import type { World } from "../world/world.ts";
import { Enemy } from "./enemy.ts";

/** An enemy's spot on the map, which outlasts its lives. */
export class Post extends Marker {
  readonly kind: EnemyKind;
  readonly stream: Random;
  enemy: Enemy;
  /** Only the first defeat counts towards objectives and the score. */
  everDefeated = false;

  constructor(world: World, plan: Level["enemies"][number], stream: Random) {
    super(world.atlas, centreOf(plan));
    this.kind = plan.kind;
    this.stream = stream;
    this.enemy = new Enemy(world, this);
  }
}
