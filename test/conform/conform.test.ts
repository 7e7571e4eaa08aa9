import { describe, expect, test } from "vitest";
import * as mistreevous from "../../examples/mistreevous-adapter.ts";
import { conform } from "../../src/index.ts";
import { engineAdapter } from "../../src/lab/conform/reference.ts";
import * as model from "../assignments/nodes/nodes.ts";
import { scratch, shipped } from "../support/files.ts";

const MODEL = shipped("test/assignments/nodes/nodes.ts");

/** The model solution with one change, and with only this node exported. */
function changed(name, from, to) {
  expect(MODEL).toContain(from);
  return `${MODEL.replace(from, to).replaceAll(/^export /gm, "")}\nexport { ${name} };`;
}
const verdictOn = async (text, options) => (await conform(scratch({ "n.ts": text }).path("n.ts"), options)).nodes[0];

test(
  "a separate implementation agrees, and so does each node's own code in the engine",
  { tags: "workload" },
  async () => {
    const results = [await conform(model), await conform(engineAdapter({}))];
    expect(results.map(({ agrees, nodes }) => [agrees, nodes.length])).toEqual([
      [true, 15],
      [true, 19],
    ]);
  },
);

test("mistreevous differs only where the table of other engines says", { tags: "workload" }, async () => {
  const { nodes } = await conform(mistreevous);
  const table = shipped("docs/semantics.md");
  expect(nodes.filter(({ lines }) => lines.length > 0).map(({ name }) => name)).toEqual(["repeat", "retry"]);
  expect(table).toMatch(/`repeat`, `retry` .*one more tick to end/);
  expect(nodes.filter(({ name }) => !table.includes(`\`${name}\``))).toEqual([]);
});

test.each([
  [
    "selector",
    'selector = reactive("failure")',
    'selector = resuming("failure", false)',
    "results",
    /behaves as memorySelector/,
  ],
  [
    "sequence",
    "later.halt()",
    "later",
    "halting",
    /1\. tick +a:S b:R => R\n.*expected +a:F halt:b => F\n.*but got +a:F => F/,
  ],
  ["memorySequence", "children[at].halt();\n      at = 0;", "children[at].halt();", "halting", /forgets its place/],
  [
    "memorySequence",
    "return (children) => {\n    let at = 0;",
    "let at;\n  return (children) => {\n    at = 0;",
    "results",
    /own state/,
  ],
  ["memorySequence", "at += 1;", "at += at === 4 ? 2 : 1;", "results", /memorySequence\(a, b, c, d, e, f\)\n/],
  ["timeout", "deadline ??= host.seconds + seconds", "deadline ??= seconds", "results", /at 0.05 s/],
  ["randomSelector", "host.random() * pool.length", "host.random() ** 1.2 * pool.length", "results", /equally likely/],
  ["randomSelector", "run ??= memorySelector", "run = memorySelector", "results", /leaves named in the order/],
  [
    "not",
    'if (status === "running") return status;\n      return status ===',
    "for (;;);\n      return status ===",
    "results",
    /n.ts:\d+: it used up its budget/,
  ],
  ["not", "? afterSuccess : afterFailure", "", "results", /n.ts.*must return "success".* returned true/],
  ["retry", "child.halt();\n        left = times;", "child.stop();", "halting", /n.ts:\d+: TypeError/],
])("%s with %j changed to %j has wrong %s", async (name, from, to, aspect, message) => {
  const folder = scratch({ "n.ts": changed(name, from, to) });
  const { agrees, lines, nodes } = await conform(folder.path("n.ts"));
  expect([agrees, nodes[0].results, nodes[0].halting]).toEqual(
    aspect === "results" ? [false, "wrong", "not judged"] : [false, "right", "wrong"],
  );
  expect(lines.join("\n")).toMatch(message);
});

test("a shuffle that is fair only in the long run is told from one that is drawn afresh", async () => {
  const rotating =
    "children.push(children.shift()); if (host.random() < 0.5) children.reverse(); return [...children];";
  const { lines } = await verdictOn(changed("randomSelector", "const pool = [...children];", rotating));
  expect(lines.at(-1)).toMatch(/equally likely|afresh/);
});

test("a fault that shows only in a nest is found, and an engine with no halting can say so", async () => {
  const isLeaf = (node) => !node.isBranch;
  const marked =
    (make) =>
    (...given) => ({ isBranch: true, tick: make(...given).tick, halt() {} });
  const module = {
    sequence: marked(model.sequence),
    not: marked((child) =>
      isLeaf(child) ? model.not(child) : { tick: () => (child.tick() === "success" ? "failure" : "success") },
    ),
  };
  const { nodes } = await conform(module, { halting: false });
  expect(nodes.map(({ halting, results }) => `${results}, ${halting}`).at(-1)).toBe("wrong, not judged");
  expect(nodes.at(-1).lines[0]).toMatch(/^not\((not|sequence)\(a\)\)$/);
  const flat = { selector: marked(model.selector) };
  expect([(await conform(flat)).agrees, (await conform(flat, { halting: false })).agrees]).toEqual([false, true]);
});

test("a tick may be awaited outside the sandbox, and a package may be imported only there", async () => {
  const folder = scratch({
    "node_modules/flip/index.js": 'module.exports = { success: "failure", failure: "success", running: "running" };',
    "n.ts":
      'import flip from "flip";\nconst flipped = (c) => ({ tick: async () => flip[await c.tick()], halt: () => c.halt() });\nexport { flipped as not, flipped as Inverter2 };',
  });
  expect(await folder.attempt("conform", "n.ts")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--trusted"),
  });
  expect((await folder.btlab("conform", "n.ts", "--trusted")).stdout).toContain("1 of 1 node agrees");
});

test("the exported cases can be replayed by their own words alone", async () => {
  const folder = scratch({ "n.ts": `${MODEL.replaceAll(/^export /gm, "")}\nexport { timeout, stepSelector };` });
  await folder.btlab("conform", "n.ts", "--out", "cases.json");
  const { cases } = JSON.parse(folder.read("cases.json"));
  const [wanted, got] = [[], []];
  for (const { steps, trees } of cases) {
    let [step, ticked, halted] = [{ seconds: 0 }];
    const host = {
      get seconds() {
        return step.seconds;
      },
    };
    function build({ children, leaf, options, type }) {
      if (type) return { ...model }[type](type === "timeout" ? build(children[0]) : children.map(build), options, host);
      let status;
      return {
        tick: () => (ticked.push(leaf), (status = step.results[leaf])),
        halt: () => (status === "running" && halted.push(leaf), (status = undefined)),
      };
    }
    const roots = trees.map(build);
    for (step of steps) {
      [ticked, halted] = [[], []];
      got.push(String([roots[step.tree][step.do](), ticked, "|", halted]));
      wanted.push(String([step.status, step.ticked, "|", step.halted]));
    }
  }
  expect([cases.length > 1000, got.join("\n") === wanted.join("\n")]).toEqual([true, true]);
});

describe("--nodes", () => {
  const BOT = `tree:
  selector:
    - sequence: [cooldown: { seconds: 0.99, child: Success }, Stop]
    - memorySequence: [Wait: { seconds: 2 }, MoveToClosestGun: { untilArrived: true }, forever: MoveToClosestEnemy]`;
  async function ticksOn(nodes) {
    const folder = scratch({ "bot.yaml": BOT, "n.ts": nodes ?? "" });
    await folder.btlab("replay", "bot.yaml", "--out", "t.csv", ...(nodes ? ["--nodes", "n.ts"] : []));
    return folder.read("t.csv");
  }

  test("plays as btlab does on right nodes, and does not cover for a missing halt", { tags: "workload" }, async () => {
    const usual = await ticksOn();
    expect(await ticksOn(MODEL)).toBe(usual);
    expect(await ticksOn(MODEL.replace("later.halt()", "later"))).not.toBe(usual);
  });

  test("makes a fault that episode's outcome, with its line", async () => {
    const folder = scratch({ "bot.yaml": BOT, "n.ts": changed("selector, sequence", "return onward;", "null.x;") });
    await folder.btlab("run", "bot.yaml", "--nodes", "n.ts", "--seeds", "1", "--levels", "tutorial", "--out", "r.csv");
    expect(folder.csv("r.csv")).toMatchObject([
      { outcome: "error", detail: expect.stringMatching(/^n.ts:12: TypeError/) },
    ]);
  });
});

test("a class is marked node by node, whatever else is wrong, and nobody chooses their own tests", async () => {
  const two = (text) => `${text.replaceAll(/^export /gm, "")}\nexport { sequence, not };`;
  const folder = scratch({
    "r.yaml": "criteria: [{ name: S, points: 10, node: sequence }, { name: N, points: 1, node: not }]",
    "class/ann_1_1_bot.yaml": "tree: Stop",
    "class/ann_1_2_nodes-1.ts": 'export * from "./parts.ts";',
    "class/ann_1_3_parts.ts": two(MODEL),
    "class/bo_2_4_bot.yaml": "tree: Oops",
    "class/bo_2_5_nodes.ts": two(MODEL.replace("later.halt()", "later")),
    "class/cy_3_6_nodes.ts": `${two(MODEL.replace("continue;", "break;"))}\nexport const supports = (name, options, count) => count === 1;`,
    "class/di_4_7_bot.yaml": "tree: Stop",
    "class/di_4_8_nodes.ts": "export const not = (",
  });
  const { stdout } = await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g");
  expect(folder.csv("g/grades.csv").map(({ score, status }) => `${status} ${score}`)).toEqual([
    "graded 11",
    "invalid 7",
    "invalid 1",
    "graded 0",
  ]);
  expect(folder.read("g/feedback/2.html")).toContain("a:F halt:b");
  expect(folder.read("g/feedback/4.html")).toContain("nodes.ts:1:");
  expect(stdout).toContain("not the code in nodes.ts");
});

const RIGHT_NOT = changed("not", "", "");
const TWO_NODES = "criteria: [{ name: N, points: 1, node: not }, { name: R, points: 2, node: retry }]";

test("nodes are found under another name, and the instructor is told of those that are not", async () => {
  const folder = scratch({ "r.yaml": TWO_NODES });
  await folder.btlab("init", "handout", "--rubric", "r.yaml");
  const stubs = folder.read("handout/nodes.ts");
  const own = MODEL.replaceAll(/^export /gm, "").replace(/^(function|const) not\b/m, "export $&");
  const students = {
    ann: { "ann_nodes.ts": own },
    bo: { "nodes.ts": stubs, "nodes (1).ts": own },
    cy: { "nodes.ts": stubs },
    di: {},
    ed: { "a.ts": own, "b.ts": own },
    fay: {
      "nodes.ts": `${stubs.replace("export function not", "function unused")}\nexport { not } from "./a.ts";`,
      "a.ts": own,
      "b.ts": own,
    },
  };
  for (const [name, files] of Object.entries(students))
    for (const [path, text] of Object.entries({ ...files, "bot.yaml": "tree: Stop" }))
      folder.write(`class/${name}/${path}`, text);
  await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "g");
  expect(folder.csv("g/grades.csv").map(({ reason, score }) => `${score} ${reason}`)).toEqual([
    "1 the nodes in ann_nodes.ts were marked",
    "1 the nodes in nodes (1).ts were marked",
    "0 ",
    "0 no nodes.ts was handed in",
    " several files could be its nodes: a.ts and b.ts",
    "1 ",
  ]);
  expect(folder.read("g/feedback/cy.html")).toMatch(/R and N: 3 points to gain.*Replace each stub/);
  expect((await folder.btlab("grade", "class/bo/bot.yaml", "--rubric", "r.yaml")).stdout).toContain("\n1 of 3 points");

  // A helper that comes late is imported by the module, and does not take its place.
  folder.write("late/fay/a.ts", `${own}\nexport { retry };`);
  folder.write("late/fay/c.ts", "export const timeout = 3;");
  await folder.btlab("grade", "g", "--late", "late");
  expect(folder.csv("g/grades.csv").at(-1)).toMatchObject({ score: "1", reason: "" });
});

test("in a handout, a node that the rubric asks for must be exported", async () => {
  const folder = scratch({ "r.yaml": TWO_NODES, "n.ts": RIGHT_NOT });
  await folder.btlab("init", "mine", "--rubric", "r.yaml");
  folder.write("mine/nodes.ts", RIGHT_NOT);
  const { status, stdout } = await folder.attempt("conform", "mine/nodes.ts");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/retry +not exported\n\n1 of 2 nodes/)]);
  expect((await folder.btlab("conform", "n.ts")).stdout).toMatch(/It does not export sequence, .*retry.*\n1 of 1/);
});

test("a run that goes wrong only after others is laid to the module's variables", async () => {
  const { lines } = await verdictOn(`let failures = 0;
export const retry = (child, { times }) => ({
  tick() {
    const status = child.tick();
    if (status === "running" || (status === "failure" && ++failures < times)) return "running";
    failures = 0;
    return status;
  },
  halt() { child.halt(); failures = 0; },
});`);
  expect(lines.at(-1)).toContain("only after other runs");
});

test("a throw in one script does not hide a shorter counterexample in a later one", async () => {
  const { lines } = await verdictOn(`export const succeed = (child) => ({
  tick() {
    const status = child.tick();
    if (status === "failure") throw new Error("oops");
    return status;
  },
  halt: () => child.halt(),
});`);
  expect(lines.slice(1)).toEqual([expect.stringMatching(/1\. tick +expected +a:F/), expect.stringContaining("oops")]);
});
