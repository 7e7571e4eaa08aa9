import { playerVocabulary } from "../games/shooter/player/vocabulary.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { readTreeFile } from "../language/read-tree-file.ts";
import type { Source } from "../language/source.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { Bot } from "./bot.ts";
import { refuseOtherKinds } from "./file-kind.ts";

export function parseBot(text: string, file = "bot.yaml"): Bot {
  return readBot(parseYaml(text, file));
}

/** Throws an `InputError` with all of the file's faults. Warnings are left in the source. */
export function readBot(source: Source, vocabulary: Vocabulary = playerVocabulary): Bot {
  refuseOtherKinds(source, "bot");
  return readTreeFile(source, vocabulary);
}
