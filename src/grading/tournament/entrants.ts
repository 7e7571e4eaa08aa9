import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { groupBy } from "../../base/group-by.ts";
import { pluralOf } from "../../base/wording.ts";
import { readYaml } from "../../files/read-file.ts";
import { loadEach, splitLists, withUniqueNames } from "../../files/references.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { readBot } from "../../game/read-bot.ts";
import { describeTreeOf, describeWrongRole, type Role, rolesOf } from "../../game/role.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { valueUnder } from "../../language/source.ts";
import { RUBRIC_FILE } from "../../load/handout-folder.ts";
import { loadBot, roleOfBuiltIn } from "../../load/load-bots.ts";
import { likeliest } from "../../load/open-tree.ts";
import type { Runner } from "../../run/runner.ts";
import { assignmentFile, starterNameOf } from "../assignment.ts";
import { type GradedWork, readGradedWork } from "../history/graded-work.ts";
import { isGradedFolder, RUBRIC_COPY } from "../history/manifest.ts";
import { type DownloadOptions, readDownload } from "../input/download.ts";
import { roleNamedBy } from "../input/file-contents.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { openLatestWork } from "../open-work.ts";
import { roleOfSubmissions } from "../rubric/rubric.ts";

const MAX_ENTRANTS = 1000;
/** A role with no more than this share of another's trees was handed in by mistake. */
const STRAY_SHARE = 1 / 3;

export interface Entrant {
  /** For the instructor. It is unique in its role. */
  readonly name: string;
  readonly id: string;
  /** Whether it comes with btlab, and so needs no pseudonym. */
  readonly isBuiltIn: boolean;
  readonly bot: Bot;
}

/** An entry that takes no part. Its reason may quote its files, so only its status is for the class to see. */
export interface Broken extends Omit<Entrant, "bot"> {
  /** Set if the student has a tree for another role too. */
  readonly role?: Role;
  readonly status: string;
  readonly reason: string;
  readonly isGameFault?: boolean;
}

export interface Entrants {
  /** For each role that has any, in the game's order. */
  readonly sides: readonly (readonly Entrant[])[];
  readonly broken: readonly Broken[];
}

/** Each is a list of downloads, folders, files and built-in names. */
export interface Entries {
  /** Whose trees say themselves which role they are for. */
  readonly entries?: readonly string[];
  /** For the game's first role, and for its second. */
  readonly bots?: readonly string[];
  readonly enemies?: readonly string[];
}

export async function readEntrants(
  game: Game,
  { bots = [], enemies = [], entries = [], ...options }: Entries & DownloadOptions,
  runner: Runner,
): Promise<Entrants> {
  const roles = rolesOf(game).filter(({ name, seats }) => seats.length > 0 || name === game.npcs?.role);
  if (enemies.length > 0 && roles.length === 1)
    throw new InputError(`${game.name} has only one role, so it has no enemies.`);
  const sources = [
    ...splitLists(entries, ".").map((path) => ({ path, roles })),
    ...splitLists(bots, ".").map((path) => ({ path, roles: roles.slice(0, 1) })),
    ...splitLists(enemies, ".").map((path) => ({ path, roles: roles.slice(1, 2) })),
  ];
  const all = (await loadEach(sources, (source) => entriesIn(source.path, source.roles, options, runner))).flat();
  const entrants = all.filter((one) => "bot" in one);
  const sides = roles
    .map((role) => withUniqueNames(entrants.filter(({ bot }) => bot.role === role)))
    .filter(({ length }) => length > 0);
  if (sides.length > 2) throw new InputError("a tournament is between one role or two. Play each pair of roles apart.");
  if (sides.some(({ length }) => length > MAX_ENTRANTS))
    throw new InputError(`a tournament takes at most ${MAX_ENTRANTS} trees a role.`);
  return { sides, broken: all.filter((one) => "status" in one) };
}

async function entriesIn(
  path: string,
  roles: readonly Role[],
  options: DownloadOptions,
  runner: Runner,
): Promise<(Entrant | Broken)[]> {
  if (!existsSync(path)) {
    const builtIn = roleOfBuiltIn(roles[0]!.game, path) ?? roles[0]!;
    if (!roles.includes(builtIn)) throw new InputError(describeWrongRole(builtIn, roles[0]!), path);
    const bot = await loadBot(builtIn, path);
    return [{ name: bot.name, id: bot.name, isBuiltIn: true, bot }];
  }
  const starters = (await rolesIn(path, roles)).map((role) =>
    readBot(role, parseYaml(assignmentFile(role, "bot.yaml"), starterNameOf(role))),
  );
  const submissions = isGradedFolder(path)
    ? await readGradedWork(path)
    : (await readDownload(path, { ...options, mayBeDrafts: true })).submissions;
  return withoutStrays((await loadEach(submissions, (submission) => entriesOf(submission, starters, runner))).flat());
}

/** A folder of grades has trees of one game and one role, whatever else they could play. */
async function rolesIn(path: string, roles: readonly Role[]): Promise<readonly Role[]> {
  const [{ game }, file] = [roles[0]!, join(path, RUBRIC_COPY, RUBRIC_FILE)];
  if (!isGradedFolder(path) || !existsSync(file)) return roles;
  const rubric = readYaml(file);
  if ((valueUnder(rubric.data, "game") === undefined) !== (game.code === undefined))
    throw new InputError(`these grades are not of ${game.name}. Name their game with --game.`, path);
  const role = await roleOfSubmissions(game, rubric);
  if (!roles.includes(role)) throw new InputError(describeWrongRole(role, roles[0]!), path);
  return [role];
}

/** A few trees for the wrong role, among a class's, would become all that the rest of the class meets. */
function withoutStrays(entries: readonly (Entrant | Broken)[]): (Entrant | Broken)[] {
  const byRole = [
    ...groupBy(
      entries.flatMap((entry) => ("bot" in entry ? entry.bot.role : [])),
      (role) => role,
    ).values(),
  ];
  const [most = []] = byRole.toSorted((a, b) => b.length - a.length);
  const strays = byRole.flatMap((some) => (some.length > most.length * STRAY_SHARE ? [] : some[0]!));
  return entries.map((entry) => {
    if (!("bot" in entry) || !strays.includes(entry.bot.role)) return entry;
    const { bot, ...who } = entry;
    const reason = `this is ${describeTreeOf(bot.role)}, and most here are ${pluralOf(most[0]!.noun)}. To play both, name the download after --bots and after --enemies.`;
    return { ...who, status: "stray", reason };
  });
}

/** A student may hand in a tree for each role. One that several roles could play goes by its file's name, or else to the first. */
async function entriesOf(
  submission: Submission | GradedWork,
  starters: readonly Bot[],
  runner: Runner,
): Promise<(Entrant | Broken)[]> {
  const who = { name: labelOf(submission), id: submission.id, isBuiltIn: false };
  if ("status" in submission && submission.status !== "graded")
    return [{ ...who, status: submission.status, reason: submission.reason }];
  const works = await loadEach(starters, (starter) => openLatestWork(submission, starter, runner));
  const fitting = works.flatMap((work, index) =>
    work.candidate?.isOtherRole ? [] : { ...work, role: starters[index]!.role },
  );
  const distinct = Array.from(
    groupBy(fitting, ({ candidate }) => candidate?.path),
    ([path = "", same]) =>
      same.find(({ role }) => role === roleNamedBy(path, role.game)) ??
      likeliest(same.map((work) => ({ ...work, error: work.candidate?.error }))),
  );
  const found = distinct.filter(({ status }) => status !== "missing" || distinct.length === 1);
  return (found.length > 0 ? found : [{ ...works[0]!, role: undefined }]).map(({ candidate, reason, role, status }) =>
    status === "graded"
      ? { ...who, bot: candidate!.loaded!.bot }
      : { ...who, status, reason, role: found.length > 1 ? role : undefined },
  );
}
