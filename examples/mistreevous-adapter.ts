// Tests mistreevous against btlab's semantics: btlab conform examples/mistreevous-adapter.ts --trusted
import { BehaviourTree, State } from "mistreevous";

type Status = "success" | "failure" | "running";
interface Leaf {
  tick(): Status;
  halt(): void;
}

// Between `leaf` and `root`, a node is whatever suits the engine. Here it is a part of a JSON definition.
const STATES = { success: State.SUCCEEDED, failure: State.FAILED, running: State.RUNNING };
let agent: Record<string, unknown> = {};

export function leaf(node: Leaf): object {
  const call = `leaf${Object.keys(agent).length}`;
  agent[call] = () => STATES[node.tick()];
  agent[`${call}Exit`] = ({ aborted }: { aborted: boolean }) => aborted && node.halt();
  return { type: "action", call, exit: { call: `${call}Exit` } };
}

export function root(child: object): Leaf {
  const own = Object.assign(agent, { isHalted: false, GoesOn: () => !own.isHalted });
  // Only a guard can abandon a whole tree.
  const tree = new BehaviourTree({ type: "root", child, while: { call: "GoesOn" } } as never, own);
  agent = {};
  return {
    tick() {
      tree.step();
      return tree.isRunning() ? "running" : tree.getState() === State.SUCCEEDED ? "success" : "failure";
    },
    halt() {
      own.isHalted = true;
      if (tree.isRunning()) tree.step();
      own.isHalted = false;
    },
  };
}

export const memorySequence = (children: object[]): object => ({ type: "sequence", children });
export const memorySelector = (children: object[]): object => ({ type: "selector", children });
export const parallel = (children: object[]): object => ({ type: "parallel", children });
export const not = (child: object): object => ({ type: "flip", child });
export const succeed = (child: object): object => ({ type: "succeed", child });
export const fail = (child: object): object => ({ type: "fail", child });
export const repeatUntilFail = (child: object): object => ({ type: "repeat", child });
export const repeat = (child: object, { times }: { times: number }): object => ({
  type: "repeat",
  iterations: times,
  child,
});
export const retry = (child: object, { times }: { times: number }): object => ({
  type: "retry",
  attempts: times,
  child,
});

/** Its parallel has no thresholds. */
export function supports(name: string, options: { successes: number; failures: number }, childCount: number): boolean {
  return name !== "parallel" || (options.successes === childCount && options.failures === 1);
}
