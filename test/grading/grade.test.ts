import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { OvertimeError, WorkerError } from "../../src/base/errors.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { gradeAll } from "../../src/grading/grade.ts";
import { resultsOf } from "../../src/grading/gradescope/results.ts";
import { readDownload } from "../../src/grading/input/download.ts";
import { zip } from "../../src/grading/output/zip.ts";
import { loadRubricFile } from "../../src/grading/rubric/rubric.ts";
import { healthyClass, TROUBLE } from "../support/class.ts";
import { interceptDisk } from "../support/disk.ts";
import { contentsOf, scratch, shipped } from "../support/files.ts";
import { inlineRunner } from "../support/runner.ts";

const zipOf = (files) => zip(new Map(Object.entries(files)));
const RUBRIC = `name: Quick
seeds: 4
levels: tutorial
allowCustomLeaves: true
criteria:
  - { name: Wins, points: 60, measure: win, atLeast: 0.75 }
  - { name: Health, points: 40, measure: health, zeroAt: 0, fullAt: 1000 }
`;

test(
  "300 submissions with trouble mixed in give 300 rows, and every healthy score stands",
  { tags: "workload" },
  async () => {
    const healthy = healthyClass(300);
    const mixed = Object.entries(healthy).map(
      ([name, text]) => TROUBLE[name.split("_")[1]]?.slice(0, 2) ?? [name, text],
    );
    const folder = scratch({
      // Most of the time goes on episodes. With two seeds, a bot still plays again after it has failed.
      "r.yaml": RUBRIC.replace("seeds: 4", "seeds: 2"),
      "healthy.zip": zipOf(healthy),
      "mixed.zip": zipOf(Object.fromEntries(mixed)),
    });
    for (const name of ["healthy", "mixed"])
      expect((await folder.btlab("grade", `${name}.zip`, "--rubric", "r.yaml", "--out", name)).status).toBe(0);

    const [before, after] = ["healthy", "mixed"].map((name) => folder.csv(`${name}/grades.csv`));
    expect(after).toHaveLength(300);
    expect(after.filter(({ id }) => !TROUBLE[id])).toEqual(before.filter(({ id }) => !TROUBLE[id]));
    // Bots with equal scores still differ in their episodes, which carry each one's hash.
    const episodesIn = (name) =>
      before.filter(({ id }) => !TROUBLE[id]).map(({ id }) => folder.read(`${name}/students/${id}/episodes.csv`));
    expect(episodesIn("mixed")).toEqual(episodesIn("healthy"));
    const byId = Object.fromEntries(after.map((row) => [row.id, row]));
    expect(Object.keys(TROUBLE).map((id) => byId[id].status)).toEqual(
      Object.values(TROUBLE).map(([, , status]) => status),
    );
    expect([1001, 1008, 1009].map((id) => byId[id].score)).toEqual(["0", "", ""]);

    expect(byId[1007].student).toBe("'=1+1");
    expect(
      Object.entries(contentsOf(folder.path("mixed"))).filter(
        ([name, text]) => name.endsWith("html") && text.includes("<script"),
      ),
    ).toEqual([]);
    expect(Object.keys(unzipSync(readFileSync(folder.path("mixed/feedback.zip"))))).toContain(
      "student0_1000_5000_bot.yaml",
    );
  },
);

test(
  "a regrade gives the same bytes, keeps the overrides, and writes nothing outside its folder",
  { tags: "workload" },
  async () => {
    const files = {
      "ada/a.yaml": shipped("bots/champion.yaml"),
      "ada/b.yaml": "tree: Stop",
      "bo/bot.yaml": shipped("bots/student.yaml"),
      "../../evil/bot.yaml": "tree: Stop",
    };
    const folder = scratch({
      "r.yaml": RUBRIC,
      "class.zip": zipOf(files),
      "few.zip": zipOf({ "cy.yaml": "tree: Stop" }),
    });
    const grade = async (...more) =>
      await folder.btlab("grade", "class.zip", "--rubric", "r.yaml", "--out", "out", ...more);
    expect((await grade()).stdout).toContain("ada: several files could be the bot: a.yaml and b.yaml");
    const first = contentsOf(folder.path("out"));
    for (const name of ["grades.csv", "feedback/bo.html", "students/bo/episodes.csv"])
      folder.write(`out/${name}`, "stale");
    await folder.spawn("grade", "class.zip", "--rubric", "r.yaml", "--out", "out");
    expect(contentsOf(folder.path("out"))).toEqual(first);
    expect(readdirSync(folder.path())).toEqual(["class.zip", "few.zip", "out", "r.yaml"]);

    const overrides = "\uFEFFID;File;Adjustment;Reason\r\nada;a.yaml;;asked her\r\nbo;;-2,5;late\r\n";
    const boBefore = Number(folder.csv("out/grades.csv")[1].score);
    folder.write("out/overrides.csv", overrides);
    await grade();
    expect(folder.csv("out/grades.csv")).toMatchObject([
      { status: "graded", Wins: "60", file: "a.yaml" },
      { score: String(boBefore - 2.5), reason: "late" },
      { id: "evil" },
    ]);
    expect([folder.read("out/overrides.csv"), folder.read("out/students/ada/files/a.yaml")]).toEqual([
      overrides,
      files["ada/a.yaml"],
    ]);
    expect(folder.csv("out/students/ada/episodes.csv")).toHaveLength(4);

    folder.write("out/overrides.csv", "id,file,adjustment,reason\n");
    expect(await folder.attempt("grade", "few.zip", "--rubric", "r.yaml", "--out", "out")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("3 students who are not in this download"),
    });
  },
);

test(
  "nothing hidden reaches a student, through feedback, an error's text or the starter folder",
  { tags: "workload" },
  async () => {
    const secret = "a phrase only the instructor knows";
    const leaker =
      'import { action } from "btlab"; export default action("Leak", () => { throw new Error("leak " + Math.random()); });';
    const folder = scratch({
      "r.yaml": `# ${secret}\n${RUBRIC}  - { name: Unseen, points: 1, measure: win, atLeast: 1, levels: open.yaml, hiddenLevels: exam.yaml }\nhiddenSeeds: 3\nsecret: ${secret}`,
      "open.yaml": shipped("levels/tutorial.yaml").replace("name: tutorial", "name: open"),
      "exam.yaml": shipped("levels/level-1.yaml").replace("name: level-1", "name: exam-map"),
      "class/ada.ts": leaker,
      "class/bo.yaml": shipped("bots/brawler.yaml"),
    });
    await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "out");
    await folder.btlab("init", "handout", "--rubric", "r.yaml");
    const hidden = folder.csv("out/students/ada/episodes.csv").filter(({ seed }) => seed > 3);
    const secrets = [secret, "exam", ...hidden.flatMap(({ seed, detail }) => [seed, detail])];
    const seen = ["out/feedback", "handout"].flatMap((name) => Object.values(contentsOf(folder.path(name)))).join("\n");
    expect(hidden).toHaveLength(6);
    expect(secrets.filter((text) => seen.includes(text))).toEqual([]);
    expect(folder.read("out/feedback/ada.html")).toContain("btlab replay ada.ts --level tutorial --seed 0");

    expect(folder.read("handout/rubric.yaml")).toContain("rulesVersion: 1");
    expect(await folder.btlab("grade", "handout/bot.yaml")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/wins on open[^]*of 101 points\n$/),
    });
    expect((await folder.attempt("test", "handout/spec.yaml")).stdout).toMatch(/1 passed, 1 failed\n$/);
    expect((await folder.attempt("init", "handout")).status).toBe(2);
  },
);

async function gradeFiles(files, rubric, runner = inlineRunner(), overrides = {}) {
  const folder = scratch({ "r.yaml": rubric, ...files });
  const grades = [];
  for await (const grade of gradeAll(
    (await readDownload(folder.path("class"))).submissions,
    await loadRubricFile(folder.path("r.yaml"), { fallback: shooter }),
    runner,
    {
      overrides: new Map(
        Object.entries(overrides).map(([id, { adjustment, file }]) => [
          id,
          { file, path: file && folder.path(file), adjustments: adjustment ? [{ points: adjustment }] : [] },
        ]),
      ),
    },
  ))
    grades.push(grade);
  return grades;
}

const gradesOf = async (...given) => (await gradeFiles(...given)).map(({ status, score }) => [status, score]);

test("a fault of the harness is nobody's zero, and spoils no one else's grade", async () => {
  const failingForAda = inlineRunner(([{ lineup }]) => {
    if (lineup.player.name === "ada") throw new WorkerError("a worker died");
  });
  expect(
    await gradesOf({ "class/ada.yaml": "tree: Stop", "class/bo.yaml": "tree: Stop" }, RUBRIC, failingForAda),
  ).toEqual([
    ["review", undefined],
    ["graded", 40],
  ]);
});

test("an adjustment can give a flagged student a score, but a penalty or a typo never gives a zero", async () => {
  const files = {
    "class/a.pdf": "",
    "class/b.pdf": "",
    "class/c/bot.yaml": "tree: Stop",
    "class/d/work.zip": zipOf({ "bot.yaml": "tree: Stop" }),
  };
  const overrides = {
    a: { adjustment: 70 },
    b: { adjustment: -10 },
    c: { adjustment: 5, file: "bot.yml" },
    d: { file: "work.zip" },
  };
  expect(await gradesOf(files, RUBRIC, inlineRunner(), overrides)).toEqual([
    ["missing", 70],
    ["missing", undefined],
    ["ambiguous", undefined],
    ["graded", 40],
  ]);
});

test("custom leaves are refused unless the rubric allows them", async () => {
  const files = {
    "class/ada.ts": shipped("bots/sidestepper.ts"),
    "class/bo.ts": 'import { Stop } from "btlab"; export default Stop;',
  };
  expect(await gradesOf(files, RUBRIC.replace("allowCustomLeaves: true", ""))).toEqual([
    ["refused", 0],
    ["graded", 40],
  ]);
});

test("code that has to be stopped goes to review with no score, and gives away no hidden seed", async () => {
  const stuck = inlineRunner(([{ lineup, seed }]) => {
    if (lineup.player.name === "ada") throw new OvertimeError("its code was stopped", `seed ${seed}`);
  });
  const grades = await gradeFiles({ "class/ada.yaml": "tree: Stop", "class/bo.yaml": "tree: Stop" }, RUBRIC, stuck);
  expect(grades).toMatchObject([
    { status: "review", score: undefined, reason: "its code was stopped" },
    { status: "graded", score: 40 },
  ]);
});

test(
  "a bot that is stuck in a built-in, or slow in every episode, goes to review and holds up nobody",
  { tags: "workload" },
  async () => {
    const slow = (body) => `import { action } from "btlab"; export default action("Slow", () => { ${body} });`;
    const folder = scratch({
      "r.yaml": RUBRIC.replace("seeds: 4", "seeds: 100"),
      "class/ada.ts": slow('const text = "x".repeat(2e7); for (;;) text.indexOf("y");'),
      "class/al.ts": slow("for (;;);"),
      "class/bo.yaml": "tree: Stop",
    });
    await folder.spawn("grade", "class", "--rubric", "r.yaml", "--out", "out", "--time-limit", "1", "--workers", "1");
    expect(folder.csv("out/grades.csv")).toMatchObject([
      { status: "review", score: "", reason: expect.stringContaining("stopped after 1 s of processor time") },
      { status: "review", score: "", reason: expect.stringContaining("took over 1 s of processor time") },
      { status: "graded", score: "40" },
    ]);
  },
);

const SMALL = (points) => `name: Small\ncriteria: [{name: Size, points: ${points}, count: nodes, atMost: 9}]`;

test("Canvas's feedback opens under the name that it will have, and a gradebook that is out of date does not stay", async () => {
  const folder = scratch({
    "10.yaml": SMALL(10),
    "20.yaml": SMALL(20),
    "book.csv": "Student,ID,Grade\nAda,1,\n",
    "class/ada_1_11_bot.yaml": "tree: Stop",
    "class/bo_2_12_a.pdf": "",
    "class/bo_2_13_work.zip": zipOf({ "bot.yaml": "tree: Stop" }),
    "class/cy_3_14_bot.json": '{"tree": "Stop"}',
    "class/di_4_text.html": "",
  });
  const grade = async (rubric, ...more) =>
    (await folder.btlab("grade", "class", "--rubric", rubric, "--out", "out", ...more)).stdout;
  expect(await grade("10.yaml", "--gradebook", "book.csv")).toMatch(
    /Found a Canvas download, with 4 students[^]*Not in feedback.zip.*di \(4\)/,
  );
  const returned = unzipSync(readFileSync(folder.path("out/feedback.zip")));
  const text = (bytes) => Buffer.from(bytes).toString();
  expect(Object.keys(returned)).toEqual(["ada_1_11_bot.yaml", "bo_2_13_work.zip", "cy_3_14_bot.json"]);
  expect(text(returned["ada_1_11_bot.yaml"])).toMatch(/^# Small: feedback for ada\n# 10 of 10 points\n(#.*\n)+$/);
  expect(text(unzipSync(returned["bo_2_13_work.zip"])["feedback.html"])).toBe(folder.read("out/feedback/2.html"));
  expect(JSON.parse(text(returned["cy_3_14_bot.json"])).feedback).toContain("10 of 10 points");

  await grade("10.yaml");
  expect(folder.read("out/gradebook.csv")).toBe("Student,ID,Grade\nAda,1,10\n");
  expect([await grade("20.yaml"), existsSync(folder.path("out/gradebook.csv"))]).toEqual([
    expect.stringContaining("gradebook.csv was removed"),
    false,
  ]);
});

test.skipIf(process.platform === "win32")(
  "however a regrade is ended, the folder is wholly the old result or wholly the new",
  { tags: "workload" },
  async () => {
    const students = Object.fromEntries(
      Array.from({ length: 60 }, (_, index) => [`class/s${index}.yaml`, "tree: Stop"]),
    );
    const folder = scratch({ "10.yaml": SMALL(10), "20.yaml": SMALL(20), ...students });
    const words = (rubric, out = "out") => ["grade", "class", "--rubric", rubric, "--out", out, "--workers", "1"];
    const visible = (out) => Object.entries(contentsOf(folder.path(out))).filter(([name]) => !name.startsWith("."));
    const draftsNow = () => readdirSync(folder.path("out")).filter((name) => name.startsWith("."));
    async function startRegrade() {
      const dead = draftsNow();
      const run = folder.start(...words("20.yaml"));
      await vi.waitUntil(() => draftsNow().some((name) => !dead.includes(name)), { timeout: 60_000, interval: 2 });
      return run;
    }
    await folder.btlab(...words("10.yaml"));
    const before = visible("out");

    // The signals below may all come before the first write. This comes after every student's files.
    const restoreDisk = interceptDisk(["writeFileSync"], (_name, path) => {
      if (String(path).endsWith("grades.csv")) throw new Error("power cut");
    });
    const failed = await folder.attempt(...words("20.yaml"));
    restoreDisk();
    expect([failed.stderr, visible("out"), draftsNow()]).toEqual([expect.stringContaining("power cut"), before, []]);

    const interrupted = await startRegrade();
    interrupted.child.kill("SIGSTOP");
    expect(await folder.attempt(...words("10.yaml"))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("another btlab is writing here"),
    });
    for (const signal of ["SIGINT", "SIGCONT"]) interrupted.child.kill(signal);
    expect([(await interrupted.ended).status, visible("out"), draftsNow()]).toEqual([130, before, []]);

    const seen = [];
    for (const delay of fc.sample(fc.nat(400), { numRuns: 4, unbiased: true })) {
      const { child, ended } = await startRegrade();
      await sleep(delay);
      child.kill("SIGKILL");
      await ended;
      seen.push(visible("out"));
    }
    await folder.btlab(...words("20.yaml"));
    expect([visible("out"), draftsNow()]).toEqual([
      expect.not.toSatisfy((after) => String(after) === String(before)),
      [],
    ]);
    for (const state of seen) expect([before, visible("out")]).toContainEqual(state);
  },
);

test("Gradescope always gets a valid result, and hidden scores wait for publication", async () => {
  const text = `${RUBRIC}  - { name: Unseen, points: 1, measure: win, atLeast: 1, hiddenSeeds: 1 }\nsecret: only the instructor knows`;
  const rubric = await loadRubricFile(scratch({ "r.yaml": text }).path("r.yaml"), { fallback: shooter });
  const [graded, damaged] = await gradeFiles({ "class/ada.yaml": "tree: Stop", "class/bo.zip": "PK" }, text);
  const visibilities = (setting) => resultsOf(graded, rubric, setting).tests.map(({ visibility }) => visibility);
  expect([visibilities("after_published"), visibilities("visible")]).toEqual([
    ["visible", "visible", "after_published"],
    ["visible", "visible", "visible"],
  ]);
  expect(resultsOf(damaged, rubric, "visible")).toMatchObject({
    tests: [{ name: "Not graded: needs review", score: 0, max_score: 101 }],
    output: expect.stringMatching(/cannot be unzipped.*This is not your score/),
  });
});
