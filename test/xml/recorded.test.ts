// Each case was recorded from BehaviorTree.CPP 4.10.0 or 3.8.8, with the nodes of Nav2's main, Jazzy or Humble branch.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate } from "../../src/cpp/evaluate.ts";
import { parseScript, ScriptSyntaxError } from "../../src/cpp/parse-script.ts";
import { cast, Thrown } from "../../src/cpp/value.ts";
import { scratch } from "../support/files.ts";

const FOLDER = new URL("recorded/", import.meta.url);
const DIALECTS = { "v3.jsonl": "cpp3", "nav2-humble.jsonl": "nav2-humble" };

const casesIn = (file) =>
  readFileSync(new URL(file, FOLDER), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test.each(readdirSync(FOLDER).filter((file) => file !== "expressions.jsonl"))("%s", async (file) => {
  const cases = casesIn(file).flatMap(({ expectStateful, from = "case", ...recorded }, index) => {
    const plain = { name: `${from} ${index + 1}`, dialect: DIALECTS[file] ?? "nav2-rolling", ...recorded };
    // The blackboard and the throw were recorded with plain leaves.
    const { blackboard: _, throws: __, beforeThrow: ___, ...rest } = plain;
    return expectStateful ? [plain, { ...rest, actions: "stateful", expect: expectStateful }] : [plain];
  });
  const { stderr, stdout } = await scratch({ "s.yaml": JSON.stringify({ cases }, null, 1) }).attempt("test", "s.yaml");
  expect(stderr + stdout).toBe(`${cases.length} passed, 0 failed\n`);
});

test("expressions", () => {
  const KINDS = { long: "integer", double: "real", string: "text" };
  function outcomeOf(code) {
    const entries = new Map();
    const read = (key) => entries.get(key.replace("@", "")) ?? {};
    const write = (key, entry) => entries.set(key.replace("@", ""), entry);
    try {
      const value = evaluate(parseScript(code), { read, target: read, write });
      return value ? `${KINDS[value.type]} ${cast(value, "string").value}` : "empty";
    } catch (error) {
      return error instanceof ScriptSyntaxError ? "refused" : error instanceof Thrown ? "throws" : error;
    }
  }
  const cases = casesIn("expressions.jsonl");
  const recorded = ({ parseError, throws, type, value }) =>
    parseError ? "refused" : throws ? "throws" : `${type} ${value ?? ""}`.trim();
  expect(cases.map(({ code }) => [code, outcomeOf(code)])).toEqual(cases.map((one) => [one.code, recorded(one)]));
});
