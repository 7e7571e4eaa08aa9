import * as z from "zod";
import type { Game } from "../../game/contract.ts";
import { columnsOf, scoreColumnsOf } from "../../game/row.ts";
import { fields, oneOrMore, seedRange, text, word } from "../../language/schema.ts";
import { gameKey } from "../../load/load-game.ts";
import { parseDue } from "../late.ts";

export const MAX_RUBRIC_SEEDS = 10_000;
const MIN_SECRET_LENGTH = 12;

const hiddenSeeds = z.int().min(0).max(MAX_RUBRIC_SEEDS);

const criterion = (game: Game) =>
  fields({
    name: text.describe("Its column in grades.csv, and its heading in feedback."),
    points: z.number().positive().max(1_000_000).describe("What it is worth."),
    measure: word(columnsOf(game) as [string])
      .optional()
      .describe("A CSV column. The figure is its mean over the episodes."),
    is: z
      .union([z.number(), z.string()])
      .optional()
      .describe("Makes the figure the share of episodes whose `measure` has this value."),
    per: word(scoreColumnsOf(game) as [string])
      .optional()
      .describe("Another column. The figure is then the ratio of their totals, as hits per shot."),
    over: word(["all", "wins"]).optional().describe("`wins` leaves out lost episodes; with no wins it earns nothing."),
    levels: oneOrMore(text).optional().describe("The levels that a `measure` is taken on. The rubric's by default."),
    hiddenLevels: oneOrMore(text).optional().describe("Levels to grade on instead, which students are not given."),
    against: oneOrMore(text).optional().describe("For an enemy, the bots that it meets. The rubric's by default."),
    seeds: seedRange.optional().describe("Its public seeds. The rubric's by default."),
    hiddenSeeds: hiddenSeeds.optional().describe("Its number of hidden seeds. The rubric's by default."),
    count: word(["nodes", "depth", "subtrees"])
      .optional()
      .describe("Makes the figure a property of the tree: `nodes`, `depth` or `subtrees`."),
    spec: text
      .optional()
      .describe(
        "A [spec file](specs.md) of yours. The figure is the share of its cases and rules that the tree passes.",
      ),
    hidden: z.boolean().optional().describe("Keeps that spec from students, who learn only how many passed."),
    ownSpec: word(["coverage"])
      .optional()
      .describe("`coverage` makes the figure the share of the tree that the student's own spec covers."),
    byHand: z.boolean().optional().describe("You give the points, in marks.csv."),
    atLeast: z.number().optional().describe("Full points at or above this figure, and none below."),
    atMost: z.number().optional().describe("Full points at or below this figure, and none above."),
    zeroAt: z.number().optional().describe("With `fullAt`, partial credit: no points here, and in proportion between."),
    fullAt: z.number().optional().describe("Full points here. It may be below `zeroAt`."),
    mustUse: oneOrMore(text)
      .optional()
      .describe("Full points if all these nodes make a difference to what the tree does."),
    mustNotUse: oneOrMore(text).optional().describe("Full points if none of these nodes is in the tree."),
    needs: oneOrMore(text).optional().describe("Earlier criteria, without whose full points this one earns none."),
    leaderboard: z.boolean().optional().describe("Puts its figure on Gradescope's leaderboard."),
  });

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

export const rubricSchema = (game: Game) =>
  fields({
    name: text
      .optional()
      .describe("The assignment's title. By default its file's stem, or its folder's name for `rubric.yaml`."),
    game: gameKey,
    rulesVersion: z.int().optional().describe("Refuses to grade under any other rules."),
    levels: oneOrMore(text).optional().describe("For criteria that name none; the game's main levels by default."),
    enemy: text.optional().describe("Makes submissions the trees of [this enemy](enemies.md) in those levels."),
    against: oneOrMore(text).optional().describe("The bots that they meet; the game's own panel by default."),
    seeds: seedRange.prefault(50).describe("Public seeds, which students can practise on."),
    hiddenSeeds: hiddenSeeds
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
    allowCustomLeaves: z.boolean().default(false).describe("Whether a TypeScript bot may define leaves of its own."),
    starter: text.optional().describe("The YAML bot that `btlab init` hands out, in place of the built-in starter."),
    brief: text.optional().describe("A Markdown file that sets the task. It becomes the top of the handout's README."),
    late: lateSchema.optional().describe("What [late work](marking.md#late-work) loses."),
    criteria: z.array(criterion(game)).min(1).max(100).describe("What earns points."),
  });

export type RubricFile = z.output<ReturnType<typeof rubricSchema>>;
export type CriterionFile = z.output<ReturnType<typeof criterion>>;
