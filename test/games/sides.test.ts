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
