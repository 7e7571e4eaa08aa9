import { describe, expect, test } from "vitest";
import { contentsOf } from "../support/files.ts";
import { spoil, storedWith, withoutSignTests } from "./stored.ts";

const withoutHashes = (rows) => rows.map(({ bot_hash: _bot, level_hash: _level, ...row }) => row);
/** The columns that a sweep has gained. Every other cell must be as it was. */
const withoutGrid = (rows) => rows.map(({ base_bot: _bot, base_level: _level, keepAway: _value, ...row }) => row);

describe("what was stored with 0.1.0", () => {
  const stored = () => storedWith("0.1.0");

  test("a run's episodes play the same, and nothing is said to differ", { tags: "workload" }, async () => {
    const folder = stored();
    const [bots, levels] = ["student,champion,evolved,sidestepper", "tutorial,level-1,dungeon-3,foundry.yaml"];
    await folder.btlab("run", bots, "--levels", levels, "--seeds", "5", "--out", "new.csv");
    expect((await folder.btlab("compare", "run.csv", "new.csv", "--fail-on", "change")).stdout).toBe(
      "0 of 80 paired episodes changed.\n",
    );
  });

  test.each(["experiment", "script-experiment"])(
    "the %s repeats from its manifest, and into its own folder",
    async (name) => {
      const folder = stored();
      const results = (out) => [
        withoutGrid(withoutHashes(folder.csv(`${out}/episodes.csv`))),
        withoutGrid(folder.csv(`${out}/summary.csv`)),
        withoutSignTests(folder.csv(`${out}/comparisons.csv`)),
      ];
      const before = results(name);
      spoil(folder, `${name}/episodes.csv`, `${name}/summary.csv`, `${name}/comparisons.csv`);
      for (const out of ["again", name]) {
        await folder.btlab("experiment", `${name}/manifest.json`, "--out", out);
        expect(results(out)).toEqual(before);
      }
    },
  );

  test("the experiment's own file still finds its folder", async () => {
    const folder = stored();
    const before = withoutHashes(folder.csv("experiment/confirmation.csv"));
    spoil(folder, "experiment/confirmation.csv");
    await folder.btlab("experiment", "experiment.yaml", "--out", "experiment");
    expect(withoutGrid(withoutHashes(folder.csv("experiment/confirmation.csv")))).toEqual(before);
  });

  test.each(["rubric.yaml", "graded/rubric/rubric.yaml"])(
    "grading again by %s gives the same grades",
    { tags: "workload" },
    async (rubric) => {
      const folder = stored();
      const results = () => [
        folder.csv("graded/grades.csv").map(({ score_margin: _, ...stored }) => stored),
        folder.read("graded/overrides.csv"),
        withoutHashes(folder.csv("graded/students/103/episodes.csv")),
        Object.keys(contentsOf(folder.path("graded")))
          .filter((path) => !/^(yardsticks|downloads)/.test(path))
          .toSorted(),
      ];
      const before = results();
      spoil(folder, "graded/grades.csv", "graded/students/103/episodes.csv");
      await folder.btlab("grade", "submissions.zip", "--rubric", rubric, "--out", "graded");
      expect(results()).toEqual(before);
    },
  );

  test("the handout checks, tests and grades", async () => {
    const folder = stored();
    await folder.btlab("check", "handout/bot.yaml", "handout/rubric.yaml", "handout/spec.yaml", "handout/levels");
    expect((await folder.attempt("test", "handout/spec.yaml")).stdout).toMatch(/1 passed, 1 failed\n$/);
    expect((await folder.btlab("grade", "handout")).stdout).toMatch(/\n10 of 100 points\n$/);
  });
});
