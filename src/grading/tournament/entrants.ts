import { existsSync } from "node:fs";
import { InputError } from "../../base/diagnostic.ts";
import { loadEach, splitLists, withUniqueNames } from "../../files/references.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { enemySideOf } from "../../game/enemy-side.ts";
import { readBot } from "../../game/read-bot.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { checkSide } from "../../load/load-bots.ts";
import { openSubject } from "../../load/subject.ts";
import type { Runner } from "../../run/runner.ts";
import { assignmentFile, starterNameOf } from "../assignment.ts";
import { type GradedWork, readGradedWork } from "../history/graded-work.ts";
import { isGradedFolder } from "../history/manifest.ts";
import { type DownloadOptions, readDownload } from "../input/download.ts";
import { ENEMY_FILE } from "../input/find-bot.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { openLatestWork } from "../open-work.ts";

const MAX_ENTRANTS = 1000;
/** A side with no more than this share of the other's trees was handed in by mistake. */
const STRAY_SHARE = 1 / 3;

export interface Entrant {
  /** For the instructor. It is unique on its side. */
  readonly name: string;
  readonly id: string;
  /** Whether it comes with btlab, and so needs no pseudonym. */
  readonly isBuiltIn: boolean;
  readonly bot: Bot;
}

/** An entry that takes no part. Its reason may quote its files, so only its status is for the class to see. */
export interface Broken extends Omit<Entrant, "bot"> {
  readonly status: string;
  readonly reason: string;
}

export interface Field {
  readonly bots: readonly Entrant[];
  readonly enemies: readonly Entrant[];
  readonly broken: readonly Broken[];
}

/** Each is a list of downloads, folders, files and built-in names. */
export interface Entries {
  /** Whose trees say by their leaves which side they are for. */
  readonly entries?: readonly string[];
  readonly bots?: readonly string[];
  readonly enemies?: readonly string[];
}

export async function readField(
  game: Game,
  { bots = [], enemies = [], entries = [], ...options }: Entries & DownloadOptions,
  runner: Runner,
): Promise<Field> {
  const sources = [
    ...splitLists(entries, ".").map((path) => ({ path, sides: game.enemies ? [game, enemySideOf(game)] : [game] })),
    ...splitLists(bots, ".").map((path) => ({ path, sides: [game] })),
    ...splitLists(enemies, ".").map((path) => ({ path, sides: [enemySideOf(game)] })),
  ];
  const all = (await loadEach(sources, ({ path, sides }) => entriesIn(path, sides, options, runner))).flat();
  const entrants = all.filter((one) => "bot" in one);
  const [own, others] = [true, false].map((isBot) =>
    withUniqueNames(entrants.filter(({ bot }) => (bot.game === game) === isBot)),
  ) as [Entrant[], Entrant[]];
  if (Math.max(own.length, others.length) > MAX_ENTRANTS)
    throw new InputError(`a tournament takes at most ${MAX_ENTRANTS} trees a side.`);
  return { bots: own, enemies: others, broken: all.filter((one) => "status" in one) };
}

async function entriesIn(
  path: string,
  sides: readonly Game[],
  options: DownloadOptions,
  runner: Runner,
): Promise<(Entrant | Broken)[]> {
  if (!existsSync(path)) {
    const bot = (await openSubject(sides[0]!, path)).bot!;
    if (sides.length === 1) checkSide(sides[0]!, bot);
    return [{ name: bot.name, id: bot.name, isBuiltIn: true, bot }];
  }
  const starters = sides.map((side) => readBot(side, parseYaml(assignmentFile(side, "bot.yaml"), starterNameOf(side))));
  const submissions = isGradedFolder(path)
    ? await readGradedWork(path)
    : (await readDownload(path, options)).submissions;
  return withoutStrays((await loadEach(submissions, (submission) => entriesOf(submission, starters, runner))).flat());
}

/** A few trees for the wrong side, among a class's, would become all that the rest of the class meets. */
function withoutStrays(entries: readonly (Entrant | Broken)[]): (Entrant | Broken)[] {
  const sideOf = (entry: Entrant | Broken): Game | undefined => ("bot" in entry ? entry.bot.game : undefined);
  const counts = new Map<Game | undefined, number>();
  for (const side of entries.map(sideOf).filter(Boolean)) counts.set(side, (counts.get(side) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return entries.map((entry) => {
    if (!("bot" in entry) || counts.get(entry.bot.game)! > most * STRAY_SHARE) return entry;
    const { bot, ...who } = entry;
    const [own, others] = bot.game.playerSide ? ["an enemy", "bots"] : ["a bot", "enemies"];
    const reason = `this is ${own}, and most here are ${others}. To play both, name the download after --bots and after --enemies.`;
    return { ...who, status: "stray", reason };
  });
}

/** A student may hand in a tree for each side. */
async function entriesOf(
  submission: Submission | GradedWork,
  starters: readonly Bot[],
  runner: Runner,
): Promise<(Entrant | Broken)[]> {
  const who = { name: labelOf(submission), id: submission.id, isBuiltIn: false };
  if ("status" in submission && submission.status !== "graded")
    return [{ ...who, status: submission.status, reason: submission.reason }];
  const works = await loadEach(starters, (starter) => openLatestWork(submission, starter, runner));
  const fitting = works.filter(({ candidate }) => !candidate?.isOtherSide);
  // A tree that either side could play goes by its file's name.
  const own = fitting.every(({ candidate }) => ENEMY_FILE.test(candidate?.path ?? "")) ? fitting.toReversed() : fitting;
  const distinct = own.filter(
    (work, index) => own.findIndex((other) => other.candidate?.path === work.candidate?.path) === index,
  );
  return (distinct.length > 0 ? distinct : works).map(({ candidate, reason, status }) =>
    status === "graded" ? { ...who, bot: candidate!.loaded!.bot } : { ...who, status, reason },
  );
}
