import { describe, expect, test } from "vitest";
import { inlined } from "../../src/analysis/edit.ts";
import { expandBot } from "../../src/game/bot.ts";
import { printBot } from "../../src/game/read-bot.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { findResemblances } from "../../src/grading/copying/similarity.ts";
import { markOf } from "../../src/grading/marks.ts";
import { loadRubric } from "../../src/grading/rubric/rubric.ts";
import { checkUses } from "../../src/grading/criteria/uses.ts";
import { countIn } from "../../src/grading/criteria/count.ts";
import { loadBot, loadLevels, parseBot } from "../../src/index.ts";
import { parseYaml } from "../../src/language/parse-yaml.ts";
import { shipped } from "../support/files.ts";
import { copyingRates } from "./copied-class.ts";

const uses = (bot, type) => checkUses(bot, [type]).faults.length === 0;
const rubricOf = (criterion, top = "") =>
  loadRubric(parseYaml(`criteria: [{name: a, points: 10, ${criterion}}]\n${top}`, "r.yaml"), { fallback: shooter });

test.each([
  ["measure: wins, atLeast: 1", /r.yaml:1:43: .*measure must be/],
  ["measure: win, atLeast: 90", /r.yaml:1:48: .*write 0.9/],
  ["measure: win", /say what earns the points/],
  ["measure: win, zeroAt: 0", /say what earns the points/],
  ["measure: outcome, atLeast: 1", /has no mean/],
  ["measure: win, count: nodes, atLeast: 1", /exactly one of/],
  ["count: nodes, atMost: 9, over: wins", /over has no meaning/],
  ["mustUse: Relaod", /Did you mean Reload/],
  ["measure: win, atLeast: 1, levels: level1x", /Did you mean level-1/],
  ["measure: win, atLeast: 1, hiddenSeeds: 5", /need a "secret:"/],
  ["mustUse: Stop}, {name: A, points: 1, mustUse: Stop", /already a column/],
])("the rubric mistake %s is reported", async (criterion, message) => {
  await expect(rubricOf(criterion)).rejects.toThrow(message);
});

test("the guide's placeholder is no secret", async () => {
  await expect(rubricOf("mustUse: Stop", "secret: <a long phrase of your own>")).rejects.toThrow(/placeholder/);
});

test("a rubric pinned to other rules is refused", async () => {
  await expect(rubricOf("mustUse: Stop", "rulesVersion: 99")).rejects.toThrow(/rules version 99/);
});

describe("marks", () => {
  const rows = Array.from({ length: 10 }, (_, seed) => ({
    win: Number(seed < 8),
    outcome: seed < 8 ? "win" : "timeout",
    seconds: seed < 8 ? 60 : 300,
    hits: seed,
    shots: seed < 5 ? 0 : 18,
    kills: 0,
  }));
  const bot = parseBot(
    "tree: {selector: [A, B, Stop, Reload]}\nsubtrees: {A: {not: HasGun}, B: Shoot, Unused: {not: Stop}}",
  );

  test.each([
    ["measure: win, atLeast: 0.8", 10, false],
    ["measure: win, atLeast: 0.9", 0, false],
    ["measure: win, atLeast: 0.81", 0, true],
    ["measure: win, atLeast: 0.2", 10, false],
    ["measure: win, zeroAt: 0.5, fullAt: 0.9", 7.5, false],
    ["measure: seconds, over: wins, zeroAt: 90, fullAt: 50", 7.5, false],
    ["measure: outcome, is: Timeout, atMost: 0.01", 0, false],
    ["measure: outcome, is: time-out, atMost: 0.01", 0, false],
    ["measure: hits, per: shots, zeroAt: 0, fullAt: 1", 5, false],
    ["measure: hits, per: shots, atLeast: 0.55", 0, true],
    ["measure: hits, per: kills, atMost: 5", 0, false],
    ["measure: win, atLeast: 0.3, atMost: 0.4", 0, false],
    ["count: nodes, atMost: 6", 10, false],
    ["count: depth, atLeast: 4", 0, false],
    ["count: subtrees, zeroAt: 0, fullAt: 4", 2.5, false],
    ["mustUse: [shoot, not]", 10, false],
    ["mustUse: Reload", 0, false],
    ["mustNotUse: Reload", 0, false],
  ])("%s earns %f", async (criterion, points, borderline) => {
    const [read] = (await rubricOf(criterion)).criteria;
    const mark = markOf(
      read,
      read.markEpisodes?.(() => rows) ?? (await read.markTree({ bot, limit: { run: (work) => work() } })),
    );
    expect([mark.points, mark.borderline ?? false]).toEqual([points, borderline]);
  });
});

describe("only what makes a difference is used", () => {
  const botWith = (part) =>
    parseBot(`tree: {sequence: [succeed: Part, selector: [MoveToClosestGun, MoveToExit]]}\nsubtrees: {Part: ${part}}`);

  test.each([
    ["{sequence: [Set: {key: x}, Is: {key: x}]}", ["Set", "Is"], 0],
    ["{sequence: [Add: {key: x}, HasGun]}", ["Add", "HasGun"], 0],
    ["{sequence: [Is: {key: never}, Reload]}", ["Reload"], 0],
    ["{cooldown: {seconds: 1, child: Success}}", ["cooldown"], 0],
    ["{memorySequence: [HasGun, Reload]}", ["memorySequence"], 1],
    ["{retry: {times: 1, child: Reload}}", ["retry"], 1],
  ])("in %s, not %j", (part, idle, subtrees) => {
    expect([idle.filter((type) => uses(botWith(part), type)), countIn(botWith(part), "subtrees").count]).toEqual([
      [],
      subtrees,
    ]);
  });

  test.each([
    ["{sequence: [not: {Is: {key: x}}, Set: {key: x}, Reload]}", ["Set", "Is", "Reload"]],
    ["{sequence: [HasGun, HasGun, Reload]}", ["HasGun"]],
    ["{cooldown: {seconds: 1, child: Reload}}", ["cooldown"]],
    ["{memorySequence: [HasGun, Wait: {seconds: 1}, Reload]}", ["memorySequence", "Wait"]],
  ])("in %s, %j", (part, types) => {
    expect(types.filter((type) => uses(botWith(part), type))).toEqual(types);
  });

  test("an order that a later one always replaces is not", () => {
    expect(uses(parseBot("tree: {sequence: [succeed: EvadeClosestBullet, Stop]}"), "EvadeClosestBullet")).toBe(false);
  });
});

describe("similarity", () => {
  const work = (label, bot) => ({ id: label, label, bot, rows: [] });
  const pairs = (students, published = [], starter = parseBot("tree: Stop")) =>
    findResemblances(students, { published }, starter).map(
      ({ first, second, similarity }) => `${first.label} ${second.label} ${similarity}`,
    );
  const champion = parseBot(shipped("bots/champion.yaml"));

  test("renaming, inlining, other options, nesting and dead branches hide little", async () => {
    const flat = printBot({
      ...champion,
      name: "x",
      params: {},
      subtrees: {},
      tree: inlined(expandBot(champion)),
    }).replace("0.55", "0.4");
    const { tree } = parseBot(flat);
    const padded = parseBot(`tree: {selector: [{sequence: [Failure, Shoot, Reload]}]}`).tree;
    const disguised = { ...parseBot(flat), tree: { ...padded, children: [{ ...tree, children: [...tree.children] }] } };
    const students = [work("a", champion), work("b", disguised), work("c", await loadBot("student"))];
    expect(pairs(students, [work("champion", champion)])).toEqual([
      "a champion 1",
      expect.stringMatching(/^b champion 0.9/),
      expect.stringMatching(/^a b 0.9/),
    ]);
  });

  test("most disguised copies in a class are found, and few others are listed", { tags: "workload" }, async () => {
    const { flagged, found } = copyingRates({ size: 60, copies: 20, seed: 1, levels: await loadLevels(["tutorial"]) });
    expect([found >= 0.9, flagged]).toEqual([true, 0]);
  });

  test("what the starter gave everyone counts for nothing", () => {
    expect(pairs([work("a", champion), work("b", champion)], [], champion)).toEqual([]);
  });

  test("what most of the class shares counts for little", () => {
    const ENDINGS = ["Shoot", "Reload", "HasGun", "OnTrap", "CanShoot", "AmmoFull", "HealthFull", "HasTarget"];
    const common =
      "{sequence: [GunAvailable, MoveToClosestGun]}, {sequence: [KeyAvailable, MoveToClosestKey]}, {sequence: [ItemAvailable, MoveToClosestItem]}";
    const students = ENDINGS.map((leaf) =>
      work(leaf, parseBot(`tree: {selector: [${common}, {sequence: [${leaf}, MoveToExit]}]}`)),
    );
    expect(pairs(students)).toEqual([]);
  });
});
