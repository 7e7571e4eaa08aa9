// "The same" and "proved" must be true of the program that runs a tree, whose leaves and clock btlab does not know.
import { PLAYER } from "../support/game.ts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError, shooter } from "../../src/index.ts";
import { diffSubjects } from "../../src/lab/diff.ts";
import { subjectOf } from "../../src/load/subject.ts";
import { openXml } from "../../src/load/xml-tree.ts";
import { scratch } from "../support/files.ts";
import { changesTo, print, xmlFile } from "./xml-files.ts";

const open = async (text) => subjectOf("t.xml", (await openXml(PLAYER, "t.xml", text, undefined, "never")).bot);
const verdictOn = async (...texts) =>
  diffSubjects(shooter, await Promise.all(texts.map(open)), { limit: 5000 }).verdict;

/** Each is read off the library's parser, and none from btlab. */
const HARMLESS = {
  "a label or a description": ({ attribute, node }) =>
    attribute === "_description" || (attribute === "name" && !node.tag.endsWith("_port")),
  "a fraction after a whole number, which the library does not read": ({ how }) => /^msec=120\.0$/.test(how),
  "a tree that nothing uses": ({ node, path }) => [...path, node].some(({ attributes }) => attributes.ID === "Unused"),
  "a part of the model that gives no default": ({ attribute, node, path }) =>
    isInModel([...path, node]) &&
    (attribute ? !(["ID", "name", "default"].includes(attribute) && hasDefault(node)) : !hasDefault(node)),
  "a dollar before a key, in version 3": ({ attribute, how, node, path: [root] }) =>
    versionOf(root) === "3" && how === `${attribute}=$${node.attributes[attribute]}` && node.tag !== "SubTree",
  "an attribute of a subtree's use that gives it no key that it uses": ({ attribute, node, path: [root] }) => {
    const format = versionOf(root);
    const ignored = { 4: "__shared_blackboard", 3: "_autoremap" }[format];
    const isShared = format === "3" && node.attributes.__shared_blackboard && attribute !== "__shared_blackboard";
    return node.attributes.ID === "Inner" && attribute && ([ignored, "odd", "_odd"].includes(attribute) || isShared);
  },
};
const versionOf = (root) =>
  root && (root.attributes.BTCPP_format ?? (print(root).includes("<SubTreePlus") ? "3" : undefined));
const isInModel = (path) => path.some(({ tag }) => tag === "TreeNodesModel");
const hasDefault = ({ attributes, children }) => "default" in attributes || children.some(hasDefault);

test("after a change to one element or attribute, diff says that a file is the same only if the change is harmless", async () => {
  const counts = { proved: 0, refuted: 0, undecided: 0 };
  await fc.assert(
    fc.asyncProperty(xmlFile, fc.array(fc.noBias(fc.nat()), { minLength: 12, maxLength: 12 }), async (file, picks) => {
      const changes = changesTo(file);
      for (const change of picks.map((pick) => changes[pick % changes.length])) {
        const verdict = await verdictOn(print(file), print(change.changed)).catch((error) => {
          if (!(error instanceof InputError)) throw error;
        });
        if (verdict) counts[verdict]++;
        const isHarmless = Object.values(HARMLESS).some((holds) => holds(change));
        expect(verdict === "proved" && !isHarmless, `${change.how} on ${print(change.node)} in\n${print(file)}`).toBe(
          false,
        );
      }
    }),
    { numRuns: 60, endOnFailure: true },
  );
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(40);
});

const xml = (body, rest = "", format = ' BTCPP_format="4"') =>
  `<root${format} main_tree_to_execute="M"><BehaviorTree ID="M">${body}</BehaviorTree>${rest}</root>`;
const sub = (body) => `<BehaviorTree ID="S">${body}</BehaviorTree>`;
const model = (body) => `<TreeNodesModel>${body}</TreeNodesModel>`;
const pair = (make, first, second) => [make(first), make(second)];
const shared = (rest) => pair((use) => xml(`<SubTree ID="S"${use}/>`, rest), ' _autoremap="true"', "");
const INPUT = model('<Action ID="A"><input_port name="to"/></Action>');
const conditions = (ports) => model(["C", "D"].map((id) => `<Condition ID="${id}">${ports}</Condition>`).join(""));
const swapped = (rest) =>
  pair((order) => xml(`<Sequence>${order}<A/></Sequence>`, rest), '<C at="{x}"/><D/>', '<D/><C at="{x}"/>');
const [V3, NONE] = [' BTCPP_format="3"', ""];

describe("diff", () => {
  test.each([
    [
      "inside a subtree of no known version",
      pair((leaf) => xml('<SubTree ID="S" a="b"/>', sub(leaf), NONE), "<A/>", "<B/>"),
    ],
    ["inside a SubTreePlus", pair((leaf) => xml('<SubTreePlus ID="S"/>', sub(leaf), NONE), "<A/>", "<B/>")],
    ["inside a tree that is used as a leaf", pair((leaf) => xml('<Action ID="S"/>', sub(leaf), V3), "<A/>", "<B/>")],
    ["in the key that SetBlackboard writes", shared(sub('<SetBlackboard output_key="k" value="1"/>'))],
    [
      "in the key of a default",
      shared(sub("<A/>") + model('<Action ID="A"><input_port name="to" default="{k}"/></Action>')),
    ],
    ["in the key of a bare =", shared(sub('<A to="="/>'))],
    ["in the keys of a subtree that is elsewhere", shared("")],
    [
      "in a constant that is overwritten",
      pair(
        (key) => xml('<SubTree ID="S" a="x" b="x"/>', sub(`<Sequence><B out="{a}"/><A to="{${key}}"/></Sequence>`)),
        "a",
        "b",
      ),
    ],
    [
      "in a constant that a script may overwrite",
      pair((key) => xml('<SubTree ID="S" a="x" b="x"/>', sub(`<A to="{${key}}" _post="a:=1"/>`) + INPUT), "a", "b"),
    ],
    ["in a dollar, which version 4 takes as text", pair((to) => xml(`<A to="${to}"/>`), "{k}", "${k}")],
    ["in a key of the root's", pair((to) => xml(`<A to="${to}"/>`), "{k}", "{@k}")],
    [
      "in braces that version 3 takes for a part of the key",
      pair((to) => xml(`<SubTree ID="S" a="${to}"/>`, sub('<A to="{a}"/>'), V3), "k", "{k}"),
    ],
    ["in the order of conditions that write", swapped(conditions('<output_port name="at"/>'))],
    ["in the order of conditions that may write", swapped(conditions(""))],
    ["in whether an action is reset", pair((tag) => xml(`<${tag}><A/><B/></${tag}>`), "Sequence", "IfThenElse")],
    [
      "in whether a running test is reset",
      [
        xml("<WhileDoElse><A/><B/></WhileDoElse>"),
        xml('<WhileDoElse><SubTree ID="S"/><B/></WhileDoElse>', sub("<A/>")),
      ],
    ],
    ["of less than a tick", pair((msec) => xml(`<Sleep msec="${msec}"/>`), 980, 1020)],
    ["in how a number is written", pair((msec) => xml(`<Sleep msec="${msec}"/>`), "1e3", 1000)],
    ["in a node of version 3's own called Sleep", [xml('<Sleep msec="0"/>', "", V3), xml("<AlwaysSuccess/>", "", V3)]],
    [
      "that a failed action makes by writing a key",
      pair(
        (end) => xml(`<Fallback><C at="{x}"/><A out="{x}"/>${end}</Fallback>`, conditions('<input_port name="at"/>')),
        "",
        '<C at="{x}"/>',
      ),
    ],
  ])("does not pass over a difference %s", async (_, texts) => {
    expect(await verdictOn(...texts)).toMatch(/refuted|undecided/);
  });

  test.each([
    ["conditions that only read", swapped(conditions('<input_port name="at"/>'))],
    [
      "a constant that is only read",
      [xml('<SubTree ID="S" a="home"/>', sub('<A to="{a}"/>') + INPUT), xml('<A to="home"/>', INPUT)],
    ],
    [
      "a subtree with its keys remapped",
      [xml('<SubTree ID="S" a="{k}"/>', sub('<A to="{a}"/>')), xml('<A to="{k}"/>')],
    ],
    [
      "a default that is written out",
      pair((port) => xml(`<A${port}/>`, INPUT.replace("/>", ' default="1"/>')), "", ' to="1"'),
    ],
    [
      "a condition as a test",
      pair((tag) => xml(`<${tag}><C/><B/></${tag}>`, conditions("")), "Sequence", "IfThenElse"),
    ],
    [
      "a change beside a duration of less than a tick",
      pair((leaf) => xml(`<Sequence><Sleep msec="10"/>${leaf}</Sequence>`), "<A/>", "<Sequence><A/></Sequence>"),
    ],
    [
      "a label beside a subtree that cannot be ticked",
      pair((label) => xml(`<Sequence${label}><SubTreePlus ID="S"/></Sequence>`, sub("<A/>"), NONE), "", ' name="x"'),
    ],
  ])("still proves %s", async (_, texts) => {
    expect(await verdictOn(...texts)).toBe("proved");
  });

  test.each([
    ["a key that only the host writes", (leaf) => `sequence: [Is: { key: alarm }, ${leaf}]`, "A", "B", 1],
    ["less than a tick", (time) => `Wait: { seconds: ${time} }`, 1, 1.02, 4],
    [
      "the order of a fresh action and a running one",
      (order) => `parallel: [${order}]`,
      "A, stepSequence: [Success, A]",
      "stepSequence: [Success, A], A",
      1,
    ],
  ])("in YAML sees %s", async (_, treeWith, first, second, status) => {
    const file = (part) => `leaves: { actions: [A, B] }\ntree: { ${treeWith(part)} }`;
    const folder = scratch({ "a.yaml": file(first), "b.yaml": file(second) });
    expect((await folder.attempt("diff", "a.yaml", "b.yaml")).status).toBe(status);
  });

  test("names the assumptions that its proof rests on, and no others", async () => {
    const [first, second] = swapped(conditions('<input_port name="at"/>'));
    const timed = (text) => text.replace("<A/>", '<Sleep msec="100"/>');
    const folder = scratch({ "a.xml": first, "b.xml": second, "c.xml": timed(first), "d.xml": timed(second) });
    const untimed = (await folder.btlab("diff", "a.xml", "b.xml")).stdout;
    expect(untimed).toMatch(
      /are the same.*\nThis assumes:\n- Nodes with the same name.*\n- A condition.*\n- BehaviorTree.CPP.*\n$/,
    );
    expect((await folder.btlab("diff", "c.xml", "d.xml")).stdout).toContain(
      "- A timer never runs out in the tick in which it starts.",
    );
  });
});

describe("a rule", () => {
  const RACE = '<Sequence><Timeout msec="1020"><Sleep msec="980"/></Timeout><B/></Sequence>';
  const outcomeOf = (body, rule) =>
    scratch({ "t.xml": xml(body), "s.yaml": `bot: t.xml\ncases: [${rule}]` }).attempt("test", "s.yaml");

  test.each([
    ['<Fallback><SetBlackboard output_key="a" value="{b}"/><B/></Fallback>', "never: B", /Broken/],
    [RACE, "never: B", /Undecided.\n.*with ticks of 0.01 s the answer is the opposite/],
    [RACE, "can: Sleep is halted", /Undecided/],
    ["<WhileDoElse><A/><B/></WhileDoElse>", "can: B is halted", /Undecided.\n.*repeats its result/],
    ['<WhileDoElse><Sleep msec="50"/><B/></WhileDoElse>', "never: B is halted", /\n1 passed/],
    ['<Fallback><SetBlackboard output_key="a" value="b"/><B/></Fallback>', "never: B", /passed assumes:[^]*\n1 passed/],
  ])("in %s, %s", async (body, rule, said) => {
    expect((await outcomeOf(body, rule)).stdout).toMatch(said);
  });

  test("and pin do not call a node unreachable that a finer clock reaches", async () => {
    expect(await scratch({ "t.xml": xml(RACE) }).attempt("pin", "t.xml")).toMatchObject({
      status: 4,
      stdout: expect.not.stringContaining("never be ticked"),
    });
  });
});

describe("a copy in version 4", () => {
  const sharing = (format) => xml('<SubTree ID="S" __shared_blackboard="true"/>', sub('<A to="{k}"/>'), format);

  test("shares the blackboard that version 3 shared", async () => {
    const folder = scratch({ "old.xml": sharing(V3) });
    await folder.btlab("show", "old.xml", "--out", "new.xml");
    expect(folder.read("new.xml")).toContain('<SubTree ID="S" _autoremap="true"/>');
    await folder.btlab("diff", "old.xml", "new.xml");
  });

  test.each([
    [
      "a file of no known version",
      xml('<SubTree ID="S" k="a"/>', sub('<A to="{k}"/>'), NONE),
      /3 and 4 read it differently/,
    ],
    ["an attribute that btlab does not know", xml('<Sequence _odd="1"><A/></Sequence>'), /would leave it out/],
  ])("is refused for %s", async (_, text, message) => {
    expect((await scratch({ "old.xml": text }).attempt("show", "old.xml", "--out", "new.xml")).stderr).toMatch(message);
  });

  test("keeps a model's defaults, and does not call an output an input", async () => {
    const ports = '<input_port name="in" default="{k}"/><output_port name="at"/>';
    const folder = scratch({ "old.xml": xml('<C at="{x}"/>', conditions(ports)) });
    await folder.btlab("show", "old.xml", "--out", "new.xml");
    expect(folder.read("new.xml")).toMatch(/<input_port name="in" default="\{k\}"\/>\s*<inout_port name="at"\/>/);
  });
});
