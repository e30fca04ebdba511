"""Random orders, legal and illegal, for the corpus and the property tests."""

from typing import get_args

from everylastcity.content.maps import CityClass
from everylastcity.content.ruleset import FULL, INDUSTRY, Doctrine, Stance
from everylastcity.kernel.rng import Pcg32
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.orders import (
    Disband,
    EmergencyLevy,
    Join,
    RealmOrder,
    SetDefault,
    SetDoctrine,
    SetDrafts,
    SetPosture,
    SetQueue,
    SetStance,
    SetTheatre,
    Split,
    Staged,
)
from everylastcity.protocol.policy import LAST_PRIORITY, Block, Default, Theatre
from everylastcity.protocol.postures import (
    Defend,
    Explore,
    ExtendSupply,
    Garrison,
    Govern,
    Hunt,
    Move,
    Posture,
    Rally,
    Raze,
    Take,
)
from everylastcity.protocol.view import View

#: One name in this many is a blind guess, which may be off the map or another seat's.
_GUESS_ONE_IN = 6
#: Disbanding is rare, or no army would grow big enough to crowd a hex or to fight.
_DISBAND_ONE_IN = 15
#: Theatres and Doctrines are numbered below this, so that orders often name one that exists.
_POLICIES = 5


def whim(view: View, dice: Pcg32) -> Staged:
    """An order of any kind. It is made from the View alone, and may well be refused."""
    units = list(view.forces.units.values())
    kind = dice.below(24)
    if kind < 7 or not units:
        return _for_the_realm(view, dice)
    unit = dice.choice(units)
    if dice.below(3) == 0:  # Or the few Cadre and Depots would seldom be given anything.
        unit = dice.choice(list({each.type: each for each in units}.values()))
    stack = tuple(other.id for other in units if other.tile == unit.tile)
    stranger = dice.between(-1, view.forces.next_id + 3)
    group = dice.choice([*[(unit.id,)] * 4, stack, (unit.id, unit.id), (unit.id, stranger)])
    if kind < 16:
        return SetPosture(group, _posture(view, unit, dice))
    if kind < 19:
        return SetStance(group, dice.choice(get_args(Stance)))
    if kind < 21:
        worn = dice.choice([each for each in units if each.strength < FULL] or units)
        alike = tuple(u.id for u in units if (u.tile, u.type) == (worn.tile, worn.type))
        return Join(dice.choice([group, stack, stack[-2:], alike, alike]))
    return Split(group[-1]) if dice.below(_DISBAND_ONE_IN) else Disband(group[-1:])


def _for_the_realm(view: View, dice: Pcg32) -> RealmOrder:
    def city() -> int:
        return _pick(dice, list(view.forces.cities), view)

    items = [*view.rules.units, INDUSTRY, "dragon"]
    queue = tuple(dice.choice(items) for _ in range(dice.choice((0, 1, 1, 1, 2, 3, 9))))
    repeat, number = bool(dice.below(2)), dice.below(_POLICIES)
    theatre = Theatre(
        "Front",
        blocks=dice.choice([(), (Block(city(), city()),)]),
        centre=dice.choice([None, city()]),
        radius=dice.below(12),
        doctrine=dice.choice([None, dice.below(_POLICIES)]),
        rally=dice.choice([None, city()]),
        priority=dice.between(1, LAST_PRIORITY),
        militia=bool(dice.below(4)),
    )
    ratio = {item: dice.between(1, 4) for item in sorted((dice.choice(items), "infantry"))}
    size = dice.choice([None, *get_args(CityClass)])
    trait = dice.choice([None, None, dice.choice([*view.rules.traits, "moat"])])
    orders: list[RealmOrder] = [
        *[SetQueue(city(), queue, repeat)] * 4,
        SetDrafts(city(), tuple(city() for _ in range(dice.below(3)))),
        EmergencyLevy(city()),
        SetTheatre(number, theatre if dice.below(4) else None),
        SetDoctrine(number, Doctrine("Whim", ratio) if dice.below(4) else None),
        SetDefault(Default(size, trait, queue, repeat)),
    ]
    return dice.choice(orders)


def _posture(view: View, unit: Unit, dice: Pcg32) -> Posture | None:
    known, width = view.knowledge, view.atlas.width
    near = [unit.tile + dice.between(-4, 4) + width * dice.between(-4, 4) for _ in range(4)]
    own = dice.choice([None, _pick(dice, list(view.forces.cities), view)])
    postures: list[Posture | None] = [
        None,
        Explore(),
        Move(tuple(_pick(dice, near, view) for _ in range(dice.between(1, 3)))),
        Take(_pick(dice, sorted(known.cities), view)),
        Hunt(_pick(dice, sorted(known.contacts), view)),
        Defend(_pick(dice, near, view), dice.below(4)),
        Govern(own),
        Garrison(own),
        ExtendSupply(dice.choice([None, _pick(dice, near, view)])),
        Rally(_pick(dice, near, view)),
        Raze(),
    ]
    return dice.choice(postures)


def _pick(dice: Pcg32, likely: list[int], view: View) -> int:
    if likely and dice.below(_GUESS_ONE_IN):
        return dice.choice(likely)
    return dice.between(-5, view.atlas.width * view.atlas.height + 5)
