import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { zip } from "../../src/grading/output/zip.ts";
import { scratch } from "../support/files.ts";
import { feedbackToMoodle, importByHeader, importIntoCanvas, importIntoMoodle, reuploadToCanvas } from "./importers.ts";

const RUBRIC = "criteria: [{ name: N, points: 100, count: nodes, zeroAt: 0, fullAt: 10 }]";
const scoring = (score) =>
  `tree: { sequence: [${Array(score / 10 - 1)
    .fill("Stop")
    .join(", ")}] }`;
const XML = '<root BTCPP_format="4"><BehaviorTree ID="A"><Inverter><Stop/></Inverter></BehaviorTree></root>';

async function uploadsFor(files, sheet, ...flags) {
  const folder = scratch({ "r.yaml": RUBRIC, "class.zip": zip(new Map(Object.entries(files))), "sheet.csv": sheet });
  const { stdout } = await folder.btlab(
    "grade",
    "class.zip",
    "--rubric",
    "r.yaml",
    "--out",
    "g",
    "--gradebook",
    "sheet.csv",
    ...flags,
  );
  const feedback = Object.keys(unzipSync(readFileSync(folder.path("g/feedback.zip"))));
  return { gradebook: folder.read("g/gradebook.csv"), feedback, stdout };
}

describe("Canvas", () => {
  const ROWS = ["Ray,Ann,1001", "Li,Bo,1002", "Oz,Cy,1003", "Um,Di,1004"];
  const FILES = {
    "rayann_1001_5001_bot.yaml": scoring(30),
    "libo_1002_5002_my_linked.yaml": scoring(50),
    "ozcy_1003_5003_bot.xml": XML,
  };

  test.each([
    ["one column of names", "Student,ID", "Points Possible,", ROWS.map((row) => row.replace(/\w+,\w+/, '"$&"'))],
    ["two columns of names", "LastName,FirstName,ID", "Points Possible,,", ROWS],
  ])(
    "with %s, each score and file reaches its owner, and marks entered since the export stay",
    async (_, header, points, rows) => {
      const sheet = [
        "Exported in March",
        `${header},Section,Quiz (4),Bot (55),Current Score`,
        `${points},,5,100,(read only)`,
        ...rows.map((row) => `${row},A,1,,20`),
      ].join("\n");
      const { feedback, gradebook } = await uploadsFor(FILES, sheet, "--column", "Bot");
      const since = { 4: { 1001: "5", 1002: "4" }, 55: { 1004: "77" } };
      expect(importIntoCanvas(gradebook, { scores: since })).toEqual({
        ...since,
        55: { 1001: "30", 1002: "50", 1003: "20", 1004: "77" },
      });
      expect(feedback.map(reuploadToCanvas).join(" ")).toBe("1002,5002 1003,5003 1001,5001");
    },
  );

  test("every member of a group gets its score, even if the group's name ends in a number", async () => {
    const sheet = ["Student,ID,Bot (55)", ...ROWS.map((row) => `${row.replace(",", " ")},`)].join("\n");
    const files = { "group_1_1001_5001_bot.yaml": scoring(30), "group_2_1004_5002_bot.yaml": scoring(50) };
    const { feedback, gradebook, stdout } = await uploadsFor(files, sheet, "--column", "Bot");
    const groups = [
      ["1001", "1002"],
      ["1003", "1004"],
    ];
    expect(importIntoCanvas(gradebook, { groups, scores: { 55: {} } })).toEqual({
      55: { 1001: "30", 1002: "30", 1003: "50", 1004: "50" },
    });
    expect(feedback.map(reuploadToCanvas).join(" ")).toBe("1001,5001 1004,5002");
    expect(stdout).not.toContain("no submission");
  });

  test("a total is refused in any language", async () => {
    const sheet = "Student,ID,Aktuelle Punkte\nMögliche Punkte,,(schreibgeschützt)\nRay Ann,1001,3";
    await expect(uploadsFor(FILES, sheet, "--column", "Aktuelle Punkte")).rejects.toThrow("not a column of grades");
  });
});

test("Moodle: each team's score reaches its members, comments stay, and the order of the uploads is given", async () => {
  const sheet = [
    "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments",
    ...["1,Ann,R&D", "2,Bo,R&D", "3,Cy,Default group"].map((row) => `Participant ${row},,100.00,-,old`),
    "Participant 4,Di,Blue,10,100.00,1,old",
  ].join("\n");
  const files = {
    "Ramp;D_71_assignsubmission_file/bot.yaml": scoring(30),
    "Default group_assignsubmission_file/bot.yaml": scoring(50),
  };
  const { feedback, gradebook, stdout } = await uploadsFor(files, sheet);
  const record = (grade) => ({ grade, comment: "new", modified: 0 });
  expect(importIntoMoodle(gradebook, { 1: record(), 2: record(), 3: record(), 4: record("77") }, 100)).toEqual({
    1: record("30"),
    2: record("30"),
    3: record("50"),
    4: record("77"),
  });
  expect(feedback.map(feedbackToMoodle)).toEqual(["71"]);
  expect(stdout).toMatch(/none back for the default group.*: Default group[^]*Upload gradebook.csv to Moodle first/);
});

test.each([
  {
    platform: "Blackboard",
    file: "Bot_ann_attempt_2027-03-01-10-00-00_bot.yaml",
    id: "ann",
    idHeader: "Username",
    titles: ["Quiz [Total Pts: 5 Score] |1", "Bot [Total Pts: 20 Score] |2"],
    lines: (titles) => [`Last Name,First Name,Username,${titles}`, "Ray,Ann,ann,1,", "Li,Bo,bo,1,"],
  },
  {
    platform: "Brightspace",
    file: "105-77 - Ann Ray - Mar 1, 2027 1000 AM/bot.yaml",
    id: "105",
    idHeader: "OrgDefinedId",
    titles: ["Quiz Points Grade <Numeric MaxPoints:5>", "Bot Points Grade <Numeric MaxPoints:20 Weight:10>"],
    lines: (titles) => [`OrgDefinedId,${titles},End-of-Line Indicator`, "#105,1,,#", "#bo,1,,#"],
  },
])(
  "$platform: scores are scaled to the column, and nothing else changes",
  async ({ file, id, idHeader, lines, titles }) => {
    const upload = (...flags) =>
      uploadsFor(
        { [file]: scoring(50) },
        lines(titles).join("\n"),
        "--column",
        "Bot",
        "--id-column",
        idHeader,
        ...flags,
      );
    await expect(upload()).rejects.toThrow("Give --out-of 20");
    const [quiz, bot] = titles;
    const since = { [quiz]: { [id]: "5" }, [bot]: { bo: "7" } };
    expect(importByHeader((await upload("--out-of", "20")).gradebook, idHeader, since)).toEqual({
      ...since,
      [bot]: { [id]: "10", bo: "7" },
    });
  },
);
