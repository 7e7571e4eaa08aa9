// Runs inside the sandbox with a bot's code. The host trusts nothing that it returns.
import { describeTree } from "./describe.ts";
import { type AccessNames, leafTicker } from "./run-leaves.ts";

declare const callHost: (method: string, first?: number, second?: number) => number | string;

/** Gives the host its three ways in. */
export function install(exported: unknown, names: AccessNames): void {
  const { description, ownLeaves } = describeTree(exported);
  const tick = leafTicker(names, callHost);
  Object.assign(globalThis, {
    describeBot: () => JSON.stringify(description),
    tickLeaf: (index: number, now: number) => tick(ownLeaves[index]!, now),
    haltLeaf: (index: number) => ownLeaves[index]!.halt?.(),
  });
}
