import { listSome, plural } from "../../base/wording.ts";
import { compareRuns, openRun, type RunComparison } from "../../lab/compare/compare-runs.ts";
import { hasDropped, verdicts } from "../../lab/compare/verdicts.ts";
import { EXIT } from "../exit.ts";
import { type GameFlags, gameOf } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";

interface Flags extends GameFlags {
  readonly failOn?: "worse" | "change";
}

export default async function compare(
  beforeFile: string,
  afterFile: string,
  { failOn, ...flags }: Flags,
): Promise<void> {
  const game = await gameOf(flags);
  const comparison = await compareRuns(await openRun(beforeFile, game), await openRun(afterFile, game));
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
