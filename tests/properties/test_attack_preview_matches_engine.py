"""The preview, the group estimate and the AI's odds are what the engine gives for the same luck."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import count, product
from math import floor
from typing import get_args

import pytest
from sample_game_states import SOAK
from without_fog import see_everything

from ascii_scenes import BLUE, DUG_IN, HOLD, NO_SUPPLY, RED, STANDARD, scene
from everylastcity.advisor.combat.group_attack_estimate import TRIALS, estimate_group_attack
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.advisor.orders.unit_move_preview import plan_of
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.unit_schema import Ability
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.integer_math import round_div
from everylastcity.kernel.rng import stream
from everylastcity.protocol.events import Fought, Harm
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.postures import Hunt
from everylastcity.sim.combat.dice import SeededDice, StreamDice
from everylastcity.sim.combat.exact_attack import AttackOutcome, attack_chances, strike_outcomes
from everylastcity.sim.imagined.clash_board import ClashBoard
from everylastcity.sim.state import State, unit_key
from everylastcity.staff.tactics.attack_simulation import AverageCombat

SIDE = 5
CENTRE = SIDE * SIDE // 2


class OutOfDrawsError(Exception):
    pass


def play_cascade(game, start, orders, roll, monkeypatch):
    """Play the first Cascade of a game from the state `start`, with `roll` in place of the dice."""
    monkeypatch.setattr("everylastcity.engine.game.run_reckoning", lambda *_: None)
    monkeypatch.setattr(SeededDice, "roll", lambda _, unit: roll(unit))
    game.state = from_plain(State, start)
    for seat in range(2):
        game.clear_pending_orders(seat)
    for order in (*orders, Commit(1)):
        assert game.apply(RED, order) is None
    game.apply(BLUE, Commit(1))


def fights_in(events):
    return [event for event in events if isinstance(event, Fought)]


def ending_of(game, attacker):
    """Return the outcome of the turn's attack, and the strength that the attacker lost."""
    survivor = game.state.seats[RED].forces.units.get(attacker.id)
    lost = attacker.strength - (survivor.strength if survivor else 0)
    blows = [f for f in fights_in(game.state.seats[RED].events) if f.attacker.owner == RED]
    if not blows:
        return AttackOutcome("stopped", Harm(0, 0)), lost
    others = tuple(blow.defender_harm for blow in blows[1:])
    return AttackOutcome(blows[0].result, blows[0].defender_harm, others), lost


def true_distribution(game, attacker, orders, monkeypatch, *, average_reactions=False):
    """Return the exact chance of each ending, by playing the turn for every pair of draws.

    Sequences of draws that reach the same board are merged.
    """
    start, outcomes, losses = to_plain(game.state), Counter(), Counter()
    luck = game.rules.clash.luck
    lines = {(): Fraction(1)}
    while lines:
        going_on = {}
        for (earlier, so_far), pair in product(lines.items(), product(range(-2, 3), repeat=2)):
            left = [*earlier, pair]

            def roll(unit, left=left):
                if average_reactions and unit.owner != RED:
                    return 0, 0
                if not left:
                    raise OutOfDrawsError
                return left.pop(0)

            with suppress(OutOfDrawsError):
                play_cascade(game, start, orders, roll, monkeypatch)
            assert not left
            chance = so_far * Fraction(luck[pair[0] + 2] * luck[pair[1] + 2], sum(luck) ** 2)
            if game.state.turn == 2:
                outcome, lost = ending_of(game, attacker)
                outcomes[outcome] += chance
                losses[lost] += chance
            else:
                board = tuple((u.tile, u.strength, u.disorder) for u in game.state.units())
                draws, total = going_on.get(board, ((*earlier, pair), 0))
                going_on[board] = draws, total + chance
        lines = dict(going_on.values())
    return outcomes, losses


def as_chances(weights):
    return {key: Fraction(weight, sum(weights.values())) for key, weight in weights.items()}


def check(game, attacker, target, monkeypatch):
    """Assert that the preview of an attack on `target` matches the engine, and return its odds."""
    picture = Picture.of(game.view())
    proposal = propose(picture, OrderIntent(game.ids(attacker), target))
    (plan,), preview = proposal.plans, proposal.preview
    board = ClashBoard.of(picture)
    unit = board.take(game[attacker])
    unit.posture = proposal.posture
    chances = attack_chances(board, unit, plan.path[-1], plan.strike)
    truth, losses = true_distribution(game.game, unit, proposal.orders, monkeypatch)
    assert (as_chances(chances.outcomes), as_chances(chances.attacker_loss)) == (truth, losses)

    def rounded(value):
        return floor(value + Fraction(1, 2))

    odds = preview.odds
    assert preview.worst is None
    assert {each.ending: each.chance for each in odds.endings} == {
        ending: rounded(1000 * sum(p for chance, p in truth.items() if chance.ending == ending))
        for ending in {chance.ending for chance in truth}
    }
    spreads = [
        (odds.attacker_loss, list(losses.items())),
        (odds.defender_loss, [(each.harm.strength, p) for each, p in truth.items()]),
    ]
    assert bool(odds.barrage) == any(each.others for each in truth)
    if odds.barrage:
        shocks = [(max((h.disorder for h in o.others), default=0), p) for o, p in truth.items()]
        spreads.append((odds.barrage.disorder, shocks))
    for shown, true in spreads:
        mean = rounded(sum(loss * p for loss, p in true))
        assert (shown.least, shown.mean, shown.most) == (min(true)[0], mean, max(true)[0])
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
        (". I S i g . .", {"i": HOLD, "I": {"disorder": 49}}, ("hold_fire",), {"stopped"}),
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
    letters |= {ring.pop(): letter for letter in (dice.choice("IIAAGKN"), "S", "S")}
    letters |= {ring.pop(): dice.choice(["i", "g", "g", "S"]) for _ in range(dice.below(3))}
    for tile, word in letters.items():
        ground[tile] = ("." if ground[tile] in "^~" else ground[tile]) + word
    for tile in (CENTRE - 1, CENTRE):
        ground[tile] += dice.choice(["", "", " |"])
    drawing = "\n".join(" ".join(ground[n : n + SIDE]) for n in range(0, len(ground), SIDE))
    attacker = next(word for word in letters.values() if word in "IAGKN")
    units = {attacker: condition(dice, "advance", "assault", "screen", "hold")}
    for letter in "iag":
        for number in range(1, drawing.count(letter) + 1):
            name = f"{letter}{number}" if number > 1 else letter
            units[name] = condition(dice, "advance", "hold", "hold", "screen", "march")
    return scene(drawing, rules=STANDARD, **units), attacker


@pytest.mark.parametrize("seed", range(400 if SOAK else 12))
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


SHAKEN = {"disorder": 30}
#: For each ability, a fight in which it takes part: the drawing, the target, and units' fields. The
#: attackers are the two units of the drawing's first letter.
FIGHTS = {
    "combat": ("II ii . .", 1, {"I": HOLD, "i": SHAKEN, "i2": SHAKEN}),
    "garrison": ("II (mm) .", 1, {}),
    "recon": ("SS i . .", 1, {"i": SHAKEN}),
    "support": ("II i g .", 1, {"I": {"disorder": 36}}),
    "exploit": ("AA i . . .", 1, {"i": {"disorder": 49, "strength": 60}}),
    "open_ground": ("AA %i . .", 1, {}),
    "govern": ("II ic . .", 1, {"i": SHAKEN}),
    "depot": ("II i d .", 1, {"i": SHAKEN}),
    "irregular": ("PP p . .", 1, {}),
    "amphibious": ("NN | i . .", 1, {}),
    "engineer": ("WW w . .", 1, {}),
    "airborne": ("JJ j . .", 1, {}),
    "barrage": ("KK . iii . .", 2, {"i2": SHAKEN, "i3": {"disorder": 90}}),
    "flak": ("(OO) . . f i . .", 4, {"O": {"disorder": 20}, "i": SHAKEN}),
    "submerge": ("~UU ~ti ~ ~ ~ ~", 1, {}),
    "sonar": ("~YY :u ~ ~ ~ ~", 1, {}),
}
every_ability = pytest.mark.parametrize("ability", get_args(Ability))


def fight_with(ability):
    """Return the scene for an ability, its attackers' names, and the target."""
    drawing, target, units = FIGHTS[ability]
    game = see_everything(scene(drawing, rules=NO_SUPPLY, **units))
    assert any(ability in NO_SUPPLY.units[u.type].abilities for u in game.game.state.units())
    letter = next(each for each in drawing if each.isalpha())
    return game, (letter, f"{letter}2"), target


def ordered(game, names, target):
    """Return the orders for a click, and the Picture and each unit's plan once they are given."""
    orders = propose(Picture.of(game.view()), OrderIntent(game.ids(names), target)).orders
    for order in orders:
        game.order(order)
    picture = Picture.of(game.view())
    units = [picture.forces.units[number] for number in game.ids(names)]
    return orders, picture, [(unit, plan_of(picture, unit)) for unit in units]


@pytest.mark.rule("CL-20")
@every_ability
def test_the_preview_is_exact_for_every_ability(ability, monkeypatch):
    game, attackers, target = fight_with(ability)
    check(game, attackers[0], target, monkeypatch)


@every_ability
def test_the_odds_of_the_ai_are_exact_after_average_reactions(ability, monkeypatch):
    game, attackers, target = fight_with(ability)
    orders, picture, ((unit, plan),) = ordered(game, attackers[0], target)
    board, judged = ClashBoard.of(picture), []
    combat = AverageCombat(board, lambda *attack: judged.append(strike_outcomes(*attack)))
    combat.move_and_attack(board.take(unit), plan.path[-1], target)
    truth, _ = true_distribution(game.game, unit, orders, monkeypatch, average_reactions=True)
    (outcomes,) = judged
    assert as_chances(sum((Counter(dict([each])) for each in outcomes), Counter())) == truth


@pytest.mark.rule("CL-22")
@every_ability
def test_the_group_estimate_is_the_mean_of_real_turns_with_its_luck(ability, monkeypatch):
    game, attackers, target = fight_with(ability)
    orders, picture, wave = ordered(game, " ".join(attackers), target)
    estimate = estimate_group_attack(picture, wave, target)
    engine, job = game.game, wave[0][0].job
    quarry = engine.state.seats[RED].subjects[job.contact] if isinstance(job, Hunt) else None
    start, dice = to_plain(engine.state), StreamDice(engine.rules, stream(0, "assault"))
    cleared, losses = 0, Counter()

    def defenders():
        units = engine.state.seats[BLUE].forces.units.values()
        return [
            u for u in units if u.tile == target and u.aboard is None and picture.field.defends(u)
        ]

    def strengths():
        """Return each seat's strength, without the rear units that an advance would overrun."""
        total = Counter()
        for unit in engine.state.units():
            kind = engine.rules.units[unit.type]
            total[unit.owner] += unit.strength * (kind.fights or kind.defends)
        return total

    before = strengths()
    for _ in range(TRIALS):

        def roll(unit):
            # The estimate does not cover the pursuit of a unit that has left the hex.
            if not any(quarry in (None, unit_key(each)) for each in defenders()):
                raise OutOfDrawsError
            return dice.roll(unit)

        with suppress(OutOfDrawsError):
            play_cascade(engine, start, orders, roll, monkeypatch)
        cleared += not defenders()
        losses += before - strengths()
    assert (estimate.chance, estimate.attacker_loss, estimate.defender_loss) == tuple(
        round_div(total, TRIALS) for total in (1000 * cleared, losses[RED], losses[BLUE])
    )
