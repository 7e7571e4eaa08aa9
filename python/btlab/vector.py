import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from typing_extensions import Unpack

from .games import SKIP, Games, Options, Outcome, check_render_mode, check_reset_options, whole

Array = NDArray[Any]

# With fewer, a second process costs more in messages than it saves.
GAMES_A_WORKER = 16


class VectorEnv(gymnasium.vector.VectorEnv[Array, Any, Array]):
    """Many games, shared among `workers` processes. It plays just as a SyncVectorEnv of `Env` would."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, num_envs: int, workers: int | None = None, render_mode: None = None, **options: Unpack[Options]
    ) -> None:
        if workers is None:
            workers = max(1, min(os.cpu_count() or 1, num_envs // GAMES_A_WORKER))
        # If btlab does not start, there is nothing for Gymnasium to close.
        self.closed = True
        check_render_mode(render_mode)
        self._games = games = Games(num_envs, options, workers)
        self.closed = False
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = games.observation_space, games.action_space
        self.observation_space = batch_space(games.observation_space, num_envs)
        self.action_space = batch_space(games.action_space, num_envs)
        self.observation_names, self.action_names = games.observation_names, games.action_names
        self.levels = games.levels
        self.render_mode = render_mode
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        self._ended: set[int] = set()
        self._everyone = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """One seed gives each game the next. `options` may have a `level`, and a `reset_mask` of the games to reset."""
        check_reset_options(options, "level", "reset_mask")
        if isinstance(seed, int | np.integer):
            seed = int(seed)
            super().reset(seed=seed)
            seed = range(seed, seed + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else [whole(one) for one in seed]
        mask = (options or {}).get("reset_mask", self._everyone)
        if len(seeds) != self.num_envs or len(mask) != self.num_envs:
            raise ValueError(f"A list of seeds, or a mask, must have {self.num_envs} entries.")
        self._games.orders[:, 0] = SKIP
        for index in np.flatnonzero(mask).tolist():
            if seeds[index] is not None:
                self._randoms[index], _ = seeding.np_random(seeds[index])
            self._games.order_reset(index, seeds[index], self._randoms[index], (options or {}).get("level"))
            self._ended.discard(index)
        outcome = self._games.play()
        return outcome.observations, self._info(outcome, mask)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """A game that ended in the last step is reset in this one, and its action is ignored."""
        self._games.order_steps(actions)
        for index in self._ended:
            self._games.order_reset(index, None, self._randoms[index])
        outcome = self._games.play()
        self._ended = set(outcome.rows)
        info = self._info(outcome, self._everyone)
        return outcome.observations, outcome.rewards, outcome.terminated, outcome.truncated, info

    def close_extras(self, **_: Any) -> None:
        self._games.connection.close()

    def _info(self, outcome: Outcome, mask: Array) -> dict[str, Any]:
        seeds = self._games.orders[:, 1].astype(np.int64)
        info: dict[str, Any] = {"level": outcome.levels, "seed": seeds, "tick": outcome.ticks}
        info |= {f"_{key}": mask.copy() for key in info}
        for index, row in outcome.rows.items():
            info = self._add_info(info, {"row": row}, index)
        return info
