import { type Constant, real, text } from "./value.ts";

export const MAX_SCRIPT_LENGTH = 20_000;
export const MAX_SCRIPT_DEPTH = 200;

export type Expression =
  | { readonly kind: "literal"; readonly value: Constant }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "operation" | "assignment"; readonly op: string; readonly children: readonly Expression[] }
  | { readonly kind: "comparison"; readonly ops: readonly string[]; readonly children: readonly Expression[] }
  | { readonly kind: "choice"; readonly children: readonly Expression[] };

/** Its statements. There is at least one. */
export type Script = readonly Expression[];

export class ScriptSyntaxError extends Error {}

const [ASSIGNMENT, CHOICE, COMPARISON, PREFIX] = [0, 1, 4, 9];
/** From the loosest to the tightest. */
const PRECEDENCE = new Map(
  [":= = += -= *= /=", "?", "||", "&&", "== != < > <= >=", "| ^", "&", "+ - ..", "* /"].flatMap((ops, level) =>
    ops.split(" ").map((op) => [op, level] as const),
  ),
);

/** A number takes with it any letters, or a lone dot, that follow it, and is then refused whole. */
const TOKEN =
  /'[^']*'?|0[xX][\w.]*|\d+(?:\.\d+|\.(?!\.)[\w.]*)?(?:[eE][-+]?\d*)?[\w@]*|[A-Za-z_@]\w*|\.\.|&&|\|\||[=!<>:+*/-]=|[^ \t\r\n]/gu;

/** BehaviorTree.CPP's scripting language. Throws a `ScriptSyntaxError`, and nothing else. */
export function parseScript(code: string): Script {
  if (code.length > MAX_SCRIPT_LENGTH) throw new ScriptSyntaxError(`it is over ${MAX_SCRIPT_LENGTH} characters long`);
  const tokens = [...code.matchAll(TOKEN)].reverse();
  const peek = (): string => tokens.at(-1)?.[0] ?? "";
  const take = (): string => tokens.pop()![0];
  const level = (): number => PRECEDENCE.get(peek()) ?? -1;
  const heights = new Map<Expression, number>();

  function refuse(wanted: string): never {
    const found = tokens.length > 0 ? `character ${tokens.at(-1)!.index + 1} is ${peek().slice(0, 30)}` : "it ends";
    throw new ScriptSyntaxError(`${found}, where ${wanted} is needed`);
  }
  function expect(token: string): void {
    if (peek() !== token) refuse(token);
    take();
  }
  function limited(depth: number): number {
    if (depth > MAX_SCRIPT_DEPTH) throw new ScriptSyntaxError(`it is over ${MAX_SCRIPT_DEPTH} operators deep`);
    return depth;
  }
  function branch(made: Expression & { readonly children: readonly Expression[] }): Expression {
    heights.set(made, limited(made.children.reduce((most, child) => Math.max(most, heights.get(child) ?? 0), 0) + 1));
    return made;
  }

  function operand(depth: number): Expression {
    if (/^[-!~]$/.test(peek())) return branch({ kind: "operation", op: take(), children: [expression(PREFIX, depth)] });
    if (peek() !== "(") {
      const found = atomOf(peek()) ?? refuse("a value");
      take();
      return found;
    }
    take();
    const inner = expression(ASSIGNMENT, depth);
    expect(")");
    return inner;
  }

  function expression(loosest: number, outer: number): Expression {
    const depth = limited(outer + 1);
    let left = operand(depth);
    for (let own = level(); own >= loosest; own = level()) {
      if (own === ASSIGNMENT)
        return branch({ kind: "assignment", op: take(), children: [left, expression(ASSIGNMENT, depth)] });
      if (own === CHOICE) {
        take();
        const first = expression(ASSIGNMENT, depth);
        expect(":");
        return branch({ kind: "choice", children: [left, first, expression(CHOICE, depth)] });
      }
      const [ops, children] = [[] as string[], [left]];
      do {
        ops.push(take());
        children.push(expression(own + 1, depth));
      } while (own === COMPARISON && level() === COMPARISON);
      left = branch(
        own === COMPARISON ? { kind: "comparison", ops, children } : { kind: "operation", op: ops[0]!, children },
      );
    }
    return left;
  }

  const statements = [];
  do {
    statements.push(expression(ASSIGNMENT, 0));
    while (peek() === ";") take();
  } while (tokens.length > 0);
  return statements;
}

function atomOf(token: string): Expression | undefined {
  const literal = (value: Constant): Expression => ({ kind: "literal", value });
  if (token === "true" || token === "false") return literal(real(token === "true"));
  if (/^'.*'$/s.test(token)) return literal(text(token.slice(1, -1)));
  // The library leaves a whole number at 0 if it does not fit in 64 bits.
  if (/^(\d+|0x[\da-f]+)$/i.test(token))
    return literal({ type: "long", value: BigInt(token) >> 63n ? 0 : Number(token) });
  if (/^\d+(\.\d+)?(e[-+]?\d+)?$/i.test(token) && Number.isFinite(Number(token))) return literal(real(Number(token)));
  return /^[a-z_@]/i.test(token) ? { kind: "name", name: token } : undefined;
}

/** Every part of a script, in the order in which it is written. */
export function partsOf(script: Script): Expression[] {
  return script.flatMap((part) => [part, ...("children" in part ? partsOf(part.children) : [])]);
}
