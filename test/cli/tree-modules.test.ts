import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as btlab from "../../src/index.ts";
import { action, buildTree, condition, selector, sequence } from "../../src/tree/index.ts";
import { scratch } from "../support/files.ts";

const moduleOf = (
  tree,
  more = "",
) => `import { action, buildTree, condition, decorator, number, selector, sequence } from "btlab/tree";
const Carrying = condition("Carrying", (me: { carrying: boolean }) => me.carrying);
const GoHome = action({ name: "GoHome", options: { speed: number("how fast", 0, Infinity, 1) }, tick: () => "running" });
const Rest = action({ name: "Rest", facts: () => ({ results: ["success"] }), tick: () => {} });
${more}
export default ${tree};`;
const TREE = "selector(sequence(Carrying, GoHome), Rest)";
const ONCE = `const once = decorator({ name: "once", keepsProgress: true, start: () => ({ isDone: false }),
  tick(child, _options, agent, progress) { if (progress.isDone) return "failure"; const status = child.tick(agent); progress.isDone = status === "success"; return status; } });`;

describe.each([[[]], [["--trusted"]]])("a module that exports a tree, with the flags %j", (flags) => {
  test.each([TREE, `buildTree(${TREE})`])("is drawn, pinned, tested and compared as %s", async (tree) => {
    const folder = scratch({
      "one.ts": moduleOf(tree),
      "fast.ts": moduleOf(TREE.replace("GoHome", "GoHome({ speed: 2 })")),
    });
    expect((await folder.btlab("show", "one.ts", ...flags)).stdout).toMatch(/selector[^]*Carrying[^]*GoHome[^]*Rest/);
    await folder.btlab("pin", "one.ts", ...flags);
    await folder.btlab("test", "one.spec.yaml", "--min-coverage", "100");
    expect((await folder.attempt("test", "one.spec.yaml", "--bot", "fast.ts")).status).toBe(1);
    expect((await folder.attempt("diff", "one.ts", "fast.ts", ...flags)).stdout).toContain(
      "GoHome(speed=2) (fast.ts:6)",
    );
  });

  test("is linted by its leaves' facts, at its own lines", async () => {
    const { stdout } = await scratch({ "t.ts": moduleOf("selector(\nRest,\nGoHome())") }).btlab(
      "check",
      "t.ts",
      ...flags,
    );
    expect(stdout).toMatch(/^t\.ts:8:1: warning: .*never/);
  });

  test.each([
    ["42", "error: its default export is not a tree"],
    ['GoHome({ speed: "x" })', "speed must be a number"],
  ])("is refused if it exports %s", async (tree, message) => {
    expect((await scratch({ "t.ts": moduleOf(tree) }).attempt("show", "t.ts", ...flags)).stderr).toContain(message);
  });

  test("may read its tree from YAML", async () => {
    const text = moduleOf(
      'parseTree("tree: { sequence: [Carrying, Rest] }", [Carrying, Rest])',
      'import { parseTree } from "btlab/tree/yaml";',
    );
    const { stdout } = await scratch({ "y.ts": text, "b.ts": moduleOf("sequence(Carrying, Rest)") }).btlab(
      "diff",
      "y.ts",
      "b.ts",
      ...flags,
    );
    expect(stdout).toContain("are the same");
  });

  test.each(["t.yaml", "t.xml"])("is written as %s", async (out) => {
    const folder = scratch({ "t.ts": moduleOf("sequence(Carrying, GoHome({ speed: 2 }))") });
    await folder.btlab("show", "t.ts", "--out", out, ...flags);
    expect((await folder.btlab("show", out)).stdout).toMatch(/Carrying[^]*GoHome \{ speed: "?2/);
  });
});

test("a module's own decorator is ticked only with --trusted, which its spec then keeps", async () => {
  const folder = scratch({
    "a.ts": moduleOf("once(Rest)", ONCE),
    "b.ts": moduleOf("once(Rest)", ONCE.replace('"failure"', '"success"')),
  });
  expect((await folder.attempt("pin", "a.ts")).stderr).toContain("its code runs only if you add --trusted");
  expect((await folder.attempt("diff", "a.ts", "b.ts")).status).toBe(4);
  expect((await folder.attempt("diff", "a.ts", "b.ts", "--trusted")).status).toBe(1);
  await folder.btlab("pin", "a.ts", "--trusted");
  await folder.btlab("test", "a.spec.yaml");
});

test("no command runs a module outside the sandbox unless it is told to", async () => {
  const folder = scratch({
    "spec.yaml": "bot: student\ntrusted: true\ncases: [{ can: Rest }]",
    "own.yaml": "bot: class/ann/bot.ts\ntrusted: true\ncases: [{ can: Rest }]",
  });
  const bot = "class/ann/bot.ts";
  folder.write(
    bot,
    moduleOf(
      TREE,
      `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(folder.path("ran"))}, "");`,
    ),
  );
  for (const words of [
    ["show", bot],
    ["check", "class/ann"],
    ["check", "own.yaml"],
    ["pin", bot],
    ["run", bot],
    ["test", "spec.yaml", "--bot", bot],
  ])
    expect((await folder.attempt(...words)).stderr).toContain("add --trusted");
  await folder.attempt("grade", "class");
  expect(existsSync(folder.path("ran"))).toBe(false);
  await folder.btlab("show", bot, "--trusted");
  expect(existsSync(folder.path("ran"))).toBe(true);
});

test("a game that reads a tree from YAML has replays, and does not seem to read files", async () => {
  const folder = scratch({
    "bot.yaml": "tree: Success",
    "game.ts": `import { defineGame } from "btlab/game"; import { parseTree } from "btlab/tree/yaml";
      const npc = parseTree("tree: Success", []);
      export default defineGame({ name: "g", rulesVersion: 1, ticksPerSecond: 1, roles: { p: { nodes: [] } }, measures: {}, reward: { win: 1 }, levels: { a: {} },
        start: () => ({ player: {}, step: () => (npc.createAgent({}).tick(1) === "success" ? "win" : "loss"), measures: () => ({}), rewardShares: () => ({ win: 1 }) }) });`,
  });
  expect((await folder.btlab("replay", "bot.yaml", "--game", "game.ts")).stdout).toContain("won after");
  expect((await btlab.loadGame(folder.path("game.ts"))).code.loadId).toBeUndefined();
});

describe("the library", () => {
  const [Ok, Go] = [condition("Ok", () => true), action("Go", () => "running")];

  test("takes the tree itself, and gives small plain results", async () => {
    const folder = scratch({ "rule.yaml": "cases: [{ never: Go, while: Ok fails }]" });
    const [safe, rash] = [buildTree(sequence(Ok, Go)), selector(Ok, Go)];
    expect((await btlab.diff(safe, sequence(sequence(Ok), Go))).verdict).toBe("proved");
    expect((await btlab.diff(safe, rash)).verdict).toBe("refuted");
    expect(await btlab.check(safe)).toEqual([]);
    const { saved } = await btlab.pin(safe, { out: folder.path("pin.yaml") });
    expect((await btlab.test([saved], { bot: safe })).filter(({ failure }) => failure)).toEqual([]);
    const results = await btlab.test(folder.path("rule.yaml"), { bot: rash });
    expect(results).toStrictEqual([
      {
        name: expect.any(String),
        file: folder.path("rule.yaml"),
        failure: { at: expect.anything(), text: expect.any(String) },
      },
    ]);
    expect(JSON.stringify(results).length).toBeLessThan(600);
  });

  test("refuses a misspelt option, which would change a verdict", async () => {
    await expect(btlab.diff(Go, Go, { subtre: "Flee" })).rejects.toThrow("subtree");
    await expect(btlab.diff(Go, Go, { limit: -1 })).rejects.toThrow("a whole number from 1");
  });

  const CALLS =
    "check lint test diff pin experiment compare ablate profile grade conform play loadBot loadBots loadLevels loadGame parseBot buildBot";
  test.each(CALLS.split(" "))("%s names a missing or wrong argument", async (name) => {
    for (const given of [[], [null], [42], [Promise.resolve()], ...(name === "conform" ? [] : [[{}]])])
      await expect((async () => Reflect.get(btlab, name)(...given))(), JSON.stringify(given)).rejects.toBeInstanceOf(
        btlab.InputError,
      );
  });
});
