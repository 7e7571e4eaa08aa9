// diff, pin, rules and coverage, as commands.
import { describe, expect, test } from "vitest";
import { scratch } from "../support/files.ts";

const ROBOT = `leaves: { conditions: [BatteryOk, DoorOpen], actions: [Dock, Drive, Beep] }
tree:
  selector:
    - sequence:
        - BatteryOk
        - timeout: { seconds: 1, child: { Drive: { to: [1, 2], how: { fast: true } } } }
    - Dock
`;
const FILES = { "robot.yaml": ROBOT, "sticky.yaml": ROBOT.replace("- sequence", "- memorySequence") };

describe("a tree with its own leaves", () => {
  test("is checked and drawn with its options as written, and says what a game lacks", async () => {
    const folder = scratch(FILES);
    expect((await folder.btlab("check", "robot.yaml")).stdout).toBe("robot.yaml: ok\n");
    expect((await folder.btlab("show", "robot.yaml", "--out", "copy.yaml")).stdout).toContain(
      'Drive { to: [1, 2], how: {"fast":true} }',
    );
    await folder.btlab("diff", "robot.yaml", "copy.yaml");
    for (const command of [["run"], ["replay"], ["show", "--seeds", "1"]])
      expect((await folder.attempt(...command, "robot.yaml")).stderr).toContain(
        "shooter lacks the leaves BatteryOk, DoorOpen, Dock, Drive and Beep.",
      );
  });

  test("may use the names of the game's leaves and keys in its own way", async () => {
    const folder = scratch({
      "t.yaml": "leaves: { actions: Stop }\ntree: { sequence: [Stop: { hard: true }, Set: { key: target }] }",
    });
    expect((await folder.btlab("check", "t.yaml")).stdout).toBe("t.yaml: ok\n");
  });

  test("plays, if the game has all that it declares", async () => {
    const folder = scratch({ "t.yaml": "leaves: { actions: [move_to_exit] }\ntree: MoveToExit" });
    expect((await folder.btlab("run", "t.yaml", "--seeds", "1", "--levels", "tutorial")).stdout).toContain(
      "1 episode written",
    );
  });

  test.each([
    ["leaves: [Dock]", /:1:9: .*leaves must be a map/],
    ["leaves: { actions: [Dock], conditions: [dock] }", /declared twice/],
    ["leaves: { actions: [Dock, Sequence] }", /:1:27: .*is a node type/],
    ["leaves: { actions: [Dok] }", /unknown node "Dock". Did you mean Dok\?/],
  ])("with %s is refused", async (leaves, message) => {
    expect((await scratch({ "t.yaml": `${leaves}\ntree: Dock` }).attempt("check", "t.yaml")).stderr).toMatch(message);
  });
});

describe("diff", () => {
  test("tells the counterexample with the lines of both files, and writes a spec that only the first passes", async () => {
    const folder = scratch(FILES);
    const { status, stdout } = await folder.attempt("diff", "robot.yaml", "sticky.yaml", "--out", "specs/d.yaml");
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /has 2 ticks[^]*BatteryOk succeeds +robot.yaml:5 +sticky.yaml:5[^]*tick 2\n +BatteryOk fails +robot.yaml:5\n +Then robot.yaml halts Drive.* \(robot.yaml:6\),\n +but sticky.yaml ticks Drive/,
    );
    await folder.btlab("test", "specs/d.yaml");
    expect((await folder.attempt("test", "specs/d.yaml", "--bot", "sticky.yaml")).status).toBe(1);
  });

  test("never exits 0 when it is undecided", async () => {
    const script = (body) => `import { action } from "btlab";\nexport default action("Act", () => ${body});`;
    const folder = scratch({
      ...FILES,
      "same.yaml": ROBOT.replace("- Dock", "- not: { not: Dock }"),
      "a.ts": script("true"),
      "b.ts": script("false"),
    });
    await folder.btlab("diff", "robot.yaml", "same.yaml");
    expect(await folder.attempt("diff", "robot.yaml", "same.yaml", "--limit", "30")).toMatchObject({
      status: 4,
      stdout: expect.stringMatching(/^Undecided[^]*up to \d+ ticks was covered/),
    });
    expect(await folder.attempt("diff", "a.ts", "b.ts")).toMatchObject({
      status: 4,
      stdout: expect.stringContaining("cannot be compared"),
    });
  });

  test("takes enemies, but not against a bot", async () => {
    const folder = scratch();
    expect((await folder.attempt("diff", "zombie", "bat")).status).toBe(1);
    expect((await folder.attempt("diff", "zombie", "student")).stderr).toContain("different roles");
  });
});

describe("pin and coverage", () => {
  test("a pinned spec is short, passes with full coverage, and fails on a change", async () => {
    const folder = scratch(FILES);
    await folder.btlab("pin", "robot.yaml");
    expect(folder.read("robot.spec.yaml")).toContain("=> R x20");
    expect((await folder.btlab("test", "robot.spec.yaml", "--min-coverage", "100")).stdout).toContain(
      "20 of its 20 results and halts",
    );
    for (const [from, to] of [
      ["seconds: 1", "seconds: 1.05"],
      ["[1, 2]", "[1, -2]"],
      ["    - Dock\n", ""],
    ]) {
      folder.write("robot.yaml", ROBOT.replace(from, to));
      expect((await folder.attempt("test", "robot.spec.yaml")).status).toBe(1);
    }
  });

  test("--update follows a change in a run of repeats", async () => {
    const folder = scratch({
      "s.yaml": "cases:\n  - name: waits\n    tree: { Wait: { seconds: 0.1 } }\n    expect:\n      - Wait:R => R x4\n",
    });
    await folder.btlab("test", "s.yaml", "--update");
    expect(folder.read("s.yaml")).toMatch(
      /expect:\n {6}- "Wait:R => R"\n {6}- "Wait:R => R"\n {6}- "Wait:S => S"\n {6}- "Wait:R => R"\n$/,
    );
  });

  test("pin replaces its own file, and no other", async () => {
    const folder = scratch(FILES);
    await folder.btlab("pin", "robot.yaml", "--out", "s.yaml");
    await folder.btlab("pin", "sticky.yaml", "--out", "s.yaml");
    expect((await folder.attempt("pin", "robot.yaml", "--out", "sticky.yaml")).status).toBe(2);
    expect([folder.read("s.yaml").includes("bot: sticky.yaml"), folder.read("sticky.yaml")]).toEqual([
      true,
      FILES["sticky.yaml"],
    ]);
  });

  test("coverage draws what was missed, and counts only cases that pass", async () => {
    const cases = '  - { name: docks, script: { BatteryOk: F, Dock: S }, expect: ["BatteryOk:F Dock:S => S"] }\n';
    const folder = scratch({
      ...FILES,
      "s.yaml": `bot: robot.yaml\ncases:\n${cases}`,
      "wrong.yaml": `bot: robot.yaml\ncases:\n${cases.replace("=> S", "=> F")}`,
    });
    expect((await folder.btlab("test", "s.yaml", "--coverage")).stdout).toMatch(
      /BatteryOk +missed: S\n[^]*Dock +missed: F, R, halt\n[^]*4 of its 20 .* 20%/,
    );
    expect((await folder.attempt("test", "s.yaml", "--min-coverage", "21")).status).toBe(1);
    expect((await folder.attempt("test", "wrong.yaml", "--coverage")).stdout).toContain("0 of its 20");
  });
});

describe("rules", () => {
  const LEAVES = "leaves: { conditions: [Ok, Far], actions: [Dock, Drive] }";
  async function outcomeOf(tree, rule) {
    const { status, stderr, stdout } = await scratch({
      "s.yaml": `cases:\n  - { ${LEAVES}, tree: ${tree}, ${rule} }`,
    }).attempt("test", "s.yaml");
    return [status, stdout + stderr];
  }

  test.each([
    ["{sequence: [Ok, Drive]}", "never: Drive, while: Ok fails"],
    ["{sequence: [Ok, Drive]}", "never: drive succeeds, while: OK FAILS"],
    ["{sequence: [Ok, not: Far, Drive]}", "never: Drive, while: [Ok, Far]"],
    ["{selector: [Dock, Drive]}", "never: [Dock runs, Drive runs]"],
    ["{selector: [Dock, Drive]}", "never: Dock succeeds, while: Drive runs"],
    ["{memorySequence: [Drive, Dock]}", "never: Drive, while: Dock runs"],
    ["{memorySequence: [Drive, Dock]}", "never: Drive is halted"],
    ["{selector: [Dock, Drive]}", "can: Drive is halted"],
    ["{retry: {times: 50, name: Tries, child: Dock}}", "can: Tries fails"],
  ])("%s keeps to %s", async (tree, rule) => {
    expect(await outcomeOf(tree, rule)).toEqual([0, "1 passed, 0 failed\n"]);
  });

  test.each([
    [
      "{memorySequence: [Ok, Drive]}",
      "never: Drive, while: Ok fails",
      /has 2 ticks[^]*Ok succeeds[^]*Drive runs[^]*tick 2\n +Now Drive is ticked while Ok fails/,
    ],
    ["{sequence: [Ok, Dock, Drive]}", "never: Drive, while: Ok fails", /has 1 tick:[^]*Dock succeeds/],
    ["Drive", "never: Drive, while: Ok fails", /has 1 tick:/],
    [
      "{parallel: [Dock, Drive]}",
      "never: Dock runs, while: Drive is running",
      /Dock runs[^]*Drive runs[^]*Now Dock runs while Drive runs/,
    ],
    ["{selector: [Ok, {sequence: [Ok, Dock]}]}", "can: Dock", /In no scenario does it happen that Dock is ticked/],
  ])("%s breaks %s", async (tree, rule, counterexample) => {
    expect(await outcomeOf(tree, rule)).toEqual([1, expect.stringMatching(counterexample)]);
  });

  test.each([
    ["never: Driv", /Did you mean Drive\?/],
    ["never: Drive explodes", /may come "succeeds"/],
    ["never: Drive, while: Dock fails", /Dock is not a condition/],
    ["never: Drive, can: Dock", /either "never" or "can"/],
  ])("%s is refused", async (rule, message) => {
    expect(await outcomeOf("{selector: [Dock, Drive]}", rule)).toEqual([2, expect.stringMatching(message)]);
  });

  test("one that is undecided fails", async () => {
    const folder = scratch({
      "s.yaml": `cases:\n  - never: A\n    xml: <root><BehaviorTree><Fallback><B/><Mine><A/></Mine></Fallback></BehaviorTree></root>`,
    });
    expect(await folder.attempt("test", "s.yaml")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Undecided[^]*what Mine does/),
    });
  });

  test("they use the game's facts, and can be about a level's own enemy", async () => {
    const folder = scratch({
      "s.yaml": `cases:
  - { bot: student, never: MoveToClosestGun fails }
  - { bot: champion, never: Shoot, while: UnderAttack fails }
  - { enemy: marksman, level: cover-1, never: AttackTarget, while: Signal runs }
  - { enemy: clam, level: count-1, name: shields first, script: { Shield: S, Idle: R }, expect: ["Shield:S Idle:R => R"] }`,
    });
    expect((await folder.btlab("test", "s.yaml")).stdout).toBe("4 passed, 0 failed\n");
  });
});

describe("trees that are nearly alike", () => {
  const xml = (body, rest = "", format = ' BTCPP_format="4"') =>
    `<root${format} main_tree_to_execute="M"><BehaviorTree ID="M">${body}</BehaviorTree>${rest}</root>`;
  const S = '<BehaviorTree ID="S"><A g="{g}"/></BehaviorTree>';
  const withDefault = (value, use = "") =>
    xml(
      `<SubTree ID="S"${use}/>`,
      `${S}<TreeNodesModel><SubTree ID="S"><input_port name="g" default="${value}"/></SubTree></TreeNodesModel>`,
    );
  const remapped = (format) => xml('<SubTree ID="S" g="goal"/>', S, format);

  test.each([
    ["leaves that only share the game's names", xml("<Fallback><Stop/><Explore/></Fallback>"), xml("<Stop/>"), 1],
    ["ports that print alike", xml('<A a="1, b=2"/>'), xml('<A a="1" b="2"/>'), 1],
    ["names that differ in spelling", xml("<OpenDoor/>"), xml("<Open_door/>"), 1],
    ["a model's defaults", withDefault(1), withDefault(2), 1],
    ["defaults that autoremap overrules", ...[1, 2].map((value) => withDefault(value, ' _autoremap="true"')), 0],
    ["version 3's remapping", remapped(' BTCPP_format="3"'), xml('<A g="{goal}"/>'), 0],
    ["a remapping of no known version", remapped(""), xml('<A g="goal"/>'), 4],
    ["Latin-1", ...["é", "è"].map((letter) => Buffer.from(xml(`<A g="${letter}"/>`), "latin1")), 2],
  ])("%s", async (_, first, second, status) => {
    const folder = scratch({ "a.xml": first, "b.xml": second });
    expect((await folder.attempt("diff", "a.xml", "b.xml", "--out", "s.yaml")).status).toBe(status);
    if (status !== 1) return;
    await folder.btlab("test", "s.yaml");
    expect((await folder.attempt("test", "s.yaml", "--bot", "b.xml")).status).toBe(1);
  });

  test("a rule takes nothing for granted of a declared leaf that has one of the game's names", async () => {
    const folder = scratch({
      "t.yaml": "leaves: { actions: [Stop] }\ntree: Stop",
      "s.yaml": "bot: t.yaml\ncases: [can: Stop fails]",
    });
    expect((await folder.btlab("test", "s.yaml")).stdout).toContain("1 passed");
  });

  test("a rule can ask about a range that the tree does not", async () => {
    const rule = (within) => `enemy: e.yaml\ncases: [{ never: Chase, while: PlayerNear(within=${within}) fails }]`;
    const folder = scratch({
      "e.yaml": "tree: { sequence: [PlayerNear: { within: 4 }, FacePlayer, Chase] }",
      "5.yaml": rule(5),
      "3.yaml": rule(3),
    });
    expect((await folder.attempt("test", "5.yaml", "3.yaml")).stdout).toMatch(/^FAIL .*within=3[^]*1 passed, 1 failed/);
  });

  test("waits, lists and empty options survive both formats", async () => {
    const folder = scratch({
      "a.yaml":
        "leaves: { actions: [A] }\ntree: { memorySequence: [Wait: { seconds: 1 }, Success, A: { g: [1, 2], i: null }] }",
    });
    await folder.btlab("show", "a.yaml", "--out", "b.xml");
    await folder.btlab("show", "b.xml", "--out", "c.yaml");
    expect((await folder.btlab("diff", "a.yaml", "c.yaml")).stdout).toContain("are the same");
  });

  test.each([
    ['<A _skipif="x"/>', "Did you mean _skipIf?"],
    ["<AlwaysSucess/>", "Did you mean AlwaysSuccess?"],
    ['<SubTree ID="S" _autoremap="ture"/>', "must be true or false"],
    ['<A g="1" g="2"/>', "has an attribute twice"],
    ['<Sequence><Condition ID="Q"/><Action ID="Q"/></Sequence>', "Make them agree"],
  ])("check notices %s", async (body, message) => {
    const { stdout, stderr } = await scratch({ "a.xml": xml(body, S) }).attempt("check", "a.xml");
    expect(stdout + stderr).toContain(message);
  });

  test("a report never replaces a tree, and a tick too long for the limit is no crash", async () => {
    const wide = xml(`<Sequence>${Array.from({ length: 300 }, (_, index) => `<A${index}/>`).join("")}</Sequence>`);
    const folder = scratch({ "a.xml": wide, "s.yaml": "bot: a.xml\ncases: [can: A0]" });
    expect((await folder.attempt("test", "s.yaml", "--junit", "a.xml")).status).toBe(2);
    expect(folder.read("a.xml")).toBe(wide);
    expect((await folder.attempt("pin", "a.xml", "--limit", "20")).status).toBe(4);
  });
});
