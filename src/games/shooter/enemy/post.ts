import { memoize } from "../../../base/memoize.ts";
import { nameKey } from "../../../base/name-key.ts";
import type { Random } from "../../../base/random.ts";
import type { EnemyKind, EnemyPlan } from "../level.ts";
import { centreOf, Marker } from "../world/marker.ts";
import type { World } from "../world/world.ts";
import { Allowance } from "./allowance.ts";
import { Enemy } from "./enemy.ts";

const keyOf = memoize(({ name }: EnemyKind) => nameKey(name));

/** An enemy's spot on the map, which outlasts its lives. */
export class Post extends Marker {
  readonly kind: EnemyKind;
  /** The kind's name, as a tree's options hold it. */
  readonly kindKey: string;
  readonly stream: Random;
  /** Only if its kind has limits. */
  readonly allowance: Allowance | undefined;
  enemy: Enemy;
  /** Only the first defeat counts towards objectives and the score, and none of one that is summoned. */
  everDefeated: boolean;
  /** Its enemy is one that is summoned, and is not there now. */
  awaitsSummons: boolean;
  readonly isSummoned: boolean;

  constructor(world: World, plan: EnemyPlan, stream: Random) {
    super(world.atlas, centreOf(plan));
    this.kind = plan.kind;
    this.kindKey = keyOf(plan.kind);
    this.stream = stream;
    this.allowance = plan.kind.limits && new Allowance(plan.kind.limits, world);
    this.isSummoned = this.awaitsSummons = this.everDefeated = plan.summoned === true;
    this.enemy = new Enemy(world, this);
  }
}
