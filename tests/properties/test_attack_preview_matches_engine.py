"""The preview of an attack is the distribution that the engine gives when every draw is tried."""

from collections import Counter
from contextlib import suppress
from dataclasses import astuple
from fractions import Fraction
from itertools import count, product
from math import floor

import pytest
from sample_game_states import SOAK

from ascii_scenes import BLUE, DUG_IN, HOLD, RED, STANDARD, scene
from everylastcity.advisor.combat.attack_preview import set_up_attack
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.rng import stream
from everylastcity.protocol.events import Fought, Harm
from everylastcity.protocol.orders import Commit
from everylastcity.rules.attack_odds import AttackOutcome
from everylastcity.sim.state import State

SIDE = 5
CENTRE = SIDE * SIDE // 2


class OutOfDrawsError(Exception):
    pass


class LoadedDice:
    """Replaces every Clash stream with fixed draws, and records the chance of each draw."""

    def __init__(self, draws):
        self._draws = list(draws)
        self.chances = []

    def weighted(self, weights):
        if not self._draws:
            raise OutOfDrawsError
        draw = self._draws.pop(0)
        self.chances.append(Fraction(weights[draw], sum(weights)))
        return draw


def ending_of(game, attacker):
    fights = [event for event in game.view(RED).events if isinstance(event, Fought)]
    blows = [fight for fight in fights if fight.attacker.owner == RED]
    harms = [f.attacker_harm if f in blows else f.defender_harm for f in fights]
    harms = [harm for harm in harms if harm]
    suffered = Harm(sum(h.strength for h in harms), sum(h.disorder for h in harms))
    survivor = game.state.seats[RED].forces.units.get(attacker.id)
    assert (survivor.strength if survivor else 0) == attacker.strength - suffered.strength
    if not blows:
        return AttackOutcome("stopped", *astuple(suffered), 0, 0)
    (blow,) = blows
    return AttackOutcome(blow.result, *astuple(suffered), *astuple(blow.defender_harm))


def true_distribution(game, attacker, orders, monkeypatch):
    """Return the exact chance of each ending, by playing the turn for every pair of draws.

    Sequences of draws that reach the same board are merged.
    """
    start, endings = to_plain(game.state), Counter()
    monkeypatch.setattr("everylastcity.engine.game.run_reckoning", lambda *_: None)
    lines = {(): Fraction(1)}
    while lines:
        going_on = {}
        for (earlier, so_far), pair in product(lines.items(), product(range(5), repeat=2)):
            dice = LoadedDice(earlier + pair)
            monkeypatch.setattr("everylastcity.sim.combat.dice.stream", lambda *_, dice=dice: dice)
            game.state = from_plain(State, start)
            for seat in range(2):
                game.clear_pending_orders(seat)
            with suppress(OutOfDrawsError):
                for order in (*orders, Commit(1)):
                    assert game.apply(RED, order) is None
                game.apply(BLUE, Commit(1))
            assert len(dice.chances) == len(earlier) + 2
            chance = so_far * dice.chances[-2] * dice.chances[-1]
            if game.state.turn == 2:
                endings[ending_of(game, attacker)] += chance
            else:
                board = tuple((u.tile, u.strength, u.disorder) for u in game.state.units())
                draws, total = going_on.get(board, (earlier + pair, 0))
                going_on[board] = draws, total + chance
        lines = dict(going_on.values())
    return endings


def check(game, attacker, target, monkeypatch):
    """Assert that the preview of an attack on `target` matches the engine, and return its odds."""
    picture, unit = Picture.of(game.view()), game[attacker]
    proposal = propose(picture, OrderIntent((unit.id,), target))
    (plan,), preview = proposal.plans, proposal.preview
    unit.posture = proposal.posture
    weights = set_up_attack(picture, unit, plan.path[-1], plan.strike, worst=False).chances()
    truth = true_distribution(game.game, unit, proposal.orders, monkeypatch)
    total = sum(weights.values())
    assert {chance: Fraction(weight, total) for chance, weight in weights.items()} == truth

    def rounded(value):
        return floor(value + Fraction(1, 2))

    odds = preview.odds
    assert preview.worst is None
    assert {each.ending: each.chance for each in odds.endings} == {
        ending: rounded(1000 * sum(p for chance, p in truth.items() if chance.ending == ending))
        for ending in {chance.ending for chance in truth}
    }
    for side, shown in (("attacker", odds.attacker_loss), ("defender", odds.defender_loss)):
        losses = [getattr(chance, f"{side}_strength") for chance in truth]
        mean = sum(loss * p for loss, p in zip(losses, truth.values(), strict=True))
        assert (shown.least, shown.mean, shown.most) == (min(losses), rounded(mean), max(losses))
    return odds


@pytest.mark.parametrize(
    ("drawing", "units", "reactions", "endings"),
    [
        (". . I | +i . . .", {"i": DUG_IN}, (), {"held"}),
        ("S . I (m) . . .", {"m": {"disorder": 5}}, (), {"held", "surrendered"}),
        (". . I i ~ . .", {"i": {"disorder": 15}}, (), {"held", "trapped"}),
        (". . I i . . .", {"i": {"disorder": 49, "strength": 60}}, (), {"retreated", "routed"}),
        (". . IS i g . .", {}, ("support",), {"held"}),
        (". . IS i g . .", {"I": {"disorder": 38}}, ("support",), {"held", "stopped"}),
        (". I S i g . .", {"i": HOLD}, ("hold_fire", "support"), {"held"}),
        (
            ". I S i g . .",
            {"i": HOLD, "I": {"disorder": 40}},
            ("hold_fire", "support"),
            {"stopped"},
        ),
        (
            ". I S (i) . . .",
            {"i": HOLD, "I": {"strength": 46}},
            ("hold_fire",),
            {"held", "stopped"},
        ),
    ],
)
def test_the_preview_is_exact_for_each_reaction_and_ending(
    drawing, units, reactions, endings, monkeypatch
):
    odds = check(scene(drawing, rules=STANDARD, **units), "I", 3, monkeypatch)
    assert odds.reactions == reactions
    assert {each.ending for each in odds.endings} >= endings


def condition(dice, *stances):
    stance = dice.choice(stances)
    return {
        "strength": dice.choice([100, dice.between(40, 100), dice.between(1, 100)]),
        "disorder": dice.choice([0, dice.below(50)]),
        "clashes": dice.choice([0, 2, 6, 14]),
        "stance": stance,
        "dug_in": stance == "hold" and bool(dice.below(2)),
    }


def random_fight(dice):
    """Return a random scene around a Blue unit in the centre, and the name of Red's attacker."""
    ground = [dice.choice([*"......%+_", "#", "=%", "^", "~"]) for _ in range(SIDE * SIDE)]
    ring = dice.shuffled([6, 7, 8, 10, 11, 13, 14, 16, 17, 18, 2, 22])
    letters = {CENTRE: dice.choice(["i", "i", "a", "g", "ii", "(i)", "[mi]", "{mm}", "(m)"])}
    letters |= {ring.pop(): letter for letter in (dice.choice("IIAAG"), "S", "S")}
    letters |= {ring.pop(): dice.choice(["i", "g", "g", "S"]) for _ in range(dice.below(3))}
    for tile, word in letters.items():
        ground[tile] = ("." if ground[tile] in "^~" else ground[tile]) + word
    for tile in (CENTRE - 1, CENTRE):
        ground[tile] += dice.choice(["", "", " |"])
    drawing = "\n".join(" ".join(ground[n : n + SIDE]) for n in range(0, len(ground), SIDE))
    attacker = next(word for word in letters.values() if word in "IAG")
    units = {attacker: condition(dice, "advance", "assault", "screen", "hold")}
    for letter in "iag":
        for number in range(1, drawing.count(letter) + 1):
            name = f"{letter}{number}" if number > 1 else letter
            units[name] = condition(dice, "advance", "hold", "hold", "screen", "march")
    return scene(drawing, rules=STANDARD, **units), attacker


@pytest.mark.parametrize("seed", range(400 if SOAK else 16))
def test_the_preview_is_exact_in_any_fight_seen_in_detail(seed, monkeypatch):
    for attempt in count():
        game, attacker = random_fight(stream(seed, attempt))
        view = game.view()
        seen = [contact for contact in view.knowledge.contacts.values() if contact.detail]
        proposal = propose(Picture.of(view), OrderIntent(game.ids(attacker), CENTRE))
        this_turn = proposal.preview and len(proposal.plans[0].stops) <= 1
        if this_turn and len(seen) == len(game.view(BLUE).forces.units):
            break
    check(game, attacker, CENTRE, monkeypatch)
