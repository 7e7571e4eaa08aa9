import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { episodesCsv } from "../../src/batch/csv.ts";
import { readRows } from "../../src/formats/read-rows.ts";
import { decodeText } from "../../src/formats/text.ts";
import { compareRuns } from "../../src/lab/compare/compare-runs.ts";
import { refusal, scratch, shipped } from "../support/files.ts";

const BASELINE = shipped("results/baseline.csv");
const rows = readRows(BASELINE, "baseline.csv");
const cells = parse(BASELINE);
const only = (bot) => rows.filter((row) => row.bot === bot);

test("rows read back as they were written, even a name like a formula", () => {
  expect(episodesCsv(rows)).toBe(BASELINE);
  expect(readRows(episodesCsv([{ ...rows[0], bot: "=1+1" }]), "a.csv")[0].bot).toBe("=1+1");
});

test.each([
  ["a BOM and CRLF", Buffer.from(`\uFEFF${BASELINE.replaceAll("\n", "\r\n")}`)],
  [
    "semicolons and decimal commas",
    Buffer.from(
      stringify(
        cells.map((row) => row.map((cell) => cell.replace(/^(-?\d+)\./, "$1,"))),
        { delimiter: ";" },
      ),
    ),
  ],
  ["tabs in UTF-16", Buffer.from(`\uFEFF${stringify(cells, { delimiter: "\t" })}`, "utf16le")],
  ["reordered and added columns", Buffer.from(stringify(cells.map((row) => ["note", ...row.toReversed()])))],
  [
    "a title, empty rows and a header in capitals",
    Buffer.from(`My "run", again\n\n${BASELINE.replace(/^.*/, (header) => `${header.toUpperCase()}\n,,,`)}\n\n`),
  ],
])("a file saved again with %s gives the same rows", (_, bytes) => {
  expect(readRows(decodeText(bytes), "a.csv")).toEqual(rows);
});

test.each([
  [BASELINE.replace(",1000,", ',"1,000",'), /a.csv:2:6: .*thousands separator/],
  [BASELINE.replace("reward,", "score,"), /a.csv:1:1: .*one column called reward/],
  [BASELINE.slice(0, -30), /a.csv:201:\d+: .*row ends before/],
  ["a,b\n1,2", /not a btlab results file/],
])("an unclear file is refused with the cause (%#)", (text, message) => {
  expect(refusal(() => readRows(text, "a.csv"))).toMatch(message);
});

test("two lone bots pair by level and seed, and what differs between the runs is said", () => {
  const after = only("champion")
    .slice(1)
    .map((row) => ({ ...row, rules_version: 99, level_hash: row.level === "tutorial" ? "other" : row.level_hash }));
  const { notes, pairs, comparisons } = compareRuns(
    { file: "a.csv", rows: only("brawler") },
    { file: "b.csv", rows: after },
  );
  expect(pairs).toBe(39);
  expect(comparisons.find(({ scope }) => scope === "level-1")).toMatchObject({ metric: "win", significant: true });
  expect(notes).toEqual([
    expect.stringContaining("rules differ"),
    'The level "tutorial" differs between the files.',
    "1 row of a.csv had no partner (brawler on tutorial).",
  ]);
});

test("other reward weights are not taken for a worse bot", () => {
  const after = rows.map((row) => ({ ...row, reward: row.reward - 10 }));
  const { comparisons, notes } = compareRuns({ file: "a.csv", rows }, { file: "b.csv", rows: after });
  expect([comparisons.some(({ significant }) => significant), notes]).toEqual([
    false,
    [expect.stringContaining("the weights differ")],
  ]);
});

test("--fail-on worse needs a significant drop, --fail-on change any change, and both list flipped seeds", () => {
  const losing = (count) =>
    episodesCsv(
      rows.map((row) =>
        row.bot === "champion" && row.level === "tutorial" && row.seed < count
          ? { ...row, win: 0, outcome: "death" }
          : row,
      ),
    );
  const folder = scratch({ "a.csv": BASELINE, "slightly.csv": losing(2), "badly.csv": losing(20) });
  const compare = (file, failOn) => folder.attempt("compare", "a.csv", file, "--fail-on", failOn);
  expect(compare("a.csv", "change")).toMatchObject({ status: 0, stdout: "0 of 200 paired episodes changed.\n" });
  expect(compare("slightly.csv", "worse")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("champion on tutorial, now lost: seeds 0, 1\n"),
  });
  expect([compare("slightly.csv", "change").status, compare("badly.csv", "worse").status]).toEqual([1, 1]);
});
