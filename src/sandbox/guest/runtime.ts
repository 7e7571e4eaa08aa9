// Runs inside the sandbox, before the bot's own code. The host trusts nothing that it returns.
import { describeTree } from "./describe.ts";
import { type AccessNames, leafTicker } from "./run-leaves.ts";

declare const callHost: (method: string, first?: number, second?: number) => number | string;

function noClock(): never {
  throw new Error("a bot has no clock. Use me.seconds for game time.");
}

Object.assign(globalThis, {
  Date: Object.assign(noClock, { now: noClock }),
  console: new Proxy({}, { get: () => () => {} }),
  // These would show when memory is collected.
  WeakRef: undefined,
  FinalizationRegistry: undefined,
});
Math.random = () => callHost("random") as number;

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
