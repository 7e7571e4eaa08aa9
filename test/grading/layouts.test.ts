// Generates classes as each platform lays them out, and follows every student's work to their row of the gradebook.
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { gradeAll } from "../../src/grading/grade.ts";
import { fillGradebook, openGradebook } from "../../src/grading/gradebook/gradebook.ts";
import { readDownload } from "../../src/grading/input/download.ts";
import { zip } from "../../src/grading/output/zip.ts";
import { loadRubric } from "../../src/grading/rubric/rubric.ts";
import { parseYaml } from "../../src/language/parse-yaml.ts";
import { scratch } from "../support/files.ts";
import { inlineRunner } from "../support/runner.ts";

const rubric = await loadRubric(
  parseYaml("criteria: [{name: a, points: 100, count: nodes, zeroAt: 0, fullAt: 100}]", "r.yaml"),
  { fallback: shooter },
);
const botScoring = (score) => `tree: {sequence: [${"Stop, ".repeat(score - 2)}Stop]}`;

const NAMES = [
  "Bo Lind",
  "Bo Lind",
  "Zoë O'Neil",
  "山田 花",
  "Ana de la Cruz 2",
  "Late Attempt",
  "Rex - Moor",
  "Team 12",
  "=1+1",
  "J. R. (Jim) Link",
];
const FILES = [
  "bot.yaml",
  "bot_late_2_final.yaml",
  "2026_10_5_bot.yaml",
  "a - b.yaml",
  "hw_LATE_3_4_x.yml",
  "work.zip",
  "ボット.yaml.txt",
];

/** Each student's work earns a score that nobody else's does, and every earlier attempt earns 99. */
const anyClass = fc
  .tuple(
    fc.shuffledSubarray(NAMES, { minLength: 3 }),
    fc.shuffledSubarray(
      Array.from({ length: 12 }, (_, index) => 4100 + index),
      { minLength: 12 },
    ),
    fc.array(
      fc.record({ file: fc.constantFrom(...FILES), attempts: fc.integer({ min: 1, max: 3 }), flag: fc.boolean() }),
      { minLength: 10, maxLength: 10 },
    ),
  )
  .map(([names, numbers, habits]) =>
    names.map((name, index) => ({
      name,
      number: numbers[index],
      login: `s_0${numbers[index]}`,
      score: 2 + index,
      ...habits[index],
    })),
  );

const work = (file, score) =>
  file.endsWith("zip") ? zip(new Map([["hw/bot.yaml", botScoring(score)]])) : botScoring(score);
/** `name` is given the attempt's place among three times, which sort wrongly as text. */
const attemptsOf = ({ attempts, file, score }, name) =>
  Array.from({ length: attempts }, (_, attempt) => [name(attempt), work(file, attempt === attempts - 1 ? score : 99)]);

const canvasSheet = (people) => [
  ["Student", "ID", "SIS Login ID", "Grade"],
  ...people.map(({ login, name, number }) => [name, number, login, ""]),
];
const moodleSheet = (people) => [
  ["Identifier", "Full name", "Gruppe", "Grade", "Maximum Grade"],
  ...people.map(({ name, number, team }) => [`Participant ${number}`, name, team, "", "100.00"]),
];
const BY_LOGIN = { idColumn: "SIS Login ID" };

const PLATFORMS = {
  canvas: (people) => ({
    files: [
      ["plain_4200_90200_notes.pdf", ""],
      ...people.map(({ file, flag, name, number, score }) => [
        `${name
          .toLowerCase()
          .replaceAll(" ", "_")
          .replace(/[^\p{L}\d_]/gu, "")}${flag ? "_LATE" : ""}_${number}_${number + 86_000}_${file}`,
        work(file, score),
      ]),
    ],
    sheet: canvasSheet(people),
  }),
  moodle: (people) => ({
    files: people.map(({ file, flag, name, number, score }) => [
      `${name.replaceAll("'", "")}_${number}_assignsubmission_file${flag ? "/" : "_"}${file}`,
      work(file, score),
    ]),
    sheet: moodleSheet(people),
  }),
  "moodle, in teams"(people) {
    // Each group's id is some participant's number too.
    const teams = ["Red team", "Team_2", "Default group"].map((team, index) => ({ ...people[index], team }));
    const members = people.map((person, index) => ({ ...person, ...pick(teams[(index + 1) % 3]) }));
    return {
      files: teams.map(({ file, number, score, team }, index) => [
        `${team.replace("_", " ")}${index < 2 ? `_${number}` : ""}_assignsubmission_file/${file}`,
        work(file, score),
      ]),
      sheet: moodleSheet(members),
      scores: members.map(({ score }) => score),
    };
  },
  blackboard: (people) => ({
    files: people.flatMap((person) => {
      const stem = (attempt) => `Lab_3_2026_1_${person.login}_attempt_2026-10-0${attempt + 1}-09-00-00`;
      return [
        [`${stem(0)}.txt`, `Name: ${person.name} (${person.login})\r\nAssignment: Lab\r\n`],
        ...attemptsOf(person, (attempt) => `${stem(attempt)}_${person.file}`),
      ];
    }),
    sheet: canvasSheet(people),
    options: BY_LOGIN,
  }),
  brightspace: (people) => ({
    files: [
      ["index.html", ""],
      ...people.flatMap((person) =>
        attemptsOf(person, (attempt) => {
          const time = ["Sep 30, 2026 900 PM", "Oct 1, 2026 1205 AM", "Oct 1, 2026 1011 AM"][attempt];
          return `${person.number}-77 - ${person.name} - ${time}${person.flag ? "/" : " - "}${person.file}`;
        }),
      ),
    ],
    sheet: canvasSheet(people),
    options: { idColumn: "ID" },
  }),
  gradescope(people) {
    const folder = ({ number }, attempt) => `submission_${[9, 10, 11][attempt]}${number}`;
    const metadata = people.flatMap((person) =>
      [0, 1, 2].map(
        (attempt) =>
          `${folder(person, attempt)}:\n  :submitters:\n  - :name: ${JSON.stringify(person.name)}\n    :sid: ${person.login}\n  :score: 1.0\n`,
      ),
    );
    return {
      files: [
        ["export/submission_metadata.yml", `---\n${metadata.join("")}`],
        ...people.flatMap((person) =>
          attemptsOf(person, (attempt) => `export/${folder(person, attempt)}/${person.file}`),
        ),
      ],
      sheet: canvasSheet(people),
      options: BY_LOGIN,
    };
  },
  folders: (people) => ({
    files: people.map(({ file, flag, login, score }) =>
      flag ? [`hw/${login}/${file}`, work(file, score)] : [`hw/${login}.yaml`, botScoring(score)],
    ),
    sheet: canvasSheet(people),
    options: BY_LOGIN,
  }),
};

function pick({ score, team }) {
  return { score, team };
}

test.each(Object.entries(PLATFORMS))("in %s, every score reaches its owner", async (platform, layOut) => {
  await fc.assert(
    fc.asyncProperty(anyClass, async (people) => {
      const { files, sheet, options = {}, scores = people.map(({ score }) => score) } = layOut(people);
      const folder = scratch({ "class.zip": zip(new Map(files)), "book.csv": stringify(sheet) });
      const download = await readDownload(folder.path("class.zip"));
      expect(download.layout.name).toBe(platform.split(",")[0]);
      const gradebook = await openGradebook(folder.path("book.csv"), options, download, 100);
      const grades = [];
      for await (const grade of gradeAll(download.submissions, rubric, inlineRunner())) grades.push(grade);
      expect(parse(fillGradebook(gradebook, grades).text, { columns: true }).map(({ Grade }) => Number(Grade))).toEqual(
        scores,
      );
    }),
    { numRuns: 15 },
  );
});
