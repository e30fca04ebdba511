"""docs/rules/victory.md: each Track can be won, and each Vigil can be broken and restarted."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest

from ascii_scenes import BLUE, FIXED, NO_LUCK, NO_LUCK_OR_SUPPLY, RED, rules_with, scene
from everylastcity.advisor.reports.victory_race import RivalVigil, victory_race
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Vigil
from everylastcity.protocol.orders import Disband, SetQueue
from everylastcity.protocol.public_map import Landmark, Region
from everylastcity.protocol.victory_progress import Outcome

ANY_WATER_IS_SEA = rules_with(NO_LUCK_OR_SUPPLY, sea={"least_sea": 1})

#: Red can walk into the empty city at hex 2 and hold it at Integration 100. Blue can take it if Red
#: leaves.
PRIZE = """
    (R) I {} . . i (b)
     ~  ~ ~  ~ ~ ~  ~
"""
THREE_REGIONS = {
    "regions": (Region("Red", 0, 0), Region("Blue", 6, 6), Region("Middle", 2, 2)),
    "region_runs": (0, 2, 2, 2, 1, 10),
}


def take_the_prize(game):
    game.take("I", 2)


def lose_the_prize(game):
    raised = tuple(n for n, u in game.view().forces.units.items() if u.origin == 2)
    if raised:
        game.order(Disband(raised))
    game.build(2).move("I", 0).turn().take("i", 2)


def retake_the_prize(game):
    game.order(SetQueue(2, ()), BLUE).move("i", 6).turn(2).take("I", 2)


@dataclass(frozen=True)
class TrackScenario:
    """A scene for one Track, with the orders that meet its need, lose it, and meet it again."""

    drawing: str
    need: int
    vigil: int
    meet: Callable = take_the_prize
    lose: Callable = lose_the_prize
    regain: Callable = retake_the_prize
    atlas: dict | None = None
    claims: tuple = (2,)

    def begun(self, track):
        game = scene(
            self.drawing,
            rules=ANY_WATER_IS_SEA,
            tracks=(track,),
            claims=self.claims,
            atlas=self.atlas,
        )
        assert (score(game).need, score(game).left) == (self.need, None)
        self.meet(game)
        return until(game, Vigil(RED, track))


def liberate(game):
    game.take("i", 0).turn(2).move("i", 4).turn(2).take("I", 0).take("I2", 33)


def marching(tile):
    return lambda game: game.move("I I2 I3", tile)


SCENARIOS = {
    "dominion": TrackScenario(PRIZE, 8, 8),
    "capitals": TrackScenario(PRIZE.replace("{}", "{b}"), 2, 5),
    "hegemony": TrackScenario(PRIZE, 2, 8, atlas=THREE_REGIONS),
    "keys": TrackScenario(
        "(R) I . . . . (b)",
        *(1, 8, lambda game: game.move("I", 2), lambda game: game.move("I", 1)),
        lambda game: game.move("I", 2),
        atlas={"landmarks": (Landmark("Ford", "ford", 2),)},
        claims=(),
    ),
    "crown": TrackScenario(PRIZE, 1, 20, atlas=THREE_REGIONS),
    "arsenal": TrackScenario(PRIZE, 26, 8),
    "concord": TrackScenario(PRIZE, 1, 5),
    "muster": TrackScenario(
        "(R) . . III . . (b)", 24, 5, marching(4), marching(3), marching(4), claims=()
    ),
    "admiralty": TrackScenario(PRIZE, 2, 8),
    "attrition": TrackScenario(
        "(R) I c . c . . . C i (b)",
        *(72, 3, lambda game: game.move("I", 2), lambda game: game.move("i", 8)),
        lambda game: game.move("I", 4),
        claims=(),
    ),
    "liberation": TrackScenario(
        """
        (R) . i . . . .
         .  . . . . . .
         .  . . . . . .
         .  . . . . . .
         I  . . . I (b) (b)
        """,
        *(2, 5, liberate, lambda game: game.move("I", 28).turn().take("i", 0)),
        lambda game: game.move("i", 4).turn(2).take("I", 0),
        claims=(),
    ),
}


def score(game, seat=RED):
    return game.view().seats[seat].tracks[0]


def until(game, event):
    """Play until both seats are told of an event."""
    for _ in range(6):
        if event in game.turn().events(Vigil):
            assert event in game.events(Vigil, BLUE)
            return game
    raise AssertionError(f"{event} did not come:\n{game.map()}\n{score(game)}")


def count_down(game, track, turns):
    assert (score(game).left, game.view().outcome) == (turns, None)
    assert [score(game.turn()).left for _ in range(turns)] == list(range(turns - 1, -1, -1))
    assert game.view(BLUE).outcome == Outcome(RED, track)


def test_every_track_with_a_vigil_has_a_scenario():
    assert [*SCENARIOS] == [track.key for track in FIXED.victory.tracks if track.vigil]


@pytest.mark.rule("VC-9", "VC-11", "VC-12", "VC-13", "VC-14", "VC-15", "VC-16")
@pytest.mark.rule("VC-17", "VC-18", "VC-19", "VC-20", "VC-22")
@pytest.mark.parametrize("track", SCENARIOS)
def test_a_need_that_is_met_and_held_wins(track):
    count_down(SCENARIOS[track].begun(track), track, SCENARIOS[track].vigil)


@pytest.mark.rule("VC-9")
@pytest.mark.parametrize("track", SCENARIOS)
def test_a_vigil_is_broken_and_starts_over_in_full(track):
    scenario = SCENARIOS[track]
    game = scenario.begun(track).turn()
    scenario.lose(game)
    assert score(until(game, Vigil(RED, track, broken=True))).left is None
    assert score(game).have < scenario.need
    scenario.regain(game)
    count_down(until(game, Vigil(RED, track)), track, scenario.vigil)


@pytest.mark.rule("VC-21")
def test_tenure_wins_at_once():
    game = scene(PRIZE, tracks=("tenure",), claims=(2,)).take("I", 2).turn(29)
    assert (score(game).have, score(game).need, game.view().outcome) == (232, 240, None)
    assert game.turn().view().outcome == Outcome(RED, "tenure")


@pytest.mark.rule("VC-17", "VC-23")
def test_concord_needs_two_fifths_of_the_cities_abroad():
    # There are 50 cities outside Red's Homeland, which is one city.
    assert score(scene("(R) (b)" + " ()" * 49, tracks=("concord",))).need == 20


@pytest.mark.rule("VC-12", "VC-15", "VC-13", "VC-17")
@pytest.mark.parametrize(
    ("track", "below", "at"), [("crown", 49, 50), ("hegemony", 49, 50), ("concord", 99, 100)]
)
def test_a_city_counts_only_once_it_is_integrated_enough(track, below, at):
    def have(integration):
        cities, drawing = {2: {"integration": integration}}, PRIZE.replace("{}", "{R}")
        return score(scene(drawing, tracks=(track,), cities=cities, atlas=THREE_REGIONS)).have

    assert have(at) - have(below) == 1


@pytest.mark.rule("VC-12", "VC-15")
@pytest.mark.parametrize(("track", "prize"), [("capitals", "{b}"), ("crown", "{}")])
@pytest.mark.parametrize("settled", [True, False])
def test_a_track_says_whether_a_city_just_taken_counts(track, prize, settled):
    tracks = [to_plain(each) | {"settled": settled} for each in FIXED.victory.tracks]
    rules = rules_with(NO_LUCK_OR_SUPPLY, victory={"tracks": tracks})
    game = scene(PRIZE.replace("{}", prize), rules=rules, tracks=(track,), atlas=THREE_REGIONS)
    before = score(game).have
    assert game.take("I", 2).turn().city(2).integration < FIXED.economy.settled_at
    assert (score(game).have - before, score(game).left is None) == (int(not settled), settled)


@pytest.mark.rule("VC-14")
def test_an_isolated_unit_holds_no_landmark():
    marks = {"landmarks": (Landmark("Near", "ford", 2), Landmark("Far", "ford", 30))}
    game = scene("(R) . I " + ". " * 27 + "I", tracks=("keys",), atlas=marks, rules=NO_LUCK).turn()
    assert (game["I2"].supply, score(game).have, score(game).need) == ("isolated", 1, 2)


@pytest.mark.rule("VC-20")
def test_neutral_militia_add_nothing_to_attrition():
    game = scene("(R) AAA (*) . . (b)", tracks=("attrition",)).take("A A2 A3", 2).turn(6)
    assert (2 in game.view().forces.cities, score(game).have) == (True, 0)


@pytest.mark.rule("VC-20")
def test_a_partisan_counts_for_24_works_and_no_manpower():
    game = scene("(R) A p ~ (b)", tracks=("attrition",), p={"strength": 5}).hunt("A", "p").turn()
    assert (score(game).have, game.game.state.seats[RED].tally.destroyed) == (24, 0)


@pytest.mark.rule("VC-22")
def test_liberation_counts_nothing_for_a_seat_that_never_lost_its_capital():
    game = scene("(R) I (b) . (b)", tracks=("liberation",)).take("I", 2).turn()
    assert (score(game).have, score(game, BLUE).have) == (0, 1)


@pytest.mark.rule("VC-10")
def test_a_seat_on_vigil_has_its_cities_revealed_and_what_would_break_it_shown():
    drawing = "(R) I {} " + ". " * 12 + "(b)"
    game = scene(drawing, tracks=("concord",), claims=(2,), fog=True).turn()
    assert (list(game.view(BLUE).knowledge.cities), victory_race(game.view(BLUE)).rival_vigils) == (
        [15],
        (),
    )
    seen = game.take("I", 2).turn().view(BLUE)
    assert {tile: city.owner for tile, city in seen.knowledge.cities.items()} == {0: 0, 2: 0, 15: 1}
    assert not seen.knowledge.contacts
    assert victory_race(seen).rival_vigils == (
        RivalVigil(RED, "concord", "integrated", 5, 1, (2,)),
    )
    assert victory_race(game.view(RED)).rival_vigils == ()


@pytest.mark.rule("VC-7")
@pytest.mark.parametrize(
    ("red", "blue", "abroad", "outcome"),
    [
        ("[R]", "(b)", None, Outcome(RED, "admiralty")),
        ("(R)", "[b]", None, Outcome(BLUE, "keys")),
        ("(R)", "(b)", 5, Outcome(BLUE, "keys")),
        ("(R)", "(b)", None, Outcome(None, "admiralty")),
    ],
    ids=["Red by Standing", "Blue by Standing", "Blue by Tenure", "a draw"],
)
def test_seats_that_finish_together_on_different_tracks(red, blue, abroad, outcome):
    game = scene(
        f"{red} ~ (R) i (b) {blue}",
        rules=ANY_WATER_IS_SEA,
        tracks=("keys", "admiralty"),
        atlas={"landmarks": (Landmark("Ford", "ford", 3),)},
        cities={abroad: {"integration": 100}},
    )
    assert [game.turn().view().outcome for _ in range(8)] == [None] * 7 + [outcome]
