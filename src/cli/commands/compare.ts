import { join } from "node:path";
import { isFolder, readText } from "../../batch/read-file.ts";
import { readRows } from "../../formats/read-rows.ts";
import { plural } from "../../formats/wording.ts";
import { type Change, compareRuns, type Run } from "../../lab/compare/compare-runs.ts";
import { moves, verdicts } from "../../lab/compare/verdicts.ts";
import { EXIT } from "../exit.ts";
import { printParagraphs } from "../print.ts";

const MAX_CSV_BYTES = 256 * 1024 * 1024;
const MAX_LISTED = 20;

export default function compare(
  beforeFile: string,
  afterFile: string,
  { failOn }: { failOn?: "worse" | "change" },
): void {
  const { changed, comparisons, notes, pairs, unpaired } = compareRuns(readRun(beforeFile), readRun(afterFile));
  const failed = failOn === "worse" ? moves(comparisons, -1) : failOn === "change" && changed.length + unpaired > 0;
  printParagraphs(
    notes,
    changed.length > 0 ? verdicts(comparisons) : [],
    listChanges(changed),
    [`${changed.length} of ${plural(pairs, "paired episode")} changed.`],
    failed
      ? [failOn === "worse" ? "Failed: wins or reward dropped significantly." : "Failed: the runs are not the same."]
      : [],
  );
  if (failed) process.exitCode = EXIT.didNotHold;
}

function readRun(path: string): Run {
  const file = isFolder(path) ? join(path, "episodes.csv") : path;
  return { file, rows: readRows(readText(file, MAX_CSV_BYTES), file) };
}

function listChanges(changed: readonly Change[]): string[] {
  const groups = new Map<string, number[]>();
  for (const { before, after, columns } of changed) {
    const { bot, level, seed, win } = after;
    const key = `${bot} on ${level}, ${win === before.win ? `changed ${columns.length === 1 ? `in ${columns[0]} only` : "otherwise"}` : win ? "now won" : "now lost"}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(seed);
  }
  return [...groups.keys()].toSorted().map((key) => {
    const seeds = groups.get(key)!;
    const rest = seeds.length > MAX_LISTED ? ` and ${seeds.length - MAX_LISTED} more` : "";
    return `${key}: ${seeds.length === 1 ? "seed" : "seeds"} ${seeds.slice(0, MAX_LISTED).join(", ")}${rest}`;
  });
}
