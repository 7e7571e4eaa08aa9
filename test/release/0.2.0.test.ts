import { describe, expect, test, vi } from "vitest";
import { spoil, storedWith, withoutSignTests } from "./stored.ts";

describe("what was stored with 0.2.0", () => {
  const stored = () => storedWith("0.2.0");

  test.each([
    ["run.csv", "champion sidestepper --levels level-2,dodge-2,search-2,count-1,errand-1 --seeds 3"],
    ["stand-in.csv", "student --levels level-1 --enemy overlord=boss.yaml --seeds 4"],
    ["enemy.csv", "boss.yaml --enemy overlord --against brawler champion --levels arena --seeds 4"],
    ["climb.csv", "wise.yaml --game climb.ts --seeds 4"],
  ])("%s is played again to the byte, and compares", async (file, line) => {
    const folder = stored();
    await folder.btlab("run", ...line.split(" "), "--out", "new.csv");
    expect(folder.read("new.csv")).toBe(folder.read(file));
    const game = line.match(/--game \S+/)?.[0].split(" ") ?? [];
    expect((await folder.btlab("compare", file, "new.csv", "--fail-on", "change", ...game)).stdout).toBe(
      `0 of ${folder.csv(file).length} paired episodes changed.\n`,
    );
  });

  describe.each(["experiment", "enemy-experiment", "split-game/x"])("the %s", (name) => {
    test.each([`${name}/manifest.json`, `${name}.yaml`])("repeats into its own folder from %s", async (file) => {
      const folder = stored();
      const tables = ["episodes", "summary", "comparisons"].map((table) => `${name}/${table}.csv`);
      const results = () => [...tables.slice(0, 2).map(folder.read), withoutSignTests(folder.csv(tables[2]))];
      const before = results();
      spoil(folder, ...tables);
      await folder.btlab("experiment", file, "--out", name);
      expect(results()).toEqual(before);
    });
  });

  test.each(["rubric.yaml", "graded/rubric/rubric.yaml"])(
    "grading again by %s, with its late work, gives the same grades",
    async (rubric) => {
      const folder = stored();
      const files = ["grades.csv", "students/103/episodes.csv", "marks.csv"].map((name) => `graded/${name}`);
      const before = files.map(folder.read);
      spoil(folder, ...files.slice(0, 2));
      await folder.btlab("grade", "enemies.zip", "--late", "late.zip", "--rubric", rubric, "--out", "graded");
      const [grades, ...others] = files.map(folder.read);
      const withoutMargins = grades.replaceAll(/,[^,\n]*$/gm, "");
      expect([withoutMargins, ...others]).toEqual(before);
    },
  );

  test("the handout checks, tests and grades", async () => {
    const folder = stored();
    const files = ["enemy.yaml", "rubric.yaml", "spec.yaml", "levels", "opponents"].map((name) => `handout/${name}`);
    await folder.btlab("check", ...files);
    expect((await folder.btlab("test", "handout/spec.yaml")).stdout).toBe("1 passed, 0 failed\n");
    folder.write("handout/enemy.yaml", folder.read("boss.yaml"));
    expect((await folder.btlab("test", "handout/given")).stdout).toBe("1 passed, 0 failed\n");
    expect((await folder.btlab("grade", "handout")).stdout).toMatch(/\n80 of 80 points so far/);
  });

  test("the pinned spec passes and covers its tree, and the rule holds", async () => {
    const { stdout } = await stored().btlab("test", "pinned.yaml", "rules.yaml", "--min-coverage", "100");
    expect(stdout).toMatch(/\n7 passed, 0 failed\n$/);
  });

  test("the XML of champion is still champion", async () => {
    const folder = stored();
    await folder.btlab("diff", "champion", "champion.xml");
    await folder.btlab("run", "champion.xml", "--levels", "dodge-2", "--seeds", "3", "--out", "new.csv");
    expect(folder.csv("new.csv")).toEqual(
      folder.csv("run.csv").filter(({ bot, level }) => bot === "champion" && level === "dodge-2"),
    );
  });

  test("the saved agent takes up where it was", async () => {
    const folder = stored();
    const [home, log] = [process.cwd(), vi.spyOn(console, "log").mockImplementation(() => {})];
    process.chdir(folder.path());
    await import(folder.path("saved-agent.mjs")).finally(() => process.chdir(home));
    const printed = log.mock.calls.flat();
    log.mockRestore();
    expect(printed).toEqual(["running", "success", "failure", 0]);
  });
});
