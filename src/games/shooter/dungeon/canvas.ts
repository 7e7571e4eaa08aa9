import type { Random } from "../../../base/random.ts";
import type { Spot } from "../level.ts";

/** Both corners are inside it. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function boxAround({ x, y }: Spot, reachX: number, reachY = reachX): Box {
  return { left: x - reachX, top: y - reachY, right: x + reachX, bottom: y + reachY };
}

export function grown({ left, top, right, bottom }: Box, tiles: number): Box {
  return { left: left - tiles, top: top - tiles, right: right + tiles, bottom: bottom + tiles };
}

/** A map that is being drawn. */
export class Canvas {
  readonly #rows: string[][];

  constructor(width: number, height: number) {
    this.#rows = Array.from({ length: height }, () => Array<string>(width).fill(" "));
  }

  fill(box: Box, symbol: string): void {
    for (let y = box.top; y <= box.bottom; y++) this.#rows[y]!.fill(symbol, box.left, box.right + 1);
  }

  /** Floor with a wall round it. */
  carve(box: Box): void {
    this.fill(grown(box, 1), "#");
    this.fill(box, ".");
  }

  /** Puts a symbol on a random tile of bare floor. */
  scatter(symbol: string, box: Box, random: Random): void {
    const free: Spot[] = [];
    for (let y = box.top; y <= box.bottom; y++)
      for (let x = box.left; x <= box.right; x++) if (this.#rows[y]![x] === ".") free.push({ x, y });
    this.fill(boxAround(random.pick(free), 0), symbol);
  }

  toString(): string {
    return this.#rows.map((row) => row.join("").trimEnd()).join("\n");
  }
}
