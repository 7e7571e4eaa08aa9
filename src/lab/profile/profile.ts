import { InputError } from "../../base/diagnostic.ts";
import { formatSeeds, type SeedRange } from "../../base/seeds.ts";
import { slug } from "../../base/wording.ts";
import { timestampedPath } from "../../files/default-path.ts";
import { type Draft, MANIFEST, writeFolder } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { freePath } from "../../files/whole-file.ts";
import type { Bot } from "../../game/bot.ts";
import { requestFor, roundOf } from "../../game/matchup.ts";
import { explain, recordReplay } from "../../game/replay.ts";
import type { Seating } from "../../load/seating.ts";
import { csvLines, rounded, writeEpisodes } from "../../run/csv.ts";
import { everyEpisode, type Runner } from "../../run/runner.ts";
import { withRecording } from "../../run/with-recording.ts";
import { replayPage } from "../../studio/server/app-page.tsx";
import { Summary } from "../summary.ts";
import { type Featured, type Loss, profilePage } from "./page.tsx";
import { type Profile, type Score, Scorer, type SkillScore } from "./scores.ts";
import { loadTrials, OVERALL } from "./trials.ts";

const PROFILE_SEEDS: SeedRange = { first: 0, count: 20 };
export const PROFILE_PAGE = "profile.html";
/** How many bots, from the best, get a place in the chart and a replay. The tables have them all. */
const MAX_FEATURED = 8;

export interface ProfileOptions {
  /** Level files or built-in names, in place of the game's trials. */
  readonly levels?: readonly string[];
  /** Other values for some of their params. */
  readonly levelParams?: Readonly<Record<string, unknown>>;
  /** For each tier. 0 to 19 by default. */
  readonly seeds?: SeedRange;
  /** A folder. By default, a new one under results/. */
  readonly out?: string;
}

/** Plays the bots on every tier of every trial, and writes the folder. An earlier profile in it is replaced. */
export async function profile(
  bots: readonly Bot[],
  seating: Seating,
  runner: Runner,
  { levels, levelParams, seeds = PROFILE_SEEDS, out }: ProfileOptions,
): Promise<Profile & { readonly savedIn: string }> {
  if (/\.(csv|html?)$/i.test(out ?? "")) throw new InputError("a profile is several files. Give --out a folder.", out);
  const { game, role } = bots[0]!;
  const trials = await loadTrials(seating, levels, levelParams);
  const job = { fingerprint: "profile", what: "profile", replaced: /^replays$/ };
  const { value, savedIn } = await writeFolder(out ?? freePath(timestampedPath("profile")), job, async (draft) => {
    const scorers = new Map(bots.map((bot) => [bot.name, new Scorer(bot, trials, seeds)]));
    const summary = new Summary(role);
    const batch = everyEpisode(
      bots,
      trials.flatMap(({ tiers }) => tiers.map(({ matchup }) => matchup)),
      seeds,
    );
    await writeEpisodes(role, draft.path("episodes.csv"), runner.play(batch), ({ row }) => {
      scorers.get(row.bot)!.add(row);
      summary.add(row);
    });
    const found = {
      trials,
      seeds,
      bots: [...scorers.values()].map((scorer) => scorer.profile),
      errors: summary.errors,
    };
    const best = found.bots.toSorted((a, b) => b.overall.score - a.overall.score).slice(0, MAX_FEATURED);
    const featured: Featured[] = [];
    for (const one of found.bots.filter((candidate) => best.includes(candidate))) {
      const losses: Loss[] = [];
      const stem = `replays/${featured.length + 1}-${slug(one.bot.name)}`;
      for (const [index, skill] of one.skills.entries())
        if (skill.lost)
          losses.push(
            await writeLoss(one.bot, skill, `${stem}-${index + 1}-${slug(skill.trial.name)}.html`, runner, draft),
          );
      featured.push({ ...one, losses });
    }
    draft.write(
      MANIFEST,
      `${JSON.stringify({ fingerprint: job.fingerprint, btlab: VERSION, rulesVersion: game.rulesVersion, seeds: formatSeeds(seeds) }, undefined, 2)}\n`,
    );
    draft.write("profile.csv", profileCsv(found));
    draft.write(PROFILE_PAGE, profilePage(found, featured));
    return found;
  });
  return { ...value, savedIn };
}

async function writeLoss(bot: Bot, skill: SkillScore, path: string, runner: Runner, draft: Draft): Promise<Loss> {
  const { firstLoss, matchup } = skill.lost!;
  const request = await withRecording(requestFor(bot, roundOf(matchup, firstLoss!)), runner);
  const runsInBrowser = !bot.game.code?.nodeImports.length;
  if (runsInBrowser) draft.write(path, replayPage(request));
  return { skill, explanation: explain(recordReplay(request)), page: runsInBrowser ? path : undefined };
}

function profileCsv({ bots, trials }: Profile): string {
  const tierCount = Math.max(...trials.map(({ tiers }) => tiers.at(-1)!.number));
  const numbers = Array.from({ length: tierCount }, (_, index) => index + 1);
  const cells = ({ score, low, high }: Score): number[] => [score, low, high].map(rounded);
  const rows = bots.flatMap(({ bot, overall, skills }) => [
    ...skills.map((skill) => [
      bot.name,
      skill.trial.name,
      ...cells(skill),
      ...numbers.map((number) => rounded(skill.tiers.find((tier) => tier.number === number)?.winRate ?? Number.NaN)),
    ]),
    [bot.name, OVERALL, ...cells(overall), ...numbers.map(() => "")],
  ]);
  return csvLines([["bot", "skill", "score", "low", "high", ...numbers.map((number) => `tier_${number}`)], ...rows]);
}
