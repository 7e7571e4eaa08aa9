import { expect, test } from "vitest";
import { bundleGame } from "../../src/load/bundle-game.ts";
import { scratch } from "../support/files.ts";

const gameThat = (wins, imports = "") => `import { defineGame } from "btlab/game";
${imports}
export default defineGame({
  name: "coin", rulesVersion: 1, ticksPerSecond: 1, roles: { player: { nodes: [] } }, measures: {}, reward: { win: 1 },
  levels: { only: {} },
  start: () => ({ player: {}, step: () => (${wins} ? "win" : "loss"), measures: () => ({}), rewardShares: () => ({ win: 0 }) }),
});`;
const SIDES = 'import heads from "./heads.ts"; import tails from "./tails.ts";';
const READS =
  'import { readFileSync } from "node:fs"; const side = readFileSync(new URL("side.txt", import.meta.url), "utf8");';
const FILES = {
  "heads.ts": "export default () => true;",
  "tails.ts": "export default () => false;",
  "side.txt": "tails",
  "class/ann.yaml": "tree: Success",
  "r.yaml": "game: game.ts\nseeds: 1\ncriteria: [{ name: Wins, points: 100, measure: win, atLeast: 1 }]",
};

test.each([
  [
    "two imports that change places",
    gameThat("[tails, heads][0]()", SIDES),
    { "game.ts": gameThat("[heads, tails][0]()", SIDES) },
  ],
  [
    "a text that ends as esbuild's names do",
    gameThat('"a_default" > "b"'),
    { "game.ts": gameThat('"c_default" > "b"') },
  ],
  ["a file that the game reads as it loads", gameThat('side === "heads"', READS), { "side.txt": "heads" }],
])("a regrade plays again after %s", async (_, game, edits) => {
  const folder = scratch({ ...FILES, "game.ts": game });
  const score = async () => {
    await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g");
    return folder.csv("g/grades.csv")[0].score;
  };
  expect(await score()).toBe("0");
  for (const [name, text] of Object.entries(edits)) folder.write(name, text);
  expect(await score()).toBe("100");
});

test("a game's hash is that of its copy under any name, and only one that can reach outside is loaded anew", async () => {
  const folder = scratch({
    ...FILES,
    "a.ts": gameThat("heads() > tails()", SIDES),
    "env.ts": gameThat("process.env.WIN"),
  });
  folder.write("b.ts", folder.read("a.ts"));
  const first = await bundleGame(folder.path("a.ts"));
  folder.write("game.js", first.portable);
  const [renamed, copy, reaching] = await Promise.all(
    ["b.ts", "game.js", "env.ts"].map((name) => bundleGame(folder.path(name))),
  );
  expect([renamed.hash, copy.hash, first.loadId, reaching.loadId]).toEqual([
    first.hash,
    first.hash,
    undefined,
    expect.any(String),
  ]);
});
