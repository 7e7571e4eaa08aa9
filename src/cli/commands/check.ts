import { BOTS } from "../../batch/load-bots.ts";
import { isBuiltInLevelName, loadLevels } from "../../batch/load-levels.ts";
import { findFiles, loadEach, splitLists } from "../../batch/references.ts";
import { type Diagnostic, formatDiagnostic } from "../../formats/diagnostic.ts";
import { plural } from "../../formats/wording.ts";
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
