// A game whose seats have different roles, and whose outcome is given seat by seat.
import { expect, test } from "vitest";
import { loadBot, loadGame, loadLevels, play } from "../../src/index.ts";
import { refusal, scratch } from "../support/files.ts";

const FILES = {
  "game.ts": `import { defineGame } from "btlab/game";
import { action } from "btlab/tree";
const [Stay, Pounce, Hide] = ["Stay", "Pounce", "Hide"].map((name) => action(name, (me) => void (me.did = name)));
export default defineGame({
  name: "hunt", rulesVersion: 1, ticksPerSecond: 1, measures: {}, reward: { win: 1 }, levels: { yard: {} },
  roles: { hunter: { nodes: [Stay, Pounce] }, prey: { nodes: [Stay, Hide] } },
  seats: { fox: "hunter", hen: "prey" },
  start(level, seed, host) {
    const [fox, hen] = [{}, {}];
    const agents = [host.spawn("fox", fox), host.spawn("hen", hen)];
    return {
      step() {
        for (const agent of agents) agent.tick();
        return { fox: fox.did === "Pounce" && hen.did !== "Hide" ? "win" : "loss", hen: hen.did === "Hide" ? "win" : "loss" };
      },
      measures: () => ({}),
      rewardShares: (outcome) => ({ win: Number(outcome === "win") }),
    };
  },
});`,
  "pounce.yaml": "tree: Pounce",
  "class/ann.yaml": "tree: Hide",
  "class/bo.yaml": "tree: Stay",
  "r.yaml": "game: game.ts\nrole: prey\nseeds: 1\ncriteria: [{ name: Lives, points: 1, measure: win, atLeast: 1 }]",
};

test("a tournament of a graded folder keeps its game and its role", async () => {
  const folder = scratch(FILES);
  await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "graded");
  await folder.btlab("tournament", "graded", "--seeds", "1", "--out", "cup");
  expect(
    folder
      .csv("cup/ratings.csv")
      .map(({ name, side }) => `${side} ${name}`)
      .toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(["bot idle", "prey ann", "prey bo"]);
});

test("a program's line-up is checked, and a loss names only those who won", async () => {
  const folder = scratch(FILES);
  const game = await loadGame(folder.path("game.ts"));
  const [level] = await loadLevels(["yard"], ".", game);
  const files = ["pounce.yaml", "class/ann.yaml", "class/bo.yaml"];
  const [pounce, hide, stay] = await Promise.all(files.map((file) => loadBot(file, folder.path(), game)));
  const stayingHen = await loadBot("class/bo.yaml", folder.path(), game, "prey");
  const detailOf = (lineup) => play({ level, seed: 0, lineup, measured: ["fox"] }).row.detail;
  expect([detailOf({ fox: pounce, hen: hide }), detailOf({ fox: stay, hen: stayingHen })]).toEqual([
    "ann won",
    "nobody won",
  ]);
  expect(refusal(() => detailOf({ fox: hide, hen: pounce }))).toContain("a prey's tree, but a hunter's tree is wanted");
  expect(refusal(() => detailOf({ fox: pounce, hem: hide }))).toContain("Did you mean hen?");
});

const GAME = ["--game", "game.ts"];
const withGame = (...edits) =>
  scratch({ ...FILES, "game.ts": edits.reduce((text, [old, now]) => text.replace(old, now), FILES["game.ts"]) });
const THROWS = ["return { fox:", 'if (hen.did === "Hide") throw new Error("boom");\nreturn { fox:'];

test("a game that throws is not blamed on an entrant", async () => {
  const folder = withGame(THROWS);
  expect(
    await folder.attempt("tournament", "pounce.yaml", "class", "--enemies", "class/bo.yaml", ...GAME),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/error in the game: .*game.ts:14: Error: boom/),
  });
});

test("a game that throws for one student is named, and the others are graded", async () => {
  const folder = withGame(THROWS);
  const { status, stderr, stdout } = await folder.attempt("grade", "class", "--rubric", "r.yaml", "--out", "graded");
  expect([status, stdout.includes("overrides.csv and grade")]).toEqual([2, false]);
  expect(stderr).toMatch(/error in the game: .*boom\nIt left 1 student ungraded/);
  expect(folder.csv("graded/grades.csv").map(({ status: own }) => own)).toEqual(["review", "graded"]);
});

test("a rival whose own code stops the game is left out, and those who met it are not", async () => {
  const sandbox =
    "sandbox: { senses: [], questions: [], orders: ['hide'], connect: (me) => () => (me.did = 'Odd', true) }";
  const folder = withGame(
    ["nodes: [Stay, Hide]", `nodes: [Stay, Hide], ${sandbox}`],
    [THROWS[0], THROWS[1].replace("Hide", "Odd")],
  );
  folder.write(
    "class/cy.ts",
    'import { action } from "btlab"; export default action("Odd", (me, orders) => orders.hide());',
  );
  const { status: exit } = await folder.attempt(
    "tournament",
    "--bots",
    "pounce.yaml",
    "--enemies",
    "class",
    "--seeds",
    "1",
    "--out",
    "cup",
    ...GAME,
  );
  const statuses = folder.csv("cup/ratings.csv").map(({ name, status }) => `${name} ${status}`);
  expect([exit, statuses]).toEqual([2, ["pounce rated", "ann rated", "bo rated", "cy review"]]);
});

test("compare finds the role whose rows it is given, and tells a draw from a loss", async () => {
  const folder = withGame(
    ["nodes: [Stay, Hide]", 'nodes: [Stay, Hide], measures: { rest: { description: "", better: "more" } }'],
    [
      "measures: () => ({})",
      'measures: (seat) => (seat === "hen" ? { rest: (hen.did === "Stay") * 10 + (seed % 2) } : {})',
    ],
    ['"Hide" ? "win" : "loss" }', '"Hide" ? "win" : "draw" }'],
  );
  for (const name of ["ann", "bo"])
    await folder.btlab("run", `class/${name}.yaml`, "--role", "prey", "--seeds", "20", "--out", `${name}.csv`, ...GAME);
  const { stdout } = await folder.btlab("compare", "ann.csv", "bo.csv", ...GAME);
  expect(stdout).toMatch(/mean rest that is 10 higher[^]*now drawn: seeds 0, 1,/);
});

test.each(["check", "run", "tournament pounce.yaml class/ann.yaml"])(
  "%s finds the typo in a second role's tree",
  async (command) => {
    const folder = scratch({ ...FILES, "typo.yaml": "tree: { sequence: [Hide, Stey] }" });
    const { stderr, stdout } = await folder.attempt(...command.split(" "), "typo.yaml", ...GAME);
    expect((stderr + stdout).match(/unknown node.*/g)).toEqual(['unknown node "Stey". Did you mean Stay?']);
  },
);

test("idle has the role of the tree that comes after it", async () => {
  const folder = scratch(FILES);
  await folder.btlab(
    "run",
    "idle",
    "class/ann.yaml",
    "--against",
    "pounce.yaml",
    "--seeds",
    "1",
    "--out",
    "r.csv",
    ...GAME,
  );
  expect(folder.csv("r.csv").map(({ outcome }) => outcome)).toEqual(["loss", "win"]);
});

test.each([
  ["[Flee, Wander, MoveToExit]", ["Flee", "Wander"]],
  ["[Flee, Wander, { Wait: { second: 1 } }]", ["second"]],
  ["[Flee, Wandr]", ["Wandr"]],
])(
  "the shooter's tree %s is read in another role only if that knows all that the first does",
  async (leaves, named) => {
    const { stderr } = await scratch({ "t.yaml": `tree: { sequence: ${leaves} }` }).attempt("check", "t.yaml");
    expect(Array.from(stderr.matchAll(/unknown [^"]*"(\w+)"/g), ([, name]) => name)).toEqual(named);
  },
);

test("a tournament takes one person's drafts", async () => {
  const folder = scratch({ "mine/bot.yaml": "tree: Stop", "mine/v2.yaml": "tree: Shoot" });
  await folder.btlab("tournament", "mine", "--levels", "tutorial", "--seeds", "1", "--out", "cup");
  expect(folder.csv("cup/ratings.csv")).toHaveLength(2);
});
