"""The `valley` tier's army and short countdowns, which no other tier has."""

from collections import Counter

import pytest

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.pack_layering import Pack
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.formats.links.challenge_link import Challenge, read_challenge, write_challenge
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.session.saved_mode_and_challenge import ChallengeGoal
from everylastcity.session.session import Session, ruleset_for

SEATS = SeatSetup("1", "human"), SeatSetup("2", "cadet")


def armies(setup):
    game = Session.start(setup, 1).game
    check_invariants(game.rules, game.world, game.state)
    return [Counter(unit.type for unit in side.forces.units.values()) for side in game.state.seats]


@pytest.mark.rule("MP-22")
@pytest.mark.parametrize("generator", ["highlands", "pangaea", "continents", "archipelago"])
def test_each_seat_starts_a_valley_with_the_whole_army(generator):
    army = Counter(infantry=2, scout=1, armour=4, artillery=2, cadre=2)
    assert armies(Setup("valley", generator, 1, SEATS)) == [army, army]


@pytest.mark.rule("MP-22")
def test_only_a_valley_has_shorter_countdowns():
    victory = ruleset_for(Setup("valley", "highlands", 1, SEATS)).victory
    vigils = {track.key: track.vigil for track in victory.tracks}
    assert [vigils[key] for key in ("conquest", "dominion", "capitals")] == [0, 2, 2]
    assert (victory.ultimatum.vigil, victory.exile, victory.ebb.every) == (2, 2, 2)
    for tier in standard_ruleset().maps.tiers.keys() - {"valley"}:
        assert ruleset_for(Setup(tier, "pangaea", 1, SEATS)).victory == standard_ruleset().victory


def test_an_army_leaves_out_a_type_that_is_unknown_or_cannot_stand_on_land():
    army = ["pikemen", "transport", "fighter", "artillery"]
    pack = Pack("Few", {"maps": {"tiers": {"valley": {"army": army}}}})
    setup = Setup("valley", "highlands", 1, SEATS, packs=(pack,))
    assert armies(setup)[0] == Counter(infantry=2, scout=1, artillery=1)


def test_a_valley_fits_in_a_challenge_link():
    challenge = Challenge(Setup("valley", "highlands", 1, SEATS), ChallengeGoal())
    assert read_challenge(write_challenge(challenge)) == challenge
