import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { autograde } from "../../src/grading/gradescope/autograde.ts";
import { shooter } from "../../src/index.ts";
import { contentsOf, scratch, shipped } from "../support/files.ts";
import { inlineRunner } from "../support/runner.ts";

const [CHAMPION, BRAWLER] = ["champion", "brawler"].map((name) => shipped(`bots/${name}.yaml`));
const WINS = "{ name: Wins, points: 80, measure: win, zeroAt: 0, fullAt: 1 }";
const rubricOf = (criteria, top = "") => `name: A\nlevels: arena\nseeds: 2\n${top}\ncriteria: [${criteria.join(", ")}]`;
const GRADE = ["grade", "class", "--rubric", "r.yaml", "--out", "g"];
const column = (folder, name) => Object.fromEntries(folder.csv("g/grades.csv").map((row) => [row.id, row[name]]));

describe("a rubric's specs", () => {
  const RULES = `bot: model.yaml
cases:
  - { name: holds its fire, never: Shoot, while: UnderAttack fails }
  - { name: heals, subtree: Heal, script: { HealthLow: S, MoveToClosestHealth: S }, expect: ["HealthLow:S MoveToClosestHealth:S => S"] }
  - { name: wins, level: arena, seeds: 1, expect: win }
  - { name: leaves, can: MoveToExit }
`;
  const files = (hidden) => ({
    "rules.yaml": RULES,
    "r.yaml": rubricOf([`{ name: Rules, points: 20, spec: rules.yaml, hidden: ${hidden} }`]),
    "class/ann.yaml": CHAMPION,
    "class/bo.yaml": BRAWLER,
  });

  test("give the share that pass, and say which do not", { tags: "workload" }, async () => {
    const folder = scratch(files(false));
    await folder.btlab(...GRADE);
    expect(column(folder, "score")).toEqual({ ann: "20", bo: "5" });
    expect(folder.read("g/feedback/bo.html")).toMatch(/holds its fire[^]*heals[^]*the tree has no subtree called/);
    await folder.btlab("grade", "class", "--rubric", "g/rubric/rubric.yaml", "--out", "again");
    expect(folder.read("again/grades.csv")).toBe(folder.read("g/grades.csv"));
  });

  test("take the name of a game's leaf for that leaf alone, whether or not the tree has it", async () => {
    const folder = scratch({
      "rules.yaml": `cases: [can: Shoot, { never: Reload }, { name: t, script: { Shoot: S }, expect: ["Shoot:S => S"] }]`,
      "r.yaml": rubricOf([
        "{ name: Rules, points: 3, spec: rules.yaml }",
        "{ name: H, points: 1, mustUse: HealthLow }",
      ]),
      "class/honest.yaml": "tree: Shoot",
      "class/label.yaml": "tree: { Success: { name: Shoot } }",
      "class/never.yaml": "tree: { sequence: [HealthLow: { below: 0 }, Stop] }",
    });
    await folder.btlab(...GRADE);
    expect(column(folder, "score")).toEqual({ honest: "3", label: "1", never: "1" });
  });

  test("that are hidden reach neither the feedback nor the handout", async () => {
    const folder = scratch(files(true));
    await folder.btlab(...GRADE);
    await folder.btlab("init", "work", "--rubric", "r.yaml");
    expect(column(folder, "score")).toEqual({ ann: "20", bo: "5" });
    expect(JSON.stringify([contentsOf(folder.path("g/feedback")), contentsOf(folder.path("work"))])).not.toMatch(
      /holds its fire|heals"|rules\.yaml/,
    );
    expect((await folder.btlab("grade", "work")).stdout).toContain("with 20 more for your instructor to mark");
  });

  test.each([
    ["cases: [{ name: x, tree: A, script: { A: S }, expect: [] }]", "has a tree of its own"],
    ["cases: [{ name: x, level: mine.yaml, seeds: 1, expect: win }]", "only on built-in levels"],
    ["cases: [{ name: x, script: { A: Q }, expect: [a] }]", "must be letters"],
  ])("are checked with the rubric (%#)", async (spec, message) => {
    expect((await scratch({ ...files(false), "rules.yaml": spec }).attempt("check", "r.yaml")).stderr).toContain(
      message,
    );
  });
});

test("a student's own spec counts by what its passing cases cover of the whole submitted tree, and can name nothing else", async () => {
  const bot = "tree: { selector: [Get, MoveToExit] }\nsubtrees: { Get: { sequence: [HasGun, Stop] } }";
  const fails = '{ name: a, script: { HasGun: F, MoveToExit: S }, expect: ["HasGun:F MoveToExit:S => S"] }';
  const part =
    '{ name: a, subtree: Get, script: { HasGun: SF, Stop: S }, expect: ["HasGun:S Stop:S => S", "HasGun:F => F"] }';
  const specs = {
    some: `bot: bot.yaml\ncases: [${fails}]`,
    part: `cases: [${part}]`,
    wrong: `bot: bot.yaml\ncases: [${fails.replace("=> S", "=> F")}]`,
    sly: `game: evil.js\nbot: /etc/passwd\ncases: [${fails}, { name: b, xml: "<root><include path='/etc/passwd'/></root>", expect: [x] }, { name: c, level: level-1, seeds: 4000000000, expect: win }]`,
    broken: "cases: [",
  };
  const folder = scratch({
    "r.yaml": rubricOf(["{ name: Tests, points: 9, ownSpec: coverage }"]),
    "class/none/bot.yaml": bot,
  });
  for (const [id, spec] of Object.entries(specs)) {
    folder.write(`class/${id}/bot.yaml`, bot);
    folder.write(`class/${id}/spec.yaml`, spec);
  }
  await folder.btlab(...GRADE);
  expect(column(folder, "score")).toEqual({ none: "0", some: "4", part: "5", wrong: "0", sly: "4", broken: "0" });
  expect(folder.read("g/students/some/files/spec.yaml")).toBe(specs.some);
});

describe("marks by hand", () => {
  const files = {
    "r.yaml": rubricOf([WINS, "{ name: Report, points: 20, byHand: true }"]),
    "class/ann.yaml": CHAMPION,
    "class/bo.yaml": "tree: oops",
    "class/cy.yaml": CHAMPION,
  };

  test("hold back the score until they are given, as a spreadsheet saves them", async () => {
    const folder = scratch(files);
    expect((await folder.btlab(...GRADE)).stdout).toContain("3 students have no score until you fill in marks.csv");
    expect(folder.read("g/marks.csv")).toBe("student,id,Report,comment\nann,ann,,\nbo,bo,,\ncy,cy,,\n");
    const sheet =
      "\uFEFFMarks;;;\r\nStudent;ID;report;Comment\r\nann;ann;12,5;Clear <b>" +
      ", and long".repeat(60) +
      " to the end\r\n;;;\r\nbo;bo;20;\r\ncy;cy;;\r\n";
    folder.write("g/marks.csv", sheet);
    folder.write("g/overrides.csv", "id,file,adjustment,reason\ncy,,5,\n");
    await folder.btlab(...GRADE);
    expect(column(folder, "score")).toEqual({ ann: "92.5", bo: "20", cy: "" });
    expect(folder.read("g/feedback/ann.html")).toContain("Your instructor says: Clear &lt;b>");
    expect(folder.read("g/feedback/ann.html")).toContain("and long to the end");
    expect(folder.read("g/marks.csv")).toBe(sheet);
  });

  test("can need another criterion, and be needed by one", async () => {
    const criteria = [
      WINS,
      "{ name: Report, points: 10, byHand: true, needs: Wins }",
      "{ name: Small, points: 10, count: nodes, atMost: 999, needs: Report }",
    ];
    const marks = "id,Report\nann,10\nbo,10\ncy,9\ndi,10";
    const folder = scratch({
      ...files,
      "r.yaml": rubricOf(criteria),
      "class/di.yaml": "tree: Stop",
      "g/marks.csv": marks,
    });
    await folder.btlab(...GRADE);
    expect(column(folder, "score")).toEqual({ ann: "100", bo: "0", cy: "89", di: "0" });
  });

  test.each([
    ["ann,21", "takes from 0 to 20 points"],
    ["ann,A-", 'not "A-"'],
    ["ann,1\nann,2", "two rows"],
  ])("%s is refused", async (rows, message) => {
    expect((await scratch({ ...files, "g/marks.csv": `id,Report\n${rows}` }).attempt(...GRADE)).stderr).toContain(
      message,
    );
  });
});

describe("late work", () => {
  const CANVAS = { "class/ann_1001_5001_bot.yaml": CHAMPION, "class/bo_LATE_1002_5002_bot.yaml": CHAMPION };
  const HEADER = "id,file,adjustment,reason,extension,days_late\n";

  test.each([
    ["{ percent: 10 }", "", "72"],
    ["{ points: 5 }", "1002,,,,,3", "75"],
    ["{ percent: 10 }", "1002,,-10,a,,\n1002,,-20,b,,", "45"],
    ["{ percent: 10 }", "1002,,,ill,yes,", "80"],
    ["{ percent: 10, perDay: true }", "1002,,,,1,3.5", "56"],
    ["{ percent: 10, perDay: true, atMost: 25 }", "1002,,,,,9", "60"],
    ["{ points: 500 }", "", "0"],
  ])("by %s, with %j, scores %s", async (rule, rows, score) => {
    const folder = scratch({
      ...CANVAS,
      "r.yaml": rubricOf([WINS], `late: ${rule}`),
      "g/overrides.csv": HEADER + rows,
    });
    await folder.btlab(...GRADE);
    expect(column(folder, "score")).toEqual({ 1001: "80", 1002: score });
  });

  test("goes by the clock where a download has one", async () => {
    const folder = scratch({ "r.yaml": rubricOf([WINS], "late: { points: 1, perDay: true, due: 2027-03-01 17:00 }") });
    for (const [id, time] of Object.entries({ ann: "01-17-00-30", bo: "01-17-01-00", cy: "03-09-00-00" }))
      folder.write(`class/Bot_${id}_attempt_2027-03-${time}_bot.yaml`, CHAMPION);
    await folder.btlab(...GRADE);
    expect(column(folder, "days_late")).toEqual({ ann: "0", bo: "1", cy: "2" });
  });

  test("in a second download is merged in, and cannot then be forgotten", async () => {
    const folder = scratch({
      "r.yaml": rubricOf([WINS], "late: { percent: 50 }"),
      ...Object.fromEntries(["ann", "bo"].map((id) => [`class/${id}/bot.yaml`, id === "ann" ? CHAMPION : BRAWLER])),
      ...Object.fromEntries(["ann", "bo"].map((id) => [`more/${id}/bot.yaml`, CHAMPION])),
      "last/cy/bot.yaml": CHAMPION,
    });
    await folder.btlab(...GRADE);
    await folder.btlab(...GRADE, "--late", "more");
    expect((await folder.btlab(...GRADE)).stdout).toContain("Nobody's marks changed.");
    const { stdout } = await folder.btlab("grade", "g", "--late", "last");
    expect(column(folder, "score")).toEqual({ ann: "80", bo: "40", cy: "40" });
    expect(stdout).toMatch(
      /had to play 0 episodes. The marks of 1 student changed:\n +cy: from no score to 40 \(newly handed in\)/,
    );
  });

  test.each([
    ["more/ann/mine.yaml", { ann: "80" }],
    ["more/ann/work/mine.yaml", { ann: "80" }],
    ["more/wrapper/ann.yaml", { ann: "80" }],
    ["more/zoe/mine.yaml", { ann: "0", zoe: "80" }],
    ["more/more/zoe.yaml", { ann: "0", zoe: "80" }],
  ])("from one student alone, as %s, goes to that student", async (path, scores) => {
    const folder = scratch({ "r.yaml": rubricOf([WINS]), "class/ann.yaml": "tree: Stop", [path]: CHAMPION });
    await folder.btlab(...GRADE, "--late", "more");
    expect(column(folder, "score")).toEqual(scores);
  });

  test.each(["ann.yaml", "ann.ts"])("as the one file %s takes nothing from its neighbours", async (name) => {
    const tree = name.endsWith(".ts") ? 'import { HasGun } from "btlab";\nexport default HasGun;' : "tree: HasGun";
    const folder = scratch({
      "r.yaml": rubricOf(["{ name: Own, points: 8, ownSpec: coverage }"], "late: { percent: 50 }"),
      [`class/${name}`]: tree,
      [`more/${name}`]: tree,
      "more/bo.yaml": "tree: Stop",
      "more/anna-spec.yaml": `cases: [{ name: a, script: { HasGun: S }, expect: ["HasGun:S => S"] }]`,
    });
    await folder.btlab(...GRADE, "--late", `more/${name}`);
    expect(folder.csv("g/grades.csv")).toMatchObject([{ id: "ann", score: "0", days_late: "0" }]);
    await folder.btlab("grade", `more/${name}`, "--rubric", "r.yaml", "--out", "alone");
    expect(folder.csv("alone/grades.csv")).toMatchObject([{ id: "ann", score: "0" }]);
  });

  test("keeps the spec that was handed in before, and is not late if it holds nothing new", async () => {
    const [tree, spec] = ["tree: HasGun", `cases: [{ name: a, script: { HasGun: S }, expect: ["HasGun:S => S"] }]`];
    const folder = scratch({
      "r.yaml": rubricOf(["{ name: Own, points: 8, ownSpec: coverage }"], "late: { percent: 50 }"),
      "class/ann/bot.yaml": tree,
      "class/ann/mine.yaml": spec,
      "more/ann/bot.yaml": tree,
      "class/bo/bot.yaml": tree,
      "class/bo/mine.yaml": spec,
      "more/bo/bot.yaml": `${tree} # again`,
    });
    await folder.btlab(...GRADE, "--late", "more");
    expect(column(folder, "score")).toEqual({ ann: "4", bo: "2" });
    expect((await folder.btlab("grade", "class/ann/bot.yaml", "--rubric", "r.yaml")).stdout).toContain("4 of 8 points");
  });

  test("with no tree in it leaves the earlier tree to be graded", async () => {
    const folder = scratch({
      "r.yaml": rubricOf(
        ["{ name: Own, points: 8, ownSpec: coverage }", "{ name: Small, points: 2, count: nodes, atMost: 5 }"],
        "late: { percent: 50 }",
      ),
      "class/ann.yaml": "tree: HasGun",
      "class/bo.yaml": "tree: HasGun",
      "more/ann.txt": "My report.",
      "more/bo/spec.yaml": `cases: [{ name: a, script: { HasGun: S }, expect: ["HasGun:S => S"] }]`,
    });
    expect((await folder.btlab(...GRADE, "--late", "more")).stdout).toContain("ann's ann.txt");
    expect(column(folder, "score")).toEqual({ ann: "2", bo: "3" });
  });

  test("that is a whole enemy's file replaces the earlier enemy", { tags: "workload" }, async () => {
    const folder = scratch({
      "r.yaml": rubricOf([WINS], "enemy: overlord\nagainst: brawler"),
      "class/ann.yaml": "tree: Shield",
      "more/ann.yaml": shipped("levels/enemies/overlord.yaml"),
    });
    await folder.btlab(...GRADE, "--late", "more");
    expect(column(folder, "score")).toEqual({ ann: "80" });
  });

  test("that is one report, named alone, is not taken for the trees beside it", async () => {
    const folder = scratch({
      "r.yaml": rubricOf([WINS]),
      "class/ann.yaml": CHAMPION,
      "more/ann.txt": "My report.",
      "more/bo.yaml": BRAWLER,
    });
    await folder.btlab(...GRADE, "--late", "more/ann.txt");
    expect(column(folder, "score")).toEqual({ ann: "80" });
  });

  test("that cannot be graded does not turn a bonus into the whole score", async () => {
    const folder = scratch({ "r.yaml": rubricOf([WINS]), "class/ann.yaml": BRAWLER, "more/ann.zip": "PK damaged" });
    folder.write("g/overrides.csv", "id,file,adjustment,reason\nann,,5,a bonus\n");
    await folder.btlab(...GRADE);
    expect((await folder.attempt(...GRADE, "--late", "more")).stderr).toContain("would become the whole score");
  });

  test("is not added to an adjustment that stood for it", async () => {
    const folder = scratch({
      "r.yaml": rubricOf([WINS]),
      "class/ann/bot.yaml": CHAMPION,
      "class/bo/essay.pdf": "%PDF",
      "more/bo/bot.yaml": BRAWLER,
      "g/overrides.csv": "id,file,adjustment,reason\nbo,,30,emailed\n",
    });
    await folder.btlab(...GRADE);
    expect((await folder.attempt(...GRADE, "--late", "more")).stderr).toContain("would count twice");
    expect(column(folder, "score").bo).toBe("30");
    folder.write("g/overrides.csv", "id,file,adjustment,reason\n");
    await folder.btlab(...GRADE, "--late", "more");
    expect(column(folder, "status").bo).toBe("graded");
  });
});

describe("a regrade", () => {
  const files = {
    "r.yaml": rubricOf([WINS]),
    "class/ann.yaml": CHAMPION,
    "class/bo.yaml": "tree: MoveToExti",
    "appeal/fixed.yaml": CHAMPION,
  };

  test("of nothing new plays nothing, and gives the same bytes", async () => {
    const folder = scratch(files);
    await folder.btlab(...GRADE);
    const before = contentsOf(folder.path("g"));
    expect((await folder.btlab(...GRADE)).stdout).toContain("Nothing has changed since g was graded");
    expect(contentsOf(folder.path("g"))).toEqual(before);
  });

  test("in the class's own folder does not take btlab's results for a student", { tags: "workload" }, async () => {
    const folder = scratch({ "ann.yaml": CHAMPION, "bo/bot.yaml": CHAMPION, "rubric.yaml": rubricOf([WINS]) });
    const gradeHere = () => folder.btlab("grade", ".", "--rubric", "rubric.yaml");
    await gradeHere();
    expect((await gradeHere()).stdout).toMatch(/with 2 students\.\nLeft out, as no work to grade: results\/\n/);

    await folder.btlab("tournament", ".", "--seeds", "1", "--out", "cup");
    folder.write("more/cy.yaml", CHAMPION);
    for (const out of ["first", "g"])
      await folder.btlab("grade", ".", "--rubric", "rubric.yaml", "--late", "more", "--out", out);
    expect(Object.keys(column(folder, "score"))).toEqual(["ann", "bo", "cy"]);
  });

  test.each(["bot.yaml", "g/bot.yaml"])(
    "takes a file from the student's zip, and not the instructor's %s",
    async (own) => {
      const work = zipSync({ "bot.yaml": strToU8("tree: Stop"), "old.yaml": strToU8("tree: Shoot") });
      const folder = scratch({ "r.yaml": rubricOf([WINS]), "class/ann/work.zip": work, "class/bo.yaml": CHAMPION });
      await folder.btlab(...GRADE);
      folder.write(own, CHAMPION);
      folder.write("g/overrides.csv", "id,file,adjustment,reason\nann,bot.yaml,,\n");
      await folder.btlab(...GRADE);
      expect(column(folder, "score").ann).toBe("0");
    },
  );

  test("takes a corrected file from outside the download, and says who changed and why", async () => {
    const folder = scratch(files);
    await folder.btlab(...GRADE);
    folder.write("g/overrides.csv", "id,file,adjustment,reason\nbo,../appeal/fixed.yaml,-5,a typo\nann,,-1,\n");
    // The corrected file is the same tree as ann's.
    expect((await folder.btlab(...GRADE)).stdout).toContain("had to play 0 episodes");
    expect(folder.csv("g/changes.csv")).toEqual([
      { student: "ann", id: "ann", before: "80", after: "79", why: "adjustment from 0 to -1" },
      {
        student: "bo",
        id: "bo",
        before: "0",
        after: "75",
        why: "another tree was graded, fixed.yaml; status from invalid to graded; Wins from none to 80; adjustment from 0 to -5",
      },
    ]);
    expect(folder.read("g/students/bo/files/fixed.yaml")).toBe(CHAMPION);
  });

  test.each([
    ["more seeds", (folder) => folder.write("r.yaml", rubricOf([WINS]).replace("seeds: 2", "seeds: 5")), 3],
    ["other points", (folder) => folder.write("r.yaml", rubricOf([WINS.replace("80", "70")])), 0],
    [
      "a changed level",
      (folder) => [
        folder.write("arena.yaml", shipped("levels/arena.yaml").replace("Scale: 5", "Scale: 9")),
        folder.write("r.yaml", rubricOf([WINS]).replace("arena", "arena.yaml")),
      ],
      2,
    ],
    [
      "a doctored row",
      (folder) =>
        folder.write(
          "g/students/ann/episodes.csv",
          folder.read("g/students/ann/episodes.csv").replace("win,1", "death,0"),
        ),
      2,
    ],
  ])("after %s plays only what it has to, and agrees with grading afresh", async (_, change, count) => {
    const folder = scratch(files);
    await folder.btlab(...GRADE);
    change(folder);
    expect((await folder.btlab(...GRADE)).stdout).toContain(`had to play ${count} episodes`);
    await folder.btlab(...GRADE.with(-1, "fresh"));
    const { "changes.csv": __, ...regraded } = contentsOf(folder.path("g"));
    expect(regraded).toEqual(contentsOf(folder.path("fresh")));
  });
});

test("the overview and init warn of a criterion that idle passes, and give the yardsticks", async () => {
  const small = "{ name: Small, points: 20, count: nodes, atMost: 50 }";
  const folder = scratch({
    "r.yaml": rubricOf([WINS, small]),
    "fair.yaml": rubricOf([WINS, small.replace("50", "50, needs: Wins")]),
    "class/ann.yaml": CHAMPION,
  });
  await folder.btlab(...GRADE);
  expect(folder.read("g/overview.html")).toMatch(
    /idle, which does nothing, earns points for &quot;Small[^]*Yardsticks[^]*>champion<[^]{0,40}>100</,
  );
  expect((await folder.btlab("init", "a", "--rubric", "r.yaml")).stdout).toMatch(/idle +20 [^]*Warning: idle/);
  expect((await folder.btlab("init", "b", "--rubric", "fair.yaml")).stdout).not.toContain("Warning");
});

test.each([["init", "out"], ["gradescope"], ["grade", "class"]])(
  "%s says which rubric it used, and which it did not",
  { tags: "workload" },
  async (...words) => {
    const folder = scratch({ "rubric.yaml": rubricOf([WINS]), "class/ann.yaml": "tree: Stop" });
    expect((await folder.btlab(...words)).stdout).toMatch(/by the built-in rubric\. .*--rubric rubric\.yaml/);
    expect(
      (await folder.btlab(...words.map((word) => word.replace("out", "other")), "--rubric", "rubric.yaml")).stdout,
    ).toContain("A, by rubric.yaml\n");
  },
);

test("earlier years' work is compared too, from a download or a graded folder", async () => {
  const own = shipped("test/assignments/first-bot/bot.yaml");
  const folder = scratch({
    "r.yaml": rubricOf([WINS]),
    "2026/old.yaml": own,
    "2026/other.yaml": BRAWLER,
    "class/ann.yaml": own.replaceAll("Survive", "Live"),
    "class/bo.yaml": "tree: Stop",
  });
  await folder.btlab("grade", "2026", "--rubric", "r.yaml", "--out", "graded-2026");
  await folder.btlab(...GRADE, "--earlier", "2026", "graded-2026");
  expect(
    folder
      .csv("g/similarity.csv")
      .filter(({ identical }) => identical === "1")
      .map(({ resembles, same_episodes, student }) => [student, resembles, same_episodes]),
  ).toEqual([
    ["ann", "old in 2026", "2"],
    ["ann", "old in graded-2026", "2"],
  ]);
});

test(
  "an enemy is graded against a panel, beside the bot that was handed in with it",
  { tags: "workload" },
  async () => {
    const criteria = [
      "{ name: Beats, points: 1, against: [brawler, mine.yaml], measure: win, atLeast: 1 }",
      "{ name: Fair, points: 2, against: champion, measure: outcome, is: defeat, atLeast: 0.5, needs: Beats }",
    ];
    const folder = scratch({
      "r.yaml": rubricOf(criteria, "enemy: overlord"),
      "mine.yaml": BRAWLER.replace("name: brawler", "name: mine"),
      "class/ann/boss.yaml": shipped("levels/enemies/overlord.yaml"),
      "class/ann/player.yaml": CHAMPION,
      "class/bo/boss.yaml": "tree: Shield",
      "class/cy/bot.yaml": CHAMPION,
    });
    await folder.btlab(...GRADE);
    expect(column(folder, "score")).toEqual({ ann: "3", bo: "0", cy: "0" });
    expect(column(folder, "reason").cy).toContain("this is a bot, but an enemy's tree is wanted");
    await folder.btlab("grade", "class", "--rubric", "g/rubric/rubric.yaml", "--out", "again");
    expect(folder.read("again/students/ann/episodes.csv")).toBe(folder.read("g/students/ann/episodes.csv"));
  },
);

test("an opponent of the instructor's own is handed out, even if it has a built-in one's name", async () => {
  const folder = scratch({
    "r.yaml": rubricOf([WINS], "enemy: overlord\nagainst: panel"),
    "panel/champion.yaml": "tree: MoveToClosestEnemy",
    "boss.yaml": shipped("levels/enemies/overlord.yaml"),
  });
  await folder.btlab("init", "out", "--rubric", "r.yaml");
  const gradeBy = async (rubric) => (await folder.btlab("grade", "boss.yaml", "--rubric", rubric)).stdout;
  expect([await gradeBy("r.yaml"), await gradeBy("out/rubric.yaml")]).toEqual(
    Array(2).fill(expect.stringContaining("80 of 80 points")),
  );
});

test("Gradescope's leaderboard has figures from public episodes only, and its score leaves out marks by hand", async () => {
  const quick = "{ name: Quick, points: 1, measure: seconds, atMost: 90, leaderboard: true }";
  const resultsFor = async (top) => {
    const criteria = [WINS.replace("80", "80, leaderboard: true"), quick, "{ name: Report, points: 9, byHand: true }"];
    const folder = scratch({
      "source/assignment/rubric.yaml": rubricOf(criteria, top),
      "submission/bot.yaml": CHAMPION,
    });
    await autograde(folder.path(), "after_published", inlineRunner(), shooter);
    return JSON.parse(folder.read("results/results.json"));
  };
  const [open, hidden] = [await resultsFor(""), await resultsFor("hiddenSeeds: 2\nsecret: a long enough phrase")];
  expect(open).toMatchObject({
    score: 81,
    leaderboard: [
      { name: "Wins", value: 100, order: "desc" },
      { name: "Quick", order: "asc" },
    ],
  });
  expect(hidden.leaderboard).toEqual(open.leaderboard);
});

test("what Gradescope shows at once does not tell a hidden failure from a success", async () => {
  const shownFor = async (hiddenLevel) => {
    const folder = scratch({
      "source/assignment/rubric.yaml": rubricOf([WINS.replace("80", `80, hiddenLevels: ${hiddenLevel}`)]),
      "submission/bot.yaml": CHAMPION,
    });
    await autograde(folder.path(), "after_published", inlineRunner(), shooter);
    const { output, score } = JSON.parse(folder.read("results/results.json"));
    return { output, score };
  };
  const [won, lost] = [await shownFor("tutorial"), await shownFor("search-1")];
  expect([won.score, lost.score, lost.output]).toEqual([80, 0, won.output]);
});

test.each([
  ["the students' place", { overlord: "model.yaml", guard: "model.yaml" }, "", "model solution's tree"],
  ["a spec", { overlord: "archer", guard: "model.yaml" }, "enemy: model.yaml", "model solution's tree"],
  ["nothing", { overlord: "archer", guard: "model.yaml" }, "", "can read your own trees for guard in mine"],
])("init does not hand out a model that is named by %s unawares", async (_, { guard, overlord }, top, message) => {
  const folder = scratch({
    "model.yaml": "health: 9\ntree: { selector: [sequence: [PlayerVisible, Chase, Shield], Wander] }",
    "mine.yaml": `map: |\n  #######\n  #@.Og>#\n  #######\nlegend: { O: { enemy: overlord }, g: { enemy: guard } }
enemies: { overlord: { from: ${overlord} }, guard: { from: ${guard}, health: 5 } }`,
    "rules.yaml": `${top}\ncases: [can: Chase]`,
    "r.yaml": rubricOf([WINS, "{ name: R, points: 1, spec: rules.yaml }"], "enemy: overlord\nagainst: idle").replace(
      "arena",
      "mine.yaml",
    ),
  });
  const { stderr, stdout } = await folder.attempt("init", "out", "--rubric", "r.yaml");
  expect(stderr + stdout).toContain(message);
});
