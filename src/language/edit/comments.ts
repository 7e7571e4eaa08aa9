import { type Document, isCollection, isMap, isNode, isPair, isSeq, type Node, type Pair, Parser, visit } from "yaml";
import type { Lines } from "./lines.ts";

/** A node of the tree, an item of any other list, or an entry of any other map. */
export type Owner = Node | Pair;

/** Each is a list of comments without their `#`. */
interface Owned {
  readonly above: string[];
  /** At the end of its first line. */
  readonly beside: string[];
  /** After its last line and indented further than it, as a last child is when it is commented out. */
  readonly below: string[];
}

/**
 * Knows what each comment is about, so that it goes wherever that goes. The YAML library keeps a comment on whatever it
 * was parsing at the time: the one above a list's first item, for instance, on the list.
 */
export class Comments {
  /** For an owner with comments below it, the line of the last. */
  readonly lastLines = new Map<Owner, number>();
  readonly #owned = new Map<Owner, Owned>();
  readonly #atEnd: string[] = [];

  constructor(document: Document, lines: Lines, treeNodes: ReadonlySet<Node>) {
    const owners = ownersIn(document, treeNodes).map((owner) => ({
      owner,
      first: lines.firstLineOf(owner),
      last: lines.lastLineOf(owner),
    }));
    for (const { offset, source } of commentsIn([...new Parser().parse(lines.text)])) {
      const [line, column, text] = [lines.lineOf(offset), lines.columnOf(offset), source.slice(1)];
      if (column > lines.indentOf(line)) {
        const onLine = owners.filter(({ first }) => first === line);
        const found =
          onLine.find(({ owner }) => isNode(owner)) ??
          onLine[0] ??
          owners.findLast(({ first, last }) => first < line && line <= last);
        (found ? this.of(found.owner).beside : this.#atEnd).push(text);
        continue;
      }
      const next = owners.find(({ first }) => first > line);
      const isDeeper = column > (next ? lines.indentOf(next.first) : 0);
      const parent = isDeeper && owners.findLast(({ first, last }) => last < line && lines.indentOf(first) < column);
      if (parent) this.lastLines.set(parent.owner, line);
      (parent ? this.of(parent.owner).below : next ? this.of(next.owner).above : this.#atEnd).push(text);
    }
  }

  of(owner: Owner): Owned {
    if (!this.#owned.has(owner)) this.#owned.set(owner, { above: [], beside: [], below: [] });
    return this.#owned.get(owner)!;
  }

  /** Gives one owner's comments to another, which takes its place or is all that is left of it. */
  handOn<Heir extends Owner>(old: Owner, heir: Heir): Heir {
    const [from, to] = [this.of(old), this.of(heir)];
    (to.beside.length > 0 ? to.above : to.beside).unshift(...from.beside);
    to.above.unshift(...from.above);
    to.below.push(...from.below);
    this.#owned.delete(old);
    return heir;
  }

  /** Puts every comment where the library will print it in its place. */
  attachTo(document: Document): void {
    const listItems = new Set<Owner>();
    visit(document, {
      Node(_key, node, path) {
        Object.assign(node, { comment: undefined, commentBefore: undefined });
        if (isSeq(path.at(-1))) listItems.add(node);
      },
    });
    Object.assign(document, { commentBefore: null, comment: this.#atEnd.join("\n") || null });
    const add = (node: Node, place: "comment" | "commentBefore", texts: readonly string[]): void => {
      // The library prints nothing for an empty comment, and a lone # for a space.
      if (texts.length > 0) node[place] = [node[place] ?? [], texts.map((text) => text || " ")].flat().join("\n");
    };
    for (const [owner, { above, beside, below }] of this.#owned) {
      add(listItems.has(owner) ? (owner as Node) : ((entryOf(owner)?.key ?? owner) as Node), "commentBefore", above);
      add(endOfFirstLine(owner), "comment", beside);
      add(blockUnder(owner) ?? endOfFirstLine(owner), "comment", below);
    }
  }
}

/** The comments that are printed around an owner's block, as opposed to those in it. */
export function commentsAround(owner: Owner): string {
  const key = entryOf(owner)?.key as Node | undefined;
  return JSON.stringify([(owner as Node).commentBefore, key?.commentBefore, key?.comment, blockUnder(owner)?.comment]);
}

/** The block of lines under an entry, or under a node that is written as a map of one entry. */
export function blockUnder(owner: Owner): (Node & { items: unknown[] }) | undefined {
  const { value } = entryOf(owner) ?? {};
  return isCollection(value) && !value.flow ? value : undefined;
}

function entryOf(owner: Owner): Pair | undefined {
  return isPair(owner) ? owner : isMap(owner) && !owner.flow && owner.items.length === 1 ? owner.items[0] : undefined;
}

function endOfFirstLine(owner: Owner): Node {
  const entry = entryOf(owner);
  if (!entry) return owner as Node;
  return (blockUnder(owner) || !isNode(entry.value) ? entry.key : entry.value) as Node;
}

/** In the order of the text. */
function ownersIn(document: Document, treeNodes: ReadonlySet<Node>): Owner[] {
  const owners: Owner[] = [];
  visit(document, (_key, item, path) => {
    const parent = path.at(-1) as Node;
    if (isPair(item) ? !treeNodes.has(parent) : treeNodes.has(item as Node) || isSeq(parent))
      owners.push(item as Owner);
  });
  return owners;
}

function commentsIn(token: unknown): { offset: number; source: string }[] {
  if (typeof token !== "object" || token === null) return [];
  if ("type" in token && token.type === "comment") return [token as never];
  return Object.values(token)
    .flatMap(commentsIn)
    .toSorted((a, b) => a.offset - b.offset);
}
