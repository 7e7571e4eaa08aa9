// Tabular Q-learning on the tutorial. Run it with: npx tsx examples/q-learning.ts
import { Env, loadLevels } from "btlab";

const FEATURES = ["GunAvailable", "UnderAttack", "EnemyFar", "OutOfAmmo"];
const EPISODES = 400;
const DISCOUNT = 0.97;

const [level] = await loadLevels(["tutorial"]);
const env = new Env({ level: level!, ticksPerStep: 4 });
const [movements, combats] =
  env.actionSpace.type === "MultiDiscrete" ? (env.actionSpace.nvec as [number, number]) : [0, 0];
const columns = FEATURES.map((name) => env.observationSpace.names.indexOf(name));

// A state is a row of action values. They start high, which makes the learner try everything.
const table = Array.from({ length: 2 ** FEATURES.length }, () => new Float64Array(movements * combats).fill(10));
const valuesOf = (observation: Float32Array): Float64Array =>
  table[columns.reduce((state, column) => 2 * state + observation[column]!, 0)]!;

// Park and Miller's generator, so that each run learns the same thing.
let state = 1;
const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;

/** Plays one episode, and returns whether it was won. */
function play(seed: number, exploration: number, learningRate: number): boolean {
  let values = valuesOf(env.reset({ seed }).observation);
  for (;;) {
    const action = random() < exploration ? Math.floor(random() * values.length) : values.indexOf(Math.max(...values));
    const { observation, reward, terminated, truncated, info } = env.step([
      action % movements,
      Math.floor(action / movements),
    ]);
    const next = valuesOf(observation);
    values[action]! += learningRate * (reward + (terminated ? 0 : DISCOUNT * Math.max(...next)) - values[action]!);
    if (terminated || truncated) return info.row!.outcome === "win";
    values = next;
  }
}

const winsOf100 = (exploration: number): number =>
  Array.from({ length: 100 }, (_, seed) => play(1_000_000 + seed, exploration, 0)).filter(Boolean).length;

export const randomWins = winsOf100(1);
for (let episode = 0; episode < EPISODES; episode++)
  play(episode, 0.3 * (1 - episode / EPISODES) + 0.05, 0.05 * (1 - episode / EPISODES));
export const learntWins = winsOf100(0.05);

console.log(`Of 100 fresh seeds, random actions win ${randomWins}, and the learnt policy wins ${learntWins}.`);
