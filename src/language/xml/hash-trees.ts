import type { Element } from "./parse-xml.ts";
import { digest } from "../../base/digest.ts";
import { descendants } from "../../tree/document.ts";
import type { Project } from "./project.ts";

/** Returns a function that hashes a tree as it is written, with every tree and model that anything in it could name. */
export function treeHasher({ models, trees }: Project): (id: string) => string {
  const written = ({ attributes, children, tag }: Element): unknown => [
    tag,
    Object.entries(attributes).toSorted(([a], [b]) => (a < b ? -1 : 1)),
    children.map(written),
  ];
  const summaries = new Map<string, { hash: string; names: string[] }>();
  function summaryOf(name: string): { hash: string; names: string[] } {
    if (!summaries.has(name)) {
      const tree = trees.get(name);
      const elements = tree ? descendants(tree.element) : [];
      summaries.set(name, {
        hash: digest([name, models.get(name), tree && [tree.format, written(tree.element)]]),
        // Version 3 can take any of these for a tree's ID.
        names: elements.flatMap(({ attributes, tag }) => [tag, attributes["ID"] ?? tag, attributes["name"] ?? tag]),
      });
    }
    return summaries.get(name)!;
  }
  return (id) => {
    const reached = new Set([id]);
    for (const name of reached) for (const other of summaryOf(name).names) reached.add(other);
    return digest([...reached].map((name) => summaryOf(name).hash));
  };
}
