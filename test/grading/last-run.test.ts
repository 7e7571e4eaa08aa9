import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/files.ts";

const SKIPPED = "Nothing has changed since out was graded";
const rubricOf = (points) =>
  `seeds: 2\ncriteria: [{ name: Wins, points: ${points}, levels: room.yaml, measure: win, atLeast: 1 }]`;
const roomOf = (seconds) =>
  `timeLimitSeconds: ${seconds}\nmap: |\n  ##############\n  #@..........>#\n  ##############\n`;
const GRADE = ["grade", "class", "--rubric", "rubric.yaml", "--out", "out"];

async function graded() {
  const folder = scratch({
    "class/ann.yaml": "tree: MoveToExit",
    "class/bo.yaml": "tree: Failure   ",
    "rubric.yaml": rubricOf(10),
    "room.yaml": roomOf(5),
  });
  await folder.btlab(...GRADE);
  return folder;
}

test("a regrade in which nothing has changed is skipped, however the folder is named", async () => {
  const folder = await graded();
  for (const words of [GRADE, ["grade", "out"]]) expect((await folder.btlab(...words)).stdout).toContain(SKIPPED);
});

test.each([
  ["a submission, by as many bytes", (folder) => folder.write("class/bo.yaml", "tree: MoveToExit"), ["10", "10"]],
  ["the rubric", (folder) => folder.write("rubric.yaml", rubricOf(20)), ["20", "0"]],
  ["a level", (folder) => folder.write("room.yaml", roomOf(1)), ["0", "0"]],
  [
    "an override",
    (folder) => folder.write("out/overrides.csv", `${folder.read("out/overrides.csv")}bo,,3,\n`),
    ["10", "3"],
  ],
  ["the folder", (folder) => rmSync(folder.path("out/grades.csv")), ["10", "0"]],
])("a change to %s is graded", async (_, change, scores) => {
  const folder = await graded();
  change(folder);
  expect((await folder.btlab(...GRADE)).stdout).not.toContain(SKIPPED);
  expect(folder.csv("out/grades.csv").map(({ score }) => score)).toEqual(scores);
});
