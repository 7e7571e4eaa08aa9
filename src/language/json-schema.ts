import * as z from "zod";
import { isLeaf, type NodeDefinition } from "../tree/definition.ts";
import type { Option } from "../tree/option.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";

type JsonSchema = Record<string, unknown>;

const NODE = { $ref: "#/definitions/node" };
const CHILDREN = { type: "array", items: NODE, minItems: 1 };
const PARAM = { type: "string", pattern: "^\\$" };
const VALUE = { type: ["number", "string", "boolean"] };

/** The parts of a file that hold a tree. Their own reader checks them, since its messages are better than a schema's. */
export const treeFields = {
  params: z.unknown().optional().meta({ description: "Values that options refer to as `$name`.", type: "object" }),
  tree: z.unknown().meta({ description: "The root node.", allOf: [NODE] }),
  subtrees: z
    .unknown()
    .optional()
    .meta({ description: "Named trees, used by name.", type: "object", additionalProperties: NODE }),
};

export const botSchema = z.strictObject({
  name: z.string().optional().describe("How results refer to it. The file's stem by default."),
  description: z.string().optional().describe("For people to read."),
  role: z.string().optional().describe("Which of the game's roles it is for, if its leaves do not say."),
  author: z.string().optional().describe("Who wrote it. btlab ignores it."),
  leaves: z
    .strictObject({ conditions: z.array(z.string()).optional(), actions: z.array(z.string()).optional() })
    .optional()
    .describe("Leaves of your own engine's, by name. They take any options."),
  ...treeFields,
});

/** For editors to complete and check a file with. It knows the declared spellings only. */
export function toJsonSchema(schema: z.ZodType, vocabulary?: Vocabulary): JsonSchema {
  const json = z.toJSONSchema(schema, { target: "draft-7", io: "input", override: allowShortForms });
  json.properties!["$schema"] = { type: "string" };
  return vocabulary ? { ...json, definitions: { node: nodeSchema(vocabulary) } } : json;
}

/** Zod describes only what a preprocessing step puts out, so the shorter forms that go in are marked, and added here. */
function allowShortForms({ jsonSchema }: { jsonSchema: JsonSchema }): void {
  const { orOneItem, orText, description, ...long } = jsonSchema;
  if (!orOneItem && !orText) return;
  for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
  Object.assign(jsonSchema, { description, anyOf: [long, orText ? { type: "string" } : long["items"]] });
}

function nodeSchema({ definitions }: Vocabulary): JsonSchema {
  const bareNames = definitions.filter(isLeaf).map(({ name, description }) => ({ const: name, description }));
  return {
    anyOf: [
      ...bareNames,
      { type: "string", description: "A subtree." },
      {
        type: "object",
        minProperties: 1,
        maxProperties: 1,
        properties: Object.fromEntries(definitions.map((definition) => [definition.name, bodySchema(definition)])),
      },
    ],
  };
}

function bodySchema(definition: NodeDefinition): JsonSchema {
  const { description, kind } = definition;
  const options = Object.entries(definition.options);
  const required = options.filter(([, option]) => option.default === undefined).map(([name]) => name);
  const [childKey, childSchema] = kind === "composite" ? ["children", CHILDREN] : ["child", NODE];
  const withOptions = {
    type: "object",
    properties: {
      ...Object.fromEntries(
        options.map(([name, option]) => [
          name,
          { description: option.description, anyOf: [valueSchema(option), PARAM] },
        ]),
      ),
      name: { type: "string", description: "A label." },
      ...(!isLeaf(definition) && { [childKey]: childSchema }),
    },
    required: isLeaf(definition) ? required : [...required, childKey],
    additionalProperties: false,
  };
  const shortForms = required.length > 0 ? [] : isLeaf(definition) ? [{ type: "null" }] : [CHILDREN, NODE];
  return { description, anyOf: [withOptions, ...shortForms] };
}

function valueSchema(option: Option): JsonSchema {
  if (option.type === "flag") return { type: "boolean" };
  if (option.type === "name") return { type: "string" };
  if (option.type === "text") return { type: "string", enum: option.choices };
  if (option.type === "value") return VALUE;
  if (option.type === "weights") return { type: "array", items: { type: "number", minimum: 0 } };
  return {
    type: option.whole ? "integer" : "number",
    minimum: option.min,
    ...(option.max !== "children" && { maximum: option.max }),
  };
}
