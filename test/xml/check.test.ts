// Each verdict is what BehaviorTree.CPP's own parser and nodes give the file.
import { expect, test } from "vitest";
import { scratch } from "../support/files.ts";
import { diffOf, model, NONE, tree, V3, xml } from "./files.ts";

const checked = (text) => scratch({ "t.xml": text }).attempt("check", "t.xml");
const GO = tree("Go", "<Drive/>");
const DRIVE = model('<Action ID="Drive"><input_port name="to"/></Action>');

test.each([
  ["a row of dashes", xml("<!-----------><Drive/><!-- a -- b --->")],
  ["a comment in a port", xml('<Drive to="<!-- -- >"speed="1"/>')],
  ["TryCatch", xml("<TryCatch><Drive/><Ok/></TryCatch>")],
  ["a Sleep of its own in version 3", xml('<SequenceStar><Action ID="Sleep" time="3"/></SequenceStar>', "", NONE)],
  ["an early Parallel", xml('<Parallel threshold="1"><Drive/><Look/></Parallel>', "", NONE)],
  ["an explicit leaf in version 3", xml('<ReactiveSequence><Action ID="Drive"/></ReactiveSequence>', "", NONE)],
  ["a SequenceStar of its own", xml("<SequenceStar><A/></SequenceStar>", model('<Control ID="SequenceStar"/>'))],
  ["a model that is behind the code", xml('<Drive to="a" speed="1"/>', DRIVE)],
  ["two trees of one ID", xml('<SubTree ID="Go"/>', GO + GO)],
  [
    "an empty optional port in version 3",
    xml('<BlackboardCheckInt return_on_mismatch=""><A/></BlackboardCheckInt>', "", V3),
  ],
])("%s is accepted", async (_, text) => {
  expect(await checked(text)).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  [xml('<ReactiveSequence><Action ID="Drive"/></ReactiveSequence>'), "Write <Drive> there"],
  [xml('<SubTree ID="Go"/>', GO + model('<SubTree ID="Go"><input_port name="to"/></SubTree>')), "needs the port to"],
  [xml('<Drive too="dock"/>', DRIVE), "Did you mean to?"],
  [xml('<Sequence><SubTree ID="Go" name="go"/><SubTree ID="Go" name="go"/></Sequence>', GO), "two subtrees here"],
  [xml('<Script code="x := (1 +"/>'), "it ends, where a value is needed"],
  [xml('<A _while="x % 2"/>'), "character 3 is %"],
  [xml('<A _while="x"/>', "", V3), "version 3 has none"],
  [xml('<SetBlackboard key="x" value="1"/>'), "needs the port output_key"],
  [xml('<SubTree ID="Goo"/>', GO), "Did you mean Go?"],
  [xml('<Switch2 variable="{x}" case_1="a" case_2="b"><A/><B/></Switch2>'), "takes 3 children, but has 2"],
  [xml("<SequenceStar><A/></SequenceStar>"), "Use SequenceWithMemory"],
  [xml("<RecoveryNode><A/></RecoveryNode>"), "takes 2 children"],
  [xml('<Drive ID="x"/>'), "cannot have an ID"],
  [xml('<SubTree ID="a b"/>', tree("a b", "<A/>")), 'allows no " "'],
  [xml("<A/>", DRIVE + DRIVE), "only one TreeNodesModel"],
  [xml('<Precondition if="x" else="failure"><A/></Precondition>'), "must be SUCCESS, FAILURE"],
])("%s is refused", async (text, message) => {
  expect(await checked(text)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a file that would not load is not the same as one that would", async () => {
  const uses = (label) =>
    xml(`<Sequence><SubTree ID="Go" name="go"/><SubTree ID="Go" name="${label}"/></Sequence>`, GO);
  expect((await diffOf(uses("back"), uses("go"))).stdout).toMatch(/Undecided.*\nb.xml:2: this file would not load/);
});

test("a repeated warning is given once, with its other lines", async () => {
  const { stdout } = await checked(xml(`<Sequence>${"\n<Mine><A/></Mine>".repeat(3)}</Sequence>`));
  expect(stdout).toMatch(
    /^t.xml:3:1: warning: .*Mine.* The same goes for lines 4 and 5.\nt.xml: ok, with 1 warning\n$/,
  );
});

test("a port that the library would pass over is not written", async () => {
  const folder = scratch({ "t.yaml": "leaves: { actions: [Drive] }\ntree: { Drive: { goal.x: 1 } }" });
  expect((await folder.attempt("show", "t.yaml", "--out", "t.xml")).stderr).toContain('"goal.x" cannot be a name');
});

test.each(["<RecoveryNode><GoalUpdated/><Spin/></RecoveryNode>", '<Sleep msec="100"/>'])(
  "%s has no warning",
  async (body) => {
    expect((await checked(xml(body))).stdout).toBe("t.xml: ok\n");
  },
);

test.each([
  ["t.xml", xml("<Sequnce><A/></Sequnce>")],
  ["t.xml", xml('<Repeat num_cycle="2"><A/></Repeat>')],
  ["t.xml", xml('<btlab_Wait second="2"/>')],
  ["t.yaml", "tree: { Wait: { second: 2 } }"],
])("one typo gets one message: %s %s", async (name, text) => {
  const { stderr, stdout } = await scratch({ [name]: text }).attempt("check", name);
  expect((stdout + stderr).match(/(error|warning): .*/g)).toEqual([expect.stringContaining("Did you mean")]);
});
