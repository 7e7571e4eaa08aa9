import { stringify } from "yaml";
import { formatSeeds } from "../base/seeds.ts";
import { slug } from "../base/wording.ts";
import { packagePath } from "../files/package-files.ts";
import { readText } from "../files/read-file.ts";
import { type Level, levelHash } from "../games/shooter/level.ts";
import { builtInCatalog, builtInName } from "../games/shooter/level-files/load-levels.ts";
import { printLevel } from "../games/shooter/level-files/print-level.ts";
import { RULES_VERSION } from "../games/shooter/rules.ts";
import type { Rubric } from "./rubric.ts";

/** How a student's folder refers to a level: by its built-in name, or as a file under levels/. */
export function levelReference(level: Level): string {
  const isPlain = slug(level.name) === level.name;
  return builtInName(level) ?? `levels/${slug(level.name)}${isPlain ? "" : `-${levelHash(level).slice(1, 7)}`}.yaml`;
}

/**
 * The rubric and all that it needs, by path. It is written afresh from the data, so that for students
 * nothing hidden can come along, not even in a comment.
 */
export function rubricFiles(rubric: Rubric, reader: "student" | "grader"): Map<string, string> {
  const files = new Map<string, string>();
  function refer(levels: readonly Level[]): string[] {
    for (const level of levels)
      if (!builtInName(level)) files.set(levelReference(level), printLevel(level, builtInCatalog()));
    return levels.map(levelReference);
  }
  const { allowCustomLeaves, hiddenSeeds, secret, seeds, starter } = rubric.file;
  const isGrader = reader === "grader";
  const data = {
    name: rubric.name,
    rulesVersion: RULES_VERSION,
    seeds: formatSeeds(seeds),
    ...(isGrader && { hiddenSeeds, secret, starter: starter && "bot.yaml" }),
    allowCustomLeaves,
    criteria: rubric.criteria.map(({ trials, ...criterion }) => ({
      ...criterion,
      levels: trials && refer(trials.practice.levels),
      seeds: criterion.seeds && formatSeeds(criterion.seeds),
      hiddenLevels: isGrader && criterion.hiddenLevels ? refer(trials!.graded.levels) : undefined,
      hiddenSeeds: isGrader ? criterion.hiddenSeeds : undefined,
    })),
  };
  return files.set("rubric.yaml", stringify(data)).set("bot.yaml", rubric.starter.text);
}

/** All that `btlab init` writes, by path. */
export function starterFiles(rubric: Rubric): Map<string, string> {
  const files = rubricFiles(rubric, "student");
  const shipped = (path: string): string => readText(packagePath(path));
  const [level = "tutorial"] = rubric.criteria.flatMap(
    ({ trials }) => trials?.practice.levels.map(levelReference) ?? [],
  );
  const spec = shipped("assignment/spec.yaml");
  // The first case is about a subtree of the built-in starter.
  const cases = rubric.file.starter === undefined ? spec : spec.replace(/ {2}- name:[^]*?\n\n/, "");
  return files
    .set("bot.yaml", `# yaml-language-server: $schema=schemas/bot.json\n${rubric.starter.text}`)
    .set("schemas/bot.json", shipped("schemas/bot.json"))
    .set("spec.yaml", cases.replace("level: tutorial", `level: ${level}`))
    .set("README.md", shipped("assignment/README.md").replaceAll("tutorial", level));
}
