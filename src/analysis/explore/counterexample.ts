// A path through the explorer's states, told tick by tick or turned into a script.
import { runsOf } from "../../base/runs.ts";
import { plural } from "../../base/wording.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import { nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { LETTERS, type Status } from "../../tree/status.ts";
import { scriptKey } from "../signature.ts";
import { type Next, VERBS } from "./machine.ts";
import type { Model } from "./model.ts";
import type { Incomplete } from "./search.ts";
import type { Range, TreeEvent, Turn } from "./turns.ts";

/** Says where a node of one of the trees is written. */
export type PlaceOf = (node: ExpandedNode, tree: number) => string;

/** All that the first tree needs to do the same again. */
export interface Scenario {
  readonly ticks: number;
  /** Letters, by the name of a leaf. A built-in leaf goes by its signature, so that its other uses still really run. */
  readonly script: Readonly<Record<string, string>>;
  readonly draws: readonly number[];
}

export function pathTo(last: Turn): Turn[] {
  const path: Turn[] = [];
  for (let turn: Turn | undefined = last; turn; turn = turn.previous) path.push(turn);
  return path.reverse();
}

export function scenarioOf(last: Turn, { vocabulary }: Model): Scenario {
  const events = pathTo(last).flatMap((turn) => turn.events);
  const script = new Map<string, [name: string, letters: string]>();
  for (const { tree, next, reply } of events) {
    if (tree !== 0 || next.kind !== "leaf") continue;
    const isOurs = isBuiltIn(vocabulary.get(next.node.type));
    if (isOurs && !next.leaf.isCondition) continue;
    const name = isOurs ? next.leaf.signature : nameOf(next.node);
    const [spelling, letters] = script.get(scriptKey(name)) ?? [name, ""];
    script.set(scriptKey(name), [spelling, letters + LETTERS[reply as Status]]);
  }
  return {
    ticks: last.tick,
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
          : describeEvent(next, reply as Status);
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

function describeEvent(next: Next, status: Status): string {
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
