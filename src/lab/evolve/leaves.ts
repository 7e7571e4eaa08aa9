import { InputError } from "../../base/diagnostic.ts";
import { matchName, quote } from "../../base/wording.ts";
import type { Leaves } from "../../game/extras.ts";
import type { Matchup } from "../../game/matchup.ts";
import { faultsOf, readBot } from "../../game/read-bot.ts";
import type { Role } from "../../game/role.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { coreVocabulary } from "../../tree/core.ts";
import { needsNoOptions } from "../../tree/definition.ts";
import { descendants, plainNode, type TreeNode } from "../../tree/document.ts";
import { isCondition, tidied } from "./genome.ts";

/** The built-in leaves whose options evolution fills in by itself. */
const STATEFUL = ["Wait", "Set", "Is"];

export interface Material extends Leaves {
  /** Which of `Wait`, `Set` and `Is` may be used. */
  readonly stateful: readonly string[];
}

/** What trees are built from. Each of `chosen` is a leaf's name, or a piece of tree in YAML. */
export function materialFor(role: Role, matchups: readonly Matchup[], chosen?: readonly string[]): Material {
  const usual =
    role.evolution?.leavesFor?.(
      matchups.map(({ level }) => level),
      matchups[0]!.seats[0]!,
    ) ?? sorted(role, plainLeavesOf(role));
  const material = chosen
    ? narrowed(
        role,
        usual,
        chosen.flatMap((text) => (/[:{[]/.test(text) ? text : text.split(",").filter(Boolean))),
      )
    : { ...usual, stateful: STATEFUL };
  if (material.actions[0]!.trees.length > 0) return material;
  throw new InputError(
    chosen
      ? "evolution needs an action among its leaves."
      : "evolution needs an action, and all of this game's need options. Give some with --leaves.",
  );
}

function plainLeavesOf(role: Role): TreeNode[] {
  return role.vocabulary.definitions
    .filter((one) => ["condition", "action"].includes(one.kind) && needsNoOptions(one))
    .filter((one) => !coreVocabulary.definitions.includes(one))
    .map(({ name }) => plainNode(name));
}

function sorted(role: Role, pieces: readonly TreeNode[]): Leaves {
  const conditions = pieces.filter((piece) => isCondition(piece, role.vocabulary));
  return { conditions, actions: [{ share: 1, trees: pieces.filter((piece) => !conditions.includes(piece)) }] };
}

/** A name brings with it the game's own pieces that are made of named leaves, such as a pair that works only together. */
function narrowed(role: Role, usual: Leaves, chosen: readonly string[]): Material {
  const leavesIn = (piece: TreeNode): string[] =>
    descendants(piece).flatMap(({ type, children }) => (children.length > 0 ? [] : [type]));
  const names = chosen.flatMap((text) => role.vocabulary.find(text)?.name ?? []);
  const offered = [...usual.conditions, ...usual.actions.flatMap(({ trees }) => trees)].filter((piece) =>
    leavesIn(piece).every((name) => names.includes(name)),
  );
  const covered = [...STATEFUL, ...offered.flatMap(leavesIn)];
  const written = chosen.filter((text) => !matchName(text, covered)).map((text) => readPiece(role, text));
  return { ...sorted(role, [...offered, ...written]), stateful: STATEFUL.filter((name) => names.includes(name)) };
}

function readPiece(role: Role, text: string): TreeNode {
  const read = (): TreeNode => tidied(readBot(role, parseYaml(`tree:\n  ${text}`, "leaves"))).tree;
  const [fault] = faultsOf(read);
  if (fault) throw new InputError(`in the leaf ${quote(text)}: ${fault.message}`);
  return read();
}
