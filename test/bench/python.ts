// It needs a Python with Gymnasium on the path.
import { execFileSync } from "node:child_process";
import { packagePath } from "../../src/files/package-files.ts";
import { built, CLI, median, report, whole } from "./support.ts";

const { Env, loadLevels } = await built("index");
const [level] = await loadLevels(["level-1"]);
const [ENVS, STEPS] = [128, 1_000_000];

/** Both sides choose each action at random, and warm up on as many steps as they time. */
const IN_PYTHON = `
import time, numpy, btlab
env = btlab.VectorEnv(${ENVS}, levels="level-1")
actions = numpy.random.default_rng(0).integers(env.single_action_space.nvec, size=(1000, ${ENVS}, 2))
env.reset(seed=0)
for _ in range(2):
    start = time.perf_counter()
    for step in range(${STEPS} // ${ENVS}):
        env.step(actions[step % 1000])
print(${STEPS} / (time.perf_counter() - start))
`;

function inProcess() {
  const env = new Env({ level });
  const actions = Array.from({ length: 1000 * ENVS }, () =>
    env.actionSpace.nvec.map((count) => Math.floor(Math.random() * count)),
  );
  env.reset({ seed: 0 });
  let start;
  for (let round = 0; round < 2; round++) {
    start = performance.now();
    for (let step = 0; step < STEPS; step++) if (env.step(actions[step % actions.length]).info.row) env.reset();
  }
  return (1000 * STEPS) / (performance.now() - start);
}

export default function python() {
  const options = { env: { ...process.env, BTLAB: CLI, PYTHONPATH: packagePath("python") } };
  const rounds = [1, 2, 3].map(() => [inProcess(), Number(execFileSync("python3", ["-c", IN_PYTHON], options))]);
  const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  report("Env in TypeScript, on level-1", `${whole(ours)} steps/s`);
  report(`VectorEnv of ${ENVS} in Python`, `${whole(theirs)} steps/s, ${(theirs / ours).toFixed(2)} of that`);
}
