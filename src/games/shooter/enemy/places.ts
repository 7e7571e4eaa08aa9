// The enemies' side of the game: users' trees in the places of a level's enemies, and how those are scored.
import type { Linted } from "../../../analysis/lint.ts";
import { memoize } from "../../../base/memoize.ts";
import { figure, matchName } from "../../../base/wording.ts";
import type { Measure } from "../../../game/contract.ts";
import type { EnemyPlaces, Leaves, Place } from "../../../game/extras.ts";
import type { Source } from "../../../language/source.ts";
import { plainNode, type TreeNode } from "../../../tree/document.ts";
import type { Options } from "../../../tree/option.ts";
import type { EnemyKind, Level, Limits } from "../level.ts";
import type { ShooterMatch } from "../match.ts";
import { levelTotals } from "../reward.ts";
import { figuresOf, limitsOfOwnTree } from "./limits.ts";

const MEASURES = {
  damage_dealt: {
    description: "The health that enemies in this place took from the player.",
    better: "more",
    say: (amount, isHigher) => `deals ${amount} ${isHigher ? "more" : "less"} damage`,
    barWidth: 50,
  },
  health_left: { description: "The share of their own health that they end with.", fractional: true },
  player_health: { description: "The player's, at the end." },
  bullets: { description: "Bullets that they fired." },
  hits: { description: "Bullets and strikes of theirs that hurt the player." },
  tiles_moved: { description: "How far each of them went, on average.", fractional: true },
} satisfies Record<string, Measure>;

const RATES: Readonly<Record<string, keyof Limits>> = {
  Fire: "bulletsPerSecond",
  HurtPlayer: "strikesPerSecond",
  AttackTarget: "strikesPerSecond",
  HealAlly: "healingPerSecond",
  Summon: "summonsPerSecond",
  Shield: "shieldShare",
};

const limitsOf = memoize((kind: EnemyKind) => kind.limits ?? limitsOfOwnTree(kind));

function kindAt({ level, place }: Place<Level>): EnemyKind {
  return level.enemies.find(({ kind }) => matchName(place, [kind.name]))!.kind;
}

export const enemyPlaces: EnemyPlaces<Level, ShooterMatch> = {
  placesIn: ({ enemies }) => [
    ...new Set(
      enemies
        .map(({ kind }) => kind)
        .toSorted((a, b) => Number(b.boss) - Number(a.boss) || b.health - a.health)
        .map(({ name }) => name),
    ),
  ],
  fill(place, tree) {
    const own = kindAt(place);
    const kind = { ...own, limits: limitsOf(own), tree };
    const { level } = place;
    return { ...level, enemies: level.enemies.map((plan) => (plan.kind.name === own.name ? { ...plan, kind } : plan)) };
  },
  treeAt: (place) => kindAt(place).tree,
  figures: ["color", "health", "speed", "radius", "spawnRadius", "flies", "boss", "respawnSeconds", "armour", "limits"],
  measures: MEASURES,
  // Staying alive earns nothing, so hiding earns nothing.
  reward: { win: 100, damage: 50 },
  score({ world: { enemies, level, player } }, place) {
    const posts = enemies.posts.filter(({ kind }) => matchName(place, [kind.name]));
    const { damage = 0, hits = 0 } = player.hurtBy.get(posts[0]?.kind.name ?? "") ?? {};
    const total = (of: (post: (typeof posts)[number]) => number): number =>
      posts.reduce((sum, post) => sum + of(post), 0);
    const count = Math.max(1, posts.length);
    return {
      measures: (): Record<keyof typeof MEASURES, number> => ({
        damage_dealt: damage,
        health_left: total(({ enemy, kind }) => enemy.health / kind.health) / count,
        player_health: player.health,
        bullets: total(({ allowance }) => allowance!.bulletsFired),
        hits,
        tiles_moved: total(({ allowance }) => allowance!.tilesMoved) / count,
      }),
      rewardShares: (outcome) => ({
        win: Number(outcome === "win"),
        damage: Math.min(1, damage / levelTotals(level).health),
      }),
    };
  },
  describe(place) {
    const kind = kindAt(place);
    const limits = Object.entries(limitsOf(kind)).filter(([, limit]) => limit > 0);
    return [`health ${kind.health}`, ...limits.map(([name, limit]) => `${name} ${limit}`)].join(", ");
  },
  lint,
  leavesFor,
};

/** One tree may fill several places, so it is warned only of what none of them allows. */
function lint(source: Source, { nodes }: Linted, places: readonly Place<Level>[]): void {
  const kinds = places.map(kindAt);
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

function leavesFor(place: Place<Level>): Leaves {
  const limits = limitsOf(kindAt(place));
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
    ...(kindAt(place).speed > 0 ? [leaf("Chase"), leaf("Flee"), leaf("Wander")] : []),
  ];
  return {
    conditions: [leaf("PlayerVisible"), leaf("HealthLow"), leaf("PlayerNear", { within: 5 })],
    actions: [
      { share: 0.5, trees: [...attacks, ...rested] },
      { share: 0.5, trees: [...moves, leaf("Idle", { seconds: 1 })] },
    ].filter(({ trees }) => trees.length > 0),
  };
}
