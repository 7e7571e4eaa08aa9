import * as z from "zod";
import type { Role } from "../../game/role.ts";
import { fields, oneOrMore, orText, seedRange, text, word } from "../../language/schema.ts";
import { isRecord } from "../../language/source.ts";
import { gameKey } from "../../load/load-game.ts";
import { metricsOf } from "../compare/pairing.ts";

const paramValue = z.union([z.number(), z.string(), z.boolean()]);

const entryFields = {
  name: text.optional().describe("What to call it in the results."),
  params: z.record(z.string(), z.unknown()).default({}).describe("Other values for some of its params."),
};
const reference = text.describe("A file, a folder or a built-in name.");
const botEntry = orText("bot", fields({ bot: reference, ...entryFields }));
const levelEntry = orText("level", fields({ level: reference, ...entryFields }));
const asEntries = (value: unknown): unknown =>
  isRecord(value)
    ? Object.entries(value).map(([seat, tree]) => `${seat}=${typeof tree === "string" ? tree : ""}`)
    : value;
const seatKey = z.preprocess(asEntries, oneOrMore(text).optional()).meta({ type: ["string", "array", "object"] });
/** A manifest's levels are copies with their params filled in, so it says where each stood. */
const levelGrid = z.object({
  axes: z.array(
    z.object({
      key: z.string(),
      of: z.enum(["bot", "level", "period"]),
      param: z.string(),
      values: z.array(paramValue),
    }),
  ),
  points: z.record(z.string(), z.object({ base: z.string(), point: z.record(z.string(), paramValue) })),
});
const hashes = z.record(z.string(), z.string());

const seatFields = {
  seat: seatKey.describe(
    "`{ overlord: boss.yaml }` puts a tree in that [seat](enemies.md). With only a name, as in `seat: overlord`, each of the `bots` takes it.",
  ),
  enemy: seatKey.describe("Another name for `seat`."),
  against: oneOrMore(text).optional().describe("The trees for the other seats, which the `bots` meet in turn."),
  role: text.optional().describe("The role of the `bots`, if their files and their seat do not say."),
};

export const seatSchema = fields(seatFields);

export const experimentSchema = (role: Role) =>
  fields({
    name: text.optional().describe("The report's title. The file's stem by default."),
    description: text.optional().describe("The question that it answers."),
    game: gameKey,
    bots: oneOrMore(botEntry).describe("Files, folders or built-in names. An entry may be `{ bot, name, params }`."),
    levels: oneOrMore(levelEntry)
      .optional()
      .describe(
        "Files, folders or built-in names; the game's main levels by default. An entry may be `{ level, name, params }`.",
      ),
    ...seatFields,
    seeds: seedRange.optional().describe("A count (100, the default, is seeds 0 to 99) or a range (1000..1099)."),
    baseline: text.optional().describe("The name of the bot that the others are compared with. The first by default."),
    reward: fields(
      Object.fromEntries(
        Object.entries(role.reward).map(([term, weight]) => [term, z.number().min(-1e6).max(1e6).default(weight)]),
      ),
    )
      .optional()
      .describe("Weights for any of the reward's terms."),
    grid: z
      .record(z.string(), oneOrMore(paramValue))
      .default({})
      .describe("Values to try for the params of bots or levels, or for `tickEvery`. Every combination is played."),
    contrasts: oneOrMore(text)
      .optional()
      .describe("`pairs`, or such as `champion vs student`, in place of each bot against the baseline."),
    measure: word(metricsOf(role))
      .optional()
      .describe("The [one measure](#the-primary-measure) to test, such as `win`. By default, all are tested."),
    until: fields({
      margin: z.number().gt(0).lt(1).describe("The gain in the share of wins that is worth finding."),
      alpha: z.number().gt(0).max(0.25).default(0.05).describe("The chance of finding a gain where there is none."),
      beta: z.number().gt(0).max(0.25).default(0.05).describe("The chance of missing a gain of that size."),
    })
      .optional()
      .describe(
        "Plays only [until it can decide](#playing-until-it-can-decide). `seeds` is then the most, and 10,000 by default.",
      ),
    manifest: z
      .object({ rulesVersion: z.int(), botHashes: hashes, levelHashes: hashes, levelGrid: levelGrid.optional() })
      .optional(),
  });
