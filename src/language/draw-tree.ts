import { printable } from "../base/diagnostic.ts";
import { SCRIPT_ATTRIBUTES } from "../cpp/definition.ts";
import type { Value } from "../tree/blackboard.ts";
import { nameOf, type TreeNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { isDefault } from "../tree/option.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";

/** A node's options that differ from their defaults, as `below: 0.3`. */
export function describeOptions(node: TreeNode, vocabulary: Vocabulary): string {
  const declared = node.subtree ? {} : vocabulary.get(node.type).options;
  const scripts = Object.entries(node.xml?.attributes ?? {}).filter(([name]) => SCRIPT_ATTRIBUTES.includes(name));
  return Object.entries({ ...node.options, ...node.ports, ...Object.fromEntries(scripts) })
    .filter(
      ([name, value]) => !Object.hasOwn(declared, name) || !isDefault(declared[name]!, value, node.children.length),
    )
    .map(([name, value]) => `${name}: ${describeValue(value)}`)
    .join(", ");
}

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(describeValue).join(", ")}]`;
  return typeof value === "object" ? JSON.stringify(value) : String(value as Value);
}

export function describeNode(node: TreeNode, vocabulary: Vocabulary): string {
  const options = describeOptions(node, vocabulary);
  return [nameOf(node), options && `{ ${options} }`, node.label !== undefined && `"${node.label}"`]
    .filter(Boolean)
    .join(" ");
}

/** The tree as text, a node a line, with each node's note in a column on the right. */
export function drawTree(
  root: ExpandedNode,
  vocabulary: Vocabulary,
  noteOn: (node: ExpandedNode) => string = () => "",
): string {
  const lines: { text: string; note: string }[] = [];
  function draw(node: ExpandedNode, lead: string, indent: string): void {
    // A subtree shares a line with its root, since they always have the same result.
    const body = node.subtree && !node.children[0]!.subtree ? node.children[0]! : node;
    const title = (body === node ? [node] : [node, body]).map((part) => describeNode(part, vocabulary)).join(": ");
    lines.push({ text: printable(lead + title), note: noteOn(node) });
    body.children.forEach((child, index) => {
      const isLast = index === body.children.length - 1;
      draw(child, indent + (isLast ? "└─ " : "├─ "), indent + (isLast ? "   " : "│  "));
    });
  }
  draw(root, "", "");
  const width = lines.reduce((most, { text }) => Math.max(most, text.length), 0);
  return lines.map(({ text, note }) => `${text.padEnd(width)}  ${note}`.trimEnd()).join("\n");
}
