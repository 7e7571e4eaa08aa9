import { idKey, nameKey } from "../../base/name-key.ts";
import { descendants, type TreeDocument } from "../../tree/document.ts";

/** The engine keeps names in one spelling. This gives back the one that the document has. */
export function spellingIn({ params, subtrees, tree }: TreeDocument): (name: string) => string {
  const values = [tree, ...Object.values(subtrees)]
    .flatMap(descendants)
    .flatMap(({ options }) => Object.values(options));
  const texts = [...Object.values(params), ...values].filter((value) => typeof value === "string");
  const spellings = new Map(
    texts
      .filter((text) => !text.startsWith("$"))
      .flatMap((text) => [nameKey, idKey].map((keyOf) => [keyOf(text), text] as const)),
  );
  return (name) => spellings.get(name) ?? name;
}
