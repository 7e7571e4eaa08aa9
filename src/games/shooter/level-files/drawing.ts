import type { Position } from "../../../base/diagnostic.ts";
import type { Source } from "../../../language/source.ts";
import type { Spot } from "../level.ts";

const MAX_TILES = 250_000;

/** A level's map as a rectangle of symbols that know their place in the file. */
export class Drawing {
  readonly width: number;
  /** In reading order, with short rows padded by spaces. */
  readonly symbols: readonly string[];
  readonly #source: Source;
  /** Where the top left tile is written, if the map is a block that keeps its lines. */
  readonly #origin: Position | undefined;

  constructor(source: Source, map: string) {
    const lines = map
      .trimEnd()
      .split("\n")
      .map((line) => line.trimEnd());
    const blankLines = Math.max(
      0,
      lines.findIndex((line) => line !== ""),
    );
    const margin = lines.reduce(
      (least, line) => (line === "" ? least : Math.min(least, line.search(/\S/))),
      map.length,
    );
    const rows = lines
      .slice(blankLines)
      .map((line) => line.slice(margin))
      .map((text) => ({ text, length: Array.from(text).length }));
    const header = source.valueAt(["map"]);
    this.#source = source;
    this.width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    if (this.width * rows.length > MAX_TILES) source.fail(header, `the map is over the limit of ${MAX_TILES} tiles.`);
    if (rows.length < 3)
      source.fail(header, 'the map needs three rows or more. Write "map: |", and the rows indented below it.');
    this.symbols = Array.from(rows.map(({ length, text }) => text + " ".repeat(this.width - length)).join(""));

    if (!header || source.lines[header.line - 1]![header.column - 1] !== "|") return;
    const line = header.line + 1 + blankLines;
    this.#origin = { line, column: source.lines[line - 1]!.trimEnd().length - rows[0]!.text.length + 1 };
    // YAML ends a block at a row that starts left of the first one, and reads that row's wall as a comment.
    if (/^ +#[#.~+]{2}/.test(source.lines[line - 1 + rows.length] ?? "")) {
      source.fail(
        { line: line + rows.length, column: 1 },
        'this row starts left of the first row. Write "map: |2" to allow that.',
      );
    }
  }

  spotOf(tile: number): Spot {
    return { x: tile % this.width, y: Math.floor(tile / this.width) };
  }

  tileOf({ x, y }: Spot): number {
    return y * this.width + x;
  }

  error(tile: number, message: string): void {
    this.#source.error(...this.#placed(tile, message));
  }

  warn(tile: number, message: string): void {
    this.#source.warn(...this.#placed(tile, message));
  }

  #placed(tile: number, message: string): [Position | undefined, string] {
    const { x, y } = this.spotOf(tile);
    const origin = this.#origin;
    return origin
      ? [{ line: origin.line + y, column: origin.column + x }, message]
      : [this.#source.valueAt(["map"]), `row ${y + 1}, column ${x + 1}: ${message}`];
  }
}
