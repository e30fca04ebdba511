"""The map that a generator plug-in has made."""

from everylastcity.content.ruleset import Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.mapgen import MapError
from everylastcity.session.programs.replies import Reply, ReplyError, drawing_in
from everylastcity.session.workshop.formats import map_from


def generated_map(name: str, reply: Reply, seats: int, rules: Ruleset) -> Scenario:
    """The map in a reply. Raises `MapError` if there is none."""
    try:
        return map_from(name, drawing_in(reply), seats, rules)
    except ReplyError as error:
        raise MapError(f"{name} made no map: {error}") from None
