import { assigned, type Entry } from "./entry.ts";
import { isTest, isTrue, operate } from "./operators.ts";
import type { Expression, Script } from "./parse-script.ts";
import { cast, isConstant, isText, real, type Term, toNumber, type Value, ValueError } from "./value.ts";

/** The blackboard as one node sees it. */
export interface Blackboard {
  read(key: string): Entry;
  /** The same, for a write, which needs only the type. */
  target(key: string): Entry;
  write(key: string, entry: Entry): void;
  /** Whether a test holds that has a variable in it. */
  ask(this: void, test: Term): boolean;
}

/** The value of the last statement. Nothing, if that is empty. */
export function evaluate(script: Script, blackboard: Blackboard): Value | undefined {
  function existing(key: string): Entry {
    const entry = blackboard.read(key);
    if (!entry.declared && !entry.value) throw new ValueError(`the blackboard has no key ${key}`);
    return entry;
  }

  function valueOf(part: Expression): Value | undefined {
    if (part.kind === "literal") return part.value;
    if (part.kind === "name") return existing(part.name).value;
    const [first, second, third] = part.children as [Expression, Expression, Expression];
    if (part.kind === "comparison") return compare(part.ops, part.children);
    if (part.kind === "operation") return operate(part.op, ...part.children.map(valueOf));
    if (part.kind !== "choice") return assign(first, part.op, second);
    const test = valueOf(first);
    return valueOf((test && isConstant(test) ? toNumber(test) !== 0 : isTrue(test, blackboard.ask)) ? second : third);
  }

  /** A chain stops at its first link that fails. */
  function compare(ops: readonly string[], operands: readonly Expression[]): Value | undefined {
    let left = valueOf(operands[0]!);
    for (let index = 1; ; index++) {
      const right = valueOf(operands[index]!);
      const link = operate(ops[index - 1]!, left, right);
      if (index === ops.length) return link;
      if (!isTrue(link, blackboard.ask)) return real(false);
      left = right;
    }
  }

  function assign(target: Expression, op: string, source: Expression): Value | undefined {
    if (target.kind !== "name") throw new ValueError(`only a key can stand before ${op}`);
    const { name } = target;
    if (op !== ":=") existing(name);
    else if (!blackboard.target(name).declared)
      blackboard.write(name, { ...blackboard.target(name), declared: "open" });
    const given = valueOf(source);
    if (!given) throw new ValueError(`what is assigned to ${name} has no value`);
    const value = isTest(given) ? real(isTrue(given, blackboard.ask)) : given;
    const entry = blackboard.target(name);
    const changed = assigned(entry, op === ":=" || op === "=" ? value : combined(entry.value, op[0]!, value));
    blackboard.write(name, changed);
    return changed.value;
  }

  return script.map(valueOf).at(-1);
}

function combined(held: Value | undefined, op: string, value: Value): Value {
  const isAppendedToNumber = held && isConstant(held) && !isText(held) && isConstant(value) && isText(value);
  if (isAppendedToNumber) throw new ValueError(`text cannot be added to ${cast(held, "string").value}`);
  return operate(op, held, value)!;
}
