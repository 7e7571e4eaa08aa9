import { listed, matchName, quote, unknownName } from "../../base/wording.ts";
import { vocabularyOf } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { outcomesOf, scoreColumnsOf } from "../../game/row.ts";
import type { Path, Source } from "../../language/source.ts";
import { type CriterionFile, MAX_RUBRIC_SEEDS, type RubricFile } from "./schema.ts";

export const GRADE_COLUMNS = {
  before: ["student", "id", "status", "score", "max_score"],
  after: ["late", "adjustment", "reason", "file", "bot_hash"],
  /** Only for a rubric with a late rule. */
  late: ["days_late", "late_penalty"],
};

const KINDS = ["measure", "count", "mustUse", "mustNotUse", "spec", "ownSpec", "byHand"] as const;

/** Whether its figure is from 0 to 1. */
export function isShare({ is, measure, ownSpec, per, spec }: CriterionFile): boolean {
  return (measure === "win" && !per) || (is ?? spec ?? ownSpec) !== undefined;
}

/** Finds the mistakes that its schema cannot. */
export function checkRubric(game: Game, source: Source, file: RubricFile): void {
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
  if (file.late && (file.late.points === undefined) === (file.late.percent === undefined))
    source.error(source.keyAt(["late"]), "say what late work loses, with either points or percent.");
  if (file.against && !game.playerSide)
    source.error(source.keyAt(["against"]), 'only an enemy meets bots. Name its place too, as in "enemy: overlord".');
  source.check();
}

function checkCriterion(game: Game, source: Source, path: Path, criterion: CriterionFile, file: RubricFile): void {
  const given = (...keys: (keyof CriterionFile)[]): string[] =>
    keys.filter((key) => (criterion[key] ?? false) !== false);
  const refuse = (key: string, message: string): void => source.error(source.keyAt([...path, key]), message);
  const { atLeast, atMost, count, fullAt, is, measure, name, zeroAt } = criterion;
  const earlier = file.criteria.slice(0, Number(path.at(-1))).map((other) => other.name);
  if (
    matchName(name, [
      ...GRADE_COLUMNS.before,
      ...GRADE_COLUMNS.after,
      ...(file.late ? GRADE_COLUMNS.late : []),
      ...earlier,
    ])
  )
    refuse("name", `${quote(name)} is already a column of grades.csv. Choose another name.`);
  if (given(...KINDS).length !== 1) return refuse("name", `a criterion needs exactly one of ${listed(KINDS)}.`);

  const scale = given("atLeast", "atMost", "zeroAt", "fullAt");
  const strays = [
    ...(measure ? [] : given("is", "per", "over", "levels", "hiddenLevels", "seeds", "hiddenSeeds")),
    ...(measure && game.playerSide ? [] : given("against")),
    ...(is === undefined ? [] : given("per")),
    ...(criterion.spec ? [] : given("hidden")),
    ...(given("measure", "count", "spec", "ownSpec").length > 0 ? [] : [...scale, ...given("leaderboard")]),
    ...(criterion.hidden ? given("leaderboard") : []),
  ];
  for (const key of strays) refuse(key, `${key} has no meaning in this kind of criterion. Remove it.`);
  const isScale = ["atLeast", "atMost", "atLeast,atMost", "zeroAt,fullAt"].includes(scale.join());
  if (
    (measure || count || scale.length > 0) &&
    (!isScale || (zeroAt !== undefined && zeroAt === fullAt) || atLeast! > atMost!)
  ) {
    refuse(
      scale[0] ?? "name",
      "say what earns the points: atLeast or atMost, or else two different figures as zeroAt and fullAt.",
    );
  }
  if (isShare(criterion) && [atLeast, atMost, zeroAt, fullAt].some((figure) => figure! > 1 || figure! < 0)) {
    refuse(scale[0]!, "this figure is a share, from 0 to 1. For 90%, write 0.9.");
  }
  if (measure && is === undefined && !matchName(measure, scoreColumnsOf(game)))
    refuse("measure", `${measure} has no mean. Add "is:" and the value to count.`);
  if (measure === "outcome" && is !== undefined && !matchName(String(is), outcomesOf(game)))
    refuse("is", `an outcome is ${listed(outcomesOf(game), "or")}.`);
  if (measure && (criterion.seeds ?? file.seeds).count > MAX_RUBRIC_SEEDS)
    refuse("seeds", `a criterion plays at most ${MAX_RUBRIC_SEEDS} seeds.`);

  criterion.needs?.forEach((other, index) => {
    if (!matchName(other, earlier))
      source.error(source.valueAt([...path, "needs", index]), unknownName("earlier criterion", other, earlier));
  });

  const nodes = vocabularyOf({ game }).definitions.map((definition) => definition.name);
  for (const key of ["mustUse", "mustNotUse"] as const) {
    criterion[key]?.forEach(
      (node, index) =>
        matchName(node, nodes) ?? source.error(source.valueAt([...path, key, index]), unknownName("node", node, nodes)),
    );
  }
}
