import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/formats/diagnostic.ts";
import { editBot } from "../../src/formats/edit-bot.ts";
import { parseBot } from "../../src/formats/read-bot.ts";
import { botHash, expandBot } from "../../src/game/bot.ts";
import { playerVocabulary } from "../../src/game/player/vocabulary.ts";
import { descendants } from "../../src/tree/document.ts";
import { refusal, shipped } from "../support/files.ts";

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
  const edited = editBot(`tree: ${before}`, (editor) => editor[method](...parameters));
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
      editBot("tree: {not: A}\nsubtrees: {A: {sequence: [HealthLow]}}", (editor) => editor[method](...parameters)),
    ),
  ).toMatch(message);
});

test("any run of edits that removes nothing leaves a valid bot with all its comments", () => {
  const start = shipped("bots/champion.yaml").replace(/^( +- \w+)$/gm, (line, _, offset) => `${line} # note ${offset}`);
  const comments = (text) => text.match(/note \d+/g).toSorted();
  const step = fc.tuple(
    fc.nat(5),
    fc.nat(),
    fc.nat(),
    fc.constantFrom(...playerVocabulary.definitions.map(({ name }) => name)),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 5 }), (steps) => {
      let text = start;
      for (const [kind, first, second, type] of steps) {
        const ids = descendants(expandBot(parseBot(text))).map(({ id }) => id);
        const [id, other] = [ids[first % ids.length], ids[second % ids.length]];
        const changes = [
          (editor) => editor.add(id, type),
          (editor) => editor.shift(id, 1),
          (editor) => editor.move(id, other),
          (editor) => editor.setOption(id, "name", "a: b"),
          (editor) => editor.extract(id, `P${first}`),
          (editor) => editor.unwrap(id),
        ];
        try {
          ({ text } = editBot(text, changes[kind]));
        } catch (error) {
          if (!(error instanceof InputError) || /not valid YAML|indent/.test(error.message)) throw error;
        }
      }
      expect(comments(text)).toEqual(comments(start));
    }),
    { numRuns: 100 },
  );
});
