"""Scores a tree, so that a tuner can search its params."""

import csv
import itertools
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from typing_extensions import Unpack

from .connection import BtlabError, find_btlab, in_our_words
from .games import MatchupOptions, Name, Row, Seeds, flags_for, seeds_in

TEXT_COLUMNS = {"bot", "level", "seat", "outcome", "detail", "bot_hash", "level_hash"}


class RunOptions(MatchupOptions, total=False):
    """Each is the flag of that name, of `btlab run`."""

    tick_every: int
    workers: int


@dataclass(frozen=True, repr=False)
class Score:
    rows: list[Row]

    def mean(self, column: str) -> float:
        return fmean(row[column] for row in self.rows)

    @property
    def win_rate(self) -> float:
        return self.mean("win")

    @property
    def reward(self) -> float:
        return self.mean("reward")

    def __repr__(self) -> str:
        return f"Score(win_rate={self.win_rate:.3f}, reward={self.reward:.3f}, episodes={len(self.rows)})"


def score(
    bot: Name,
    params: Mapping[str, float | str | bool] | None = None,
    seeds: Seeds = 100,
    **options: Unpack[RunOptions],
) -> Score:
    """Plays a tree on every level with every seed, as `btlab run` does. A count starts from seed 0."""
    flags = flags_for({**options, "params": params or {}}, [*RunOptions.__annotations__, "params"])
    ranges = list(_ranges_in(seeds_in(seeds)))
    if not ranges:
        raise ValueError("There must be at least one seed.")
    return Score([row for some in ranges for row in _run([*flags, f"--seeds={some}", "--", os.fspath(bot)])])


def _ranges_in(seeds: Sequence[int]) -> Iterator[str]:
    for _, group in itertools.groupby(enumerate(seeds), lambda pair: pair[1] - pair[0]):
        in_a_row = [seed for _, seed in group]
        yield f"{in_a_row[0]}..{in_a_row[-1]}"


def _run(words: Sequence[str]) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "rows.csv")
        command = [*find_btlab(), "run", f"--out={out}", *words]
        ended = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
        if ended.returncode != 0:
            raise BtlabError(in_our_words(ended.stderr.strip()) or f"btlab has died, with status {ended.returncode}.")
        with out.open(encoding="utf-8-sig", newline="") as file:
            return [{column: _value(column, text) for column, text in row.items()} for row in csv.DictReader(file)]


def _value(column: str, text: str) -> str | float:
    if column in TEXT_COLUMNS:
        return text
    return int(text) if text.lstrip("-").isdigit() else float(text)
