import { describeIncomplete, describePath } from "../../analysis/explore/counterexample.ts";
import { assumptionsOf } from "../../analysis/explore/decide.ts";
import { type NodeEvent, VERBS } from "../../analysis/explore/machine.ts";
import { Model } from "../../analysis/explore/model.ts";
import { findHappening, type Happening } from "../../analysis/explore/rule.ts";
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import { printable } from "../../base/diagnostic.ts";
import { listed, plural, unknownName } from "../../base/wording.ts";
import { faultsOf } from "../../game/read-bot.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { readTreeFile } from "../../language/read-tree-file.ts";
import { readWith } from "../../language/schema.ts";
import { placeIn, type Subject } from "../../load/subject.ts";
import { isLeaf } from "../../tree/definition.ts";
import { descendants, nameOf } from "../../tree/document.ts";
import { expand, type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import type { CaseSubject, Located, Subjects } from "./load-subject.ts";
import { ruleCaseSchema } from "./schema.ts";
import type { Verdict } from "./verdict.ts";

/** A claim about every scenario. */
export interface RuleCase extends Located, CaseSubject {
  readonly name: string;
  /** Whether it must never happen, as opposed to being possible. */
  readonly isForbidden: boolean;
  readonly happening: Happening;
  /** As in "Drive is ticked while BatteryOk fails". */
  readonly wording: string;
}

const PHRASE = /^(.+?)(?:\s+(succeeds|fails|runs|is running|is ticked|is halted))?\s*$/is;

interface Phrase {
  readonly name: string;
  readonly what: NodeEvent["what"] | undefined;
  fail(message: string): never;
}

export async function loadRuleCase(located: Located, data: unknown, subjects: Subjects): Promise<RuleCase> {
  const { game, source, path } = located;
  const fields = readWith(source, ruleCaseSchema(game), data, path);
  const key = fields.never ? "never" : "can";
  if (!fields[key] || (fields.never && fields.can))
    source.fail(source.valueAt(path), 'a rule has either "never" or "can", and says what after it.');
  const about = await subjects.of(located, fields);
  const [event, ...others] = ([key, "while"] as const).flatMap((part) =>
    (fields[part] ?? []).map((text, index) =>
      phraseOf(text, (message) => source.fail(source.valueAt([...path, part, index]), message)),
    ),
  );
  const { subject } = about;
  const what = event!.what ?? "ticked";
  const states = others.map((phrase) => ({ ...phrase, what: phrase.what ?? ("success" as const) }));
  const happening = {
    nodes: nodesCalled(event!, subject),
    what,
    conditions: states
      .filter((state) => state.what !== "running")
      .map((state) => ({ nodes: conditionsCalled(state, subject), holds: state.what === "success" })),
    running: states.filter((state) => state.what === "running").map((state) => nodesCalled(state, subject)),
  };
  const meanwhile = listed(states.map((state) => `${state.name} ${VERBS[state.what]}`));
  const wording = `${event!.name} ${VERBS[what]}${meanwhile && ` while ${meanwhile}`}`;
  return {
    ...located,
    ...about,
    name: fields.name ?? `${key}: ${wording}`,
    isForbidden: key === "never",
    happening,
    wording,
  };
}

function phraseOf(text: string, fail: Phrase["fail"]): Phrase {
  const [, name, verb] = PHRASE.exec(text.trim()) ?? fail("name a node here.");
  const written = verb?.toLowerCase().replace("is running", VERBS.running);
  return {
    name: name!,
    what: (Object.keys(VERBS) as NodeEvent["what"][]).find((what) => VERBS[what] === written),
    fail,
  };
}

/** Whether it is one of the game's own leaves. The name then stands for that leaf alone, even if the tree has none. */
function isGamesLeaf(name: string, { bot, vocabulary }: Subject): boolean {
  const known = vocabulary.find(name);
  return known !== undefined && bot !== undefined && !bot.foreign && isLeaf(known) && !isBuiltIn(known);
}

/** By a leaf's or a subtree's name, a label, or a leaf's name with its options. */
function findNodes({ name, fail }: Phrase, subject: Subject): { found: ExpandedNode[]; names: string[] } {
  const { bot, root, vocabulary } = subject;
  const signatures = signaturesOf(root, vocabulary);
  const isLeafName = isGamesLeaf(name, subject);
  const namesOf = (node: ExpandedNode): string[] =>
    [(isLeafName ? undefined : node.label) ?? [], node.subtree || signatures.has(node) ? nameOf(node) : []].flat();
  const nodes = descendants(root);
  const matching = (keyOf: (text: string) => string): ExpandedNode[] =>
    nodes.filter((node) => [...namesOf(node), signatures.get(node) ?? ""].some((one) => keyOf(one) === keyOf(name)));
  // In XML, two leaves may differ only in spelling.
  const exact = matching(String);
  const found = exact.length > 0 && bot?.mainName !== undefined ? exact : matching(scriptKey);
  if (isLeafName && found.some(({ subtree }) => subtree))
    fail(`${name} is a leaf of the game and also a subtree, so it is not clear which is meant. Rename the subtree.`);
  return { found, names: [...new Set(nodes.flatMap(namesOf))] };
}

function nodesCalled(phrase: Phrase, subject: Subject): ExpandedNode[] {
  const { found, names } = findNodes(phrase, subject);
  const verbs = /\s/.test(phrase.name) ? ' After a name may come "succeeds", "fails", "runs" or "is halted".' : "";
  return found.length > 0 || isGamesLeaf(phrase.name, subject)
    ? found
    : phrase.fail(`${unknownName("node, subtree or label", phrase.name, names)}${verbs}`);
}

/** The tree need not ask the condition anywhere: that it has stopped asking is just what a rule should catch. */
function conditionsCalled(phrase: Phrase, subject: Subject): ExpandedNode[] {
  const { name, what } = phrase;
  if (what !== "success" && what !== "failure")
    phrase.fail('after "while", a condition succeeds or fails, or any node runs.');
  const unasked = findNodes(phrase, subject).found.length === 0 && conditionWritten(name, subject);
  if (unasked) return [unasked];
  const { outerLeaves } = new Model(subject, [subject]);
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

export function runRuleCase(specCase: RuleCase, limit?: number): Verdict {
  const { game, happening, isForbidden, path, source, subject, wording } = specCase;
  const options = { tickSeconds: 1 / game.ticksPerSecond, limit };
  // Plain leaves can play any path that stateful ones can, so what can happen with those can happen with both.
  const { explorer, found, incomplete } = findHappening(
    subject,
    happening,
    options,
    isForbidden ? "plain" : "stateful",
  );
  const proved = { specCase, assumptions: subject.isForeign ? assumptionsOf([subject], explorer) : [] };
  const placeOf = (node: ExpandedNode): string => placeIn(subject, node);
  const failed = (lines: readonly string[]): Verdict => ({
    specCase,
    failure: { at: source.valueAt(path), text: lines.map(printable).join("\n") },
  });
  if (incomplete) {
    const counterexample = incomplete.counterexample
      ? describePath(incomplete.counterexample, placeOf, [`Now perhaps ${wording}.`])
      : [];
    return {
      ...failed(["Undecided.", ...describeIncomplete(incomplete, placeOf), ...counterexample]),
      isUndecided: true,
    };
  }
  if (!found) return isForbidden ? proved : failed([`In no scenario does it happen that ${wording}.`]);
  if (!isForbidden) return proved;
  const unasked =
    happening.conditions.length > 0
      ? [
          "A condition can change in each tick, and after any action that succeeds or runs, whether or not it is checked.",
        ]
      : [];
  return failed([
    `Broken, in ${plural(found.tick, "tick")} at the soonest:`,
    ...describePath(found, placeOf, [`Now ${wording}.`]),
    ...unasked,
  ]);
}
