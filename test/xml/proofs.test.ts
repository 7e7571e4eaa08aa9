// What diff, pin and rules make of dialects, the blackboard, Nav2's nodes, and nodes that btlab does not know.
import { describe, expect, test } from "vitest";
import { diff } from "../../src/index.ts";
import { scratch } from "../support/files.ts";
import { caseOf, diffOf, model, NONE, tree, V3, xml } from "./files.ts";

const [SAME, DIFFER, UNDECIDED] = [0, 1, 4];
const both = (make, first, second) => [make(first), make(second)];

describe("dialects", () => {
  const twice = (format) => [
    xml('<Repeat num_cycles="2"><A/></Repeat>', "", format),
    xml("<Sequence><A/><A/></Sequence>", "", format),
  ];
  const ROUND = "<RoundRobin><A/><B/></RoundRobin>";

  test("are asked for where they change the answer, and only there", async () => {
    expect(await diffOf(...twice(NONE))).toMatchObject({
      status: UNDECIDED,
      stdout: expect.stringContaining("With cpp4, they differ. With cpp3, they are the same."),
    });
    expect((await diffOf(...twice(NONE), "--dialect", "cpp3")).status).toBe(SAME);
    expect((await diffOf(...twice(V3))).status).toBe(SAME);
    expect((await diffOf(ROUND, ROUND.replace("B", "C"))).status).toBe(DIFFER);
  });

  test("a trace, a rule and pin ask too", async () => {
    const traced = { script: { A: "S", B: "S" }, expect: ["A:S => S", "B:S => S"] };
    expect((await caseOf(ROUND, traced)).stdout).toContain("With nav2-rolling, it fails. With nav2-jazzy, it passes.");
    expect((await caseOf(ROUND, { ...traced, dialect: "nav2-jazzy" })).status).toBe(0);
    const rule = { never: "Round fails", assume: ["A never fails", "B never fails"] };
    expect((await caseOf(ROUND.replace(">", ' name="Round">'), rule)).stdout).toContain("With nav2-jazzy, it holds.");
    const folder = scratch({ "t.xml": xml(ROUND) });
    expect((await folder.attempt("pin", "t.xml")).status).toBe(UNDECIDED);
    await folder.btlab("pin", "t.xml", "--dialect", "nav2-jazzy");
    expect(folder.read("t.spec.yaml")).toContain("dialect: nav2-jazzy");
  });

  test.each([
    ["<SequenceStar><A/></SequenceStar>", "BehaviorTree.CPP 3.8"],
    ['<A _skipIf="x"/>', "BehaviorTree.CPP 4.10"],
    ["<A/>", "BehaviorTree.CPP 4.10 or BehaviorTree.CPP 3.8"],
    ['<RoundRobin wrap_around="true"><A/></RoundRobin>', "Nav2 Rolling"],
    ["<PipelineSequence><SequenceStar><A/></SequenceStar></PipelineSequence>", "Nav2 Humble"],
    ['<Action ID="Sleep" msec="5"/>', "BehaviorTree.CPP 4.10 or BehaviorTree.CPP 3.8"],
  ])("%s is for %s", async (body, library) => {
    expect((await diffOf(xml(body, "", NONE), xml(body, "", NONE))).stdout).toContain(`- ${library} loads`);
  });

  test("the library takes one, and refuses a name that is none", async () => {
    const [first, second] = twice(NONE);
    const folder = scratch({ "a.xml": first, "b.xml": second });
    const run = (dialect) => diff(folder.path("a.xml"), folder.path("b.xml"), { dialect });
    expect((await run("cpp3")).verdict).toBe("proved");
    await expect(run("nav2-jazy")).rejects.toThrow("Did you mean nav2-jazzy?");
  });
});

describe("the blackboard", () => {
  const skipping = (test) => `<A _skipIf="${test}"/>`;
  const setting = (code) => `<Sequence><Script code="${code}"/><A to="{x}"/></Sequence>`;
  const OUTPUT = model('<Action ID="Look"><output_port name="seen"/></Action>');

  test.each([
    [skipping("x > 3"), skipping("3 < x"), SAME],
    [skipping("x > 3"), skipping("x >= 4"), DIFFER],
    [skipping("x > 3 && x > 2"), skipping("x > 3"), SAME],
    [skipping("!(a && b)"), skipping("!a || !b"), SAME],
    [skipping("f"), skipping("f == true"), SAME],
    [skipping("m == 'a' && m != 'b'"), skipping("m == 'a'"), SAME],
    [skipping("x == y"), skipping("x == z"), DIFFER],
    [skipping("x + 1 > 3"), skipping("x > 2"), UNDECIDED],
    [skipping("x"), '<A _while="!x"/>', DIFFER],
    [setting("x := 1"), setting("x := 2"), DIFFER],
    [setting("x := 1; y := 2"), setting("y := 2; x := 1"), SAME],
    [setting("x := a"), setting("x := b"), DIFFER],
    ['<Repeat num_cycles="{n}"><A/></Repeat>', '<Repeat num_cycles="{n}"><Sequence><A/></Sequence></Repeat>', SAME],
    ['<Repeat num_cycles="{n}"><A/></Repeat>', '<Repeat num_cycles="2"><A/></Repeat>', DIFFER],
    ['<Delay delay_msec="{t}"><A/></Delay>', '<Delay delay_msec="{t}"><B/></Delay>', DIFFER],
    [
      '<Switch2 variable="{m}" case_1="a" case_2="b"><A/><B/><C/></Switch2>',
      '<Switch2 variable="{m}" case_1="b" case_2="a"><B/><A/><C/></Switch2>',
      SAME,
    ],
    [
      '<LoopInt queue="1;2" value="{v}"><A to="{v}"/></LoopInt>',
      '<LoopInt queue="1;3" value="{v}"><A to="{v}"/></LoopInt>',
      DIFFER,
    ],
    [
      ...both(
        (guard) => xml(`<Sequence><Script code="s := 0"/><Look seen="{s}"/><A ${guard}/></Sequence>`, OUTPUT),
        '_skipIf="s == 5"',
        "",
      ),
      DIFFER,
    ],
    // The tree reads y before it creates it, so the host writes it, and may do so again.
    [
      ...both(
        (end) => `<Sequence><A _skipIf="y == 9"/><RunOnce><Script code="y := 1"/></RunOnce>${end}</Sequence>`,
        '<B _skipIf="y != 1"/>',
        "<B/>",
      ),
      DIFFER,
    ],
  ])("%s against %s", async (first, second, status) => {
    expect((await diffOf(first, second)).status).toBe(status);
  });

  test("a key that the tree creates is its own, and a proof says so", async () => {
    const { stdout } = await diffOf(
      ...both((value) => `<Sequence><Script code="k := ${value}"/><A _skipIf="k == 0"/></Sequence>`, 1, 2),
    );
    expect(stdout).toMatch(/are the same[^]*Nothing outside the tree uses "k"/);
  });

  test("pin gives the inputs that it needs, and names what throws or is dead", async () => {
    const body = `<Fallback><IfThenElse><A _skipIf="x &lt; 0.5"/><B/></IfThenElse><Sequence _while="m == 'a'">\n<C _skipIf="m != 'b'"/></Sequence></Fallback>`;
    const folder = scratch({ "t.xml": xml(body) });
    const { stdout } = await folder.btlab("pin", "t.xml");
    expect(stdout).toContain("IfThenElse can throw, since its test was skipped.");
    expect(stdout).toContain("t.xml:3: C can never be ticked.");
    await folder.btlab("test", "t.spec.yaml", "--min-coverage", "100");
    folder.write("t.xml", xml(body.replace("&lt;", "&gt;")));
    expect((await folder.attempt("test", "t.spec.yaml")).status).toBe(1);
  });

  test("a wrong blackboard fails, and --update mends it", async () => {
    const spec =
      "bot: t.xml\ncases:\n  - name: counts\n    inputs: [{ n: 1 }]\n    blackboard:\n    - { n: 2 }\n    - { n: 9 }\n    expect: [=> S, => S]\n";
    const folder = scratch({ "t.xml": xml('<Script code="n += 1"/>'), "s.yaml": spec });
    expect((await folder.attempt("test", "s.yaml")).stdout).toMatch(
      /after tick 2\n +expected +\{ n: 9 \}\n +actual +\{ n: 3 \}/,
    );
    await folder.btlab("test", "s.yaml", "--update");
    expect(folder.read("s.yaml")).toContain("[ { n: 2 }, { n: 3 } ]\n    expect");
  });

  test("a throw fails a trace that does not expect it, and the reverse", async () => {
    expect((await caseOf('<Script code="x = 1"/>', { expect: ["=> S"] })).stdout).toContain(
      "Script throws, since the blackboard has no key x.",
    );
    expect((await caseOf('<Script code="x := 1"/>', { expect: [], throws: true })).status).toBe(1);
  });
});

describe("Nav2", () => {
  const piped = (gate) => `<PipelineSequence>${gate}<Follow/></PipelineSequence>`;
  const rated = (hz) => piped(`<RateController hz="${hz}"><Plan/></RateController>`);

  test("a rate counts the user's own ticks", async () => {
    expect((await diffOf(rated(1), rated(2))).stdout).toContain("has 11 ticks");
    expect((await diffOf(rated(1), rated(2), "--tick-seconds", "0.01")).stdout).toContain("has 51 ticks");
    expect((await diffOf(rated(0.333), rated(0.333).replace("<Plan/>", "<Sequence><Plan/></Sequence>"))).status).toBe(
      SAME,
    );
  });

  test.each(["DistanceController", "SpeedController", "GoalUpdatedController"])(
    "%s may be due or not",
    async (name) => {
      const gated = piped(`<${name}><Plan/></${name}>`);
      const script = { Plan: "S", Follow: "R", [`${name} is due`]: "FS", [`${name} has a pose`]: "S" };
      expect(
        (await caseOf(gated, { script, expect: ["Plan:S Follow:R => R", "Follow:R => R", "Plan:S Follow:R => R"] }))
          .status,
      ).toBe(0);
      expect((await diffOf(gated, piped("<Sequence><Plan/></Sequence>"))).status).toBe(DIFFER);
      expect((await diffOf(gated, gated.replace("<Plan/>", "<Sequence><Plan/></Sequence>"))).status).toBe(SAME);
    },
  );

  test("two gates with other ports are never called the same", async () => {
    const far = (distance) => piped(`<DistanceController distance="${distance}"><Plan/></DistanceController>`);
    expect((await diffOf(far(1), far(2))).status).toBe(UNDECIDED);
  });

  test("a pause leads through its children in turn", async () => {
    const script = {
      A: "R",
      B: "R",
      C: "S",
      D: "S",
      "PauseResumeController is asked to pause": "FSF",
      "PauseResumeController is asked to resume": "FS",
    };
    const lines = ["A:R => R", "halt:A C:S => R", "B:R => R", "halt:B D:S => R", "A:R => R"];
    expect(
      (await caseOf("<PauseResumeController><A/><B/><C/><D/></PauseResumeController>", { script, expect: lines }))
        .status,
    ).toBe(0);
  });

  test("where plain and stateful actions part, the user chooses", async () => {
    const pair = [piped("<Plan/>"), piped("<Sequence><Plan/></Sequence>")];
    expect((await diffOf(...pair)).status).toBe(UNDECIDED);
    expect((await diffOf(...pair, "--actions", "plain")).status).toBe(SAME);
    expect((await diffOf(...pair, "--actions", "stateful")).status).toBe(DIFFER);
  });

  test("a condition with a memory is not taken to keep its value", async () => {
    const asking = (leaves) => piped(`<Fallback>${leaves}</Fallback>`);
    expect((await diffOf(asking("<GoalReached/><GoalReached/>"), asking("<GoalReached/>"))).status).toBe(SAME);
    expect((await diffOf(asking("<GoalUpdated/><GoalUpdated/>"), asking("<GoalUpdated/>"))).status).toBe(DIFFER);
  });
});

describe("a node that btlab does not know", () => {
  const under = (body, port = "") => `<Sequence><Every${port}>${body}</Every><Z/></Sequence>`;
  const EVERY = `import type { XmlNodeDefinition } from "btlab";
export const Every: XmlNodeDefinition<{ count: number }> = {
  kind: "decorator",
  memory: { count: 0 },
  tick(node) {
    if (node.childStatus() !== "running") node.memory.count = (node.memory.count + 1) % node.number("n")!;
    return node.memory.count === 0 ? node.tickChild() : "failure";
  },
};`;

  test.each([
    [under("<Sequence><A/><B/></Sequence>"), under("<Sequence><A/><Sequence><B/></Sequence></Sequence>"), SAME],
    [under("<A/>"), under("<B/>"), DIFFER],
    [under("<Sequence><A/><B/></Sequence>"), under("<Fallback><A/><B/></Fallback>"), DIFFER],
    [under("<A/>"), under("<Inverter><A/></Inverter>"), UNDECIDED],
    [under("<A/>"), under("<A/>", ' n="2"'), UNDECIDED],
    [under("<A/>"), "<Sequence><A/><Z/></Sequence>", UNDECIDED],
    ["<Mine><A/><B/></Mine>", "<Mine><A/><C/></Mine>", DIFFER],
    [
      '<Sequence><SubTree ID="Gone"/><A/></Sequence>',
      '<Sequence><SubTree ID="Gone"/><Sequence><A/></Sequence></Sequence>',
      SAME,
    ],
    ['<SubTree ID="Gone" to="{a}"/>', '<SubTree ID="Gone" to="{b}"/>', DIFFER],
  ])("%s against %s", async (first, second, status) => {
    expect((await diffOf(first, second)).status).toBe(status);
  });

  test("a difference beneath it is said to depend on it", async () => {
    expect((await diffOf(under("<A/>"), under("<B/>"))).stdout).toMatch(
      /differ, if Every can do as shown[^]*Every ticks its child/,
    );
  });

  test("is pinned by a script of its own, even in a nest of them", async () => {
    const folder = scratch({ "t.xml": xml(`<Mine>${"<Mine><A/><Every><B/></Every><C/></Mine>".repeat(4)}</Mine>`) });
    expect((await folder.btlab("pin", "t.xml")).stdout).toContain("btlab does not know Mine and Every");
    await folder.btlab("test", "t.spec.yaml", "--min-coverage", "100");
  });

  test("gets a full answer from the user's code", async () => {
    const folder = scratch({
      "nodes.ts": EVERY,
      "one.xml": xml(under("<A/>", ' n="1"')),
      "three.xml": xml(under("<A/>", ' n="3"')),
      "bare.xml": xml("<Sequence><A/><Z/></Sequence>"),
    });
    await folder.btlab("diff", "one.xml", "bare.xml", "--nodes", "nodes.ts");
    expect((await folder.attempt("diff", "one.xml", "three.xml", "--nodes", "nodes.ts")).status).toBe(DIFFER);
    await folder.btlab("pin", "three.xml", "--nodes", "nodes.ts", "--out", "specs/p.yaml");
    expect(folder.read("specs/p.yaml")).toMatch(/nodes: \.\.\/nodes.ts[^]*- => F\n +- => F\n +- A:/);
    await folder.btlab("test", "specs", "--min-coverage", "100");
  });

  test("whose code throws is named, and check never runs that code", async () => {
    const nodes = 'export const Every = { kind: "decorator", tick: (node) => node.tickChild(3) };';
    expect((await caseOf(under("<A/>"), { nodes: "n.ts", can: "Z" }, { "n.ts": nodes })).stdout).toContain(
      "Every cannot be explored: it has no child 3.",
    );
    const folder = scratch({
      "t.xml": xml("<A/>"),
      "n.ts": "throw new Error('ran')",
      "s.yaml": "bot: t.xml\nnodes: n.ts\ncases: [can: A]",
    });
    await folder.btlab("check", "s.yaml");
    expect((await folder.attempt("test", "s.yaml")).stderr).toContain("ran");
  });

  test("a subtree and a model can come from files that the user names", async () => {
    const folder = scratch({
      "t.xml": xml('<ReactiveSequence><Ok/><SubTree ID="Go"/></ReactiveSequence>'),
      "lib/go.xml": `<root>${tree("Go", "<Drive/>")}</root>`,
      "lib/model.xml": `<root>${model('<Condition ID="Ok"/>')}</root>`,
      "specs/s.yaml":
        "bot: ../t.xml\ninclude: [../lib/go.xml, ../lib/model.xml]\ncases: [{ never: Drive, while: Ok fails }]",
    });
    await folder.btlab("test", "specs");
    await folder.btlab(
      "pin",
      "t.xml",
      "--include",
      "lib/go.xml",
      "--include",
      "lib/model.xml",
      "--out",
      "specs/p.yaml",
    );
    expect((await folder.btlab("test", "specs/p.yaml", "--coverage")).stdout).toMatch(/Go: Drive[^]*100%/);
    expect((await folder.attempt("check", "t.xml", "--include", "none.xml")).stderr).toContain(
      "none.xml: error: there is no such file",
    );
  });
});

describe("a rule's assumptions", () => {
  const BODY = "<Fallback><Sequence><Spin/><Wait/></Sequence><Abort/></Fallback>";

  test.each([
    [undefined, 1],
    ["Spin never fails", 1],
    [["Spin never fails", "Wait always succeeds"], 0],
  ])("%j", async (assume, status) => {
    expect((await caseOf(BODY, { never: "Abort", assume })).status).toBe(status);
  });

  test("are about the leaf, where a branch is labelled with its name", async () => {
    const body = '<Fallback name="Plan"><Valid/><Plan/></Fallback>';
    expect((await caseOf(body, { never: "Plan", assume: "Valid never fails" })).status).toBe(0);
  });

  test("hold in btlab's own trees too", async () => {
    const spec =
      "cases: [{ leaves: { actions: [A, B] }, tree: { selector: [A, B] }, never: B, assume: A never fails }]";
    expect((await scratch({ "s.yaml": spec }).btlab("test", "s.yaml")).stdout).toBe("1 passed, 0 failed\n");
  });

  test.each([
    ["Spin fails", /write it as "Spin never fails"/],
    ["Spn never fails", /Did you mean Spin/],
    [["Spin always fails", "Spin never fails"], /no result that it can have/],
  ])("%j is refused", async (assume, message) => {
    expect((await caseOf(BODY, { never: "Abort", assume })).stderr).toMatch(message);
  });
});

describe("what a file does not show is not taken to be the same", () => {
  const rate = (hz) => `<PipelineSequence><RateController hz="${hz}"><A/></RateController><B/></PipelineSequence>`;

  test.each([
    [10, 15],
    [20, 100],
    [1, 1.05],
  ])("rates of %s and %s Hz, which fall in one tick", async (first, second) => {
    expect((await diffOf(rate(first), rate(second), "--dialect", "nav2-jazzy")).status).toBe(UNDECIDED);
  });

  test("the goal that Nav2's nodes read with no port", async () => {
    const watching = (key) =>
      xml(`<SubTree ID="Sub" goal="{${key}}"/>`, tree("Sub", "<Sequence><GoalUpdated/><A/></Sequence>"));
    expect((await diffOf(...both(watching, "g1", "g2"), "--dialect", "nav2-jazzy")).status).toBe(UNDECIDED);
  });

  test("a key that only one of the trees creates", async () => {
    const setting = (op) => `<Sequence><Script code="k${op}1"/><A _skipIf="k==2"/></Sequence>`;
    expect((await diffOf(...both(setting, ":=", "="))).stdout).toContain('The host writes "k" before the first tick');
  });
});

test("sums that btlab cannot compare are named as the cause, and the leaves are not", async () => {
  const asking = (code) => xml(`<ScriptCondition code="${code}"/>`);
  const { stdout } = await diffOf(asking("x + y > 2"), asking("y + x > 2"));
  expect(stdout).toMatch(/^Undecided.*\nbtlab found no values for which 2 < \(x \+ y\) and 2 >= \(y \+ x\), and/);
});
