import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { scratch } from "../support/files.ts";

/** A scratch copy of what a release wrote. The folders beside this file are never edited. */
export function storedWith(release) {
  const folder = scratch();
  cpSync(fileURLToPath(new URL(release, import.meta.url)), folder.path(), { recursive: true });
  return folder;
}

/** A stored file that is compared with itself is spoilt first, or a run that wrote nothing would pass. */
export function spoil(folder, ...names) {
  for (const name of names) folder.write(name, "stale");
}

/** Earlier releases called the sign test "paired t", and gave it an interval of no width. */
export function withoutSignTests(comparisons) {
  return comparisons.map((row) => {
    const isSignTest = row.test === "sign test" || (row.test === "paired t" && (row.low === row.high || row.p === "1"));
    return isSignTest ? { ...row, test: "", low: "", high: "" } : row;
  });
}
