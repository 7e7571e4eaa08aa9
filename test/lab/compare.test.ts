import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { compareRuns } from "../../src/lab/compare/compare-runs.ts";
import { episodesCsv } from "../../src/run/csv.ts";
import { readRows } from "../../src/run/read-rows.ts";
import { scratch, shipped } from "../support/files.ts";

async function rowsAt(path) {
  const all = [];
  for await (const row of (await readRows(path, [shooter])).rows) all.push(row);
  return all;
}

const BASELINE = shipped("results/baseline.csv");
const rows = await rowsAt(packagePath("results/baseline.csv"));
const rowsIn = (contents) => rowsAt(scratch({ "a.csv": contents }).path("a.csv"));
const cells = parse(BASELINE);
const only = (bot) => rows.filter((row) => row.bot === bot);

test("rows read back as they were written, even a name like a formula", async () => {
  expect(episodesCsv(rows)).toBe(BASELINE);
  expect((await rowsIn(episodesCsv([{ ...rows[0], bot: "=1+1" }])))[0].bot).toBe("=1+1");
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
])("a file saved again with %s gives the same rows", async (_, bytes) => {
  expect(await rowsIn(bytes)).toEqual(rows);
});

test.each([
  [BASELINE.replace(",1000,", ',"1,000",'), /a.csv:2:6: .*thousands separator/],
  [BASELINE.replace("reward,", "score,"), /a.csv:1:1: .*one column called reward/],
  [BASELINE.slice(0, -30), /a.csv:201:\d+: .*row ends before/],
  [Buffer.from(BASELINE.replaceAll("rusher", "André"), "latin1"), /a.csv:42:5: .*not in UTF-8.*"CSV UTF-8"/],
  [BASELINE.split("\n")[0], /no episodes/],
  ["a,b\n1,2", /not a btlab results file/],
])("an unclear file is refused with the cause (%#)", async (text, message) => {
  await expect(rowsIn(text)).rejects.toThrow(message);
});

test("two lone bots pair by level and seed, and what differs between the runs is said", async () => {
  const after = only("champion")
    .slice(1)
    .map((row) => ({ ...row, rules_version: 99, level_hash: row.level === "tutorial" ? "other" : row.level_hash }));
  const { notes, pairs, comparisons } = await compareRuns(
    { format: shooter, file: "a.csv", rows: only("brawler") },
    { format: shooter, file: "b.csv", rows: after },
  );
  expect(pairs).toBe(39);
  expect(comparisons.find(({ scope }) => scope.name === "level-1")).toMatchObject({ metric: "win", significant: true });
  expect(notes).toEqual([
    expect.stringContaining("rules differ"),
    'The level "tutorial" differs between the files.',
    "1 row of a.csv had no partner (brawler on tutorial).",
  ]);
});

test("other reward weights are not taken for a worse bot", async () => {
  const after = rows.map((row) => ({ ...row, reward: row.reward - 10 }));
  const { comparisons, notes } = await compareRuns(
    { format: shooter, file: "a.csv", rows },
    { format: shooter, file: "b.csv", rows: after },
  );
  expect([comparisons.some(({ significant }) => significant), notes]).toEqual([
    false,
    [expect.stringContaining("the weights differ")],
  ]);
});

test("--fail-on worse needs a significant drop, --fail-on change any change, and both list flipped seeds", async () => {
  const losing = (count) =>
    episodesCsv(
      rows.map((row) =>
        row.bot === "champion" && row.level === "tutorial" && row.seed < count
          ? { ...row, win: 0, outcome: "death" }
          : row,
      ),
    );
  const folder = scratch({ "a.csv": BASELINE, "slightly.csv": losing(2), "badly.csv": losing(20) });
  const compare = async (file, failOn) => await folder.attempt("compare", "a.csv", file, "--fail-on", failOn);
  expect(await compare("a.csv", "change")).toMatchObject({ status: 0, stdout: "0 of 200 paired episodes changed.\n" });
  const stdout = expect.stringContaining("champion on tutorial, now lost: seeds 0, 1\n");
  expect(await compare("slightly.csv", "worse")).toMatchObject({ status: 0, stdout });
  expect(await compare("slightly.csv", "change")).toMatchObject({ status: 1, stdout });
  expect((await compare("badly.csv", "worse")).status).toBe(1);
});

test("a gate does not pass on a bot that it could not pair, but does on a few seeds", async () => {
  const renamed = rows.map((row) => (row.bot === "student" ? { ...row, bot: "pupil" } : row));
  const folder = scratch({
    "a.csv": BASELINE,
    "renamed.csv": episodesCsv(renamed),
    "fewer.csv": episodesCsv(rows.filter(({ seed }) => seed > 0)),
  });
  expect(await folder.attempt("compare", "a.csv", "renamed.csv", "--fail-on", "worse")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Failed: student on tutorial, .*pupil on level-1 could not be compared/),
  });
  await folder.btlab("compare", "a.csv", "fewer.csv", "--fail-on", "worse");
});

test.each([["a.csv"], ["b.csv"]])("two rows for one episode in %s are refused", async (file) => {
  const [before, after] = ["a.csv", "b.csv"].map((name) => ({
    format: shooter,
    file: name,
    rows: name === file ? [...rows, rows[3]] : rows,
  }));
  await expect(compareRuns(before, after)).rejects.toThrow(
    `${file}: error: has two rows for "idle" on "tutorial" with seed 3`,
  );
});
