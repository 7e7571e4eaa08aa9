import { memoize } from "../../../base/memoize.ts";
import type { Level } from "../level.ts";
import { TRAP_SECONDS } from "../rules.ts";
import type { World } from "./world.ts";

/** For each tile, the number of its trap counted from 1, or 0. */
const trapNumbers = memoize(({ terrain, traps }: Level) => {
  const numbers = new Int32Array(terrain.length);
  traps.forEach(({ tiles }, index) => tiles.forEach((tile) => (numbers[tile] = index + 1)));
  return numbers;
});

export class Traps {
  /** The indexes of the traps that have been stepped on and have yet to spring. */
  readonly triggered = new Set<number>();
  readonly #world: World;
  readonly #numberAt: Int32Array;

  constructor(world: World) {
    this.#world = world;
    this.#numberAt = trapNumbers(world.level);
  }

  /** The index of the trap that the player stands on, or -1. */
  get underPlayer(): number {
    return this.#numberAt[this.#world.player.tile]! - 1;
  }

  trigger(): void {
    const index = this.underPlayer;
    if (index < 0 || this.triggered.has(index)) return;
    this.triggered.add(index);
    this.#world.schedule.after(TRAP_SECONDS, () => this.#spring(index));
  }

  #spring(index: number): void {
    const { level, player } = this.#world;
    this.triggered.delete(index);
    if (this.underPlayer === index) player.hurt(level.traps[index]!.damage, "trap");
  }
}
