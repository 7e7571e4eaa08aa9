"""btlab's games as Gymnasium environments. The games run in btlab itself, which this package starts."""

import gymnasium

from .connection import BtlabError
from .env import Env, Row
from .scores import Score, score
from .vector import VectorEnv

__all__ = ["BtlabError", "Env", "Row", "Score", "VectorEnv", "score"]

gymnasium.register("btlab/Game-v0", entry_point="btlab:Env", vector_entry_point="btlab:VectorEnv")
