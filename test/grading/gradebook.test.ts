import { platformNamed } from "../../src/grading/platforms/platforms.ts";
import { describe, expect, test } from "vitest";
import { fillGradebook, openGradebook } from "../../src/grading/gradebook/gradebook.ts";
import { readOverrides } from "../../src/grading/overrides.ts";
import { scratch } from "../support/files.ts";

const GRADES = [
  { id: "1", student: "pea", score: 87.5 },
  { id: "2", student: "b", score: undefined },
  { id: "3", student: "c", score: 10 },
  { id: "9", student: "z", score: 10 },
];

async function fill(text, layout, options = {}, grades = GRADES) {
  const download = { layout: platformNamed(layout), submissions: grades };
  return fillGradebook(
    await openGradebook(scratch({ "book.csv": text }).path("book.csv"), options, download, 100),
    grades,
  );
}

const CANVAS =
  'Student,ID,SIS User ID,Quiz (4),Bot (55),Total\r\n    Points Possible,,,5.00,100.00,(read only)\r\n"Pé, A",1,S1,4.00,,4\r\n=1+1,2,S2,,,\r\nC,3,S3,,EX,\r\nD,4,S4,007,,\r\n';
const filledWith = (score) =>
  `Student,ID,SIS User ID,Bot (55)\r\n    Points Possible,,,100.00\r\n"Pé, A",1,S1,${score}\r\n`;
const moodleSheet = (...rows) =>
  `Identifier,Full name,Group,Grade,Maximum Grade\n${rows.map((row) => `Participant ${row},,100.00\n`).join("")}`;
const scored = (...people) => people.map(([id, student], index) => ({ id, student, score: index + 1 }));
const scoresIn = ({ text }) =>
  text
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",")[3]);

test("Canvas: only the identity columns and ours go back, and who is missing is listed", async () => {
  const { text, notes } = await fill(`\uFEFFMy course\r\n${CANVAS}`, "canvas", { column: "bot" });
  expect(text).toBe(`\uFEFF${filledWith(87.5)}`);
  expect(notes).toEqual([
    "In the gradebook, with no submission: D (4)",
    "Submitted, but no row of the gradebook is certainly theirs: z (9)",
    "With no score yet, so not filled in: b (2)",
    "Excused, so not filled in: c (3)",
  ]);
});

test("an id that could be misread fills a row only if the name agrees, and a team's id never fills a participant's", async () => {
  const uncertain = [
    ["1", "pe_a"],
    ["4", "doe_1045"],
  ].map(([id, student]) => ({ id, student, score: 9, otherIds: ["2"] }));
  expect((await fill(CANVAS, "canvas", { column: "bot" }, uncertain)).text).toBe(filledWith(9));
  const teams = scored(["1", "Red"], ["2", "Blue"]);
  expect(scoresIn(await fill(moodleSheet("1,A,Blue", "2,B,Red"), "moodle", { idColumn: "Identifier" }, teams))).toEqual(
    ["2", "1"],
  );
});

test("Moodle, in another language and out of another maximum", async () => {
  const sheet = 'ID;Vollständiger Name;Bewertung;Bestwertung;Feedback\nTeilnehmer/in1;Pea;;10,00;"gut\nso"\n';
  await expect(fill(sheet, "moodle", { column: "Bewertung" })).rejects.toThrow(
    /out of 10, and the rubric out of 100. Give --out-of 10/,
  );
  await expect(fill(sheet, "moodle", { column: "Bewertung", outOf: 100 })).rejects.toThrow(
    /skips any above its maximum/,
  );
  expect((await fill(sheet, "moodle", { column: "Bewertung", outOf: 10 })).text).toBe(
    'ID,Vollständiger Name,Bewertung,Bestwertung,Feedback\nTeilnehmer/in1,Pea,8.75,"10,00","gut\nso"\n',
  );
});

test("Moodle, in English, needs no --column", async () => {
  const sheet = "Identifier,Full name,ID number,Grade,Maximum Grade\nParticipant 3,C,1,,100.00\n";
  expect((await fill(sheet, "moodle")).text).toBe(sheet.replace(",,", ",10,"));
});

test.each([
  ["Bott", /no column called "Bott".*"Bot \(55\)"/],
  ["Total", /not a column of grades/],
  ["ID", /not a column of grades/],
])("the column %s is refused", async (column, message) => {
  await expect(fill(CANVAS, "canvas", { column })).rejects.toThrow(message);
});

describe("a score goes only to a row that is known to be its owner's", () => {
  test.each([
    [
      "a number that is someone else's in this worksheet",
      ["3,Bo,", "4,Ria,"],
      [
        ["3", "Rex"],
        ["4", "Ria"],
      ],
      ["", "2"],
    ],
    ["a name that Moodle has cleaned", ["3,Bo O'Neil_Lind,"], [["3", "Bo ONeil Lind"]], ["1"]],
    ["blind marking", ["3,Submitted,"], [["3", "Participant"]], ["1"]],
    [
      "a team's member, before Moodle 4.1",
      ["3,Bo,Red", "4,Ria,Red"],
      [
        ["3", "Red-Bo"],
        ["4", "Red-Ria"],
      ],
      ["1", "2"],
    ],
    [
      "teams named after students",
      ["3,Bo,Ria", "4,Ria,Bo"],
      [
        ["3", "Bo"],
        ["4", "Ria"],
      ],
      ["2", "1"],
    ],
    [
      "teams whose names Moodle makes one",
      ["3,Bo,A_B", "4,Ria,A B", "5,Rex,C"],
      [
        ["7", "A B"],
        ["8", "C"],
      ],
      ["", "", "2"],
    ],
    [
      "two folders for one team",
      ["3,Bo,A", "4,Ria,B"],
      [
        ["7", "A"],
        ["8", "A"],
        ["9", "B"],
      ],
      ["", "3"],
    ],
  ])("Moodle: %s", async (_, rows, people, scores) => {
    expect(scoresIn(await fill(moodleSheet(...rows), "moodle", {}, scored(...people)))).toEqual(scores);
  });

  test.each([
    ["Moodle's ids in Canvas", CANVAS, "moodle", GRADES, /Canvas's ids, which are not those of a Moodle download/],
    ["Canvas's ids in Moodle", moodleSheet("1,a,"), "canvas", GRADES, /Moodle's ids, which are not/],
    ["folders in Moodle", moodleSheet("1,a,"), "folders", GRADES, /Moodle's ids, which are not/],
    ["another assignment's worksheet", moodleSheet("1,Bo,"), "moodle", GRADES, /no row for anyone/],
    ["an anonymous download", CANVAS, "canvas", scored(["1", "anon"]), /anonymous download/],
    [
      "folders named by another column",
      CANVAS,
      "folders",
      scored(["S1"], ["S2"], ["3"]),
      /give --id-column "SIS User ID"/,
    ],
    [
      "folders that two columns could mean",
      CANVAS.replace("S2", "1"),
      "folders",
      scored(["1"]),
      /not clear that the folders/,
    ],
    ["a scale", 'ID,Nom,Grade,Barème\nParticipant 1,a,,"Non\nOui"\n', "moodle", GRADES, /scale of words/],
    ["a sheet in a legacy encoding", Buffer.from(CANVAS, "latin1"), "canvas", GRADES, /book.csv:3:3: .*"CSV UTF-8"/],
  ])("%s: refused", async (_, sheet, layout, grades, message) => {
    await expect(fill(sheet, layout, { column: sheet.includes("Bot") ? "Bot" : "Grade" }, grades)).rejects.toThrow(
      message,
    );
  });

  test("folders named by Canvas's ids need no --id-column", async () => {
    expect((await fill(CANVAS, "folders", { column: "Bot" })).text).toBe(filledWith(87.5));
  });
});

describe("overrides", () => {
  const read = async (rows, ids, encoding) =>
    Object.fromEntries(
      await readOverrides(
        scratch({ "o.csv": Buffer.from(`id,file,adjustment,reason\n${rows}`, encoding) }).path("o.csv"),
        new Set(ids),
      ),
    );

  test("an id that a spreadsheet has changed is matched, where only one can be meant", async () => {
    expect(Object.keys(await read("123,,1,\n7,,1,\nADA,,1,\n45.0,,1,", ["00123", "7", "007", "ada", "45"]))).toEqual([
      "7",
      "45",
      "00123",
      "ada",
    ]);
    await expect(read("7,,1,", ["07", "007"])).rejects.toThrow('o.csv:2:1: error: "7" could be "07" or "007"');
  });

  test("a reason is never garbled", async () => {
    await expect(read("a,,1,échéance", ["a"], "latin1")).rejects.toThrow(/o.csv:2:6: .*not in UTF-8/);
  });
});
