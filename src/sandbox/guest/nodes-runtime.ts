// Runs inside the sandbox with a module of someone's own nodes. The host trusts nothing that it returns.
import type { Status } from "../../tree/status.ts";
import { drive, faultOf, type Log, seededRandom, type Suite } from "./drive-nodes.ts";
import { makeNode, type OwnNodes, type OwnNode, wrongResult } from "./node-contract.ts";

declare const callHost: (method: string, first?: number, second?: number) => number | string;

/** One of a tree's nodes that the module stands in for. */
export interface PlannedNode {
  readonly type: string;
  readonly isDecorator: boolean;
  readonly options: object;
  readonly childCount: number;
}

export function installNodes(module: OwnNodes): void {
  Object.assign(globalThis, {
    exportedNames: () => JSON.stringify(Object.keys(module).filter((name) => typeof module[name] === "function")),
    ...testing(module),
    ...playing(module),
  });
}

function testing(module: OwnNodes): object {
  let log: Log = { traces: [] };
  return {
    supports(json: string): string {
      const asked = JSON.parse(json) as [string, object, number][];
      return JSON.stringify(asked.map((one) => Boolean(module.supports!(...one))));
    },
    /** The log is fetched apart, since an endless loop ends this call where it stands. */
    driveSuites(json: string, seed: number, isAdapter: number): void {
      log = { traces: [] };
      Math.random = seededRandom(seed);
      const own = isAdapter ? module : { ...module, leaf: undefined, root: undefined };
      const steps = drive(own, JSON.parse(json) as Suite[], Math.random, log);
      try {
        for (let step = steps.next(); !step.done;) step = steps.next(step.value);
      } catch (error) {
        log.fault = faultOf(error);
      }
    },
    latestLog: () => JSON.stringify(log),
  };
}

/** Each node's children are the host's, which ticks them in turn, in here if they are the module's too. */
function playing(module: OwnNodes): object {
  let plan: readonly PlannedNode[] = [];
  const nodes: OwnNode[] = [];
  const host = {
    get seconds(): number {
      return callHost("seconds") as number;
    },
    random: () => callHost("random") as number,
  };
  function nodeAt(index: number): OwnNode {
    const { childCount, isDecorator, options, type } = plan[index]!;
    const children = Array.from({ length: childCount }, (_, child) => ({
      tick: () => callHost("tick", index, child) as Status,
      halt: () => void callHost("halt", index, child),
    }));
    return makeNode({ [type]: module[type] }, type, isDecorator ? children[0] : children, options, host);
  }
  return {
    planNodes: (given: PlannedNode[]) => void (plan = given),
    tickLeaf(index: number): unknown {
      const result: unknown = (nodes[index] ??= nodeAt(index)).tick();
      if (result === "success" || result === "failure" || result === "running") return result;
      throw wrongResult(plan[index]!.type, result);
    },
    haltLeaf: (index: number) => void nodes[index]?.halt!(),
  };
}
