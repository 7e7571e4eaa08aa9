import { InputError } from "../base/diagnostic.ts";
import { unknownName } from "../base/wording.ts";
import type { CppDefinition } from "../cpp/definition.ts";
import { ACTION_STYLES, type ActionStyle, DIALECT_NAMES, type DialectName } from "../cpp/dialect-names.ts";

/** What a tree's file does not say about the program that runs it. */
export interface TreeSetup {
  /** For XML. By default, each dialect that fits the file must give the same answer. */
  readonly dialect?: DialectName;
  /** XML files with more trees, or with a model. */
  readonly include?: readonly string[];
  /** A module with the behaviour of the user's own nodes. It is trusted code. */
  readonly nodes?: string;
  /** Runs a module that exports a tree outside the sandbox, so that it can use Node, and its own composites can be ticked. */
  readonly trusted?: boolean;
  /** By default a trace takes actions to be plain, and a proof must hold for both kinds. */
  readonly actions?: ActionStyle;
  /** By default, as long as one of the game's ticks. */
  readonly tickSeconds?: number;
}

export interface LoadedSetup extends TreeSetup {
  readonly ownNodes?: ReadonlyMap<string, CppDefinition>;
}

/** Only those keys of a command's options, and only the ones that are given. */
export function setupIn({ actions, dialect, include, nodes, tickSeconds, trusted }: TreeSetup): TreeSetup {
  const given = Object.entries({ dialect, include, nodes, trusted, actions, tickSeconds });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

export async function loadSetup(options: TreeSetup): Promise<LoadedSetup> {
  const setup = setupIn(options);
  const { actions, dialect, include, nodes, tickSeconds } = setup;
  if (dialect !== undefined && !DIALECT_NAMES.includes(dialect))
    throw new InputError(unknownName("dialect", String(dialect), DIALECT_NAMES));
  if (actions !== undefined && !ACTION_STYLES.includes(actions))
    throw new InputError('actions must be "plain" or "stateful".');
  if (tickSeconds !== undefined && !(Number.isFinite(tickSeconds) && tickSeconds > 0))
    throw new InputError("tickSeconds must be a number above 0.");
  return {
    ...setup,
    ...(include && { include: [include].flat() }),
    ownNodes: nodes === undefined ? undefined : await nodesIn(nodes),
  };
}

async function nodesIn(file: string): Promise<Map<string, CppDefinition>> {
  const { isNodeDefinition, ownDefinition } = await import("../cpp/own-nodes.ts");
  const { exports } = await (await import("./trusted-module.ts")).importTrusted(file);
  const nodes = Object.entries(exports).map(([name, value]) => {
    if (isNodeDefinition(value)) return [name, ownDefinition(value)] as const;
    throw new InputError(
      `the export ${name} is not a node. Give it a tick function, and a kind: "control", "decorator", "condition" or "action".`,
      file,
    );
  });
  if (nodes.length === 0) throw new InputError("this module exports no nodes.", file);
  return new Map(nodes);
}
