import * as z from "zod";
import { MAX_SEED } from "../../base/seeds.ts";
import type { Game } from "../../game/contract.ts";
import { columnsOf } from "../../game/row.ts";
import { treeFields } from "../../language/json-schema.ts";
import { fields, oneOrMore, seedRange, text } from "../../language/schema.ts";
import { gameKey } from "../../load/load-game.ts";

export const MAX_SPEC_TICKS = 10_000;

const name = text.describe("What the case shows.");
const letters = z
  .string()
  .regex(/^[SFR\s]*[SFR][SFR\s]*$/i, "must be letters S, F and R, one for each time the leaf is ticked.");

/** The roles whose trees a case can name, as the shooter's `enemy`. */
export function openableRolesOf({ roles }: Game): string[] {
  return Object.keys(roles).filter((role) => roles[role]!.openTree);
}

export const traceCaseSchema = (game: Game) =>
  fields({
    ...(Object.fromEntries(openableRolesOf(game).map((role) => [role, text.optional()])) as object),
    name,
    ...treeFields,
    tree: treeFields.tree.optional(),
    bot: text.optional().describe("A bot's file or built-in name, in place of `tree`."),
    subtree: text.optional().describe("Tests only this subtree of it."),
    script: z.record(z.string(), letters).default({}).describe("Each leaf's results in turn. The last one repeats."),
    seed: z.int().min(0).max(MAX_SEED).default(0).describe("For random nodes."),
    ticks: z
      .int()
      .min(1)
      .max(MAX_SPEC_TICKS)
      .optional()
      .describe("How many lines `--update` writes into an empty `expect`."),
    expect: z
      .array(z.string(), {
        error: (issue) =>
          issue.input === undefined ? 'is missing. Write "expect: []" and run with --update.' : undefined,
      })
      .max(MAX_SPEC_TICKS)
      .describe("A line a tick: the leaves ticked and halted, then `=>` and the root's result."),
  });

const bounds = fields({
  is: z.union([z.number(), z.string()]).optional().describe("Every episode has this value."),
  min: z.number().optional().describe("Every episode has at least this."),
  max: z.number().optional().describe("Every episode has at most this."),
  meanMin: z.number().optional().describe("The mean is at least this."),
  meanMax: z.number().optional().describe("The mean is at most this."),
});

const expectation = z.preprocess(
  (value) => (typeof value === "object" ? value : { is: typeof value === "boolean" ? Number(value) : value }),
  bounds,
);

export const playCaseSchema = (game: Game) =>
  fields({
    name,
    bot: text.describe("A file or built-in name."),
    params: z.record(z.string(), z.unknown()).default({}).describe("Other values for some of its params."),
    level: oneOrMore(text).describe("Files or built-in names."),
    seeds: seedRange,
    expect: z
      .preprocess(
        (value) => (typeof value === "string" ? { outcome: value } : value),
        fields(Object.fromEntries(columnsOf(game).map((column) => [column, expectation.optional()]))),
      )
      .describe("An outcome, or by CSV column a value or bounds."),
  });

export const specSchema = fields({ description: text.optional(), game: gameKey, cases: z.array(z.unknown()).min(1) });

export type TraceFields = z.output<ReturnType<typeof traceCaseSchema>>;
export type PlayFields = z.output<ReturnType<typeof playCaseSchema>>;
export type Bounds = z.output<typeof bounds>;
