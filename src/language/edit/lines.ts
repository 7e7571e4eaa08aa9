import { isCollection, isNode, isPair, LineCounter, type Node, type Pair } from "yaml";

/** A text's lines, which count from 0, and the way from the YAML library's offsets to them. */
export class Lines {
  readonly text: string;
  readonly all: readonly string[];
  readonly #counter = new LineCounter();

  constructor(text: string) {
    this.text = text;
    this.all = text.split("\n");
    this.#counter.addNewLine(0);
    for (const { index } of text.matchAll(/\n/g)) this.#counter.addNewLine(index + 1);
  }

  lineOf(offset: number): number {
    return this.#counter.linePos(offset).line - 1;
  }

  columnOf(offset: number): number {
    return this.#counter.linePos(offset).col - 1;
  }

  indentOf(line: number): number {
    return this.all[line]!.search(/\S/);
  }

  firstLineOf(item: Node | Pair): number {
    return this.lineOf((isPair(item) ? (item.key as Node) : item).range![0]);
  }

  /** The library's own range for a block takes in the comments and empty lines after it. */
  lastLineOf(item: Node | Pair): number {
    if (isPair(item)) return this.lastLineOf(isNode(item.value) ? item.value : (item.key as Node));
    const last =
      isCollection(item) && !item.flow && !this.isAlias(item) ? (item.items.at(-1) as Node | Pair) : undefined;
    if (last) return this.lastLineOf(last);
    let end = item.range![1] - 1;
    while (/\s/.test(this.text[end] ?? "")) end--;
    return this.lineOf(end);
  }

  /** A copy that replaces an alias has the alias's range, but its parts have the ranges of the anchor's. */
  isAlias(node: Node): boolean {
    return this.text[node.range![0]] === "*";
  }
}
