import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { healthyClass } from "../support/class.ts";
import { shipped } from "../support/files.ts";
import { btlab, built, FOLDER, report } from "./support.ts";

const MODEL = shipped("test/assignments/nodes/nodes.ts");
const CLASS_SIZE = Number(process.env.CLASS_SIZE ?? 300);
const SEEDS = 200;

/** Each pattern, with what may stand in its place. */
const CHANGES = [
  [/"(success|failure|running)"/g, ['"success"', '"failure"', '"running"']],
  [/===|!==/g, ["===", "!=="]],
  [/ (<|>|>=) /g, [" < ", " <= ", " > ", " >= "]],
  [/ (&&|\|\|) /g, [" && ", " || "]],
  [/ [+-]=? /g, [" + ", " - ", " += ", " -= "]],
  [/\b\d\b/g, ["0", "1", "2"]],
  [/\b(true|false)\b/g, ["true", "false"]],
  [/\?\?=/g, ["=", "||="]],
  [/(?<=if \().*?(?=\) (return|continue|halt|left|readyAt|\{))/g, ["true", "false"]],
  [/(?<=^ +)(?!const|let|\}).*;$/gm, [";"]],
];

function moduleOf(text) {
  const names = [...text.matchAll(/^export \w+ (\w+)/gm)].map(([, name]) => name);
  // oxlint-disable-next-line no-implied-eval
  return new Function(`"use strict"; ${text.replaceAll(/^export /gm, "")}; return { ${names.join()} };`)();
}

/** A plain differential test, with none of conform's code. It gives what a node does in many long random runs. */
function behaviourOf(make, name) {
  let state = 1;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const log = [];
  for (let run = 0; run < 1500; run++) {
    const count = /Sequence|Selector|^se|parallel/.test(name) ? 1 + (run % 6) : 0;
    const host = { seconds: 0, random };
    let [ticked, halted] = [[], []];
    const leaves = Array.from({ length: count || 1 }, (_, index) => {
      let status;
      return {
        tick() {
          if (ticked.push(index) > 50) throw new Error("endless");
          return (status = ["success", "failure", "running"][Math.floor(random() * 3)]);
        },
        halt: () => (status === "running" && halted.push(index), (status = undefined)),
      };
    });
    const upTo = (most) => 1 + Math.floor(random() * most);
    const options = { times: upTo(5), seconds: upTo(6) * 0.05 - 0.01, successes: upTo(count), failures: upTo(count) };
    try {
      const node = make(count ? leaves : leaves[0], options, host);
      for (let step = 0; step < 30; step++, host.seconds += 0.05 * upTo(2), ticked = [], halted = [])
        log.push(random() < 0.1 ? node.halt() : node.tick(), String(ticked), String(halted.toSorted((a, b) => a - b)));
    } catch {
      return "threw";
    }
  }
  return log.join();
}

export default async function conformance() {
  const { conform } = await built("index");
  const model = moduleOf(MODEL);
  const right = Object.fromEntries(Object.entries(model).map(([name, make]) => [name, behaviourOf(make, name)]));
  const mutants = CHANGES.flatMap(([pattern, replacements]) =>
    [...MODEL.matchAll(pattern)].flatMap(({ 0: found, index }) =>
      replacements.flatMap((other) =>
        other === found ? [] : MODEL.slice(0, index) + other + MODEL.slice(index + found.length),
      ),
    ),
  );
  let [altered, caught] = [0, 0];
  for (const text of mutants) {
    let module;
    try {
      module = moduleOf(text);
    } catch {
      continue;
    }
    const name = Object.keys(model).find((one) => behaviourOf(module[one], one) !== right[one]);
    if (!name) continue;
    altered++;
    if (!(await conform({ [name]: module[name] })).agrees) caught++;
    else
      report(
        `missed in ${name}`,
        text.split("\n").find((line, index) => line !== MODEL.split("\n")[index]),
      );
  }
  report("small changes that alter behaviour, and are caught", `${caught} of ${altered}`);

  let alarms = 0;
  for (let seed = 2; seed < 2 + SEEDS; seed++)
    alarms += Number(!(await conform({ randomSelector: model.randomSelector }, { seed: seed * 10 })).agrees);
  report("false alarms for a fair random selector", `${alarms} in ${SEEDS} seeds`);

  writeFileSync(join(FOLDER, "nodes.ts"), MODEL);
  report("fifteen nodes", `${btlab("conform", "nodes.ts").seconds.toFixed(1)} s`);
  mkdirSync(join(FOLDER, "nodes-class"));
  for (const [index, [file, bot]] of Object.entries(healthyClass(CLASS_SIZE)).entries()) {
    writeFileSync(join(FOLDER, "nodes-class", file), bot);
    const nodes = index % 2 ? MODEL : mutants[(index * 7) % mutants.length];
    writeFileSync(join(FOLDER, "nodes-class", file.replace("_bot.yaml", "1_nodes.ts")), nodes);
  }
  const { seconds } = btlab("grade", "nodes-class", "--assignment", "nodes", "--out", "nodes-graded");
  report(`a class of ${CLASS_SIZE}`, `${seconds.toFixed(0)} s`);
}
