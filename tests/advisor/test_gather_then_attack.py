"""The orders that gather a scattered group, played out in the engine."""

import pytest

from ascii_scenes import scene
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.protocol.events import Fought
from everylastcity.protocol.orders import Enlist, SetFormation
from everylastcity.protocol.unit_standing_orders import Formation


def point(game, names, tile, formation=None):
    intent = OrderIntent(game.ids(names), tile, formation=formation)
    return propose(Picture.of(game.view()), intent)


@pytest.mark.parametrize("formation", [None, 1])
@pytest.mark.parametrize(
    ("drawing", "names", "city"),
    [
        ("I . . . I . . . I (**)", "I I2 I3", 9),
        ("G . I . . . I (***) . G", "G I I2 G2", 7),
        ("A . . . . . . I [**] . . I", "A I I2", 8),
    ],
)
def test_nobody_attacks_until_all_do(drawing, names, city, formation):
    game = scene(drawing)
    if formation:
        game.order(SetFormation(formation, Formation("First")))
        game.order(Enlist(game.ids(names), formation))
    proposal = point(game, names, city, formation)
    for order in (*proposal.orders, *proposal.gathering.orders):
        game.order(order)
    attackers = [
        {fight.attacker.id for fight in game.turn().events(Fought) if fight.attacker.owner == 0}
        for _ in range(proposal.gathering.turns)
    ]
    assert not any(attackers[:-1])
    assert attackers[-1] == set(game.ids(names))


def test_it_is_advised_only_where_it_is_much_better():
    assert point(scene("I . . . I . . . I (*)"), "I I2 I3", 9).gathering.advised
    assert not point(
        scene("I . . . . . . . . II (*) III"), "I I2 I3 I4 I5 I6", 10
    ).gathering.advised
    assert point(scene("III (*)"), "I I2 I3", 1).gathering is None
