"""The Cost of Conquest matches the real capture, and uses no hidden fact."""

from dataclasses import replace

import pytest
from sample_game_states import SOAK

from ascii_scenes import BLUE, NO_LUCK, RED, scene
from everylastcity.advisor.economy import conquest_cost
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.engine.true_board import TrueBoard
from everylastcity.kernel.rng import stream
from everylastcity.rules.city_stats import population_cap
from everylastcity.rules.city_unrest_and_integration import garrison_needed
from everylastcity.rules.works_and_manpower_income import effective_works, levy

CASES = 600 if SOAK else 40


def scene_before_capture(seed, secrets, lurker="."):
    """Return a scene with Red next to an empty city, and that city's hex.

    `seed` decides the facts that Red knows, and `secrets` the facts hidden from it.
    """
    known, hidden = stream(seed, "known"), stream(secrets, "hidden")
    opening, closing = known.choice(["()", "[]", "{}"])
    owner, gap = known.choice(["", "b"]), known.choice([5, 5, 16, 28])
    target = gap + 7
    facts = {
        "traits": tuple(sorted(known.shuffled(NO_LUCK.traits)[: known.below(4)])),
        "integration": hidden.below(101) if owner else 0,
        "industry": hidden.between(1, 2),
        "population": hidden.choice([hidden.between(1, 20), 20]),
        "damage": hidden.choice([0, hidden.below(7)]),
        "unrest": hidden.below(60),
        "levies": hidden.choice([0, 0, 1]),
    }
    school = {"traits": known.choice([(), ("academy",)])}
    city = opening + owner + closing
    drawing = f"{{R}} . . . . {lurker} {'. ' * gap} IIIC {city} . . . . . (b)"
    game = scene(drawing, rules=NO_LUCK, cities={0: school, target: facts}, last_turn=200)
    red, blue = (game.game.state.seats[seat].forces for seat in (RED, BLUE))
    red.loyalty[target] = known.choice([0, 0, known.below(101), 100])
    red.claims += (target,) * (known.below(4) == 0)
    blue.loyalty[target] = hidden.between(facts["integration"], 100)
    return game, target


def lines_for(game, target):
    return conquest_cost.cost_of_conquest(TurnProjection(game.view()), target)


def check_capture(seed, monkeypatch):
    game, target = scene_before_capture(seed, seed)
    told, state = lines_for(game, target), game.game.state
    assert told.cadre_price == advise(TurnProjection(game.view())).economy.cadre_price
    (old,) = (c for o in state.owners() if (c := state.forces_of(o).cities.get(target)))
    captures, transfer_city = [], TrueBoard.transfer_city

    def watch(board, tile, seat, **how):
        transfer_city(board, tile, seat, **how)
        captures.append(board.state.forces_of(seat).cities[tile].copy())

    with monkeypatch.context() as patch:
        patch.setattr(TrueBoard, "transfer_city", watch)
        game.take("I", target).move("I2 I3 C", target).turn()
    (taken,) = captures
    assert (told.integration, told.unrest.total) == (taken.integration, taken.unrest)
    assert told.garrison == garrison_needed(NO_LUCK, taken)
    assert told.damage == taken.damage - old.damage
    assert told.supply == game.city(target).supply
    works = effective_works(NO_LUCK, taken).total
    assert told.works.total == works if taken.industry == 1 else told.works.total <= works

    course = [taken, game.city(target)]
    while course[-1].integration < 100:
        course.append(game.turn().city(target))
    assert told.turns == [city.integration for city in course].index(100)
    levies = [levy(NO_LUCK, city).total for city in course]
    assert not any(levies[: told.first_levy])
    grown = replace(course[-1], population=population_cap(NO_LUCK, course[-1]).total)
    assert max(levies) <= levy(NO_LUCK, grown).total <= told.levy
    if not grown.levies and grown.damage <= 2:
        assert levy(NO_LUCK, grown).total == told.levy
    return told.supply


def test_each_line_holds_against_the_capture(monkeypatch):
    supply = {check_capture(seed, monkeypatch) for seed in range(CASES)}
    assert supply == {"supplied", "extended", "isolated"}


def check_secrets(seed, lines=lines_for):
    twins = (seed, seed), (seed, seed + 1), (seed, seed + 2, "i")
    first, *others = (lines(*scene_before_capture(*twin)) for twin in twins)
    assert first is not None
    assert others == [first, first]


def test_no_line_depends_on_what_is_within_the_city_or_on_an_unseen_unit():
    for seed in range(CASES):
        check_secrets(seed)


def test_a_line_that_is_no_bound_is_caught(monkeypatch):
    def hopeful(rules, city):
        return effective_works(rules, replace(city, industry=2))

    monkeypatch.setattr(conquest_cost, "effective_works", hopeful)
    with pytest.raises(AssertionError):
        [check_capture(seed, monkeypatch) for seed in range(40)]


def test_a_line_that_reads_the_true_city_is_caught():
    def prying(game, target):
        state = game.game.state
        (city,) = (c for o in state.owners() if (c := state.forces_of(o).cities.get(target)))
        return replace(lines_for(game, target), damage=city.damage + 1)

    with pytest.raises(AssertionError):
        [check_secrets(seed, prying) for seed in range(40)]
