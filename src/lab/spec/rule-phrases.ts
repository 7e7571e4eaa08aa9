// The phrases of a rule, such as "Dock fails", and the nodes that they name.
import { Explorer } from "../../analysis/explore/search.ts";
import { memoize } from "../../base/memoize.ts";
import type { Result } from "../../cpp/definition.ts";
import { type NodeEvent, VERBS } from "../../analysis/explore/machine.ts";
import type { ModelOptions } from "../../analysis/explore/model.ts";
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import { unknownName } from "../../base/wording.ts";
import { faultsOf } from "../../game/read-bot.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { readTreeFile } from "../../language/read-tree-file.ts";
import type { Subject } from "../../load/subject.ts";
import { isLeaf } from "../../tree/definition.ts";
import { descendants, nameOf } from "../../tree/document.ts";
import { expand, type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";

const PHRASE = /^(.+?)(?:\s+(succeeds|fails|runs|is running|is ticked|is halted|is skipped))?\s*$/is;
const ASSUMPTION = /^(.+?)\s+(never|always)\s+(succeeds|fails|runs|is skipped|skips)\s*$/is;

interface Phrase {
  readonly name: string;
  readonly what: NodeEvent["what"] | undefined;
  fail(message: string): never;
}

export function phraseOf(text: string, fail: Phrase["fail"]): Phrase {
  const [, name, verb] = PHRASE.exec(text.trim()) ?? fail("name a node here.");
  const written = verb?.toLowerCase().replace("is running", VERBS.running);
  return {
    name: name!,
    what: (Object.keys(VERBS) as NodeEvent["what"][]).find((what) => VERBS[what] === written),
    fail,
  };
}

export function resultsAssumed(
  assumptions: readonly string[],
  subject: Subject,
  refuse: (index: number, message: string) => never,
): ModelOptions["assumed"] {
  const allowed = new Map<ExpandedNode, readonly Result[]>();
  for (const [index, text] of assumptions.entries()) {
    const fail = (message: string): never => refuse(index, message);
    const [, name, when, verb] =
      ASSUMPTION.exec(text.trim()) ?? fail('write it as "Spin never fails" or "Spin always succeeds".');
    const phrase = phraseOf(`${name} ${verb!.replace(/skips/i, VERBS.skipped)}`, fail);
    const leaves = outerLeavesOf(subject);
    for (const node of nodesCalled(phrase, subject).map(withoutSubtrees)) {
      const { results } =
        leaves.get(node) ??
        fail(`only a leaf's results can be assumed, and ${name} is not one that the world decides.`);
      const left = (allowed.get(node) ?? results).filter(
        (result) => (result === phrase.what) === /always/i.test(when!),
      );
      allowed.set(node, left.length > 0 ? left : fail(`this leaves ${name} with no result that it can have.`));
    }
  }
  return allowed;
}

const outerLeavesOf = memoize(
  (subject: Subject) => new Explorer([subject], { tickSeconds: 1 }).machines[0]!.outerLeaves,
);

/** Whether it is one of the game's own leaves. The name then stands for that leaf alone, even if the tree has none. */
function isGamesLeaf(name: string, { bot, vocabulary }: Subject): boolean {
  const known = vocabulary.find(name);
  return known !== undefined && bot !== undefined && !bot.foreign && isLeaf(known) && !isBuiltIn(known);
}

/** By a leaf's or a subtree's name, a label, or a leaf's name with its options. */
function findNodes({ name, fail }: Phrase, subject: Subject): { found: ExpandedNode[]; names: string[] } {
  const { bot, dialect, root, vocabulary } = subject;
  const signatures = signaturesOf(root, vocabulary);
  // Nav2 labels a branch with the name of the action in it.
  const isLeafName =
    isGamesLeaf(name, subject) ||
    (dialect !== undefined && [...signatures.keys()].some((leaf) => nameOf(leaf) === name));
  const namesOf = (node: ExpandedNode): string[] =>
    [(isLeafName ? undefined : node.label) ?? [], node.subtree || signatures.has(node) ? nameOf(node) : []].flat();
  const nodes = descendants(root);
  const matching = (keyOf: (text: string) => string): ExpandedNode[] =>
    nodes.filter((node) => [...namesOf(node), signatures.get(node) ?? ""].some((one) => keyOf(one) === keyOf(name)));
  // In XML, two leaves may differ only in spelling.
  const exact = matching(String);
  const found = exact.length > 0 && bot?.mainName !== undefined ? exact : matching(scriptKey);
  if (!dialect && isLeafName && found.some(({ subtree }) => subtree))
    fail(`${name} is a leaf of the game and also a subtree, so it is not clear which is meant. Rename the subtree.`);
  return { found, names: [...new Set(nodes.flatMap(namesOf))] };
}

export function nodesCalled(phrase: Phrase, subject: Subject): ExpandedNode[] {
  const { found, names } = findNodes(phrase, subject);
  const verbs = /\s/.test(phrase.name) ? ' After a name may come "succeeds", "fails", "runs" or "is halted".' : "";
  return found.length > 0 || isGamesLeaf(phrase.name, subject)
    ? found
    : phrase.fail(`${unknownName("node, subtree or label", phrase.name, names)}${verbs}`);
}

/** The tree need not ask the condition anywhere: that it has stopped asking is just what a rule should catch. */
export function conditionsCalled(phrase: Phrase, subject: Subject): ExpandedNode[] {
  const { name, what } = phrase;
  if (what !== "success" && what !== "failure")
    phrase.fail('after "while", a condition succeeds or fails, or any node runs.');
  const unasked = findNodes(phrase, subject).found.length === 0 && conditionWritten(name, subject);
  if (unasked) return [unasked];
  const outerLeaves = outerLeavesOf(subject);
  const nodes = nodesCalled(phrase, subject);
  if (nodes.length === 0)
    phrase.fail(`the tree has no ${name}. After "while", name a condition with any options that it needs.`);
  return nodes.map((node) => {
    const leaf = outerLeaves.get(withoutSubtrees(node));
    if (leaf?.isCondition) return withoutSubtrees(node);
    const fix = leaf && subject.bot?.foreign ? " If it is one, declare it so, under leaves or in TreeNodesModel." : "";
    return phrase.fail(`${name} is not a condition about the world, so after "while" it can only run.${fix}`);
  });
}

/** One of the host's conditions, from text such as `PlayerNear(within=3)`. */
function conditionWritten(text: string, { vocabulary }: Subject): ExpandedNode | undefined {
  const [, name = "", options = ""] = /^([^(]*)(?:\((.*)\))?$/s.exec(text) ?? [];
  const known = vocabulary.find(name);
  if (known?.kind !== "condition" || isBuiltIn(known)) return undefined;
  let node: ExpandedNode | undefined;
  faultsOf(() => {
    const source = parseYaml(`tree: { ${known.name}: { ${options.replaceAll("=", ": ")} } }`, "");
    node = expand(readTreeFile(source, vocabulary), vocabulary);
  });
  return node;
}
