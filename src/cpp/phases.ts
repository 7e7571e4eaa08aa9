// What the library does with a node: check its preconditions, tick it, run its postconditions, and halt it.
import { AGAIN, PRECONDITIONS, type Result } from "./definition.ts";
import { LiveNode, type Setting } from "./live-node.ts";
import type { Instance } from "./program.ts";
import type { Ask, Need, Phase, Routine } from "./routine.ts";

const FORCED: Readonly<Record<string, Result>> = { _failureIf: "failure", _successIf: "success" };
const OUTCOMES = ["success", "failure", "running", "skipped", AGAIN];

export function hasPreconditions({ scripts }: Instance): boolean {
  return scripts.size > 0 && PRECONDITIONS.some((name) => scripts.has(name));
}

export function postconditionsOf({ scripts }: Instance, result: string): string[] {
  const own = { success: "_onSuccess", failure: "_onFailure" }[result];
  return own && scripts.size > 0 ? [own, "_post"].filter((name) => scripts.has(name)) : [];
}

/** Whether what it does may depend on state that btlab does not keep: the world's, or a count up to any number. */
export function isWorldly({ definition, ports }: Instance): boolean {
  const hasOpenAmount = [...ports.values()].some(({ key, name }) => key && definition.ports?.[name]?.samples);
  return definition.asks === true || hasOpenAmount;
}

/** `input` is the node's memory as JSON, or for the phase `after` its result. */
export function routineOf(
  instance: Instance,
  setting: Setting,
  phase: Phase,
  input: string,
  isResumed: boolean,
): Routine {
  const { definition, scripts } = instance;

  function before(node: LiveNode, ask: Ask): Result | undefined {
    const status = node.status();
    if (status === "running" && scripts.has("_while") && !node.holds(node.run("_while"))) {
      ask({ kind: "haltSelf" });
      return "skipped";
    }
    if (status !== "idle") return undefined;
    const applying = PRECONDITIONS.find(
      (name) => scripts.has(name) && node.holds(node.run(name)) !== (name === "_while"),
    );
    return applying === undefined ? undefined : (FORCED[applying] ?? "skipped");
  }

  function tick(node: LiveNode, ask: Ask): string {
    const isNoted = setting.isWide && isWorldly(instance);
    if (isNoted && !isResumed) ask({ kind: "note", note: `is ticked while it is ${node.status()}` });
    const outcome = definition.tick(node);
    if (!OUTCOMES.includes(outcome)) throw new Error(`its tick returned ${String(outcome)}, which is no result`);
    if (isNoted && outcome !== AGAIN) ask({ kind: "note", note: `gives ${outcome}` });
    return outcome;
  }

  function halt(node: LiveNode): undefined {
    if (definition.halt) definition.halt(node);
    else node.resetChildren();
    if (scripts.has("_onHalted")) node.run("_onHalted");
  }

  function run(ask: Ask): Need {
    const hasMemory = phase === "tick" || phase === "halt";
    const node = new LiveNode(instance, setting, ask, hasMemory ? JSON.parse(input) : undefined, isResumed);
    if (phase === "before") return { kind: "done", outcome: before(node, ask) };
    if (phase === "after") {
      for (const name of postconditionsOf(instance, input)) node.run(name);
      return { kind: "done", outcome: input };
    }
    const outcome = phase === "tick" ? tick(node, ask) : halt(node);
    return { kind: "done", outcome, memory: JSON.stringify(node.memory) };
  }
  return { instance, phase, isResumed, run };
}
