// Grades made-up players, whose long-run totals follow from their chances, many times over.
import { describe, expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { botHash } from "../../src/game/bot.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { doubtsOf, marginOf } from "../../src/grading/margin.ts";
import { withScaling } from "../../src/grading/marks.ts";
import { planEpisodes } from "../../src/grading/plan.ts";
import { playSubmission } from "../../src/grading/play-submission.ts";
import { loadRubric } from "../../src/grading/rubric/rubric.ts";
import { loadLevels, levelHash, parseBot } from "../../src/index.ts";
import { parseYaml } from "../../src/language/parse-yaml.ts";
import { scratch, shipped } from "../support/files.ts";

const RUNS = Number(process.env.SIMULATION_RUNS ?? 60);
const bot = parseBot("tree: Stop");
const hashes = Object.fromEntries(
  (await loadLevels(["tutorial", "level-1"])).map((level) => [level.name, levelHash(level)]),
);

const rubricOf = (top, criteria) =>
  loadRubric(parseYaml(`${top}\ncriteria: [${criteria}]`, "r.yaml"), { fallback: shooter });

/** One seed brings the same luck to both levels, which is the worst case for adding up errors. */
async function graded(rubric, chance, run) {
  function rowOf({ level, seed }) {
    const random = new Random(seed, run);
    const win = Number(random.next() < chance);
    const own = { win, health: win * (300 + 400 * random.next()), items: 4 * win };
    return { row: { ...own, level: level.name, level_hash: hashes[level.name], bot_hash: botHash(bot), seed } };
  }
  const { criteria, file } = rubric;
  const playing = { bot, marks: [], stored: [], limit: { allowFor() {} } };
  const runner = { play: ({ requests }) => requests.map(rowOf) };
  const { marks, rows } = await playSubmission(playing, rubric, planEpisodes(rubric), file.precision, runner);
  const total = withScaling(marks, criteria).reduce((sum, { points }) => sum + points, 0);
  return { total, margin: marginOf(doubtsOf(marks, criteria)), rows };
}

const WINS = "{ name: A, points: 40, levels: tutorial, measure: win, zeroAt: 0, fullAt: 1 }";
const RUBRICS = {
  "partial credit on two levels": [
    `${WINS}, { name: B, points: 40, levels: level-1, measure: win, zeroAt: 0, fullAt: 1 }`,
    (chance) => 80 * chance,
  ],
  "a mean, and one that is scaled by the wins": [
    `${WINS}, { name: B, points: 20, measure: items, zeroAt: 0, fullAt: 4 },
     { name: C, points: 40, measure: health, over: wins, zeroAt: 0, fullAt: 1000, scaledBy: A }`,
    (chance) => 80 * chance,
  ],
  "two thresholds": [
    `{ name: A, points: 10, levels: tutorial, measure: win, atLeast: 0.5 },
     { name: B, points: 10, levels: level-1, measure: items, atLeast: 2 }`,
    (chance) => 20 * (chance >= 0.5),
  ],
};

describe.each(Object.keys(RUBRICS))("with %s", (name) => {
  const [criteria, truthAt] = RUBRICS[name];
  async function coverage(top, chances, runs) {
    const rubric = await rubricOf(top, criteria);
    const held = [];
    for (const chance of chances)
      for (let run = 0; run < runs; run++) {
        const { margin, total } = await graded(rubric, chance, run);
        held.push(Math.abs(total - truthAt(chance)) <= margin + 0.02);
      }
    return held.filter(Boolean).length / held.length;
  }

  test.each([0.01, 0.1, 0.49, 0.5, 0.99])("the margin holds for a player whose chance is %f", async (chance) => {
    expect(await coverage("seeds: 30", [chance], RUNS)).toBeGreaterThanOrEqual(0.9);
  });

  test("it holds under precision too", { tags: "workload" }, async () => {
    expect(await coverage("seeds: 20\nprecision: 3", [0.02, 0.2, 0.45, 0.55, 0.8, 0.98], RUNS)).toBeGreaterThan(0.95);
  });
});

test("precision is reached, on a run of seeds with no gap, and only where there is doubt", async () => {
  const settled = "{ name: B, points: 40, levels: level-1, measure: win, zeroAt: 0.9, fullAt: 1 }";
  const { margin, rows } = await graded(await rubricOf("seeds: 30\nprecision: 2", `${WINS}, ${settled}`), 0.4, 0);
  const seedsOn = (name) => rows.flatMap(({ level, seed }) => (level === name ? seed : []));
  expect([margin > 1.6, margin <= 2, seedsOn("level-1").length]).toEqual([true, true, 30]);
  expect(seedsOn("tutorial")).toEqual([...seedsOn("tutorial").keys()]);
});

test("on a threshold's very edge it stops at the cap, and says that the points are in doubt", async () => {
  const rubric = await rubricOf(
    "precision: 1",
    "{ name: A, points: 10, levels: tutorial, measure: win, atLeast: 0.5 }",
  );
  const { margin, rows } = await graded(rubric, 0.5, 1);
  expect([margin, rows.length]).toEqual([10, 10_000]);
});

test("a student's own grade, a twin's, a regrade and a fresh grade all agree", { tags: "workload" }, async () => {
  const brawler = shipped("bots/brawler.yaml");
  const rubric = (precision) => `name: r\nseeds: 10\nprecision: ${precision}\ncriteria: [${WINS}]`;
  const folder = scratch({ "class/ann.yaml": brawler, "class/bo.yaml": `# mine\n${brawler}`, "r.yaml": rubric(3) });
  await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "old");
  folder.write("r.yaml", rubric(5));
  expect((await folder.btlab("grade", "old")).stdout).toContain("had to play 0 episodes");
  await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "new");
  for (const file of ["grades.csv", "students/bo/episodes.csv"])
    expect(folder.read(`old/${file}`)).toBe(folder.read(`new/${file}`));
  const [ann, bo] = folder.csv("new/grades.csv");
  expect([bo.score, Number(bo.score_margin) <= 5, folder.csv("new/students/bo/episodes.csv")[0].bot]).toEqual([
    ann.score,
    true,
    "bo",
  ]);
  const { stdout } = await folder.btlab("grade", "class/ann.yaml", "--rubric", "r.yaml");
  expect(stdout).toMatch(new RegExp(`up to ${ann.score_margin} points more or less[^]*\n${ann.score} of 40 points`));
});

test("feedback on a scaled criterion names all that stands in the way, and the easiest game that was lost", async () => {
  const folder = scratch({
    "bot.yaml": shipped("assignment/skills/bot.yaml"),
    "r.yaml": `seeds: 2
criteria:
  - { name: Dodges, points: 6, levels: dodge, measure: win, zeroAt: 0, fullAt: 1 }
  - { name: Reloads, points: 6, mustUse: Reload, scaledBy: Dodges }`,
  });
  const { stdout } = await folder.btlab("grade", "bot.yaml", "--rubric", "r.yaml");
  expect(stdout).toMatch(/Hint: Stand still.*\n.*--level dodge-1 /);
  expect(stdout).toMatch(/until "Dodges" does. It also falls short by itself. Add Reload/);
});

test("work to mark by hand is copied out and linked, and a late arrival gets a row in the sheet as it was saved", async () => {
  const folder = scratch({
    "class/ann/bot.yaml": "tree: Stop",
    "class/ann/my report#1.pdf": "%PDF",
    "class/ann/page.html": "<script></script>",
    "late/bo/bot.yaml": "tree: Stop",
    "r.yaml": "criteria: [{ name: Report, points: 10, byHand: true }]",
  });
  await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g");
  expect(folder.read("g/students/ann/handed-in/my report#1.pdf")).toBe("%PDF");
  expect(folder.read("g/overview.html").match(/students\/[^"]*/g)).toEqual([
    "students/ann/handed-in/my%20report%231.pdf",
    "students/ann/handed-in/",
  ]);
  const sheet = "\uFEFFReport;ID;comment;student\r\n7,5;ann;good;ann";
  folder.write("g/marks.csv", sheet);
  await folder.btlab("grade", "g", "--late", "late");
  expect(folder.read("g/marks.csv")).toBe(`${sheet}\r\n;bo;;bo\r\n`);
  expect(folder.csv("g/grades.csv").map(({ score }) => score)).toEqual(["7.5", ""]);
});

test("cloned repositories match a roster's logins", async () => {
  const folder = scratch({
    "repos/hw-1-ann/bot.yaml": "tree: Stop",
    "repos/hw-1-ann-lee/bot.yaml": "tree: Reload",
    "r.yaml": "criteria: [{ name: A, points: 10, mustUse: Stop }]",
    "roster.csv": "identifier,login,Grade\ns1,Ann-Lee,\ns2,ann,\ns3,lee,\n",
  });
  await folder.btlab(..."grade repos --rubric r.yaml --out g --gradebook roster.csv --id-column login".split(" "));
  expect(folder.csv("g/gradebook.csv").map(({ Grade }) => Grade)).toEqual(["0", "10", ""]);
});
