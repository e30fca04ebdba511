"""Every Last City: a turn-based strategy game with a deterministic, dependency-free core."""

from everylastcity.session.api import Match
from everylastcity.session.programs.bots import distance, neighbours
from everylastcity.session.saves import SaveError

__all__ = ["Match", "SaveError", "distance", "neighbours"]
