import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/diagnostic.ts";
import { botHash, expandBot } from "../../src/game/bot.ts";
import { playerVocabulary } from "../../src/games/shooter/player/vocabulary.ts";
import { parseBot } from "../../src/index.ts";
import { editBot } from "../../src/language/edit/edit-bot.ts";
import { descendants } from "../../src/tree/document.ts";
import { refusal, shipped } from "../support/files.ts";

const editText = (text, change) => editBot(text, playerVocabulary, change);

const hashOf = (tree) => botHash(parseBot(`tree: ${tree}`));

test.each([
  ["Stop", ["add", "", "Shoot"], "{sequence: [Stop, Shoot]}", "/1"],
  ["{selector: Stop}", ["add", "", "Wait"], "{selector: [Stop, {Wait: {seconds: 1}}]}", "/1"],
  ["{selector: [{not: Stop}, Reload]}", ["add", "/0/0", "Shoot"], "{selector: [{not: Stop}, Shoot, Reload]}", "/1"],
  ["{selector: [Stop]}", ["add", "/0", "cooldown"], "{selector: [{cooldown: {seconds: 1, child: Stop}}]}", "/0"],
  ["{selector: [{not: Stop}, Reload]}", ["remove", "/0/0"], "{selector: [Reload]}", "/0"],
  ["{selector: [{sequence: [Stop, Shoot]}, Reload]}", ["unwrap", "/0"], "{selector: [Stop, Shoot, Reload]}", "/0"],
  [
    "{randomSelector: {weights: [1, 2], children: [Stop, Shoot]}}",
    ["shift", "/0", 1],
    "{randomSelector: {weights: [2, 1], children: [Shoot, Stop]}}",
    "/1",
  ],
  ["{selector: [Stop, {sequence: [Shoot]}]}", ["move", "/0", "/1"], "{selector: [{sequence: [Shoot, Stop]}]}", "/0/1"],
  [
    "{parallel: [Stop, Shoot]}",
    ["setOption", "", "successes", 1],
    "{parallel: {successes: 1, children: [Stop, Shoot]}}",
    "",
  ],
  ["{HEALTH_LOW: {BELOW: 0.1}}", ["setOption", "", "below", undefined], "HealthLow", ""],
  ["{sequence: [&a {not: Stop}, *a]}", ["unwrap", "/0"], "{sequence: [Stop, {not: Stop}]}", "/0"],
  ["{not: {sequence: [Stop]}}", ["extract", "/0", "Part"], "{not: {sequence: [Stop]}}", "/0"],
])("%s after %j is %s", (before, [method, ...parameters], after, id) => {
  const edited = editText(`tree: ${before}`, (editor) => editor[method](...parameters));
  expect([botHash(parseBot(edited.text)), edited.id]).toEqual([hashOf(after), id]);
});

test.each([
  [["setOption", "A/0", "below", 30], /must be a fraction/],
  [["add", "A/0", "A"], /cannot use itself/],
  [["extract", "A/0", "shoot"], /is taken/],
  [["remove", "/0"], /needs a root/],
])("%j is refused", ([method, ...parameters], message) => {
  expect(
    refusal(() =>
      editText("tree: {not: A}\nsubtrees: {A: {sequence: [HealthLow]}}", (editor) => editor[method](...parameters)),
    ),
  ).toMatch(message);
});

const COMMENTED = `# the file
name:   'mine'     # its name

tree:
    # the root
    selector:   # by priority
        # above first
        -   GetGun      # beside first

        # above cooldown
        -   cooldown:   # beside cooldown
                # above seconds
                seconds: 5   # beside seconds
                child: Reload   # beside child
        -   sequence: [ HasGun,  Shoot ]  # beside inline
        -   HealthLow:
                # above below
                below: 0.3  # beside below
        -   sequence:
                - Stop
                # - Wait
        -   MoveToExit
subtrees:
    GetGun:  { sequence: [GunAvailable, MoveToClosestGun] }   # beside subtree
# the end
`;

const edit = (text, [method, ...parameters]) => editText(text, (editor) => editor[method](...parameters)).text;
const between = (start, end) => COMMENTED.slice(COMMENTED.indexOf(start), COMMENTED.indexOf(end));
const FIRST = between("        # above first", "\n        # above cooldown");
const COOLDOWN = between("\n        # above cooldown", "        -   sequence: [");
const indented = (...lines) => lines.map((line) => `${line && "        "}${line}\n`).join("");

test.each([
  [["remove", "/0"], FIRST, ""],
  [["remove", "/5"], "        -   MoveToExit\n", ""],
  [["shift", "/0", 1], FIRST + COOLDOWN, COOLDOWN + FIRST],
  [["add", "/4/0", "Shoot"], "- Stop\n", "- Stop\n                - Shoot\n"],
  [["setOption", "/1", "seconds", 2], "seconds: 5   #", "seconds: 2 #"],
  [
    ["unwrap", "/2"],
    between("        -   sequence: [", "        -   HealthLow"),
    indented("- HasGun # beside inline", "- Shoot"),
  ],
  [
    ["unwrap", "/1"],
    COOLDOWN,
    indented(
      "",
      "# above seconds",
      "# beside seconds",
      "# above cooldown",
      "# beside cooldown",
      "- Reload # beside child",
    ),
  ],
  [
    ["setOption", "/3", "below", undefined],
    between("        -   HealthLow", "        -   sequence:\n"),
    indented("# above below", "- HealthLow # beside below"),
  ],
])("%j changes only what it is about", (change, before, after) => {
  expect(edit(COMMENTED, change)).toBe(COMMENTED.replace(before, after));
});

test("JSON stays JSON, with its indent", () => {
  const json = (children) => `${JSON.stringify({ tree: { selector: children } }, undefined, "\t")}\n`;
  expect(edit(json(["Stop"]), ["add", "/0", "Wait"])).toBe(json(["Stop", { Wait: { seconds: 1 } }]));
});

test("an alias stays until an edit makes it differ from its anchor", () => {
  const text = "tree:\n  sequence:\n    - &a\n      not: Stop\n    - *a # again\n    - Shoot\n";
  expect(edit(text, ["remove", "/2"])).toBe(text.replace("    - Shoot\n", ""));
  expect(edit(text, ["unwrap", "/0"])).toBe("tree:\n  sequence:\n    - Stop\n    - not: Stop # again\n    - Shoot\n");
});

test("a node can go before another, even the first", () => {
  expect(edit("tree: {selector: [Stop, {not: Shoot}, Reload]}", ["move", "/2", "/0", "before"])).toBe(
    "tree: {selector: [Reload, Stop, {not: Shoot}]}",
  );
  expect(edit("tree: {selector: [Stop, {not: Shoot}, Reload]}", ["move", "/2", "/1/0", "before"])).toBe(
    "tree: {selector: [Stop, Reload, {not: Shoot}]}",
  );
});

test("a subtree is renamed in every use and spelling, or removed, and no other line changes", () => {
  const text = (name, again, spare) =>
    `tree:\n  selector:\n    - ${name} # first\n    -   Stop\n    - ${again}: {name: x}\nsubtrees:\n  # heals\n  ${name}: # really\n    not:   Shoot\n${spare}`;
  const before = text("Heal", "heal", "  # spare\n  Spare: Stop\n");
  expect(edit(before, ["renameSubtree", "/0", "Heal", "Mend"])).toBe(
    text("Mend", "Mend", "  # spare\n  Spare: Stop\n"),
  );
  expect(edit(before, ["removeSubtree", "Spare"])).toBe(text("Heal", "heal", ""));
  expect(refusal(() => edit(before, ["renameSubtree", "/0", "Heal", "spare"]))).toContain("is taken");
  expect(parseBot(edit("tree: Stop\nsubtrees:\n  A: Stop\n", ["removeSubtree", "A"])).subtrees).toEqual({});
});

test("no-break spaces do not stop an edit", () => {
  expect(edit("tree:\n\u00A0\u00A0sequence: [Stop]", ["add", "", "Shoot"])).toBe("tree:\n  sequence: [Stop, Shoot]");
});

test("after any run of edits, the bot is valid, and only a deleted node's comments are gone", () => {
  const champion = shipped("bots/champion.yaml").replace(
    /^( +)- \w+$/gm,
    (line, indent, offset) => `${indent}# over ${offset}\n${line} # note ${offset}`,
  );
  const comments = (text) => (text.match(/# .*?(?= #|$)/gm) ?? []).toSorted();
  const step = fc.tuple(
    fc.nat(7),
    fc.nat(),
    fc.nat(),
    fc.constantFrom(...playerVocabulary.definitions.map(({ name }) => name)),
  );
  fc.assert(
    fc.property(fc.constantFrom(champion, COMMENTED, COMMENTED), fc.array(step, { maxLength: 5 }), (start, steps) => {
      let text = start;
      for (const [kind, first, second, type] of steps) {
        const nodes = descendants(expandBot(parseBot(text)));
        const [{ id, options }, other] = [nodes[first % nodes.length], nodes[second % nodes.length].id];
        const change = [
          ["add", id, type],
          ["shift", id, 1],
          ["move", id, other],
          ["setOption", id, "name", "a: b"],
          ["setOption", id, Object.keys(options)[0] ?? "name", undefined],
          ["extract", id, `P${first}`],
          ["unwrap", id],
          ["remove", id],
        ][kind];
        const before = comments(text);
        try {
          text = edit(text, change);
        } catch (error) {
          if (!(error instanceof InputError) || /not valid YAML|indent/.test(error.message)) throw error;
        }
        expect(comments(text)).toEqual(
          before.filter((comment) => change[0] !== "remove" || comments(text).includes(comment)),
        );
      }
    }),
    { numRuns: Number(process.env.EDIT_RUNS ?? 100) },
  );
});
