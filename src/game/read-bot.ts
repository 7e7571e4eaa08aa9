import { quote } from "../base/wording.ts";
import { playerVocabulary } from "../games/shooter/player/vocabulary.ts";
import { botSchema } from "../language/json-schema.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { readFields } from "../language/read-fields.ts";
import { readTree } from "../language/read-tree.ts";
import { isRecord, type Source } from "../language/source.ts";
import { isValue } from "../tree/option-problem.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { Bot } from "./bot.ts";
import { refuseOtherKinds } from "./file-kind.ts";

const MAX_NAME_LENGTH = 200;

export function parseBot(text: string, file = "bot.yaml"): Bot {
  return readBot(parseYaml(text, file));
}

/** Throws an `InputError` with all of the file's faults. Warnings are left in the source. */
export function readBot(source: Source, vocabulary: Vocabulary = playerVocabulary): Bot {
  refuseOtherKinds(source, "bot");
  const { data } = source;
  const mend = 'Start it with "tree:" and indent the root node below.';
  if (!isRecord(data)) source.fail(source.valueAt([]), `a bot file must be a map, not ${quote(data)}. ${mend}`);
  const fields = readFields(source, [], data, [...Object.keys(botSchema.shape), "$schema"], "key");
  if (!("tree" in fields)) source.fail(source.valueAt([]), `this bot has no tree. ${mend}`);
  const name = readText(source, "name", fields["name"]) || fileStem(source.file);
  if (name.length > MAX_NAME_LENGTH)
    source.error(source.valueAt(["name"]), `name is over ${MAX_NAME_LENGTH} characters.`);
  const description = readText(source, "description", fields["description"]);
  const document = readTree(source, [], fields, vocabulary);
  source.check();
  return { name, ...(description && { description }), ...document };
}

function readText(source: Source, key: string, value: unknown): string {
  if (isValue(value)) return String(value).trim();
  if (value !== undefined && value !== null)
    source.error(source.valueAt([key]), `${key} must be text, not ${quote(value)}.`);
  return "";
}

export function fileStem(file: string): string {
  return file.replace(/^.*[\\/]/, "").replace(/(\.(ya?ml|json|m?[jt]s|txt))+$/i, "");
}
