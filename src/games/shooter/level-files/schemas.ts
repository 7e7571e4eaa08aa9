import * as z from "zod";
import { treeFields } from "../../../language/json-schema.ts";
import { fields, oneOrMore, text, word } from "../../../language/schema.ts";
import { OBJECTIVES } from "../level.ts";
import { MAX_SPEED } from "../rules.ts";

const seconds = z.number().min(0).max(3600);
const amount = z.int().min(1).max(1_000_000);
const description = text.optional().describe("For people to read.");
const respawnSeconds = seconds.optional().describe("How long until it comes back. By default it never does.");

export const gunSchema = fields({
  description,
  damage: amount.describe("What one bullet takes from an enemy."),
  cooldownSeconds: seconds.describe("The time between shots."),
  magazine: amount.describe("Shots between reloads."),
  reserve: z.int().min(0).max(1_000_000).describe("Rounds carried beside the magazine."),
  reloadSeconds: seconds.describe("The time a reload takes."),
  bulletSpeed: z.number().min(1).max(100).default(25).describe("Tiles a second."),
  spreadDegrees: z.number().min(0).max(180).default(3).describe("How far a shot may be off, either way."),
});

const limit = (meaning: string, most = 100_000): z.ZodOptional<z.ZodNumber> =>
  z.number().min(0).max(most).optional().describe(meaning);

export const limitsSchema = fields({
  speed: limit("Of any move, in tiles a second.", MAX_SPEED),
  bulletDamage: limit("Of one bullet, before the level's scale."),
  bulletSpeed: limit("In tiles a second.", 100),
  volley: z.int().min(0).max(100).optional().describe("The bullets of one `Fire`."),
  volleysPerSecond: limit("How often `Fire` works, over all of those leaves.", 1000),
  bulletsPerSecond: limit("Over all of its volleys.", 1000),
  strikeDamage: limit("Of one `HurtPlayer` or `AttackTarget`, before the level's scale."),
  reach: limit("Of `AttackTarget`, in tiles. It can always strike what it touches.", 100),
  strikesPerSecond: limit("Over all of those leaves.", 1000),
  healingPerSecond: limit("The health that `HealAlly` gives."),
  summonsPerSecond: limit("How often `Summon` works.", 1000),
  shieldShare: limit("The share of the time that its shield is up.", 1),
});

export const enemySchema = fields({
  description,
  role: z.literal("enemy").optional(),
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, 'must be like "#e5484d", in quotes.')
    .default("#e5484d")
    .describe("How it is drawn."),
  health: amount.describe("The damage it takes to defeat."),
  speed: z.number().min(0).max(MAX_SPEED).default(0).describe("Its pace, in tiles a second."),
  radius: z.number().min(0.1).max(3).default(0.4).describe("Its size, in tiles."),
  spawnRadius: z.number().min(0).max(20).default(1.5).describe("How far from its symbol it may start and patrol."),
  flies: z.boolean().default(false).describe("Whether it crosses holes."),
  boss: z.boolean().default(false).describe("Whether it must be defeated before the exit works."),
  respawnSeconds,
  armour: z
    .record(z.string(), z.number().min(0).max(1))
    .optional()
    .describe("By a gun's name, the share of its damage that is stopped, as in `{ pistol: 0.9 }`."),
  limits: limitsSchema.optional().describe("The [most that any tree gets](enemies.md#limits) in its place."),
  ...treeFields,
});

const legendFields = fields({
  enemy: text.optional().describe("An enemy, by its name or its file."),
  gun: text.optional().describe("A gun, by its name or its file."),
  health: amount.optional().describe("A heart that heals this much."),
  ammo: z.literal(true).optional().describe("An ammo pack."),
  item: z.literal(true).optional().describe("A hidden item."),
  key: text.optional().describe("The key of this name."),
  door: text.optional().describe("A door that the key of this name opens."),
  trap: amount.optional().describe("A trap that deals this much damage. Tiles that touch are one trap."),
  exit: z.literal(true).optional().describe("In place of `>`: the seed makes one of these tiles the exit."),
  respawnSeconds,
  pick: z
    .int()
    .min(0)
    .optional()
    .describe("For an enemy or a pickup: the seed fills only this many of the symbol's tiles."),
  summoned: z.boolean().optional().describe("For an enemy: it is absent until another in its room ticks `Summon`."),
});

export const levelSchema = fields({
  name: text.optional().describe("The file's stem by default."),
  description: text.optional().describe("Its task, which replays and feedback show."),
  hint: text.optional().describe("A nudge toward the skill that it asks for, which is shown beside that."),
  timeLimitSeconds: seconds.min(1).default(300).describe("An episode that lasts this long is a timeout."),
  enemyDamageScale: z.number().min(0).max(1000).default(1).describe("Multiplies all damage that enemies deal."),
  startWith: oneOrMore(text)
    .optional()
    .describe("Guns that the player starts with, by name or file. The last is active."),
  sight: z.number().min(2).max(30).optional().describe("Limits the player's sight to this many tiles."),
  params: z
    .unknown()
    .optional()
    .meta({ description: "Values that the rest of the file refers to as `$name`.", type: "object" }),
  tiers: z
    .unknown()
    .optional()
    .meta({ description: "Params with a list of values. The file then holds a level for each.", type: "object" }),
  map: z
    .string({ error: 'must be written as "map: |", with the rows indented below it.' })
    .min(1)
    .describe("One symbol a tile, as a `|` block."),
  legend: z.record(z.string(), legendFields).default({}).describe("What each of the level's own symbols stands for."),
  rooms: z
    .record(
      z.string(),
      fields({
        name: text.optional().describe("How results refer to it."),
        objective: word(OBJECTIVES).optional().describe("What must be done before its doors open again."),
      }),
    )
    .default({})
    .describe("Each room, by a symbol placed anywhere on its floor."),
  guns: z.record(z.string(), gunSchema).default({}).describe("Guns of the level's own, by name."),
  enemies: z.record(z.string(), enemySchema).default({}).describe("Enemies of the level's own, by name."),
});

export type LevelFile = z.output<typeof levelSchema>;
export type LegendEntry = z.output<typeof legendFields>;
