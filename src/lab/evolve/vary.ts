import { changeNode, withoutNode } from "../../analysis/edit.ts";
import type { Random } from "../../base/random.ts";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import { plainNode, type TreeNode } from "../../tree/document.ts";
import { parseId, splitId } from "../../tree/node-id.ts";
import { isCondition, isReactive, nodesWithIds, tidied } from "./genome.ts";
import type { Parts } from "./parts.ts";

const CROSSOVER = 0.15;
const [ADD, DELETE] = [0.5, 0.2];
/** The chance of one more change after each, since some gains need two at once. */
const ANOTHER = 0.3;

/** A child of the first bot: mutated, or given a branch of the second. */
export function vary(parent: Bot, mate: Bot, parts: Parts): Bot {
  const { random } = parts;
  if (random.next() < CROSSOVER) return tidied(graft(parent, random.pick(nodesWithIds(mate)).node, random));
  let child = parent;
  do {
    const draw = random.next();
    child = (draw < ADD ? add : draw < ADD + DELETE ? remove : change)(child, parts);
  } while (random.next() < ANOTHER);
  return tidied(child);
}

/** The ids of the nodes that can be taken out, leaving their parents a child. */
export function removableIds(bot: Bot): string[] {
  return nodesWithIds(bot).flatMap(({ node, id }) =>
    isReactive(node) && node.children.length > 1 ? node.children.map((_, index) => `${id}/${index}`) : [],
  );
}

function add(bot: Bot, parts: Parts): Bot {
  return graft(bot, parts.random.next() < 0.25 ? parts.guard() : parts.guardedAction(), parts.random);
}

/** A condition goes in as a guard. Anything else goes in as an alternative, or as a step that is taken on the way. */
function graft(bot: Bot, branch: TreeNode, random: Random): Bot {
  const places = nodesWithIds(bot);
  // Most of what matters is near the top, and most of the nodes are not.
  const { id } = random.pick(
    random.next() < 0.6 ? places.filter((place) => parseId(place.id).path.length <= 1) : places,
  );
  return changeNode(bot, id, (host) => {
    if (isCondition(branch, vocabularyOf(bot))) return plainNode("sequence", branch, host);
    const [type, part] = random.next() < 0.65 ? ["selector", branch] : ["sequence", plainNode("succeed", branch)];
    return random.next() < 0.7 ? plainNode(type, part, host) : plainNode(type, host, part);
  });
}

function remove(bot: Bot, { random }: Parts): Bot {
  const ids = removableIds(bot);
  return ids.length === 0 ? bot : withoutNode(bot, random.pick(ids), vocabularyOf(bot));
}

function change(bot: Bot, parts: Parts): Bot {
  const { random } = parts;
  const places = nodesWithIds(bot);
  const tunable = places.filter(({ node }) => parts.isTunable(node));
  const movable = removableIds(bot);
  const draw = random.next();
  if (draw < 0.4 && tunable.length > 0) return changeNode(bot, random.pick(tunable).id, (node) => parts.tuned(node));
  if (draw < 0.7 && movable.length > 0) {
    const [parentId, index] = splitId(random.pick(movable));
    return changeNode(bot, parentId!, ({ children, ...parent }) => ({
      ...parent,
      children: children.toSpliced(index, 1).toSpliced(random.between(0, children.length - 1), 0, children[index]!),
    }));
  }
  const { id } = random.pick(places.filter((place) => place.node.children.length === 0));
  return changeNode(bot, id, (leaf) => (isCondition(leaf, vocabularyOf(bot)) ? parts.guard() : parts.action()));
}
