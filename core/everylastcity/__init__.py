"""Every Last City: a turn-based strategy game with a deterministic, dependency-free core."""

from everylastcity.advisor.for_bots.advisor import Advisor
from everylastcity.formats.save.save_file import SaveError
from everylastcity.programs.python_bots import distance, neighbours
from everylastcity.python_api import Match

__all__ = ["Advisor", "Match", "SaveError", "distance", "neighbours"]
