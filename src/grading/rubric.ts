import { createHmac } from "node:crypto";
import { basename, dirname, resolve } from "node:path";
import { type SeedRange, seedsIn } from "../base/seeds.ts";
import { listed, matchName, quote, unknownName } from "../base/wording.ts";
import { packagePath } from "../files/package-files.ts";
import { readText, readYaml } from "../files/read-file.ts";
import { findFile, loadEach, referredFrom } from "../files/references.ts";
import type { Bot } from "../game/bot.ts";
import { refuseOtherKinds } from "../game/file-kind.ts";
import { MEASURES } from "../game/row.ts";
import { type Level, levelHash } from "../games/shooter/level.ts";
import { loadLevels } from "../games/shooter/level-files/load-levels.ts";
import { playerVocabulary } from "../games/shooter/player/vocabulary.ts";
import { OUTCOMES } from "../games/shooter/reward.ts";
import { RULES_VERSION } from "../games/shooter/rules.ts";
import { fileStem } from "../language/read-tree-file.ts";
import { readWith } from "../language/schema.ts";
import type { Path, Source } from "../language/source.ts";
import { BOTS, openBot, SCRIPT_FILE } from "../load/load-bots.ts";
import { type CriterionFile, MAX_RUBRIC_SEEDS, type RubricFile, rubricSchema } from "./rubric-schema.ts";

const DEFAULT_RUBRIC = packagePath("assignment/rubric.yaml");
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
  readonly name: string;
  readonly file: RubricFile;
  readonly criteria: readonly Criterion[];
  readonly maxScore: number;
  readonly starter: { readonly bot: Bot; readonly text: string };
}

export function loadRubricFile(path: string | undefined): Promise<Rubric> {
  return loadRubric(readYaml(path ?? DEFAULT_RUBRIC));
}

/** Finds every mistake now, before any grading. */
export async function loadRubric(source: Source): Promise<Rubric> {
  refuseOtherKinds(source, "rubric");
  const file = readWith(source, rubricSchema);
  if (file.rulesVersion !== undefined && file.rulesVersion !== RULES_VERSION) {
    source.error(
      source.valueAt(["rulesVersion"]),
      `this is for rules version ${file.rulesVersion}, and this btlab has version ${RULES_VERSION}. Install the btlab that the course uses.`,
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
  file.criteria.forEach((criterion, index) => checkCriterion(source, ["criteria", index], criterion, file));
  source.check();

  const levelsByName = new LevelsByName(source);
  const criteria = await loadEach([...file.criteria.entries()], async ([index, criterion]): Promise<Criterion> => {
    if (!criterion.measure) return criterion;
    const path = ["criteria", index];
    const publicSeeds = criterion.seeds ?? file.seeds;
    const hiddenCount = criterion.hiddenSeeds ?? file.hiddenSeeds;
    const practice = {
      levels: await levelsByName.load(
        criterion.levels ? [...path, "levels"] : ["levels"],
        criterion.levels ?? file.levels,
      ),
      seeds: [...seedsIn(publicSeeds)],
    };
    if (hiddenCount === 0 && !criterion.hiddenLevels) return { ...criterion, trials: { practice, graded: practice } };
    const graded = {
      levels: criterion.hiddenLevels
        ? await levelsByName.load([...path, "hiddenLevels"], criterion.hiddenLevels)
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
    name: file.name ?? nameAfter(source.file),
    file,
    criteria,
    maxScore,
    starter: await loadStarter(source, file),
  };
}

/** An output folder belongs to one assignment by its name, so hw1/rubric.yaml and hw2/rubric.yaml must not share one. */
function nameAfter(path: string): string {
  return /^rubric$/i.test(fileStem(path)) ? basename(dirname(resolve(path))) : fileStem(path);
}

export function toCents(points: number): number {
  return Math.round(points * 100) / 100;
}

/** Criteria that name the same level share one object, and so its episodes. */
class LevelsByName {
  readonly #source: Source;
  readonly #byName = new Map<string, Level>();

  constructor(source: Source) {
    this.#source = source;
  }

  async load(path: Path, references: readonly string[]): Promise<Level[]> {
    const source = this.#source;
    const levels = await referredFrom(source, path, () => loadLevels(references, dirname(source.file)));
    return levels.map((level) => {
      const known = this.#byName.get(level.name) ?? level;
      if (levelHash(known) !== levelHash(level))
        source.error(source.valueAt(path), `two different levels are called ${quote(level.name)}. Rename one.`);
      this.#byName.set(level.name, known);
      return known;
    });
  }
}

function checkCriterion(source: Source, path: Path, criterion: CriterionFile, file: RubricFile): void {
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
  if (measure && is === undefined && !matchName(measure, MEASURES))
    refuse("measure", `${measure} has no mean. Add "is:" and the value to count.`);
  if (measure === "outcome" && is !== undefined && !matchName(String(is), OUTCOMES))
    refuse("is", `an outcome is ${listed(OUTCOMES, "or")}.`);
  if (measure && (criterion.seeds ?? file.seeds).count > MAX_RUBRIC_SEEDS)
    refuse("seeds", `a criterion plays at most ${MAX_RUBRIC_SEEDS} seeds.`);

  const nodes = playerVocabulary.definitions.map((definition) => definition.name);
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

function loadStarter(source: Source, { starter }: RubricFile): Promise<Rubric["starter"]> {
  return referredFrom(source, ["starter"], async () => {
    const file =
      starter === undefined ? packagePath("assignment/bot.yaml") : findFile(BOTS, starter, dirname(source.file));
    if (SCRIPT_FILE.test(file)) source.fail(source.valueAt(["starter"]), "the starter must be a YAML bot.");
    return { bot: (await openBot(file)).bot, text: readText(file) };
  });
}
