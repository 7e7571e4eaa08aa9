// A path through the explorer's states, told tick by tick or turned into a script.
import { runsOf } from "../../base/runs.ts";
import { plural } from "../../base/wording.ts";
import { nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { scriptKey } from "../signature.ts";
import { type Next, VERBS } from "./machine.ts";
import { type Result, RESULT_LETTERS } from "../../cpp/definition.ts";
import type { Written } from "./xml/witness.ts";
import type { Incomplete } from "./search.ts";
import type { Range, TreeEvent, Turn } from "./turns.ts";

/** Says where a node of one of the trees is written. */
export type PlaceOf = (node: ExpandedNode, tree: number) => string;

/** All that the first tree needs to do the same again. */
export interface Scenario extends Partial<Written> {
  readonly ticks: number;
  /** Letters, by the name of a leaf or a question. */
  readonly script: Readonly<Record<string, string>>;
  readonly draws: readonly number[];
  /** Whether the library throws in the last tick. */
  readonly throws: boolean;
}

export function pathTo(last: Turn): Turn[] {
  const path: Turn[] = [];
  for (let turn: Turn | undefined = last; turn; turn = turn.previous) path.push(turn);
  return path.reverse();
}

export function scenarioOf(path: readonly Turn[]): Scenario {
  const events = path.flatMap((turn) => turn.events);
  const script = new Map<string, [name: string, letters: string]>();
  for (const { tree, next, reply } of events) {
    const name = tree === 0 && "scriptedAs" in next ? next.scriptedAs : undefined;
    if (name === undefined) continue;
    const [spelling, letters] = script.get(scriptKey(name)) ?? [name, ""];
    script.set(scriptKey(name), [spelling, letters + (RESULT_LETTERS[reply as Result] ?? reply)]);
  }
  const { moments, tick } = path.at(-1)!;
  return {
    ticks: tick,
    throws: moments[0]!.next.kind === "throw",
    script: Object.fromEntries(script.values()),
    draws: [...new Map(drawsIn(events)).values()],
  };
}

/** By their place in the stream. When both trees take the same number, the later of the two has the narrower range for it. */
function drawsIn(events: readonly TreeEvent[]): [number, number][] {
  const counts = [0, 0];
  return events.flatMap(({ tree, next, reply }): [number, number][] =>
    next.kind === "draw" ? [[counts[tree]!++, numberIn(reply as Range)]] : [],
  );
}

/** A number well inside the range, with few digits. */
function numberIn([low, high]: Range): number {
  const middle = (low + high) / 2;
  const digits = Array.from({ length: 16 }, (_, index) => Number(middle.toFixed(index + 1)));
  return digits.find((value) => Math.abs(value - middle) <= (high - low) / 4) ?? middle;
}

/** The path as lines, with a column for each tree's places. Ticks that go alike are told once. */
export function describePath(last: Turn, placeOf: PlaceOf, ending: readonly string[]): string[] {
  const path = pathTo(last);
  const numbers = new Map(drawsIn(path.flatMap(({ events }) => events)));
  const counts = [0, 0];
  const ticks: string[][][] = Array.from({ length: last.tick }, () => []);
  for (const { events, previous } of path) {
    for (const { tree, next, reply } of events) {
      const rows = ticks[previous!.tick - 1]!;
      const text =
        next.kind === "draw"
          ? `${nameOf(next.node)} draws ${numbers.get(counts[tree]!++)}`
          : describeEvent(next, reply as Result);
      if (text === "") continue;
      const place = next.kind === "end" ? "" : placeOf(next.node, tree);
      // One row serves both trees, if the other has met the same since this one's last row.
      const shared = rows
        .slice(rows.findLastIndex((row) => row[tree + 1] !== undefined) + 1)
        .find((row) => row[0] === text);
      if (!shared) rows.push([text]);
      (shared ?? rows.at(-1)!)[tree + 1] = place;
    }
  }
  const width = ticks.flat().reduce((most, [text]) => Math.max(most, Math.min(60, text!.length)), 0);
  const placeWidth = ticks.flat().reduce((most, [, place = ""]) => Math.max(most, place.length), 0);
  const told = ticks.map((rows) =>
    rows.map(([text, first = "", second = ""]) =>
      `  ${text!.padEnd(width)}  ${first.padEnd(placeWidth)}  ${second}`.trimEnd(),
    ),
  );
  told.at(-1)!.push(...ending.map((line) => `  ${line}`));
  return runsOf(told, (lines) => lines.join("\n")).flatMap(({ item, start, count }) => [
    count === 1 ? `tick ${start + 1}` : `ticks ${start + 1} to ${start + count}, each`,
    ...item,
  ]);
}

function describeEvent(next: Next, status: Result): string {
  if (next.kind === "choice") return next.options.get(status)!;
  if (next.kind === "leaf" && next.leaf.wording) return next.leaf.wording[status]!;
  if (next.kind === "end") return `the tree ${VERBS[next.status]}`;
  return "leaf" in next ? `${next.leaf.signature} ${VERBS[next.kind === "halt" ? "halted" : status]}` : "";
}

export function describeIncomplete({ node, reason, ticks, tree = 0 }: Incomplete, placeOf: PlaceOf): string[] {
  const cause = node ? `${placeOf(node, tree)}: ${reason}` : reason;
  if (ticks === undefined) return [cause];
  return [
    cause,
    ticks > 0
      ? `Every scenario of up to ${plural(ticks, "tick")} was covered.`
      : "Not even the first tick was wholly covered.",
  ];
}

export function describeAssumptions(verdict: string, assumptions: readonly string[]): string[] {
  return assumptions.length > 0 ? [`${verdict} assumes:`, ...assumptions.map((line) => `- ${line}`)] : [];
}

/** Whether a path ticks an action that has finished and has not been reset. Only a plain action then runs again. */
export function ticksWithoutReset(last: Turn): boolean {
  return pathTo(last).some(({ moments }) => moments.some(({ next }) => next.kind === "leaf" && next.held));
}

/** The nodes that btlab does not know, and that take some step on a path. */
export function unknownNodesOn(last: Turn): string[] {
  const nexts = pathTo(last).flatMap(({ events }) => events.map(({ next }) => next));
  return [...new Set(nexts.flatMap((next) => (next.kind === "choice" ? (next.scriptedAs ?? []) : [])))];
}
