// What BehaviorTree.CPP refuses to load, although the tree's meaning is clear. `check` fails on these, and the rest goes on.
import { distance } from "fastest-levenshtein";
import { quote } from "../../base/wording.ts";
import { DIALECTS, type Dialect } from "../../cpp/dialects.ts";
import { isOn, isPortName } from "../../cpp/scope.ts";
import { descendants } from "../../tree/document.ts";
import type { Unread } from "../read-tree-file.ts";
import type { Element } from "./parse-xml.ts";
import { KINDS, type NodeModel, type Project } from "./project.ts";
import { refusal, withoutLabels } from "./unread.ts";

const LATEST = "BehaviorTree.CPP 4.10";
const RENAMED: Readonly<Record<string, string>> = {
  SequenceStar: "SequenceWithMemory",
  RetryUntilSuccesful: "RetryUntilSuccessful",
};

export function nameIn({ attributes, tag }: Element): string {
  return KINDS.has(tag) || isUse(tag) ? (attributes["ID"] ?? "") : tag;
}

export function isUse(tag: string): boolean {
  return tag === "SubTree" || tag === "SubTreePlus";
}

/** Each port that a model lacks, with any that it looks like a typo for. A model that lists no ports only gives a node's kind. */
export function portsNotIn(
  model: NodeModel | undefined,
  attributes: Element["attributes"],
): { port: string; likely?: string }[] {
  const ports = Object.keys(model?.kind ? model.directions : {});
  const given = Object.keys(withoutLabels(attributes)).filter((port) => isPortName(port) && port !== "ID");
  const unused = ports.filter((port) => !given.includes(port));
  return given
    .filter((port) => ports.length > 0 && !ports.includes(port))
    .map((port) => ({ port, likely: unused.find((one) => isSlipFor(port, one)) }));
}

function isSlipFor(written: string, meant: string): boolean {
  return distance(written.toLowerCase(), meant.toLowerCase()) <= (meant.length > 4 ? 2 : 1);
}

export function refusalsIn({ models }: Project, trees: ReadonlyMap<string, Element>, dialect: Dialect): Unread[] {
  const elementsOf = (tree: Element): Element[] => descendants(tree.children[0]!);
  const used = new Set([...trees.values()].flatMap(elementsOf).map(nameIn));
  const unused = [...trees.keys()].filter((id) => !used.has(id));

  function* inEither(element: Element, treeId: string): Generator<string> {
    const name = nameIn(element);
    const model = models.get(name);
    const meant = isUse(element.tag) && !trees.has(name) && !model && unused.find((id) => isSlipFor(name, id));
    if (meant && meant !== treeId) yield `no tree has the ID ${quote(name)}. Did you mean ${meant}?`;
    for (const { likely, port } of dialect.nodes.has(name) ? [] : portsNotIn(model, element.attributes))
      if (likely) yield `the model of ${name} has no port ${quote(port)}. Did you mean ${likely}?`;
  }

  function* inVersion4(element: Element): Generator<string> {
    const { attributes, children, tag } = element;
    const name = nameIn(element);
    if (name === tag && "ID" in attributes) yield `<${tag}> cannot have an ID. A label is written as name.`;
    if (!KINDS.has(tag)) yield* nameProblem(name);
    if (DIALECTS.some((other) => !other.base && other.nodes.has(name)) && !dialect.nodes.has(name) && !models.has(name))
      yield `version 4 has no ${name}. Use ${RENAMED[name] ?? "Precondition"}, or declare your own in TreeNodesModel.`;
    const explicit = name === "ReactiveSequence" && children.find((child) => KINDS.has(child.tag));
    if (explicit)
      yield `${LATEST} cannot load <${explicit.tag}> directly under ReactiveSequence. Write <${nameIn(explicit)}> there.`;
    if (name === "ReactiveSequence" && children.filter((child) => child.tag === "AsyncSequence").length > 1)
      yield "a ReactiveSequence can hold only one AsyncSequence.";
    const model = tag === "SubTree" && !isOn(attributes["_autoremap"]) ? models.get(name) : undefined;
    for (const port of Object.keys(model && !model.kind ? model.directions : {}))
      if (!Object.hasOwn(attributes, port) && !Object.hasOwn(model!.defaults, port))
        yield `${name} needs the port ${port}, since its model gives that no default.`;
  }

  function* nameProblem(name: string): Generator<string> {
    const odd = /[\s<>&"'/\\:*?|.]/.exec(name)?.[0];
    if (odd) yield `${LATEST} allows no ${quote(odd)} in the name of a node or a tree.`;
    if (/^[Rr]oot$/.test(name)) yield `${LATEST} keeps the name ${name} for itself.`;
  }

  return [...trees].flatMap(([id, tree]) => {
    const elements = elementsOf(tree);
    const found = elements.flatMap((element) => Array.from(inEither(element, id), (text) => refusal(element.at, text)));
    if (dialect.version === 3) return found;
    const labels = new Set<string>();
    for (const element of elements) {
      const label = element.tag === "SubTree" && element.attributes["name"];
      if (label && labels.has(label))
        found.push(refusal(element.at, `two subtrees here have the name ${quote(label)}.`));
      if (label) labels.add(label);
      found.push(...Array.from(inVersion4(element), (text) => refusal(element.at, text)));
    }
    const isTaken = dialect.nodes.has(id) || models.get(id)?.kind;
    const own = [...nameProblem(id), ...(isTaken ? [`a tree cannot have the name of the node ${id}.`] : [])];
    return [...found, ...own.map((text) => refusal(tree.at, text))];
  });
}
