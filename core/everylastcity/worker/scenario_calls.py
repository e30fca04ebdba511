"""The worker calls for the pages of campaigns and scenarios, and for playing a scenario again."""

from dataclasses import dataclass

from everylastcity.content.campaigns import CampaignRecord
from everylastcity.content.drawn_map_schema import Drawing
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.script.veteran_lists import VeteranGroup, veterans_after, veterans_in
from everylastcity.engine.setup.drawn_map_conversion import drawn_world
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.engine.world_map import World
from everylastcity.modes.local_single_player import LocalMode
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.seat_view import View
from everylastcity.session.session import Session, ruleset_for
from everylastcity.upgrades.maps_by_generator_version import map_for
from everylastcity.worker.common_message_types import EmptyMessage
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class OpeningRequest:
    """Asks how a Setup would begin for one `seat`."""

    setup: Setup
    seat: Seat


@dataclass(frozen=True, slots=True)
class ScenarioOpening:
    """A seat's first View and the `veterans` that it would bring, or else an `error`."""

    view: View | None
    veterans: tuple[VeteranGroup, ...]
    error: str | None


@dataclass(frozen=True, slots=True)
class PlayedScenario:
    """The open game's Setup, and the `veterans` that go on from it if it is a won mission."""

    setup: Setup
    veterans: tuple[VeteranGroup, ...]


class ScenarioCalls(CallGroup):
    """None of these changes the open game."""

    def campaign_map(self, drawing: Drawing) -> World:
        """Return the ground and the place names of a campaign's map."""
        return drawn_world(drawing, 0)

    async def scenario_opening(self, request: OpeningRequest) -> ScenarioOpening:
        """Return what a seat would know on the first turn, so that a briefing keeps the fog."""
        setup = request.setup
        try:
            rules = ruleset_for(setup)
            session = Session.start(setup, 0, rules, await map_for(rules, setup))
        except (MapError, SetupError) as error:
            return ScenarioOpening(None, (), str(error))
        return ScenarioOpening(session.view(request.seat), veterans_in(rules, setup), None)

    def played_scenario(self, _: EmptyMessage) -> PlayedScenario:
        """Return the terms of a game that one person plays on this device."""
        mode = self._worker.mode_as(LocalMode)
        game, script = mode.session.game, mode.view().script
        record = (script and script.record) or CampaignRecord()
        return PlayedScenario(game.setup, veterans_after(game.rules, game.setup, record))
