import { listed, listSome, quote } from "../../base/wording.ts";
import { nameOf } from "../../tree/document.ts";
import { inSeconds } from "./decide.ts";
import { programOf } from "./machines.ts";
import type { Explorable } from "./model.ts";
import type { Explorer } from "./search.ts";
import { XmlMachine } from "./xml/xml-machine.ts";

/** What must be so for a verdict on these trees to be true of the program that runs them. `explorer` is the search's, if there was one. */
export function assumptionsOf(trees: readonly Explorable[], explorer?: Explorer): string[] {
  const { clock, machines = [], options } = explorer ?? {};
  const leaves = machines.flatMap(({ outerLeaves }) => [...outerLeaves.values()]);
  if (!trees.some(({ isForeign }) => isForeign))
    return leaves.length > 0 ? ["The leaves keep to the facts that the game declares of them."] : [];
  const some = (names: Iterable<string>): string => listSome([...new Set(names)], 6);
  const own = machines.flatMap(({ privateKeys }) => [...privateKeys].map(quote));
  const keys = machines.find((machine) => machine instanceof XmlMachine)?.keys;
  const hosts = [...(keys?.hosts ?? [])].map(quote);
  const unknown = (explorer ? trees : [])
    .flatMap((tree) => programOf(tree)?.instances ?? [])
    .flatMap(({ children, node, outside }) => (outside && children.length > 0 ? nameOf(node) : []));
  const lines = [
    "Nodes with the same name and options do the same, and use no key that their options do not show.",
    leaves.some(({ isCondition, remembers }) => isCondition && !remembers) &&
      "A condition changes nothing, and keeps its value within a tick until an action succeeds or runs.",
    own.length > 0 && `Nothing outside the tree uses ${some(own)} on the blackboard.`,
    hosts.length > 0 &&
      `The host writes ${some(hosts)} before the first tick, and then only between ticks. A key that is only tested as true or false is one of those.`,
    unknown.length > 0 && `When ${some(unknown)} finishes or is halted, it resets its children.`,
    clock?.wasRead && `The tree is ticked every ${inSeconds(clock.tickSeconds)}.`,
    clock?.wasLoose && !clock.wasRead && "A timer never runs out in the tick in which it starts.",
    trees.some(({ dialect }) => dialect) && options?.actions && options.isWide && `The actions are ${options.actions}.`,
  ].filter((line) => typeof line === "string");
  return joinAssumptions(lines, trees);
}

const LOADS = "loads the XML, and no leaf of yours throws or is skipped by its own code.";

/** Those of several proofs, without repeats. `trees` are all that were read, in each dialect. */
export function joinAssumptions(lines: readonly string[], trees: readonly Explorable[]): string[] {
  const titles = [...new Set(trees.flatMap(({ dialect }) => dialect?.title ?? []))];
  const library = titles.length > 0 ? [`${listed(titles, "or")} ${LOADS}`] : [];
  return [...new Set(lines.filter((line) => !line.endsWith(LOADS))), ...library];
}
