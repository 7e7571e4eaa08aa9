import { PLAYER } from "../support/game.ts";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../src/base/text.ts";
import { botHash, expandBot } from "../../src/game/bot.ts";
import { readBot } from "../../src/game/read-bot.ts";
import { parseBot } from "../../src/index.ts";
import { parseYaml } from "../../src/language/parse-yaml.ts";
import { descendants } from "../../src/tree/document.ts";
import { refusal, shipped } from "../support/files.ts";

const hashOf = (text) => botHash(parseBot(text));
const doubling = (line) => Array.from({ length: 40 }, (_, index) => line(index + 1, index)).join("\n");

describe("a bad bot is refused with its place and the fix", () => {
  test.each([
    ["a misspelt leaf", "tree:\n  selector:\n    - MoveToExt", /^bot.yaml:3:7: .*Did you mean MoveToExit\?/],
    [
      "another tradition's word",
      "tree:\n  Fallback: [Stop]",
      /:2:3: .*nearest here is memorySelector. In BehaviorTree.CPP it is the same/,
    ],
    ["one that is the same", "tree: {ReactiveFallback: [Stop]}", /called selector/],
    ["one that has no equal", "tree: {SequenceWithMemory: [Stop]}", /nearest here is memorySequence.*keeps its place/],
    ["Inverter", "tree: {inverter: Stop}", /called not/],
    ["Success with a child", "tree: {Success: Stop}", /decorator is called succeed/],
    ["a tab", "tree:\n\tselector: [Stop]", /:2:1: .*tab.*spaces/],
    ["a lone dash typo", "tree:\n  selector:\n    -Stop", /:3:5: .*space after its dash/],
    [
      "a dash typo among good items",
      "tree:\n  selector:\n    - Shoot\n    -Stop\n    - Reload",
      /:4:5: .*space after its dash/,
    ],
    ["a colon typo", "tree:\n  selector:\n    - not:OutOfAmmo", /:3:7: .*colon needs a space/],
    ["a colon typo in brackets", "tree:\n  sequence: [not:OutOfAmmo, Shoot]", /:2:14: .*colon needs a space/],
    [
      "a sibling indented too far",
      "tree:\n  selector:\n    - Shoot\n      - Stop",
      /:3:7: .*"Stop", is indented further/,
    ],
    [
      "the same, after brackets",
      "tree:\n  selector:\n    - sequence: [Shoot]\n      - Stop",
      /:4:7: .*indented further/,
    ],
    [
      "the same, for a composite",
      "tree:\n  selector:\n    - Shoot\n      - sequence: [Stop]",
      /:4:7: .*indented further/,
    ],
    ["children under a leaf", "tree:\n  HealthLow:\n    - Stop", /:2:3: .*takes no children/],
    ["two keys in a node", "tree:\n  HealthLow:\n  below: 0.3", /:3:3: .*indent it further/],
    ["a list as the root", "tree: [Stop]", /under a sequence or a selector/],
    ["an unknown option", "tree: {HealthLow: {belw: 0.3}}", /:1:20: .*Did you mean below\?/],
    ["a percentage", "tree: {HealthLow: {below: 30}}", /:1:27: .*fraction.*write 0.3/],
    ["a bad param", "params: {p: 30}\ntree: {HealthLow: {below: $p}}", /below \(from \$p\) must be/],
    ["an unknown param", "params: {panic: 1}\ntree: {HealthLow: {below: $panik}}", /Did you mean panic\?/],
    ["a missing option", "tree: {cooldown: Stop}", /needs the option seconds/],
    ["an unnamed option", "tree: {Wait: 2}", /write Wait: \{ seconds: 2 \}/],
    ["a missing child", "tree: {cooldown: {seconds: 2}}", /cooldown has no child/],
    ["two children of a decorator", "tree: {not: [Stop, Shoot]}", /takes one child/],
    ["an empty composite", "tree: {sequence: []}", /:1:7: .*no children/],
    ["too many successes", "tree: {parallel: {successes: 2, children: [Stop]}}", /from 1 to 1, not 2/],
    ["weights that are all 0", "tree: {randomSelector: {weights: [0], children: [Stop]}}", /not all be 0/],
    ["a write to the host's field", "tree: {Set: {key: Target}}", /only the game writes/],
    ["a reserved subtree name", "tree: Stop\nsubtrees: {Sequence: Stop}", /:2:12: .*is a node type/],
    ["two subtrees of one name", "tree: A\nsubtrees:\n  A: Stop\n  A: Shoot", /:4:3: .*written twice/],
    ["two spellings of one name", "tree: Stop\nsubtrees: {GetGun: Stop, get_gun: Stop}", /same name as "GetGun"/],
    ["a cycle", "tree: A\nsubtrees:\n  A: {not: B}\n  B: {not: A}", /:4:12: .*A -> B -> A/],
    ["an unused cycle", "tree: Stop\nsubtrees: {A: A}", /A -> A/],
    [
      "an alias bomb",
      `a0: &a0 [Stop]\n${doubling((next, last) => `a${next}: &a${next} [*a${last}, *a${last}]`)}`,
      /aliases/,
    ],
    ["an alias to itself", "tree: &a {not: *a}", /unknown alias/],
    [
      "a subtree bomb",
      `tree: S40\nsubtrees:\n  S0: Stop\n${doubling((next, last) => `  S${next}: {sequence: [S${last}, S${last}]}`)}`,
      /over 5000 nodes/,
    ],
    ["a deep tree", `tree: ${"{not: ".repeat(150)}Stop${"}".repeat(150)}`, /over 100 nodes deep/],
    ["deep brackets", `tree: ${"[".repeat(50_000)}${"]".repeat(50_000)}`, /nests/],
    ["an empty file", "# nothing\n", /^bot.yaml:1:1: .*empty/],
    ["a code fence", "```yaml\ntree: Stop\n```", /:1:1: .*Markdown code fence/],
    ["a number in quotes", 'tree: {Wait: {seconds: "2"}}', /without quotes/],
    ["no tree", "name: x", /no tree/],
    ["a binary file", "PK\u0003\u0004\0\0", /not a text file/],
  ])("%s", (_, text, message) => {
    expect(refusal(() => parseBot(text))).toMatch(message);
  });

  test("all of a file's faults come together, in order", () => {
    const lines = refusal(() => parseBot("nme: x\ntree:\n  selector: [Shot, {HealthLow: {below: 2}}]")).split("\n");
    expect(lines.map((line) => line.split(": ")[0])).toEqual(["bot.yaml:1:1", "bot.yaml:3:14", "bot.yaml:3:40"]);
  });
});

describe("the hash covers meaning", () => {
  const student = shipped("bots/student.yaml");
  const utf16 = Buffer.from(`\uFEFF${student}`, "utf16le");

  test.each([
    ["CRLF", Buffer.from(student.replaceAll("\n", "\r\n"))],
    ["a BOM", Buffer.from(`\uFEFF${student}`)],
    ["UTF-16 LE", utf16],
    ["UTF-16 BE", Buffer.from(utf16).swap16()],
    ["no-break spaces", Buffer.from(student.replaceAll(" ", "\u00A0"))],
    ["upper case", Buffer.from(student.toUpperCase())],
    ["snake case", Buffer.from(student.replace(/([a-z])([A-Z])/g, "$1_$2"))],
  ])("%s changes nothing", (_, bytes) => {
    expect(hashOf(decodeText(bytes))).toBe(hashOf(student));
  });

  test("labels, defaults, params, aliases and subtrees change nothing", () => {
    const plain = hashOf("tree: {sequence: [HealthLow, HealthLow]}");
    expect(hashOf("tree: {sequence: {name: x, children: [{HealthLow: {below: 0.5}}, {HealthLow: null}]}}")).toBe(plain);
    expect(hashOf("params: {P: 0.5}\ntree: {sequence: [A, A]}\nsubtrees: {A: {HealthLow: {below: $p}}}")).toBe(plain);
    expect(hashOf("tree: {sequence: [&low HealthLow, *low]}")).toBe(plain);
    expect(hashOf("tree: {sequence: [HealthLow, {HealthLow: {below: 0.4}}]}")).not.toBe(plain);
  });
});

test("the name is the file's stem by default", () => {
  expect(parseBot("tree: Stop", "C:\\bots\\mine.v2.yaml.txt").name).toBe("mine.v2");
});

test("a subtree may hide a leaf, with a warning", () => {
  const source = parseYaml("tree: Shoot\nsubtrees: {Shoot: Stop}", "bot.yaml");
  expect(botHash(readBot(PLAYER, source))).toBe(hashOf("tree: Stop"));
  expect(source.diagnostics).toMatchObject([{ severity: "warning", at: { line: 2, column: 12 } }]);
});

test("names that every object has are ordinary names", () => {
  expect(hashOf("tree: {not: __proto__}\nsubtrees: {__proto__: constructor, constructor: Stop}")).toBe(
    hashOf("tree: {not: Stop}"),
  );
  expect(refusal(() => parseBot("tree: toString"))).toMatch(/unknown node/);
});

test("expanded nodes keep the ids and positions of what was written", () => {
  const nodes = descendants(expandBot(parseBot("tree: {sequence: [A, A]}\nsubtrees:\n  A: {not: Stop}")));
  expect(nodes.map(({ index, id, at }) => `${index} ${id} ${at.line}`)).toEqual([
    "0  1",
    "1 /0 1",
    "2 A 3",
    "3 A/0 3",
    "4 /1 1",
    "5 A 3",
    "6 A/0 3",
  ]);
});
