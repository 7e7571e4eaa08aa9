import type { Position } from "../base/diagnostic.ts";
import { nameKey } from "../base/name-key.ts";
import { isMisspelt, listed, matchName, plural, quote, unknownName } from "../base/wording.ts";
import { isLeaf, type NodeDefinition } from "../tree/definition.ts";
import { paramName, plainNode, type TreeNode } from "../tree/document.ts";
import type { Option, Options, OptionValue } from "../tree/option.ts";
import { isValue, optionProblem } from "../tree/option-problem.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { readFields } from "./read-fields.ts";
import { isRecord, type Path, type Source } from "./source.ts";
import { explainUnknownNode, inOurWords } from "./unknown-node.ts";

/** What a node's names may refer to. */
export interface NodeContext {
  readonly source: Source;
  readonly vocabulary: Vocabulary;
  readonly params: Options;
  /** Names as declared, by their `nameKey`. */
  readonly paramNames: ReadonlyMap<string, string>;
  readonly subtreeNames: ReadonlyMap<string, string>;
}

const CHILD_KEYS = ["child", "children"];

/** Stands in for a node that did not read, so that the file's other faults are found too. */
const BROKEN = plainNode("Failure");

export function readNode(scope: NodeContext, value: unknown, path: Path): TreeNode {
  const { source, subtreeNames, vocabulary } = scope;
  if (source.isTagged(path)) {
    source.error(source.valueAt(path), 'YAML drops a "!". To negate a node, write "not: " before it.');
    return BROKEN;
  }
  const entries = typeof value === "string" ? [[value, null] as const] : isRecord(value) ? Object.entries(value) : [];
  if (entries.length !== 1) return explainShape(source, value, path);

  const [name, body] = entries[0]!;
  const bodyPath = typeof value === "string" ? path : [...path, name];
  const at = source.valueAt(path);
  const readable = !name.startsWith("-");
  const subtree = readable ? subtreeNames.get(nameKey(name)) : undefined;
  if (subtree) return { ...readLeaf(scope, { name: subtree, options: {} }, body, bodyPath, at), subtree: true };
  const definition = readable ? vocabulary.find(name) : undefined;
  if (definition) return (isLeaf(definition) ? readLeaf : readBranch)(scope, definition, body, bodyPath, at);

  source.error(
    at,
    explainUnknownNode(name, source.lines[(at?.line ?? 0) - 1] ?? name, vocabulary, [...subtreeNames.values()]),
    "unknown node",
  );
  if (Array.isArray(body)) readChildren(scope, body, bodyPath);
  return BROKEN;
}

function explainShape(source: Source, value: unknown, path: Path): TreeNode {
  const [first, second] = isRecord(value) ? Object.keys(value) : [];
  if (second !== undefined) {
    const fix = matchName(second, ["subtrees", "params", "description"])
      ? "Move it to the left margin."
      : `If it is an option, indent it further; if it is the next node, start it with "- ".`;
    source.error(
      source.keyAt([...path, second]),
      `a node has one key, but ${quote(second)} stands beside ${quote(first)}. ${fix}`,
    );
  } else {
    const fix = Array.isArray(value) ? "Put it under a sequence or a selector." : "Write a node's name here.";
    source.error(source.valueAt(path), `expected a node, not ${quote(value)}. ${fix}`);
  }
  return BROKEN;
}

type Declared = Pick<NodeDefinition, "name" | "options" | "takesAnyOptions">;

function readLeaf(scope: NodeContext, leaf: Declared, body: unknown, path: Path, at: Position | undefined): TreeNode {
  const { source, vocabulary } = scope;
  if (body === null || (isRecord(body) && !hasChildKey(body)))
    return readOptions(scope, leaf, body ?? {}, path, at, []);
  const decorator = inOurWords(leaf.name, vocabulary);
  const option = Object.keys(leaf.options)[0];
  if (decorator) source.error(at, `${leaf.name} is a leaf and takes no child. The decorator is called ${decorator}.`);
  else if (option && typeof body !== "object")
    source.error(at, `name the option: write ${leaf.name}: { ${option}: ${quote(body)} }.`);
  else source.error(at, `${leaf.name} takes no children. Remove its colon, and line what follows up with it.`);
  return BROKEN;
}

function readBranch(
  scope: NodeContext,
  branch: NodeDefinition,
  body: unknown,
  path: Path,
  at: Position | undefined,
): TreeNode {
  const { source } = scope;
  const isOptions = isRecord(body) && (hasChildKey(body) || holdsOnlyOptions(scope, branch, body));
  const options = isOptions ? body : {};
  const childKeys = Object.keys(options).filter((key) => matchName(key, CHILD_KEYS));
  if (childKeys.length > 1) source.error(at, `${branch.name} has both ${listed(childKeys)}. Keep one.`);
  const children = isOptions
    ? childKeys.flatMap((key) => readChildren(scope, body[key], [...path, key]))
    : readChildren(scope, body, path);

  if (children.length === 0) {
    const fix =
      branch.kind === "composite"
        ? `List them under it, or write ${branch.name}: [A, B]`
        : 'Give it one as "child: Name"';
    source.error(at, `${branch.name} has no ${branch.kind === "composite" ? "children" : "child"}. ${fix}.`);
    return BROKEN;
  }
  if (branch.kind === "decorator" && children.length > 1) {
    const fix = "Put them under a sequence, or check their indentation.";
    source.error(at, `${branch.name} takes one child, but has ${plural(children.length, "child", "children")}. ${fix}`);
  }
  return readOptions(scope, branch, options, path, at, children);
}

function readChildren(scope: NodeContext, value: unknown, path: Path): TreeNode[] {
  if (value === null) return [];
  return Array.isArray(value)
    ? value.map((child, index) => readNode(scope, child, [...path, index]))
    : [readNode(scope, value, path)];
}

function hasChildKey(map: Record<string, unknown>): boolean {
  return Object.keys(map).some((key) => matchName(key, CHILD_KEYS));
}

function holdsOnlyOptions(
  { subtreeNames }: NodeContext,
  branch: NodeDefinition,
  map: Record<string, unknown>,
): boolean {
  const known = ["name", ...Object.keys(branch.options)];
  return Object.keys(map).every((key) => matchName(key, known) && !subtreeNames.has(nameKey(key)));
}

function readOptions(
  scope: NodeContext,
  node: Declared,
  map: Record<string, unknown>,
  path: Path,
  at: Position | undefined,
  children: TreeNode[],
): TreeNode {
  const { source } = scope;
  const free = node.takesAnyOptions ? Object.keys(map).filter((key) => !matchName(key, ["name"])) : [];
  const known = [...Object.keys(node.options), ...free, "name", ...(children.length > 0 ? CHILD_KEYS : [])];
  const fields = readFields(source, path, map, known, `option of ${node.name},`);
  const options = Object.fromEntries(free.map((key) => [key, map[key]])) as Record<string, OptionValue>;
  const checked = Object.keys(map).filter((key) => !free.includes(key));
  for (const [name, option] of Object.entries(node.options)) {
    if (name in fields) options[name] = readOption(scope, option, fields[name], [...path, name], children.length);
    else if (option.default === undefined && !isMisspelt(name, checked, known))
      source.error(at, `${node.name} needs the option ${name}: ${option.description}.`);
  }
  const label = fields["name"] ?? undefined;
  if (label !== undefined && !isValue(label))
    source.error(source.valueAt([...path, "name"]), `name must be text, not ${quote(label)}.`);
  return { type: node.name, options, children, ...(isValue(label) && { label: String(label) }), ...(at && { at }) };
}

function readOption(scope: NodeContext, option: Option, written: unknown, path: Path, childCount: number): OptionValue {
  const { paramNames, params, source, vocabulary } = scope;
  const reference = paramName(written);
  const param = reference === undefined ? undefined : paramNames.get(nameKey(reference));
  if (reference !== undefined && param === undefined) {
    source.error(source.valueAt(path), unknownName("param", reference, [...paramNames.values()]));
    return "";
  }
  const value = param === undefined ? respelt(option, written) : params[param];
  const problem = optionProblem(option, value, childCount, vocabulary.fields);
  if (problem)
    source.error(source.valueAt(path), `${path.at(-1)}${param === undefined ? "" : ` (from $${param})`} ${problem}`);
  return param === undefined ? (value as OptionValue) : `$${param}`;
}

/** One of an option's choices may be written in any spelling, as names may. */
function respelt(option: Option, written: unknown): unknown {
  if (option.type !== "text" || typeof written !== "string" || option.choices?.includes(written)) return written;
  return matchName(written, option.choices ?? []) ?? written;
}
