import type { Linted } from "../../../analysis/lint.ts";
import { memoize } from "../../../base/memoize.ts";
import { figure } from "../../../base/wording.ts";
import type { RoleDeclaration } from "../../../game/contract.ts";
import type { Leaves, Npcs } from "../../../game/extras.ts";
import type { Choices } from "../../../game/learner.ts";
import { describeNode } from "../../../language/draw-tree.ts";
import type { Source } from "../../../language/source.ts";
import { plainNode, type TreeNode } from "../../../tree/document.ts";
import type { Options } from "../../../tree/option.ts";
import type { EnemyKind, Level, Limits } from "../level.ts";
import { seatOf } from "../rules.ts";
import { figuresOf, limitsOfOwnTree } from "./limits.ts";
import { ENEMY_MEASURES, ENEMY_WEIGHTS } from "./score.ts";
import { enemyRole, enemyVocabulary } from "./vocabulary.ts";

// Each kind of enemy in a level is a seat, which a user's tree can take.

const RATES: Readonly<Record<string, keyof Limits>> = {
  Fire: "bulletsPerSecond",
  HurtPlayer: "strikesPerSecond",
  AttackTarget: "strikesPerSecond",
  HealAlly: "healingPerSecond",
  Summon: "summonsPerSecond",
  Shield: "shieldShare",
};

const limitsOf = memoize((kind: EnemyKind) => kind.limits ?? limitsOfOwnTree(kind));

function kindIn({ enemies }: Level, seat: string): EnemyKind {
  return enemies.find(({ kind }) => seatOf(kind) === seat)!.kind;
}

export const npcs: Npcs<Level> = {
  role: "enemy",
  seatsIn: ({ enemies }) => [
    ...new Set(
      enemies
        .map(({ kind }) => kind)
        .toSorted((a, b) => Number(b.boss) - Number(a.boss) || b.health - a.health)
        .map(seatOf),
    ),
  ],
  treeIn: (level, seat) => kindIn(level, seat).tree,
  withTree(level, seat, tree) {
    const own = kindIn(level, seat);
    const kind = { ...own, limits: limitsOf(own), tree };
    return { ...level, enemies: level.enemies.map((plan) => (seatOf(plan.kind) === seat ? { ...plan, kind } : plan)) };
  },
  describe(level, seat) {
    const kind = kindIn(level, seat);
    const limits = Object.entries(limitsOf(kind)).filter(([, limit]) => limit > 0);
    return [`health ${kind.health}`, ...limits.map(([name, limit]) => `${name} ${limit}`)].join(", ");
  },
};

export const playableEnemyRole: RoleDeclaration<Level> = {
  ...enemyRole,
  measures: ENEMY_MEASURES,
  reward: ENEMY_WEIGHTS,
  lossWord: "defeat",
  ignoredKeys: [
    "color",
    "health",
    "speed",
    "radius",
    "spawnRadius",
    "flies",
    "boss",
    "respawnSeconds",
    "armour",
    "limits",
  ],
  learner: { ...enemyRole.learner, choices },
  evolution: { leavesFor },
  lint,
};

function choices(level: Level, seat: string): Choices {
  const nameOf = (tree: TreeNode): string =>
    [describeNode(tree, enemyVocabulary), ...tree.children.map(nameOf)].join(" ");
  const actions = leavesFor([level], seat).actions.flatMap(({ trees }) => trees);
  return [Object.fromEntries(actions.map((tree) => [nameOf(tree), tree]))];
}

/** One tree may fill a seat in several levels, so it is warned only of what none of them allows. */
function lint(source: Source, { nodes }: Linted, levels: readonly Level[], seat: string): void {
  const kinds = levels.map((level) => kindIn(level, seat));
  const most = (name: keyof Limits): number => Math.max(...kinds.map((kind) => limitsOf(kind)[name]));
  for (const node of kinds.length > 0 ? nodes.filter(({ subtree }) => !subtree) : []) {
    const { at, options, type } = node;
    const [name, pace] = [kinds[0]!.name, Math.max(...kinds.map(({ speed }) => speed))];
    if (RATES[type] && most(RATES[type]) === 0)
      source.warn(at, `${type} does nothing here, since the limit of ${name} on ${RATES[type]} is 0.`);
    else if (pace === 0 && ("pace" in options || type === "MoveForward"))
      source.warn(at, `${type} goes nowhere here, since ${name} has no pace. It can only dash.`);
    else
      for (const [limit, asked = 0] of Object.entries(figuresOf(node, pace)) as [keyof Limits, number?][])
        if (asked > most(limit))
          source.warn(at, `${type} asks for a ${limit} of ${figure(asked, 2)}, and gets the limit, ${most(limit)}.`);
  }
}

/** Its attacks and moves, at the limits of its seat in the first level. */
function leavesFor([level]: readonly Level[], seat: string): Leaves {
  const limits = limitsOf(kindIn(level!, seat));
  const leaf = (type: string, options: Options = {}): TreeNode => ({ type, options, children: [] });
  const { bulletDamage, bulletSpeed, reach, speed, strikeDamage, volley } = limits;
  const fire = (bullets: number, fanDegrees: number): TreeNode =>
    leaf("Fire", { damage: bulletDamage, speed: Math.max(1, bulletSpeed), bullets: Math.max(1, bullets), fanDegrees });
  const attacks = [
    fire(1, 0),
    fire(Math.ceil(volley / 3), 30),
    fire(volley, 120),
    leaf("HurtPlayer", { damage: strikeDamage }),
    plainNode("sequence", leaf("FindTarget", { within: 100 }), leaf("AttackTarget", { damage: strikeDamage, reach })),
    leaf("HealAlly", { amount: Math.ceil(limits.healingPerSecond) }),
    leaf("Summon"),
    leaf("Shield"),
  ].filter(({ children, type }) => limits[RATES[children.at(-1)?.type ?? type]!] > 0);
  const rested = attacks.map((attack) => ({ ...leaf("cooldown", { seconds: 0.5 }), children: [attack] }));
  const moves = [
    ...(speed > 0 ? [leaf("Charge", { speed }), leaf("ChangeSpot", { speed, within: 5 })] : []),
    ...(kindIn(level!, seat).speed > 0 ? [leaf("Chase"), leaf("Flee"), leaf("Wander")] : []),
  ];
  return {
    conditions: [leaf("PlayerVisible"), leaf("HealthLow"), leaf("PlayerNear", { within: 5 })],
    actions: [
      { share: 0.5, trees: [...attacks, ...rested] },
      { share: 0.5, trees: [...moves, leaf("Idle", { seconds: 1 })] },
    ].filter(({ trees }) => trees.length > 0),
  };
}
