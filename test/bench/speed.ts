import assert from "node:assert/strict";
import { BehaviourTree, State } from "mistreevous";
import { inlined } from "../../src/analysis/edit.ts";
import { built, race, report, whole } from "./support.ts";

const { loadBot, loadLevels, play, Episode } = await built("index");
const { expandBot } = await built("game/bot");
const { playerVocabulary } = await built("games/shooter/player/vocabulary");
const { compile } = await built("tree/compile");
const { stateless } = await built("tree/definition");

const student = await loadBot("student");
const [level] = await loadLevels(["level-1"]);
const tree = expandBot(student);

/** Whether each leaf succeeded, in the order that they were ticked, over some real episodes. */
function recordLeaves(seeds) {
  const results = [];
  let ticks = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const episode = new Episode(level, seed);
    const observer = {
      ticked: (node, status) => node.children.length === 0 && results.push(Number(status === "success")),
    };
    const controller = compile(tree, playerVocabulary, episode.world.player, observer);
    for (; !episode.outcome; ticks++) episode.step(controller);
  }
  return { results: Uint8Array.from(results), ticks };
}

export default function speed() {
  const { results, ticks } = recordLeaves(12);
  const leaves = playerVocabulary.definitions.filter(({ kind }) => kind === "condition" || kind === "action");
  let position = 0;

  const replaying = leaves.map((leaf) => ({
    ...leaf,
    create: () => stateless(() => (results[position++] ? "success" : "failure")),
  }));
  const ours = compile(tree, playerVocabulary.with(replaying), undefined);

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
  const theirs = new BehaviourTree({ type: "root", child: translate(inlined(tree)) }, agent);

  function replay(tick, times) {
    for (let time = 0; time < times; time++) {
      position = 0;
      for (let count = 0; count < ticks; count++) tick();
      assert.equal(position, results.length, "both engines must tick the same leaves");
    }
    return ticks * times;
  }

  const rates = race({
    engine: () => replay(() => ours.tick(), 40),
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
    "whole game ticks, student on level-1",
    `${whole(rates.game)} ticks/s, ${(rates.game / rates.mistreevous).toFixed(1)} times`,
  );
}
