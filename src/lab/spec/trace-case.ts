import { isDeepStrictEqual } from "node:util";
import { scriptKey } from "../../analysis/signature.ts";
import { printable } from "../../base/diagnostic.ts";
import { plural } from "../../base/wording.ts";
import type { Plain } from "../../cpp/value.ts";
import { blamingGame } from "../../game/faults.ts";
import { drawTree } from "../../language/draw-tree.ts";
import type { Path } from "../../language/source.ts";
import { exploreOptionsOf, readingsOf, type Subject } from "../../load/subject.ts";
import { askForDialect } from "../dialects.ts";
import type { TraceCase } from "./load-spec.ts";
import { lettersIn, shortenLines, splitRepeat } from "./repeats.ts";
import { MAX_SPEC_TICKS } from "./schema.ts";
import { CannotTick, LibraryThrows, type TracedTick } from "./script.ts";
import { trace } from "./trace.ts";
import type { Verdict } from "./verdict.ts";

export function runTraceCase(specCase: TraceCase): Verdict {
  const verdicts = readingsOf(specCase.subject).map((subject) => ({ subject, verdict: traceOf(specCase, subject) }));
  const outcomeOf = ({ actual, actualBlackboard, failure }: Verdict): unknown => [!failure, actual, actualBlackboard];
  const { verdict: first } = verdicts[0]!;
  if (verdicts.every(({ verdict }) => isDeepStrictEqual(outcomeOf(verdict), outcomeOf(first)))) return first;
  const outcomes = verdicts.map(
    ({ subject, verdict }) => [[subject], verdict.failure ? "it fails" : "it passes"] as const,
  );
  const { failure } = verdicts.find(({ verdict }) => verdict.failure)!.verdict;
  return {
    specCase,
    isUndecided: true,
    failure: { ...failure!, text: `${askForDialect(outcomes)}\n${failure!.text}` },
  };
}

function traceOf(specCase: TraceCase, subject: Subject): Verdict {
  const { beforeThrow, blackboard, exact, game, path, script, source, throws } = specCase;
  const expect = specCase.expect
    .map(splitRepeat)
    .flatMap(({ line, count }, item) => Array.from({ length: count }, () => ({ line, item })));
  const lengths = Object.values(script).map((letters) => lettersIn(letters).reduce((sum, { count }) => sum + count, 0));
  const unfilled = specCase.ticks ?? Math.min(MAX_SPEC_TICKS, Math.max(1, ...lengths, ...specCase.inputs.keys()));
  const length = expect.length || (throws ? 0 : unfilled);
  const { actions, tickSeconds } = exploreOptionsOf(game, subject);
  const ticks = trace(subject, { ...specCase, actions }, tickSeconds);
  const isSame = exact ? sameButForSpaces : sameLine;
  const actual: string[] = [];
  const held = new Map<number, NonNullable<TracedTick["blackboard"]>>();
  const exercised = new Set<string>();
  let failure: Verdict["failure"];
  let isBlackboardWrong = false;
  const fail = (at: Path, ...lines: string[]): void =>
    void (failure ??= { at: source.valueAt([...path, ...at]), text: lines.join("\n") });
  const contrast = (expected: string, found: string): string[] => [
    `  expected  ${printable(expected)}`,
    `  actual    ${printable(found)}`,
  ];

  if (length > expect.length)
    failure = { at: source.keyAt([...path, "expect"]), text: "expect is empty. Run with --update to fill it in." };
  try {
    for (let tick = 1; tick <= length; tick++) {
      const { line, notes, marks, blackboard: entries = {} } = blamingGame(game, () => ticks.next().value);
      const [expected, wanted] = [expect[tick - 1], blackboard.get(tick)];
      for (const mark of marks) exercised.add(mark.join(" "));
      if (expected && !failure && !isSame(expected.line, line)) {
        const drawing = drawTree(subject.root, subject.vocabulary, (node) => notes.get(node.index) ?? "");
        fail(["expect", expected.item], `tick ${tick}`, ...contrast(expected.line, line), "", drawing);
      }
      if (wanted) held.set(tick, entries);
      if (wanted && !holdsJust(wanted, entries)) {
        isBlackboardWrong = true;
        fail(
          ["blackboard"],
          `the blackboard after tick ${tick}`,
          ...contrast(describeEntries(wanted), describeEntries(entries)),
        );
      }
      actual.push(line);
    }
    const beyond = [...blackboard.keys()].find((tick) => tick > length);
    if (beyond)
      fail(["blackboard"], `blackboard has tick ${beyond}, and the trace has only ${plural(length, "tick")}.`);
    if (throws) fail(["throws"], `tick ${length + 1}`, ...contrast("the library throws", ticks.next().value.line));
  } catch (error) {
    if (!(error instanceof CannotTick)) throw error;
    const tick = `tick ${actual.length + 1}`;
    if (!throws || actual.length < length || !(error instanceof LibraryThrows)) {
      const expected = exact && expect[actual.length];
      fail(
        [],
        printable(`${tick}: ${error.message}`),
        ...(expected ? [printable(`  expected  ${expected.line}`)] : []),
      );
      return { specCase, failure };
    }
    for (const mark of error.marks) exercised.add(mark.join(" "));
    if (beforeThrow !== undefined && !isSame(beforeThrow, error.before))
      fail(["beforeThrow"], `${tick}, before it throws`, ...contrast(beforeThrow, error.before));
  }
  return {
    specCase,
    failure,
    exercised,
    actual: expect.length > specCase.expect.length ? shortenLines(actual) : actual,
    ...(isBlackboardWrong && { actualBlackboard: held }),
  };
}

/** `true` and `false` are 1 and 0, as in the library. */
function holdsJust(wanted: Readonly<Record<string, Plain>>, entries: Readonly<Record<string, Plain>>): boolean {
  const isEqual = (one: Plain, other: Plain | undefined): boolean =>
    typeof one === "string"
      ? one === other
      : typeof other === "number" && (Number(one) === other || Object.is(one, other));
  const keys = Object.keys(wanted);
  return keys.length === Object.keys(entries).length && keys.every((key) => isEqual(wanted[key]!, entries[key]));
}

function describeEntries(entries: Readonly<Record<string, Plain>>): string {
  const told = Object.entries(entries).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? JSON.stringify(value) : value}`,
  );
  return `{ ${told.sort().join(", ")} }`;
}

/** In XML, two leaves may differ only in spelling. */
function sameButForSpaces(first: string, second: string): boolean {
  return first.replace(/\s+/g, "") === second.replace(/\s+/g, "");
}

export function sameLine(first: string, second: string): boolean {
  return scriptKey(first) === scriptKey(second);
}
