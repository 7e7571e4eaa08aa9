import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { formatSeeds, type SeedRange, seedsIn } from "../../base/seeds.ts";
import { slug } from "../../base/wording.ts";
import { type Draft, writeFolder } from "../../files/output-folder.ts";
import { readText } from "../../files/read-file.ts";
import type { LevelReport } from "../../game/extras.ts";
import { countRounds } from "../../game/matchup.ts";
import type { Request, Result } from "../../game/play.ts";
import { writeEpisodes } from "../../run/csv.ts";
import { playResumably } from "../../run/journal.ts";
import { type Batch, everyEpisode, type Runner } from "../../run/runner.ts";
import { compareAll, comparisonsCsv, proofOf } from "../compare/comparisons.ts";
import { againstFirst, type Contrast, PairedRows } from "../compare/paired-rows.ts";
import type { Pairing } from "../compare/pairing.ts";
import { describeComparisons, verdicts } from "../compare/verdicts.ts";
import { writeReport } from "../report/report.tsx";
import { Summary, summaryCsv } from "../summary.ts";
import { answerFrom, describeLeaders, describeRivals, describeSweep, describeTrends, firstOf } from "./answer.ts";
import { gridColumns, scopesIn } from "./design.ts";
import { Details } from "./details.ts";
import type { Findings } from "./findings.ts";
import type { Contender } from "./grid.ts";
import type { Experiment } from "./load-experiment.ts";
import { fingerprintOf, formerFingerprintOf, writeManifest } from "./manifest.ts";
import { announce, byRank, byReward, challengeOf, freshSeedsFor } from "./sweep.ts";
import { Decisions } from "./until.ts";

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
  // Other contrasts give the same episodes, and so the same folder, but other comparisons.
  const replaced = /^(\.\w+\.journal|\.unfinished|confirmation\.csv|figures\/differences[\w-]*\.svg)$/;
  const job = { fingerprint, formerFingerprint: formerFingerprintOf(experiment, folder), what: "experiment", replaced };
  const { value, savedIn } = await writeFolder(folder, job, (draft) => {
    claimJournals(folder, fingerprint, !experiment.role.game.code?.loadId);
    return playInto(draft, experiment, folder, runner);
  });
  return { ...value, savedIn };
}

function claimJournals(folder: string, fingerprint: string, mayResume: boolean): void {
  const marker = join(folder, UNFINISHED);
  const journals = JOURNALS.map((name) => join(folder, name));
  if (existsSync(marker) && journals.some((path) => existsSync(path))) {
    if (readText(marker) !== fingerprint)
      throw new InputError(
        "this folder holds the unfinished results of a different experiment. Give --out a new or empty folder.",
        folder,
      );
    if (mayResume) return;
  }
  for (const path of journals) rmSync(path, { force: true });
  writeFileSync(marker, fingerprint);
}

async function playInto(draft: Draft, experiment: Experiment, journals: string, runner: Runner): Promise<Findings> {
  const { contenders, contrasts, matchups, measure, namedContrasts, role, seeds, until, weights } = experiment;
  const extra = gridColumns(experiment);
  const decisions = until && new Decisions(experiment);
  writeManifest(experiment, draft);

  async function play(
    who: readonly Contender[],
    pairs: readonly Contrast[],
    range: SeedRange,
    stage: "episodes" | "confirmation",
    onResult?: (result: Result) => void,
  ): Promise<readonly Pairing[]> {
    const bots = who.map(({ bot }) => bot);
    const batchOf = (some: SeedRange): Batch<Request> =>
      everyEpisode(bots, matchups, some, { weights, observe: { ending: true } });
    const batch = decisions ? seedBySeed(range, batchOf) : batchOf(range);
    const paired = new PairedRows(
      role,
      bots.map(({ name }) => name),
      decisions ? [] : pairs,
      countRounds(matchups) * range.count,
      { bySeed: stage === "confirmation" },
    );
    async function* results(): AsyncGenerator<Result> {
      for await (const result of playResumably(runner, batch, join(journals, `.${stage}.journal`))) {
        paired.add(result.row);
        yield result;
        if (decisions?.add(result.row)) return;
      }
    }
    await writeEpisodes(role, draft.path(`${stage}.csv`), results(), (result) => onResult?.(result), { extra });
    return paired.pairings;
  }

  const levelNames = matchups.map(({ name }) => name);
  const scopes = scopesIn(experiment);
  const scopesOfLevel = new Map(levelNames.map((level) => [level, [] as string[]]));
  for (const scope of scopes) for (const level of scope.levels) scopesOfLevel.get(level)!.push(scope.name);
  const levelReports = new Map<string, LevelReport>();
  for (const { level, name } of role.levelReport ? matchups.slice(0, REPORTED_LEVELS) : [])
    levelReports.set(name, await role.levelReport!({ ...level, name }));
  const summary = new Summary(role);
  const details = new Map(contenders.map(({ bot }) => [bot.name, new Details(role)]));
  const pairings = await play(contenders, contrasts, seeds, "episodes", (result) => {
    const { bot, level } = result.row;
    summary.add(result.row);
    details.get(bot)!.add(result.row, scopesOfLevel.get(level)!);
    levelReports.get(level)?.add(result);
  });
  const overall = new Map(contenders.map((contender) => [contender, summary.over(contender.bot.name, levelNames)]));
  const order = measure === "reward" ? byReward : byRank;
  const ranked = contenders.toSorted((a, b) => order(overall.get(a)!, overall.get(b)!));

  /** Writes the tests, and returns the verdicts. Unless contrasts are named, a sweep's are on its best alone. */
  async function compare(): Promise<Pick<Findings, "answer" | "comparisons" | "verdicts">> {
    const swept = new Set(contenders.filter(({ point }) => point && !namedContrasts).map(({ bot }) => bot.name));
    const winner = ranked.find(({ bot }) => swept.has(bot.name));
    const freshSeeds = freshSeedsFor(seeds);
    const [confirmation] = winner
      ? await play([contenders[0]!, winner], againstFirst(2), freshSeeds, "confirmation")
      : [];
    const challenge =
      confirmation && challengeOf(overall.get(winner!)!, overall.get(contenders[0]!)!, confirmation, experiment);
    const comparisons = compareAll(
      confirmation ? [...pairings, confirmation] : pairings,
      measure ? [measure] : undefined,
      challenge,
      scopes,
    );
    const own = comparisons.filter(({ pairing }) => pairing !== confirmation);
    const confirming = comparisons.filter(({ pairing }) => pairing === confirmation);
    draft.write(
      "comparisons.csv",
      comparisonsCsv(comparisons, ({ pairing }) => formatSeeds(pairing === confirmation ? freshSeeds : seeds)),
    );
    const unswept = describeComparisons(own.filter(({ pairing }) => !swept.has(pairing.bot)));
    const standings = ranked.map((contender) => overall.get(contender)!);
    if (!challenge)
      return {
        comparisons: own,
        answer: [
          ...describeTrends(experiment, summary),
          ...(namedContrasts || (measure ?? "win") !== "win" ? [] : [describeLeaders(standings)]),
          ...answerFrom(own, measure),
        ],
        verdicts: unswept,
      };
    const [best, ...others] = standings.filter(({ bot }) => swept.has(bot));
    const announced = announce(best!, challenge, confirming, freshSeeds);
    const widest = confirming.findLast(({ metric }) => metric === (measure ?? "win"))?.scope.name;
    return {
      comparisons: own,
      answer: [
        describeSweep(
          best!.bot,
          contenders[0]!.bot.name,
          proofOf(challenge, confirming) !== undefined,
          own.filter(({ pairing }) => swept.has(pairing.bot)),
        ),
        announced,
        ...describeComparisons(confirming.filter(({ scope }) => scope.name === widest)),
        ...(measure === "reward" ? [] : describeRivals(best!, others)),
      ],
      verdicts: [...unswept, announced, ...verdicts(confirming)],
    };
  }

  // A test that is made for a fixed number of seeds does not hold once the results have chosen that number.
  if (decisions) draft.write("decisions.csv", decisions.csv);
  const findings: Findings = {
    experiment: decisions ? { ...experiment, seeds: { ...seeds, count: decisions.seedsPlayed } } : experiment,
    scopes,
    summary,
    details,
    levelReports,
    ranked,
    ...(decisions
      ? { comparisons: [], answer: firstOf(decisions.verdicts), verdicts: decisions.verdicts }
      : await compare()),
  };
  const sets = contenders.flatMap(({ bot }) =>
    scopes.flatMap((scope) => (scope.levels.length > 1 ? summary.over(bot.name, scope.levels, scope.name) : [])),
  );
  draft.write("summary.csv", summaryCsv(role, [...summary.byLevel, ...sets], extra));
  writeReport(findings, draft);
  return findings;
}

/** So that it can stop after any seed, with every bot having played the same episodes. */
function seedBySeed(range: SeedRange, batchOf: (seeds: SeedRange) => Batch<Request>): Batch<Request> {
  function* requests(): Generator<Request> {
    for (const first of seedsIn(range)) yield* batchOf({ first, count: 1 }).requests;
  }
  return { size: batchOf(range).size, requests: requests() };
}
