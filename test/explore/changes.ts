import { changeNode, inlined, withoutNode } from "../../src/analysis/edit.ts";
import { packagePath } from "../../src/files/package-files.ts";
import { filesIn } from "../../src/files/read-file.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { isBuiltIn } from "../../src/language/built-in.ts";
import { openSubject } from "../../src/load/subject.ts";
import { isLeaf, needsNoOptions } from "../../src/tree/definition.ts";
import { descendants, plainNode } from "../../src/tree/document.ts";
import { expand } from "../../src/tree/expand.ts";
import { splitId } from "../../src/tree/node-id.ts";

export const OPTIONS = { tickSeconds: 0.05 };

/** Every bot and enemy that comes with the game as a tree. */
export const builtInSubjects = await Promise.all(
  ["bots", "levels/enemies"]
    .flatMap((folder) => filesIn(packagePath(folder), /\.yaml$/))
    .map((file) => openSubject(shooter, file)),
);

/** Every tree that differs from this one in one node: deleted, moved, negated, unwrapped, retyped, or with one option changed. */
export function oneNodeChanges({ bot, root, vocabulary }) {
  const document = bot ?? { tree: inlined(root), params: {}, subtrees: {} };
  const nodes = new Map(descendants(expand(document, vocabulary)).map((node) => [node.id, node]));
  return [...nodes.values()].flatMap((node) => {
    const { id } = node;
    const [parentId, place] = splitId(id);
    const siblings = nodes.get(parentId)?.children.length ?? 0;
    const swap = (parent) => ({
      ...parent,
      children: parent.children.toSpliced(place, 2, parent.children[place + 1], parent.children[place]),
    });
    const changed = [
      ...(siblings > 1 ? [["deleted", withoutNode(document, id, vocabulary)]] : []),
      ...(place < siblings - 1 ? [["moved down", changeNode(document, parentId, swap)]] : []),
      ...replacementsFor(node, vocabulary).map(([how, change]) => [how, changeNode(document, id, change)]),
    ];
    return changed.map(([how, copy]) => ({
      change: `${node.type} at ${id || "/"} ${how}`,
      bot: bot && copy,
      root: expand(copy, vocabulary),
      vocabulary,
    }));
  });
}

function replacementsFor(node, vocabulary) {
  const negated = ["negated", (written) => plainNode("not", written)];
  if (node.subtree) return [negated];
  const definition = vocabulary.get(node.type);
  const alike = vocabulary.definitions.filter(
    (other) => other.kind === definition.kind && other !== definition && needsNoOptions(other),
  );
  // Any other leaf is much like any other, so a few of them stand for the rest.
  const types = isLeaf(definition)
    ? alike.filter((other, index) => isBuiltIn(other) || index % 6 === node.index % 6)
    : alike;
  return [
    negated,
    ...(definition.kind === "decorator" ? [["unwrapped", ({ children }) => children[0]]] : []),
    ...types.map(({ name }) => [`made ${name}`, ({ children }) => plainNode(name, ...children)]),
    ...Object.entries(definition.options).flatMap(([name, option]) =>
      otherValues(option, node.options[name], node.children.length).map((value) => [
        `with ${name} ${value}`,
        (written) => ({ ...written, options: { ...written.options, [name]: value } }),
      ]),
    ),
  ];
}

function otherValues(option, value, childCount) {
  if (typeof value === "boolean") return [!value];
  if (option.type !== "number") return option.type === "name" ? ["other"] : [];
  const step = option.whole ? 1 : 0.05;
  const max = option.max === "children" ? childCount : option.max;
  return [value - step, value + step].filter((other) => other >= option.min && other <= max);
}
