import { createHmac } from "node:crypto";
import { basename, dirname, resolve } from "node:path";
import { type SeedRange, seedsIn } from "../base/seeds.ts";
import { listed, matchName, quote, unknownName } from "../base/wording.ts";
import { packagePath } from "../files/package-files.ts";
import { readText, readYaml } from "../files/read-file.ts";
import { findFile, loadEach, referredFrom, XML_FILE } from "../files/references.ts";
import { type Bot, vocabularyOf } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { refuseOtherKinds } from "../game/file-kind.ts";
import { levelHashOf } from "../game/level.ts";
import { readBot } from "../game/read-bot.ts";
import { outcomesOf, scoreColumnsOf } from "../game/row.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { fileStem } from "../language/read-tree-file.ts";
import { readWith } from "../language/schema.ts";
import type { Path, Source } from "../language/source.ts";
import { botsOf, SCRIPT_FILE } from "../load/load-bots.ts";
import { type GameChoice, gameFor } from "../load/load-game.ts";
import { loadLevels } from "../load/load-levels.ts";
import { assignmentFile } from "./assignment.ts";
import { type CriterionFile, MAX_RUBRIC_SEEDS, type RubricFile, rubricSchema } from "./rubric-schema.ts";

export const GRADE_COLUMNS = {
  before: ["student", "id", "status", "score", "max_score"],
  after: ["late", "adjustment", "reason", "file", "bot_hash"],
};

const MAX_EPISODES_EACH = 50_000;

/** Levels and the seeds to play each on. */
export interface EpisodeSet {
  readonly levels: readonly Level[];
  readonly seeds: readonly number[];
}

export interface Criterion extends CriterionFile {
  /** For a measure: what students may practise on, and what counts. They are one object unless something is hidden. */
  readonly trials?: { readonly practice: EpisodeSet; readonly graded: EpisodeSet };
}

export interface Rubric {
  readonly game: Game;
  readonly name: string;
  readonly file: RubricFile;
  readonly criteria: readonly Criterion[];
  readonly maxScore: number;
  readonly starter: { readonly bot: Bot; readonly text: string };
}

export function loadRubricFile(path: string | undefined, choice: GameChoice): Promise<Rubric> {
  const builtIn = (): Source =>
    parseYaml(assignmentFile(choice.chosen ?? choice.fallback, "rubric.yaml"), packagePath("assignment/rubric.yaml"));
  return loadRubric(path === undefined ? builtIn() : readYaml(path), choice);
}

/** Finds every mistake now, before any grading. */
export async function loadRubric(source: Source, choice: GameChoice): Promise<Rubric> {
  refuseOtherKinds(source, "rubric", choice.fallback);
  const game = await gameFor(source, choice);
  const file = readWith(source, rubricSchema(game));
  if (file.rulesVersion !== undefined && file.rulesVersion !== game.rulesVersion) {
    source.error(
      source.valueAt(["rulesVersion"]),
      `this is for rules version ${file.rulesVersion}, and this btlab has version ${game.rulesVersion}. Install the btlab that the course uses.`,
    );
  }
  const hider = [file, ...file.criteria].findIndex((part) => part.hiddenSeeds);
  if (hider >= 0 && file.secret === undefined) {
    source.error(
      source.keyAt(hider === 0 ? ["hiddenSeeds"] : ["criteria", hider - 1, "hiddenSeeds"]),
      'hidden seeds need a "secret:" at the top of the rubric.',
    );
  }
  if (file.secret?.startsWith("<"))
    source.error(
      source.valueAt(["secret"]),
      "this is the guide's placeholder, which students can read. Write your own phrase.",
    );
  file.criteria.forEach((criterion, index) => checkCriterion(game, source, ["criteria", index], criterion, file));
  source.check();

  const levelsAt = levelLoader(game, source);
  const criteria = await loadEach([...file.criteria.entries()], async ([index, criterion]): Promise<Criterion> => {
    if (!criterion.measure) return criterion;
    const path = ["criteria", index];
    const publicSeeds = criterion.seeds ?? file.seeds;
    const hiddenCount = criterion.hiddenSeeds ?? file.hiddenSeeds;
    const practice = {
      levels: await levelsAt(criterion.levels ? [...path, "levels"] : ["levels"], criterion.levels ?? file.levels),
      seeds: [...seedsIn(publicSeeds)],
    };
    if (hiddenCount === 0 && !criterion.hiddenLevels) return { ...criterion, trials: { practice, graded: practice } };
    const graded = {
      levels: criterion.hiddenLevels
        ? await levelsAt([...path, "hiddenLevels"], criterion.hiddenLevels)
        : practice.levels,
      seeds: hiddenCount > 0 ? hiddenSeeds(file.secret!, hiddenCount, publicSeeds) : practice.seeds,
    };
    return { ...criterion, trials: { practice, graded } };
  });
  const episodes = criteria.reduce(
    (sum, { trials }) => sum + (trials ? trials.graded.levels.length * trials.graded.seeds.length : 0),
    0,
  );
  if (episodes > MAX_EPISODES_EACH)
    source.error(
      source.keyAt(["criteria"]),
      `these measure over ${episodes} episodes a student, and the limit is ${MAX_EPISODES_EACH}.`,
    );
  source.check();

  const maxScore = toCents(criteria.reduce((sum, { points }) => sum + points, 0));
  return {
    game,
    name: file.name ?? nameAfter(source.file),
    file,
    criteria,
    maxScore,
    starter: await loadStarter(game, source, file),
  };
}

/** An output folder belongs to one assignment by its name, so hw1/rubric.yaml and hw2/rubric.yaml must not share one. */
function nameAfter(path: string): string {
  return /^rubric$/i.test(fileStem(path)) ? basename(dirname(resolve(path))) : fileStem(path);
}

/** The levels that students are given, once for each criterion that names them. */
export function practiceLevelsOf({ criteria }: Rubric): Level[] {
  return criteria.flatMap(({ trials }) => trials?.practice.levels ?? []);
}

export function toCents(points: number): number {
  return Math.round(points * 100) / 100;
}

/** Criteria that name the same level share one object, and so its episodes. */
function levelLoader(game: Game, source: Source): (path: Path, references: readonly string[]) => Promise<Level[]> {
  const byName = new Map<string, Level>();
  return async (path, references) => {
    const levels = await referredFrom(source, path, () => loadLevels(game, references, dirname(source.file)));
    return levels.map((level) => {
      const known = byName.get(level.name) ?? level;
      if (levelHashOf(game, known) !== levelHashOf(game, level))
        source.error(source.valueAt(path), `two different levels are called ${quote(level.name)}. Rename one.`);
      byName.set(level.name, known);
      return known;
    });
  };
}

function checkCriterion(game: Game, source: Source, path: Path, criterion: CriterionFile, file: RubricFile): void {
  const given = (...keys: (keyof CriterionFile)[]): string[] => keys.filter((key) => criterion[key] !== undefined);
  const refuse = (key: string, message: string): void => source.error(source.keyAt([...path, key]), message);
  const { atLeast, atMost, count, fullAt, is, measure, name, zeroAt } = criterion;
  const earlier = file.criteria.slice(0, Number(path.at(-1))).map((other) => other.name);
  if (matchName(name, [...GRADE_COLUMNS.before, ...GRADE_COLUMNS.after, ...earlier]))
    refuse("name", `${quote(name)} is already a column of grades.csv. Choose another name.`);
  if (given("measure", "count", "mustUse", "mustNotUse").length !== 1)
    return refuse("name", "a criterion needs exactly one of measure, count, mustUse and mustNotUse.");

  const scale = given("atLeast", "atMost", "zeroAt", "fullAt");
  const strays = [
    ...(measure ? [] : given("is", "over", "levels", "hiddenLevels", "seeds", "hiddenSeeds")),
    ...(measure || count ? [] : scale),
  ];
  for (const key of strays) refuse(key, `${key} has no meaning in this kind of criterion. Remove it.`);
  const isScale = ["atLeast", "atMost", "atLeast,atMost", "zeroAt,fullAt"].includes(scale.join());
  if ((measure || count) && (!isScale || (zeroAt !== undefined && zeroAt === fullAt) || atLeast! > atMost!)) {
    refuse(
      scale[0] ?? "name",
      "say what earns the points: atLeast or atMost, or else two different figures as zeroAt and fullAt.",
    );
  }
  if (
    (measure === "win" || is !== undefined) &&
    [atLeast, atMost, zeroAt, fullAt].some((figure) => figure! > 1 || figure! < 0)
  ) {
    refuse(scale[0]!, "this figure is a share, from 0 to 1. For 90%, write 0.9.");
  }
  if (measure && is === undefined && !matchName(measure, scoreColumnsOf(game)))
    refuse("measure", `${measure} has no mean. Add "is:" and the value to count.`);
  if (measure === "outcome" && is !== undefined && !matchName(String(is), outcomesOf(game)))
    refuse("is", `an outcome is ${listed(outcomesOf(game), "or")}.`);
  if (measure && (criterion.seeds ?? file.seeds).count > MAX_RUBRIC_SEEDS)
    refuse("seeds", `a criterion plays at most ${MAX_RUBRIC_SEEDS} seeds.`);

  const nodes = vocabularyOf({ game }).definitions.map((definition) => definition.name);
  for (const key of ["mustUse", "mustNotUse"] as const) {
    criterion[key]?.forEach(
      (node, index) =>
        matchName(node, nodes) ?? source.error(source.valueAt([...path, key, index]), unknownName("node", node, nodes)),
    );
  }
}

/** Knowing some of them tells nothing of the secret, or of the others. None is a public seed. */
function hiddenSeeds(secret: string, count: number, { first, count: publicCount }: SeedRange): number[] {
  const seeds = new Set<number>();
  for (let index = 0; seeds.size < count; index++) {
    const seed = createHmac("sha256", secret).update(`seed ${index}`).digest().readUInt32BE();
    if (seed < first || seed >= first + publicCount) seeds.add(seed);
  }
  return [...seeds];
}

function loadStarter(game: Game, source: Source, { starter }: RubricFile): Promise<Rubric["starter"]> {
  return referredFrom(source, ["starter"], async () => {
    const file = starter === undefined ? "bot.yaml" : findFile(botsOf(game), starter, dirname(source.file));
    if (SCRIPT_FILE.test(file) || XML_FILE.test(file))
      source.fail(source.valueAt(["starter"]), "the starter must be a YAML bot.");
    const text = starter === undefined ? assignmentFile(game, "bot.yaml") : readText(file);
    return { bot: readBot(game, parseYaml(text, file)), text };
  });
}
