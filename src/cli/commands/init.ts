import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listed } from "../../base/wording.ts";
import { writeTogether } from "../../files/whole-file.ts";
import { starterFiles } from "../../grading/handout.ts";
import { loadRubricFile } from "../../grading/rubric.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";

export default async function init(folder: string, flags: GameFlags & { rubric?: string }): Promise<void> {
  const files = starterFiles(await loadRubricFile(flags.rubric, await gameChoiceOf(flags)));
  const inTheWay = [...files.keys()].filter((name) => existsSync(join(folder, name)));
  if (inTheWay.length > 0) throw new InputError(`already has ${listed(inTheWay)}. Name a new folder.`, folder);
  printParagraphs(
    writeTogether(new Map([...files].map(([name, text]) => [join(folder, name), text]))).map(
      (path) => `Written: ${path}`,
    ),
    [`${join(folder, "README.md")} says what to do next.`],
  );
}
