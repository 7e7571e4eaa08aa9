// Runs inside the sandbox with a module that makes its tree with "btlab/tree".
import { exportedTree } from "../../tree/exported-tree.ts";
import { treeData } from "../../tree/tree-data.ts";

export function installTree(exports: Readonly<Record<string, unknown>>): void {
  function describeTree(): string {
    const tree = exportedTree(exports);
    return JSON.stringify(tree ? treeData(tree, true) : null);
  }
  Object.assign(globalThis, { describeTree });
}
