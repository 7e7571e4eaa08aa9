// What an enemy's place allows to any tree that is put there. By default, it is about what the place's own tree does.
import { Random } from "../../../base/random.ts";
import type { Agent } from "../../../tree/agent.ts";
import { coreVocabulary } from "../../../tree/core.ts";
import { factsOf, type NodeDefinition } from "../../../tree/definition.ts";
import { descendants } from "../../../tree/document.ts";
import type { ExpandedNode } from "../../../tree/expand.ts";
import type { Options } from "../../../tree/option.ts";
import { Tree } from "../../../tree/tree.ts";
import type { EnemyKind, Limits } from "../level.ts";
import { MAX_SPEED, TICK_SECONDS, TICKS_PER_SECOND } from "../rules.ts";
import type { Rationed } from "./allowance.ts";
import { enemyVocabulary } from "./vocabulary.ts";

const DRY_RUNS = 16;
const DRY_RUN_SECONDS = 60;
/** A tree's pauses vary, so it is sometimes quicker than its mean. */
const HEADROOM = 1.25;

type Figures = Pick<Limits, "speed" | "bulletDamage" | "bulletSpeed" | "volley" | "strikeDamage" | "reach">;

/** The figures that one leaf asks for, in an enemy of this pace. */
export function figuresOf({ options, subtree, type }: ExpandedNode, kindSpeed: number): Partial<Figures> {
  const { bullets, damage, pace, reach, speed } = options as Record<string, number | undefined>;
  if (subtree) return {};
  if (type === "Fire") return { bulletDamage: damage, bulletSpeed: speed, volley: bullets };
  if (damage !== undefined) return { strikeDamage: damage, reach };
  return { speed: Math.min(MAX_SPEED, speed ?? kindSpeed * (pace ?? Number(type === "MoveForward"))) };
}

/** The highest figures in the enemy's own tree, and the highest rates at which that uses each thing. */
export function limitsOfOwnTree({ speed, tree }: Pick<EnemyKind, "speed" | "tree">): Limits {
  const asked = descendants(tree).map((node) => figuresOf(node, speed));
  const most = (figure: keyof Figures): number => Math.max(0, ...asked.map((one) => one[figure] ?? 0));
  const runs = Array.from({ length: DRY_RUNS }, (_, seed) => dryRun(tree, new Random(seed)));
  const rate = (thing: Rationed): number =>
    Number(((HEADROOM * Math.max(...runs.map((run) => run[thing]))) / DRY_RUN_SECONDS).toPrecision(2));
  return {
    speed: Math.max(speed, most("speed")),
    bulletDamage: most("bulletDamage"),
    bulletSpeed: most("bulletSpeed"),
    volley: most("volley"),
    volleysPerSecond: rate("volleysPerSecond"),
    bulletsPerSecond: rate("bulletsPerSecond"),
    strikeDamage: most("strikeDamage"),
    reach: most("reach"),
    strikesPerSecond: rate("strikesPerSecond"),
    healingPerSecond: rate("healingPerSecond"),
    summonsPerSecond: rate("summonsPerSecond"),
    shieldShare: Math.min(1, rate("shieldShare")),
  };
}

/** Ticks a tree with no world. Each condition keeps one answer throughout, and each move ends at once. */
function dryRun(root: ExpandedNode, random: Random): Record<Rationed, number> {
  const used = {
    volleysPerSecond: 0,
    bulletsPerSecond: 0,
    strikesPerSecond: 0,
    healingPerSecond: 0,
    summonsPerSecond: 0,
    shieldShare: 0,
  };
  const answers = new Map<string, boolean>();
  let isShielded = false;
  const effects: Record<string, (options: Options) => unknown> = {
    Fire: ({ bullets }) => [used.volleysPerSecond++, (used.bulletsPerSecond += Number(bullets))],
    AttackTarget: () => used.strikesPerSecond++,
    HurtPlayer: ({ everySeconds }) => (used.strikesPerSecond += Math.min(1, TICK_SECONDS / Number(everySeconds))),
    HealAlly: ({ amount }) => (used.healingPerSecond += Number(amount)),
    Summon: () => used.summonsPerSecond++,
    Shield: ({ up }) => (isShielded = up === true),
  };

  function tick(leaf: NodeDefinition, options: Options, agent: Agent, end: number): boolean | "running" {
    const question = JSON.stringify([leaf.name, options]);
    if (leaf.kind === "condition")
      return answers.get(question) ?? answers.set(question, random.next() < 0.7).get(question)!;
    if (!agent.hasReached(end)) return "running";
    effects[leaf.name]?.(options);
    return (factsOf(leaf, options).results?.includes("success") ?? true) || "running";
  }

  const leaves = enemyVocabulary.definitions
    .filter(({ name }) => !coreVocabulary.find(name))
    .map((leaf): NodeDefinition => ({
      ...leaf,
      keepsProgress: false,
      start: (_context, { seconds = 0 }, agent) => agent.timeAfter(seconds as number),
      tick: (_context, options, agent, end) => tick(leaf, options, agent, end as number),
    }));
  const agent = new Tree(root, coreVocabulary.with(leaves)).createAgent(undefined, { tickSeconds: TICK_SECONDS });
  for (let count = 0; count < DRY_RUN_SECONDS * TICKS_PER_SECOND; count++) {
    agent.tick(TICK_SECONDS);
    used.shieldShare += Number(isShielded) * TICK_SECONDS;
  }
  return used;
}
