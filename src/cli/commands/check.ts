import { type Diagnostic, formatDiagnostic } from "../../base/diagnostic.ts";
import { plural } from "../../base/wording.ts";
import { findFiles, loadEach, splitLists } from "../../files/references.ts";
import { isBuiltInLevelName, loadLevels } from "../../games/shooter/level-files/load-levels.ts";
import { BOTS } from "../../load/load-bots.ts";
import { checkFile } from "../check-file.ts";
import { printParagraphs } from "../print.ts";

export default async function check(references: string[]): Promise<void> {
  await loadEach(splitLists(references, "."), async (reference) => {
    if (isBuiltInLevelName(reference)) for (const { name } of await loadLevels([reference])) report(name, []);
    else await loadEach(findFiles(BOTS, reference, "."), async (file) => report(file, await checkFile(file)));
  });
}

function report(name: string, warnings: readonly Diagnostic[]): void {
  printParagraphs([
    ...warnings.map(formatDiagnostic),
    `${name}: ok${warnings.length > 0 ? `, with ${plural(warnings.length, "warning")}` : ""}`,
  ]);
}
