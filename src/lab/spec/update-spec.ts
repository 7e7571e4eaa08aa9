import { isMap, isScalar, isSeq, type Pair, type ParsedNode, parseDocument, stringify } from "yaml";
import type { Writes } from "../../cpp/run.ts";
import { pairOf } from "../../language/edit/written-nodes.ts";
import { sameLine } from "./trace-case.ts";

export interface Actual {
  readonly lines: readonly string[];
  /** Only if it differs from the case's. */
  readonly blackboard?: Writes;
}

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/**
 * Writes traces, by the index of their case, into a spec's text. Only the lines that differ are touched,
 * so comments and layout stay. A trace that is shared through an anchor is left alone.
 */
export function updateSpec(text: string, traces: ReadonlyMap<number, Actual>): string {
  const cases = pairOf(parseDocument(text).contents, "cases")?.value;
  const splices = [...traces].flatMap(([index, { lines: actual }]) => {
    const specCase = isSeq(cases) ? cases.items[index] : undefined;
    const pair = pairOf(specCase, "expect") as Pair<ParsedNode, ParsedNode> | undefined;
    if (!isMap(specCase) || !pair || !isSeq(pair.value) || pair.value.anchor) return [];
    const { items, flow, range } = pair.value;
    if (items.length > 0 && items.length !== actual.length) return replaceLines(text, items, actual, flow);
    if (items.length > 0) return items.flatMap((item, tick) => replaceLine(item, actual[tick]!, flow));
    if (specCase.flow) return { start: range[0], end: range[1], text: JSON.stringify(actual) };

    const indent = " ".repeat(pair.key.range[0] - text.lastIndexOf("\n", pair.key.range[0]) + 1);
    const lines = actual.map((line) => `\n${indent}- ${stringify(line, { lineWidth: 0 }).trim()}`);
    return { start: text.slice(0, range[0]).trimEnd().length, end: range[1], text: lines.join("") };
  });
  for (const [index, { blackboard }] of traces) {
    const written = isSeq(cases) && (pairOf(cases.items[index], "blackboard")?.value as ParsedNode | undefined);
    if (blackboard && written && !written.anchor) splices.push(replaceBlackboard(text, written, blackboard));
  }
  let position = 0;
  const parts = splices
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, text: replacement }) => {
      const kept = text.slice(position, start);
      position = end;
      return kept + replacement;
    });
  return parts.join("") + text.slice(position);
}

function replaceBlackboard(text: string, written: ParsedNode, blackboard: Writes): Splice {
  const [start, end] = written.range;
  const data = isSeq(written) ? written.items.map((_, index) => blackboard.get(index + 1) ?? null) : blackboard;
  const flow = stringify(data, { collectionStyle: "flow", lineWidth: 0 }).trim();
  // A block list may stand at its key's own indent, where brackets may not.
  const indent = /\n *$/.test(text.slice(0, start)) ? "  " : "";
  return { start, end: start + text.slice(start, end).trimEnd().length, text: indent + flow };
}

/** A trace with repeats may need more lines than it had, or fewer. */
function replaceLines(
  text: string,
  items: readonly ParsedNode[],
  lines: readonly string[],
  inBrackets = false,
): Splice {
  const [start, end] = [items[0]!.range[0], items.at(-1)!.range[1]];
  const separator = inBrackets ? ", " : `\n${text.slice(text.lastIndexOf("\n", start) + 1, start)}`;
  return { start, end, text: lines.map((line) => JSON.stringify(line)).join(separator) };
}

function replaceLine(item: ParsedNode, line: string, inBrackets = false): Splice[] {
  if (isScalar(item) && sameLine(String(item.value), line)) return [];
  const plain = !inBrackets && isScalar(item) && item.type === "PLAIN";
  return [
    {
      start: item.range[0],
      end: item.range[1],
      text: plain ? stringify(line, { lineWidth: 0 }).trim() : JSON.stringify(line),
    },
  ];
}
