import { expect, test } from "vitest";
import { scratch } from "../support/files.ts";

const GIVEN = `cases:
  - { name: patrols, subtree: Patrol, script: { Stop: S }, expect: ["Stop:S => S"] }
  - { name: leaves, can: MoveToExit }
`;
const RUBRIC = `name: Walk
criteria:
  - { name: Wins, points: 5, measure: win, atLeast: 1, levels: tutorial, seeds: 1 }
  - { name: Quiet, points: 1, measure: shots, atMost: 0, levels: tutorial, seeds: 1 }
  - { name: Tested, points: 5, ownSpec: coverage }
`;

test("a case about a subtree that is not written yet fails, and the others still run", async () => {
  const folder = scratch({ "given.yaml": `bot: bot.yaml\n${GIVEN}`, "bot.yaml": "tree: MoveToExit" });
  const { status, stdout } = await folder.attempt("test", "given.yaml");
  expect(status).toBe(1);
  expect(stdout).toMatch(/FAIL patrols.*\n  the tree has no subtree called "Patrol"\.\n[^]*1 passed, 1 failed/);
});

test("feedback names files as the student has them, and gives everyone a next step", async () => {
  const folder = scratch({
    "r.yaml": RUBRIC,
    "class/ann/bot-1.yaml": "tree: MoveToExit",
    "class/ann/mine.yaml": `bot: bot.yaml\ncases: [{ name: a, script: { MoveToExit: S }, expect: ["MoveToExit:S => S"] }]`,
    "class/bo/notes.txt": "sorry",
  });
  const first = await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g");
  expect(folder.read("g/feedback/ann.html")).toContain("btlab replay bot.yaml");
  expect(folder.read("g/feedback/ann.html")).toContain("btlab test mine.yaml --coverage");
  expect(folder.read("g/feedback/bo.html")).toMatch(/Hand in your bot as bot\.yaml[^]*btlab grade bot\.yaml/);

  const again = await folder.btlab("grade", "g", "--time-limit", "99");
  expect([first, again].map(({ stdout }) => stdout.includes("idle, which does nothing"))).toEqual([true, false]);
});

test("the margin in feedback stays within the points that there are", async () => {
  const folder = scratch({
    "r.yaml": "criteria: [{ name: Wins, points: 10, measure: win, zeroAt: 0, fullAt: 1, levels: tutorial, seeds: 3 }]",
    "bot.yaml": "tree: Stop",
  });
  const { stdout } = await folder.btlab("grade", "bot.yaml", "--rubric", "r.yaml");
  expect(stdout).toMatch(/could have given up to [\d.]+ points more \(the 95% margin\)/);
});

test("one loss is not told again under each criterion that it costs", async () => {
  const folder = scratch({
    "r.yaml": `seeds: 2
levels: tutorial
criteria:
  - { name: Wins, points: 9, measure: win, zeroAt: 0, fullAt: 1 }
  - { name: Is quick, points: 5, measure: seconds, over: wins, atMost: 60, scaledBy: Wins }
  - { name: Is small, points: 2, count: nodes, atMost: 0, scaledBy: Wins }
  - { name: Always wins, points: 1, measure: win, atLeast: 1 }`,
  });
  const { stdout } = await folder.btlab("grade", "rusher", "--rubric", "r.yaml");
  expect(stdout.match(/btlab replay .*/g)).toEqual(["btlab replay rusher --level tutorial --seed 0"]);
  expect(stdout).toContain('no wins to measure, and "Wins" fell short');
  expect(stdout).toContain('5 points to gain\nIt cannot earn all its points until "Wins" does.\n');
  expect(stdout).toMatch(/nodes came to \d+\. See/);
  expect(stdout).toContain("Wins and Always wins: 10 points to gain");
});

test("points that no seed could change are no room for luck", async () => {
  const folder = scratch({
    "r.yaml": `seeds: 2
criteria:
  - { name: Wins, points: 9, levels: tutorial, measure: win, zeroAt: 0, fullAt: 1 }
  - { name: Is tiny, points: 9, count: nodes, atMost: 1 }`,
  });
  expect((await folder.btlab("grade", "champion", "--rubric", "r.yaml")).stdout).toMatch(/up to [\d.]+ points less \(/);
});
