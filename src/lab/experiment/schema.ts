import * as z from "zod";
import type { Game } from "../../game/contract.ts";
import { fields, oneOrMore, orText, seedRange, text } from "../../language/schema.ts";
import { isRecord } from "../../language/source.ts";
import { gameKey } from "../../load/load-game.ts";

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
    ? Object.entries(value).map(([place, tree]) => `${place}=${typeof tree === "string" ? tree : ""}`)
    : value;
const enemyKey = z.preprocess(asEntries, oneOrMore(text).optional()).meta({ type: ["string", "array", "object"] });
const hashes = z.record(z.string(), z.string());

const castingFields = {
  enemy: enemyKey.describe(
    "`{ overlord: boss.yaml }` puts a tree in that [enemy's place](enemies.md). With a place alone, the `bots` take it.",
  ),
  against: oneOrMore(text).optional().describe("The bots that they then meet."),
};

export const castingSchema = fields(castingFields);

export const experimentSchema = (game: Game) =>
  fields({
    name: text.optional().describe("The report's title. The file's stem by default."),
    description: text.optional().describe("The question that it answers."),
    game: gameKey,
    bots: oneOrMore(botEntry).describe("Files, folders or built-in names. An entry may be `{ bot, name, params }`."),
    levels: oneOrMore(levelEntry)
      .optional()
      .describe("The same, and the game's main levels by default. An entry may be `{ level, name, params }`."),
    ...castingFields,
    seeds: seedRange.prefault(100),
    baseline: text.optional().describe("The name of the bot that the others are compared with. The first by default."),
    reward: fields(
      Object.fromEntries(
        Object.entries(game.reward).map(([term, weight]) => [term, z.number().min(-1e6).max(1e6).default(weight)]),
      ),
    )
      .optional()
      .describe("Weights for any of the reward's terms."),
    grid: z
      .record(z.string(), oneOrMore(paramValue))
      .default({})
      .describe("Values to try for params. Each bot that has them plays every combination."),
    manifest: z.object({ rulesVersion: z.int(), botHashes: hashes, levelHashes: hashes }).optional(),
  });
