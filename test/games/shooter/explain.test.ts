import { PLAYER_ID } from "../../../src/game/episode.ts";
import { fullRequest } from "../../../src/game/play.ts";
import { expect, test } from "vitest";
import { expandBot } from "../../../src/game/bot.ts";
import { explain, recordReplay } from "../../../src/game/replay.ts";
import { loadBot, loadLevels, parseBot } from "../../../src/index.ts";
import { descendants } from "../../../src/tree/document.ts";
import { scratch } from "../../support/files.ts";
import { playOne } from "../../support/runner.ts";

/** The vault, behind a blue door, is off the way. */
const levelWith = ({ hall = "", lair = ".", door = "+", seconds = 30, spare = "." }) =>
  `
timeLimitSeconds: ${seconds}
map: |
  ###################
  #1..r..#2....#3...#
  #@..${spare}..+.....${door}..${lair}>#
  #...p..#.....#....#
  ###B###############
  #4.....#
  ########
legend:
  r: { key: red }
  p: { gun: pistol }
  t: { enemy: turret }
  o: { enemy: overlord }
  i: { enemy: dummy }
  b: { key: blue }
  R: { door: red }
  B: { door: blue }
enemies:
  dummy: { from: idol, health: 100000 }
rooms:
  1: { name: Hall${hall && `, objective: ${hall}`} }
  2: { name: Passage }
  3: { name: Lair }
  4: { name: Vault }
`.replace("#1..r..", "#1..r.b");

async function ending(tree, options = {}) {
  const [level] = await loadLevels([scratch({ "l.yaml": levelWith(options) }).path("l.yaml")]);
  return explain(recordReplay(fullRequest({ bot: parseBot(`tree: ${tree}`), level, seed: 0 }))).join("\n");
}

test.each([
  ["a gun not taken", "Stop", { hall: "gun" }, /To clear Hall, it had still to take the gun there/],
  ["keys not taken", "Stop", { hall: "key" }, /to take the 2 keys there/],
  [
    "a locked door, after its room's objective was met",
    "MoveToClosestGun",
    { hall: "gun", door: "R" },
    /^[^]*\nThe way on needs the red key from Hall\.\n(?![^]*To clear)/,
  ],
  [
    "an exit that it never goes to",
    "MoveToClosestGun",
    { hall: "gun" },
    /had not reached the exit, in Lair\.\n.*stood still/,
  ],
  ["a boss left alive", "Stop", { lair: "o" }, /only once overlord is defeated, in Lair/],
  ["a boss behind a lock", "Stop", { lair: "o", door: "R" }, /needs the red key/],
  ["enemies left alive", "Stop", { hall: "enemies", spare: "t", seconds: 1 }, /defeat 1 more enemy there \(turret\)/],
  ["being too slow", "MoveToExit", { seconds: 2 }, /still making progress[^]*last 2 s its tree ran MoveToExit \(100%/],
  ["actions that all fail", "MoveToClosestHealth", {}, /every action that it tried failed: MoveToClosestHealth/],
  [
    "a gun that is never used",
    "{ selector: [MoveToClosestGun, Shoot] }",
    { lair: "o" },
    /had a gun, but never fired it/,
  ],
  ["a guard that never holds", "{ sequence: [HasGun, MoveToExit] }", {}, /reached no action/],
  [
    "a death",
    "Stop",
    { spare: "o", seconds: 300 },
    /killed by overlord in Hall.*\n.*a bullet that overlord fired, while the bot was standing still\.\n.*last 3 s its tree ran Stop.*\nDamage taken: overlord 1000\.\nIt had no gun/,
  ],
  ["a win", "MoveToExit", {}, /won in [\d.]+ s, with 1000 health/],
])("%s is explained", async (_, tree, options, expected) => {
  expect(await ending(tree, options)).toMatch(expected);
});

async function endingOn(name, tree) {
  const [level] = await loadLevels([name]);
  return explain(recordReplay(fullRequest({ bot: parseBot(`tree: ${tree}`), level, seed: 0 }))).join("\n");
}

test.each([
  ["timing-2", "MoveToExit", /sentinel, which struck with no bullet from 4\.\d\d tiles away\.[^]*within 5 tiles/],
  ["hurry-1", "{ sequence: [TargetClosestEnemy, Shoot] }", /from golem \(enraged\), which struck/],
  ["ration-1", "MoveToClosestHealth", /It took 3 hearts, at \d+, \d+ and \d+ health/],
  ["priority-1", "{ sequence: [TargetClosestEnemy, Shoot] }", /Enemies were healed \d+ times, by mender/],
  ["cover-2", "Stop", /marksman, which struck [^\n]*as its signal ended\.[^]*multiplies enemies' damage by 5\./],
  [
    "distance-1",
    "{ sequence: [TargetClosestEnemy, AvoidClosestEnemy] }",
    /The last 200 damage[^]*within 3 and 5 tiles/,
  ],
])("a death on %s says what struck, and how things stood", async (level, tree, expected) => {
  expect(await endingOn(level, tree)).toMatch(expected);
});

test("the distances that a duelist struck from are all outside its safe band", async () => {
  const text = await endingOn("distance-5", "{ sequence: [TargetClosestEnemy, MoveToTarget] }");
  const distances = text.match(/(struck|strikes).* from .* tiles/g).flatMap((words) => words.match(/\d+\.\d\d/g));
  expect(distances).toHaveLength(5);
  expect(distances.filter((tiles) => tiles > 3 && tiles < 5)).toEqual([]);
});

test("holding fire is not remarked on where no enemy has to be defeated", async () => {
  expect(await endingOn("hurry-1", "Stop")).not.toContain("fired");
});

test("a gun that has run dry is named", async () => {
  const tree = "{ selector: [MoveToClosestGun, { sequence: [TargetClosestEnemy, Shoot] }] }";
  expect(await ending(tree, { spare: "i", lair: "o", seconds: 120 })).toContain("Its pistol was out of ammo.");
});

test("a bot that turns back and forth is told from one that is on its way", async () => {
  const leg = (leaf) => `{ succeed: { timeout: { seconds: 0.2, child: { forever: ${leaf} } } } }`;
  const back = `{ succeed: { timeout: { seconds: 0.2, child: { forever: { MoveToPlace: { key: home } } } } } }`;
  const tree = `{ memorySequence: [{ RememberPlace: { key: home } }, { forever: { memorySequence: [${leg("MoveToExit")}, ${back}] } }] }`;
  expect(await ending(tree)).toMatch(/went to and fro within [\d.]+ tiles/);
  expect(
    await ending("{ memorySequence: [{ Wait: { seconds: 0.8 } }, { forever: MoveToExit }] }", { seconds: 1 }),
  ).toMatch(/was on its way/);
});

test("the node whose code failed is marked, though its leaf stands in two places, and a bare leaf has no line", async () => {
  const file = scratch({
    "b.ts": `import { condition, selector, sequence, HasGun, Stop, MoveToClosestGun } from "btlab";
const Odd = condition("Odd", (me) => me.gun.magazine > 0);
export default selector(
  sequence(HasGun, Odd, Stop()),
  sequence(Odd, MoveToClosestGun),
);`,
  }).path("b.ts");
  const request = { bot: await loadBot(file), level: (await loadLevels(["tutorial"]))[0], seed: 0 };
  const { recording, row } = await playOne({ ...request, observe: { recording: true } });
  const replay = recordReplay(fullRequest({ ...request, recording }));
  const nodes = descendants(expandBot(request.bot));
  const statuses = [...replay.treeTicks.at(-1).get(PLAYER_ID).statuses].map(
    ([index, status]) => `${nodes[index].id} ${status}`,
  );
  expect(statuses).toEqual(["/0/0 failure", "/0 failure", "/1/0 error"]);
  expect(replay.row).toEqual(row);
  expect(nodes.map(({ at }) => at?.line)).toEqual([3, 4, undefined, 2, 4, 5, 2, undefined]);
});

test("a node that runs and is halted in one tick keeps both", async () => {
  const bot = parseBot("tree: { parallel: [{ Wait: { seconds: 1 } }, HasGun] }");
  const { treeTicks } = recordReplay(fullRequest({ bot, level: (await loadLevels(["tutorial"]))[0], seed: 0 }));
  const { halted, statuses } = treeTicks[0].get(PLAYER_ID);
  expect([statuses.get(1), halted]).toEqual(["running", [1]]);
});
