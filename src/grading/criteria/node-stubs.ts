import { NOT_WRITTEN } from "../../lab/conform/conform.ts";
import { exactRuleOf } from "../../lab/conform/describe-mismatch.ts";
import type { NodeDefinition } from "../../tree/definition.ts";

// The file that a handout gives students to write their nodes in.

export const NODES_FILE = "nodes.ts";

export const STUB_HEADER = `// Your composites and decorators. Test them with: btlab conform ${NODES_FILE}

type Status = "success" | "failure" | "running";

/** Your children are nodes too. Each call of one of your functions makes a new node, with a state of its own. */
interface Node {
  /** Ticks each child at most once. After it has returned success or failure, the next tick starts afresh. */
  tick(): Status;
  /**
   * Abandons the run: halts any running child, and forgets the node's place, count and deadline.
   * It is harmless to halt a node that is not running, and yours may be halted when it is not.
   */
  halt(): void;
}

interface Host {
  /** The clock. A tick is 0.05 s, and time also passes while a node is not ticked. */
  readonly seconds: number;
  /** From 0 up to 1. */
  random(): number;
}
`;

export function stubOf(definition: NodeDefinition): string {
  const { kind, name, options } = definition;
  const fields = Object.keys(options).flatMap((key) => (key === "weights" ? [] : `${key}: number`));
  const subject = kind === "decorator" ? "child: Node" : "children: Node[]";
  const sentences = exactRuleOf(definition).split(/(?<=\.) /);
  return `/**
${sentences.map((sentence) => ` * ${sentence}`).join("\n")}
 */
export function ${name}(${subject}, options: ${fields.length > 0 ? `{ ${fields.join("; ")} }` : "object"}, host: Host): Node {
  return {
    tick() {
      throw new Error("${name} is ${NOT_WRITTEN}");
    },
    halt() {},
  };
}
`;
}
