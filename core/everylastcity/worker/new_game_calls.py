"""The worker calls that offer, preview and start a new game."""

from dataclasses import dataclass, replace

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.pack_layering import PackError, apply_packs
from everylastcity.content.scenarios import standard_lessons, standard_scenarios
from everylastcity.content.seat_nations import NationChoices, nation_choices
from everylastcity.engine.mapgen import MapError, most_seats_on
from everylastcity.engine.victory.goal_thresholds import (
    GoalCandidate,
    SetupError,
    goal_candidates,
    goals_for,
)
from everylastcity.engine.world_map import World
from everylastcity.formats.links.challenge_link import Challenge, daily_challenge
from everylastcity.protocol.game_setup import Seed, Setup
from everylastcity.session.saved_mode_and_challenge import ChallengeGoal, Day
from everylastcity.session.session import Session, ruleset_for, scenario_setup
from everylastcity.staff.ai_rank_ratings import RankRating, rank_ratings
from everylastcity.upgrades.maps_by_generator_version import map_for
from everylastcity.worker.common_message_types import EmptyMessage, OpenedGame
from everylastcity.worker.worker_state import CallGroup
from everylastcity.worker.workshop_messages import PackList


@dataclass(frozen=True, slots=True)
class RankStrengths:
    """Each Rank's measured strength, weakest first."""

    strengths: tuple[RankRating, ...]


@dataclass(frozen=True, slots=True)
class MapSize:
    """A tier, and the most seats that its maps have room for."""

    tier: str
    most_seats: int


@dataclass(frozen=True, slots=True)
class MapSizes:
    """The tiers on which a game can be played, smallest first."""

    sizes: tuple[MapSize, ...]


@dataclass(frozen=True, slots=True)
class BuiltInScenarios:
    """A Setup for each built-in scenario, with the AI in every seat, and for each lesson.

    A lesson's Setup already has the player in its seat.
    """

    setups: dict[str, Setup]
    lessons: dict[str, Setup]


@dataclass(frozen=True, slots=True)
class DayRequest:
    """Asks for the challenge of a day."""

    day: Day


@dataclass(frozen=True, slots=True)
class SetupPreview:
    """The map that a Setup would give, each Track as it would be on that map, and any `error`."""

    world: World | None
    tracks: tuple[GoalCandidate, ...]
    error: str | None


@dataclass(frozen=True, slots=True)
class NewGame:
    """A game to start. `gauntlet` is set if the game is a challenge."""

    setup: Setup
    secret: Seed
    gauntlet: ChallengeGoal | None = None


class NewGameCalls(CallGroup):
    """Only `start` changes the open game."""

    def rank_strengths(self, _: EmptyMessage) -> RankStrengths:
        """Return each Rank's measured strength."""
        return RankStrengths(rank_ratings())

    def map_sizes(self, request: PackList) -> MapSizes:
        """Return the map sizes under some packs, or the standard ones if the packs do not fit."""
        try:
            tiers = apply_packs(request.packs).maps.tiers
        except PackError:
            tiers = standard_ruleset().maps.tiers
        names = sorted(tiers, key=lambda name: tiers[name].width * tiers[name].height)
        sizes = (MapSize(name, most_seats_on(tiers[name])) for name in names)
        return MapSizes(tuple(size for size in sizes if size.most_seats >= 2))

    def nations(self, request: PackList) -> NationChoices:
        """Return the nations under some packs, or the standard ones if the packs do not fit."""
        try:
            return nation_choices(apply_packs(request.packs))
        except PackError:
            return nation_choices(standard_ruleset())

    def scenarios(self, _: EmptyMessage) -> BuiltInScenarios:
        """Return the scenarios and lessons that ship with the game."""
        return BuiltInScenarios(
            {
                name: scenario_setup(scenario, ["captain" for _ in scenario.sides])
                for name, scenario in standard_scenarios().items()
            },
            {
                name: scenario_setup(lesson, ["human", "sentry"])
                for name, lesson in standard_lessons().items()
            },
        )

    def daily_challenge(self, request: DayRequest) -> Challenge:
        """Return a day's challenge."""
        return daily_challenge(request.day)

    async def preview_setup(self, setup: Setup) -> SetupPreview:
        """Return the map and Tracks that a Setup would give.

        The last map is cached, since most changes to a Setup do not affect it.
        """
        worker = self._worker
        terms = replace(setup, seats=(), tracks=None, last_turn=None), len(setup.seats)
        try:
            rules = ruleset_for(setup)
            if worker.previewed_map is None or worker.previewed_map[0] != terms:
                worker.previewed_map = terms, await map_for(rules, setup, worker.progress)
        except (MapError, SetupError) as error:
            return SetupPreview(None, (), str(error))
        world = worker.previewed_map[1]
        tracks = goal_candidates(rules, setup, world)
        try:
            goals_for(rules, setup, world)
        except SetupError as error:
            return SetupPreview(world, tracks, str(error))
        return SetupPreview(world, tracks, None)

    async def start(self, new: NewGame) -> OpenedGame:
        """Start a new game."""
        try:
            world = await map_for(ruleset_for(new.setup), new.setup, self._worker.progress)
            session = Session.start(new.setup, new.secret, world=world)
        except (MapError, SetupError) as error:
            return OpenedGame(None, str(error))
        session.company.gauntlet = new.gauntlet
        return await self._worker.open_session(session)
