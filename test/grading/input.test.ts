import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync, zipSync } from "fflate";
import { Header } from "tar/header";
import { describe, expect, test } from "vitest";
import { readDownload } from "../../src/grading/input/download.ts";
import { openLatestWork } from "../../src/grading/open-work.ts";
import { zip } from "../../src/grading/output/zip.ts";
import { parseBot } from "../../src/index.ts";
import { scratch, shipped } from "../support/files.ts";
import { inlineRunner } from "../support/runner.ts";

const BOT = "tree: MoveToExit";
const STARTER = shipped("assignment/bot.yaml");
const zipOf = (files) => zip(new Map(Object.entries(files)));
const readSubmissions = async (...given) => (await readDownload(...given)).submissions;
const submissionsIn = (files, options) =>
  readSubmissions(scratch({ "class.zip": zipOf(files) }).path("class.zip"), options);
const filesCalled = (names) => Object.fromEntries(names.map((name) => [name, BOT]));
const summary = (submissions) =>
  submissions.map(
    ({ student, id, attempts: [{ late, entries }] }) =>
      `${student}|${id}|${late ? "late|" : ""}${entries.map(({ path }) => path).join("+")}`,
  );

const workOf = (submission) => openLatestWork(submission, parseBot(STARTER), inlineRunner());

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

  test("a Canvas name is read by its first numbers, and where those are unclear, as the class's other names are", async () => {
    const names = [
      "nunn_105_9005_bot_late_2_final.yaml",
      "moor_104_9004_2026_10_hw_LATE_2_3_x.yaml",
      "team_2026_106_9006_bot.yaml",
      "_107_9007_1_question_2_3_bot.yaml",
    ];
    expect(summary(await submissionsIn(filesCalled(names)))).toEqual([
      "|107|1_question_2_3_bot.yaml",
      "moor|104|2026_10_hw_LATE_2_3_x.yaml",
      "nunn|105|bot_late_2_final.yaml",
      "team_2026|106|bot.yaml",
    ]);
  });

  test.each([
    ["a Canvas quiz", ["lind_bo101_question_7001_9001_bot.yaml", "holt102_question_7001_9002_bot.yaml"], /Canvas quiz/],
    ["Google Drive's copies", ["Lab/bot.yaml", "Lab/bot(1).yaml"], /"bot\(1\)" are numbered copies/],
    ["one student's drafts", ["bot.yaml", "old.yaml"], /"bot.yaml" does not say whose work it is/],
    [
      "sections of folders",
      ["A/ada/bot.yaml", "A/bo/bot.yaml", "B/cy/bot.yaml"],
      /"A" would each be graded as one student/,
    ],
    ["sections of files", ["A/ada.yaml", "A/bo.yaml", "B/cy.yaml", "B/di.yaml"], /"A" and "B" would each/],
    [
      "sections of downloads",
      ["A/ada_1_2_bot.yaml", "A/bo_3_4_bot.yaml", "B/cy_5_6_bot.yaml", "C/di_7_8_bot.yaml"],
      /"A" would each/,
    ],
    [
      "two platforms",
      ["ada_1_2_bot.yaml", "bo_3_4_bot.yaml", "Cy_1_assignsubmission_file/bot.yaml"],
      /partly a Canvas download \(2 files\), but "Cy_1_assignsubmission_file"/,
    ],
    ["a platform and a stray bot", ["ada_1_2_bot.yaml", "bo.yaml"], /but "bo.yaml" is not named that way/],
    [
      "names that fit two",
      ["A_1_assignsubmission_file_x_attempt_2026-01-01-01-01-01_bot.yaml"],
      /a Blackboard download or a Moodle download/,
    ],
    [
      "two Blackboard assignments",
      ["A_bo_attempt_2026-01-01-01-01-01_bot.yaml", "B_bo_attempt_2026-01-01-01-01-01_bot.yaml"],
      /more than one assignment/,
    ],
    [
      "two Brightspace assignments",
      ["1-2 - Bo - Oct 5, 2026 1011 AM - bot.yaml", "1-3 - Bo - Oct 6, 2026 1011 AM - bot.yaml"],
      /more than one assignment/,
    ],
    [
      "a course's number in every name",
      ["cs_101_5501_bot.yaml", "cs_101_5502_bot.yaml", "cs_101_5503_bot.yaml"],
      /all be one student's/,
    ],
    ["a time in another language", ["1-2 - Bo - 5 oktober 2026 1011 - bot.yaml"], /cannot read the time/],
  ])("%s: refused with the cause, unless --layout overrules that", async (_, names, message) => {
    await expect(submissionsIn(filesCalled(names))).rejects.toThrow(message);
    expect(await submissionsIn(filesCalled(names), { layout: "folders" })).not.toEqual([]);
  });

  test.each([
    [["doe_1045_98001_112233_bot.yaml", "a_91000_98003_bot.yaml", "b_92000_98004_bot.yaml"], "91000 92000 1045"],
    [["a_45_9001_20231234_bot.yaml", "b_147_9003_20231236_bot.yaml"], "45 147"],
    [["student_1_105_9001_bot.yaml", "student_2_106_9002_bot.yaml"], "105 106"],
    [["ada/mine.yaml", "ada/starter.yaml", "bo/mine.yaml", "bo/starter.yaml"], "ada bo"],
    [["ada/starter/bot.yaml", "ada/solution/bot.yaml", "bo/starter/bot.yaml", "bo/solution/bot.yaml"], "ada bo"],
    [["ada/bot.yaml", "bo/v1/bot.yaml", "bo/v2/bot.yaml"], "ada bo"],
    [["ada.yaml", "bo.yaml", "bo (1).yaml", "cy.yaml"], "ada bo (1) bo cy"],
    [["ada.yaml", "bo.yaml", "cy_2026_10_03.yaml"], "ada bo cy_2026_10_03"],
  ])("%j is an ordinary class", async (names, ids) => {
    expect((await submissionsIn(filesCalled(names))).map(({ id }) => id).join(" ")).toBe(ids);
  });

  test("a last attempt with no bot leaves the earlier one to be graded", async () => {
    const [submission] = await submissionsIn(
      filesCalled(["1-2 - Bo - Oct 5, 2026 1011 AM - bot.yaml", "1-2 - Bo - Oct 5, 2026 1013 AM - report.pdf"]),
    );
    expect(await workOf(submission)).toMatchObject({ status: "graded", candidate: { path: "bot.yaml" } });
  });

  test("large logs that mention a tree are never parsed", async () => {
    const logs = {
      "ada/log.json": JSON.stringify({ tree: "mine", events: "x".repeat(20_000) }),
      "ada/log.txt": `tree: Stop\n${"# x\n".repeat(5000)}`,
    };
    const [submission] = await submissionsIn({ ...logs, "ada/mine.yaml": BOT, "bo.yaml": BOT });
    expect(await workOf(submission)).toMatchObject({
      candidate: { path: "mine.yaml" },
      reason: "",
    });
  });

  test.each(["out", "results/first"])(
    "grades written to %s, inside the class's folder, are no student",
    async (out) => {
      const folder = scratch({ "ada.yaml": BOT, "outi/bot.yaml": BOT, [`${out}/rubric/bot.yaml`]: BOT });
      expect(summary(await readSubmissions(folder.path(), { out: folder.path(out) }))).toEqual([
        "ada|ada|ada.yaml",
        "outi|outi|bot.yaml",
      ]);
    },
  );

  test("a file that is nobody's and cannot be a bot is left out, and named", async () => {
    const folder = scratch({ "ada_1_2_bot.yaml": BOT, "marks.xlsx": "", "notes.txt": "Ask Ada." });
    expect(await readDownload(folder.path())).toMatchObject({
      submissions: [{ id: "1" }],
      ignored: ["marks.xlsx", "notes.txt"],
    });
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
    const { candidate, reason, status } = await workOf(submission);
    if (status === "review") throw new Error(reason);
    return candidate ? `${candidate.path.replace("work.zip/", "")}${candidate.error ? " fails" : ""}` : status;
  }
  const STARTER_FILES = {
    "spec.yaml": shipped("test/release/0.1.0/handout/spec.yaml"),
    "rubric.yaml": shipped("assignment/rubric.yaml"),
    "schemas/bot.json": shipped("schemas/bot.json"),
    "README.md": "tree: x",
  };
  const PART = 'import { Stop } from "btlab"; export default Stop;';
  const LOG = JSON.stringify({ ticks: Array.from({ length: 5000 }, (_, tick) => ({ tick, tree: "S" })) });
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
    [
      "one whose file Canvas gave a UUID",
      { "main.ts": SCRIPT, "part-3f2a9c1e-7b44-4d0a-9e51-0c6d2b8a7f10.ts": PART },
      "main.ts",
    ],
    ["one that imports in another letter case", { "main.ts": SCRIPT, "Part.TS": PART }, "main.ts"],
    [
      "in braces, or indented",
      { "a.yaml": "# mine\n{ tree: Stop }", "b.json": '{"tree": "Stop"}', "c.yaml": "---\n  'Tree' : Stop" },
      "a.yaml",
    ],
    [
      "beside large logs",
      { "bot.yaml": STARTER, "a.json": LOG, "b.json": `${LOG}\n${LOG}`, "c.yaml": `log: ${LOG}` },
      "bot.yaml",
    ],
    ["the starter and a broken attempt", { "a.yaml": STARTER, "b.yaml": "tre: Stop" }, "ambiguous"],
    ["only a level", { "arena.yaml": shipped("levels/tutorial.yaml"), "bot.yaml.rtf": "" }, "missing"],
    ["beside an archive that cannot be opened", { "bot.yaml": BOT, "pictures.7z": "" }, "bot.yaml"],
    ["none", { "essay.pdf": "" }, "missing"],
  ])("%s", async (_, files, expected) => {
    expect(await find(files)).toBe(expected);
  });

  const patched = (files, from, to) => {
    const bytes = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), {
      level: 0,
    });
    return { "inner.zip": Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll(from, to), "latin1") };
  };

  test("of two entries of one name, neither is chosen unless they are the same", async () => {
    expect(await find(patched({ "a.yaml": BOT, "b.yaml": "tree: MoveToExi " }, "b.yaml", "a.yaml"))).toBe("ambiguous");
    expect(await find(patched({ "a.yaml": BOT, "b.yaml": BOT }, "b.yaml", "a.yaml"))).toBe("inner.zip/a.yaml");
  });

  test("a damaged file is not taken for a broken bot, even if it is only imported", async () => {
    await expect(find(patched({ "bot.yaml": BOT }, "Exit", "Exxx"))).rejects.toThrow("checksum is wrong");
    await expect(find(patched({ "main.ts": SCRIPT, "part.ts": PART }, "Stop }", "Stxx }"))).rejects.toThrow(
      "checksum is wrong",
    );
  });

  test.each([
    ["work.tar.gz", "-czf"],
    ["work.TGZ", "-czf"],
    ["work-1.tar", "-cf"],
  ])("in %s, as tar writes it", async (name, flags) => {
    const deep = `${"long-".repeat(30)}/ボット.yaml`;
    const folder = scratch({ [`hw/${deep}`]: BOT, "hw/._bot.yaml": "tree: Stop" });
    execFileSync("tar", [flags, name, "./hw"], { cwd: folder.path() });
    const bytes = readFileSync(folder.path(name));
    expect(await find({ [name]: bytes })).toBe(`${name}/hw/${deep}`);
    await expect(find({ [name]: bytes.subarray(0, name.endsWith("tar") ? 2600 : 150) })).rejects.toThrow(
      /cannot be unpacked/,
    );
  });

  test("a tar that unpacks to too much is refused", async () => {
    const header = Buffer.alloc(512);
    new Header({ path: "bot.yaml", type: "File", size: 2 ** 33 - 1 }).encode(header);
    await expect(find({ "work.tgz": gzipSync(header) })).rejects.toThrow(/unpacks to over/);
  });

  test.each([
    ["a 7z", { "work.7z": "7z" }, /work.7z: .*cannot open a .7z archive/],
    ["a rar beside the starter", { "bot.yaml": STARTER, "work.rar": "Rar!" }, /cannot open a .rar archive/],
    ["Deflate64", { "inner.zip": withField(10, 9) }, /compressed with Deflate64/],
    ["a password", { "inner.zip": withField(8, 1) }, /locked with a password/],
  ])("%s is named for what it is", async (_, files, message) => {
    await expect(find(files)).rejects.toThrow(message);
  });

  /** A zip of a bot, with one field of its index changed. */
  function withField(offset, value) {
    const bytes = Buffer.from(zipOf({ "bot.yaml": BOT }));
    bytes.writeUInt16LE(value, bytes.indexOf("PK\x01\x02", 0, "latin1") + offset);
    return bytes;
  }

  test("zips nested too deep are refused", async () => {
    await expect(find({ "a.zip": zipOf({ "b.zip": zipOf({ "c.zip": zipOf({ "bot.yaml": BOT }) }) }) })).rejects.toThrow(
      /3 deep/,
    );
  });
});
