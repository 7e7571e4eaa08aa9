import { PLAYER } from "../support/game.ts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffTrees } from "../../src/analysis/explore/diff.ts";
import { playerVocabulary } from "../../src/games/shooter/player/vocabulary.ts";
import { botHash, check, diff, loadBot, loadLevels, parseBot, play } from "../../src/index.ts";
import { trace } from "../../src/lab/spec/trace.ts";
import { convertTree } from "../../src/load/convert-tree.ts";
import { subjectOf } from "../../src/load/subject.ts";
import { openXml } from "../../src/load/xml-tree.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { scratch } from "../support/files.ts";

const tree = (id, body) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;
const root = (body, attributes = 'BTCPP_format="4"') => `<root ${attributes}>\n${body}\n</root>`;
const file = (body, attributes) => root(tree("Main", `\n${body}\n`), attributes);
const open = async (text) => subjectOf("t.xml", (await openXml(PLAYER, "t.xml", text)).bot);
const messagesOf = async (text, others) =>
  (await check(scratch({ "t.xml": text, ...others }).path("t.xml"))).map(({ message }) => message);

async function linesOf(text, script, ticks) {
  const traced = trace(await open(text), { script, seed: 0, draws: [], exact: true }, 0.05);
  return Array.from({ length: ticks }, () => traced.next().value.line);
}

describe("nodes", () => {
  test.each([
    ['<Timeout msec="100"><A/></Timeout>', "R", ["A:R => R", "A:R => R", "halt:A => F", "A:R => R"]],
    ['<Timeout msec="0"><A/></Timeout>', "RRS", ["A:R => R", "A:R => R", "A:S => S"]],
    ['<Timeout msec="1"><A/></Timeout>', "R", ["A:R => R", "halt:A => F"]],
    ['<Delay delay_msec="100"><A/></Delay>', "RF", ["=> R", "=> R", "A:R => R", "A:F => F", "=> R"]],
    ['<Sleep msec="0"/>', "S", ["Sleep(msec=0):S => S"]],
    ['<Sleep msec="1"/>', "S", ["Sleep(msec=1):R => R", "Sleep(msec=1):S => S"]],
    ['<Repeat num_cycles="0"><A/></Repeat>', "F", ["=> S"]],
    ['<RetryUntilSuccessful num_attempts="0"><A/></RetryUntilSuccessful>', "S", ["=> F"]],
    ['<Parallel success_count="-2"><A/><A/><A/></Parallel>', "RSS", ["A:R A:S A:S halt:A => S"]],
    [
      '<Control ID="Sequence"><Action ID="A"/><Decorator ID="Inverter"><AlwaysFailure/></Decorator></Control>',
      "S",
      ["A:S AlwaysFailure:F => S"],
    ],
  ])("%s", async (body, letters, expected) => {
    expect(await linesOf(file(body), { A: letters }, expected.length)).toEqual(expected);
  });

  test("a leaf is its user's own, whatever of btlab's has a name like it", async () => {
    const text = file(
      '<Sequence><Wait wait_duration="5"/><Fail/><ForceFailure><Stop hard="1"/></ForceFailure></Sequence>',
    );
    expect(await linesOf(text, { Wait: "S", Fail: "S", Stop: "S" }, 1)).toEqual([
      "Wait(wait_duration=5):S Fail:S Stop(hard=1):S => F",
    ]);
  });

  test("a leaf is an action unless a model or its tag says otherwise", async () => {
    const { root: top, vocabulary } = await open(
      root(
        `${tree("Main", '<Sequence><A/><B/><C/><Condition ID="C"/></Sequence>')}<TreeNodesModel><Condition ID="B"/></TreeNodesModel>`,
      ),
    );
    expect(top.children.map(({ type }) => vocabulary.get(type).kind)).toEqual([
      "action",
      "condition",
      "condition",
      "condition",
    ]);
  });

  test("a key is followed through the subtrees that remap it", async () => {
    const uses =
      '<SubTree ID="Go" to="{dock}"/><SubTree ID="Go" to="1;2"/><SubTree ID="Go" _autoremap="true"/><SubTree ID="Go"/>';
    const text = root(
      tree("Main", `<Sequence>${uses}</Sequence>`) + tree("Go", '<A to="{=}" map="{@map}"/>'),
      'BTCPP_format="4" main_tree_to_execute="Main"',
    );
    expect((await linesOf(text, { A: "S" }, 1))[0].match(/to=[^)]*/g)).toEqual([
      "to={dock}",
      "to=1;2",
      "to={to}",
      "to={Go#4/to}",
    ]);
  });

  test.each([
    ['<MoveToExit _skipIf="a && b < 2"/>', undefined, /cannot tick MoveToExit: its _skipIf is a script/],
    ['<Script code="x:=1"/>', undefined, /cannot tick Script: only BehaviorTree.CPP has it/],
    ["<Mine><MoveToExit/></Mine>", undefined, /Mine: it is a custom node/],
    ['<Repeat num_cycles="{n}"><MoveToExit/></Repeat>', undefined, /num_cycles comes from the blackboard/],
    ['<Repeat num_cycles="2"><MoveToExit/></Repeat>', "", /add BTCPP_format="4"/],
    ['<Parallel success_threshold="1"><MoveToExit/></Parallel>', "", /differs in version 3/],
    ['<SubTree ID="Elsewhere"/>', undefined, /no file that was read has the tree Elsewhere/],
  ])("%s is not played in a game", async (body, attributes, message) => {
    await expect(loadBot(scratch({ "t.xml": file(body, attributes) }).path("t.xml"))).rejects.toThrow(message);
  });
});

describe("files", () => {
  const plain = file("<Sequence><MoveToClosestGun/>\n<MoveToExit/></Sequence>");

  test.each([
    ["CRLF and a BOM", `\uFEFF<?xml version="1.0"?>\r\n${plain.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${plain}`, "utf16le")],
    [
      "comments, a DOCTYPE and single quotes",
      `<!DOCTYPE root><!-- a -->${plain.replaceAll('"', "'").replace("<MoveToExit/>", "<!-- <Stop/> --><MoveToExit></MoveToExit>")}`,
    ],
  ])("with %s is the same bot", async (_, contents) => {
    const bot = await loadBot(scratch({ "T.XML": contents }).path("T.XML"));
    expect(botHash(bot)).toBe(botHash(parseBot("tree: {memorySequence: [MoveToClosestGun, MoveToExit]}")));
  });

  test.each([
    ["an unclosed tag", file("<Sequence>\n<A>\n</Sequence>"), /t.xml:5:11: .*<A> on line 4 is not closed/],
    ["an entity", `<!DOCTYPE r [<!ENTITY a "aaaa">]>${file('<A x="&a;"/>')}`, /entities are not expanded/],
    ["another kind of XML", "<testsuites/>", /called <root>/],
    ["nothing", "", /called <root>/],
    ["two nodes in a tree", file("<A/><B/>"), /:2:1: .*exactly one node/],
    ["a main tree that is not there", file("<A/>", 'main_tree_to_execute="Mian"'), /Did you mean Main\?/],
    ["a tree that uses itself", root(tree("T", '<SubTree ID="U"/>') + tree("U", '<SubTree ID="T"/>')), /T -> U -> T/],
    ["a decorator with two children", file("<Inverter><A/><B/></Inverter>"), /:3:1: .*takes one child, but has 2/],
    ["a misspelt port", file('<Repeat num_cycle="2"><A/></Repeat>'), /Did you mean num_cycles\?/],
    ["a port that is no number", file('<Sleep msec="soon"/>'), /msec must be a whole number/],
    [
      "a count that cannot be met",
      file('<Parallel success_count="3"><A/><B/></Parallel>'),
      /success_count cannot be 3/,
    ],
    ["an IfThenElse with one child", file("<IfThenElse><A/></IfThenElse>"), /takes 2 or 3 children/],
    ["a later version", file("<A/>", 'BTCPP_format="5"'), /only versions 3 and 4/],
    ["endless nesting", file("<Inverter>".repeat(5000)), /over 200 deep/],
    ["a missing include", root('<include path="gone.xml"/>'), /:2:1: .*no file .*gone.xml/],
    ["an include that is no XML", root('<include path="/etc/hostname"/>'), /does not end in .xml/],
    ["a cycle of includes", root('<include path="sub/a.xml"/>'), /a.xml:2:1: .*t.xml -> .*a.xml -> .*t.xml/],
  ])("with %s is refused", async (_, text, message) => {
    await expect(messagesOf(text, { "sub/a.xml": root('<include path="../t.xml"/>') })).rejects.toThrow(message);
  });

  test("includes nest from their own folder, may repeat, bring models, and name their file in a counterexample", async () => {
    const main = (order) =>
      root(
        `<include path="lib/a.xml"/><include path="lib/model.xml"/>${tree("Main", `<ReactiveSequence>${order}<SubTree ID="Part"/></ReactiveSequence>`)}`,
      );
    const folder = scratch({
      "one.xml": main("<X/><Y/>"),
      "two.xml": main("<Y/><X/>"),
      "three.xml": main("<X/>"),
      "lib/a.xml": root(`<include path="model.xml"/>\n${tree("Part", "<Go/>")}`),
      "lib/model.xml": root('<TreeNodesModel><Condition ID="X"/><Condition ID="Y"/></TreeNodesModel>'),
    });
    expect((await diff(folder.path("one.xml"), folder.path("two.xml"))).verdict).toBe("proved");
    expect((await folder.attempt("diff", "one.xml", "three.xml")).stdout).toContain("three.xml ticks Go (lib/a.xml:3)");
    expect((await folder.btlab("check", "lib/model.xml")).stdout).toContain("It only declares 2 nodes");
  });

  test("with several trees and no main one, all are drawn and pinned, or one is chosen", async () => {
    const folder = scratch({ "t.xml": root(tree("Good", "<A/>") + tree("Bad", '<Script code="a:=1"/>')) });
    expect((await folder.btlab("show", "t.xml")).stdout).toMatch(/Good: A\n\nBad: Script \{ code: a:=1 \}/);
    await folder.btlab("pin", "t.xml");
    expect((await folder.btlab("test", "t.spec.yaml", "--min-coverage", "100")).stdout).toContain("t.xml: 4 of its 4");
    await folder.btlab("pin", "t.xml", "--subtree", "good");
    expect((await folder.btlab("test", "t.spec.yaml", "--min-coverage", "100")).stdout).toContain(
      "Good in t.xml: 3 of its 3",
    );
  });

  test("a submission is graded with what it includes from its own folder, and nothing else", async () => {
    const bot = (path) => root(`<include path="${path}"/>${tree("Main", '<SubTree ID="Part"/>')}`);
    const part = root(tree("Part", "<MoveToExit/>"));
    const folder = scratch({
      "class/ann/bot.xml": bot("parts/p.xml"),
      "class/ann/parts/p.xml": part,
      "class/bob/bot.xml": bot("../ann/parts/p.xml"),
      "rubric.yaml": "criteria: [{ name: exit, points: 1, mustUse: MoveToExit }]",
    });
    await folder.btlab("grade", "class", "--rubric", "rubric.yaml", "--out", "out");
    expect(folder.csv("out/grades.csv").map(({ status, score }) => `${status} ${score}`)).toEqual([
      "graded 1",
      "invalid 0",
    ]);
  });
});

describe("writing", () => {
  test.each(["student", "champion"])("%s goes to XML and back with the same rows", async (name) => {
    const folder = scratch();
    await folder.btlab("show", name, "--out", "copy.xml");
    await folder.btlab("show", "copy.xml", "--out", "again.yaml");
    const [level] = await loadLevels(["level-1"]);
    const rows = await Promise.all(
      [name, folder.path("copy.xml"), folder.path("again.yaml")].map(
        async (one) => play({ bot: await loadBot(one), level, seed: 3 }).row,
      ),
    );
    expect(rows.slice(1)).toEqual([rows[0], rows[0]]);
    expect(folder.read("copy.xml")).toMatch(
      /<TreeNodesModel>[^]*<Condition ID="HealthLow">\s*<input_port name="below" default="0.5">/,
    );
  });

  test("any bot's XML is proved to be the same tree", async () => {
    const definitions = playerVocabulary.definitions.filter(({ name }) => name !== "Add");
    await fc.assert(
      fc.asyncProperty(arbitraryTree(definitions, 2), async (data) => {
        const bot = parseBot(JSON.stringify({ tree: data }));
        const copy = await open((await convertTree(bot, "XML")).text);
        expect(copy.bot.foreign).toBeUndefined();
        expect(diffTrees(subjectOf("bot", bot), copy, { tickSeconds: 0.05 }).verdict).toBe("proved");
      }),
      { numRuns: 80 },
    );
  });

  test("text stays text, and a node with no equal is named", async () => {
    const bot = parseBot(`tree: {cooldown: {name: '"><x & y', seconds: 1, child: {Set: {key: a, value: "true"}}}}`);
    const { notes, text } = await convertTree(bot, "XML");
    expect((await open(text)).bot.tree).toMatchObject({
      label: '"><x & y',
      children: [{ options: { value: "true" } }],
    });
    expect(notes).toEqual([expect.stringContaining("btlab_Set and btlab_cooldown")]);
  });

  test("what YAML cannot hold is refused", async () => {
    const { bot } = await open(
      root(
        tree("Main", '<SubTree ID="Go" to="1"/>') + tree("Go", '<A to="{to}"/>'),
        'BTCPP_format="4" main_tree_to_execute="Main"',
      ),
    );
    await expect(convertTree(bot, "YAML")).rejects.toThrow(/keys that its subtrees remap/);
  });

  test("a bot with BehaviorTree.CPP's own nodes plays on worker threads", async () => {
    const folder = scratch({
      "t.xml": file('<IfThenElse><MoveToClosestGun/><Sleep msec="50"/><MoveToExit/></IfThenElse>'),
    });
    await folder.spawn("run", "t.xml", "--levels", "tutorial", "--seeds", "1", "--out", "r.csv");
    expect(folder.csv("r.csv")[0].detail).toMatch(/Guardroom/);
  });
});
