import { PICKUP_KINDS, type PickupKind, type PickupPlan } from "../level.ts";
import type { Doors } from "../map/doors.ts";
import type { Layout } from "../map/layout.ts";
import { WalkableGoals } from "../map/walkable-goals.ts";
import type { Player } from "../player/player.ts";
import { PICKUP_RADIUS, PLAYER_RADIUS } from "../rules.ts";
import { centreOf, Marker } from "./marker.ts";
import type { World } from "./world.ts";

const REACH = PICKUP_RADIUS + PLAYER_RADIUS;

export class Pickup extends Marker {
  readonly plan: PickupPlan;
  /** Only the first taking counts towards objectives and the score. */
  everTaken = false;

  constructor(layout: Layout, plan: PickupPlan) {
    super(layout, centreOf(plan), PICKUP_RADIUS);
    this.plan = plan;
  }
}

/** The pickups of one kind that are there to be taken, and that the player knows of. */
class Supply extends WalkableGoals<Pickup> {
  readonly #isAmmo: boolean;

  constructor(doors: Doors, kind: PickupKind) {
    super(doors);
    this.#isAmmo = kind === "ammo";
  }

  isAvailableTo({ arsenal, tile }: Player): boolean {
    return (!this.#isAmmo || arsenal.needsAmmo) && this.anyReachable(tile);
  }

  closestTo(player: Player): Pickup | undefined {
    return this.isAvailableTo(player) ? this.nearest(player.tile) : undefined;
  }
}

/** Every pickup in an episode, and what taking one does. */
export class Pickups {
  readonly all: readonly Pickup[];
  readonly present: Readonly<Record<PickupKind, Supply>>;
  /** The same in the order of `PICKUP_KINDS`, for leaves: a look-up by a name that varies is slow. */
  readonly supplies: readonly Supply[];
  readonly #world: World;
  readonly #byRoom: Pickup[][];

  constructor(world: World) {
    const { atlas, doors, level } = world;
    this.#world = world;
    this.all = level.pickups.map((plan) => new Pickup(atlas, plan));
    this.present = {
      gun: new Supply(doors, "gun"),
      health: new Supply(doors, "health"),
      ammo: new Supply(doors, "ammo"),
      key: new Supply(doors, "key"),
      item: new Supply(doors, "item"),
    };
    this.supplies = PICKUP_KINDS.map((kind) => this.present[kind]);
    this.#byRoom = atlas.rooms.map(() => []);
    for (const pickup of this.all) {
      this.#byRoom[pickup.room.index]!.push(pickup);
      this.#place(pickup);
      world.progress.require(pickup.room, pickup.plan.kind);
    }
  }

  collect(): void {
    const { player } = this.#world;
    for (const pickup of this.#byRoom[player.room.index]!) {
      const dx = pickup.x - player.x;
      const dy = pickup.y - player.y;
      if (dx * dx + dy * dy >= REACH * REACH || pickup.gone) continue;
      if (pickup.plan.kind !== "ammo" || player.arsenal.needsAmmo) this.#take(pickup);
    }
  }

  #place(pickup: Pickup): void {
    pickup.gone = false;
    this.#world.whenKnown(pickup.tile, () => this.present[pickup.plan.kind].add(pickup));
  }

  #take(pickup: Pickup): void {
    const { player, progress, schedule } = this.#world;
    const { plan } = pickup;
    pickup.gone = true;
    this.present[plan.kind].remove(pickup);
    if (plan.respawnSeconds !== undefined) schedule.after(plan.respawnSeconds, () => this.#place(pickup));

    if (plan.kind === "gun") player.arsenal.add(plan.gun);
    if (plan.kind === "health") player.heal(plan.amount);
    if (plan.kind === "ammo") player.arsenal.refill();
    if (!pickup.everTaken) progress.take(pickup);
    pickup.everTaken = true;
  }
}
