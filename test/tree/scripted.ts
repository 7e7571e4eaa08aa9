import fc from "fast-check";
import { trace } from "../../src/lab/spec/trace.ts";
import { readTree } from "../../src/language/read-tree.ts";
import { Source } from "../../src/language/source.ts";
import { coreVocabulary } from "../../src/tree/core.ts";
import { expand } from "../../src/tree/expand.ts";
import { standIn } from "../../src/tree/stand-in.ts";
import { Tree } from "../../src/tree/tree.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";

export const TICKS = 16;

const leafCalled = (name) => standIn(name);
const NAMES = ["A", "B", "C", "D", "E", "F"];
const vocabulary = coreVocabulary.with([...NAMES, "Guard"].map(leafCalled));

/** Trees over the scripted leaves A to F, and the built-in nodes that pass the filter. */
export function trees(keep = () => true, maxDepth = 4) {
  return arbitraryTree(
    [...coreVocabulary.definitions.filter(({ name }) => keep(name)), ...NAMES.map(leafCalled)],
    maxDepth,
  );
}

export function letters(alphabet = "SFR") {
  return fc
    .array(fc.constantFrom(...alphabet.split("")), { minLength: 1, maxLength: 24, size: "max" })
    .map((list) => list.join(""));
}

export function scripts(alphabet = "SFR") {
  return fc.record(Object.fromEntries(NAMES.map((name) => [name, letters(alphabet)])));
}

function load(tree, subtrees) {
  const source = new Source("test", {});
  const document = readTree(source, [], { tree, subtrees }, vocabulary);
  source.check();
  return expand(document, vocabulary);
}

export function traceOf(tree, script, { ticks = TICKS, seed = 0, subtrees } = {}) {
  const traced = trace({ root: load(tree, subtrees), vocabulary }, { script, seed, draws: [], exact: false }, 0.05);
  return Array.from({ length: ticks }, () => traced.next().value.line);
}

/** An agent on a clock of 0.05 s. `leaves` gives the scripted leaves their `tick` and `halt`. */
export function agentOf(tree, leaves = {}, options = {}) {
  const own = Object.entries(leaves).map(([name, leaf]) => standIn(name, leaf));
  return new Tree(load(tree), coreVocabulary.with(own)).createAgent(undefined, { tickSeconds: 0.05, ...options });
}
