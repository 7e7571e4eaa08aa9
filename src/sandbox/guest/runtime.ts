// Runs inside the sandbox, before the bot's own code. The host trusts nothing that it returns.
import type { Commands, Self, Senses, Thing } from "../../games/shooter/guest/senses.ts";
import type { BotDefinition, Child, CustomLeaf, Node } from "./builder.ts";

declare const callHost: (method: string, first?: number, second?: number) => number | string;

const MAX_NODES = 20_000;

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

let sensed: Record<string, unknown> = {};
let sensedTick = -1;

function sense<Sensed>(what: string): Sensed {
  return (sensed[what] ??= JSON.parse(callHost(what) as string)) as Sensed;
}

function ask(method: string, first?: number, second?: number): boolean {
  return callHost(method, first, second) === 1;
}

const me = { canStand: (x, y) => ask("canStand", x, y), sees: (x, y) => ask("sees", x, y) } as Senses;
for (const key of ["x", "y", "health", "seconds", "gun"] as const)
  Object.defineProperty(me, key, { get: () => sense<Self>("self")[key] });
for (const key of ["enemies", "bullets", "pickups"]) Object.defineProperty(me, key, { get: () => sense(key) });

const about = (method: string) => (thing: Thing | undefined) => thing !== undefined && ask(method, thing.id);
const orders: Commands = {
  stop: () => ask("Stop"),
  moveTo: (x, y) => ask("moveTo", x, y),
  reach: about("reach"),
  avoid: about("avoid"),
  evade: about("evade"),
  target: about("target"),
  shoot: () => ask("Shoot"),
  reload: () => ask("Reload"),
  nextWeapon: () => ask("NextWeapon"),
  previousWeapon: () => ask("PreviousWeapon"),
};

/** A node as a bot file holds it, and beside it where each part was made. */
export interface Origin {
  stack?: string;
  parts: Record<string, Origin>;
}

export interface Description {
  readonly data: unknown;
  readonly origin: Origin;
  readonly leaves: readonly { readonly name: string; readonly kind: CustomLeaf["kind"]; readonly stack?: string }[];
}

/** Gives the host its three ways in. */
export function install(exported: unknown): void {
  const { tree, ...rest } = (
    typeof exported === "object" && exported !== null && "tree" in exported ? exported : { tree: exported }
  ) as BotDefinition;
  const names = new Map<unknown, string>();
  const leaves: Node[] = [];
  const subtrees: Record<string, unknown> = {};
  const subtreeOrigins: Record<string, Origin> = {};
  let nodeCount = 0;

  /** Two different things of one name, as a function that makes leaves gives, are numbered. */
  function nameOf(node: Node): string {
    let name = node.type;
    for (let copy = 2; [...names.values()].includes(name); copy++) name = `${node.type} ${copy}`;
    names.set(node, name);
    return name;
  }

  function write(child: Child): [unknown, Origin] {
    const node = typeof child === "function" ? child() : child;
    if (!Array.isArray(node?.children))
      throw new TypeError(
        `expected a node, not ${typeof node}. Export a tree made with btlab's builders as the default.`,
      );
    if (++nodeCount > MAX_NODES) throw new RangeError("the tree is too large.");
    const { stack, type } = node;
    if (node.leaf && !names.has(node)) leaves.push({ ...node, type: nameOf(node) });
    if (node.subtree && !names.has(node)) {
      const name = nameOf(node);
      [subtrees[name], subtreeOrigins[name]] = write(node.subtree);
    }
    if (names.has(node)) return [names.get(node), { stack, parts: {} }];
    const parts = node.children.map(write);
    const children = { parts: Object.fromEntries(parts.map(([, origin], index) => [index, origin])) };
    const body = { ...node.options, ...(parts.length > 0 && { children: parts.map(([data]) => data) }) };
    return [{ [type]: body }, { stack, parts: { [type]: { parts: { children } } } }];
  }

  const [root, rootOrigin] = write(tree);
  const description: Description = {
    data: { ...rest, tree: root, subtrees },
    origin: { parts: { tree: rootOrigin, subtrees: { parts: subtreeOrigins } } },
    leaves: leaves.map(({ type, leaf, stack }) => ({ name: type, kind: leaf!.kind, stack })),
  };

  function tickLeaf(index: number, tick: number): unknown {
    if (tick !== sensedTick) [sensed, sensedTick] = [{}, tick];
    const { kind, run } = leaves[index]!.leaf!;
    const result = kind === "action" ? run(me, orders) : run(me, undefined as never);
    if (result instanceof Promise)
      throw new TypeError('a leaf cannot be async. An action that takes time returns "running".');
    if (kind === "condition") return result && result !== "failure" ? "success" : "failure";
    return result === false ? "failure" : result === true || result === undefined ? "success" : result;
  }

  Object.assign(globalThis, {
    describeBot: () => JSON.stringify(description),
    tickLeaf,
    haltLeaf: (index: number) => leaves[index]!.leaf!.halt?.(),
  });
}
