"""The estimate for an attack that is kept up, compared with what the engine then does."""

import pytest

from ascii_scenes import DUG_IN, scene
from everylastcity.advisor.combat.sustained_attack import estimate_sustained_attack
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.protocol.events import Fought


def outlook(game, names, tile):
    picture = Picture.of(game.view())
    orders = propose(picture, OrderIntent(game.ids(names), tile)).orders
    return orders, estimate_sustained_attack(picture, game.view().seats, orders, tile)


@pytest.mark.rule("CL-23")
@pytest.mark.parametrize(
    ("drawing", "names", "enemies", "won"),
    [
        ("(R) II [**] .", "I I2", {}, True),
        ("(R) IIG {***} GS", "I I2 G", {}, True),
        ("(R) II +i . .", "I I2", {"i": DUG_IN}, True),
        ("(R) I {***} .", "I", {}, False),
    ],
)
def test_without_luck_it_ends_when_and_as_the_game_does(drawing, names, enemies, won):
    game = scene(drawing, **enemies)
    orders, estimate = outlook(game, names, 2)
    assert (estimate.ending != "held", estimate.turns > 1) == (won, True)
    for order in orders:
        game.order(order)
    held, loss = [], 0
    for _ in range(estimate.turns):
        harms = [fight.attacker_harm for fight in game.turn().events(Fought)]
        loss += sum(harm.strength for harm in harms if harm)
        contacts = game.view().knowledge.contacts.values()
        held.append(any(contact.live and contact.tile == 2 for contact in contacts))
    assert (held, loss) == ([True] * (estimate.turns - 1) + [not won], estimate.loss)


@pytest.mark.rule("CL-23")
def test_guns_that_already_have_the_target_are_counted():
    alone, helped = (scene("(R) IG [**] S") for _ in range(2))
    helped.take("G", 2)
    found = [outlook(game, "I", 2)[1] for game in (alone, helped)]
    assert [(each.ending, each.others) for each in found] == [("held", 0), ("destroyed", 1)]


@pytest.mark.rule("CL-23")
@pytest.mark.parametrize(("disorder", "ending"), [(35, "retreated"), (90, "routed")])
def test_it_tells_a_rout_from_a_retreat(disorder, ending):
    game = scene("(R) I i . . .", i={"disorder": disorder})
    orders, estimate = outlook(game, "I", 2)
    game.order(*orders)
    assert (estimate.ending, estimate.turns) == (ending, 1)
    assert [fight.result for fight in game.turn().events(Fought)] == [ending]


def test_it_leaves_the_view_as_it_was():
    game = scene("(R) II [**] .")
    before = repr(game.view())
    outlook(game, "I I2", 2)
    assert repr(game.view()) == before


@pytest.mark.parametrize("drawing", ["I . . .", "I" + " ." * 20 + " (*) S"])
def test_there_is_none_without_a_defender_or_too_far_ahead(drawing):
    assert outlook(scene(drawing), "I", len(drawing.split()) - 2)[1] is None
