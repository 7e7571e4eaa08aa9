import type { Result } from "../../game/play.ts";
import type { Row } from "../../game/row.ts";
import type { Outcome } from "../../games/shooter/reward.ts";

export const HEALTH_BIN = 50;

/** How often each value came up. */
export class Counts extends Map<number, number> {
  add(value: number, times = 1): void {
    this.set(value, (this.get(value) ?? 0) + times);
  }
}

export type Loss = Exclude<Outcome, "win">;

export interface LevelDetails {
  /** By the room's index. */
  readonly roomsCleared: Counts;
  /** Where each kind of loss happened, by tile number. */
  readonly losses: Readonly<Record<Loss, Counts>>;
}

/** What the report shows of one bot beyond its means. Counts keep it small, however many episodes there are. */
export class Details {
  worst: Row | undefined;
  /** By scope: the bin of each episode's final health, and the whole seconds of each win. */
  readonly health = new Map<string, Counts>();
  readonly winSeconds = new Map<string, Counts>();
  readonly byLevel = new Map<string, LevelDetails>();

  add({ row, ending }: Result, scopes: readonly string[], mapWidth: number | undefined): void {
    if (!this.worst || row.reward < this.worst.reward) this.worst = row;
    for (const scope of scopes) {
      countsIn(this.health, scope).add(Math.ceil(row.health / HEALTH_BIN));
      if (row.win) countsIn(this.winSeconds, scope).add(Math.floor(row.seconds));
    }
    if (mapWidth === undefined) return;
    if (!this.byLevel.has(row.level))
      this.byLevel.set(row.level, {
        roomsCleared: new Counts(),
        losses: { death: new Counts(), timeout: new Counts(), error: new Counts() },
      });
    const { roomsCleared, losses } = this.byLevel.get(row.level)!;
    for (const room of ending!.roomsCleared) roomsCleared.add(room);
    if (row.outcome !== "win") losses[row.outcome].add(ending!.y * mapWidth + ending!.x);
  }
}

function countsIn(byScope: Map<string, Counts>, scope: string): Counts {
  if (!byScope.has(scope)) byScope.set(scope, new Counts());
  return byScope.get(scope)!;
}
