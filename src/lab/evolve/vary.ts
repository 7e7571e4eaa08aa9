import { changeNode } from "../../analysis/edit.ts";
import type { Random } from "../../base/random.ts";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import { descendants, plainNode, type TreeNode } from "../../tree/document.ts";
import { parseId, splitId } from "../../tree/node-id.ts";
import { cutsOf, isCondition, isList, nodesWithIds, OTHER_ORDER, removableIds, sizeOf, tidied } from "./genome.ts";
import type { Parts } from "./parts.ts";

const CROSSOVER = 0.15;
const [ADD, DELETE, STATE] = [0.42, 0.2, 0.08];
/** A search that is stuck mostly lacks something, so this share of its changes are additions in any case. */
const ADD_WHEN_STUCK = 0.6;
/** The chance of one more change after each, since some gains need two at once. */
const ANOTHER = { usually: 0.3, whenStuck: 0.7 };

/** A child of the first bot: mutated, or given a branch of the second. */
export function vary(parent: Bot, mate: Bot, parts: Parts, isStuck = false): Bot {
  const { random } = parts;
  if (!isStuck && random.next() < CROSSOVER) return tidied(graft(parent, random.pick(nodesWithIds(mate)).node, random));
  let child = parent;
  do {
    const draw = isStuck && random.next() < ADD_WHEN_STUCK ? 0 : random.next();
    child = (draw < ADD ? add : draw < ADD + DELETE ? remove : draw < ADD + DELETE + STATE ? addState : change)(
      child,
      parts,
    );
  } while (random.next() < (isStuck ? ANOTHER.whenStuck : ANOTHER.usually));
  return tidied(child);
}

/** A tree that has outgrown the limit gives up some other branch, or a full tree could never try anything new. */
export function trimmed(bot: Bot, maxNodes: number, parts: Parts): Bot {
  return sizeOf(bot) <= maxNodes || cutsOf(bot).length === 0
    ? bot
    : trimmed(tidied(remove(bot, parts)), maxNodes, parts);
}

function add(bot: Bot, parts: Parts): Bot {
  if (parts.random.next() < 0.2) return withFallbacks(bot, parts);
  return graft(bot, parts.random.next() < 0.25 ? parts.guard() : parts.guardedAction(), parts.random);
}

/** A tree that is stuck often lacks a plain action or two, and may need both to get any further. */
function withFallbacks(bot: Bot, parts: Parts): Bot {
  const used = new Set(descendants(bot.tree).map(({ type }) => type));
  const fresh = Array.from({ length: 4 }, () => parts.action()).filter(({ type }) => !used.has(type));
  const branches = bot.tree.type === "selector" ? [...bot.tree.children] : [bot.tree];
  for (const action of fresh.slice(0, parts.random.between(1, 3)))
    branches.splice(parts.random.next() < 0.5 ? branches.length : parts.random.between(0, branches.length), 0, action);
  return { ...bot, tree: plainNode("selector", ...branches) };
}

/** A condition goes in as a guard. Anything else goes in as an alternative, as a next step, or as one that is taken on the way. */
function graft(bot: Bot, branch: TreeNode, random: Random): Bot {
  const places = nodesWithIds(bot);
  // Most of what matters is near the top, and most of the nodes are not.
  const { id } = random.pick(
    random.next() < 0.6 ? places.filter((place) => parseId(place.id).path.length <= 1) : places,
  );
  return changeNode(bot, id, (host) => {
    if (isCondition(branch, vocabularyOf(bot))) return plainNode("sequence", branch, host);
    const draw = random.next();
    if (draw < 0.15) return plainNode("sequence", host, branch);
    const [type, part] = draw < 0.75 ? ["selector", branch] : ["sequence", plainNode("succeed", branch)];
    return random.next() < 0.7 ? plainNode(type, part, host) : plainNode(type, host, part);
  });
}

function remove(bot: Bot, { random }: Parts): Bot {
  return random.pick(cutsOf(bot))?.() ?? bot;
}

function addState(bot: Bot, parts: Parts): Bot {
  const { id } = parts.random.pick(nodesWithIds(bot).filter(({ node }) => !isCondition(node, vocabularyOf(bot)))) ?? {
    id: "",
  };
  return changeNode(bot, id, (host) =>
    isList(host) && parts.random.next() < 0.3 ? { ...host, type: OTHER_ORDER[host.type]! } : parts.withState(host),
  );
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
  return changeNode(bot, id, (leaf) =>
    isCondition(leaf, vocabularyOf(bot)) ? parts.guard() : random.next() < 0.7 ? parts.action() : parts.guardedAction(),
  );
}
