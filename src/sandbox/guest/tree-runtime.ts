// Runs inside the sandbox with a module that makes its tree with "btlab/tree".
import { exportedTree } from "../../tree/exported-tree.ts";
import { treeData } from "../../tree/tree-data.ts";

export function installTree(exports: Readonly<Record<string, unknown>>): void {
  Object.assign(globalThis, { describeTree: () => JSON.stringify(treeData(exportedTree(exports), true)) });
}
