from collections.abc import Callable, Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from .games import (
    TERMINATED,
    TRUNCATED,
    Games,
    Name,
    Options,
    Row,
    Seeds,
    check_render_mode,
    check_reset_options,
    seeds_in,
    whole,
)

__all__ = ["Env", "Row"]

Observation = NDArray[np.float32]


class Env(gymnasium.Env[Observation, Any]):
    """One game at a time. `info` has the episode's `level`, `seed` and `tick`, and at the end its `row`."""

    def __init__(self, render_mode: None = None, **options: Unpack[Options]) -> None:
        check_render_mode(render_mode)
        self._games = games = Games(1, options)
        self.observation_space, self.action_space = games.observation_space, games.action_space
        self.observation_names, self.action_names = games.observation_names, games.action_names
        self.levels = games.levels
        self.render_mode = render_mode
        self._episode: dict[str, Any] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`seed` is the same as in `btlab run`. `options` may name a `level`, which the seed chooses otherwise."""
        check_reset_options(options, "level")
        seed = whole(seed)
        super().reset(seed=seed)
        self._games.order_reset(0, seed, self.np_random, (options or {}).get("level"))
        outcome = self._games.play()
        self._episode = {"level": outcome.levels[0], "seed": int(self._games.orders[0, 1])}
        return outcome.observations[0], {**self._episode, "tick": int(outcome.ticks[0])}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        observation, reward, tick, ending, row = self._games.step_alone(action)
        info = {**self._episode, "tick": tick, **({"row": row} if row else {})}
        return observation, reward, ending == TERMINATED, ending == TRUNCATED, info

    def close(self) -> None:
        self._games.connection.close()

    def evaluate(self, policy: Callable[[Observation], Any], seeds: Seeds = 100) -> list[Row]:
        """Plays every level with every seed, as `btlab run` does. A count starts from seed 0."""
        rows = []
        all_seeds = seeds_in(seeds)
        for level in self.levels:
            for seed in all_seeds:
                observation, info = self.reset(seed=seed, options={"level": level})
                while "row" not in info:
                    observation, *_, info = self.step(policy(observation))
                rows.append(info["row"])
        return rows

    def save_rows(self, rows: Iterable[Row], path: Name) -> str:
        """Writes an ordinary results CSV, and returns where it was saved."""
        return self._games.save("csv", path, rows=list(rows))

    def save_replay(self, path: Name) -> str:
        """Writes a page on which to watch the latest episode, and returns where it was saved."""
        return self._games.save("replay", path, env=0)
