import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { packagePath } from "../../../src/files/package-files.ts";
import { fullRequest } from "../../../src/game/play.ts";
import { recordReplay } from "../../../src/game/replay.ts";
import { enemyRole } from "../../../src/games/shooter/enemy/vocabulary.ts";
import { view } from "../../../src/games/shooter/view/view.ts";
import { loadLevels, parseBot } from "../../../src/index.ts";
import { scratch } from "../../support/files.ts";

/** A canvas that keeps a list of what is done to it. */
function recordingPen(calls = []) {
  const own = { canvas: { width: 800, height: 600 }, measureText: (text) => ({ width: 11 * text.length }) };
  return new Proxy(own, {
    get: (_, name) => own[name] ?? ((...values) => calls.push(`${String(name)}(${values.join()})`)),
    set: (_, name, value) => calls.push(`${String(name)}=${value}`) > 0,
  });
}
vi.stubGlobal("Path2D", Object);
vi.stubGlobal(
  "OffscreenCanvas",
  class {
    constructor(width, height) {
      Object.assign(this, { width, height, getContext: () => recordingPen() });
    }
  },
);

function drawing(replay, time) {
  const calls = [];
  const settings = { Character: "Scout", "Whole map": true };
  view.draw(recordingPen(calls), { replay, frame: replay.frames[time], time, width: 800, height: 600, settings });
  return calls.join("\n");
}

/** The enemy, a friend of its own that the player shoots, and one that it may summon. */
async function replayOf(enemy, { seconds = 1, bot = "Stop", gap = ".." } = {}) {
  const text = `
timeLimitSeconds: ${seconds}
startWith: pistol
map: |
  ##############
  #...........>#
  #..f@${gap}e${".".repeat(7 - gap.length)}#
  #.........s..#
  ##############
legend: { e: { enemy: subject }, f: { enemy: friend }, s: { enemy: friend, summoned: true } }
enemies:
  subject: ${enemy}
  friend: { from: idol, health: 100000, spawnRadius: 0 }
`;
  const [level] = await loadLevels([scratch({ "l.yaml": text }).path("l.yaml")]);
  return recordReplay(fullRequest({ bot: parseBot(`tree: ${bot}`), level, seed: 0 }));
}

const withTree = (tree) => `{ health: 100, speed: 3, spawnRadius: 2, tree: ${tree} }`;
const FIGHT = "{ sequence: [TargetClosestEnemy, Shoot] }";
const STRIKE = "strokeStyle=#ff3b3b";
const SHOT = "strokeStyle=#ffb3b3";
const BULLET = "fillStyle=#ff5c5c";

const builtIn = readdirSync(packagePath("levels/enemies")).map((file) => file.replace(".yaml", ""));
test.each(builtIn)("each hit by %s is drawn as a bullet or a beam, with its damage", async (name) => {
  const replay = await replayOf(`{ from: ${name} }`, { seconds: 12 });
  const hits = replay.events.filter(({ type }) => type === "damage");
  const shown = hits.filter(
    ({ tick }) =>
      ([STRIKE, SHOT].some((beam) => drawing(replay, tick).includes(beam)) ||
        drawing(replay, tick - 1).includes(BULLET)) &&
      drawing(replay, tick).includes("fillText(−"),
  );
  expect(shown).toEqual(hits);
  expect(hits.length > 0).toBe(!["clam", "coward", "idol", "mender", "shaman"].includes(name));
});

/** For each leaf, a tree that uses it, and what must come before it. */
const USES = {
  PlayerNear: ["{ PlayerNear: { within: 4 } }"],
  DistanceBelow: ["{ DistanceBelow: { tiles: 4 } }", "MeasureDistance"],
  FindTarget: ["{ FindTarget: { within: 4 } }"],
  FacePlayer: ["FacePlayer", "MoveForward"],
  TurnAround: ["TurnAround", "MoveForward"],
  MoveForward: ["MoveForward"],
  Chase: ["Chase"],
  MoveToTarget: ["MoveToTarget", "{ FindTarget: { within: 100 } }"],
  Flee: ["Flee"],
  Wander: ["Wander"],
  Charge: ["{ Charge: { speed: 5 } }"],
  ChangeSpot: ["{ ChangeSpot: { speed: 5, within: 3 } }"],
  Fire: ["{ Fire: { damage: 0, speed: 5 } }"],
  HurtPlayer: ["{ HurtPlayer: { damage: 1 } }", "Chase"],
  AttackTarget: ["{ AttackTarget: { damage: 1, seconds: 5, reach: 2 } }", "{ FindTarget: { within: 100 } }"],
  Signal: ["{ Signal: { seconds: 1 } }"],
  Shield: ["Shield"],
  HealAlly: ["{ HealAlly: { amount: 1 } }"],
  Summon: ["Summon"],
};
/** These only wait, or ask about something that is drawn anyway. */
const CHANGE_NOTHING = ["Dying", "HealthLow", "PlayerVisible", "MeasureDistance", "Idle", "Die", "EchoSignal"];

test("every leaf of an enemy is either drawn or changes nothing", () => {
  expect([...Object.keys(USES), ...CHANGE_NOTHING].toSorted()).toEqual(
    enemyRole.nodes.map(({ definition }) => definition.name).toSorted(),
  );
});

test.each(Object.entries(USES))("%s changes the picture", async (_, [leaf, first = "Success"]) => {
  async function filmOf(last) {
    const replay = await replayOf(withTree(`{ sequence: [${first}, ${last}] }`), { bot: FIGHT, seconds: 2 });
    return replay.frames.map((_frame, tick) => drawing(replay, tick)).join();
  }
  expect((await filmOf(leaf)) === (await filmOf("Success"))).toBe(false);
});

test("no two states of an enemy look alike, and the legend names only what is drawn", async () => {
  const states = {
    Success: undefined,
    Shield: "blue hexagon",
    "{ Signal: { seconds: 9 } }": "yellow glow",
    "{ PlayerNear: { within: 5 } }": "orange circle",
    "{ Set: { key: resting } }": undefined,
    "{ Wait: { name: wind up, seconds: 9 } }": undefined,
    "{ sequence: [FindTarget: { within: 100 }, AttackTarget: { damage: 1, seconds: 9 }] }": "red disc",
  };
  const pictures = new Set();
  for (const [tree, word] of Object.entries(states)) {
    const replay = await replayOf(withTree(tree));
    pictures.add(drawing(replay, 5));
    expect(view.legend(replay).map((entry) => entry.split(":")[0])).toEqual(word ? [word] : []);
  }
  expect(pictures.size).toBe(Object.keys(states).length);
});

test("a sentinel's range is drawn while it would strike, and it is called resting while it would not", async () => {
  const replay = await replayOf("{ from: sentinel }", { seconds: 12, gap: "......" });
  const looks = replay.frames.slice(1).map((_, index) => drawing(replay, index + 1));
  const kinds = looks.map((look) => `${look.includes("strokeStyle=#ff8b3eb0")} ${look.includes("fillText(resting")}`);
  expect(kinds).toContain("true false");
  expect(kinds).toContain("false true");
  expect(kinds.filter((kind) => kind === "false false").length).toBeLessThan(3);
});

test("a room's name is cut to the room's width", async () => {
  const text = `map: |\n  #######\n  #1@..>#\n  #######\nrooms: { 1: { name: The very long hall of the mountain king } }`;
  const [level] = await loadLevels([scratch({ "l.yaml": text }).path("l.yaml")]);
  const replay = recordReplay(fullRequest({ bot: parseBot("tree: MoveToExit"), level, seed: 0 }));
  expect(drawing(replay, 0)).toContain("fillText(The very long h…,");
});
