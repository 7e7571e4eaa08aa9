import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parseBot } from "../../src/formats/read-bot.ts";
import { findBot } from "../../src/grading/input/find-bot.ts";
import { readSubmissions } from "../../src/grading/input/submissions.ts";
import { zip } from "../../src/grading/output/zip.ts";
import { scratch, shipped } from "../support/files.ts";

const BOT = "tree: MoveToExit";
const STARTER = shipped("assignment/bot.yaml");
const zipOf = (files) => zip(new Map(Object.entries(files)));
const submissionsIn = (files) => readSubmissions(scratch({ "class.zip": zipOf(files) }).path("class.zip"));
const summary = (submissions) =>
  submissions.map(
    ({ student, id, late, entries }) =>
      `${student}|${id}|${late ? "late|" : ""}${entries.map(({ path }) => path).join("+")}`,
  );

describe("who handed in what", () => {
  test("a Canvas download", async () => {
    const names = [
      "dela_cruz_2_123456_789012_2026_01_bot-1.yaml",
      "müller_LATE_77_88_bot.yaml",
      "müller_LATE_77_89_notes.pdf",
      "LATE_anon_aB3x_9_bot.yaml",
      "lee_55_link.html",
    ];
    expect(summary(await submissionsIn(Object.fromEntries(names.map((name) => [name, BOT]))))).toEqual([
      "anon|aB3x|late|bot.yaml",
      "dela_cruz_2|123456|2026_01_bot-1.yaml",
      "lee|55|link.html",
      "müller|77|late|bot.yaml+notes.pdf",
    ]);
  });

  test("a Moodle download in each of its forms, with two students of one name", async () => {
    const names = [
      "Ana Pérez_11_assignsubmission_file_/bot.yaml",
      "Ana Pérez_12_assignsubmission_file/src/bot.ts",
      "Bo_13_assignsubmission_file_my_bot.yaml",
    ];
    expect(summary(await submissionsIn(Object.fromEntries(names.map((name) => [name, BOT]))))).toEqual([
      "Ana Pérez|11|bot.yaml",
      "Ana Pérez|12|src/bot.ts",
      "Bo|13|my_bot.yaml",
    ]);
  });

  test("folders and files by student, inside a zip inside a folder, among clutter", async () => {
    const inner = zipOf({
      "hw1/ada/bot.yaml": BOT,
      "hw1/Jose\u0301.yaml.txt": BOT,
      "hw1/cy/": "",
      "hw1/README.md": "",
      "hw1/.DS_Store": "",
      "__MACOSX/hw1/._ada": "",
    });
    expect(summary(await submissionsIn({ "download/all.zip": inner }))).toEqual([
      "José|José|José.yaml.txt",
      "ada|ada|bot.yaml",
      "cy|cy|",
    ]);
  });

  test("names that only look like Canvas's do not merge students", async () => {
    expect(await submissionsIn({ "ada_2026_01_bot.yaml": BOT, "bo_2026_01_bot.yaml": BOT })).toHaveLength(2);
  });

  test("nor do names that share their numbers, and an id with two names is explained", async () => {
    expect(
      await submissionsIn({ "hw1_2026_10_ada.yaml": BOT, "hw1_2026_10_bo.yaml": BOT, "index.yaml": BOT }),
    ).toHaveLength(3);
    await expect(submissionsIn({ "bob_1002_501_a.yaml": BOT, "bobby_1002_502_a.yaml": BOT })).rejects.toThrow(
      /both carry the Canvas id 1002/,
    );
  });

  test("a stray bot.yaml at the top does not swallow the class", async () => {
    expect((await submissionsIn({ "bot.yaml": BOT, "ada.yaml": BOT, "bo/bot.yaml": BOT })).map(({ id }) => id)).toEqual(
      ["ada", "bo", "bot"],
    );
  });

  test("one student's own starter folder is one submission", async () => {
    const folder = scratch({
      "ada/bot.yaml": BOT,
      "ada/rubric.yaml": "",
      "ada/spec.yaml": "",
      "ada/schemas/bot.json": "",
    });
    expect((await readSubmissions(folder.path("ada"))).map(({ id }) => id)).toEqual(["ada"]);
  });

  test("a download with too many files is refused", async () => {
    const files = Object.fromEntries(Array.from({ length: 50_001 }, (_, index) => [`f${index}`, new Uint8Array()]));
    await expect(readSubmissions(scratch({ "a.zip": zipSync(files, { level: 0 }) }).path("a.zip"))).rejects.toThrow(
      /over 50000 files/,
    );
  });
});

describe("which file is the bot", () => {
  async function find(files) {
    const [submission] = await submissionsIn({ "ada_100_200_work.zip": zipOf(files) });
    const finding = await findBot(submission, parseBot(STARTER));
    return (
      finding.status ?? `${finding.candidate.path.replace("work.zip/", "")}${finding.candidate.error ? " fails" : ""}`
    );
  }
  const STARTER_FILES = {
    "spec.yaml": shipped("assignment/spec.yaml"),
    "rubric.yaml": shipped("assignment/rubric.yaml"),
    "schemas/bot.json": shipped("schemas/bot.json"),
    "README.md": "tree: x",
  };
  const SCRIPT = 'import { not } from "btlab"; import part from "./part.ts"; export default not(part);';

  test.each([
    ["beside the starter's other files", { ...STARTER_FILES, "bot.yaml": BOT, "report.pdf": "" }, "bot.yaml"],
    ["beside the untouched starter", { "bot.yaml": STARTER, "mine.yaml.txt": BOT }, "mine.yaml.txt"],
    ["beside a copy of itself", { "bot-1.yaml": `# again\n${BOT}`, "bot.yaml": BOT }, "bot-1.yaml"],
    [
      "in a zip in a folder",
      { "hw/inner.zip": zipOf({ "x/bot.yml": BOT, "__MACOSX/x/._bot.yml": "" }) },
      "hw/inner.zip/x/bot.yml",
    ],
    ["in UTF-16", { "bot.txt": Buffer.from(`\uFEFF${BOT}`, "utf16le") }, "bot.txt"],
    [
      "a script, not what it imports",
      { "main.ts": SCRIPT, "part.ts": 'import { Stop } from "btlab"; export default Stop;' },
      "main.ts",
    ],
    ["an empty attempt", { ...STARTER_FILES, "bot.yaml": "" }, "bot.yaml fails"],
    ["an oversized attempt", { "bot.yaml": new Uint8Array(5_000_000) }, "bot.yaml fails"],
    ["two bots", { "a.yaml": BOT, "b.yaml": "tree: Stop" }, "ambiguous"],
    ["a good one and a broken one", { "a.yaml": BOT, "b.yaml": "tree: Stp" }, "ambiguous"],
    [
      "with a subtree called Map, beside the starter",
      { "a.yaml": STARTER, "b.yaml": "tree: Map\nsubtrees:\n  Map: Stop" },
      "b.yaml",
    ],
    [
      "beside notes about its tree",
      { "bot.yaml": BOT, "notes.txt": "Tree: a selector, with dodging first" },
      "bot.yaml",
    ],
    [
      "a script whose files Canvas has renamed",
      { "main-1.ts": SCRIPT, "part-1.ts": 'import { Stop } from "btlab"; export default Stop;' },
      "main-1.ts",
    ],
    ["the starter and a broken attempt", { "a.yaml": STARTER, "b.yaml": "tre: Stop" }, "ambiguous"],
    ["only a level", { "arena.yaml": shipped("levels/tutorial.yaml"), "bot.yaml.rtf": "" }, "missing"],
    ["none", { "essay.pdf": "" }, "missing"],
  ])("%s", async (_, files, expected) => {
    expect(await find(files)).toBe(expected);
  });

  test("zips nested too deep are refused", async () => {
    await expect(find({ "a.zip": zipOf({ "b.zip": zipOf({ "c.zip": zipOf({ "bot.yaml": BOT }) }) }) })).rejects.toThrow(
      /3 deep/,
    );
  });
});
