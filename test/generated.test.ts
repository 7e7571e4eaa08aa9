// Files that derive from declarations in the source. `npm run generate` writes them; this test keeps them current.
import { ENEMY, PLAYER } from "./support/game.ts";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../src/files/package-files.ts";
import { filesIn, readText } from "../src/files/read-file.ts";
import { enemyVocabulary } from "../src/games/shooter/enemy/vocabulary.ts";
import { enemySchema, gunSchema, levelSchema, limitsSchema } from "../src/games/shooter/level-files/schemas.ts";
import { playerVocabulary } from "../src/games/shooter/player/vocabulary.ts";
import { assignmentPath } from "../src/grading/assignment.ts";
import { loadRubricFile } from "../src/grading/rubric/rubric.ts";
import { KNOWN_YARDSTICKS, playYardsticks, yardstickKey } from "../src/grading/yardsticks.ts";
import { Pool, Runner, shooter } from "../src/index.ts";
import { lateSchema, rubricSchema } from "../src/grading/rubric/schema.ts";
import { experimentSchema } from "../src/lab/experiment/schema.ts";
import { botSchema, toJsonSchema } from "../src/language/json-schema.ts";
import { coreVocabulary } from "../src/tree/core.ts";
import { describeRange } from "../src/tree/option-problem.ts";

/** What is read is a level with its params filled in and each `from` resolved. An editor sees it before that. */
function levelFileSchema() {
  const { definitions, ...schema } = toJsonSchema(levelSchema, enemyVocabulary);
  const orParam = (key, part) =>
    ["number", "integer", "boolean"].includes(part?.type)
      ? {
          description: part.description,
          default: part.default,
          anyOf: [
            { ...part, description: undefined },
            { type: "string", pattern: "^\\$" },
          ],
        }
      : part;
  const level = JSON.parse(JSON.stringify(schema), orParam);
  for (const section of [level.properties.enemies, level.properties.guns]) {
    const { required, properties, ...own } = section.additionalProperties;
    const from = { type: "string", description: "A built-in name or a file, which gives every key that is left out." };
    section.additionalProperties = {
      anyOf: [from, { ...own, properties: { from, ...properties }, anyOf: [{ required }, { required: ["from"] }] }],
    };
  }
  return { ...level, definitions };
}

const SCHEMAS = {
  bot: [toJsonSchema(botSchema, playerVocabulary), "bots"],
  level: [levelFileSchema(), ["levels", "levels/trials"]],
  enemy: [toJsonSchema(enemySchema, enemyVocabulary), "levels/enemies"],
  experiment: [toJsonSchema(experimentSchema(PLAYER)), "experiments"],
  rubric: [toJsonSchema(rubricSchema(PLAYER)), "assignment", /rubric/],
  gun: [toJsonSchema(gunSchema), "levels/guns"],
};

test.for(Object.entries(SCHEMAS))(
  "the %s schema is current, and accepts the shipped files",
  async ([name, [schema, folders, pattern = /\.yaml$/]]) => {
    await expect(`${JSON.stringify(schema)}\n`).toMatchFileSnapshot(`../schemas/${name}.json`);
    const validate = new Ajv({ strict: false }).compile(schema);
    const files = [folders].flat().flatMap((folder) => filesIn(packagePath(folder), pattern));
    expect(files.filter((file) => !validate(parse(readText(file))))).toEqual([]);
    expect(validate({ tree: { HealthLow: { below: 30 } } })).toBe(false);
  },
);

const TYPES = {
  number: "number",
  flag: "boolean",
  text: "string",
  name: "string",
  value: "boolean | number | string",
  weights: "readonly number[]",
};
const BUILDERS = { composite: "Composite", decorator: "Decorator", condition: "Leaf", action: "Leaf" };

test("the typed builders are current", async () => {
  const builders = playerVocabulary.definitions.map(({ name, kind, description, options }) => {
    const fields = Object.entries(options).map(
      ([key, option]) => `${key}${option.default === undefined ? "" : "?"}: ${TYPES[option.type]}`,
    );
    const type = fields.length > 0 ? `{ ${fields.join("; ")} }` : "object";
    return `/** ${description} */\nexport const ${name} = /* @__PURE__ */ builder<${BUILDERS[kind]}Builder<${type}>>("${name}");`;
  });
  const header =
    '// Written by `npm run generate` from the declarations of the nodes.\nimport { builder, type CompositeBuilder, type DecoratorBuilder, type LeafBuilder } from "../../../tree/builder.ts";';
  await expect(`${[header, ...builders].join("\n\n")}\n`).toMatchFileSnapshot(
    "../src/games/shooter/guest/nodes.generated.ts",
  );
});

function table(header, rows) {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

function describeOption([name, option]) {
  const range = option.type === "number" ? `; ${describeRange(option)}` : "";
  const fallback =
    option.default === undefined ? " (required)" : typeof option.default === "function" ? "" : ` = ${option.default}`;
  return `\`${name}\`${fallback}: ${option.description}${range}`;
}

function nodeTable(vocabulary, kinds) {
  const own = vocabulary.definitions.filter(
    (node) => vocabulary === coreVocabulary || !coreVocabulary.definitions.includes(node),
  );
  const rows = own
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name, description, options, knownAs = [] }) => [
      `\`${name}\``,
      description + (knownAs.length > 0 ? ` Elsewhere: ${knownAs.join(", ")}.` : ""),
      Object.entries(options).map(describeOption).join("<br>"),
    ]);
  return table(["Name", "What it does", "Options"], rows);
}

function keyTable({ properties, required = [] }) {
  const rows = Object.entries(properties)
    .filter(([, { description }]) => description)
    .map(([key, { description, default: fallback }]) => [
      `\`${key}\``,
      required.includes(key)
        ? "required"
        : fallback === undefined || typeof fallback === "object"
          ? ""
          : `\`${fallback}\``,
      description,
    ]);
  return table(["Key", "Default", "Meaning"], rows);
}

function figureTable(folder, keys) {
  const rows = filesIn(packagePath(folder), /\.yaml$/).map((file) => {
    const data = parse(readText(file));
    return [/([\w-]+)\.yaml$/.exec(file)[1], ...keys.map((key) => String(data[key]))];
  });
  return table(["name", ...keys], rows);
}

const level = SCHEMAS.level[0];
const TABLES = {
  composites: nodeTable(coreVocabulary, ["composite"]),
  decorators: nodeTable(coreVocabulary, ["decorator"]),
  "core leaves": nodeTable(coreVocabulary, ["condition", "action"]),
  conditions: nodeTable(playerVocabulary, ["condition"]),
  actions: nodeTable(playerVocabulary, ["action"]),
  "enemy leaves": nodeTable(enemyVocabulary, ["condition", "action"]),
  "level keys": keyTable(level),
  "legend keys": keyTable(level.properties.legend.additionalProperties),
  "enemy keys": keyTable(SCHEMAS.enemy[0]),
  "limit keys": table(
    ["Limit", "Meaning"],
    Object.entries(toJsonSchema(limitsSchema).properties).flatMap(([key, { description }]) =>
      description ? [[`\`${key}\``, description]] : [],
    ),
  ),
  "enemy measures": table(
    ["Column", "Meaning"],
    Object.entries(ENEMY.measures).map(([name, { description }]) => [`\`${name}\``, description]),
  ),
  "late keys": keyTable(toJsonSchema(lateSchema)),
  "gun keys": keyTable(SCHEMAS.gun[0]),
  "experiment keys": keyTable(SCHEMAS.experiment[0]),
  "rubric keys": keyTable(SCHEMAS.rubric[0]),
  "criterion keys": keyTable(SCHEMAS.rubric[0].properties.criteria.items),
  guns: figureTable("levels/guns", ["damage", "cooldownSeconds", "magazine", "reserve", "reloadSeconds"]),
  enemies: figureTable("levels/enemies", ["health", "description"]),
};

const TABLE = /(<!-- table: (.+) -->\n)[^]*?(<!-- end -->)/g;

test.for(filesIn(packagePath("docs"), /\.md$/).filter((file) => readText(file).match(TABLE)))(
  "the tables in %s are current",
  async (file) => {
    await expect(
      readText(file).replace(TABLE, (_, start, name, end) => `${start}${TABLES[name]}\n${end}`),
    ).toMatchFileSnapshot(file);
  },
);

test("what init says of the built-in assignments is what playing them gives", { tags: ["workload"] }, async () => {
  const runner = new Runner(new Pool());
  const known = {};
  for (const name of Object.keys(shooter.library.assignments)) {
    const rubric = await loadRubricFile(assignmentPath(shooter, name), { fallback: shooter });
    known[yardstickKey(rubric)] = await playYardsticks(rubric, runner);
  }
  await runner.close();
  await expect(`${JSON.stringify(known)}\n`).toMatchFileSnapshot(packagePath(KNOWN_YARDSTICKS));
});
