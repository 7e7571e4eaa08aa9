import { InputError } from "../../base/diagnostic.ts";
import { withoutForbiddenCharacters } from "../../base/text.ts";
import { quote } from "../../base/wording.ts";
import { DIALECTS, UPDATE_WATCHERS } from "../../cpp/dialects.ts";
import { isPortName } from "../../cpp/scope.ts";
import { toTicks } from "../../tree/agent.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { nameOf, paramName, type TreeNode, type XmlDetails } from "../../tree/document.ts";
import type { Option, Options } from "../../tree/option.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { isBuiltIn } from "../built-in.ts";
import type { TreeFile } from "../read-tree-file.ts";
import { CPP_PREFIX, GAME_ATTRIBUTE, NAME_ATTRIBUTE, OUR_PREFIX, SAME_AS_OURS } from "./nodes.ts";
import { printPort } from "./ports.ts";

const THEIR_NAMES = new Map([...SAME_AS_OURS].map(([theirs, ours]) => [ours, theirs]));
const MODEL_TAGS = { action: "Action", condition: "Condition", composite: "Control", decorator: "Decorator" };
/** YAML declares these as leaves, and they go back as they came. */
const KEY_LEAF = /^(Set|Unset)Blackboard$/;
const XML_NAME = /^\p{L}[\p{L}\p{N}_.-]*$/u;

type Attributes = Readonly<Record<string, string | undefined>>;

export interface PrintedXml {
  readonly text: string;
  /** Our nodes that BehaviorTree.CPP lacks, by the names under which a program must register them. */
  readonly customNodes: readonly string[];
}

/** A version 4 file that reads back as the same tree, with a model for the Groot editor. Params are filled in. */
export function printXml(file: TreeFile, vocabulary: Vocabulary, tickSeconds: number, game?: string): PrintedXml {
  /** By the name of each node that needs a model: its definition, and the lines of each port that is known. */
  const models = new Map<string, { readonly definition: NodeDefinition; readonly ports: Map<string, string[]> }>();

  function print(node: TreeNode): string[] {
    const { children, label: name, type } = node;
    if (node.subtree) return element("SubTree", { ID: type, name, ...remappingOf(node) });
    const definition = vocabulary.get(type);
    const options = Object.fromEntries(
      Object.entries(node.options).map(([key, value]) => [key, file.params[paramName(value) ?? ""] ?? value]),
    );
    const inside = children.flatMap(print);
    if (isBuiltIn(definition) && type === "forever")
      return element("KeepRunningUntilFailure", { name }, element("ForceSuccess", {}, inside));
    if (isBuiltIn(definition) && type === "Wait")
      return element("Sleep", {
        name,
        msec: String(Math.round(toTicks(options["seconds"] as number, tickSeconds) * tickSeconds * 1000)),
      });
    const attributes = Object.entries(options).map(([key, value]) => [key, printPort(definition.options[key], value)]);
    return element(tagOf(node, definition, options), { name, ...Object.fromEntries(attributes) }, inside);
  }

  function tagOf(node: TreeNode, definition: NodeDefinition, options: Options): string {
    const { at, type } = node;
    if (isBuiltIn(definition) && (THEIR_NAMES.has(type) || definition.unlisted))
      return THEIR_NAMES.get(type) ?? type.slice(CPP_PREFIX.length);
    const tag = isBuiltIn(definition) ? OUR_PREFIX + type : nameOf(node);
    const odd = [tag, ...Object.keys(options)].find(
      (name) => !XML_NAME.test(name) || name === "ID" || (name === tag ? name.includes(".") : !isPortName(name)),
    );
    if (odd !== undefined)
      throw new InputError(`${quote(odd)} cannot be a name in BehaviorTree.CPP's XML. Rename it.`, file.name, at);
    if (!isBuiltIn(definition) && isTheirs(tag) && !KEY_LEAF.test(tag))
      throw new InputError(`BehaviorTree.CPP has a node of its own called ${tag}. Rename this one.`, file.name, at);
    const ports = models.get(tag)?.ports ?? new Map<string, string[]>();
    for (const key of Object.keys({ ...definition.options, ...node.xml?.defaults, ...options }))
      ports.set(key, printModelPort(key, definition.options[key], node.xml));
    if (!KEY_LEAF.test(tag)) models.set(tag, { definition, ports });
    return tag;
  }

  const main = file.mainName ?? freeName("Main", Object.keys(file.subtrees));
  const trees = Object.entries({ ...(!file.lacksMainTree && { [main]: file.tree }), ...file.subtrees }).flatMap(
    ([id, root]) => element("BehaviorTree", { ID: id }, print(root)),
  );
  const model = [...models].flatMap(([id, { definition, ports }]) =>
    element(MODEL_TAGS[definition.kind], { ID: id }, [...ports.values()].flat()),
  );
  const attributes = {
    BTCPP_format: "4",
    main_tree_to_execute: file.lacksMainTree ? undefined : main,
    [NAME_ATTRIBUTE]: file.name,
    [GAME_ATTRIBUTE]: game,
  };
  const lines = element("root", attributes, [...trees, ...element("TreeNodesModel", {}, model)]);
  return {
    text: `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join("\n")}\n`,
    customNodes: [...models.keys()].filter((tag) => tag.startsWith(OUR_PREFIX)),
  };
}

function isTheirs(tag: string): boolean {
  const isKeyword = /^(SubTree|SubTreePlus|Action|Condition|Control|Decorator)$/.test(tag);
  return isKeyword || UPDATE_WATCHERS.includes(tag) || DIALECTS.some(({ base, nodes }) => !base && nodes.has(tag));
}

function freeName(name: string, taken: readonly string[]): string {
  return taken.includes(name) ? freeName(`${name}Tree`, taken) : name;
}

/** Subtrees in YAML share one blackboard. Version 4 writes that as _autoremap, and ignores version 3's word for it. */
function remappingOf({ ports, xml }: TreeNode): Attributes {
  const { __shared_blackboard: shared = "false", ...others } = ports ?? {};
  return !ports || (xml?.version !== 4 && /^(true|1)$/i.test(shared)) ? { _autoremap: "true" } : others;
}

/** A port that XML did not declare as an input may be written too. */
function printModelPort(name: string, option: Option | undefined, xml: XmlDetails | undefined): string[] {
  const fallback = xml?.defaults[name] ?? (typeof option?.default === "function" ? undefined : option?.default);
  const tag = !xml || xml.directions[name] === "in" ? "input_port" : "inout_port";
  const line = startTag(tag, { name, default: fallback === undefined ? undefined : printPort(option, fallback) });
  return [option?.description ? `${line}>${escaped(option.description)}</${tag}>` : `${line}/>`];
}

function element(tag: string, attributes: Attributes, lines: readonly string[] = []): string[] {
  const start = startTag(tag, attributes);
  return lines.length === 0 ? [`${start}/>`] : [`${start}>`, ...lines.map((line) => `  ${line}`), `</${tag}>`];
}

function startTag(tag: string, attributes: Attributes): string {
  return `<${tag}${Object.entries(attributes)
    .map(([key, value]) => (value === undefined ? "" : ` ${key}="${escaped(value)}"`))
    .join("")}`;
}

function escaped(text: string): string {
  return withoutForbiddenCharacters(text).replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
