// Two trees that are written alike but for some parts are the same if those parts are, under any parent at all.
import { AGAIN, define } from "../../../cpp/definition.ts";
import type { Instance, Program } from "../../../cpp/program.ts";
import { MAIN_SCOPE } from "../../../cpp/scope.ts";
import { keyOf } from "../../../cpp/value.ts";
import { descendants, plainNode } from "../../../tree/document.ts";
import { identitiesOf } from "../../bindings.ts";
import { Keys, keyUsesOf } from "./keys.ts";

/** How far above the nodes that differ a proof is tried. */
const MAX_LEVELS_UP = 2;

/** It sees its child's results and its status, and between its moves anything may happen to the blackboard. */
const ANY_PARENT = define({
  kind: "composite",
  memory: { heard: "" },
  tick(node) {
    const { memory } = node;
    const move = node.choose(["running", "[1]", "[-1]"], `${memory.heard} ${node.childStatus()}`);
    memory.heard = move === "[1]" ? node.tickChild() : "";
    if (move === "[-1]") node.resetChild();
    return move === "running" ? move : AGAIN;
  },
});

const codeIds = new Map<unknown, number>();

/** A number that stands for a function. */
export function codeIdOf(code: unknown): number {
  return codeIds.get(code) ?? codeIds.set(code, codeIds.size).get(code)!;
}

/** For each node, all that decides what it does itself. */
export function shapesIn(program: Program): string[] {
  const identities = identitiesOf(program, new Keys([program]).written);
  return program.instances.map((instance) => {
    const { children, definition, node, outside, ports, scope, scripts } = instance;
    const usesKeys = scripts.size > 0 || (!outside && [...ports.values()].some(({ key }) => key));
    return keyOf([
      [codeIdOf(definition.tick), codeIdOf(definition.halt), outside?.trait, outside?.results],
      node.subtree ? "" : identities.get(instance),
      children.length,
      usesKeys && [program.dialect.version, scope.description, [...scripts].sort(([a], [b]) => (a < b ? -1 : 1))],
    ]);
  });
}

/** Whether each part in which two programs differ lies in a small one that `areSame` proves to be the same. */
export function areSameByParts(programs: readonly [Program, Program], areSame: (parts: Program[]) => boolean): boolean {
  const [firstShapes, secondShapes] = programs.map(shapesIn) as [string[], string[]];
  /** 0 if they are the same, and otherwise how many levels have been tried. */
  function doubtOf(first: Instance, second: Instance): number {
    const isAlike = firstShapes[first.slot] === secondShapes[second.slot];
    const tried = isAlike
      ? Math.max(0, ...first.children.map((child, place) => doubtOf(child, second.children[place]!)))
      : 0;
    if (isAlike && tried === 0) return 0;
    // Whether a write throws depends on the types that the rest of the tree has given its entry.
    const writes = [first, second].flatMap(descendants).some((one) => keyUsesOf(one).writes.length > 0);
    const isWorthTrying = tried <= MAX_LEVELS_UP && !writes && first.slot > 0;
    return isWorthTrying && areSame([alone(programs[0], first), alone(programs[1], second)]) ? 0 : tried + 1;
  }
  return doubtOf(programs[0].instances[0]!, programs[1].instances[0]!) === 0;
}

function alone(program: Program, part: Instance): Program {
  const moved = (instance: Instance): Instance => ({
    ...instance,
    slot: instance.slot - part.slot + 1,
    children: instance.children.map(moved),
  });
  const parent: Instance = {
    slot: 0,
    node: { ...plainNode("any parent"), id: "", index: 0, children: [] },
    definition: ANY_PARENT,
    outside: { results: [], seesAllKeys: true },
    children: [moved(part)],
    scope: MAIN_SCOPE,
    ports: new Map(),
    scripts: new Map(),
  };
  return { ...program, instances: descendants(parent) };
}
