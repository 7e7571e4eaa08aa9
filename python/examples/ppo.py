"""Trains Stable-Baselines3's PPO on the tutorial, and sets it beside the trees.

Afterwards, run:
    btlab run student --levels tutorial --seeds 200 --out results/student.csv
    btlab compare results/student.csv results/ppo.csv
"""

import time

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import btlab

STEPS = 250_000
TICKS_PER_STEP = 8

# A network this small is quicker on one thread, which leaves the other core to the games.
torch.set_num_threads(1)
start = time.monotonic()
games = DummyVecEnv([lambda: btlab.Env(levels="tutorial", ticks_per_step=TICKS_PER_STEP)] * 8)
model = PPO("MlpPolicy", VecNormalize(games, norm_obs=False), n_steps=256, batch_size=256, ent_coef=0.01, seed=0)
model.learn(STEPS)
games.close()
print(f"Trained in {time.monotonic() - start:.0f} s.")


def policy(observation):
    return model.predict(observation, deterministic=True)[0]


# Training drew its seeds from four billion, so these are fresh.
with btlab.Env(levels="tutorial", ticks_per_step=TICKS_PER_STEP, name="ppo") as env:
    rows = env.evaluate(policy, seeds=range(200))
    print(f"It wins {sum(row['win'] for row in rows) / len(rows):.1%} of the tutorial.")
    print("Written:", env.save_rows(rows, "results/ppo.csv"), env.save_replay("results/ppo.html"))
