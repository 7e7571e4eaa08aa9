// A class of independent solutions, and disguised copies of some of them.
import { Random } from "../../src/base/random.ts";
import { findResemblances, probesOf } from "../../src/grading/copying/similarity.ts";
import { parseBot, play } from "../../src/index.ts";
import { shipped } from "../support/files.ts";

const RANGES = { EnemyDanger: 1.5, EnemyClose: 3, EnemyFar: 6 };
/** Guards that seldom or never change what the leaf does. */
const IDLE_GUARDS = {
  MoveToClosestGun: "GunAvailable",
  MoveToClosestKey: "KeyAvailable",
  MoveToClosestItem: "ItemAvailable",
  MoveToClosestHealth: "HealthAvailable",
  MoveToClosestAmmo: "AmmoAvailable",
  EvadeClosestBullet: "UnderAttack",
  AvoidClosestBullet: "UnderAttack",
  Shoot: "HasTarget",
  TargetClosestEnemy: "HasGun",
  NextWeapon: "HasGun",
};

/** Everyone has the same ideas to draw on and much the same sense of what is urgent, and most figures are round or left alone. */
export function solution(random) {
  const maybe = (chance, ...parts) => (random.next() < chance ? parts : []);
  const tuned = (leaf, option, values) => (random.next() < 0.35 ? leaf : { [leaf]: { [option]: random.pick(values) } });
  const guarded = (leaf, ...guards) => ({ sequence: [...guards, ...maybe(0.5, IDLE_GUARDS[leaf]), leaf] });
  const away = () => random.pick(["AvoidClosestEnemy", "AvoidClosestEnemy", "EvadeClosestEnemy"]);
  const aim = {
    sequence: [
      ...maybe(0.6, random.pick(["UnderAttack", "EnemyFar", { not: "OutOfAmmo" }])),
      "TargetClosestEnemy",
      ...maybe(0.6, "TargetVisible"),
      ...maybe(0.2, "CanShoot"),
      "Shoot",
    ],
  };
  const gun = {
    selector: [
      ...maybe(0.4, { sequence: ["OutOfAmmo", random.pick(["NextWeapon", "PreviousWeapon"])] }),
      aim,
      ...maybe(0.4, random.pick(["Reload", { sequence: [{ not: "UnderAttack" }, "Reload"] }])),
    ],
  };
  const isTwoHanded = random.next() < 0.6;
  const fighting = isTwoHanded ? [] : [{ succeed: gun }];
  const branches = [
    ...maybe(0.85, [
      1,
      {
        sequence: [
          tuned("BulletImminent", "seconds", [0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8]),
          ...maybe(0.5, ...fighting),
          random.pick(["EvadeClosestBullet", "EvadeClosestBullet", "AvoidClosestBullet"]),
        ],
      },
    ]),
    ...maybe(0.85, [
      2,
      guarded("MoveToClosestHealth", tuned("HealthLow", "below", [0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8])),
    ]),
    ...maybe(0.7, [
      3,
      guarded("MoveToClosestAmmo", random.pick(["OutOfAmmo", "OutOfAmmo", { not: "AmmoFull" }, "AmmoLow"])),
    ]),
    ...maybe(0.5, [3, { sequence: [tuned("EnemyDanger", "within", [1, 2, 2.5]), ...fighting, "EvadeClosestEnemy"] }]),
    ...maybe(0.8, [
      4,
      {
        sequence: [tuned(random.pick(["EnemyClose", "EnemyFar"]), "within", [4, 5, 7, 8, 9, 10]), ...fighting, away()],
      },
    ]),
    ...maybe(0.4, [
      5,
      {
        sequence: [
          "UnderAttack",
          ...fighting,
          random.pick(["MoveToClosestEnemy", "MoveToTarget", "Stop", "EvadeClosestEnemy"]),
        ],
      },
    ]),
    [random.pick([0, 5]), guarded("MoveToClosestGun")],
    [6, guarded("MoveToClosestKey")],
    ...maybe(0.85, [6, guarded("MoveToClosestItem", ...maybe(0.2, { not: "UnderAttack" }))]),
    ...maybe(0.2, [7, guarded("MoveToClosestHealth", { not: "HealthFull" })]),
    [8, { sequence: [...fighting, "MoveToClosestEnemy"] }],
  ];
  const ordered = branches
    .map(([urgency, branch]) => [urgency + random.within(2), branch])
    .toSorted(([a], [b]) => a - b);
  const legs = { selector: [...ordered.map(([, branch]) => branch), "MoveToExit"] };
  if (!isTwoHanded) return legs;
  return random.pick([{ sequence: [{ succeed: gun }, legs] }, { sequence: [{ succeed: legs }, gun] }]);
}

const typeOf = (node) => (typeof node === "string" ? node : Object.keys(node)[0]);

/** Applies a change to every node, children first. */
function everywhere(node, change) {
  const [type, body] = [typeOf(node), node[typeOf(node)]];
  if (/^(sequence|selector)$/.test(type)) return change({ [type]: body.map((child) => everywhere(child, change)) });
  return change(/^(not|succeed)$/.test(type) ? { [type]: everywhere(body, change) } : node);
}

/** Each is a change to a node, which a copier makes to about half of the nodes that it suits. */
const DISGUISES = {
  padding: (node) => (IDLE_GUARDS[typeOf(node)] ? { sequence: [IDLE_GUARDS[typeOf(node)], node] } : node),
  synonyms(node, random) {
    if (typeOf(node) in RANGES)
      return { [random.pick(Object.keys(RANGES))]: { within: node[typeOf(node)]?.within ?? RANGES[typeOf(node)] } };
    if (node.succeed) return { selector: [node.succeed, "Success"] };
    return node.sequence ? { not: { selector: node.sequence.map((child) => ({ not: child })) } } : node;
  },
  nesting: (node) =>
    node.selector?.length > 3
      ? { selector: [{ selector: node.selector.slice(0, 2) }, { selector: node.selector.slice(2) }] }
      : node,
  deadCode: (node, random) =>
    node.selector ? { selector: [{ sequence: ["Failure", random.pick(["Reload", "Stop"])] }, ...node.selector] } : node,
  figures(node, random) {
    const [option, value] = Object.entries(node[typeOf(node)] ?? {})[0] ?? [];
    return typeof value === "number"
      ? { [typeOf(node)]: { [option]: Number((value * random.pick([0.9, 1.1])).toFixed(2)) } }
      : node;
  },
  order(node, random) {
    if (!(node.selector?.length > 4)) return node;
    const place = random.between(0, node.selector.length - 3);
    return { selector: node.selector.toSpliced(place, 2, node.selector[place + 1], node.selector[place]) };
  },
};

/** The share of copies that are listed beside their source, and of the other students who are listed at all. */
export function copyingRates({ size, copies, seed, levels, disguises = Object.keys(DISGUISES) }) {
  const random = new Random(seed);
  const trees = Array.from({ length: size - copies }, () => solution(random));
  const disguised = trees
    .slice(0, copies)
    .map((tree) =>
      disguises
        .filter(() => random.next() < 0.6)
        .reduce(
          (copy, name) => everywhere(copy, (node) => (random.next() < 0.5 ? DISGUISES[name](node, random) : node)),
          tree,
        ),
    );
  const probes = probesOf(
    levels.flatMap((level) => Array.from({ length: 50 }, (_, episode) => ({ level, seed: episode }))),
  );
  const students = [...trees, ...disguised].map((tree, id) => {
    const bot = parseBot(JSON.stringify({ tree }));
    return { id, label: id, bot, rows: probes.map((probe) => play({ bot, ...probe }).row) };
  });
  const pairs = findResemblances(students, {}, parseBot(shipped("assignment/bot.yaml")));
  const found = pairs.filter(({ first, second }) => second.id === first.id + trees.length);
  const flagged = new Set(
    pairs.flatMap(({ first, second }) => [first.id, second.id]).filter((id) => id >= copies && id < trees.length),
  );
  return { found: found.length / copies, flagged: flagged.size / (trees.length - copies) };
}
