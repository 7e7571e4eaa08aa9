import { buildTree } from "./build-tree.ts";
import type { Child } from "./builder.ts";
import { Tree } from "./tree.ts";

/** A module may export its tree before or after `buildTree`, by default or as its only export that is a tree. */
export function exportedTree(exports: Readonly<Record<string, unknown>>): Tree<never> | undefined {
  const isRoot = (value: unknown): boolean => Array.isArray((value as { children?: unknown } | null)?.children);
  const built = Object.values(exports).filter((value) => value instanceof Tree);
  const chosen = exports["default"] ?? (built.length === 1 ? built[0] : undefined);
  if (chosen instanceof Tree) return chosen;
  const isUnbuilt = isRoot(chosen) || (typeof chosen === "function" && "definition" in chosen);
  return isUnbuilt ? buildTree(chosen as Child) : undefined;
}
