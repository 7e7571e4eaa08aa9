import { InputError } from "../../base/diagnostic.ts";
import { quote, unknownName } from "../../base/wording.ts";
import type { NodeKind } from "../../tree/definition.ts";
import type { XmlDetails } from "../../tree/document.ts";
import type { Unread } from "../read-tree-file.ts";
import type { Source } from "../source.ts";
import { GAME_ATTRIBUTE, NAME_ATTRIBUTE } from "./nodes.ts";
import { type Element, parseXml } from "./parse-xml.ts";
import { refusal, unreadAttributes } from "./unread.ts";

const MAX_FILES = 200;
const ROOT_ATTRIBUTES = ["BTCPP_format", "main_tree_to_execute", "project_name", NAME_ATTRIBUTE, GAME_ATTRIBUTE];
const PARTS = ["BehaviorTree", "include", "TreeNodesModel"];
const DIRECTIONS: ReadonlyMap<string, "in" | "out" | "both"> = new Map([
  ["input_port", "in"],
  ["output_port", "out"],
  ["inout_port", "both"],
  ["bidirectional_port", "both"],
]);
export const KINDS: ReadonlyMap<string, NodeKind> = new Map([
  ["Action", "action"],
  ["Condition", "condition"],
  ["Control", "composite"],
  ["Decorator", "decorator"],
]);

/** Where a file's includes come from. */
export interface XmlFolder {
  /** The path of a file that another includes. It is the same however it is reached. */
  locate(includer: string, path: string): string;
  /** Nothing, if there is no such file. It throws an `InputError` for one that may not be read. */
  read(file: string): Promise<string | undefined>;
}

/** A file with all that it includes. */
export interface Project {
  readonly root: Element;
  /** The first `BTCPP_format` in it. One library reads all the files. */
  readonly format: string | undefined;
  /** In the order in which the library registers them. Two may have one ID. */
  readonly trees: readonly Element[];
  /** By the ID of a node or a subtree. */
  readonly models: ReadonlyMap<string, NodeModel>;
  readonly unread: readonly Unread[];
}

/** An entry of a `TreeNodesModel`. */
export interface NodeModel extends Pick<XmlDetails, "defaults" | "directions"> {
  readonly at: Element["at"];
  /** Nothing, for a subtree. */
  readonly kind: NodeKind | undefined;
}

export function idOf({ attributes }: Element): string {
  return attributes["ID"] ?? "BehaviorTree";
}

/** Errors and warnings go to the source, which stands for the first file. `others` are read as if it included them. */
export async function readProject(
  source: Source,
  text: string,
  folder: XmlFolder,
  others: readonly string[] = [],
): Promise<Project> {
  const trees: Element[] = [];
  let format: string | undefined;
  const models = new Map<string, NodeModel>();
  const unread: Unread[] = [];
  const done = new Set<string>();
  const placesOfTrees = new Map<string, Element["at"]>();

  async function take(root: Element, chain: readonly string[]): Promise<void> {
    const own = root.attributes["BTCPP_format"];
    if (own !== undefined && !["3", "4"].includes(own))
      source.fail(root.at, `BTCPP_format is ${quote(own)}, and btlab knows only versions 3 and 4.`);
    format ??= own;
    unread.push(...unreadAttributes(root, ROOT_ATTRIBUTES));
    const tagged = (tag: string): Element[] => root.children.filter((element) => element.tag === tag);
    for (const element of tagged("include")) await include(element, chain);
    for (const element of tagged("BehaviorTree")) addTree(element, root);
    for (const [index, { at, children }] of tagged("TreeNodesModel").entries()) {
      if (index > 0) unread.push(refusal(at, "a file can have only one TreeNodesModel. Join them."));
      children.forEach(addModel);
    }
    for (const { at, tag } of root.children.filter((element) => !PARTS.includes(element.tag))) {
      source.warn(at, `${unknownName("element", tag, PARTS)} It is ignored.`);
      unread.push({ at, text: `<${tag}>` });
    }
  }

  async function include(element: Element, chain: readonly string[]): Promise<void> {
    const { at, attributes } = element;
    const { path, ros_pkg: rosPackage } = attributes;
    unread.push(...unreadAttributes(element, rosPackage === undefined ? ["path"] : []));
    if (!path) return source.error(at, "an include needs a path.");
    if (rosPackage !== undefined)
      return source.warn(
        at,
        `${quote(path)} is in the ROS package ${quote(rosPackage)}, which btlab cannot look up, so its trees are missing. Name the file with --include.`,
      );
    const file = folder.locate(chain.at(-1)!, path);
    if (chain.includes(file))
      return source.error(
        at,
        `a file cannot include itself: ${[...chain.slice(chain.indexOf(file)), file].join(" -> ")}.`,
      );
    if (done.has(file) || file === first) return undefined;
    if (done.add(file).size > MAX_FILES) source.fail(at, `over ${MAX_FILES} files are included.`);
    const included = await folder.read(file).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      return source.fail(at, `${quote(path)} cannot be included: ${error.diagnostics[0]!.message}`);
    });
    if (included === undefined)
      return source.error(at, `there is no file ${file} to include. Its path starts from this file's folder.`);
    return take(parseXml(included, file, true), [...chain, file]);
  }

  function addTree(element: Element, root: Element): void {
    const { at, attributes, children } = element;
    const id = idOf(element);
    const other = placesOfTrees.get(id);
    placesOfTrees.set(id, at);
    unread.push(...unreadAttributes(element, ["ID"]));
    if (other)
      source.warn(
        at,
        `the tree on line ${other.line} of ${other.file ?? source.file} has the ID ${quote(id)} too. Version 4 uses the later one, and version 3 the earlier.`,
      );
    if (!attributes["ID"] && root.children.length > 1)
      unread.push({ ...refusal(at, "a BehaviorTree needs an ID, unless it is all that its file holds."), version: 4 });
    if (children.length === 1) trees.push(element);
    else source.error(at, `a BehaviorTree holds exactly one node, and ${quote(id)} has ${children.length}.`);
  }

  function addModel({ at, tag, attributes: { ID: id }, children }: Element): void {
    if (id === undefined || !(tag === "SubTree" || KINDS.has(tag))) return;
    const ports = children.flatMap(({ attributes: { name, default: value }, tag: kind }) =>
      name && DIRECTIONS.has(kind) ? { name, value, direction: DIRECTIONS.get(kind)! } : [],
    );
    // Groot lists a tree among the subtrees even if a node has its name.
    if (tag === "SubTree" && models.get(id)?.kind) return;
    models.set(id, {
      at,
      kind: KINDS.get(tag),
      defaults: Object.fromEntries(ports.flatMap(({ name, value }) => (value ? [[name, value]] : []))),
      directions: Object.fromEntries(ports.map(({ name, direction }) => [name, direction])),
    });
  }

  const root = parseXml(text, source.file);
  const first = folder.locate(source.file, source.file.replace(/^.*[\\/]/, ""));
  format = root.attributes["BTCPP_format"];
  for (const file of others.map((path) => folder.locate(".", path))) {
    if (file === first || done.has(file)) continue;
    const included = await folder.read(file);
    if (included === undefined) throw new InputError("there is no such file to include.", file);
    await take(parseXml(included, file, true), [file]);
    done.add(file);
  }
  await take(root, [first]);
  source.check();
  return { root, format, trees, models, unread };
}
