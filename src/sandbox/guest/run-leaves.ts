import type { SandboxAccess } from "../../game/extras.ts";
import type { CustomLeaf } from "./builder.ts";

export type AccessNames = Pick<SandboxAccess, "senses" | "questions" | "orders">;

type CallHost = (method: string, first: number, second: number) => number | string;

/** Returns a function that ticks one of a bot's own leaves, giving it `me` and `orders` that call the host. */
export function leafTicker(names: AccessNames, callHost: CallHost): (leaf: CustomLeaf, now: number) => unknown {
  let sensedAt = -1;
  const numberOf = (value: unknown): number => {
    const number = typeof value === "object" ? (value as { id: unknown } | null)?.id : value;
    return typeof number === "number" ? number : Number.NaN;
  };
  const methods = (some: readonly string[]): object =>
    Object.fromEntries(
      some.map((name) => [
        name,
        (first: unknown, second: unknown) => callHost(name, numberOf(first), numberOf(second)) === 1,
      ]),
    );
  const [me, orders] = [methods(names.questions), methods(names.orders)] as [never, never];
  /** Each forgets one group that has been fetched in this tick. */
  const forgetters: (() => void)[] = [];
  for (const group of names.senses) {
    let sensed: Record<string, unknown> | undefined;
    const forget = (): void => (sensed = undefined);
    function fetch(): Record<string, unknown> {
      forgetters.push(forget);
      return (sensed = JSON.parse(callHost(group[0]!, 0, 0) as string) as Record<string, unknown>);
    }
    for (const key of group) Object.defineProperty(me, key, { get: () => (sensed || fetch())[key] });
  }

  return ({ kind, run }, now) => {
    if (now !== sensedAt) while (forgetters.length > 0) forgetters.pop()!();
    sensedAt = now;
    const result = run(me, (kind === "action" ? orders : undefined) as never);
    if (result instanceof Promise)
      throw new TypeError('a leaf cannot be async. An action that takes time returns "running".');
    if (kind === "condition") return result && result !== "failure" ? "success" : "failure";
    return result === false ? "failure" : result === true || result === undefined ? "success" : result;
  };
}
