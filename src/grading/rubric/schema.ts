import * as z from "zod";
import { mapValues } from "../../base/map-values.ts";
import type { Role } from "../../game/role.ts";
import { fields, oneOrMore, seedRange, text } from "../../language/schema.ts";
import { gameKey } from "../../load/load-game.ts";
import type { CommonFields } from "../criteria/kind.ts";
import { CRITERION_KINDS } from "../criteria/kinds.ts";
import { parseDue } from "../late.ts";
import { hiddenSeedCount } from "./episode-sets.ts";

const MIN_SECRET_LENGTH = 12;

export const commonFields = {
  name: text.describe("Its column in grades.csv, and its heading in feedback."),
  points: z.number().positive().max(1_000_000).describe("What it is worth."),
  scaledBy: oneOrMore(text)
    .optional()
    .describe(
      "Earlier criteria. This one's points are multiplied by the share of its points that each of those earned.",
    ),
  needs: oneOrMore(text)
    .optional()
    .describe("Earlier criteria, without whose full points this one earns none. `scaledBy` leaves less to luck."),
};

/** The keys of every kind, for editors and for a first check. Which of them go together is checked later. */
function criterionSchema(role: Role): z.ZodType<CommonFields & Readonly<Record<string, unknown>>> {
  const all = Object.assign({}, ...CRITERION_KINDS.map((kind) => kind.fields(role))) as Record<string, z.ZodType>;
  const optional = mapValues(all, (field) =>
    field instanceof z.ZodOptional ? field : field.optional().describe(field.description!),
  );
  return fields({ ...commonFields, ...optional });
}

export const lateSchema = fields({
  points: z.number().positive().optional().describe("Takes this many points off."),
  percent: z.number().positive().max(100).optional().describe("Or this percentage of the score."),
  perDay: z.boolean().default(false).describe("Takes that off for each day, or part of one."),
  atMost: z.number().positive().optional().describe("The most that it takes in all, in the same unit."),
  due: z
    .string()
    .refine((time) => !Number.isNaN(parseDue(time)), "must be a date, and perhaps a time, as in 2027-03-01 17:00.")
    .optional()
    .describe("As in `2027-03-01 17:00`, for downloads whose names give the time, and by their clock."),
});

export const rubricSchema = (role: Role) =>
  fields({
    name: text
      .optional()
      .describe("The assignment's title. By default its file's stem, or its folder's name for `rubric.yaml`."),
    game: gameKey,
    rulesVersion: z.int().optional().describe("Refuses to grade under any other rules."),
    levels: oneOrMore(text).optional().describe("For criteria that name none; the game's main levels by default."),
    role: text
      .optional()
      .describe("The role that submissions are for; that of `seat`, or the game's first, by default."),
    seat: text
      .optional()
      .describe("The one [seat](enemies.md) that they take, such as an enemy's; each of their role's by default."),
    enemy: text.optional().describe("Another name for `seat`."),
    against: oneOrMore(text)
      .optional()
      .describe("The trees for the other seats; the game's default opponents if none are named."),
    file: text
      .optional()
      .describe("The name of the file to grade. Without it, or if a student has none, their only tree is graded."),
    seeds: seedRange.prefault(50).describe("Public seeds, which students can practise on."),
    hiddenSeeds: hiddenSeedCount
      .default(0)
      .describe("If above 0, grades rest on this many seeds derived from `secret`, in place of the public ones."),
    secret: text
      .pipe(
        z
          .string()
          .min(MIN_SECRET_LENGTH, `must be at least ${MIN_SECRET_LENGTH} characters long, or it could be guessed.`),
      )
      .optional()
      .describe("Any long phrase that students do not know."),
    precision: z
      .number()
      .positive()
      .optional()
      .describe("Plays more seeds until a student's total is [good to this many points](#luck) either way."),
    allowCustomLeaves: z.boolean().default(false).describe("Whether a TypeScript bot may define leaves of its own."),
    starter: text.optional().describe("The YAML bot that `btlab init` hands out, in place of the built-in starter."),
    brief: text.optional().describe("A Markdown file that sets the task. It becomes the top of the handout's README."),
    late: lateSchema.optional().describe("What [late work](marking.md#late-work) loses."),
    criteria: z.array(criterionSchema(role)).min(1).max(100).describe("What earns points."),
  });

export type RubricFile = z.output<ReturnType<typeof rubricSchema>>;
