"""The Advisor's targets, threats and odds agree with the player's preview and with the engine."""

import pytest
from bot_helpers import advisor_of

from ascii_scenes import BLUE, DUG_IN, FIXED, HOLD, NO_SUPPLY, one_row_scene, scene
from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.protocol.events import Fought


def test_targets_have_the_hexes_to_attack_from():
    game = one_row_scene("(O) G I i . . . . . . . . . . . . . . i")
    advisor, near = advisor_of(game), game.contact("i").id
    bomber, gun, foot = (advisor.targets(unit) for unit in game.ids("O G I"))
    assert foot == [{"tile": 3, "contact": near, "origins": [2]}]
    assert (gun[0]["origins"][0], bomber[0]["origins"]) == (1, [0])
    assert advisor.targets(game["I"].id, stance="march") == []


@pytest.mark.parametrize("stance", ["advance", "assault"])
@pytest.mark.parametrize("defender", [{}, DUG_IN])
def test_without_luck_the_odds_are_what_happens(stance, defender):
    game = scene("A S %i g", i=defender)
    found = advisor_of(game).odds(game["A"].id, 2, stance=stance)
    odds, before = found["odds"], game["A"].strength
    fight = game.stance("A", stance).attack("A", "i")
    assert (found["origin"], found["fire"]) == (1, "attack")
    assert odds["endings"] == [{"ending": fight.result, "chance": WHOLE}]
    assert odds["defender_loss"]["mean"] == fight.defender_harm.strength
    assert odds["attacker_loss"]["mean"] == before - game["A"].strength


def test_with_luck_the_odds_are_those_of_a_click_and_quick_ones_lie_within_them():
    game = scene("I S ii", rules=NO_SUPPLY, i=HOLD, i2=HOLD)
    advisor, unit = advisor_of(game), game["I"].id
    exact, quick = advisor.odds(unit, 2), advisor.odds(unit, 2, quick=True)
    assert exact == advisor.propose([unit], 2)["preview"] | {"origin": 1}
    assert exact["odds"]["reactions"] == quick["odds"]["reactions"] == ["hold_fire"] * 2
    wide, narrow = exact["odds"]["attacker_loss"], quick["odds"]["attacker_loss"]
    assert wide["least"] < narrow["least"] <= narrow["most"] < wide["most"]
    assert abs(wide["mean"] - narrow["mean"]) <= 2


def test_quick_odds_are_exact_when_nobody_reacts():
    game = scene("I i", rules=NO_SUPPLY)
    advisor, unit = advisor_of(game), game["I"].id
    assert advisor.odds(unit, 1, quick=True) == advisor.odds(unit, 1)


def test_the_origin_matters_and_a_vague_defender_gives_a_range():
    game = scene("I . | i .")
    advisor, unit = advisor_of(game), game["I"].id
    across, behind = (advisor.odds(unit, 2, origin=origin) for origin in (1, 3))
    assert across["worst"]["share"] < across["odds"]["share"] < behind["odds"]["share"]


def test_an_attack_that_cannot_be_made_has_no_odds():
    game = scene("C I i ~t")
    advisor, (cadre, foot) = advisor_of(game), game.ids("C I")
    assert advisor.odds(foot, 2)
    assert advisor.odds(cadre, 2) is advisor.odds(foot, 0) is advisor.odds(foot, 3) is None
    assert advisor.odds(foot, 2, origin=0) is advisor.odds(foot, 2, origin=3) is None
    assert advisor.odds(foot, 2, stance="march") is None


def test_threats_go_by_terrain_and_units_unless_obstacles_are_ignored():
    game = one_row_scene("S ~ a I .")
    advisor, enemy = advisor_of(game), game.contact("a").id
    assert advisor.threats(3) == [{"contact": enemy, "type": "armour", "tile": 2, "origins": [2]}]
    for sheltered in (0, 4):
        assert advisor.threats(sheltered) == []
        assert [each["contact"] for each in advisor.threats(sheltered, ignore_obstacles=True)] == [
            enemy
        ]


def test_an_enemy_on_march_is_a_threat_since_it_may_change_its_stance():
    game = scene("I a", a={"stance": "march"})
    odds = advisor_of(game).enemy_odds(game.contact("a").id, 0)
    game.stance("a", "advance").hunt("a", "I").turn()
    fight = game.events(Fought, BLUE)[-1]
    assert odds["defender_loss"]["mean"] == fight.defender_harm.strength
    assert odds["attacker_loss"]["mean"] == fight.attacker_harm.strength


def test_an_enemy_has_no_odds_against_an_empty_hex_or_one_out_of_reach():
    game = one_row_scene("S ~ a .")
    advisor, enemy = advisor_of(game), game.contact("a").id
    assert advisor.enemy_odds(enemy, 0) is advisor.enemy_odds(enemy, 3) is None


def test_a_matchup_is_the_attack_of_two_fresh_units():
    game = scene("A +i", rules=FIXED, i=DUG_IN)
    advisor = advisor_of(game)
    matchup = advisor.matchup("armour", "infantry", terrain="hills", dug_in=True)
    assert matchup["share"] < advisor.matchup("armour", "infantry")["share"]
    assert advisor.matchup("infantry", "destroyer") is None
    game = scene("A +i", rules=NO_SUPPLY, i=DUG_IN)
    assert matchup == advisor_of(game).odds(game["A"].id, 1)["odds"]


def test_a_lost_contact_is_among_its_whereabouts():
    game = scene("I s . . . . . . . . . . . . . .", fog=True)
    number = game.contact("s").id
    assert advisor_of(game).whereabouts(number) == [1]
    game.move("s", 15).turn(3)
    assert not game.contact("s").live
    assert game["s"].tile in advisor_of(game).whereabouts(number)
