import { join } from "node:path";
import { listSome, plural } from "../../base/wording.ts";
import { isFolder } from "../../files/read-file.ts";
import { compareRuns, type RunComparison } from "../../lab/compare/compare-runs.ts";
import type { Run } from "../../lab/compare/stored-run.ts";
import { hasDropped, verdicts } from "../../lab/compare/verdicts.ts";
import { readRows } from "../../run/read-rows.ts";
import { EXIT } from "../exit.ts";
import { printParagraphs } from "../print.ts";

interface Flags {
  readonly failOn?: "worse" | "change";
}

export default async function compare(beforeFile: string, afterFile: string, { failOn }: Flags): Promise<void> {
  const comparison = await compareRuns(await openRun(beforeFile), await openRun(afterFile));
  const { changed, changes, comparisons, notes, pairs } = comparison;
  const failures = failuresOf(comparison, failOn);
  printParagraphs(
    notes,
    changed > 0 ? verdicts(comparisons) : [],
    changes,
    [`${changed} of ${plural(pairs, "paired episode")} changed.`],
    failures.map((failure) => `Failed: ${failure}.`),
  );
  if (failures.length > 0) process.exitCode = EXIT.didNotHold;
}

async function openRun(path: string): Promise<Run> {
  const file = isFolder(path) ? join(path, "episodes.csv") : path;
  return { file, rows: await readRows(file) };
}

function failuresOf({ changed, comparisons, uncompared, unpaired }: RunComparison, failOn: Flags["failOn"]): string[] {
  if (failOn === undefined) return [];
  if (failOn === "change") return changed + unpaired > 0 ? ["the runs are not the same"] : [];
  return [
    ...(hasDropped(comparisons) ? ["wins or reward dropped significantly"] : []),
    ...(uncompared.length > 0
      ? [`${listSome(uncompared, 4)} could not be compared, being in only one of the files`]
      : []),
  ];
}
