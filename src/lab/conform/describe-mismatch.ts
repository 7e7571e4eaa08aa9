import { figure, table } from "../../base/wording.ts";
import { LEAF_NAMES, type Suite, TICK_SECONDS } from "../../sandbox/guest/drive-nodes.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { descendants } from "../../tree/document.ts";
import { type Mismatch, parseOutcome } from "./judge.ts";
import { describeShapes } from "./shapes.ts";

// A mismatch, step by step, in the notation of spec files.

const SHARED_STATE =
  "each instance of a node has its own state. This run goes wrong only after other runs, so move the node's variables inside its function.";

/** `isAfterOthers` says that the same run is right in a module that has just been loaded. */
export function describeMismatch(
  node: NodeDefinition,
  { actual, expected, fault, suite }: Mismatch,
  isAfterOthers = false,
): string[] {
  const [script, trees] = [suite.scripts[0]!, describeShapes(suite.trees)];
  const hasClock = suite.trees.some((tree) => descendants(tree).some(({ options = {} }) => "seconds" in options));
  const rows = script.map(([tree, tick, results], step) => [
    [
      `${step + 1}. ${results ? "tick" : "halt"}`,
      ...(trees.length > 1 ? [tree ? "the second" : "the first"] : []),
      ...(hasClock ? [`at ${figure(tick * TICK_SECONDS, 2)} s`] : []),
    ].join(" "),
    step === script.length - 1 ? "expected" : "",
    describeOutcome(expected[step]!, results),
  ]);
  return [
    trees.join(" beside ") + (suite.isRenaming ? ", with the leaves named in the order that each run draws" : ""),
    ...table([...rows, ["", "but got", fault ?? describeOutcome(actual!, script.at(-1)![2])]], 3).map(
      (line) => `  ${line}`,
    ),
    ...(fault === undefined ? [`Rule: ${isAfterOthers ? SHARED_STATE : ruleFor(node, suite, expected, actual!)}`] : []),
  ];
}

function describeOutcome(outcome: string, results: string): string {
  const { halted, result, ticked } = parseOutcome(outcome);
  const events = [
    ...Array.from(ticked.slice(0, 20), (name) => `${name}:${results[LEAF_NAMES.indexOf(name)] ?? "F"}`),
    ...Array.from(halted, (name) => `halt:${name}`),
  ];
  return [...events, ...(results ? [`=> ${result}`] : [])].join(" ") || "nothing";
}

function ruleFor(node: NodeDefinition, { scripts, trees }: Suite, expected: readonly string[], actual: string): string {
  const [want, got] = [parseOutcome(expected.at(-1)), parseOutcome(actual)];
  const earlier = expected.slice(0, -1).map((outcome) => parseOutcome(outcome).result);
  if (new Set(got.ticked).size < got.ticked.length) return "a tick reaches each child at most once.";
  if (new Set(scripts[0]!.map(([tree]) => tree)).size > 1) return "each instance of a node has its own state.";
  if (want.ticked === got.ticked && want.result === got.result) {
    if (got.halted.split("").some((name) => !want.halted.includes(name)))
      return "a child is halted only if it is abandoned. One that goes on must not start again.";
    return want.result === "R"
      ? "a running child that is dropped is halted, in that same tick."
      : "when a node finishes or is halted, its running children are halted.";
  }
  if (earlier.includes("-"))
    return node.keepsProgress
      ? "it keeps its timer when it is halted."
      : "a node that is halted forgets its place, its count and its timer.";
  const isNested = trees[0]!.children.some(({ type }) => type !== undefined);
  if (!isNested && !node.keepsProgress && earlier.some((result) => result !== "R"))
    return "once a node has finished, its next tick starts afresh.";
  return `this is what ${node.name} does. ${exactRuleOf(node)}`;
}

const FINE_PRINT: Readonly<Record<string, string>> = {
  sequence:
    "It returns the last result. If that leaves a later child running from an earlier tick, it halts that child.",
  selector:
    "It returns the last result. If that leaves a later child running from an earlier tick, it halts that child.",
  not: "It is running while its child is.",
  stepSequence: "It ends in the tick of its last child.",
  stepSelector: "It ends in the tick of its last child.",
  randomSequence: "Every order is equally likely, and it keeps the order while it runs.",
  randomSelector: "Every order is equally likely, and it keeps the order while it runs.",
  parallel:
    "It fails once `failures` children have failed, or `successes` can no longer be reached. It succeeds once `successes` have succeeded.",
  timeout:
    "It ticks its child first, even when the time is up. The time counts from the first tick of its run, by the host's clock.",
  cooldown: "The time is by the host's clock, and goes on while it is not ticked. A halt does not end the rest.",
  throttle: "The time is by the host's clock, and goes on while it is not ticked. A halt does not end the rest.",
};

/** Its description, with all that a correct implementation could otherwise read in another way. */
export function exactRuleOf({ description, name }: NodeDefinition): string {
  return [description, FINE_PRINT[name] ?? []].flat().join(" ");
}
