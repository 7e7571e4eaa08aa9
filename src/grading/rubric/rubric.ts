import { basename, dirname, resolve } from "node:path";
import { listed, matchName, quote, unknownName } from "../../base/wording.ts";
import { readForEditing } from "../../files/edit-file.ts";
import { packagePath } from "../../files/package-files.ts";
import { pathFrom, readText, readYaml } from "../../files/read-file.ts";
import { findFile, loadEach, referredFrom } from "../../files/references.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { refuseOtherKinds } from "../../game/file-kind.ts";
import { countRounds, type Matchup } from "../../game/matchup.ts";
import { readBot } from "../../game/read-bot.ts";
import { type Role, roleInSeat, roleOf, seatsOf } from "../../game/role.ts";
import { fileStem, formatOf } from "../../language/formats.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { readWith } from "../../language/schema.ts";
import { type Source, valueUnder } from "../../language/source.ts";
import { botsOf } from "../../load/load-bots.ts";
import { type GameChoice, gameFor } from "../../load/load-game.ts";
import { seatPath } from "../../load/seating.ts";
import { assignmentFile, starterNameOf } from "../assignment.ts";
import { isByHand } from "../criteria/by-hand.ts";
import type { Behaviour, Criterion, LoadContext, OwnFiles } from "../criteria/kind.ts";
import { CRITERION_KINDS } from "../criteria/kinds.ts";
import { toCents } from "../points.ts";
import { copyEpisodeSets, type EpisodeFields, episodeSetLoader } from "./episode-sets.ts";
import { commonFields, type RubricFile, rubricSchema } from "./schema.ts";

const MAX_EPISODES_EACH = 50_000;

export const GRADE_COLUMNS = {
  before: ["student", "id", "status", "score", "max_score"],
  after: ["late", "adjustment", "reason", "file", "bot_hash"],
  /** Only for a rubric with a late rule. */
  late: ["days_late", "late_penalty"],
  last: ["score_margin"],
};

export interface Rubric {
  /** That of the submissions. */
  readonly role: Role;
  readonly name: string;
  readonly file: RubricFile;
  readonly criteria: readonly Criterion[];
  readonly maxScore: number;
  readonly starter: { readonly bot: Bot; readonly text: string };
  /** The file that a student edits. */
  readonly starterName: string;
  /** The text of the task. */
  readonly brief: string | undefined;
}

/** With no path, it is the game's own. */
export function loadRubricFile(path: string | undefined, choice: GameChoice): Promise<Rubric> {
  const builtIn = (): Source =>
    parseYaml(
      assignmentFile(roleOf(choice.chosen ?? choice.fallback), "rubric.yaml"),
      packagePath("assignment/rubric.yaml"),
    );
  return loadRubric(path === undefined ? builtIn() : readYaml(path), choice);
}

/** Finds every mistake now, before any grading. */
export async function loadRubric(source: Source, choice: GameChoice): Promise<Rubric> {
  refuseOtherKinds(source, "rubric", choice.fallback);
  const role = await roleOfSubmissions(await gameFor(source, choice), source);
  const file = readWith(source, rubricSchema(role));
  checkTop(role, source, file);
  const episodeSets = episodeSetLoader(role, source, { ...file, seat: file.seat ?? file.enemy });
  const criteria = await loadEach([...file.criteria.keys()], (index) =>
    loadCriterion(file, index, { role, source, episodeSets }),
  );
  const total = criteria.reduce(
    (sum, { episodes }) => sum + (episodes ? countRounds(episodes.graded.matchups) * episodes.graded.seeds.length : 0),
    0,
  );
  if (total > MAX_EPISODES_EACH)
    source.error(
      source.keyAt(["criteria"]),
      `these measure over ${total} episodes a student, and the limit is ${MAX_EPISODES_EACH}.`,
    );
  source.check();

  const { brief } = file;
  return {
    role,
    name: file.name ?? nameAfter(source.file),
    file,
    criteria,
    maxScore: toCents(criteria.reduce((sum, { points }) => sum + points, 0)),
    starter: await loadStarter(role, source, file),
    starterName: file.file !== undefined && /^[^/\\]+\.ya?ml$/i.test(file.file) ? file.file : starterNameOf(role),
    brief: await referredFrom(source, ["brief"], () => brief && readForEditing(pathFrom(source.file, brief))),
  };
}

/** It decides what the rest of the file may say. */
export function roleOfSubmissions(game: Game, source: Source): Promise<Role> {
  const [seat, role] = [seatPath(source)[0] as string, "role"].map((key) => valueUnder(source.data, key) ?? undefined);
  if (typeof seat !== "string")
    return referredFrom(source, ["role"], () => roleOf(game, role === undefined ? undefined : String(role as string)));
  if (seat.includes("="))
    source.fail(source.valueAt(seatPath(source)), "name only the seat that submissions take, with no file.");
  return referredFrom(source, seatPath(source), () =>
    roleInSeat(game, matchName(seat, Object.keys(seatsOf(game))) ?? seat),
  );
}

function checkTop(
  { game }: Role,
  source: Source,
  { late, rulesVersion = game.rulesVersion, secret }: RubricFile,
): void {
  const refuse = (key: string, message: string): void => source.error(source.valueAt([key]), message);
  if (rulesVersion !== game.rulesVersion)
    refuse(
      "rulesVersion",
      `this is for rules version ${rulesVersion}, and this btlab has version ${game.rulesVersion}. Install the btlab that the course uses.`,
    );
  if (secret?.startsWith("<"))
    refuse("secret", "this is the guide's placeholder, which students can read. Write your own phrase.");
  if (late && (late.points === undefined) === (late.percent === undefined))
    refuse("late", "say what late work loses, with either points or percent.");
  source.check();
}

async function loadCriterion(
  file: RubricFile,
  index: number,
  shared: Omit<LoadContext, "path" | "refuse">,
): Promise<Criterion> {
  const [written, path, { role, source }] = [file.criteria[index]!, ["criteria", index], shared];
  const { name, needs, points, scaledBy } = written;
  const refuse = (key: string, message: string): void => source.error(source.keyAt([...path, key]), message);
  const earlier = file.criteria.slice(0, index).map((other) => other.name);
  const columns = [
    ...GRADE_COLUMNS.before,
    ...GRADE_COLUMNS.after,
    ...(file.late ? GRADE_COLUMNS.late : []),
    ...GRADE_COLUMNS.last,
    ...earlier,
  ];
  if (matchName(name, columns))
    refuse("name", `${quote(name)} is already a column of grades.csv. Choose another name.`);
  for (const key of ["needs", "scaledBy"] as const)
    for (const [place, other] of (written[key] ?? []).entries())
      if (!matchName(other, earlier))
        source.error(source.valueAt([...path, key, place]), unknownName("earlier criterion", other, earlier));

  const given = Object.keys(written).filter((key) => (written[key] ?? false) !== false);
  const [kind, another] = CRITERION_KINDS.filter(({ key }) => given.includes(key));
  if (!kind || another)
    return source.fail(
      source.keyAt([...path, "name"]),
      `a criterion needs exactly one of ${listed(CRITERION_KINDS.map(({ key }) => key))}.`,
    );
  for (const key of given.filter((one) => !(one in commonFields || one in kind.fields(role))))
    refuse(key, `${key} has no meaning in this kind of criterion. Remove it.`);
  const behaviour = await kind.load(written, { ...shared, path, refuse });
  return {
    name,
    points,
    needs,
    scaledBy,
    kind: kind.key,
    written,
    ...withEpisodeRules(behaviour, written as EpisodeFields),
  };
}

/** Whatever its kind, a criterion's episodes are copied with the rubric, and its hidden ones are kept from students. */
function withEpisodeRules(own: Behaviour, written: EpisodeFields): Behaviour {
  const { episodes } = own;
  if (!episodes) return own;
  return {
    ...own,
    isHidden: own.isHidden === true || episodes.graded !== episodes.practice,
    models: async () => [...episodes.replaced, ...((await own.models?.()) ?? [])],
    copy: (folder) => ({ ...copyEpisodeSets(episodes, written, folder), ...own.copy?.(folder) }),
  };
}

/** An output folder belongs to one assignment by its name, so hw1/rubric.yaml and hw2/rubric.yaml must not share one. */
function nameAfter(path: string): string {
  return /^rubric$/i.test(fileStem(path)) ? basename(dirname(resolve(path))) : fileStem(path);
}

/** Those that students are given, once for each criterion that names them. */
export function practiceMatchupsOf({ criteria }: Rubric): Matchup[] {
  return criteria.flatMap(({ episodes }) => episodes?.practice.matchups ?? []);
}

function loadStarter(role: Role, source: Source, { starter }: RubricFile): Promise<Rubric["starter"]> {
  return referredFrom(source, ["starter"], async () => {
    const file = starter === undefined ? starterNameOf(role) : findFile(botsOf(role), starter, dirname(source.file));
    if ((formatOf(file) ?? "YAML") !== "YAML")
      source.fail(source.valueAt(["starter"]), "the starter must be a YAML bot.");
    const text = starter === undefined ? assignmentFile(role, "bot.yaml") : readText(file);
    return { bot: readBot(role, parseYaml(text, file)), text };
  });
}

/** Whether a student may know no more of it than its points. Such a score could be tuned to, if it were shown at once. */
export function isHidden(
  { isHidden: isOwnHidden = false, needs = [], scaledBy = [] }: Criterion,
  criteria: readonly Criterion[],
): boolean {
  const needed = criteria.filter(({ name }) => matchName(name, [...needs, ...scaledBy]));
  return isOwnHidden || needed.some((other) => isHidden(other, criteria));
}

/** What students hand in besides a tree. */
export function ownFilesOf({ criteria }: Rubric): OwnFiles[] {
  return [...new Set(criteria.flatMap(({ reads }) => reads ?? []))];
}

/** The most that btlab itself can give. */
export function automaticPointsOf({ criteria }: Rubric): number {
  return toCents(criteria.reduce((sum, criterion) => sum + (isByHand(criterion) ? 0 : criterion.points), 0));
}
