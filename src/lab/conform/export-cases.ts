import {
  LEAF_NAMES,
  type ScriptStep,
  type Suite,
  TICK_SECONDS,
  type TreeShape,
} from "../../sandbox/guest/drive-nodes.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import type { Status } from "../../tree/status.ts";
import { sampleOf } from "./conform.ts";
import { parseOutcome } from "./judge.ts";
import { type Expected, expectedOf } from "./reference.ts";
import { isRandom } from "./shapes.ts";
import { shortSuitesOf } from "./short-cases.ts";

// The cases as JSON, for an engine in another language to replay in its own tests.

const STATUS_OF: Readonly<Record<string, Status>> = { S: "success", F: "failure", R: "running" };

/** One case to a line. */
export function casesJson(nodes: readonly NodeDefinition[], seed = 1): string {
  const nestable = nodes.filter((node) => !isRandom(node));
  const cases = nodes.flatMap((node) => {
    const nested = isRandom(node) ? [] : sampleOf(node, nestable, 2, seed).suites;
    const suites = [...shortSuitesOf(node), ...sampleOf(node, [], 0, seed).suites, ...nested];
    const expected = expectedOf(suites);
    return suites
      .flatMap((suite) => suite.scripts.map((script) => ({ suite, script })))
      .map(({ script, suite }, index) => JSON.stringify(caseOf(node, suite, script, expected[index]!)));
  });
  return `{"format":"btlab conformance 1","tickSeconds":${TICK_SECONDS},"cases":[\n${cases.join(",\n")}\n]}\n`;
}

function caseOf(
  { name }: NodeDefinition,
  { isRenaming, trees }: Suite,
  script: readonly ScriptStep[],
  { firstHalt, trace }: Expected,
): object {
  let leaf = 0;
  const plain = ({ children, options, type }: TreeShape): object =>
    type === undefined ? { leaf: LEAF_NAMES[leaf++] } : { type, options, children: children.map(plain) };
  const steps = script.map(([tree, tick, letters], step) => {
    const { halted, result, ticked } = parseOutcome(trace[step]);
    const results = Array.from(ticked, (own) => [own, STATUS_OF[letters[LEAF_NAMES.indexOf(own)]!]]);
    return {
      do: letters ? "tick" : "halt",
      tree,
      seconds: Number((tick * TICK_SECONDS).toFixed(2)),
      results: Object.fromEntries(results) as object,
      ticked: ticked.split(""),
      status: STATUS_OF[result],
      halted: halted.split(""),
      ...(step > firstHalt && { restsOnHalting: true }),
    };
  });
  return { node: name, trees: trees.map(plain), ...(isRenaming && { anyOrder: true }), steps };
}
