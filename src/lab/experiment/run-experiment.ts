import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeEpisodes } from "../../batch/csv.ts";
import { playResumably } from "../../batch/journal.ts";
import { claimFolder } from "../../batch/output-folder.ts";
import { everyEpisode, type Runner } from "../../batch/runner.ts";
import { writeWhole } from "../../batch/whole-file.ts";
import { formatSeeds, type SeedRange } from "../../formats/seeds.ts";
import { percent } from "../../formats/wording.ts";
import type { Result } from "../../game/play.ts";
import { MAX_SEED } from "../../game/rules.ts";
import { AgainstBaseline } from "../compare/against-baseline.ts";
import { compareAll, type Comparison, type Pairing } from "../compare/pairing.ts";
import { scopesOf } from "../compare/scopes.ts";
import { comparisonsCsv, isBetter, verdicts } from "../compare/verdicts.ts";
import { writeReport } from "../report/report.tsx";
import { type Standing, Summary, summaryCsv } from "../summary.ts";
import { Details } from "./details.ts";
import { type Findings, MAPPED_LEVELS } from "./findings.ts";
import type { Contender, Experiment } from "./load-experiment.ts";
import { fingerprintOf, writeManifest } from "./manifest.ts";

const JOURNALS = [".episodes.journal", ".confirmation.journal"] as const;

/** Plays an experiment into a folder, going on from whatever an interrupted run of it left there. */
export async function runExperiment(experiment: Experiment, folder: string, runner: Runner): Promise<Findings> {
  const { contenders, levels, seeds, weights } = experiment;
  claimFolder(folder, fingerprintOf(experiment), "experiment");
  writeManifest(experiment, folder);

  async function play(
    who: readonly Contender[],
    range: SeedRange,
    stage: "episodes" | "confirmation",
    hear?: (result: Result) => void,
  ): Promise<Pairing[]> {
    const batch = everyEpisode(
      who.map(({ bot }) => bot),
      levels,
      range,
      { weights, observe: { ending: true } },
    );
    const paired = new AgainstBaseline(levels.length * range.count);
    await writeEpisodes(
      join(folder, `${stage}.csv`),
      playResumably(runner, batch, join(folder, `.${stage}.journal`)),
      (result) => {
        paired.add(result.row);
        hear?.(result);
      },
    );
    return paired.pairings;
  }

  const levelNames = levels.map(({ name }) => name);
  const scopes = scopesOf(levelNames);
  const scopesOfLevel = new Map(
    levelNames.map((level) => [
      level,
      scopes.filter((scope) => scope.levels.length > 1 || scope.name === level).map(({ name }) => name),
    ]),
  );
  const mapWidths = new Map(levels.slice(0, MAPPED_LEVELS).map(({ name, terrain }) => [name, terrain.indexOf("\n")]));
  const summary = new Summary();
  const details = new Map(contenders.map(({ bot }) => [bot.name, new Details()]));
  const pairings = await play(contenders, seeds, "episodes", (result) => {
    const { bot, level } = result.row;
    summary.add(result.row);
    details.get(bot)!.add(result, scopesOfLevel.get(level)!, mapWidths.get(level));
  });

  const overall = new Map(contenders.map((contender) => [contender, summary.over(contender.bot.name, levelNames)]));
  const ranked = contenders.toSorted((a, b) => byRank(overall.get(a)!, overall.get(b)!));
  const winner = ranked.find(({ point }) => point);
  const freshSeeds = seedsBeside(seeds);
  const [confirmation] = winner ? await play([contenders[0]!, winner], freshSeeds, "confirmation") : [];
  const comparisons = compareAll(confirmation ? [...pairings, confirmation] : pairings);

  const swept = new Set(contenders.filter(({ point }) => point).map(({ bot }) => bot.name));
  const confirming = comparisons.filter(({ pairing }) => pairing === confirmation);
  const findings: Findings = {
    experiment,
    scopes,
    summary,
    details,
    ranked,
    verdicts: [
      ...verdicts(comparisons.filter(({ pairing }) => !swept.has(pairing.bot))),
      ...(winner ? [announce(overall.get(winner)!, confirming, freshSeeds), ...verdicts(confirming)] : []),
    ],
  };
  writeWhole(
    join(folder, "summary.csv"),
    summaryCsv([...summary.byLevel, ...summary.standings.filter(({ level }) => !scopesOfLevel.has(level))]),
  );
  writeWhole(
    join(folder, "comparisons.csv"),
    comparisonsCsv(comparisons, ({ pairing }) => formatSeeds(pairing === confirmation ? freshSeeds : seeds)),
  );
  writeReport(findings, folder);
  for (const journal of JOURNALS) rmSync(join(folder, journal), { force: true });
  return findings;
}

function byRank(a: Standing, b: Standing): number {
  return b.winRate - a.winRate || b.reward - a.reward;
}

function seedsBeside({ first, count }: SeedRange): SeedRange {
  return { first: first + 2 * count - 1 <= MAX_SEED ? first + count : first - count, count };
}

/** The best of many looks better than it is, so only seeds that played no part in choosing it can vouch for it. */
function announce({ bot, winRate }: Standing, confirming: readonly Comparison[], seeds: SeedRange): string {
  const gain = confirming.some(({ metric, significant }) => metric === "win" && significant)
    ? "wins more often"
    : "earns more reward";
  const outcome = isBetter(confirming)
    ? `confirm that it ${gain} than the baseline`
    : "do not confirm that it beats the baseline";
  return `The sweep's best was ${bot}, at ${percent(winRate, 1)} wins. Fresh seeds (${formatSeeds(seeds)}) ${outcome}:`;
}
