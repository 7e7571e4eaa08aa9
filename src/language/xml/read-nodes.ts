import { distance } from "fastest-levenshtein";
import { isMisspelt, quote, unknownName } from "../../base/wording.ts";
import { type CppDefinition, SCRIPT_ATTRIBUTES } from "../../cpp/definition.ts";
import { definitionIn, type Dialect, dialectNamed, UPDATE_WATCHERS } from "../../cpp/dialects.ts";
import { codeOf } from "../../cpp/program.ts";
import { isOn, keyOfPort } from "../../cpp/scope.ts";
import { attempt, parse } from "../../cpp/value.ts";
import { isLeaf, type NodeDefinition, type NodeKind } from "../../tree/definition.ts";
import { descendants, type TreeNode } from "../../tree/document.ts";
import type { OptionValue } from "../../tree/option.ts";
import { optionProblem } from "../../tree/option-problem.ts";
import { standIn } from "../../tree/stand-in.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { builtInVocabulary, isBuiltIn } from "../built-in.ts";
import { declaredLeaf, type DeclaredLeaf } from "../declared-leaves.ts";
import type { Unread } from "../read-tree-file.ts";
import type { Source } from "../source.ts";
import { checkChildren, checkPorts, checkScripts, type Written } from "./check-node.ts";
import { CPP_PREFIX, OUR_PREFIX, SAME_AS_OURS } from "./nodes.ts";
import type { Element } from "./parse-xml.ts";
import { keyIn, parsePort } from "./ports.ts";
import { KINDS, type Project } from "./project.ts";
import { isUse, nameIn, portsNotIn } from "./refusals.ts";
import { unreadAttributes, withoutLabels } from "./unread.ts";

const SHARING = ["_autoremap", "__autoremap", "__shared_blackboard"];
const EARLY = "This loads only in the first releases of version 3";

/** Turns a project's elements into nodes, as one dialect reads them. What btlab's engine cannot tick becomes a stand-in. */
export class NodeReader {
  /** The leaves that the host lacks, by name. */
  readonly leaves = new Map<string, DeclaredLeaf>();
  readonly standIns: NodeDefinition[] = [];
  readonly unread: Unread[] = [];
  /** Whether it has met a node that only btlab's engine has. */
  needsEngine = false;
  readonly #source: Source;
  readonly #models: Project["models"];
  readonly #trees: ReadonlyMap<string, Element>;
  readonly #dialect: Dialect;
  readonly #host: Vocabulary;
  /** The kinds that the model gives, or else the first explicit element. */
  readonly #kinds: Map<string, NodeKind>;

  constructor(
    source: Source,
    { models }: Project,
    trees: ReadonlyMap<string, Element>,
    dialect: Dialect,
    host: Vocabulary,
  ) {
    this.#source = source;
    this.#models = models;
    this.#trees = trees;
    this.#dialect = dialect;
    this.#host = host;
    const explicit = [...trees.values()]
      .flatMap(descendants)
      .flatMap((element) => (KINDS.has(element.tag) ? [[nameIn(element), KINDS.get(element.tag)!] as const] : []));
    const declared = [...models].flatMap(([id, { kind }]) => (kind ? [[id, kind] as const] : []));
    this.#kinds = new Map([...explicit.toReversed(), ...declared]);
  }

  read(element: Element, treeId: string): TreeNode {
    const { tag, at } = element;
    const { ID: id, name: label, ...others } = element.attributes;
    const name = nameIn(element);
    if (!name) this.#source.fail(at, `<${tag}> needs an ID, which names the node.`);
    if (name === tag && id !== undefined) this.unread.push(...unreadAttributes(element, Object.keys(others)));
    for (const key of Object.keys(others).filter((one) => one.startsWith("_") && !SHARING.includes(one)))
      this.#warnOfTypo(at, key, [...SCRIPT_ATTRIBUTES, "_autoremap"], "is ignored");
    const { version } = this.#dialect;
    const { defaults = {}, directions = {}, kind: modelled } = this.#models.get(name) ?? {};
    const node: Written = {
      writtenAs: name,
      options: Object.fromEntries(Object.entries(others).filter(([key]) => !key.startsWith("_"))),
      children: element.children.map((child) => this.read(child, treeId)),
      at,
      xml: { version, tag, attributes: withoutLabels(others), defaults, directions },
      ...(label && label !== name && { label }),
    };
    checkScripts(this.#source, node);
    if (isUse(tag)) return this.#use(node);
    const theirs = definitionIn(this.#dialect, name, others);
    if (theirs) return this.#theirs(node, theirs, element);
    const ours = name.startsWith(OUR_PREFIX) ? builtInNamed(name.slice(OUR_PREFIX.length)) : this.#hostsNamed(name);
    if (ours) return this.#ours(node, ours, element);
    if (this.#trees.has(name) && name !== treeId && !modelled && node.children.length === 0) {
      const fix = `To use the tree, write <SubTree ID="${name}"/>. If it is a leaf, declare it in TreeNodesModel.`;
      const reading = version === 3 ? "as the tree of that ID" : "as an action, although a tree has that ID";
      this.#source.warn(at, `version ${version} reads ${name} ${reading}. ${fix}`);
      if (version === 3) return this.#use({ ...node, xml: { ...node.xml, tag: "SubTree" } });
    }
    return this.#unknown(node);
  }

  #use(node: Written): TreeNode {
    const { at, writtenAs, xml } = node;
    const { attributes, defaults, tag, version } = xml;
    checkChildren(this.#source, node, "action");
    if (tag === "SubTreePlus" && version === 4) this.#source.error(at, "version 4 has no SubTreePlus. Use SubTree.");
    const sharing = Object.entries(attributes).filter(([key]) => SHARING.includes(key));
    for (const [key, value] of sharing.filter(([, flag]) => !attempt(() => parse("bool", flag))))
      this.#source.error(at, `${key} must be true or false, not ${quote(value)}.`);
    if (!this.#trees.has(writtenAs)) {
      const reason = `no file that was read has the tree ${writtenAs}`;
      this.#source.warn(at, `${reason}, so it is taken for a leaf. Name its file with --include.`);
      return this.#standIn({ ...node, options: { ...node.options, ...Object.fromEntries(sharing) } }, "action", reason);
    }
    const isBare = version === 3 && tag === "SubTree";
    const remapped = Object.entries(node.options as Record<string, string>).map(([key, value]) => [
      key,
      isBare && !keyIn(value) ? `{${value}}` : value,
    ]);
    const flags = sharing.map(([key, value]) => [key === "__autoremap" ? "_autoremap" : key, value]);
    const takesDefaults = version === 4 && !sharing.some(([, value]) => isOn(value));
    const ports = { ...(takesDefaults && defaults), ...Object.fromEntries([...remapped, ...flags]) };
    return { ...node, type: writtenAs, subtree: true, options: {}, ports };
  }

  /** A node that the dialect has. It is our engine's own too, if that does exactly the same. */
  #theirs(node: Written, definition: CppDefinition, element: Element): TreeNode {
    const { at, writtenAs: name, xml } = node;
    const ports = Object.entries(node.options as Record<string, string>);
    checkChildren(this.#source, node, definition.kind, definition.children);
    checkPorts(this.#source, node, definition);
    if (name === "RetryUntilSuccesful") this.#source.warn(at, `${EARLY}. Later ones spell it RetryUntilSuccessful.`);
    if (name === "Parallel" && "threshold" in xml.attributes)
      this.#source.warn(at, `${EARLY}. From 3.5.2 on, the port is success_threshold.`);
    this.unread.push(...unreadAttributes(element, ["ID", ...SCRIPT_ATTRIBUTES, ...Object.keys(node.options)]));
    if (!codeOf({ ...node, type: name }, this.#dialect))
      this.#source.warn(at, `btlab cannot follow a {key} in that port of ${name}, so it treats the node as unknown.`);
    if (/^(Set|Unset)Blackboard$/.test(name)) return this.#leaf(node, "action");

    const ours = builtInNamed(SAME_AS_OURS.get(name) ?? CPP_PREFIX + name);
    const isVersion4s = definition.tick === dialectNamed("cpp4").nodes.get(name)?.tick;
    const [pointing] = ports.find(([port, text]) => keyOfPort(xml.version, port, text)) ?? [];
    if (!ours) return this.#standIn(node, definition.kind, "only BehaviorTree.CPP has it");
    if (!isVersion4s) return this.#standIn(node, definition.kind, `it differs in version 3. ${FOR_VERSION_4}`);
    if (pointing) return this.#standIn(node, definition.kind, `its ${pointing} comes from the blackboard`);
    const options = ports.map(([port, text]) => [port, attempt(() => parse("long", text).value) ?? 0]);
    return { ...node, type: ours.name, options: Object.fromEntries(options) };
  }

  /** One of btlab's nodes, or of the game's. */
  #ours(node: Written, definition: NodeDefinition, element: Element): TreeNode {
    const { at, children, writtenAs } = node;
    const ports = node.options as Readonly<Record<string, string>>;
    this.needsEngine = true;
    checkChildren(this.#source, node, definition.kind);
    const pointing = Object.keys(ports).find((port) => keyIn(ports[port]) && Object.hasOwn(definition.options, port));
    if (pointing) return this.#standIn(node, definition.kind, `its ${pointing} comes from the blackboard`);
    const options: Record<string, OptionValue> = {};
    for (const [port, text] of Object.entries(ports)) {
      if (!Object.hasOwn(definition.options, port)) {
        this.#source.error(at, unknownName(`port of ${writtenAs},`, port, Object.keys(definition.options)));
        continue;
      }
      const option = definition.options[port]!;
      options[port] = parsePort(option, text);
      const problem = optionProblem(option, options[port], children.length, this.#host.fields);
      if (problem) this.#source.error(at, `${port} ${problem}`);
    }
    for (const [port, option] of Object.entries(definition.options))
      if (
        option.default === undefined &&
        !(port in ports) &&
        !isMisspelt(port, Object.keys(ports), Object.keys(definition.options))
      )
        this.#source.error(at, `${writtenAs} needs the port ${port}: ${option.description}.`);
    this.unread.push(...unreadAttributes(element, ["ID", ...SCRIPT_ATTRIBUTES, ...Object.keys(ports)]));
    // Our own nodes go by their own names, so that one spec serves a tree in both formats.
    return { ...node, type: definition.name, options, writtenAs: definition.name };
  }

  #unknown(node: Written): TreeNode {
    const { at, children, writtenAs: name, xml } = node;
    const trait = this.#dialect.leaves.get(name);
    const isCondition = trait === "condition" || trait === "watcher";
    const guess = children.length > 0 ? "composite" : isCondition ? "condition" : "action";
    const kind = this.#kinds.get(name) ?? guess;
    if (KINDS.has(xml.tag) && KINDS.get(xml.tag) !== kind && !this.#models.get(name)?.kind)
      this.#source.error(
        at,
        `${name} is written as <${xml.tag}> here, and as another kind elsewhere. Make them agree.`,
      );
    const isDeclared = this.#kinds.has(name) || trait || UPDATE_WATCHERS.includes(name);
    const isTypo =
      !isDeclared && this.#warnOfTypo(at, name, [...this.#dialect.nodes.keys()], "is read as a node of your own");
    checkChildren(this.#source, node, kind);
    // Models are often behind the code, so this alone does not show that the file would not load.
    for (const { port } of portsNotIn(this.#models.get(name), xml.attributes).filter(({ likely }) => !likely))
      this.#source.warn(
        at,
        `the model of ${name} has no port ${quote(port)}. The library refuses a port that the node lacks.`,
      );
    if (isLeaf({ kind })) return this.#leaf(node, kind as "action" | "condition");
    const reason = `btlab does not know what ${name} does with its children`;
    if (!isTypo) this.#source.warn(at, `${reason}. For a full answer, give it the node's behaviour with --nodes.`);
    return this.#standIn(node, kind, "it is a custom node, whose way with its children only its own code knows");
  }

  /** A leaf that is called as one of our own nodes is gets another name inside btlab. */
  #leaf(node: Written, kind: "action" | "condition"): TreeNode {
    const { at, writtenAs } = node;
    const type = builtInNamed(writtenAs) ? `${writtenAs}'` : writtenAs;
    if (!this.leaves.has(type)) this.leaves.set(type, { at, definition: declaredLeaf(type, kind) });
    return { ...node, type };
  }

  #standIn(node: Written, kind: NodeKind, reason: string): TreeNode {
    const type = `${node.writtenAs} #${this.standIns.length + 1}`;
    const obstacle = `${reason}.`;
    this.standIns.push(standIn(type, { kind, obstacle, description: obstacle, takesAnyOptions: true, unlisted: true }));
    return { ...node, type };
  }

  #hostsNamed(name: string): NodeDefinition | undefined {
    return this.#host.definitions.find((one) => one.name === name && !isBuiltIn(one));
  }

  /** Says whether it did. */
  #warnOfTypo(at: Written["at"], name: string, known: readonly string[], fate: string): boolean {
    const meant =
      !known.includes(name) && known.find((one) => distance(one.toLowerCase(), name.toLowerCase()) <= one.length / 8);
    if (meant) this.#source.warn(at, `${name} ${fate}. Did you mean ${meant}?`);
    return Boolean(meant);
  }
}

const FOR_VERSION_4 = 'If this file is for version 4, add BTCPP_format="4" to <root>';

function builtInNamed(type: string): NodeDefinition | undefined {
  const definition = builtInVocabulary.find(type);
  return definition?.name === type ? definition : undefined;
}
