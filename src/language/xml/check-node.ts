// What BehaviorTree.CPP would refuse in one node, when it loads the file or when it first ticks the node.
import { isMisspelt, plural, quote, unknownName } from "../../base/wording.ts";
import { type CppDefinition, type PortDeclaration, SCRIPT_ATTRIBUTES, STATUS_WORDS } from "../../cpp/definition.ts";
import { parseScript, ScriptSyntaxError } from "../../cpp/parse-script.ts";
import { isPortName, keyOfPort } from "../../cpp/scope.ts";
import { attempt, numberIn, parse, TYPE_WORDS } from "../../cpp/value.ts";
import { isLeaf, type NodeKind } from "../../tree/definition.ts";
import type { TreeNode, XmlDetails } from "../../tree/document.ts";
import type { Source } from "../source.ts";

/** A node that has been read, but for its type. */
export type Written = Omit<TreeNode, "type"> & { readonly writtenAs: string; readonly xml: XmlDetails };

export function checkChildren(source: Source, node: Written, kind: NodeKind, range?: readonly [number, number]): void {
  const [least, most] = range ?? (isLeaf({ kind }) ? [0, 0] : kind === "decorator" ? [1, 1] : [1, Infinity]);
  const { length } = node.children;
  if (length >= least && length <= most) return;
  const fewest = least === 0 ? "no children" : least === 1 ? "one child" : `${least} children`;
  const span = `${least} ${most === least + 1 ? "or" : "to"} ${most} children`;
  const wanted = most === least ? fewest : most === Infinity ? `at least ${fewest}` : span;
  source.error(node.at, `${node.writtenAs} takes ${wanted}, but has ${length}.`);
}

export function checkScripts(source: Source, { at, xml }: Written): void {
  for (const [name, code] of Object.entries(xml.attributes).filter(([one]) => SCRIPT_ATTRIBUTES.includes(one))) {
    const problem = xml.version === 3 ? "is a script, and version 3 has none." : scriptProblem(code);
    if (problem) source.error(at, `${name} ${problem}`);
  }
}

export function checkPorts(source: Source, node: Written, { ports = {}, takesOtherPorts }: CppDefinition): void {
  const { at, children, writtenAs, xml } = node;
  for (const [name, text] of Object.entries(xml.attributes).filter(([one]) => isPortName(one))) {
    if (!Object.hasOwn(ports, name)) {
      if (!takesOtherPorts) source.error(at, unknownName(`port of ${writtenAs},`, name, Object.keys(ports)));
    } else if (keyOfPort(xml.version, name, text) === undefined) {
      const { isOptional, type } = ports[name]!;
      const problem = literalProblem(type, text);
      const isNumber = !problem && (type === "int" || type === "unsigned" || type === "double");
      const value = isNumber && parse(type, text).value;
      // Version 3 looks at a port only when it is read, and goes on without an optional one.
      if (problem && isOptional && xml.version === 3) source.warn(at, `${name} is ignored, since it ${problem}`);
      else if (problem) source.error(at, `${name} ${problem}`);
      else if (isNumber && value !== numberIn(text.trim()))
        source.warn(at, `BehaviorTree.CPP reads the ${name} ${quote(text)} as ${value}.`);
      if (writtenAs.startsWith("Parallel") && Number(value) > children.length)
        source.error(
          at,
          `${writtenAs} has ${plural(children.length, "child", "children")}, so its ${name} cannot be ${value}.`,
        );
    }
  }
  const refused = takesOtherPorts ? [] : Object.keys(xml.attributes).filter(isPortName);
  for (const [name, port] of Object.entries(ports))
    if (
      port.default === undefined &&
      !port.isOptional &&
      !Object.hasOwn(xml.attributes, name) &&
      !isMisspelt(name, refused, Object.keys(ports))
    )
      source.error(at, `${writtenAs} needs the port ${name}.`);
}

function literalProblem(type: PortDeclaration["type"], text: string): string | undefined {
  if (type === "script") return scriptProblem(text);
  if (type === "key" || type === "any" || type === "other") return undefined;
  if (type === "status")
    return STATUS_WORDS.has(text) ? undefined : `must be SUCCESS, FAILURE, RUNNING or SKIPPED, not ${quote(text)}.`;
  return attempt(() => parse(type, text)) ? undefined : `must be ${TYPE_WORDS[type]}, not ${quote(text)}.`;
}

function scriptProblem(code: string): string | undefined {
  try {
    parseScript(code);
    return undefined;
  } catch (error) {
    if (!(error instanceof ScriptSyntaxError)) throw error;
    return `is not a valid script: ${error.message}.`;
  }
}
