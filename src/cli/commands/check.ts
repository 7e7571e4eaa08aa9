import { BOTS } from "../../batch/load-bots.ts";
import { LEVELS } from "../../batch/load-levels.ts";
import { builtInNames, findFiles, loadEach, splitLists } from "../../batch/references.ts";
import { formatDiagnostic, printable } from "../../formats/diagnostic.ts";
import { matchName, plural } from "../../formats/wording.ts";
import { checkFile } from "../check-file.ts";

export default async function check(references: string[]): Promise<void> {
  await loadEach(splitLists(references, "."), (reference) => {
    const shelf = matchName(reference, builtInNames(LEVELS)) ? LEVELS : BOTS;
    return loadEach(findFiles(shelf, reference, "."), async (file) => {
      const warnings = await checkFile(file);
      for (const warning of warnings) console.log(formatDiagnostic(warning));
      console.log(
        printable(`${file}: ${warnings.length === 0 ? "ok" : `ok, with ${plural(warnings.length, "warning")}`}`),
      );
    });
  });
}
