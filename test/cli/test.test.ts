import sax from "sax";
import { expect, test } from "vitest";
import { scratch } from "../support/files.ts";

const FAILING = `cases:
  # keep me
  - name: a <b> & "c"
    tree: { selector: [Attack, Patrol] }
    script: { Attack: FR, Patrol: R }
    expect:
      - attack:f  patrol:r => r
      - Attack:R => R   # and me
  - name: empty
    tree: { not: A }
    script: { A: SF }
    expect: []
  - { name: inline, tree: A, script: { A: S }, expect: ["A:F => F"] }
`;

test("a failure shows the case, its line, the tick and the tree, and goes into the JUnit report", async () => {
  const folder = scratch({ "spec.yaml": FAILING });
  const { status, stdout } = await folder.attempt("test", "spec.yaml", "--junit", "report.xml");
  expect(status).toBe(1);
  expect(stdout).toContain(`FAIL a <b> & "c" (spec.yaml:8)
  tick 2
    expected  Attack:R => R
    actual    Attack:R halt:Patrol => R

  selector   R
  ├─ Attack  R
  └─ Patrol  halted
`);
  expect(stdout).toMatch(/\n0 passed, 3 failed\n$/);
  expect(folder.read("report.xml")).toContain(
    '<testsuite name="spec.yaml" tests="3" failures="3" errors="0"><testcase name="a &lt;b> &amp; &quot;c&quot;"',
  );
});

test.each(["\n", "\r\n"])("--update changes only the traces (%j)", async (newline) => {
  const folder = scratch({ "spec.yaml": FAILING.replaceAll("\n", newline) });
  expect(await folder.btlab("test", "spec.yaml", "--update")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/3 passed, 0 failed\n$/),
  });
  const updated = FAILING.replace("Attack:R => R", "Attack:R halt:Patrol => R")
    .replace("expect: []", "expect:\n      - A:S => F\n      - A:F => S")
    .replace('"A:F => F"', '"A:S => S"');
  expect(folder.read("spec.yaml")).toBe(updated.replaceAll("\n", newline));
});

test("cases on a bot's file say what was missed, and which leaf has no script", async () => {
  const folder = scratch({
    "sub/bot.yaml": "tree: Stop\nsubtrees: {Heal: {sequence: [HealthLow, MoveToClosestHealth]}}",
    "sub/spec.yaml": `cases:
      - { name: a, bot: bot.yaml, level: tutorial, seeds: 2, expect: win }
      - { name: b, bot: bot.yaml, level: tutorial, seeds: 2, expect: { health: { min: 1000 }, kills: { meanMin: 1 } } }
      - { name: c, bot: bot.yaml, subtree: heal, script: { HealthLow: S }, expect: ["=> S"] }`,
  });
  const { stdout } = await folder.attempt("test", "sub/spec.yaml");
  expect(stdout).toContain("outcome: 2 of 2 episodes missed; expected win, but tutorial seed 0 gave timeout");
  expect(stdout).toContain("FAIL b (sub/spec.yaml:3)\n  kills: expected a mean of at least 1, but it was 0\n");
  expect(stdout).toContain("tick 1: MoveToClosestHealth was ticked, but has no script");
});

test.each([
  ["cases: [{name: a, tree: Shoot, script: {Shoot: S, secnod: F}, expect: []}]", /no leaf called "secnod"/],
  ["cases: [{name: a, bot: idle, level: tutorial, seeds: 1, expect: won}]", /Did you mean win/],
  ["cases: []", /spec.yaml:1:8: error: cases must not be empty/],
  ["cases: [{name: a, tree: A, script: {A: SX}, expect: []}]", /spec.yaml:1:40: .*letters S, F, R and K/],
  ["cases: [{name: a, bot: studnt, expect: []}]", /spec.yaml:1:24: .*Did you mean student/],
])("%s is an error", async (text, message) => {
  expect(await scratch({ "spec.yaml": text }).attempt("test", "spec.yaml")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("check exits 0 on warnings, and knows each kind of file", async () => {
  const { status, stdout } = await scratch({ "spec.yaml": FAILING }).btlab("check", "student", "tutorial", "spec.yaml");
  expect(status).toBe(0);
  expect(stdout).toMatch(/student.yaml: ok, with 7 warnings\ntutorial: ok\nspec.yaml: ok\n$/);
});

/** The names of the elements, if it is well-formed XML. */
function elementsOf(xml) {
  const names = [];
  expect(xml).not.toMatch(/\]\]>|[^\P{Cc}\n]|[\uFFFE\uFFFF]/u);
  Object.assign(sax.parser(true), {
    onopentag: ({ name }) => names.push(name),
    onerror(error) {
      throw error;
    },
  })
    .write(xml)
    .close();
  return names;
}

test.each([
  [
    "any text in a failure",
    'cases: [{name: "\\uFFFF\\e", tree: {Success: {name: "x]]>y\\0"}}, expect: ["=> F"]}]',
    1,
    "failure",
  ],
  ["a spec that does not load", "cases: [{name: <a>]]>", 2, "error"],
])("the JUnit report is valid with %s", async (_, text, status, element) => {
  const folder = scratch({ "spec.yaml": text });
  expect((await folder.attempt("test", "spec.yaml", "--junit", "report.xml")).status).toBe(status);
  expect(elementsOf(folder.read("report.xml"))).toEqual(["testsuites", "testsuite", "testcase", element]);
});

test("a mean that meets its bound exactly holds, and a near miss shows its digits", async () => {
  const spec = (bounds) => `  - {name: a, bot: student, level: tutorial, seeds: 10, expect: {seconds: {${bounds}}}}\n`;
  const folder = scratch({
    "spec.yaml": `cases:\n${spec("meanMin: 61.115, meanMax: 61.115")}${spec("meanMax: 61.11499")}`,
  });
  expect((await folder.attempt("test", "spec.yaml")).stdout).toMatch(
    /at most 61.11499, but it was 61.115\n\n1 passed, 1 failed\n$/,
  );
});
