import { existsSync } from "node:fs";
import { assignmentPath } from "../grading/assignment.ts";
import type { Rubric } from "../grading/rubric/rubric.ts";
import { RUBRIC_FILE } from "../load/handout-folder.ts";
import { gameChoiceOf, type GameFlags } from "./game-flag.ts";

export interface RubricFlags extends GameFlags {
  readonly rubric?: string;
  readonly assignment?: string;
}

/** Nothing, if the flags name no rubric. */
export async function rubricPathOf(flags: RubricFlags): Promise<string | undefined> {
  if (flags.assignment === undefined) return flags.rubric;
  const { chosen, fallback } = await gameChoiceOf(flags);
  return assignmentPath(chosen ?? fallback, flags.assignment);
}

/** Says which rubric is in use. `path` is where it came from, if not from btlab. */
export function rubricHeading({ name }: Rubric, { assignment }: RubricFlags, path: string | undefined): string {
  if (path !== undefined && assignment === undefined) return `${name}, by ${path}`;
  const isOverlooked = assignment === undefined && existsSync(RUBRIC_FILE);
  return `${name}, by the built-in rubric${isOverlooked ? `. To use the one in this folder, give --rubric ${RUBRIC_FILE}` : ""}`;
}
