import { Moments } from "../../stats/moments.ts";
import type { Entrant } from "./entrant.ts";
import { cutsOf, tidied } from "./genome.ts";
import type { Judge, LevelAndSeed } from "./judge.ts";

/** A cut is given the rest of the trials only if it loses little on these first ones. */
const PROBE_TRIALS = 8;

/**
 * Takes out of the winner, from the top down, whatever costs no fitness on the trials that it has played.
 * Returns what is left, and every tree that played them all.
 */
export async function prune(
  winner: Entrant,
  trials: readonly LevelAndSeed[],
  judge: Judge,
  budget: number,
): Promise<{ best: Entrant; played: Entrant[] }> {
  const played: Entrant[] = [];
  let best = winner;
  let cuts = cutsOf(best.bot);
  for (let index = 0; index < cuts.length && judge.episodes + trials.length <= budget; index++) {
    const pruned = best.with(tidied(cuts[index]!()));
    const yardstick = best.with(best.bot, best.rows.slice(0, PROBE_TRIALS));
    await judge.play([pruned], trials.slice(0, PROBE_TRIALS));
    if (pruned.fitness < yardstick.fitness - slackFor(best, pruned)) continue;
    await judge.play([pruned], trials.slice(PROBE_TRIALS));
    played.push(pruned);
    if (pruned.fitness < best.fitness) continue;
    best = pruned;
    cuts = cutsOf(best.bot);
    index--;
  }
  return { best, played };
}

/** Twice the standard error of the difference between two probes, and so in the units of any fitness. */
function slackFor(best: Entrant, pruned: Entrant): number {
  const { count, standardError } = Moments.of(best.scores);
  return (
    2 * Math.hypot((standardError || 0) * Math.sqrt(count / PROBE_TRIALS), Moments.of(pruned.scores).standardError || 0)
  );
}
