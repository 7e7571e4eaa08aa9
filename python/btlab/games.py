"""Some games that run side by side in btlab, and the options that choose them."""

import operator
import os
import struct
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .connection import Connection

Name = str | os.PathLike[str]
Row = dict[str, Any]
"""An episode's line of the CSV, by column."""

SKIP, STEP, RESET = 0, 1, 2
TERMINATED, TRUNCATED = 1, 2
FIGURES = struct.Struct("<4d")
MAX_SEED = ANY_LEVEL = 2**32 - 1


class MatchupOptions(TypedDict, total=False):
    """The game, the levels and who plays, which every command takes alike."""

    game: Name
    levels: Name | Sequence[Name]
    level_params: Mapping[str, float | str | bool]
    role: str
    seat: str | Sequence[str]
    enemy: str | Sequence[str]
    against: Name | Sequence[Name]


class Options(MatchupOptions, total=False):
    """Each is the flag of that name, of `btlab env`."""

    observation: Literal["basic", "rich"]
    choices: Literal["default", "all"]
    actions: Name | Sequence[Name]
    subtrees: Sequence[str]
    ticks_per_step: int
    reward: Mapping[str, float]
    name: str


def flags_for(options: Mapping[str, Any], known: Iterable[str] = Options.__annotations__) -> list[str]:
    flags = []
    for key, value in options.items():
        if key not in known:
            raise TypeError(f"There is no option {key!r}. The options are {', '.join(known)}.")
        values: list[object]
        if isinstance(value, Mapping):
            values = [f"{name}={part}" for name, part in value.items()]
        else:
            values = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        if not values and not isinstance(value, Mapping):
            raise ValueError(f"{key} is empty. Leave it out to get the default.")
        flag = key.replace("params", "param").replace("_", "-")
        flags += [f"--{flag}={one}" for one in values if one is not None]
    return flags


Seeds = SupportsIndex | Iterable[SupportsIndex]


def whole(seed: SupportsIndex | None) -> int | None:
    """Gymnasium takes only Python's own integers, and NumPy has others."""
    return None if seed is None else operator.index(seed)


def seeds_in(seeds: Seeds) -> list[int]:
    """A count starts from seed 0."""
    if isinstance(seeds, Iterable):
        return [operator.index(seed) for seed in seeds]
    return list(range(seeds))


def check_render_mode(render_mode: str | None) -> None:
    if render_mode is not None:
        raise ValueError("There is no render mode. Call save_replay for a page on which to watch an episode.")


def check_reset_options(options: Mapping[str, Any] | None, *known: str) -> None:
    for key in options or {}:
        if key not in known:
            raise ValueError(f"A reset has no option {key!r}. It takes {' and '.join(known)}.")


@dataclass(frozen=True)
class Outcome:
    """Each array has an entry for each game. `rows` has one for each that has just ended, by its index."""

    observations: NDArray[np.float32]
    rewards: NDArray[np.float64]
    ticks: NDArray[np.int64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    levels: NDArray[np.object_]
    rows: dict[int, Row]


class Games:
    def __init__(self, count: int, options: Options, workers: int = 1) -> None:
        if count < 1 or workers < 1:
            raise ValueError("There must be at least one game, and one worker.")
        # For each process, the indexes of its games.
        self._shares = np.array_split(np.arange(count), min(count, workers))
        self.connection = Connection([[*flags_for(options), f"--count={len(share)}"] for share in self._shares])
        box, choices = (self.connection.greeting[key] for key in ("observationSpace", "actionSpace"))
        self.levels: list[str] = self.connection.greeting["levels"]
        self._level_names = np.array(self.levels, object)
        self.observation_names: list[str] = box["names"]
        self.action_names: list[str] | list[list[str]] = choices["names"]
        self.observation_space = spaces.Box(box["low"], box["high"], box["shape"], np.float32)
        self.action_space: spaces.Space[Any] = (
            spaces.MultiDiscrete(choices["nvec"]) if "nvec" in choices else spaces.Discrete(choices["n"])
        )
        self._sizes = np.array(choices.get("nvec") or [choices["n"]])
        self._size_list = self._sizes.tolist()
        self._order = struct.Struct(f"<{3 + len(self._sizes)}I")
        # For each game: what to do, a seed, a level, and the action.
        self.orders = np.zeros((count, 3 + len(self._sizes)), "<u4")

    def order_steps(self, actions: Any) -> None:
        given = np.asarray(actions)
        if given.shape != (len(self.orders), *(self.action_space.shape or ())) or given.dtype.kind not in "iu":
            raise ValueError(f"An action must be whole numbers in {self.action_space}, and not {actions!r}.")
        chosen = given.reshape(len(self.orders), -1)
        if ((chosen < 0) | (chosen >= self._sizes)).any():
            raise ValueError(f"An action must be in {self.action_space}, and not {actions!r}.")
        self.orders[:, 0] = STEP
        self.orders[:, 3:] = chosen

    def order_reset(self, index: int, seed: int | None, random: np.random.Generator, level: str | None = None) -> None:
        """A seed that btlab could take is the episode's own. Otherwise one is drawn."""
        if level is not None and level not in self.levels:
            raise ValueError(f"The level must be one of {self.levels}, and not {level!r}.")
        own = seed if seed is not None and seed <= MAX_SEED else random.integers(MAX_SEED + 1)
        self.orders[index, :3] = RESET, own, ANY_LEVEL if level is None else self.levels.index(level)

    def play(self) -> Outcome:
        replies = self.connection.ask([({}, self.orders[share].tobytes()) for share in self._shares])
        figures, observations, rows = [], [], {}
        for share, (reply, data) in zip(self._shares, replies, strict=True):
            figures.append(np.frombuffer(data, "<f8", 4 * len(share)).reshape(-1, 4))
            observations.append(np.frombuffer(data, "<f4", offset=figures[-1].nbytes).reshape(len(share), -1))
            rows.update({int(share[int(index)]): self._typed(row) for index, row in reply.get("rows", {}).items()})
        rewards, ticks, endings, levels = np.concatenate(figures).T
        return Outcome(
            np.concatenate(observations),
            rewards.copy(),
            ticks.astype(np.int64),
            endings == TERMINATED,
            endings == TRUNCATED,
            self._level_names[levels.astype(np.intp)],
            rows,
        )

    def step_alone(self, action: Any) -> tuple[NDArray[np.float32], float, int, int, Row | None]:
        """For a single game, on which NumPy's calls would cost more than the step. It gives the observation, the
        reward, the tick, the ending and the row."""
        chosen = np.asarray(action)
        parts = chosen.ravel().tolist()
        is_valid = chosen.shape == self.action_space.shape and chosen.dtype.kind in "iu"
        if not (is_valid and all(0 <= part < size for part, size in zip(parts, self._size_list, strict=True))):
            # This says what is wrong with it.
            self.order_steps([action])
        [(reply, data)] = self.connection.ask([({}, self._order.pack(STEP, 0, 0, *parts))])
        reward, tick, ending, _ = FIGURES.unpack_from(data)
        row = self._typed(reply["rows"]["0"]) if reply else None
        return np.frombuffer(data, "<f4", offset=FIGURES.size).copy(), reward, int(tick), int(ending), row

    def _typed(self, row: Row) -> Row:
        """JSON does not tell 12.0 from 12, and Gymnasium gives a whole column the type of its first value."""
        return row | {column: float(row[column]) for column in self.connection.greeting["fractional"]}

    def save(self, kind: Literal["csv", "replay"], path: Name, **request: Any) -> str:
        [(reply, _)] = self.connection.ask([({kind: os.path.abspath(path), **request}, b"")])
        return str(reply["path"])
