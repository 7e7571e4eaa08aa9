// The values of BehaviorTree.CPP's blackboard, and the conversions that it makes between them.

export type Type = "bool" | "int" | "unsigned" | "long" | "double" | "string";

export interface Constant {
  readonly type: Type;
  readonly value: number | string;
}

/** Whatever the host or a leaf last put in an entry. */
export interface Variable {
  readonly entry: string;
  /** Set until the tree first writes an entry that is taken to be its own. */
  readonly isFirst?: true;
}

/** An operation that cannot be carried out, since it has a variable in it. */
export interface Operation {
  readonly op: string;
  readonly operands: readonly Value[];
}

export type Term = Variable | Operation;
export type Value = Constant | Term;

/** The library would throw here. */
export class Thrown extends Error {}

/** The library would throw here, over an entry's value or its type. */
export class ValueError extends Thrown {}

const RANGES = { int: [-0x80000000, 0x7fffffff], unsigned: [0, 0xffffffff], long: [-Infinity, Infinity], bool: [0, 1] };
const REAL = /^-?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan)/i;

export const real = (value: number | boolean): Constant => ({ type: "double", value: Number(value) });
export const text = (value: string): Constant => ({ type: "string", value });
export const int = (value: number): Constant => ({ type: "int", value });

/** A value as YAML or a program gives it. */
export type Plain = number | string | boolean;

export function constantOf(plain: Plain): Constant {
  if (typeof plain === "number") return fits("int", plain) ? int(plain) : real(plain);
  return typeof plain === "string" ? text(plain) : { type: "bool", value: Number(plain) };
}

export function isConstant(value: Value): value is Constant {
  return "type" in value;
}

export function isText({ type }: Constant): boolean {
  return type === "string";
}

/** The entries that a value depends on. */
export function entriesIn(value: Value | undefined): string[] {
  if (!value || isConstant(value)) return [];
  return "entry" in value ? [value.entry] : value.operands.flatMap(entriesIn);
}

export function fits(type: Type, value: number): boolean {
  if (type === "double" || type === "string") return type === "double";
  return Number.isInteger(value) && value >= RANGES[type][0]! && value <= RANGES[type][1]!;
}

/** Nothing, unless all of the text is a number. */
export function numberIn(written: string): number | undefined {
  return REAL.exec(written)?.[0] === written ? (parse("double", written).value as number) : undefined;
}

/** As `convertFromString`, which reads a number from the start of the text, and ignores the rest. */
export function parse(type: Type, written: string): Constant {
  if (type === "string") return text(written);
  const pattern = { bool: /^(0|1|true|True|TRUE|false|False|FALSE)$/, double: REAL }[type as string] ?? /^-?\d+/;
  const digits = pattern
    .exec(written)?.[0]
    .replace(/^true/i, "1")
    .replace(/^false/i, "0")
    .replace(/inf/i, "Infinity");
  if (digits === undefined || !fits(type, Number(digits)))
    throw new ValueError(`${describe(text(written))} is not ${TYPE_WORDS[type]}`);
  return { type, value: type === "double" ? Number(digits) : Number(digits) + 0 };
}

export const TYPE_WORDS: Readonly<Record<Type, string>> = {
  bool: "true or false",
  int: "a whole number",
  long: "a whole number",
  unsigned: "a whole number of 0 or more",
  double: "a number",
  string: "text",
};

/** As `Any::cast`. */
export function cast(constant: Constant, type: Type): Constant {
  const { value } = constant;
  if (type === "string") return text(toText(constant));
  if (typeof value === "string" && type !== "bool") return parse(type, value);
  if (typeof value === "number") {
    if (type === "bool" && constant.type === "double" && !(value < 0)) return { type, value: Number(value !== 0) };
    const losesDigits = type === "double" && constant.type !== "double" && !Number.isSafeInteger(value);
    if (fits(type, value) && !losesDigits) return { type, value: type === "double" ? value : value + 0 };
  }
  throw new ValueError(`${describe(constant)} is not ${TYPE_WORDS[type]}`);
}

export function toNumber(constant: Constant, type: Exclude<Type, "string"> = "double"): number {
  return cast(constant, type).value as number;
}

/** As `getInput`, which reads text as a port's literal would be read. */
export function convert(constant: Constant, type: Type): Constant {
  return isText(constant) ? parse(type, constant.value as string) : cast(constant, type);
}

/** Nothing, where the library would throw. */
export function attempt<Result>(compute: () => Result): Result | undefined {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof Thrown)) throw error;
    return undefined;
  }
}

function toText({ type, value }: Constant): string {
  if (type !== "double" || typeof value === "string") return String(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "-nan" : value > 0 ? "inf" : "-inf";
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}.000000`;
  return Object.is(value, -0) ? "-0.000000" : value.toFixed(6);
}

/** As a script would write it. */
export function describe(value: Value | undefined, isInner = false): string {
  if (!value) return "nothing";
  if (isConstant(value)) return isText(value) ? `'${value.value}'` : String(value.value);
  if ("entry" in value) return value.entry;
  const [first, second] = value.operands.map((operand) => describe(operand, true));
  if (second === undefined) return value.op.length > 1 ? `${first} ${value.op}` : value.op + first;
  return isInner ? `(${first} ${value.op} ${second})` : `${first} ${value.op} ${second}`;
}

/** Equal only for equal data. Plain JSON would lose -0 and the infinities. */
export function keyOf(data: unknown): string {
  return JSON.stringify(data, (_, part) =>
    typeof part === "number" ? (Object.is(part, -0) ? "-0" : `${part}`) : part,
  );
}
