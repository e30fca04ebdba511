"""docs/rules/combat.md: the preview, compared with what the Cascade then does."""

import pytest

from ascii_scenes import HOLD, NO_LUCK, NO_SUPPLY, scene
from everylastcity.advisor.combat.attack_preview import preview_attack
from everylastcity.advisor.orders.click_to_proposed_orders import OrderIntent, propose
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.protocol.events import Fought, Harm
from everylastcity.rules.clash_combat_formula import Exchange
from everylastcity.sim.combat.exact_attack import AttackOutcome, attack_chances
from everylastcity.sim.imagined.clash_board import ClashBoard


def previewed(game, name, origin, target):
    return preview_attack(Picture.of(game.view()), game[name], origin, target)


def chances(game, name, origin, target):
    board = ClashBoard.of(Picture.of(game.view()))
    return attack_chances(board, board.take(game[name]), origin, target)


@pytest.mark.rule("CL-20", "CL-2")
def test_the_preview_of_infantry_against_a_town():
    shown = previewed(scene("I (*)", rules=NO_SUPPLY), "I", 0, 1)
    odds = shown.odds
    assert (odds.attack.total, odds.defence.total, odds.share) == (200_000, 150_000, 571)
    assert [(part.term, part.value) for part in odds.defence.parts] == [
        ("defence", 6),
        ("city", 1250),
    ]
    # 80 x 571 reaches 50 on a draw of 1 or 2, which is 5 times in 16.
    assert {each.ending: each.chance for each in odds.endings} == {"held": 688, "surrendered": 313}
    assert (odds.attacker_loss.least, odds.attacker_loss.most) == (10, 20)
    assert shown.worst is None


@pytest.mark.rule("CT-21", "CL-6")
def test_a_citadel_adds_50_percent_to_a_towns_125():
    game = scene("I (*)", cities={1: {"traits": ("citadel",)}})
    assert previewed(game, "I", 0, 1).odds.defence.total == 6 * 100 * 200 * 175 // 100


@pytest.mark.rule("CL-2")
def test_power_is_rounded_once_at_the_end():
    game = scene("I | i", I={"strength": 33, "disorder": 7, "clashes": 2, "stance": "assault"})
    # 10 x 33 x 193 x 1.1 x 1.25 x 0.75 is 65,680.3.
    assert previewed(game, "I", 0, 1).odds.attack.total == 65_680


@pytest.mark.rule("CL-20", "CL-4")
def test_the_preview_weighs_all_25_pairs_of_draws():
    weights = chances(scene("I i .", rules=NO_SUPPLY), "I", 0, 1).outcomes
    assert sorted(weights.values()) == sorted(
        a * b for a in (1, 4, 6, 4, 1) for b in (1, 4, 6, 4, 1)
    )
    assert weights[AttackOutcome("held", Harm(16, 36))] == 36
    assert weights[AttackOutcome("held", Harm(21, 25))] == 1


@pytest.mark.rule("CL-20")
@pytest.mark.parametrize("attacker", [{}, {"disorder": 35}, {"disorder": 45}, {"strength": 6}])
def test_every_real_result_is_one_that_the_preview_gave(attacker):
    def set_out(secret):
        drawing = """
            I . i g
             ~ ~ ~ ~
            ~ ~ S ~
        """
        return scene(drawing, I=attacker, i=HOLD, rules=NO_SUPPLY, secret=secret)

    assert previewed(set_out(0), "I", 1, 2).odds.reactions[0] == "hold_fire"
    possible = chances(set_out(0), "I", 1, 2)
    for secret in range(40):
        fights = set_out(secret).hunt("I", "i").turn().events(Fought)
        clash = fights.pop() if fights[-1].fire == "attack" else None
        own = [shot.defender_harm for shot in fights] + ([clash.attacker_harm] if clash else [])
        ending, dealt = (clash.result, clash.defender_harm) if clash else ("stopped", Harm(0, 0))
        assert AttackOutcome(ending, dealt) in possible.outcomes
        assert sum(harm.strength for harm in own) in possible.attacker_loss


@pytest.mark.rule("CL-20", "PO-9")
@pytest.mark.parametrize(("strength", "ending", "fires"), [(42, "stopped", 1), (60, "held", 3)])
def test_the_preview_knows_when_hold_fire_wears_a_unit_out_of_a_take(strength, ending, fires):
    game = scene("I . (i) g \n ~ ~ S ~", I={"strength": strength}, i=HOLD).take("I", 2)
    assert [each.ending for each in previewed(game, "I", 1, 2).odds.endings] == [ending]
    assert len(game.turn().fires()) == fires


@pytest.mark.rule("CL-20", "PO-9")
def test_no_attack_is_previewed_for_a_worn_unit_that_falls_back_to_within_range():
    worn = {"strength": 20, "supply": "extended"}
    game = scene("(R) . . . . . . . S G (*) (b)", rules=NO_LUCK, G=worn)
    proposal = propose(Picture.of(game.view()), OrderIntent(game.ids("G"), 10))
    (plan,) = proposal.plans
    assert (plan.path, plan.stop_reason, proposal.preview) == ((9, 8), "resupplying", None)
    assert (game.take("G", 10).turn().fires(), game["G"].tile) == ([], 8)


@pytest.mark.rule("CL-20", "KN-15")
def test_the_preview_leaves_out_a_hidden_gun_and_says_so():
    hidden = previewed(scene("I i %g"), "I", 0, 1)
    assert hidden == previewed(scene("I i %"), "I", 0, 1)
    assert hidden.assumptions == ("nothing_moves", "no_unseen_support", "retreat_as_known")


@pytest.mark.rule("CL-21")
def test_at_fidelity_2_the_preview_is_a_range():
    shown = previewed(scene("G . i", i={"strength": 50, "disorder": 30, "clashes": 14}), "G", 0, 2)
    assert shown.odds.defence.total == 12 * 34 * 200
    assert shown.worst.defence.total == 12 * 66 * 200 * 5 // 4
    assert "fresh_and_green" in shown.assumptions


@pytest.mark.rule("CL-20", "UN-13")
def test_the_preview_gives_the_disorder_that_a_barrage_adds_to_the_other_defenders():
    game = scene("K S iiic .")
    barrage = previewed(game, "K", 0, 2).odds.barrage
    shocks = [fight.defender_harm.disorder for fight in game.hunt("K", "i").turn().events(Fought)]
    assert (barrage.defenders, [barrage.disorder.mean] * 2) == (2, shocks[1:])
    assert previewed(scene("K S ic ."), "K", 0, 2).odds.barrage is None
    assert previewed(scene("G S iii ."), "G", 0, 2).odds.barrage is None


def test_the_work_of_a_preview_grows_with_conditions_and_not_with_sequences_of_draws(monkeypatch):
    on_hold = dict.fromkeys(("i", "i2", "i3"), HOLD)
    game = scene("I S iii g", rules=NO_SUPPLY, **on_hold)
    weigh, weighings = Exchange.weigh, []
    monkeypatch.setattr(Exchange, "weigh", lambda self: weighings.append(1) or weigh(self))
    found = chances(game, "I", 1, 2)
    assert (len(found.reactions), sum(found.outcomes.values())) == (4, 256**5)
    assert len(weighings) < 600
