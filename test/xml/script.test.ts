import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../../src/cpp/evaluate.ts";
import { isTrue, substitute } from "../../src/cpp/operators.ts";
import { MAX_SCRIPT_LENGTH, parseScript, ScriptSyntaxError } from "../../src/cpp/parse-script.ts";
import { attempt, real } from "../../src/cpp/value.ts";

function blackboardOf(values, ask?) {
  const entries = new Map(Object.entries(values).map(([key, value]) => [key, { declared: "theirs", value }]));
  const read = (key) => entries.get(key) ?? {};
  return { read, target: read, write: (key, entry) => entries.set(key, entry), ask };
}

const PIECES =
  "x y constructor __proto__ @g 1 0x1F 2.5 1e400 1. 'a' ' ( ) ? : ; := = += == != < <= && || | ^ & + - .. * / ! ~ true % \" `".split(
    " ",
  );

test("any text is parsed or refused, and what is parsed has a value or throws as the library does", () => {
  const soup = fc.array(fc.constantFrom(...PIECES, " "), { maxLength: 7 }).map((pieces) => pieces.join(""));
  let parsed = 0;
  fc.assert(
    fc.property(fc.oneof(soup, soup, fc.string({ unit: "binary" })), (code) => {
      try {
        const script = parseScript(code);
        attempt(() => evaluate(script, blackboardOf({ x: real(2) })));
        parsed++;
      } catch (error) {
        if (!(error instanceof ScriptSyntaxError)) throw error;
      }
    }),
    { numRuns: 10_000 },
  );
  expect(parsed).toBeGreaterThan(300);
});

test.each([
  ["(".repeat(9000), "deep"],
  [`${"-".repeat(9000)}1`, "deep"],
  [`${"1+".repeat(9000)}1`, "deep"],
  [`${"a=".repeat(9000)}1`, "deep"],
  ["1".repeat(MAX_SCRIPT_LENGTH + 1), "characters long"],
])("a script past a limit is refused (%#)", (code, message) => {
  expect(() => parseScript(code)).toThrow(message);
});

test("a test of unknown keys comes out as it does with their values", () => {
  const { expression } = fc.letrec((tie) => ({
    number: fc.oneof(
      fc.constantFrom("x", "y", "0", "1", "2"),
      fc.tuple(fc.constantFrom("x", "y"), fc.constantFrom("+", "*"), fc.nat(2)).map((parts) => parts.join("")),
    ),
    comparison: fc
      .tuple(tie("number"), fc.constantFrom("==", "!=", "<", ">", "<=", ">="), tie("number"))
      .map((parts) => parts.join("")),
    expression: fc.oneof(
      { maxDepth: 3 },
      tie("comparison"),
      tie("expression").map((inner: string) => `!(${inner})`),
      fc
        .tuple(tie("expression"), fc.constantFrom("&&", "||", "=="), tie("expression"))
        .map(([a, op, b]: string[]) => `(${a})${op}(${b})`),
      fc.tuple(tie("comparison"), tie("number")).map(([first, last]: string[]) => `${first}<${last}`),
    ),
  }));
  fc.assert(
    fc.property(expression, fc.nat(2), fc.nat(2), (code, x, y) => {
      const values = { x: real(x), y: real(y) };
      const ask = (term) =>
        isTrue(
          substitute(term, (entry) => values[entry]),
          ask,
        );
      const outcomeWith = (entries) => isTrue(evaluate(parseScript(code), blackboardOf(entries, ask)), ask);
      expect(outcomeWith({ x: { entry: "x" }, y: { entry: "y" } })).toBe(outcomeWith(values));
    }),
    { numRuns: 500 },
  );
});
