import { drive, faultOf, type Log, seededRandom } from "../../sandbox/guest/drive-nodes.ts";
import type { OwnNodes } from "../../sandbox/guest/node-contract.ts";
import type { NodeSource } from "../../sandbox/sandboxed-nodes.ts";

// Modules of nodes that run in this process: a program's, a trusted file's, and btlab's own.

/** `placeOf` finds the user's file and line in a stack. */
export function localNodes(module: OwnNodes, placeOf = firstPlaceIn): NodeSource {
  return {
    names: Object.keys(module).filter((name) => typeof module[name] === "function"),
    supports: async (asked) => asked.map((one) => module.supports?.(...one) ?? true),
    async drive(suites, seed) {
      const log: Log = { traces: [] };
      const steps = drive(module, suites, seededRandom(seed), log);
      try {
        for (let step = steps.next(); !step.done;) step = steps.next(await step.value);
        return { traces: log.traces };
      } catch (error) {
        const { message, stack } = faultOf(error);
        return { traces: log.traces, fault: [placeOf(stack) ?? [], message].flat().join(": ") };
      }
    },
  };
}

function firstPlaceIn(stack: string | undefined): string | undefined {
  const places = [...(stack ?? "").matchAll(/([^\s()/\\]+\.[cm]?[jt]sx?:\d+):\d+/g)].map(([, place]) => place!);
  return places.find((place) => !/^(drive-nodes|node-contract|local-nodes)\./.test(place));
}
