import { expect, test } from "vitest";
import { botHash } from "../../src/game/bot.ts";
import { parseBot } from "../../src/index.ts";
import { completionsAfter } from "../../src/studio/editor/completion.ts";
import { refusal, scratch } from "../support/files.ts";

const listOf = (...items) => `tree:\n  selector:\n${items.map((item) => `    ${item}\n`).join("")}`;
const FILLER = Array(16).fill("- Stop");

test.each([
  ["tree:\n  selector\n    - Stop\n    - Shoot", /^[^:]*:2:3: .*selector needs a colon/],
  ["tree:\n  selector\n    - sequence: [Stop]", /^[^:]*:2:3: .*selector needs a colon/],
  [listOf("- sequence", "    - Stop", "    - not: Shoot"), /^[^:]*:3:\d: .*sequence needs a colon[^\n]*$/],
  ["tree\n  selector: [Stop]", /:1:1: .*tree needs a colon/],
  ["tree: Heal\nsubtrees:\n  Heal\n    sequence: [Stop]", /:3:3: .*Heal needs a colon/],
  [listOf("- Stop", "  - Shoot"), /"Shoot", is indented further/],
  [listOf("- sequence: [HasGun Shoot]"), /:3:18: .*Put a comma between them: \[HasGun, Shoot\]/],
  [listOf('- Stop: { name: "rest }', ...FILLER), /^[^:]*:3:21: .*never closed/],
  [`name: 'mine\n${listOf(...FILLER)}`, /^[^:]*:1:7: .*never closed/],
  [listOf("– Stop", "– Shoot"), /:3:5: .*– is not the plain dash/],
  [listOf("- Stop", "— sequence: [Shoot]"), /:4:5: .*— is not the plain dash/],
  [listOf("- HealthLow: { below: “0.5” }"), /:3:27: .*curly quote/],
  [listOf("- Stop // rest"), /:3:12: .*a comment starts with #/],
  [`// my bot\n${listOf("- Stop")}`, /:1:1: .*a comment starts with #/],
  [listOf("- Stop", "// then", "- Shoot"), /:4:5: .*a comment starts with #/],
  [listOf("- HealthLow: { below: 0,5 }"), /^[^\n]*:3:27: .*write 0\.5\.$/],
  [listOf("- Wait:", "    seconds: 12,25"), /:4:18: .*write 12\.25\./],
  ["{\\rtf1\\ansi\\cocoartf2761\n tree: Stop}", /rich text/],
  ["Sam Smith, week 3\ntree: Stop", /:1:1: .*Start it with #/],
  ["tree: Heal\nsubtree: { Heal: Stop }", /^[^\n]*Did you mean subtrees\?$/],
  [listOf("- sequence: [! HasGun, Stop]"), /:3:\d+: .*write "not: "/],
  [listOf("- !HasGun"), /write "not: "/],
  [listOf("- !not sequence: [Stop]"), /write "not: "/],
  [listOf("- Stop", "  Shoot"), /"Shoot", on the next line, needs a dash/],
  [listOf("Stop", "- Shoot"), /:3:5: .*"Stop" needs a dash/],
  [listOf("- succeed:Shoot"), /write "succeed: Shoot"/],
  [listOf("- Stop,", "- Shoot"), /Remove the comma/],
  [`${listOf("- Stop")}  subtrees: {}`, /left margin/],
  [listOf("- sequence: [Stop, Shoot", "- Stop"), /^[^:]*:3:17: .*\[ is never closed/],
  [listOf("- sequence: [HealthLow: { below: 0.4, Stop]"), /^[^:]*:3:29: .*\{ is never closed/],
  [listOf("- HealthLow: { below = 0.4 }"), /write "below: 0.4"/],
  [listOf("- HealthLow(0.4)"), /write "HealthLow: \{ below: /],
  ["tree: Fight\nsubtrees:\nFight:\n  sequence: [Shoot]", /^[^\n]*:3:1: .*Indent it under "subtrees:"[^\n]*$/],
  ["tree: Standby\nStandby: Stop", /^[^\n]*:2:1: .*Indent it under "subtrees:"[^\n]*$/],
  ["tree: A\nsubtrees:\nA:\n    not: B\n  B:\n    not: Stop", /:5:3: .*by 2 spaces, but line 3 by 0 and line 4 by 4/],
  ['{ "description": "by Ann // v2, “new”", "tree": "Shot" }', /^[^\n]*Did you mean Shoot\?$/],
  ["{ description: Level 1 - ‘easy’, name: 'a /* b', tree: Shot }", /^[^\n]*Did you mean Shoot\?$/],
  ['{ description: "speed: 0,5", tree: Shot }', /^[^\n]*Did you mean Shoot\?$/],
  [listOf("- sequence: [Stop; Shoot]"), /\[Stop, Shoot\]/],
])("%j is blamed on its cause, at its place", (text, message) => {
  expect(refusal(() => parseBot(text))).toMatch(message);
});

test.each([
  "author: Sam",
  "Authors: [Sam, Al]",
  "Student ID: 12345",
  "written by: Sam",
  "date: 2026-03-01",
  "full_name: Sam",
])("a bot that is signed with %j is the same bot", (line) => {
  expect(botHash(parseBot(`${line}\ntree: Stop`))).toBe(botHash(parseBot("tree: Stop")));
});

test.each([
  ["", ["tree"], ["Shoot"]],
  ["name: ", [], ["Shoot", "tree"]],
  ["description: >\n  It likes to ", [], ["Shoot"]],
  ["params:\n  ", [], ["Shoot"]],
  ["subtrees:\n  ", [], ["Shoot"]],
  ["subtrees:\n  Heal:\n    ", ["sequence"], ["below"]],
  [`${listOf("- HealthLow: { below: 0.5 }")}    - `, ["Shoot", "Heal"], ["below", "$low"]],
  ["tree:\n  selector:\n  - Stop\n  - sequence: [Stop, not: ", ["Shoot"], ["below"]],
  ["tree: { sequence: [EnemyFar: { within: 2 }, ", ["Shoot"], ["within"]],
  [`${listOf()}    - HealthLow: { `, ["below", "name"], ["Shoot", "within"]],
  [`${listOf("- HealthLow:")}        `, ["below"], ["Shoot"]],
  [`${listOf()}    - HealthLow: { below: `, ["$low"], ["Shoot", "below"]],
  [`${listOf()}    - Stop: { name: `, [], ["Shoot", "name"]],
  [`${listOf()}    - ChooseTarget: { by: `, ["weakest"], ["Shoot"]],
  [`${listOf("- cooldown:", "    seconds: 1")}        child: `, ["Shoot"], ["seconds"]],
  [`${listOf()}    - Stop # then `, [], ["Shoot"]],
])("after %j, completion offers %j and not %j", (text, offered, withheld) => {
  const bot = parseBot("params: { low: 0.5 }\ntree: Heal\nsubtrees: { Heal: Stop }");
  const labels = completionsAfter(text, bot).map(({ label }) => label);
  expect([...offered, ...withheld].filter((label) => labels.includes(label))).toEqual(offered);
});

test.each(["---\ntree: Stop\n---\n", "tree: Stop\r\n...\r\n--- # the end\r\n\r\n---"])("%j is one bot", (text) => {
  expect(botHash(parseBot(text))).toBe(botHash(parseBot("tree: Stop")));
});

test.each([
  ["bot.yaml", "tree:\n", "  Stop", ""],
  ["bot.xml", "<root><BehaviorTree>\n", "<Stop/>", "</BehaviorTree></root>"],
  ["bot.ts", 'import { Stop } from "btlab";\n', "export default Stop;", ""],
])("a merge conflict in %s is called that", async (name, start, side, end) => {
  const text = `${start}<<<<<<< HEAD\n${side}\n=======\n${side}\n>>>>>>> main\n${end}`.replaceAll("\n", "\r\n");
  expect((await scratch({ [name]: text }).attempt("check", name)).stderr).toContain(
    `${name}:2:1: error: a merge conflict starts here`,
  );
});
