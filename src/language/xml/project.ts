import { InputError } from "../../base/diagnostic.ts";
import { quote, unknownName } from "../../base/wording.ts";
import type { NodeKind } from "../../tree/definition.ts";
import type { XmlDetails } from "../../tree/document.ts";
import type { Unread } from "../read-tree-file.ts";
import type { Source } from "../source.ts";
import { GAME_ATTRIBUTE, NAME_ATTRIBUTE } from "./nodes.ts";
import { type Element, parseXml } from "./parse-xml.ts";
import { unreadAttributes } from "./unread.ts";

const MAX_FILES = 200;
const ROOT_ATTRIBUTES = ["BTCPP_format", "main_tree_to_execute", "project_name", NAME_ATTRIBUTE, GAME_ATTRIBUTE];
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

export interface XmlTree {
  readonly element: Element;
  /** Its file's `BTCPP_format`, or that of the file that includes it. */
  readonly format: string | undefined;
}

/** A file with all that it includes. */
export interface Project {
  readonly root: Element;
  readonly trees: ReadonlyMap<string, XmlTree>;
  /** By the ID of a node or a subtree. */
  readonly models: ReadonlyMap<string, NodeModel>;
  readonly unread: readonly Unread[];
}

/** An entry of a `TreeNodesModel`. */
export interface NodeModel extends Pick<XmlDetails, "defaults" | "inputs"> {
  /** Nothing, for a subtree. */
  readonly kind: NodeKind | undefined;
}

/** Errors and warnings go to the source, which stands for the first file. */
export async function readProject(source: Source, text: string, folder: XmlFolder): Promise<Project> {
  const trees = new Map<string, XmlTree>();
  const models = new Map<string, NodeModel>();
  const unread: Unread[] = [];
  const done = new Set<string>();

  async function take(root: Element, chain: readonly string[], inherited: string | undefined): Promise<void> {
    const format = root.attributes["BTCPP_format"] ?? inherited;
    if (format !== undefined && !["3", "4"].includes(format))
      source.fail(root.at, `BTCPP_format is ${quote(format)}, and btlab knows only versions 3 and 4.`);
    unread.push(...unreadAttributes(root, ROOT_ATTRIBUTES));
    for (const element of root.children) {
      if (element.tag === "include") await include(element, chain, format);
      else if (element.tag === "BehaviorTree") addTree(element, format);
      else if (element.tag === "TreeNodesModel") element.children.forEach(addModel);
      else {
        source.warn(
          element.at,
          `${unknownName("element", element.tag, ["BehaviorTree", "include", "TreeNodesModel"])} It is ignored.`,
        );
        unread.push({ at: element.at, text: `<${element.tag}>` });
      }
    }
  }

  async function include(element: Element, chain: readonly string[], format: string | undefined): Promise<void> {
    const { at, attributes } = element;
    const { path, ros_pkg: rosPackage } = attributes;
    unread.push(...unreadAttributes(element, rosPackage === undefined ? ["path"] : []));
    if (!path) return source.error(at, "an include needs a path.");
    if (rosPackage !== undefined)
      return source.warn(
        at,
        `${quote(path)} is in the ROS package ${quote(rosPackage)}, which btlab cannot look up, so its trees are missing.`,
      );
    const file = folder.locate(chain.at(-1)!, path);
    if (chain.includes(file))
      return source.error(
        at,
        `a file cannot include itself: ${[...chain.slice(chain.indexOf(file)), file].join(" -> ")}.`,
      );
    if (done.has(file)) return undefined;
    if (done.add(file).size > MAX_FILES) source.fail(at, `over ${MAX_FILES} files are included.`);
    const included = await folder.read(file).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      return source.fail(at, `${quote(path)} cannot be included: ${error.diagnostics[0]!.message}`);
    });
    if (included === undefined)
      return source.error(at, `there is no file ${file} to include. Its path starts from this file's folder.`);
    return take(parseXml(included, file, true), [...chain, file], format);
  }

  function addTree(element: Element, format: string | undefined): void {
    const id = element.attributes["ID"] ?? "BehaviorTree";
    const other = trees.get(id)?.element.at;
    unread.push(...unreadAttributes(element, ["ID"]));
    if (other)
      source.error(
        element.at,
        `the tree on line ${other.line} of ${other.file ?? source.file} has the ID ${quote(id)} too. Rename one.`,
      );
    else if (element.children.length !== 1)
      source.error(
        element.at,
        `a BehaviorTree holds exactly one node, and ${quote(id)} has ${element.children.length}.`,
      );
    else trees.set(id, { element, format });
  }

  function addModel({ tag, attributes: { ID: id }, children }: Element): void {
    if (id === undefined || !(tag === "SubTree" || KINDS.has(tag))) return;
    const ports = children.filter((port) => /^(input|output|inout)_port$/.test(port.tag));
    const defaults = ports.flatMap(({ attributes: { name, default: value } }) =>
      name && value ? [[name, value]] : [],
    );
    const inputs = ports.flatMap((port) => (port.tag === "input_port" && port.attributes["name"]) || []);
    // Groot lists a tree among the subtrees even if a node has its name.
    if (tag === "SubTree" && models.get(id)?.kind) return;
    models.set(id, { kind: KINDS.get(tag), defaults: Object.fromEntries(defaults), inputs });
  }

  const root = parseXml(text, source.file);
  await take(root, [folder.locate(source.file, source.file.replace(/^.*[\\/]/, ""))], undefined);
  source.check();
  return { root, trees, models, unread };
}
