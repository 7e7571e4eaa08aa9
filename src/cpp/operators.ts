import {
  attempt,
  cast,
  type Constant,
  convert,
  describe,
  isConstant,
  isText,
  keyOf,
  numberIn,
  real,
  type Term,
  text,
  toNumber,
  type Type,
  type Value,
  ValueError,
} from "./value.ts";

/** A float's epsilon, within which the library takes two numbers to be equal. */
export const TOLERANCE = 1.1920928955078125e-7;
/** The operator that asks whether an entry holds anything. */
export const IS_SET = "is set";
const IS_TRUE = "is true";

type Operator = (...operands: Constant[]) => Constant | undefined;
type Scalar = Constant["value"];

function numbers(...operands: Constant[]): number[] {
  const odd = operands.find(isText);
  if (odd) throw new ValueError(`${describe(odd)} is text, where a number is needed`);
  return operands.map((operand) => toNumber(operand));
}

function arithmetic(compute: (...operands: number[]) => number | boolean): Operator {
  return (...operands) => real(compute(...numbers(...operands)));
}

function whole(type: "long" | "bool", compute: (left: bigint, right: bigint) => bigint): Operator {
  return (...operands) => {
    numbers(...operands);
    const [left, right] = operands.map((operand) => BigInt(toNumber(operand, type)));
    return real(Number(compute(left!, right!)));
  };
}

/** Text beside a number is read as one. */
export function textToNumber(constant: Constant): number {
  return constant.value === "true" ? 1 : constant.value === "false" ? 0 : toNumber(constant);
}

function comparison(holds: (left: Scalar, right: Scalar) => boolean): Operator {
  return (left, right) =>
    real(
      isText(left) && isText(right) ? holds(left.value, right.value) : holds(textToNumber(left), textToNumber(right)),
    );
}

function isNear(left: Scalar, right: Scalar): boolean {
  return typeof left === "number" && typeof right === "number" ? Math.abs(left - right) <= TOLERANCE : left === right;
}

function joined(...operands: Constant[]): Constant {
  return text(operands.map((operand) => cast(operand, "string").value).join(""));
}

/** Compares two ports as that type. One that cannot be read matches nothing. */
function matching(type: Type, isSame = isNear): Operator {
  return (left, right) => real(attempt(() => isSame(convert(left, type).value, convert(right, type).value)) ?? false);
}

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": (left, right) =>
    isText(left) && isText(right) ? joined(left, right) : arithmetic((a, b) => a + b)(left, right),
  "-": arithmetic((left, right) => (right === undefined ? -left : left - right)),
  "*": arithmetic((left, right) => left * right),
  "/": arithmetic((left, right) => left / right),
  "..": (left, right) => (isText(left) || isText(right) ? joined(left, right) : undefined),
  "!": arithmetic((operand) => operand === 0),
  "~": arithmetic((operand) => -toNumber(real(Math.trunc(operand)), "long") - 1),
  "&": whole("long", (left, right) => left & right),
  "|": whole("long", (left, right) => left | right),
  "^": whole("long", (left, right) => left ^ right),
  "&&": whole("bool", (left, right) => left & right),
  "||": whole("bool", (left, right) => left | right),
  "==": comparison(isNear),
  "!=": comparison((left, right) => !isNear(left, right)),
  // The library tests for the opposite, so NaN passes each of these.
  "<": comparison((left, right) => !(left >= right)),
  ">": comparison((left, right) => !(left <= right)),
  "<=": comparison((left, right) => !(left > right)),
  ">=": comparison((left, right) => !(left < right)),
  [IS_TRUE]: (operand) => real(toNumber(operand) !== 0),
  [IS_SET]: () => real(true),
  // The rest are how nodes compare their ports.
  matches: matching("string", (left, right) => {
    const [first, second] = [numberIn(left as string), numberIn(right as string)];
    return left === right || (first !== undefined && second !== undefined && isNear(first, second));
  }),
  "is the text": matching("string"),
  "is the whole number": matching("int"),
  "is the number": matching("double"),
  "is the flag": matching("bool"),
};

/** The result, or the operation itself if an operand is not known. */
export function operate(op: string, ...operands: (Value | undefined)[]): Value | undefined {
  if (!operands.every((operand) => operand !== undefined)) {
    if (isPortTest(op)) return real(false);
    throw new ValueError(`an operand of ${op} has no value`);
  }
  return operands.every(isConstant) ? OPERATORS[op]!(...operands) : { op, operands };
}

function isPortTest(op: string): boolean {
  return /^[a-z]/.test(op) && op !== IS_TRUE;
}

/** A term with other values in place of its variables. */
export function substitute(value: Value, valueOf: (entry: string) => Value | undefined): Value | undefined {
  if (isConstant(value)) return value;
  if ("entry" in value) return valueOf(value.entry);
  return operate(value.op, ...value.operands.map((operand) => substitute(operand, valueOf)));
}

/** Whether it can only be 0 or 1. */
export function isTest(value: Value): boolean {
  return "op" in value && /^([<>!=a-z]|&&|\|\|)/.test(value.op);
}

/** Whether a value counts as true. `ask` is given only tests that have no logic in them, and each in one form. */
export function isTrue(value: Value | undefined, ask: (test: Term) => boolean): boolean {
  if (!value) throw new ValueError("a condition has no value");
  if (isConstant(value)) return toNumber(value, "bool") === 1;
  if (!("op" in value) || !isTest(value)) return ask({ op: IS_TRUE, operands: [value] });
  const { op, operands } = value;
  const [left, right] = operands as [Value, Value];
  if (op === "!") return !isTrue(left, ask);
  if (op === "&&") return isTrue(left, ask) && isTrue(right, ask);
  if (op === "||") return isTrue(left, ask) || isTrue(right, ask);
  if (op === "==" || op === "!=") {
    const isInOrder = isConstant(right) || (!isConstant(left) && keyOf(left) < keyOf(right));
    return ask({ op: "==", operands: isInOrder ? [left, right] : [right, left] }) === (op === "==");
  }
  if (op === "<" || op === ">=") return ask({ op: "<", operands }) === (op === "<");
  if (op === ">" || op === "<=") return ask({ op: "<", operands: [right, left] }) === (op === ">");
  return ask(value);
}

export function describeTest(test: Term, holds: boolean): string {
  if (!("op" in test)) return describe(test);
  const opposite = { "==": "!=", "<": ">=", matches: "does not match" }[test.op] ?? test.op.replace("is", "is not");
  return describe({ ...test, op: holds ? test.op : opposite });
}
