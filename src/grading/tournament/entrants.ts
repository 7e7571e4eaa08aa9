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
import { assignmentFile, starterNameOf } from "../assignment.ts";
import { type DownloadOptions, readDownload } from "../input/download.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { openWork } from "../open-work.ts";

export const MAX_ENTRANTS = 1000;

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
): Promise<Field> {
  const sources = [
    ...splitLists(entries, ".").map((path) => ({ path, sides: game.enemies ? [game, enemySideOf(game)] : [game] })),
    ...splitLists(bots, ".").map((path) => ({ path, sides: [game] })),
    ...splitLists(enemies, ".").map((path) => ({ path, sides: [enemySideOf(game)] })),
  ];
  const all = (await loadEach(sources, ({ path, sides }) => entriesIn(path, sides, options))).flat();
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
): Promise<(Entrant | Broken)[]> {
  if (!existsSync(path)) {
    const bot = (await openSubject(sides[0]!, path)).bot!;
    if (sides.length === 1) checkSide(sides[0]!, bot);
    return [{ name: bot.name, id: bot.name, isBuiltIn: true, bot }];
  }
  const starters = sides.map((side) => readBot(side, parseYaml(assignmentFile(side, "bot.yaml"), starterNameOf(side))));
  const { submissions } = await readDownload(path, options);
  return (await loadEach(submissions, (submission) => entriesOf(submission, starters))).flat();
}

/** A student may hand in a tree for each side. */
async function entriesOf(submission: Submission, starters: readonly Bot[]): Promise<(Entrant | Broken)[]> {
  const who = { name: labelOf(submission), id: submission.id, isBuiltIn: false };
  const works = await loadEach(starters, (starter) =>
    openWork(submission, { starter, allowCustomLeaves: true, levels: [] }),
  );
  const own = works.filter(({ candidate }) => !candidate?.isOtherSide);
  const distinct = own.filter(
    (work, index) => own.findIndex((other) => other.candidate?.path === work.candidate?.path) === index,
  );
  return (distinct.length > 0 ? distinct : works).map(({ candidate, reason, status }) =>
    status === "graded" ? { ...who, bot: candidate!.loaded!.bot } : { ...who, status, reason },
  );
}
