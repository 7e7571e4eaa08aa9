import { distance } from "fastest-levenshtein";
import { plural, quote, unknownName } from "../../base/wording.ts";
import { isLeaf, type NodeDefinition, type NodeKind } from "../../tree/definition.ts";
import { descendants, nameOf, type TreeNode, type XmlDetails } from "../../tree/document.ts";
import type { Options, OptionValue } from "../../tree/option.ts";
import { optionProblem } from "../../tree/option-problem.ts";
import { standIn } from "../../tree/stand-in.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { builtInVocabulary, isBuiltIn } from "../built-in.ts";
import { declaredLeaf, type DeclaredLeaf } from "../declared-leaves.ts";
import type { Unread } from "../read-tree-file.ts";
import type { Source } from "../source.ts";
import { treeHasher } from "./hash-trees.ts";
import { CPP_NODES, CPP_PREFIX, OUR_PREFIX, SAME_AS_OURS } from "./nodes.ts";
import { CUSTOM_REASON, obstacleTo, SCRIPT_ATTRIBUTES, scriptAttributesOf } from "./obstacles.ts";
import type { Element } from "./parse-xml.ts";
import { keyIn, parsePort } from "./ports.ts";
import { KINDS, type Project } from "./project.ts";
import { unreadAttributes, withoutLabels } from "./unread.ts";

const SPECIAL_ATTRIBUTES = [...SCRIPT_ATTRIBUTES, "_autoremap"];
const THEIR_NAMES = [...SAME_AS_OURS.keys(), ...CPP_NODES.map(({ name }) => name.slice(CPP_PREFIX.length))];

/** Copying an entry that is empty fails. */
const BLACKBOARD_FACTS = new Map<string, NodeDefinition["facts"]>([
  ["SetBlackboard", ({ value }) => ({ results: keyIn(value) ? ["success", "failure"] : ["success"] })],
  ["UnsetBlackboard", () => ({ results: ["success"] })],
]);

type Ports = Readonly<Record<string, string>>;

/** Turns a project's elements into nodes. What `host` does not define becomes a stand-in. */
export class NodeReader {
  /** The leaves that the host lacks, by name, and a stand-in for each node that cannot be ticked. */
  readonly leaves = new Map<string, DeclaredLeaf>();
  readonly obstacles: NodeDefinition[] = [];
  readonly unread: Unread[] = [];
  readonly #hashOfTree: (id: string) => string;
  readonly #source: Source;
  readonly #project: Project;
  readonly #host: ReadonlyMap<string, NodeDefinition>;
  readonly #vocabulary: Vocabulary;
  /** The kinds that the model gives, or else the first explicit element. */
  readonly #kinds: Map<string, NodeKind>;

  constructor(source: Source, project: Project, host: Vocabulary) {
    this.#source = source;
    this.#project = project;
    this.#vocabulary = host;
    this.#host = new Map(host.definitions.filter((one) => !isBuiltIn(one)).map((one) => [one.name, one]));
    const elements = [...project.trees.values()].flatMap(({ element }) => descendants(element));
    const explicit = elements.flatMap(({ tag, attributes }) =>
      KINDS.has(tag) ? [[attributes["ID"] ?? "", KINDS.get(tag)!] as const] : [],
    );
    const declared = [...project.models].flatMap(([id, { kind }]) => (kind ? [[id, kind] as const] : []));
    this.#kinds = new Map([...explicit.toReversed(), ...declared]);
    this.#hashOfTree = treeHasher(project);
  }

  /** A script on a node is drawn as a decorator round it. */
  read(element: Element, treeId: string): TreeNode {
    const node = this.#plain(element, treeId);
    const reason = `it is a script on ${nameOf(node)}, and btlab does not run scripts.`;
    return scriptAttributesOf(element).reduce(
      (child, [name, code]) =>
        this.#obstacle({ writtenAs: name, options: { code }, children: [child], at: element.at }, reason),
      node,
    );
  }

  #plain(element: Element, treeId: string): TreeNode {
    const {
      tag,
      at,
      attributes: { ID: id, name: label, ...others },
    } = element;
    const ports = Object.fromEntries(Object.entries(others).filter(([key]) => !key.startsWith("_")));
    const isNamedById = KINDS.has(tag) || /^SubTree(Plus)?$/.test(tag);
    const name = isNamedById ? id : tag;
    if (!name) this.#source.fail(at, `<${tag}> needs an ID, which names the node.`);
    for (const key of Object.keys(others).filter((one) => one.startsWith("_")))
      this.#warnOfTypo(at, key, SPECIAL_ATTRIBUTES, "is ignored");
    const children = element.children.map((child) => this.read(child, treeId));
    const { format } = this.#project.trees.get(treeId)!;
    const { defaults = {}, inputs = [], kind: declaredKind } = this.#project.models.get(name) ?? {};
    const xml = { format, attributes: withoutLabels(others), defaults, inputs };
    const node = { writtenAs: name, options: ports, children, at, xml, ...(label && label !== name && { label }) };
    if (!isNamedById && id !== undefined) this.unread.push(...unreadAttributes(element, Object.keys(others)));
    if (tag === "SubTree") return this.#use(node);

    const reason = obstacleTo(tag === "SubTreePlus" ? tag : name, ports, format, declaredKind !== undefined);
    if (reason) return tag === "SubTreePlus" ? this.#unexpanded(node, reason) : this.#obstacle(node, reason);
    const known = builtInNamed(name) ?? this.#host.get(name);
    if (known) return this.#known(node, known, element);
    const kind = this.#kinds.get(name) ?? (children.length === 0 ? "action" : "composite");
    if (KINDS.has(tag) && KINDS.get(tag) !== kind && !declaredKind)
      this.#source.error(at, `${name} is written as <${tag}> here, and as another kind elsewhere. Make them agree.`);
    if (!this.#kinds.has(name)) this.#warnOfTypo(at, name, THEIR_NAMES, "is read as a node of your own");
    this.#checkChildren(node, kind);
    if (!isLeaf({ kind })) return this.#obstacle(node, CUSTOM_REASON);
    if (this.#project.trees.has(name) && name !== treeId && !declaredKind) {
      const fix = `To use the tree, write <SubTree ID="${name}"/>. If it is a leaf, declare it in TreeNodesModel.`;
      if (format !== "4")
        return this.#unexpanded(node, `version 3 takes it for the tree of that name, and version 4 for a leaf. ${fix}`);
      this.#source.warn(at, `${name} is read as an action, as in version 4, although a tree has that ID. ${fix}`);
    }
    return this.#leaf(node, kind as "action" | "condition");
  }

  #use(node: Detailed): TreeNode {
    const { attributes, defaults, format } = node.xml;
    this.#checkChildren(node, "action");
    if (!this.#project.trees.has(node.writtenAs))
      return this.#obstacle(node, "no tree in this file, or in those that it includes, has that ID.");
    const ports = Object.entries(attributes).filter(([key]) => !key.startsWith("_"));
    const sharing = Object.entries(attributes).filter(([key]) => /^(_autoremap|__shared_blackboard)$/.test(key));
    for (const [key, value] of sharing)
      if (!/^(true|false|1|0)$/i.test(value))
        this.#source.error(node.at, `${key} must be true or false, not ${quote(value)}.`);
    const [bare] = ports.find(([, value]) => !keyIn(value)) ?? [];
    if (bare !== undefined && format === undefined)
      return this.#unexpanded(
        node,
        `version 3 takes its ${bare} for a key, and version 4 for a value. Say which with BTCPP_format on <root>.`,
      );
    const remapped = ports.map(
      ([key, value]) => [key, format === "3" && !keyIn(value) ? `{${value}}` : value] as const,
    );
    const takesDefaults = format !== "3" && !sharing.some(([, value]) => /^(true|1)$/i.test(value));
    return {
      ...node,
      type: node.writtenAs,
      subtree: true,
      options: {},
      ports: { ...(takesDefaults && defaults), ...Object.fromEntries([...remapped, ...sharing]) },
    };
  }

  #known(node: Detailed, definition: NodeDefinition, element: Element): TreeNode {
    const { xml: _, ...interpreted } = node;
    const { at, children, writtenAs } = node;
    const ports = node.options as Ports;
    this.#checkChildren(node, definition.kind);
    const fromBlackboard = Object.keys(ports).find(
      (port) => keyIn(ports[port]) && Object.hasOwn(definition.options, port),
    );
    if (fromBlackboard) return this.#obstacle(node, `its ${fromBlackboard} comes from the blackboard.`);
    const options: Record<string, OptionValue> = {};
    for (const [port, text] of Object.entries(ports)) {
      if (!Object.hasOwn(definition.options, port)) {
        this.#source.error(at, unknownName(`port of ${writtenAs},`, port, Object.keys(definition.options)));
        continue;
      }
      const option = definition.options[port]!;
      options[port] = parsePort(option, text);
      const problem = optionProblem(option, options[port], children.length, this.#vocabulary.fields);
      if (problem) this.#source.error(at, `${port} ${problem}`);
    }
    for (const [port, option] of Object.entries(definition.options))
      if (option.default === undefined && !(port in ports))
        this.#source.error(at, `${writtenAs} needs the port ${port}: ${option.description}.`);
    const problem = countProblem(definition.name, options, children.length);
    if (problem) this.#source.error(at, `${writtenAs} ${problem}`);
    // The library does not read a number such as 1e3 as we do.
    const exact = Object.keys(ports).filter((port) => !definition.unlisted || String(options[port]) === ports[port]);
    this.unread.push(...unreadAttributes(element, ["ID", ...SCRIPT_ATTRIBUTES, ...exact]));
    // Our own nodes go by their own names, so that one spec serves a tree in both formats.
    return {
      ...interpreted,
      type: definition.name,
      options,
      writtenAs: writtenAs.startsWith(OUR_PREFIX) ? definition.name : writtenAs,
    };
  }

  /** A leaf that is called as one of our own nodes is gets another name inside btlab. */
  #leaf(node: Written, kind: "action" | "condition"): TreeNode {
    const { at, writtenAs } = node;
    const type = builtInVocabulary.find(writtenAs)?.name === writtenAs ? `${writtenAs}'` : writtenAs;
    const facts = BLACKBOARD_FACTS.get(writtenAs);
    if (!this.leaves.has(type)) this.leaves.set(type, { at, definition: { ...declaredLeaf(type, kind), facts } });
    return { ...node, type };
  }

  /** A use of a subtree that cannot be ticked. It stands for trees that are then no part of the expanded one. */
  #unexpanded(node: Detailed, reason: string): TreeNode {
    const contents =
      this.#hashOfTree(node.writtenAs) +
      (this.#project.trees.has(node.label ?? "") ? this.#hashOfTree(node.label!) : "");
    return this.#obstacle({ ...node, xml: { ...node.xml, contents } }, reason);
  }

  #obstacle(node: Written, obstacle: string): TreeNode {
    const type = `${node.writtenAs} #${this.obstacles.length + 1}`;
    const kind =
      node.children.length > 1
        ? "composite"
        : node.children.length === 1
          ? "decorator"
          : node.writtenAs === "ScriptCondition"
            ? "condition"
            : "action";
    this.obstacles.push(
      standIn(type, { kind, obstacle, description: obstacle, takesAnyOptions: true, unlisted: true }),
    );
    return { ...node, type };
  }

  #warnOfTypo(at: Element["at"], name: string, known: readonly string[], fate: string): void {
    const meant =
      !known.includes(name) && known.find((one) => distance(one.toLowerCase(), name.toLowerCase()) <= one.length / 8);
    if (meant) this.#source.warn(at, `${name} ${fate}. Did you mean ${meant}?`);
  }

  #checkChildren({ at, children: { length }, writtenAs }: Written, kind: NodeKind): void {
    if (isLeaf({ kind }) ? length === 0 : kind === "decorator" ? length === 1 : length > 0) return;
    const wanted = isLeaf({ kind }) ? "no children" : kind === "decorator" ? "one child" : "at least one child";
    this.#source.error(at, `${writtenAs} takes ${wanted}, but has ${length}.`);
  }
}

type Written = Omit<TreeNode, "type"> & { readonly writtenAs: string };
type Detailed = Written & { readonly xml: XmlDetails };

function builtInNamed(name: string): NodeDefinition | undefined {
  const type =
    SAME_AS_OURS.get(name) ?? (name.startsWith(OUR_PREFIX) ? name.slice(OUR_PREFIX.length) : CPP_PREFIX + name);
  const definition = builtInVocabulary.find(type);
  return definition?.name === type ? definition : undefined;
}

/** What BehaviorTree.CPP would throw on the node's first tick. */
function countProblem(type: string, options: Options, children: number): string | undefined {
  if (/^BT::(IfThenElse|WhileDoElse)$/.test(type) && children !== 2 && children !== 3)
    return `takes 2 or 3 children, but has ${children}.`;
  const [port, count] =
    Object.entries(options).find(([, value]) => type.startsWith("BT::Parallel") && Number(value) > children) ?? [];
  return port && `has ${plural(children, "child", "children")}, so its ${port} cannot be ${Number(count)}.`;
}
