// What the explorer should find, worked out the slow way: by running the real engine in every world, one world at a time.
import { builtInVocabulary } from "../../src/language/built-in.ts";
import { standIn } from "../../src/tree/stand-in.ts";
import { Tree } from "../../src/tree/tree.ts";

const RESULTS = ["success", "failure", "running"];
/** One from each stretch between the borders that a probability of 0.3 or 0.7, or two equal weights, can make. */
const DRAWS = [0.1, 0.4, 0.6, 0.9];

/** What a tree does in a world, which is a function from a question and its possible answers to an answer. */
function run({ root, vocabulary }, ticks, answer) {
  const seen = [];
  const marks = [];
  let [tick, actions, changes, draws] = [0, 0, 0, 0];
  const leaves = vocabulary.definitions
    .filter(({ takesAnyOptions }) => takesAnyOptions)
    .map(({ name, kind }) =>
      standIn(name, {
        kind,
        halt: () => seen.push([tick, `halt ${name}`]),
        start: () => ({ ticks: 0 }),
        tick(_context, _options, _agent, run) {
          if (kind === "condition") return answer(`${tick} ${changes} ${name}`, [true, false]);
          const result = answer(`${tick} action ${actions++}`, RESULTS);
          seen.push([tick, name, run.ticks++ > 0]);
          if (result !== "failure") changes++;
          return result;
        },
      }),
    );
  const observer = {
    ticked: ({ index }, status) => marks.push([tick, `${index} ${status}`]),
    halted: ({ index }) => marks.push([tick, `${index} halted`]),
  };
  const agent = new Tree(root, builtInVocabulary.with(leaves)).createAgent(undefined, {
    observer,
    tickSeconds: 0.05,
    random: () => answer(`draw ${draws++}`, DRAWS),
  });
  for (tick = 1; tick <= ticks; tick++, actions = changes = 0) seen.push([tick, agent.tickAt((tick - 1) * 0.05)]);
  return { seen, marks };
}

/** Calls back once for each world, trying only the questions that get asked. Returns false if there are too many. */
function inEveryWorld(visit, limit = 1500) {
  const choices = [];
  for (let worlds = 0; worlds < limit; worlds++) {
    const answers = new Map();
    visit((question, options) => {
      if (!answers.has(question))
        answers.set(question, options[(choices[answers.size] ??= { taken: 0, of: options.length }).taken]);
      return answers.get(question);
    });
    while (choices.length > 0 && ++choices.at(-1).taken === choices.at(-1).of) choices.pop();
    if (choices.length === 0) return true;
  }
  return false;
}

/** The first tick in which two trees can differ, or Infinity if that is later than `ticks`. Nothing, if it is too much work. */
export function firstDifference(before, after, ticks) {
  let first = Infinity;
  const isDone = inEveryWorld((answer) => {
    const [one, other] = [before, after].map((tree) => run(tree, ticks, answer).seen);
    const divergence = one.find((event, index) => String(event) !== String(other[index]));
    first = Math.min(first, divergence?.[0] ?? Infinity);
  });
  return isDone ? first : undefined;
}

/** Each node's index with each result or halt that it can have within `ticks`. */
export function everyMark(tree, ticks) {
  const found = new Set();
  return inEveryWorld((answer) => run(tree, ticks, answer).marks.forEach(([, mark]) => found.add(mark)))
    ? found
    : undefined;
}
