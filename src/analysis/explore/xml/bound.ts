// All that could happen to each node, found by exploring it alone: under any parent, over children that may give any of
// their own results, and with any blackboard. It may allow too much, but its cost grows only with the tree's size.
import { type BuiltInNode, define, isFinished, type Result } from "../../../cpp/definition.ts";
import { Interpreter, type State } from "../../../cpp/interpreter.ts";
import type { Instance, Program } from "../../../cpp/program.ts";
import type { NodeEvent } from "../machine.ts";
import { keyUsesOf } from "./keys.ts";
import { keyOfState } from "./xml-machine.ts";

const MAX_STATES = 30_000;
const SKIPS = ["skipped running", "skipped idle", "skipped"];
const ANYTHING = ["success", "failure", "running", ...SKIPS];

/** What one node was seen to do alone. An ending is a result, and for `skipped` any change of status that goes with it. */
interface Alone {
  readonly endings: Set<string>;
  /** By place: the node itself is -1. */
  readonly events: Map<number, Set<NodeEvent["what"]>>;
}

export function boundOf(program: Program): NodeEvent[] {
  const endings = new Map<Instance, readonly string[]>();
  const whenHalted = new Map<Instance, Alone | undefined>();
  const unreset = new Set(
    program.instances.flatMap(({ children, definition }) =>
      definition.goesInOrder && !definition.skipsResets ? [] : children,
    ),
  );
  const explore = (instance: Instance, isHalted: boolean): Alone | undefined =>
    exploreAlone(program, instance, endings, { isHalted, isLeftFinished: unreset.has(instance) });
  for (const instance of program.instances.toReversed()) {
    const alone = explore(instance, true);
    whenHalted.set(instance, alone);
    endings.set(instance, alone ? [...alone.endings] : ANYTHING);
  }
  function eventsUnder(instance: Instance, isHalted: boolean): NodeEvent[] {
    const { children, node } = instance;
    const alone = isHalted ? whenHalted.get(instance) : explore(instance, false);
    function at(place: number): Set<NodeEvent["what"]> {
      if (alone) return alone.events.get(place) ?? new Set();
      const isEverHalted = place >= 0 || isHalted || instance.scripts.has("_while");
      return new Set([
        "ticked",
        "success",
        "failure",
        "running",
        "skipped",
        ...(isEverHalted ? ["halted" as const] : []),
      ]);
    }
    return [
      ...Array.from(at(-1), (what) => ({ node, what })),
      ...children.flatMap((child, place) =>
        at(place).has("ticked") ? eventsUnder(child, at(place).has("halted")) : [],
      ),
    ];
  }
  return eventsUnder(program.instances[0]!, false);
}

function standIn(endings: readonly string[]): Instance["definition"] {
  return define({
    kind: "action",
    tick(node) {
      const [result, status] = node.choose(endings, "").split(" ");
      if (status) node.setStatus(status as "idle");
      return result as Result;
    },
  });
}

/** Nothing, if the node has too many states, or one that cannot be explored. */
function exploreAlone(
  { dialect, places }: Program,
  instance: Instance,
  endingsOf: ReadonlyMap<Instance, readonly string[]>,
  { isHalted, isLeftFinished }: Record<"isHalted" | "isLeftFinished", boolean>,
): Alone | undefined {
  const alone: Alone = { endings: new Set(), events: new Map() };
  function tick(parent: BuiltInNode<unknown>): Result {
    const before = parent.childStatus();
    if (before !== "idle" && (isHalted || before !== "running") && parent.choose(["tick", "reset"], "") === "reset")
      parent.resetChild();
    else {
      const result = parent.tickChild();
      const after = parent.childStatus();
      if (!isLeftFinished && isFinished(after)) parent.resetChild();
      alone.endings.add(result === "skipped" && after !== before ? `${result} ${after}` : result);
    }
    return "running";
  }
  const bare = { ports: new Map(), scripts: new Map(), outside: undefined };
  const children = instance.children.map((child, place) => ({
    ...child,
    ...bare,
    slot: place + 2,
    definition: standIn(endingsOf.get(child)!),
    children: [],
  }));
  const own = { ...instance, slot: 1, children };
  const parent = { ...instance, ...bare, slot: 0, definition: define({ kind: "composite", tick }), children: [own] };
  const { reads, writes } = keyUsesOf(instance);
  const entries = [...new Set([...reads, ...writes])];
  const interpreter = new Interpreter(
    {
      dialect,
      instances: [parent, own, ...children],
      places: new Map(entries.map((entry) => [entry, places.get(entry)!])),
    },
    { isWide: true, ticksIn: () => undefined },
    {
      happened: ({ slot }, what) =>
        void alone.events.set(slot - 2, (alone.events.get(slot - 2) ?? new Set()).add(what)),
    },
  );
  const start = interpreter.first(new Map(entries.map((entry) => [entry, { declared: "theirs", value: { entry } }])));
  const seen = new Set<string>();
  const open: [State, unknown][] = [[start, undefined]];
  for (const [{ nodes, stack }, reply] of open) {
    const state = { nodes: [...nodes], stack: [...stack], entries: [...start.entries] };
    const waiting = interpreter.advance(state, reply);
    if (waiting.kind === "stuck" || (waiting.kind === "throw" && waiting.isOverValue) || seen.size > MAX_STATES)
      return undefined;
    // No built-in node ticks a finished child in a way that tells it from an idle one.
    const plainer = state.nodes.map((one, slot) =>
      slot > 1 && !instance.definition.usesAllPorts && isFinished(one.status) ? start.nodes[slot]! : one,
    );
    if (waiting.kind === "throw" || seen.size === seen.add(keyOfState({ ...state, nodes: plainer })).size) continue;
    const isAsked =
      waiting.kind === "test" || waiting.kind === "question" || (waiting.kind === "note" && waiting.isAsked);
    const replies =
      waiting.kind === "move"
        ? waiting.moves
        : waiting.kind === "leaf"
          ? own.outside!.results
          : isAsked
            ? [true, false]
            : [undefined];
    for (const one of replies) open.push([state, one]);
  }
  return alone;
}
