"""Trains Stable-Baselines3's PPO on the trials, with all the actions that they need, and scores it on fresh seeds."""

import time

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import btlab

STEPS = 500_000
OPTIONS = {"levels": "trials", "choices": "all", "ticks_per_step": 4}

torch.set_num_threads(1)
start = time.monotonic()
games = DummyVecEnv([lambda: btlab.Env(**OPTIONS)] * 8)
model = PPO("MlpPolicy", VecNormalize(games, norm_obs=False), n_steps=256, batch_size=256, ent_coef=0.01, seed=0)
model.learn(STEPS)
games.close()
print(f"Trained in {time.monotonic() - start:.0f} s.")

with btlab.Env(**OPTIONS, name="ppo") as env:
    rows = env.evaluate(lambda observation: model.predict(observation, deterministic=True)[0], seeds=range(20))
    print(f"It scores {100 * sum(row['win'] for row in rows) / len(rows):.1f} of 100 on the trials.")
    print("Written:", env.save_rows(rows, "results/ppo-trials.csv"))
