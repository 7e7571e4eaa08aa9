// Finds values for the keys that tests ask about, by trying those that lie at and around the tests' own constants.
import { IS_SET, isTrue, substitute } from "../../../cpp/operators.ts";
import {
  attempt,
  type Constant,
  entriesIn,
  isConstant,
  numberIn,
  real,
  type Term,
  text,
  type Value,
} from "../../../cpp/value.ts";

export interface Fact {
  readonly test: Term;
  readonly holds: boolean;
}

/** By variable. One that is to be left empty has no value. */
export type Solution = Map<string, Constant | undefined>;

const MAX_TRIES = 20_000;
/** Less than the tolerance of `==`, which `<` does not have. */
const HAIR = 1e-7;

/** Nothing, if no values were found. */
export function solve(facts: readonly Fact[], isText: (variable: string) => boolean): Solution | undefined {
  const solution: Solution = new Map();
  return groupsOf(facts).every((group) => solveGroup(group, isText, solution)) ? solution : undefined;
}

/** Facts that share no variable are in different groups. */
export function groupsOf(facts: readonly Fact[]): Fact[][] {
  const groups = new Map<string, Fact[]>();
  for (const fact of facts) {
    const joined = [...new Set(entriesIn(fact.test).flatMap((one) => groups.get(one) ?? [])), fact];
    for (const variable of joined.flatMap(({ test }) => entriesIn(test))) groups.set(variable, joined);
  }
  return [...new Set(groups.values())];
}

function solveGroup(facts: readonly Fact[], isText: (variable: string) => boolean, solution: Solution): boolean {
  const variables = [...new Set(facts.flatMap(({ test }) => entriesIn(test)))];
  const dueAt = variables.map((_, index) =>
    facts.filter(({ test }) => Math.max(...entriesIn(test).map((one) => variables.indexOf(one))) === index),
  );
  const candidates = variables.map((variable) => candidatesFor(facts, isText(variable), variables.length));
  let tries = 0;
  const isMet = ({ holds, test }: Fact): boolean =>
    attempt(() =>
      isTrue(
        substitute(test, (variable) => solution.get(variable)),
        () => false,
      ),
    ) === holds;
  function extend(index: number): boolean {
    if (index === variables.length) return true;
    return candidates[index]!.some((value) => {
      solution.set(variables[index]!, value);
      return ++tries < MAX_TRIES && dueAt[index]!.every(isMet) && extend(index + 1);
    });
  }
  return extend(0);
}

function constantsIn(value: Value): Constant[] {
  return isConstant(value) ? [value] : "operands" in value ? value.operands.flatMap(constantsIn) : [];
}

/** The plainest come first. */
function candidatesFor(facts: readonly Fact[], isText: boolean, variableCount: number): (Constant | undefined)[] {
  const constants = facts.flatMap(({ test }) => constantsIn(test));
  const texts = constants.flatMap(({ value }) => (typeof value === "string" ? value : []));
  const given = constants.flatMap(({ value }) => (typeof value === "number" ? value : (numberIn(value) ?? [])));
  const sorted = given.toSorted((a, b) => a - b);
  const spare = Array.from({ length: variableCount + 1 }, (_, index) => index);
  const numbers = isFlag(facts, variableCount)
    ? [0, 1]
    : [
        ...given,
        ...spare,
        ...given.flatMap((one) => spare.slice(1).flatMap((step) => [one + step, one - step])),
        -1,
        ...sorted.slice(1).map((one, index) => (one + sorted[index]!) / 2),
        ...[0, ...given].flatMap((one) => [one + 0.5, one - 0.5, one + HAIR, one - HAIR]),
      ];
  const others = spare.map((index) => `other${index || ""}`);
  const values = isText ? [...texts, ...(given.length > 0 ? [] : others), ...numbers.map(String), ...others] : numbers;
  const distinct = [...new Set<string | number>(values)];
  return [...distinct.map((value) => (typeof value === "string" ? text(value) : real(value))), undefined];
}

/** Whether one variable is only tested for truth, or against `true` and `false`. */
function isFlag(facts: readonly Fact[], variableCount: number): boolean {
  const isTruth = ({ type, value }: Constant): boolean => type === "double" && (value === 0 || value === 1);
  return (
    variableCount === 1 &&
    facts.every(({ test }) => isDirect(test) && /^(==|is true)$/.test(opOf(test)) && constantsIn(test).every(isTruth))
  );
}

function opOf(test: Term): string {
  return "op" in test ? test.op : "";
}

/** Whether it tests one variable against constants, with no arithmetic. */
function isDirect(test: Term): boolean {
  return "op" in test && entriesIn(test).length === 1 && test.operands.every((one) => !("op" in one));
}

/** Whether these facts cannot all be so. It says that only where the values that it tries cover every case. */
export function areContradictory(facts: readonly Fact[]): boolean {
  function familyOf({ test }: Fact): string {
    const [constant] = constantsIn(test);
    const op = opOf(test);
    if (typeof constant?.value !== "string") return /^(==|<|is true)$/.test(op) ? "number" : op;
    const isWord = !/^(-?[\d.]|-?inf|-?nan|true$|false$)/i.test(constant.value);
    return op === "<" ? "order of text" : isWord && /^(==|matches|is the text)$/.test(op) ? "word" : `${op} text`;
  }
  const direct = facts.filter(({ test }) => isDirect(test) && opOf(test) !== IS_SET);
  const families = new Set(direct.map(familyOf));
  families.delete("order of text");
  return [...families].some(
    (family) =>
      !solve(
        direct.filter((one) => familyOf(one) === family),
        () => family !== "number",
      ),
  );
}
