import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffTrees } from "../../src/analysis/explore/diff.ts";
import { reachOf } from "../../src/analysis/explore/reach.ts";
import { Explorer } from "../../src/analysis/explore/search.ts";
import { Random } from "../../src/base/random.ts";
import { loadLevels, parseBot, play } from "../../src/index.ts";
import { builtInVocabulary } from "../../src/language/built-in.ts";
import { subjectOf } from "../../src/load/subject.ts";
import { isLeaf } from "../../src/tree/definition.ts";
import { descendants } from "../../src/tree/document.ts";
import { standIn } from "../../src/tree/stand-in.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { shipped } from "../support/files.ts";
import { everyMark, firstDifference } from "./brute-force.ts";
import { builtInSubjects, oneNodeChanges, OPTIONS } from "./changes.ts";
import { catcherFor, linesOf } from "./pinning.ts";
import { hundredPairs, treeOf } from "./trees.ts";

const TICKS = 3;
const LEAVES = { conditions: ["C0", "C1"], actions: ["A0", "A1"] };
const own = [...LEAVES.conditions, ...LEAVES.actions].map((name) => standIn(name));

/** `keep` picks from the built-in nodes. Each key is read somewhere, so that no write is meant for the outside. */
function trees(keep, depth) {
  const nodes = builtInVocabulary.all.filter(({ name }) => keep(name));
  const data = arbitraryTree([...nodes, ...own, ...(nodes.filter(isLeaf).length > 4 ? own : [])], depth);
  return data.filter((tree) => JSON.stringify(tree).length < 330);
}
const READS = [{ succeed: { Is: { key: "x" } } }, { succeed: { Is: { key: "y" } } }];
// The brute force has no host that writes to the blackboard.
const load = (tree, subtrees) => ({ ...treeOf({ sequence: [...READS, tree] }, subtrees, LEAVES), isForeign: false });
const verdictOn = (before, after) => diffTrees(before, after, OPTIONS).verdict;

describe("on small generated trees, the explorer agrees with brute force", () => {
  // The brute force's random numbers suit two children of equal weight.
  const isSimple = (node) => !node.options.weights || node.options.weights.join() === "1,1";
  const isKnown = ({ type }) => [...builtInVocabulary.all, ...own].some(({ name }) => name === type);
  const suits = ({ root }) => descendants(root).every((node) => isSimple(node) && isKnown(node));
  const small = trees(() => true, 3).filter((data) => suits(load(data)));

  test("on what each node can do", () => {
    fc.assert(
      fc.property(small, (data) => {
        const tree = load(data);
        const expected = everyMark(tree, TICKS);
        fc.pre(expected !== undefined);
        const found = new Set();
        new Explorer([tree], OPTIONS).search(({ marks, tick }) => {
          for (const { node, what } of tick <= TICKS ? marks : [])
            if (what !== "ticked") found.add(`${node.index} ${what}`);
          return tick > TICKS;
        });
        expect(found).toEqual(expected);
      }),
      { numRuns: 100 },
    );
  });

  test(
    "on the first tick in which a changed tree can differ, and its spec tells the two apart",
    { tags: "workload" },
    () => {
      const counts = { same: 0, first: 0, later: 0 };
      fc.assert(
        fc.property(small, fc.nat(), (data, pick) => {
          const before = load(data);
          const changes = oneNodeChanges(before).filter(
            (other) => / at \/2/.test(other.change) && !/other|probability/.test(other.change) && suits(other),
          );
          fc.pre(changes.length > 0);
          const after = changes[pick % changes.length];
          const expected = firstDifference(before, after, TICKS);
          fc.pre(expected !== undefined);
          const { found } = new Explorer([before, after], OPTIONS).search(({ tick }) => tick > TICKS);
          expect(found && found.tick <= TICKS ? found.tick : Infinity).toBe(expected);
          counts[expected === Infinity ? "same" : expected === 1 ? "first" : "later"]++;
          if (expected === Infinity) return;
          const { scenario } = diffTrees(before, after, OPTIONS);
          expect(linesOf(after, scenario)).not.toBe(linesOf(before, scenario));
        }),
        { numRuns: 150 },
      );
      expect(Math.min(...Object.values(counts))).toBeGreaterThan(2);
    },
  );
});

describe("the laws are proved on generated instances", () => {
  // A counter that goes down as well as up has no end of values, and more than three children have many orders.
  const part = trees((name) => !/Add|BT::/.test(name), 2).filter((tree) => JSON.stringify(tree).length < 130);
  const list = fc.array(part, { minLength: 1, maxLength: 3 });
  const not = (child) => ({ not: child });
  const KINDS = [
    ["sequence", "selector"],
    ["memorySequence", "memorySelector"],
    ["stepSequence", "stepSelector"],
    ["randomSequence", "randomSelector"],
  ];
  const expectProof = (parts, build) =>
    fc.assert(
      fc.property(parts, (generated) => {
        expect(verdictOn(...build(generated).map((tree) => load(tree)))).toBe("proved");
      }),
      { numRuns: 12 },
    );

  test.each(KINDS)("%s is the negated %s of negated children, and the reverse", (sequence, selector) => {
    expectProof(list, (parts) => [{ [sequence]: parts }, not({ [selector]: parts.map(not) })]);
    expectProof(list, (parts) => [{ [selector]: parts }, not({ [sequence]: parts.map(not) })]);
  });

  test("not of not changes nothing", () => expectProof(part, (tree) => [not(not(tree)), tree]));

  test.each(KINDS.slice(0, 3).flat())("nesting %s in itself changes nothing", (type) => {
    expectProof(fc.tuple(part, part, part), ([a, b, c]) => [
      { [type]: [{ [type]: [a, b] }, c] },
      { [type]: [a, { [type]: [b, c] }] },
    ]);
  });

  test.each(
    KINDS.slice(0, 2).flatMap(([sequence, selector]) => [
      [sequence, "Success", "Failure"],
      [selector, "Failure", "Success"],
    ]),
  )("in a %s, %s changes nothing and %s ends it", (type, identity, absorber) => {
    expectProof(fc.tuple(list, fc.nat(3)), ([parts, place]) => [
      { [type]: parts.toSpliced(place, 0, identity) },
      { [type]: parts },
    ]);
    expectProof(fc.tuple(list, part), ([parts, last]) => [
      { [type]: [...parts, absorber, last] },
      { [type]: [...parts, absorber] },
    ]);
  });

  test.each([0, 1])("reactive equals memory when no child is ever running (%#)", (kind) => {
    const instant = (parts) => parts.map((child) => ({ timeout: { seconds: 0, child } }));
    expectProof(list, (parts) => [{ [KINDS[0][kind]]: instant(parts) }, { [KINDS[1][kind]]: instant(parts) }]);
  });

  test.each([0, 1])("stepwise is memory with a tick's pause between the children (%#)", (kind) => {
    const pause = kind === 0 ? { Wait: { seconds: 0.05 } } : not({ Wait: { seconds: 0.05 } });
    expectProof(list, (parts) => [
      { [KINDS[2][kind]]: parts },
      { [KINDS[1][kind]]: parts.flatMap((child) => [pause, child]).slice(1) },
    ]);
  });

  test("a subtree equals its inlining", () => {
    fc.assert(
      fc.property(part, fc.constantFrom("parallel", ...KINDS.flat()), (tree, type) => {
        // The explorer itself is asked, since diffTrees sees at a glance that these are written alike.
        const pair = [load({ [type]: ["Part", "A0", "Part"] }, { Part: tree }), load({ [type]: [tree, "A0", tree] })];
        expect(new Explorer(pair, OPTIONS).search()).toMatchObject({ found: undefined, incomplete: undefined });
      }),
      { numRuns: 12 },
    );
  });

  test("a random composite tries each child at most once a round, and goes by the shares of its weights", () => {
    const drawn = (weights, last = "A1") => load({ randomSelector: { weights, children: ["A0", last] } });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }), (first, second) => {
        expect(verdictOn(drawn([first, second]), drawn([2 * first, 2 * second]))).toBe("proved");
        expect(verdictOn(drawn([first, second]), drawn([first, second + 1]))).toBe("refuted");
        const firstOrSecond = (yes, no) => ({
          "BT::IfThenElse": [{ Chance: { probability: first / (first + second) } }, yes, no],
        });
        // The composite draws again for its last child, and ignores what it gets.
        const inTurn = (...children) => ({ memorySelector: [{ Chance: { probability: 0 } }, ...children] });
        expect(verdictOn(drawn([first, second]), load(firstOrSecond(inTurn("A0", "A1"), inTurn("A1", "A0"))))).toBe(
          "proved",
        );
      }),
      { numRuns: 10 },
    );
  });
});

describe("diff", () => {
  const bot = (tree) => subjectOf("bot", parseBot(`tree: ${tree}`));

  test("student is the same without its guards on what is available", () => {
    const text = shipped("bots/student.yaml");
    const verdictWithout = (guards) =>
      verdictOn(...[text, text.replace(guards, "")].map((one) => subjectOf("student", parseBot(one))));
    expect(text.match(/\w+Available, /g)).toHaveLength(5);
    expect([/\w+Available, /g, "HealthLow, "].map(verdictWithout)).toEqual(["proved", "refuted"]);
  });

  test.each([
    ["retry", { retry: { times: 7, child: "A0" } }, { retry: { times: 8, child: "A0" } }, 7],
    ["timeout", { timeout: { seconds: 2, child: "A0" } }, { timeout: { seconds: 2.05, child: "A0" } }, 41],
    ["cooldown", { cooldown: { seconds: 30, child: "A0" } }, { cooldown: { seconds: 30.05, child: "A0" } }, 601],
    [
      "probability",
      { sequence: [{ Chance: { probability: 0.3 } }, "A0"] },
      { sequence: [{ Chance: { probability: 0.3001 } }, "A0"] },
      1,
    ],
    [
      "wasted draw",
      { randomSelector: ["A0", "A1"] },
      { sequence: [{ Chance: { probability: 1 } }, { randomSelector: ["A0", "A1"] }] },
      1,
    ],
    [
      "counter",
      ...[40, 41].map((amount) => ({ sequence: [{ Add: { key: "n" } }, { AtLeast: { key: "n", amount } }, "A0"] })),
      40,
    ],
    [
      "write that only the outside can be meant to read",
      { Set: { key: "mode", value: 1 } },
      { Set: { key: "mode", value: 2 } },
      1,
    ],
    [
      "condition that is checked again after an action",
      { sequence: ["C0", "A0", "A1"] },
      { sequence: ["C0", "A0", "C0", "A1"] },
      1,
    ],
    ["leaf's option", { A0: { speed: 1 } }, { A0: { speed: -1 } }, 1],
  ])("finds a difference in a %s, and a spec that shows it", (_, first, second, tick) => {
    const [before, after] = [first, second].map((tree) => treeOf(tree));
    const { divergence, scenario } = diffTrees(before, after, OPTIONS);
    expect(divergence.tick).toBe(tick);
    expect(linesOf(after, scenario)).not.toBe(linesOf(before, scenario));
  });

  test.each([
    ["conditions in another order", { sequence: ["C0", "C1", "A0"] }, { sequence: ["C1", "C0", "A0"] }],
    [
      "a condition checked again after an action that failed",
      { sequence: ["C0", { selector: ["A0", "A1"] }] },
      { sequence: ["C0", { selector: ["A0", { sequence: ["C0", "A1"] }] }] },
    ],
    ["options in another order", { A0: { x: 1, y: 2 } }, { A0: { y: 2, x: 1, name: "Go" } }],
    [
      "a counter that only grows",
      ...["A0", { not: { not: "A0" } }].map((last) => ({
        sequence: [{ Add: { key: "n" } }, { AtLeast: { key: "n", amount: 3 } }, last],
      })),
    ],
  ])("%s are no difference", (_, first, second) => {
    expect(verdictOn(treeOf(first), treeOf(second))).toBe("proved");
  });

  test.each([
    ["{sequence: [EnemyClose, EnemyFar, Stop]}", "{sequence: [EnemyClose, Stop]}", "proved"],
    ["{sequence: [EnemyClose, EnemyFar, Stop]}", "{sequence: [EnemyFar, Stop]}", "refuted"],
    ["{selector: [Shoot, Shoot, Stop]}", "{selector: [Shoot, Stop]}", "proved"],
    ["{sequence: [HasGun, Stop, HasGun]}", "{sequence: [HasGun, Stop]}", "proved"],
    ["{sequence: [CanShoot, HasGun, not: OutOfAmmo, Stop]}", "{sequence: [CanShoot, Stop]}", "proved"],
    ["{sequence: [AmmoFull, CanShoot, Stop]}", "{sequence: [AmmoFull, Stop]}", "proved"],
    ["{selector: [HasGun, OutOfAmmo]}", "Success", "proved"],
    ["{sequence: [HasGun, OutOfAmmo, Stop]}", "Failure", "refuted"],
    ["{selector: [CanShoot, OutOfAmmo]}", "Success", "refuted"],
    ["{sequence: [HealthLow, HealthFull, Stop]}", "Failure", "proved"],
    ["{selector: [HealthLow, HealthFull]}", "Success", "refuted"],
    ["{sequence: [HasTarget, Stop, HasTarget]}", "{sequence: [HasTarget, Stop]}", "refuted"],
    ["{sequence: [Is: {key: order, value: stop}, Is: {key: order, value: avoid}, Stop]}", "Failure", "proved"],
    ["{sequence: [Set: {key: p, value: false}, MoveToPlace: {key: p}]}", "{MoveToPlace: {key: p}}", "refuted"],
  ])("by the shooter's facts, %s against %s is %s", (first, second, verdict) => {
    expect(verdictOn(bot(first), bot(second))).toBe(verdict);
  });

  test("what has no end is undecided, with how far it got", () => {
    const counter = (last) =>
      treeOf({
        selector: [
          { sequence: ["C0", { Add: { key: "n" } }] },
          { sequence: [{ Add: { key: "n", amount: -1 } }, { AtLeast: { key: "n" } }, last] },
        ],
      });
    const { incomplete, verdict } = diffTrees(counter("A0"), counter({ not: { not: "A0" } }), {
      ...OPTIONS,
      limit: 500,
    });
    expect([verdict, incomplete.ticks > 10, incomplete.reason]).toEqual([
      "undecided",
      true,
      expect.stringContaining("after 500 states"),
    ]);
  });

  test.each(hundredPairs().slice(0, 5))(
    "100 pairs in a $what are $verdict, in few states",
    ({ before, after, verdict }) => {
      expect(diffTrees(before, after, { ...OPTIONS, limit: 50_000 }).verdict).toBe(verdict);
    },
  );
});

describe("changes to the built-in trees", () => {
  const random = new Random(1);
  const changes = builtInSubjects
    .flatMap((subject) => oneNodeChanges(subject).map((other) => ({ subject, other })))
    .filter(() => random.next() < 0.25);
  const sample = changes.filter((_, index) => index % 3 === 0);

  test("are all decided, and a pinned spec catches at least 95% of those that matter", { tags: "workload" }, () => {
    const verdicts = sample.map(({ subject, other }) => verdictOn(subject, other));
    expect(verdicts).not.toContain("undecided");
    const catchers = new Map(builtInSubjects.map((subject) => [subject, catcherFor(subject)]));
    const matter = sample.filter((_, index) => verdicts[index] === "refuted");
    expect(matter.filter(({ subject, other }) => catchers.get(subject)(other)).length / matter.length).toBeGreaterThan(
      0.95,
    );
  });

  test("play the same episodes whenever diff says that they are the same", { tags: "workload" }, async () => {
    const levels = await loadLevels(["tutorial", "dodge-3"]);
    const same = changes.filter(
      ({ subject, other }) => subject.key === "bot" && verdictOn(subject, other) === "proved",
    );
    expect(same.length).toBeGreaterThan(15);
    const rowsOf = (bot) =>
      levels.map((level) => ({ ...play({ bot, level, seed: 1, stallSeconds: 10 }).row, bot_hash: "" }));
    for (const { subject, other } of same) expect(rowsOf(other.bot), other.change).toEqual(rowsOf(subject.bot));
  });

  test("pinning finds all that they can do", () => {
    expect(builtInSubjects.filter((subject) => reachOf(subject, OPTIONS).incomplete)).toEqual([]);
  });
});
