import assert from "node:assert/strict";
import { BehaviourTree, State } from "mistreevous";
import { inlined } from "../../src/analysis/edit.ts";
import { built, race, report, whole } from "./support.ts";

const { loadBot, loadLevels, play, printBot, Episode } = await built("index");
const { treeOf } = await built("game/bot");
const { action, condition } = await built("tree/index");
const { parseTree } = await built("entry/tree-yaml");

const CROWD = 10_000;
const student = await loadBot("student");
const [level] = await loadLevels(["level-1"]);
const tree = treeOf(student);

/** Whether each leaf succeeded, in the order that they were ticked, over some real episodes. */
function recordLeaves(seeds) {
  const results = [];
  let ticks = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const episode = new Episode(level, seed);
    const observer = {
      ticked: (node, status) => node.children.length === 0 && results.push(Number(status === "success")),
    };
    const controller = episode.controllerFor(tree, observer);
    for (; !episode.outcome; ticks++) episode.step(controller);
  }
  return { results: Uint8Array.from(results), ticks };
}

function crowdOf(create) {
  const used = () => (gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  const before = used();
  const agents = Array.from({ length: CROWD }, create);
  return { agents, bytesEach: (used() - before) / CROWD };
}

export default function speed() {
  const { results, ticks } = recordLeaves(12);
  const leaves = tree.vocabulary.definitions.filter(({ kind }) => kind === "condition" || kind === "action");
  let position = 0;

  const replaying = leaves.map(({ kind, name, options }) =>
    (kind === "action" ? action : condition)({ name, options, tick: () => results[position++] === 1 }),
  );
  const shared = parseTree(printBot(student), replaying);
  const ours = shared.createAgent({});

  // No leaf of this tree is ever running, so their memory composites tick the same leaves as our reactive ones.
  const translate = ({ type, children }) =>
    children.length === 0
      ? { type: "action", call: type }
      : ["not", "succeed"].includes(type)
        ? { type: type === "not" ? "flip" : type, child: translate(children[0]) }
        : { type, children: children.map(translate) };
  const agent = Object.fromEntries(
    leaves.map(({ name }) => [name, () => (results[position++] ? State.SUCCEEDED : State.FAILED)]),
  );
  const definition = { type: "root", child: translate(inlined(tree.root)) };
  const theirs = new BehaviourTree(definition, agent);

  function replay(tick, times) {
    for (let time = 0; time < times; time++) {
      position = 0;
      for (let count = 0; count < ticks; count++) tick();
      assert.equal(position, results.length, "both engines must tick the same leaves");
    }
    return ticks * times;
  }

  const ourCrowd = crowdOf(() => shared.createAgent(agent));
  const theirCrowd = crowdOf(() => new BehaviourTree(definition, agent));
  /** Each recorded tick goes to the next agent. */
  function inTurn({ agents }, tick, times) {
    let turn = 0;
    return replay(() => tick(agents[turn++ % CROWD]), times);
  }

  const rates = race({
    ourCrowd: () => inTurn(ourCrowd, (one) => one.tick(0.05), 40),
    theirCrowd: () => inTurn(theirCrowd, (one) => one.step(), 1),
    engine: () => replay(() => ours.tick(0.05), 40),
    mistreevous: () => replay(() => theirs.step(), 1),
    game: () =>
      Array.from({ length: 200 }, (_, seed) => play({ bot: student, level, seed }).row.ticks).reduce(
        (sum, count) => sum + count,
      ),
  });
  report("mistreevous, on the student's tree over recorded leaves", `${whole(rates.mistreevous)} ticks/s`);
  report(
    "the engine, on the same",
    `${whole(rates.engine)} ticks/s, ${(rates.engine / rates.mistreevous).toFixed(1)} times`,
  );
  report(
    `${whole(CROWD)} agents in mistreevous`,
    `${whole(rates.theirCrowd)} ticks/s, ${whole(theirCrowd.bytesEach)} bytes an agent`,
  );
  report(
    `${whole(CROWD)} agents on one tree`,
    `${whole(rates.ourCrowd)} ticks/s, ${(rates.ourCrowd / rates.theirCrowd).toFixed(1)} times, ${whole(ourCrowd.bytesEach)} bytes an agent`,
  );
  report(
    "whole game ticks, student on level-1",
    `${whole(rates.game)} ticks/s, ${(rates.game / rates.mistreevous).toFixed(1)} times`,
  );
}
