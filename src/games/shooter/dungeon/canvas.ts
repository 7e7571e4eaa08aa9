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

const [SPACE, FLOOR] = [" ".charCodeAt(0), ".".charCodeAt(0)];

/** A map that is being drawn. */
export class Canvas {
  readonly #width: number;
  /** Character codes, row after row. */
  readonly #cells: Uint8Array;

  constructor(width: number, height: number) {
    this.#width = width;
    this.#cells = new Uint8Array(width * height).fill(SPACE);
  }

  fill(box: Box, symbol: string): void {
    for (let y = box.top; y <= box.bottom; y++)
      this.#cells.fill(symbol.charCodeAt(0), y * this.#width + box.left, y * this.#width + box.right + 1);
  }

  /** Floor with a wall round it. */
  carve(box: Box): void {
    this.fill(grown(box, 1), "#");
    this.fill(box, ".");
  }

  /** Puts a symbol on a random tile of bare floor. */
  scatter(symbol: string, box: Box, random: Random): void {
    const free: number[] = [];
    for (let y = box.top; y <= box.bottom; y++)
      for (let cell = y * this.#width + box.left; cell <= y * this.#width + box.right; cell++)
        if (this.#cells[cell] === FLOOR) free.push(cell);
    this.#cells[random.pick(free)] = symbol.charCodeAt(0);
  }

  toString(): string {
    const [text, width] = [new TextDecoder().decode(this.#cells), this.#width];
    return Array.from({ length: text.length / width }, (_, y) => text.slice(y * width, (y + 1) * width).trimEnd()).join(
      "\n",
    );
  }
}
