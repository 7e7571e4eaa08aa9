import { Document, isPair, type Node, parseDocument, type ToStringOptions, YAMLMap, YAMLSeq } from "yaml";
import { blockUnder, type Comments, commentsAround, type Owner } from "./comments.ts";
import type { Lines } from "./lines.ts";
import { keyOf } from "./written-nodes.ts";

/** A list or a map that is written an item to a line, as it was before an edit. */
interface Block {
  readonly collection: { readonly items: unknown[] };
  readonly indent: string;
  readonly items: ReadonlyMap<Owner, Item>;
  /** The line after its last. */
  readonly end: number;
}

interface Item {
  /** Its lines run from just after those of the item before. */
  readonly start: number;
  readonly end: number;
  /** How the library would print it. If that is the same after the edit, nothing in it has changed. */
  readonly printed: string;
  readonly key: string;
  readonly comments: string;
  readonly body?: Block & { readonly start: number };
}

/**
 * Notes how a document is written. Returns a function that gives its text after an edit, in which every item that the
 * edit did not touch keeps its own lines, spacing and all.
 */
export function rememberText(document: Document, lines: Lines, comments: Comments): () => string {
  const { text } = lines;
  if (isJson(text))
    return () => JSON.stringify(document.toJS(), undefined, /^[ \t]+/m.exec(text)?.[0]) + /\s*$/.exec(text)![0];

  function remember(collection: Block["collection"], start: number): Block {
    const items = new Map<Owner, Item>();
    let end = start;
    for (const owner of collection.items as Owner[]) {
      const block = !isPair(owner) && lines.isAlias(owner) ? undefined : blockUnder(owner);
      const bodyStart = lines.firstLineOf(owner) + 1;
      const body = block && !lines.isAlias(block) ? { ...remember(block, bodyStart), start: bodyStart } : undefined;
      const itemStart = end;
      end = Math.max(body?.end ?? 0, lastLineOf(owner) + 1);
      items.set(owner, {
        start: itemStart,
        end,
        printed: print(owner),
        key: keyIn(owner),
        comments: commentsAround(owner),
        body,
      });
    }
    const indent = " ".repeat(lines.indentOf(lines.firstLineOf(collection.items[0] as Owner)));
    return { collection, indent, items, end };
  }

  function lastLineOf(owner: Owner): number {
    const own = lines.lastLineOf(owner);
    const first = lines.firstLineOf(owner);
    const below = [...comments.lastLines].filter(
      ([inner]) => lines.firstLineOf(inner) >= first && lines.firstLineOf(inner) <= own,
    );
    return Math.max(own, ...below.map(([, line]) => line));
  }

  function linesOf({ collection, indent, items }: Block): string[] {
    return (collection.items as Owner[]).flatMap((owner) => {
      const [old, printed] = [items.get(owner), print(owner)];
      if (old?.printed === printed) return lines.all.slice(old.start, old.end);
      const { body } = old ?? {};
      if (old && body && body.collection === blockUnder(owner) && old.comments === commentsAround(owner)) {
        const heading = lines.all[body.start - 1]!.replace(old.key, () => keyIn(owner));
        return [
          ...lines.all.slice(old.start, body.start - 1),
          heading,
          ...linesOf(body),
          ...lines.all.slice(body.end, old.end),
        ];
      }
      return print(owner, old ? lines.all.slice(old.start, old.end).join("\n") : text)
        .trimEnd()
        .split("\n")
        .map((line) => line && indent + line);
    });
  }

  comments.attachTo(document);
  const root = document.contents as YAMLMap;
  const top = root.flow ? undefined : remember(root, 0);
  return () => {
    comments.attachTo(document);
    const spliced = top && [...linesOf(top), ...lines.all.slice(top.end)].join("\n");
    // An alias that was left as it was may no longer stand for the same thing.
    return spliced !== undefined && holdsSameData(spliced, document) ? spliced : document.toString(styleOf(text));
  };
}

function keyIn(owner: Owner): string {
  return isPair(owner) ? keyOf(owner) : "";
}

/** Braces get spaces inside them if those in the sample have. */
function styleOf(sample: string): ToStringOptions {
  return { lineWidth: 120, flowCollectionPadding: /[{[] \S/.test(sample) && !/[{[]\S/.test(sample) };
}

function print(owner: Owner, sample = ""): string {
  const document = new Document<Node>();
  document.contents = Object.assign(isPair(owner) ? new YAMLMap() : new YAMLSeq(), { items: [owner] });
  return document.toString(styleOf(sample));
}

function holdsSameData(text: string, document: Document): boolean {
  try {
    const parsed = parseDocument(text);
    return parsed.errors.length === 0 && JSON.stringify(parsed.toJS()) === JSON.stringify(document.toJS());
  } catch {
    return false;
  }
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}
