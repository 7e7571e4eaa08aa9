import type { Round } from "../../game/matchup.ts";
import { Moments } from "../../stats/moments.ts";
import type { Candidate } from "./candidate.ts";
import { cutsOf, tidied } from "./genome.ts";
import type { Judge } from "./judge.ts";

/** A cut is given the rest of the rounds only if it loses little on these first ones. */
const PROBE_ROUNDS = 8;

/**
 * Takes out of the winner, from the top down, whatever costs no fitness on the rounds that it has played.
 * Returns what is left, and every tree that played them all.
 */
export async function prune(
  winner: Candidate,
  rounds: readonly Round[],
  judge: Judge,
  budget: number,
): Promise<{ best: Candidate; played: Candidate[] }> {
  const played: Candidate[] = [];
  let best = winner;
  let cuts = cutsOf(best.bot);
  for (let index = 0; index < cuts.length && judge.episodes + rounds.length <= budget; index++) {
    const pruned = best.with(tidied(cuts[index]!()));
    const yardstick = best.with(best.bot, best.rows.slice(0, PROBE_ROUNDS));
    await judge.play([pruned], rounds.slice(0, PROBE_ROUNDS));
    if (pruned.fitness < yardstick.fitness - slackFor(best, pruned)) continue;
    await judge.play([pruned], rounds.slice(PROBE_ROUNDS));
    played.push(pruned);
    if (pruned.fitness < best.fitness) continue;
    best = pruned;
    cuts = cutsOf(best.bot);
    index--;
  }
  return { best, played };
}

/** Twice the standard error of the difference between two probes, and so in the units of any fitness. */
function slackFor(best: Candidate, pruned: Candidate): number {
  const { count, standardError } = Moments.of(best.scores);
  return (
    2 * Math.hypot((standardError || 0) * Math.sqrt(count / PROBE_ROUNDS), Moments.of(pruned.scores).standardError || 0)
  );
}
