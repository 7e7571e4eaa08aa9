import type { Suite } from "../../sandbox/guest/drive-nodes.ts";
import type { NodeSource } from "../../sandbox/sandboxed-nodes.ts";
import { expectedOf } from "./reference.ts";
import { leafCountOf } from "./shapes.ts";

// Finds the first step in which a module departs from btlab's engine.

/** A node's results are what it ticks and returns. Its halting is what it halts, and all that follows from a halt. */
export type Aspect = "results" | "halting";

export interface Mismatch {
  /** With one script, which ends at the step that is wrong. */
  readonly suite: Suite;
  readonly expected: readonly string[];
  /** What happened in that step, unless the code failed in it. */
  readonly actual: string | undefined;
  readonly fault: string | undefined;
  /** Whether a fault, here or later, left some scripts untried. */
  readonly wasCutShort: boolean;
}

export type Mismatches = Partial<Record<Aspect, Mismatch>>;

/** For each aspect, the shortest of the suites' mismatches. */
export async function mismatchesIn(
  source: NodeSource,
  suites: readonly Suite[],
  seed: number,
  name: string,
): Promise<Mismatches> {
  const [expected, { fault, traces }] = [expectedOf(suites), await source.drive(suites, seed, name)];
  const cases = suites.flatMap((suite) => suite.scripts.map((script) => ({ suite, script })));
  const found: Mismatches = {};
  const sizeOf = ({ trees }: Suite, steps: number): number => 100 * steps + leafCountOf(trees);

  for (const [index, { script, suite }] of cases.entries()) {
    const [{ firstHalt, trace: wanted }, trace = []] = [expected[index]!, traces[index]];
    const isLast = fault !== undefined && index >= traces.length - 1;
    for (let step = 0; step < wanted.length; step++) {
      const actual = trace[step];
      if (actual === wanted[step]) continue;
      const [got, want] = [parseOutcome(actual), parseOutcome(wanted[step])];
      const areResultsRight = got.ticked === want.ticked && got.result === want.result;
      if (areResultsRight && got.halted === want.halted) continue;
      const aspect = areResultsRight || step > firstHalt || script[step]![2] === "" ? "halting" : "results";
      const best = found[aspect];
      if (!best || sizeOf(suite, step + 1) < sizeOf(best.suite, best.expected.length))
        found[aspect] = {
          suite: { ...suite, scripts: [script.slice(0, step + 1)] },
          expected: wanted.slice(0, step + 1),
          actual,
          fault: actual === undefined ? (fault ?? "its code changed the sandbox's own functions") : undefined,
          wasCutShort: fault !== undefined,
        };
      if (!areResultsRight) break;
    }
    if (isLast) break;
  }
  // A fault in halting ended the run, and must not leave the results untested.
  const rest = fault !== undefined && !found.results && withoutHalts(suites);
  return rest ? { ...(await mismatchesIn(source, rest, seed, name)), ...found } : found;
}

/** A fault ends the driving, so the scripts after it may hold a shorter mismatch. It is looked for in their first steps. */
export async function shortestMismatchesIn(
  source: NodeSource,
  suites: readonly Suite[],
  seed: number,
  name: string,
): Promise<Mismatches> {
  const found = await mismatchesIn(source, suites, seed, name);
  const steps = found.results?.wasCutShort ? found.results.expected.length - 1 : 0;
  if (steps === 0) return found;
  const shorter = suites.map((suite) => ({ ...suite, scripts: suite.scripts.map((script) => script.slice(0, steps)) }));
  return { ...found, ...(await shortestMismatchesIn(source, shorter, seed, name)) };
}

/** The scripts up to their first halts. Nothing, if they have none. */
function withoutHalts(suites: readonly Suite[]): Suite[] | undefined {
  const expected = expectedOf(suites);
  if (expected.every(({ firstHalt }) => firstHalt === Infinity)) return undefined;
  let index = 0;
  return suites.map((suite) => ({
    ...suite,
    scripts: suite.scripts.map((script) => script.slice(0, expected[index++]!.firstHalt)),
  }));
}

/** The order in which leaves are halted is left open. */
export function parseOutcome(text = "::"): { ticked: string; result: string; halted: string } {
  const [ticked = "", result = "", halted = ""] = text.split(":");
  return { ticked, result, halted: halted.split("").toSorted().join("") };
}
