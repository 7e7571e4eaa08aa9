import { cpSync, readdirSync, rmSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { zip } from "../../src/grading/output/zip.ts";
import { storedWith } from "../release/stored.ts";
import { scratch } from "../support/files.ts";

const zipOf = (files) => zip(new Map(Object.entries(files)));
const column = (folder, name, out = "g") =>
  Object.fromEntries(folder.csv(`${out}/grades.csv`).map((row) => [row.id, row[name]]));

/** An episode's `coins` are the tree's leaves, times the level's figure, plus the game's bonus. */
const gameWith = (bonus) => `import { defineGame } from "btlab/game";
import { action } from "btlab/tree";
export default defineGame({
  name: "coins", rulesVersion: 1, ticksPerSecond: 1, measures: { coins: { description: "" } }, reward: { win: 1 },
  roles: { player: { nodes: [action("Take", (me) => void me.taken++)] } },
  levels: { only: { worth: 1 } },
  readLevel: (file) => file.data,
  start(level) {
    const player = { taken: 0 };
    return { player, step: () => "win", measures: () => ({ coins: player.taken * level.worth + ${bonus} }), rewardShares: () => ({ win: 1 }) };
  },
});`;
const treeOf = (size) => `tree: { sequence: [${Array(size).fill("Take").join(", ")}] }`;
const rubricOf = (points) => `name: A\ngame: game.ts\nlevels: mine.yaml\nseeds: 1\nlate: { points: 1 }
criteria: [{ name: Coins, points: ${points}, measure: coins, zeroAt: 0, fullAt: 100 }]`;

describe("after any history, the marks are those of the model and of one fresh grade", () => {
  const CLASS = ["ann", "bo"];
  const size = fc.integer({ min: 1, max: 4 });
  // A report has no tree, so it never takes the place of one.
  const lateWork = fc.dictionary(fc.constantFrom(...CLASS, "cy"), fc.oneof(size, fc.constant("report")), {
    minKeys: 1,
  });
  const onTimeWork = fc.record({ ann: size, bo: size });
  const event = fc.oneof(
    fc.record({ late: lateWork }),
    fc.record({ late: lateWork }),
    fc.record({ onTime: onTimeWork }),
    fc.record({ appeal: fc.tuple(fc.constantFrom(...CLASS), fc.integer({ min: 5, max: 7 })) }),
    fc.record({ points: fc.constantFrom(100, 200, 300) }),
    fc.record({ worth: size }),
    fc.record({ bonus: size }),
  );

  function modelScore({ appeals, bonus, lates, onTimes, points, worth }, id) {
    // A download with the whole class in it adds only what has changed since the last such one.
    let inClass = onTimes.at(-1);
    const added = lates.map((work) => {
      if (!CLASS.every((one) => one in work)) return work[id];
      const isRepeat = work[id] === inClass[id];
      inClass = { ...inClass, ...work };
      return isRepeat ? undefined : work[id];
    });
    const latest = [onTimes.at(-1)[id], ...added].findLast(Number.isInteger);
    if (latest === undefined) return "";
    const isLate = !onTimes.some((work) => work[id] === latest);
    return String((((appeals[id] ?? latest) * worth + bonus) * points) / 100 - Number(isLate));
  }

  async function expectModelsMarks(first, events) {
    const term = { onTimes: [], lates: [], appeals: {}, points: 100, worth: 1, bonus: 0 };
    const folder = scratch();
    function download(name, work) {
      for (const [id, held] of Object.entries(work))
        if (held === "report") folder.write(`${name}/${id}/report.pdf`, "%PDF");
        else folder.write(`${name}/${id}/bot.yaml`, treeOf(held));
      return name;
    }
    function writeCourse(out) {
      folder.write("game.ts", gameWith(term.bonus));
      folder.write("mine.yaml", `worth: ${term.worth}`);
      folder.write("r.yaml", rubricOf(term.points));
      for (const [id, held] of Object.entries(term.appeals)) folder.write(`appeals/${id}.yaml`, treeOf(held));
      const rows = Object.keys(term.appeals).map((id) => `${id},../appeals/${id}.yaml,,\n`);
      folder.write(`${out}/overrides.csv`, `id,file,adjustment,reason\n${rows.join("")}`);
    }

    for (const [step, { appeal, late, onTime, ...edit }] of [{ onTime: first }, ...events].entries()) {
      Object.assign(term, edit);
      if (appeal) term.appeals[appeal[0]] = appeal[1];
      if (onTime) term.onTimes.push(onTime);
      if (late) term.lates.push(late);
      writeCourse("g");
      const input = onTime ? [download("new", onTime), "--out", "g"] : ["g"];
      const flags = [step === 0 ? ["--rubric", "r.yaml"] : [], late ? ["--late", download("new", late)] : []];
      await folder.btlab("grade", ...input, ...flags.flat());
      rmSync(folder.path("new"), { recursive: true, force: true });
      const ids = new Set([...CLASS, ...term.lates.flatMap(Object.keys)]);
      expect(column(folder, "score")).toEqual(Object.fromEntries([...ids].map((id) => [id, modelScore(term, id)])));
    }

    // One command can name only one download as on time.
    if (term.onTimes.length > 1) return;
    writeCourse("fresh");
    const lates = term.lates.flatMap((work, index) => ["--late", download(`late-${index}`, work)]);
    await folder.btlab("grade", download("first", first), ...lates, "--rubric", "r.yaml", "--out", "fresh");
    expect(folder.read("g/grades.csv")).toBe(folder.read("fresh/grades.csv"));
  }
  const expectProperty = (numRuns) =>
    fc.assert(fc.asyncProperty(onTimeWork, fc.array(event, { minLength: 3, maxLength: 7 }), expectModelsMarks), {
      numRuns,
    });

  test("of a few", () => expectProperty(1));
  test("of many", { tags: "workload" }, () => expectProperty(40));
});

describe("attempts", () => {
  const RUBRIC = `name: A\nlate: { points: 1 }\ncriteria: [{ name: N, points: 100, count: nodes, zeroAt: 0, fullAt: 10 }]`;
  const sized = (nodes) =>
    `tree: { sequence: [${Array(nodes - 1)
      .fill("Stop")
      .join(", ")}] }`;
  const attempt = (day, name = "bot.yaml") => `Bot_ann_attempt_2027-03-0${day}-10-00-00_${name}`;
  async function graded(files, ...flags) {
    const folder = scratch({ "r.yaml": RUBRIC, ...files });
    await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g", ...flags);
    return folder;
  }

  test("an older one in a late download does not replace a newer one", async () => {
    const folder = await graded({ [`class/${attempt(2)}`]: sized(5), [`more/${attempt(1)}`]: sized(2) });
    await folder.btlab("grade", "g", "--late", "more");
    expect(column(folder, "score")).toEqual({ ann: "50" });
  });

  test("a fresh download does not undo what was mailed, which is no less late than the attempt before it", async () => {
    const [first, rubric] = [
      { [`class/${attempt(6)}`]: sized(2) },
      RUBRIC.replace("1 }", "1, perDay: true, due: 2027-03-01 }"),
    ];
    const folder = await graded({ ...first, "r.yaml": rubric, "mail/ann.yaml": sized(5) }, "--late", "mail");
    await folder.btlab("grade", "g", "--late", "class");
    expect(column(folder, "score")).toEqual({ ann: "45" });
  });

  test.each([
    ["more/mon/ann.yaml", "more/tue/bo.yaml"],
    ["more/ann (1).yaml"],
    ["more/src/bot.yaml", "more/README.md"],
  ])("%s makes no new student", async (...paths) => {
    const folder = await graded({ "class/ann.yaml": sized(2), "class/bo.yaml": sized(2) });
    for (const path of paths) folder.write(path, sized(5));
    expect((await folder.attempt("grade", "g", "--late", "more")).stderr).toContain("not clear whose");
  });

  test("an edit to the rubric after one to its copy is not passed over", async () => {
    const folder = await graded({ "class/ann.yaml": sized(2) });
    folder.write("g/rubric/rubric.yaml", folder.read("g/rubric/rubric.yaml").replace("fullAt: 10", "fullAt: 5"));
    await folder.btlab("grade", "g");
    await folder.btlab("grade", "g");
    expect(column(folder, "score")).toEqual({ ann: "40" });
    folder.write("r.yaml", RUBRIC.replace("fullAt: 10", "fullAt: 4"));
    expect((await folder.attempt("grade", "g")).stderr).toContain("Choose one rubric");
  });

  test("an override can choose an earlier one of the same name", async () => {
    const folder = await graded({
      [`class/${attempt(1)}`]: sized(2),
      [`class/${attempt(2)}`]: sized(5),
      "g/overrides.csv": `id,file,adjustment,reason\nann,${attempt(1)},,\n`,
    });
    expect(column(folder, "score")).toEqual({ ann: "20" });
  });

  test("on Canvas, the same bytes again, or a late report beside them, are on time", async () => {
    const first = { "ann_1001_5001_bot.yaml": sized(5), "bo_1002_5002_bot.yaml": sized(5) };
    const again = {
      "ann_LATE_1001_6001_bot-1.yaml": sized(5),
      "bo_LATE_1002_5002_bot.yaml": sized(5),
      "bo_LATE_1002_6002_report.pdf": "%PDF",
    };
    const folder = await graded({ "class/all.zip": zipOf(first), "again.zip": zipOf(again) }, "--late", "again.zip");
    expect(column(folder, "score")).toEqual({ 1001: "50", 1002: "50" });
  });

  test("one file goes to the student whose folder it is in, and never makes a student called bot", async () => {
    const folder = await graded({ "class/ann.yaml": sized(2), "mail/ann/bot.yaml": sized(5), "bot.yaml": sized(9) });
    await folder.btlab("grade", "g", "--late", "mail/ann/bot.yaml");
    expect((await folder.attempt("grade", "g", "--late", "bot.yaml")).stderr).toContain('not clear whose "bot" is');
    expect(column(folder, "score")).toEqual({ ann: "49" });
  });

  test("an appeal imports the corrected file beside it, or else the student's own", async () => {
    const main = `import { sequence } from "btlab"; import a from "./a.ts"; import b from "./b.ts"; export default sequence(a, b);`;
    const part = (nodes) =>
      `import { sequence, Stop } from "btlab"; export default sequence(${"Stop,".repeat(nodes - 1)});`;
    const folder = await graded({
      "class/ann/bot.ts": main,
      "class/ann/a.ts": part(2),
      "class/ann/b.ts": part(2),
      "class/bo.yaml": sized(2),
      "appeal/bot.ts": main,
      "appeal/a.ts": part(6),
      "g/overrides.csv": "id,file,adjustment,reason\nann,../appeal/bot.ts,,\n",
    });
    expect(column(folder, "score").ann).toBe("90");
  });

  test("deleting a download's record withdraws it, and says who is gone", async () => {
    const folder = await graded({ "class/ann.yaml": sized(2), "more/cy.yaml": sized(5) }, "--late", "more");
    rmSync(folder.path("g/downloads/2-more.json"));
    expect((await folder.btlab("grade", "g")).stdout).toContain("cy: from 49 to no score (no longer in any download)");
    expect([column(folder, "score"), readdirSync(folder.path("g/downloads/files")).length]).toEqual([{ ann: "20" }, 1]);
  });

  test.each([
    [
      "a due date that folders cannot show",
      { "r.yaml": RUBRIC.replace("1 }", "1, due: 2027-03-01 }") },
      "does not say when",
    ],
    [
      "a column that is not read",
      { "g/overrides.csv": "id,file,adjustment,reason,extension (days)\n" },
      "unknown column",
    ],
  ])("%s is refused", async (_, files, message) => {
    await expect(graded({ "class/ann.yaml": sized(2), ...files })).rejects.toThrow(message);
  });

  test("a tournament of a graded folder plays the trees that were graded", { tags: "workload" }, async () => {
    const folder = await graded({ "class/ann.yaml": sized(2), "more/cy.yaml": sized(5) }, "--late", "more");
    await folder.btlab("tournament", "g", "--levels", "arena", "--seeds", "1", "--out", "cup");
    expect(new Set(folder.csv("cup/ratings.csv").map(({ id }) => id))).toEqual(new Set(["ann", "cy"]));
  });
});

test.each(["0.1.0", "0.2.0"])("a folder from %s is graded again by itself", { tags: "workload" }, async (release) => {
  const folder = storedWith(release);
  const before = column(folder, "score", "graded");
  for (const name of readdirSync(folder.path())) if (name !== "graded") rmSync(folder.path(name), { recursive: true });
  expect((await folder.btlab("grade", "graded")).stdout).toContain("Nobody's marks changed.");
  expect(column(folder, "score", "graded")).toEqual(before);
});

test("a folder that only looks like one of grades cannot have its game run", async () => {
  const folder = scratch({
    "game.ts": gameWith(0),
    "mine.yaml": "worth: 1",
    "r.yaml": rubricOf(100),
    "class/ann.yaml": treeOf(1),
  });
  await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g");
  cpSync(folder.path("g"), folder.path("mail/forged"), { recursive: true });
  folder.write("mail/forged/rubric/game.js", `throw new Error("it ran");\n${folder.read("g/rubric/game.js")}`);
  expect((await folder.attempt("grade", "mail/forged")).stderr).toContain("would run outside the sandbox");
});

describe("one submission", () => {
  const subtrees = Array.from({ length: 60 }, (_, index) => `S${index}`);
  const SLOW_TO_PROVE = `tree: { parallel: [${subtrees.join(", ")}] }\nsubtrees:\n${subtrees
    .map((name) => `  ${name}: { memorySequence: [HasGun, Wait: { seconds: 1 }, HasGun] }\n`)
    .join("")}`;
  const files = {
    "r.yaml": "criteria: [{ name: Parts, points: 10, count: subtrees, atMost: 99 }]",
    "class/ann.yaml": "tree: Stop",
    "class/bo.yaml": SLOW_TO_PROVE,
  };

  test("whose proofs outlast the limit goes to review alone", async () => {
    const folder = scratch(files);
    await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g", "--time-limit", "0.3");
    expect(column(folder, "status")).toEqual({ ann: "graded", bo: "review" });
  });

  test("in a folder called bot.yaml, with a dozen specs, is graded on all of them", async () => {
    const caseOf = (result) =>
      `cases: [{ name: a, script: { HasGun: ${result} }, expect: ["HasGun:${result} => ${result}"] }]`;
    const specs = Array.from({ length: 12 }, (_, index) => [
      `class/ann/bot.yaml/${index + 10}.yaml`,
      caseOf(index < 11 ? "S" : "F"),
    ]);
    const folder = scratch({
      "r.yaml": "criteria: [{ name: Own, points: 10, ownSpec: coverage }]",
      "class/ann/bot.yaml/bot.yaml": "tree: HasGun",
      "class/bo.yaml": "tree: HasGun",
      ...Object.fromEntries(specs),
    });
    await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g");
    expect(column(folder, "score")).toEqual({ ann: "10", bo: "0" });
  });
});
