import { memoize } from "../../base/memoize.ts";
import { compile, type Program } from "../../cpp/program.ts";
import type { Budget } from "./budget.ts";
import type { Clock } from "./clock.ts";
import { EngineMachine } from "./engine-machine.ts";
import type { Machine } from "./machine.ts";
import { type Explorable, Model, type ModelOptions } from "./model.ts";
import { Keys } from "./xml/keys.ts";
import { XmlMachine } from "./xml/xml-machine.ts";

const compiled = memoize(({ dialect, root, vocabulary }: Explorable) => compile(root, vocabulary, dialect!));

/** Nothing, for a tree that btlab's own engine ticks. */
export function programOf(tree: Explorable): Program | undefined {
  return tree.program ?? (tree.dialect && compiled(tree));
}

/** A machine for each of the trees, in one world. */
export function machinesFor(
  trees: readonly Explorable[],
  options: ModelOptions,
  clock: Clock,
  budget: Budget,
): Machine[] {
  const keys = new Keys(
    trees.flatMap((tree) => programOf(tree) ?? []),
    options.readUnset,
  );
  return trees.map((tree) =>
    tree.dialect
      ? new XmlMachine(tree, programOf(tree)!, keys, options, clock, budget)
      : new EngineMachine(new Model(tree, trees, options), clock, budget),
  );
}
