import { packagePath } from "../../src/files/package-files.ts";
import { loadBot, loadBots, shooter } from "../../src/index.ts";
import { plainNode } from "../../src/tree/document.ts";

export const TRIALS = shooter.library.trials;
/** The trials were tuned on seeds below 10,000. */
export const FRESH_SEED = 1_000_000;

export const best = await loadBot(packagePath("test/trials/best.yaml"));
/** Trees of at most 20 nodes that were written, or evolved, to score as much as they can. */
export const smallBots = await loadBots([packagePath("test/trials/small")]);

/** The best tree, with the subtree for one trial's skill cut out. */
export function without(trial) {
  const subtree = trial[0].toUpperCase() + trial.slice(1);
  if (!best.subtrees[subtree]) throw new Error(`The best tree has no subtree ${subtree}.`);
  return { ...best, name: `without ${subtree}`, subtrees: { ...best.subtrees, [subtree]: plainNode("Failure") } };
}
