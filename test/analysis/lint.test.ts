import { PLAYER } from "../support/game.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { factsAbout, Flow } from "../../src/analysis/flow.ts";
import { expandBot, lintBot } from "../../src/game/bot.ts";
import { readBot } from "../../src/game/read-bot.ts";
import { playerVocabulary } from "../../src/games/shooter/player/vocabulary.ts";
import { Episode, loadLevels, parseBot } from "../../src/index.ts";
import { parseYaml } from "../../src/language/parse-yaml.ts";
import { isLeaf } from "../../src/tree/definition.ts";
import { Tree } from "../../src/tree/tree.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { shipped } from "../support/files.ts";

function warningsOf(text) {
  const source = parseYaml(text, "bot.yaml");
  lintBot(source, readBot(PLAYER, source));
  return source.diagnostics.map(({ at, message }) => `${at.line}:${at.column} ${message}`);
}

const beforeExit = (branches, rest = "") => `tree: {selector: [${branches}, MoveToExit]}\n${rest}`;

test.each([
  [
    "tree: {selector: [MoveToExit, Stop, Shoot, Reload]}",
    /^1:37 Shoot and the 1 node after it are never ticked: Stop on line 1 cannot fail/,
  ],
  [beforeExit("{sequence: [{fail: Shoot}, Reload]}"), /Reload is never ticked: fail .*cannot succeed/],
  [beforeExit("{sequence: [EnemyClose, {not: EnemyFar}, Shoot]}"), /Shoot is never ticked/],
  [
    beforeExit("{randomSelector: {weights: [1, 0], children: [Shoot, Reload]}}"),
    /Reload is never ticked, because its weight is 0/,
  ],
  [
    beforeExit("{sequence: [HealthLow, Shoot]}, {sequence: [{HealthLow: {below: 0.2}}, Reload]}"),
    /HealthLow branch is shadowed/,
  ],
  [beforeExit("Shoot", "subtrees: {Spare: Stop}"), /^2:12 the subtree "Spare" is never used/],
  [beforeExit("Shoot", "params: {spare: 1}"), /^2:10 the param "spare" is never used/],
  [
    beforeExit("{sequence: [UnderAttack, AvoidClosestEnemy, MoveToClosestEnemy]}"),
    /AvoidClosestEnemy never moves the player/,
  ],
  [beforeExit("{Is: {key: typo}}"), /nothing writes the key "typo"/],
  [beforeExit("{Holding: {gun: pistl}}"), /Did you mean pistol\?/],
  [beforeExit("{Is: {key: order, value: reech}}"), /"order" is never "reech". It is stop, reach/],
  ["tree: Shoot", /^1:1 this bot has no way to reach the exit/],
])("%s is warned of", (text, warning) => {
  expect(warningsOf(text)).toEqual([expect.stringMatching(warning)]);
});

test.each([
  ["a narrower test first", beforeExit("{sequence: [EnemyClose, Shoot]}, {sequence: [EnemyFar, Reload]}")],
  [
    "a wider branch with a second test",
    beforeExit("{sequence: [EnemyFar, HasGun, Shoot]}, {sequence: [EnemyClose, Reload]}"),
  ],
  ["a test on a later tick", beforeExit("{stepSequence: [EnemyClose, {not: EnemyFar}, Shoot]}")],
  [
    "a node that one use of a subtree ticks",
    beforeExit("{sequence: [{not: HasGun}, Part]}, Part", "subtrees: {Part: {sequence: [HasGun, Shoot]}}"),
  ],
  ["champion", shipped("bots/champion.yaml")],
])("%s gets no warning", (_, text) => {
  expect(warningsOf(text)).toEqual([]);
});

test("student is told that its EnemyClose and EnemyDanger branches are shadowed", () => {
  expect(warningsOf(shipped("bots/student.yaml")).filter((warning) => warning.includes("shadowed"))).toEqual([
    expect.stringMatching(/^34:20 this EnemyClose branch/),
    expect.stringMatching(/^35:20 this EnemyDanger branch/),
  ]);
});

const [level] = await loadLevels(["level-1"]);
const student = expandBot(parseBot(shipped("bots/student.yaml")));
// Few leaves make it likely that they meet, which is where the reasoning is.
const related = (names) => playerVocabulary.definitions.filter((one) => !isLeaf(one) || names.test(one.name));

test.each([
  ["any leaves", playerVocabulary.definitions],
  ["leaves about enemies", related(/Enemy|Attack|Bullet|Success|Failure|Wait|Stop/)],
  ["leaves about ammo and health", related(/^(HasGun|CanShoot|AmmoFull|OutOfAmmo|HealthFull|HealthLow|Stop)$/)],
])(
  "over %s, what is called never ticked is never ticked, and no overwritten order is a tick's last",
  (_, definitions) => {
    fc.assert(
      fc.property(arbitraryTree(definitions), fc.nat(), (tree, seed) => {
        const root = expandBot(parseBot(JSON.stringify({ tree })));
        const flow = new Flow(root, playerVocabulary);
        const episode = new Episode(level, seed);
        const wrong = new Set();
        let lastOrder;
        const watched = episode.controllerFor(new Tree(root, playerVocabulary), {
          ticked(node, status) {
            if (!flow.ticked.has(node)) wrong.add(node.id);
            if (status !== "failure" && factsAbout(node, playerVocabulary).givesOrder) lastOrder = node;
          },
        });
        // A good bot has the last word, so that the tree sees the whole level.
        const guide = episode.controllerFor(new Tree(student, playerVocabulary));
        while (!episode.outcome && episode.world.tick < 1500) {
          lastOrder = undefined;
          episode.step({ tick: () => [watched.tick(), guide.tick()] });
          if (flow.overwritten.has(lastOrder)) wrong.add(lastOrder.id);
        }
        expect([...wrong]).toEqual([]);
      }),
    );
  },
);
