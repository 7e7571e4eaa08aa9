import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { matchName } from "../../base/wording.ts";
import { readForEditing } from "../../files/edit-file.ts";
import { packagePath } from "../../files/package-files.ts";
import { readText, readYaml } from "../../files/read-file.ts";
import { findFile, loadEach, referredFrom, XML_FILE } from "../../files/references.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { enemySideOf } from "../../game/enemy-side.ts";
import { refuseOtherKinds } from "../../game/file-kind.ts";
import { readBot } from "../../game/read-bot.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { fileStem } from "../../language/read-tree-file.ts";
import { readWith } from "../../language/schema.ts";
import { type Source, valueUnder } from "../../language/source.ts";
import { botsOf, SCRIPT_FILE } from "../../load/load-bots.ts";
import { type GameChoice, gameFor } from "../../load/load-game.ts";
import { assignmentFile, starterNameOf } from "../assignment.ts";
import { toCents } from "../points.ts";
import { checkInstructorsSpec } from "../specs.ts";
import { checkRubric } from "./check.ts";
import { type EpisodeSets, episodeSetsLoader } from "./episode-sets.ts";
import { type CriterionFile, type RubricFile, rubricSchema } from "./schema.ts";

const MAX_EPISODES_EACH = 50_000;

export interface Criterion extends CriterionFile {
  /** For a measure: what it is taken on. */
  readonly episodes?: EpisodeSets;
  /** For a spec: its file. */
  readonly cases?: Source;
}

export interface Rubric {
  /** The side that submissions are for. */
  readonly game: Game;
  readonly name: string;
  readonly file: RubricFile;
  readonly criteria: readonly Criterion[];
  readonly maxScore: number;
  readonly starter: { readonly bot: Bot; readonly text: string };
  /** The text of the task. */
  readonly brief: string | undefined;
}

/** With no path, it is the game's own. */
export function loadRubricFile(path: string | undefined, choice: GameChoice): Promise<Rubric> {
  const builtIn = (): Source =>
    parseYaml(assignmentFile(choice.chosen ?? choice.fallback, "rubric.yaml"), packagePath("assignment/rubric.yaml"));
  return loadRubric(path === undefined ? builtIn() : readYaml(path), choice);
}

/** Finds every mistake now, before any grading. */
export async function loadRubric(source: Source, choice: GameChoice): Promise<Rubric> {
  refuseOtherKinds(source, "rubric", choice.fallback);
  const played = await gameFor(source, choice);
  const isEnemy = (valueUnder(source.data, "enemy") ?? undefined) !== undefined;
  const game = await referredFrom(source, ["enemy"], () => (isEnemy ? enemySideOf(played) : played));
  const file = readWith(source, rubricSchema(game));
  checkRubric(game, source, file);

  const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(source.file), path));
  const episodesOf = episodeSetsLoader(game, source, file);
  const criteria = await loadEach([...file.criteria.entries()], async ([index, criterion]): Promise<Criterion> => {
    const { measure, spec } = criterion;
    if (measure) return { ...criterion, episodes: await episodesOf(index) };
    if (spec === undefined) return criterion;
    const cases = await referredFrom(source, ["criteria", index, "spec"], () => readYaml(beside(spec)));
    checkInstructorsSpec(game, cases);
    return { ...criterion, cases };
  });
  const total = criteria.reduce(
    (sum, { episodes }) => sum + (episodes ? episodes.graded.levels.length * episodes.graded.seeds.length : 0),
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
    game,
    name: file.name ?? nameAfter(source.file),
    file,
    criteria,
    maxScore: toCents(criteria.reduce((sum, { points }) => sum + points, 0)),
    starter: await loadStarter(game, source, file),
    brief: await referredFrom(source, ["brief"], () => brief && readForEditing(beside(brief))),
  };
}

/** An output folder belongs to one assignment by its name, so hw1/rubric.yaml and hw2/rubric.yaml must not share one. */
function nameAfter(path: string): string {
  return /^rubric$/i.test(fileStem(path)) ? basename(dirname(resolve(path))) : fileStem(path);
}

/** The levels that students are given, once for each criterion that names them. */
export function practiceLevelsOf({ criteria }: Rubric): Level[] {
  return criteria.flatMap(({ episodes }) => episodes?.practice.levels ?? []);
}

function loadStarter(game: Game, source: Source, { starter }: RubricFile): Promise<Rubric["starter"]> {
  return referredFrom(source, ["starter"], async () => {
    const file = starter === undefined ? starterNameOf(game) : findFile(botsOf(game), starter, dirname(source.file));
    if (SCRIPT_FILE.test(file) || XML_FILE.test(file))
      source.fail(source.valueAt(["starter"]), "the starter must be a YAML bot.");
    const text = starter === undefined ? assignmentFile(game, "bot.yaml") : readText(file);
    return { bot: readBot(game, parseYaml(text, file)), text };
  });
}

/** Whether a student may know no more of it than its points. Such a score could be tuned to, if it were shown at once. */
export function isHidden({ hidden = false, needs = [], episodes }: Criterion, criteria: readonly Criterion[]): boolean {
  const needed = criteria.filter(({ name }) => matchName(name, needs));
  return hidden || episodes?.graded !== episodes?.practice || needed.some((other) => isHidden(other, criteria));
}
