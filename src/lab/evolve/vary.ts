import { changeAt } from "../../analysis/edit.ts";
import type { Random } from "../../base/random.ts";
import type { Bot } from "../../game/bot.ts";
import { actions } from "../../games/shooter/player/actions.ts";
import { ATTACK, MOVEMENTS, SENSES } from "../../games/shooter/player/repertoire.ts";
import { playerVocabulary } from "../../games/shooter/player/vocabulary.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { plainNode, type TreeNode } from "../../tree/document.ts";
import { botOf, isCondition, isReactive, type Path, placesIn, tidied } from "./genome.ts";

const CROSSOVER = 0.15;
const [ADD, DELETE] = [0.5, 0.2];
/** The chance of one more change after each, since some gains need two at once. */
const ANOTHER = 0.3;

const GUN_ACTIONS = actions.filter((action) => !MOVEMENTS.includes(action));

/** A child of the first bot: mutated, or given a branch of the second. */
export function vary(parent: Bot, mate: Bot, random: Random): Bot {
  let { tree } = parent;
  if (random.next() < CROSSOVER) tree = graft(tree, random.pick(placesIn(mate.tree)).node, random);
  else {
    do {
      const draw = random.next();
      tree = (draw < ADD ? add : draw < ADD + DELETE ? remove : change)(tree, random);
    } while (random.next() < ANOTHER);
  }
  return tidied(botOf(tree));
}

/** The paths of the nodes that can be taken out, leaving their parents a child. */
export function removablePaths(tree: TreeNode): Path[] {
  return placesIn(tree).flatMap(({ node: parent, path }) =>
    isReactive(parent) && parent.children.length > 1 ? parent.children.map((_, index) => [...path, index]) : [],
  );
}

export function without(tree: TreeNode, path: Path): TreeNode {
  return changeAt(tree, path.slice(0, -1), (parent) => ({
    ...parent,
    children: parent.children.toSpliced(path.at(-1)!, 1),
  }));
}

function add(tree: TreeNode, random: Random): TreeNode {
  return graft(tree, random.next() < 0.25 ? randomGuard(random.pick(SENSES), random) : guardedAction(random), random);
}

/** A condition goes in as a guard. Anything else goes in as an alternative, or as a step that is taken on the way. */
function graft(tree: TreeNode, branch: TreeNode, random: Random): TreeNode {
  const places = placesIn(tree);
  // Most of what matters is near the top, and most of the nodes are not.
  const { path } = random.pick(random.next() < 0.6 ? places.filter((place) => place.path.length <= 1) : places);
  return changeAt(tree, path, (host) => {
    if (isCondition(branch)) return plainNode("sequence", branch, host);
    const [type, part] = random.next() < 0.65 ? ["selector", branch] : ["sequence", plainNode("succeed", branch)];
    return random.next() < 0.7 ? plainNode(type, part, host) : plainNode(type, host, part);
  });
}

function remove(tree: TreeNode, random: Random): TreeNode {
  const paths = removablePaths(tree);
  return paths.length === 0 ? tree : without(tree, random.pick(paths));
}

function change(tree: TreeNode, random: Random): TreeNode {
  const places = placesIn(tree);
  const tunable = places.filter((place) => numberOptions(playerVocabulary.get(place.node.type)).length > 0);
  const movable = removablePaths(tree);
  const draw = random.next();
  if (draw < 0.4 && tunable.length > 0) return changeAt(tree, random.pick(tunable).path, (leaf) => tuned(leaf, random));
  if (draw < 0.7 && movable.length > 0) {
    const path = random.pick(movable);
    return changeAt(tree, path.slice(0, -1), ({ children, ...parent }) => ({
      ...parent,
      children: children
        .toSpliced(path.at(-1)!, 1)
        .toSpliced(random.between(0, children.length - 1), 0, children[path.at(-1)!]!),
    }));
  }
  const { path } = random.pick(places.filter((place) => place.node.children.length === 0));
  return changeAt(tree, path, (leaf) =>
    isCondition(leaf) ? randomGuard(random.pick(SENSES), random) : randomAction(random),
  );
}

function randomAction(random: Random): TreeNode {
  const draw = random.next();
  return draw < 0.12 ? ATTACK : plainNode(random.pick(draw < 0.25 ? GUN_ACTIONS : MOVEMENTS).name);
}

/** A guard that is about the same thing as its action, by the facts that they declare, is the likelier. */
function guardedAction(random: Random): TreeNode {
  const action = randomAction(random);
  if (random.next() < 0.3) return action;
  const measuresOf = (definition: NodeDefinition): string[] => Object.keys(definition.facts?.({}).when ?? {});
  const measures = measuresOf(playerVocabulary.get(action.type));
  const related = SENSES.filter(
    (sense) => numberOptions(sense).length > 0 && measuresOf(sense).some((measure) => measures.includes(measure)),
  );
  return plainNode(
    "sequence",
    related.length > 0 && random.next() < 0.6
      ? tuned(plainNode(random.pick(related).name), random)
      : randomGuard(random.pick(SENSES), random),
    action,
  );
}

function randomGuard(sense: NodeDefinition, random: Random): TreeNode {
  const guard = random.next() < 0.5 ? tuned(plainNode(sense.name), random) : plainNode(sense.name);
  return random.next() < 0.2 ? plainNode("not", guard) : guard;
}

function numberOptions({ kind, options }: NodeDefinition): string[] {
  return kind === "composite" ? [] : Object.keys(options).filter((name) => options[name]!.type === "number");
}

/** Scales one of its numbers by up to two either way, and keeps two digits. */
function tuned(leaf: TreeNode, random: Random): TreeNode {
  const definition = playerVocabulary.get(leaf.type);
  const name = numberOptions(definition).length > 0 ? random.pick(numberOptions(definition)) : "";
  const option = definition.options[name];
  if (option?.type !== "number") return leaf;
  const factor = 1 + random.next();
  const scaled = (Number(leaf.options[name] ?? option.default) || 0.1) * (random.next() < 0.5 ? factor : 1 / factor);
  const value = Math.min(
    Number(option.max),
    Math.max(option.min, option.whole ? Math.round(scaled) : Number(scaled.toPrecision(2))),
  );
  return { ...leaf, options: { ...leaf.options, [name]: value } };
}
