import { basename } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { filesIn, readText } from "../../src/files/read-file.ts";
import { loadLevels, parseBot, play } from "../../src/index.ts";
import { scratch, shipped } from "../support/files.ts";
import { HINTED, starterWith } from "../trials/hints.ts";

const solutionOf = (name, ...files) =>
  Object.fromEntries(files.map((file) => [file, shipped(`test/assignments/${name}/${file}`)]));
const LEVELS = ["yard.yaml", "garden.yaml", "range.yaml", "lair.yaml"];
const SOLUTIONS = {
  "first-bot": solutionOf("first-bot", "bot.yaml"),
  nodes: { ...solutionOf("first-bot", "bot.yaml"), ...solutionOf("nodes", "nodes.ts") },
  skills: { "bot.yaml": shipped("test/trials/best.yaml") },
  enemy: { "enemy.yaml": shipped("test/assignments/enemy/reactive.yaml") },
};

test.each([
  ["first-bot", 100],
  ["skills", 6],
  ["enemy", 0],
  ["nodes", 40],
])(
  "%s: the model solution earns full marks, the best built-in tree %i, and idle none",
  { tags: "workload" },
  async (name, best) => {
    const folder = scratch();
    const { stdout } = await folder.spawn("init", "work", "--assignment", name);
    const scores = [...stdout.matchAll(/^((?:the )?[a-z]+) +([\d.]+) +±/gm)].map(([, who, score]) => [
      who,
      Number(score),
    ]);
    expect(Math.round(Math.max(...scores.map(([, score]) => score)))).toBe(best);
    expect(Object.fromEntries(scores)).toMatchObject({
      idle: 0,
      "the starter": expect.toSatisfy((score) => score < 10),
    });
    for (const [file, text] of Object.entries(SOLUTIONS[name])) folder.write(`work/${file}`, text);
    expect((await folder.spawn("grade", "work")).stdout).toMatch(/\n100 of 100 points\n$/);
  },
);

test("three designs of enemy earn at least 90, and no token more than 50", { tags: "workload" }, async () => {
  const folder = scratch();
  async function scoresIn(name) {
    const files = filesIn(packagePath(`test/assignments/enemy/${name}`), /\.yaml$/);
    for (const file of files) folder.write(`class${name}/${basename(file)}`, readText(file));
    await folder.spawn("grade", `class${name}`, "--assignment", "enemy", "--out", `graded${name}`);
    return folder.csv(`graded${name}/grades.csv`).map(({ score }) => Number(score));
  }
  expect((await scoresIn("")).map((score) => score >= 90)).toEqual(Array(3).fill(true));
  expect((await scoresIn("tokens")).map((score) => score <= 50)).toEqual(Array(5).fill(true));
});

test.each(Object.keys(HINTED))(
  "the starter wins nothing of %s, and most of it once it follows the hint",
  async (trial) => {
    const levels = await loadLevels([`${trial}-1..5`]);
    const winsOf = (bot) => levels.filter((level) => play({ bot, level, seed: 0 }).row.win).length;
    const [before, after] = [{}, HINTED[trial]].map((added) => winsOf(parseBot(starterWith(added))));
    expect([before, after >= 3]).toEqual([0, true]);
  },
);

describe("a handout", () => {
  const commandsIn = (readme) => [...readme.matchAll(/^\| `btlab ([^`]+)`/gm)].map(([, line]) => line.split(" "));
  const FAST = ["--seeds", "1"];

  test("for an enemy runs every command of its README as it stands", { tags: "workload" }, async () => {
    const rubric = shipped("assignment/enemy/rubric.yaml").replace("seeds: 20\nprecision: 2", "seeds: 1");
    const given = ["enemy.yaml", "task.md", "rules.yaml", "tormentor.yaml", ...LEVELS].map((file) => [
      `course/${file}`,
      shipped(`assignment/enemy/${file}`),
    ]);
    const folder = scratch({ ...Object.fromEntries(given), "course/rubric.yaml": rubric });
    await folder.btlab("init", ".", "--rubric", "course/rubric.yaml");
    await folder.btlab("test", "spec.yaml");
    for (const [file, text] of Object.entries(SOLUTIONS.enemy)) folder.write(file, text);
    await folder.btlab("pin", "enemy.yaml", "--out", "pinned.yaml");
    folder.write("spec.yaml", folder.read("pinned.yaml"));
    const commands = commandsIn(folder.read("README.md"));
    expect(commands).toHaveLength(8);
    for (const words of commands)
      await folder.btlab(...words, ...({ run: FAST, studio: ["--export", "page"] }[words[0]] ?? []));
    expect((await folder.btlab("ablate", "enemy.yaml", ...FAST)).stdout).toMatch(/^On .* against .*, enemy wins/);
  });

  test("with a level and a gun of its own uses them by default, from inside or outside", async () => {
    const level = `${shipped("levels/arena.yaml").replace("startWith: pistol", "startWith: lance")}\nguns:\n  lance: { from: pistol }\n`;
    const folder = scratch({
      "forge.yaml": level,
      "r.yaml": "levels: forge.yaml\nseeds: 1\ncriteria: [{ name: w, points: 1, measure: win, atLeast: 1 }]",
    });
    await folder.btlab("init", "work", "--rubric", "r.yaml");
    const bot = "tree: { selector: [sequence: [Holding: { gun: lance }, Reload], MoveToExit] }";
    for (const path of ["work/bot.yaml", "loose.yaml"]) folder.write(path, bot);
    expect((await folder.btlab("check", "work/bot.yaml")).stdout).toBe("work/bot.yaml: ok\n");
    expect((await folder.btlab("check", "loose.yaml")).stdout).toContain('unknown gun "lance"');
    await folder.btlab("run", "work/bot.yaml", "--out", "a.csv", ...FAST);
    expect(folder.csv("a.csv").map((row) => row.level)).toEqual(["forge"]);
    expect((await folder.btlab("replay", "work/bot.yaml")).stdout).toMatch(/^bot on forge/);
  });

  test("with a game of its own plays it by default, but never a game that its user has not chosen", async () => {
    const game = shipped("examples/robot/game.ts");
    const folder = scratch({ "robot.ts": game });
    vi.stubEnv("XDG_STATE_HOME", folder.path("state"));
    onTestFinished(() => void vi.unstubAllEnvs());
    await folder.btlab("init", "work", "--game", "robot.ts");
    expect((await folder.btlab("run", "work/bot.yaml", ...FAST)).stdout).not.toContain("tutorial");
    folder.write("work/game.js", `${folder.read("work/game.js")};globalThis.hasRun = true;`);
    expect(await folder.attempt("run", "work/bot.yaml", ...FAST)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("name it once with --game"),
    });
    expect(globalThis.hasRun).toBeUndefined();
    await folder.btlab("check", "work/bot.yaml", "--game", "work/game.js");
    await folder.btlab("run", "work/bot.yaml", ...FAST);
  });
});
