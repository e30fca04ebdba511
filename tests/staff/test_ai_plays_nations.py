"""The AI builds each nation's own unit, and uses an armed Cadre for both of its jobs."""

import pytest

from ascii_scenes import STANDARD, STANDARD_NO_LUCK, scene
from everylastcity import Match
from everylastcity.content.seat_nations import with_seat_nations
from everylastcity.protocol.postures import Govern
from everylastcity.staff.ai_memory_between_turns import Memory
from everylastcity.staff.ai_tuning_parameters import habits_of
from everylastcity.staff.plan_ai_turn import assign_jobs
from sample_games import with_nations

KEYS = list(STANDARD.nations)


@pytest.mark.parametrize("pair", list(zip(KEYS[::2], KEYS[1::2], strict=True)))
def test_each_nation_builds_its_own_unit_and_the_game_replays(pair):
    match, built = Match.new(with_nations(*pair, player="colonel"), secret=7), set()
    while match.turn <= 40 and not match.over and len(built) < 2:
        match.play_ais()
        units = (u for seat in (0, 1) for u in match.view(seat)["forces"]["units"].values())
        built |= {unit["type"] for unit in units if unit["born"]} - set(STANDARD.units)
    assert built == {unit for key in pair for unit in STANDARD.nations[key].units}
    assert Match.load(match.save(), verify=True).hash == match.hash


@pytest.mark.parametrize(("integration", "governs"), [(60, True), (100, False)])
def test_wardens_govern_while_a_city_needs_them_and_otherwise_fight(integration, governs):
    rules, cities = (
        with_seat_nations(STANDARD_NO_LUCK, ("regency", None)),
        {1: {"integration": integration}},
    )
    game = scene(
        "{R} (M) . I . (*) . . . . . . (b)", rules=rules, cities=cities, I={"type": "wardens"}
    )
    job = assign_jobs(game.view(), habits_of("marshal"), Memory()).jobs[game["I"].id]
    assert isinstance(job.posture, Govern) == governs
