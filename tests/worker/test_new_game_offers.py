"""What the New game dialog offers: the map sizes, and the presets' cards."""

import json
from dataclasses import replace

import pytest

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.engine.mapgen import MapError, generate, most_seats_on
from everylastcity.session.session import Session
from everylastcity.worker import dispatch
from tools import write_preset_cards as cards

PRESETS = cards.read(cards.TERMS)
STALE = "run `python -m tools.write_preset_cards`"


def test_the_sizes_come_smallest_first_with_their_seats():
    sizes = json.loads(dispatch.call_here("map_sizes", '{"packs": []}'))["sizes"]
    assert [(size["tier"], size["most_seats"]) for size in sizes] == [
        ("valley", 2),
        ("border", 2),
        ("skirmish", 2),
        ("small", 4),
        ("standard", 6),
        ("large", 8),
        ("huge", 12),
        ("colossal", 12),
    ]


def test_a_size_is_not_offered_for_more_seats_than_it_has_cities_for():
    maps = standard_ruleset().maps
    crowded = replace(maps.tiers["skirmish"], most_seats=12)
    seats = most_seats_on(crowded)
    assert seats == 4
    with pytest.raises(MapError, match="too few cities"):
        generate(
            replace(maps, tiers={"crowded": crowded}),
            tier="crowded",
            generator="pangaea",
            seed=1,
            seats=seats + 1,
            mirrored=False,
        )


@pytest.mark.parametrize("name", PRESETS)
def test_a_card_shows_a_map_and_a_length_of_its_own_preset(name):
    game = Session.start(cards.setup_of(PRESETS[name], cards.FIRST_SEED), 0).game
    assert cards.read(cards.MAPS)[name]["surface"] == game.world.surface.hex(), STALE
    measured = cards.read(cards.LENGTHS)[name]
    assert (measured["terms"], measured["last_turn"]) == (PRESETS[name], game.last_turn), STALE
