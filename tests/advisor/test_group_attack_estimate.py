"""The estimate for several attacks on one hex, compared with what the engine then does."""

import pytest

from ascii_scenes import DUG_IN, FIXED, NO_LUCK, scene
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.protocol.events import Fought


def point(game, names, tile):
    return propose(Picture.of(game.view()), OrderIntent(game.ids(names), tile))


@pytest.mark.rule("CL-22")
@pytest.mark.parametrize(
    ("drawing", "names", "enemies", "falls"),
    [
        ("III [**] III", "I I2 I3 I4 I5 I6", {}, True),
        ("I [**] .", "I", {}, False),
        ("II {***} GS", "I I2 G", {}, False),
        ("III +i . .", "I I2 I3", {"i": DUG_IN}, True),
        ("AAA {ii} g .", "A A2 A3", {}, False),
    ],
)
def test_without_luck_the_estimate_is_what_happens(drawing, names, enemies, falls):
    game = scene(drawing, **enemies)
    proposal = point(game, names, 1)
    for order in proposal.orders:
        game.order(order)
    fights = game.turn().events(Fought)
    harms = [(f.attacker.owner, f.attacker_harm) for f in fights]
    harms += [(f.defender.owner, f.defender_harm) for f in fights]
    own = sum(harm.strength for owner, harm in harms if harm and owner == 0)
    dealt = sum(harm.strength for owner, harm in harms if harm and owner != 0)
    estimate = proposal.group_attack
    assert (estimate.attacker_loss, estimate.defender_loss) == (own, dealt)
    entered = any(unit.tile == 1 for unit in game.view().forces.units.values())
    assert (estimate.chance, entered) == (1000 * falls, falls)


@pytest.mark.rule("CL-22")
def test_only_the_first_to_arrive_are_counted():
    game = scene("I . . . . I I (*) I", rules=FIXED)
    proposal = point(game, "I I2 I3 I4", 7)
    assert (proposal.group_attack.attackers, proposal.group_attack.turns) == (3, 1)
    assert proposal.preview.attacker in game.ids("I3 I4")


@pytest.mark.rule("CL-22")
def test_units_that_were_sent_earlier_are_counted_if_they_attack_in_the_same_turn():
    game = scene("I . . . . . II (*)")
    together = point(game, "I2 I3", 7).group_attack
    game.order(*point(game, "I I2", 7).orders)
    assert point(game, "I3", 7).group_attack == together


@pytest.mark.rule("CL-20")
def test_the_preview_gives_the_disorder_that_the_defender_gains():
    game = scene("I i", rules=NO_LUCK)
    proposal = point(game, "I", 1)
    (fight,) = game.order(*proposal.orders).turn().events(Fought)
    assert proposal.preview.odds.defender_disorder.mean == fight.defender_harm.disorder > 0


def test_one_against_one_needs_no_estimate():
    assert point(scene("I (*)"), "I", 1).group_attack is None


def test_a_scattered_group_is_told_what_it_would_do_together():
    apart = point(scene("I . . . I . . . I (*)"), "I I2 I3", 9)
    together = point(scene("III (*)"), "I I2 I3", 1)
    assert (apart.group_attack.attackers, apart.joint_attack.attackers) == (1, 3)
    assert apart.group_attack.chance < apart.joint_attack.chance == together.group_attack.chance
    assert together.joint_attack is None
