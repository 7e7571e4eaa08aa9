import * as z from "zod";
import { MAX_SEED } from "../../base/seeds.ts";
import { ACTION_STYLES, DIALECT_NAMES } from "../../cpp/dialect-names.ts";
import type { Writes } from "../../cpp/run.ts";
import type { Game } from "../../game/contract.ts";
import { type Role, rolesOf } from "../../game/role.ts";
import { columnsOf } from "../../game/row.ts";
import { treeFields } from "../../language/json-schema.ts";
import { savedAgentSchema } from "../../language/read-recording.ts";
import { fields, oneOrMore, seedRange, text, word } from "../../language/schema.ts";
import { gameKey } from "../../load/load-game.ts";
import { splitRepeat } from "./repeats.ts";

export const MAX_SPEC_TICKS = 100_000;

const name = text.describe("What the case shows.");
const letters = z
  .string()
  .regex(
    /^\s*(([SFRK]|\[-?\d{1,5}\])(\d{1,5})?\s*)+$/i,
    "must be letters S, F, R and K, one for each time the leaf is ticked. R40 is forty of R.",
  );

const values = z.record(
  z.string(),
  z.union([z.number(), z.string(), z.boolean()], { error: "must be a number, text, true or false." }),
);

/** A list with an item for each number from 1 on, or a map from some of those numbers. */
const numbered = z.union([z.array(values.nullable()), z.record(z.string().regex(/^[1-9]\d*$/), values)], {
  error: "must be a list of maps such as { x: 1 }, or a map from numbers to those.",
});

export function byNumber(written: z.output<typeof numbered> = []): Writes {
  const offset = Array.isArray(written) ? 1 : 0;
  return new Map(Object.entries(written).flatMap(([key, some]) => (some ? [[Number(key) + offset, some]] : [])));
}

/** At the top of a spec, these serve every trace and rule. */
export const setupFields = {
  dialect: word(DIALECT_NAMES).optional().describe("The library that runs an XML tree."),
  include: oneOrMore(text).optional().describe("XML files with more trees, or with a model."),
  nodes: text.optional().describe("A module with the behaviour of your own nodes."),
  trusted: z.boolean().optional().describe("Runs the tree's module outside the sandbox."),
  actions: word(ACTION_STYLES).optional().describe("Whether a finished action repeats its result until it is reset."),
  tickSeconds: z.number().positive().optional().describe("The length of a tick."),
};

/** The keys that name a file's tree. At the top of a spec, they serve every case that names no tree. */
const storedTreeFields = (game: Game) => ({
  ...(Object.fromEntries(
    rolesOf(game)
      .slice(1)
      .map(({ noun }) => [noun, text.optional().describe(`The same, for the role \`${noun}\`.`)]),
  ) as object),
  bot: text.optional().describe("A tree's file or a built-in name, in place of `tree`."),
  subtree: text.optional().describe("Tests only this subtree of it."),
});

const subjectFields = (game: Game) => ({
  ...storedTreeFields(game),
  ...setupFields,
  ...treeFields,
  tree: treeFields.tree.optional(),
  leaves: z.unknown().optional(),
  xml: z.string().optional().describe("The text of a BehaviorTree.CPP file, in place of `tree`."),
  level: text.optional().describe("The level whose own enemy is meant."),
});

export const ruleCaseSchema = (game: Game) =>
  fields({
    name: name.optional(),
    ...subjectFields(game),
    never: oneOrMore(text).optional().describe("What must not happen in any scenario."),
    can: oneOrMore(text).optional().describe("What must happen in some scenario."),
    while: oneOrMore(text).optional().describe("What is so at the same time."),
    assume: oneOrMore(text).optional().describe("What some leaves never or always do, as in `Spin never fails`."),
  });

export const traceCaseSchema = (game: Game) =>
  fields({
    name,
    ...subjectFields(game),
    exact: z.boolean().default(false).describe("Whether a trace gives each leaf with its options."),
    script: z.record(z.string(), letters).default({}).describe("Each leaf's results in turn. The last one repeats."),
    seed: z.int().min(0).max(MAX_SEED).default(0).describe("For random nodes."),
    draws: z
      .array(z.number().min(0).lt(1))
      .default([])
      .describe("The first random numbers, before those from the seed."),
    from: savedAgentSchema.optional().describe("What `save()` returned, for the agent to start from."),
    times: z
      .array(z.number().min(0))
      .refine((times) => times.every((time, tick) => tick === 0 || time >= times[tick - 1]!), "must never go back.")
      .optional()
      .describe("The agent's clock in each tick."),
    inputs: numbered.optional().describe("What the host writes to the blackboard before each tick."),
    outputs: z
      .record(z.string(), numbered)
      .optional()
      .describe("What a leaf writes to the blackboard each time it is ticked."),
    blackboard: numbered.optional().describe("The whole blackboard after each tick."),
    throws: z
      .union([z.literal(true), z.string()])
      .optional()
      .describe("The library throws in the tick after the last line."),
    beforeThrow: z.string().optional().describe("The leaves that are ticked or halted in that tick."),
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
      .refine(
        (lines) => lines.reduce((sum, line) => sum + splitRepeat(line).count, 0) <= MAX_SPEC_TICKS,
        `has over ${MAX_SPEC_TICKS} ticks.`,
      )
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

export const playCaseSchema = (role: Role) =>
  fields({
    name,
    bot: text.describe("A file or built-in name."),
    params: z.record(z.string(), z.unknown()).default({}).describe("Other values for some of its params."),
    level: oneOrMore(text).describe("Files or built-in names."),
    seeds: seedRange,
    seat: oneOrMore(text).optional().describe("As the flag `--seat`."),
    against: oneOrMore(text).optional().describe("The trees for the other seats."),
    role: text.optional().describe("As the flag `--role`."),
    expect: z
      .preprocess(
        (value) => (typeof value === "string" ? { outcome: value } : value),
        fields(Object.fromEntries(columnsOf(role).map((column) => [column, expectation.optional()]))),
      )
      .describe("An outcome, or by CSV column a value or bounds."),
  });

export const specSchema = (game: Game) =>
  fields({
    description: text.optional(),
    game: gameKey,
    ...storedTreeFields(game),
    ...setupFields,
    exact: z.boolean().optional(),
    cases: z.array(z.unknown()).min(1),
  });

export type TraceFields = z.output<ReturnType<typeof traceCaseSchema>>;
export type RuleFields = z.output<ReturnType<typeof ruleCaseSchema>>;
export type SubjectFields = Pick<RuleFields, keyof ReturnType<typeof subjectFields>>;
export type PlayFields = z.output<ReturnType<typeof playCaseSchema>>;
export type Bounds = z.output<typeof bounds>;
