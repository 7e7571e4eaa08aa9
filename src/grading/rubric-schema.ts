import * as z from "zod";
import type { Game } from "../game/contract.ts";
import { mainLevelsOf } from "../game/level.ts";
import { columnsOf } from "../game/row.ts";
import { fields, oneOrMore, seedRange, text, word } from "../language/schema.ts";
import { gameKey } from "../load/load-game.ts";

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
    over: word(["all", "wins"]).optional().describe("`wins` leaves out lost episodes; with no wins it earns nothing."),
    levels: oneOrMore(text).optional().describe("The levels that a `measure` is taken on. The rubric's by default."),
    hiddenLevels: oneOrMore(text).optional().describe("Levels to grade on instead, which students are not given."),
    seeds: seedRange.optional().describe("Its public seeds. The rubric's by default."),
    hiddenSeeds: hiddenSeeds.optional().describe("Its number of hidden seeds. The rubric's by default."),
    count: word(["nodes", "depth", "subtrees"])
      .optional()
      .describe("Makes the figure a property of the tree: `nodes`, `depth` or `subtrees`."),
    atLeast: z.number().optional().describe("Full points at or above this figure, and none below."),
    atMost: z.number().optional().describe("Full points at or below this figure, and none above."),
    zeroAt: z.number().optional().describe("With `fullAt`, partial credit: no points here, and in proportion between."),
    fullAt: z.number().optional().describe("Full points here. It may be below `zeroAt`."),
    mustUse: oneOrMore(text).optional().describe("Full points if all these nodes are in the tree and can be ticked."),
    mustNotUse: oneOrMore(text).optional().describe("Full points if none of these nodes is in the tree."),
  });

export const rubricSchema = (game: Game) =>
  fields({
    name: text
      .optional()
      .describe("The assignment's title. By default its file's stem, or its folder's name for `rubric.yaml`."),
    game: gameKey,
    rulesVersion: z.int().optional().describe("Refuses to grade under any other rules."),
    levels: oneOrMore(text)
      .default([...mainLevelsOf(game)])
      .describe("For criteria that name none; the game's main levels by default."),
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
    criteria: z.array(criterion(game)).min(1).max(100).describe("What earns points."),
  });

export type RubricFile = z.output<ReturnType<typeof rubricSchema>>;
export type CriterionFile = z.output<ReturnType<typeof criterion>>;
