import { action, type NodeType } from "../../tree/declare.ts";
import type { Declaration } from "../../tree/definition.ts";
import type { DeclaredOptions } from "../../tree/option.ts";

/** Declares an action that is never running. */
export function instantAction<Context, Declared extends DeclaredOptions>(
  declaration: Declaration<Context, Declared, undefined, boolean | "success" | "failure", Context>,
): NodeType {
  return action({
    ...declaration,
    facts: (options) => ({ results: ["success", "failure"], ...declaration.facts?.(options) }),
  });
}
