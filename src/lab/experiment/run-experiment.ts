import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { formatSeeds, type SeedRange } from "../../base/seeds.ts";
import { slug } from "../../base/wording.ts";
import { type Draft, writeFolder } from "../../files/output-folder.ts";
import { readText } from "../../files/read-file.ts";
import type { LevelReport } from "../../game/extras.ts";
import type { Result } from "../../game/play.ts";
import { writeEpisodes } from "../../run/csv.ts";
import { playResumably } from "../../run/journal.ts";
import { everyEpisode, type Runner } from "../../run/runner.ts";
import { AgainstBaseline } from "../compare/against-baseline.ts";
import { compareAll, comparisonsCsv } from "../compare/comparisons.ts";
import type { Pairing } from "../compare/pairing.ts";
import { scopesOf } from "../compare/scopes.ts";
import { describeComparisons, verdicts } from "../compare/verdicts.ts";
import { writeReport } from "../report/report.tsx";
import { Summary, summaryCsv } from "../summary.ts";
import { Details } from "./details.ts";
import type { Findings } from "./findings.ts";
import type { Contender, Experiment } from "./load-experiment.ts";
import { fingerprintOf, writeManifest } from "./manifest.ts";
import { announce, byRank, challengeOf, freshSeedsFor } from "./sweep.ts";

/** How many of the levels, from the first, get the game's own figures. */
const REPORTED_LEVELS = 4;
const JOURNALS = [".episodes.journal", ".confirmation.journal"];
/** Holds the fingerprint of the experiment that the journals belong to. */
const UNFINISHED = ".unfinished";

/** Plays an experiment into a folder, going on from whatever an interrupted run of it left there. */
export async function runExperiment(
  experiment: Experiment,
  runner: Runner,
  out?: string,
): Promise<Findings & { readonly savedIn: string }> {
  const fingerprint = fingerprintOf(experiment);
  // The same experiment finds its own folder again, and a changed one gets another.
  const folder = out ?? join("results", `${slug(experiment.name)}-${fingerprint.slice(1, 9)}`);
  const job = { fingerprint, what: "experiment", replaced: /^\.(\w+\.journal|unfinished)$/ };
  const { value, savedIn } = await writeFolder(folder, job, (draft) => {
    claimJournals(folder, fingerprint);
    return playInto(draft, experiment, folder, runner);
  });
  return { ...value, savedIn };
}

function claimJournals(folder: string, fingerprint: string): void {
  const marker = join(folder, UNFINISHED);
  const journals = JOURNALS.map((name) => join(folder, name));
  if (existsSync(marker) && journals.some((path) => existsSync(path))) {
    if (readText(marker) === fingerprint) return;
    throw new InputError(
      "this folder holds the unfinished results of a different experiment. Give --out a new or empty folder.",
      folder,
    );
  }
  for (const path of journals) rmSync(path, { force: true });
  writeFileSync(marker, fingerprint);
}

async function playInto(draft: Draft, experiment: Experiment, journals: string, runner: Runner): Promise<Findings> {
  const { contenders, game, levels, seeds, weights } = experiment;
  writeManifest(experiment, draft);

  async function play(
    who: readonly Contender[],
    range: SeedRange,
    stage: "episodes" | "confirmation",
    onResult?: (result: Result) => void,
  ): Promise<Pairing[]> {
    const batch = everyEpisode(
      who.map(({ bot }) => bot),
      levels,
      range,
      { weights, observe: { ending: true } },
    );
    const paired = new AgainstBaseline(game, levels.length * range.count, { bySeed: stage === "confirmation" });
    await writeEpisodes(
      game,
      draft.path(`${stage}.csv`),
      playResumably(runner, batch, join(journals, `.${stage}.journal`)),
      (result) => {
        paired.add(result.row);
        onResult?.(result);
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
  const levelReports = new Map<string, LevelReport>();
  for (const level of game.levelReport ? levels.slice(0, REPORTED_LEVELS) : [])
    levelReports.set(level.name, await game.levelReport!(level));
  const summary = new Summary(game);
  const details = new Map(contenders.map(({ bot }) => [bot.name, new Details(game)]));
  const pairings = await play(contenders, seeds, "episodes", (result) => {
    const { bot, level } = result.row;
    summary.add(result.row);
    details.get(bot)!.add(result.row, scopesOfLevel.get(level)!);
    levelReports.get(level)?.add(result);
  });

  const overall = new Map(contenders.map((contender) => [contender, summary.over(contender.bot.name, levelNames)]));
  const ranked = contenders.toSorted((a, b) => byRank(overall.get(a)!, overall.get(b)!));
  const winner = ranked.find(({ point }) => point);
  const freshSeeds = freshSeedsFor(seeds);
  const [confirmation] = winner ? await play([contenders[0]!, winner], freshSeeds, "confirmation") : [];
  const challenge =
    confirmation && challengeOf(overall.get(winner!)!, overall.get(contenders[0]!)!, confirmation, weights);
  const comparisons = compareAll(confirmation ? [...pairings, confirmation] : pairings, undefined, challenge);

  const swept = new Set(contenders.filter(({ point }) => point).map(({ bot }) => bot.name));
  const confirming = comparisons.filter(({ pairing }) => pairing === confirmation);
  const findings: Findings = {
    experiment,
    scopes,
    summary,
    details,
    levelReports,
    ranked,
    verdicts: [
      ...describeComparisons(comparisons.filter(({ pairing }) => !swept.has(pairing.bot))),
      ...(challenge
        ? [announce(overall.get(winner!)!, challenge, confirming, freshSeeds), ...verdicts(confirming)]
        : []),
    ],
  };
  draft.write(
    "summary.csv",
    summaryCsv(game, [...summary.byLevel, ...summary.standings.filter(({ level }) => !scopesOfLevel.has(level))]),
  );
  draft.write(
    "comparisons.csv",
    comparisonsCsv(comparisons, ({ pairing }) => formatSeeds(pairing === confirmation ? freshSeeds : seeds)),
  );
  writeReport(findings, draft);
  return findings;
}
