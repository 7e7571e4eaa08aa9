import * as z from "zod";
import type { Position } from "../base/diagnostic.ts";
import { nameKey } from "../base/name-key.ts";
import { quote } from "../base/wording.ts";
import { coreVocabulary } from "../tree/core.ts";
import { isLeaf, type NodeDefinition } from "../tree/definition.ts";
import { standIn } from "../tree/stand-in.ts";
import { fields, readWith, text } from "./schema.ts";
import type { Path, Source } from "./source.ts";

/** A leaf that a tree's file names, and that some other engine runs. */
export interface DeclaredLeaf {
  readonly definition: NodeDefinition;
  readonly at: Position | undefined;
}

const names = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(text)).default([]);
const schema = fields({ conditions: names, actions: names });

export function declaredLeaf(name: string, kind: "condition" | "action"): NodeDefinition {
  return standIn(name, { kind, description: `Your own ${kind}.`, takesAnyOptions: true });
}

/** The leaves under a `leaves` key. */
export function readDeclaredLeaves(source: Source, data: unknown, path: Path): DeclaredLeaf[] {
  const { actions, conditions } = readWith(source, schema, data ?? {}, path);
  const seen = new Set<string>();
  const leaves = (
    [
      ["conditions", "condition", conditions],
      ["actions", "action", actions],
    ] as const
  ).flatMap(([key, kind, list]) =>
    list.map((name, index) => {
      const at = source.valueAt([...path, key, index]);
      const builtIn = coreVocabulary.find(name);
      if (builtIn && !isLeaf(builtIn))
        source.error(at, `${quote(name)} is a node type, so it cannot name a leaf. Choose another name.`);
      else if (!/^\p{L}/u.test(name))
        source.error(at, `a leaf's name starts with a letter, and ${quote(name)} does not.`);
      else if (seen.has(nameKey(name))) source.error(at, `${quote(name)} is declared twice. Keep one.`);
      seen.add(nameKey(name));
      return { definition: declaredLeaf(name, kind), at };
    }),
  );
  source.check();
  return leaves;
}
