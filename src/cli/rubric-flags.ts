import { assignmentPath } from "../grading/assignment.ts";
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
