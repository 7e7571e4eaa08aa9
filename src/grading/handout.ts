import { stringify } from "yaml";
import { formatSeeds } from "../base/seeds.ts";
import { roleOf } from "../game/role.ts";
import { RUBRIC_FILE } from "../load/handout-folder.ts";
import { GAME_FILE } from "./handout-paths.ts";
import type { Rubric } from "./rubric/rubric.ts";

/**
 * The rubric and all that it needs, by path: the folder that students are given, or the copy that a grader keeps.
 * It is written afresh from the data, so that for students nothing hidden can come along, not even in a comment.
 */
export function rubricFiles(rubric: Rubric, reader: "student" | "grader"): Map<string, string> {
  const { criteria, name, role, starterName } = rubric;
  const { allowCustomLeaves, enemy, file, hiddenSeeds, late, precision, seat, secret, seeds, starter } = rubric.file;
  const { code, rulesVersion } = role.game;
  const folder = {
    files: new Map(code && [[GAME_FILE, code.portable]]),
    isForGrader: reader === "grader",
    starterName,
  };
  const data = {
    name,
    game: code && GAME_FILE,
    rulesVersion,
    role: role === roleOf(role.game) ? undefined : role.name,
    seat,
    enemy,
    file,
    seeds: formatSeeds(seeds),
    ...(folder.isForGrader && { hiddenSeeds, secret, starter: starter && starterName }),
    precision,
    allowCustomLeaves,
    late,
    criteria: criteria.map((criterion) => ({ ...criterion.written, ...criterion.copy?.(folder) })),
  };
  return folder.files
    .set(RUBRIC_FILE, stringify(data, { aliasDuplicateObjects: false }))
    .set(starterName, rubric.starter.text);
}
