"""One exchange of fire: the two powers, the attacker's share, and the 25 outcomes."""

from typing import TypeAlias

from everylastcity.content.ruleset_schema import FULL, WHOLE, Ruleset
from everylastcity.content.terrain_bits import FORT, Ground, has_river, is_water, terrain_of
from everylastcity.kernel.records import record
from everylastcity.protocol.events import Fire, Harm
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.city_stats import city_defence
from everylastcity.rules.explained_figures import Figure, FigurePart, FigureTerm
from everylastcity.rules.nations import unit_bend
from everylastcity.rules.unit_capabilities import grade_of, stance_of

Modifiers: TypeAlias = tuple[tuple[FigureTerm, int], ...]

#: Luck draws run from -LUCK to LUCK.
LUCK = 2
#: The kinds of fire that are aimed at an aircraft in flight.
ANTI_AIR: tuple[Fire, ...] = ("flak", "intercept")
#: The kinds of ranged fire whose effect is the ruleset's `reaction_effect`.
_REACTION_FIRE: tuple[Fire, ...] = ("support", "hold_fire")
UNHARMED = Harm(0, 0)


@record
class ClashSetting:
    """Where an exchange happens.

    `direction` leads from the attacker to the defender, and is None unless they are adjacent.
    """

    origin: Ground
    ground: Ground
    city: KnownCity | None
    direction: int | None
    flanks: int


def attack_modifiers(rules: Ruleset, unit: Unit, setting: ClashSetting, fire: Fire) -> Modifiers:
    """Return the multipliers of the attacker's power. Only a few apply to ranged fire."""
    clash, kind = rules.clash, rules.units[unit.type]
    grade = clash.grades[grade_of(rules, unit)].power
    stance = stance_of(rules, unit).attack
    supply = rules.supply.states[unit.supply].combat
    nation = unit_bend(rules, unit, "attack") if rules.seat_nations else WHOLE
    if fire != "attack":
        stance = min(stance, WHOLE)
        return ("grade", grade), ("stance", stance), ("supply", supply), ("nation", nation)
    terrain = rules.land.terrain
    start, target = terrain[terrain_of(setting.origin)], terrain[terrain_of(setting.ground)]
    river = setting.direction is not None and has_river(setting.origin, setting.direction)
    mire = min(start.vehicle_attack, target.vehicle_attack) if kind.gait == "vehicle" else WHOLE
    close = "open_ground" in kind.abilities and (setting.city is not None or target.conceals)
    hampered = "amphibious" not in kind.abilities
    landing = kind.domain == "land" and is_water(setting.origin)
    return (
        ("grade", grade),
        ("stance", stance),
        ("supply", supply),
        ("river", rules.land.river_attack if river and hampered else WHOLE),
        ("landing", rules.sea.landing_attack if landing and hampered else WHOLE),
        ("mire", mire),
        ("close_terrain", clash.close_attack if close else WHOLE),
        ("flanks", WHOLE + clash.flank * min(setting.flanks, clash.most_flanks)),
        ("nation", nation),
    )


def defence_modifiers(
    rules: Ruleset, unit: Unit, ground: Ground, city: KnownCity | None
) -> Modifiers:
    """Return the multipliers of the defender's power. A city's defence replaces its terrain's."""
    return (
        ("grade", rules.clash.grades[grade_of(rules, unit)].power),
        ("stance", stance_of(rules, unit).defence),
        ("supply", rules.supply.states[unit.supply].combat),
        ("dug_in", rules.clash.dug_in if unit.dug_in else WHOLE),
        ("city", city_defence(rules, city).total)
        if city
        else ("terrain", rules.land.terrain[terrain_of(ground)].defence),
        ("fort", rules.land.fort_defence if ground & FORT else WHOLE),
        ("nation", unit_bend(rules, unit, "defence") if rules.seat_nations else WHOLE),
    )


def power(value: int, unit: Unit, modifiers: Modifiers = ()) -> int:
    """Return an attack or defence value scaled by strength, disorder and modifiers.

    It is rounded down once, at the end.
    """
    return _in_condition(unit, *_modified(value, modifiers))


def _modified(value: int, modifiers: Modifiers) -> tuple[int, int]:
    """Return a value times its modifiers, as a numerator and a denominator."""
    scale = 1
    for _, factor in modifiers:
        if factor != WHOLE:
            value *= factor
            scale *= WHOLE
    return value, scale


def _in_condition(unit: Unit, value: int, scale: int) -> int:
    order = 2 * FULL - unit.disorder
    return value * unit.strength * order // scale if order > 0 else 0


def limited_harm(unit: Unit, strength: int, disorder: int) -> Harm:
    """Return as much of some harm as a unit can take."""
    if strength <= unit.strength and unit.disorder + disorder <= FULL:
        return Harm(strength, disorder)
    return Harm(min(strength, unit.strength), min(disorder, FULL - unit.disorder))


class Exchange:
    """An attack or a shot before luck is drawn. `share` is the attacker's, in thousandths."""

    __slots__ = (
        *("_attack", "_attacking", "_defence", "_defending"),
        *("attacker", "defender", "fire", "rules", "share"),
    )

    def __init__(
        self, rules: Ruleset, attacker: Unit, defender: Unit, setting: ClashSetting, fire: Fire
    ) -> None:
        self.rules = rules
        self.attacker = attacker
        self.defender = defender
        self.fire = fire
        self._attacking = attack_modifiers(rules, attacker, setting, fire)
        self._defending = defence_modifiers(rules, defender, setting.ground, setting.city)
        self._attack = _modified(_attack_value(rules, attacker, fire), self._attacking)
        self._defence = _modified(rules.units[defender.type].defence, self._defending)
        self.weigh()

    def weigh(self) -> None:
        """Compute `share`. Call it again after either unit's strength or disorder has changed."""
        attack = _in_condition(self.attacker, *self._attack)
        defence = _in_condition(self.defender, *self._defence)
        self.share: int = WHOLE * attack // (attack + defence) if attack else 0

    def powers(self) -> tuple[Figure, Figure]:
        """Return the attacker's and the defender's power, each with its parts."""
        attack = _attack_value(self.rules, self.attacker, self.fire)
        defence = self.rules.units[self.defender.type].defence
        return (
            _explained("attack", attack, self.attacker, self._attacking),
            _explained("defence", defence, self.defender, self._defending),
        )

    def harms(self, cost_luck: int, line_luck: int) -> tuple[Harm, Harm]:
        """Return the harm to the attacker and to the defender for two luck draws.

        `cost_luck` affects strength and `line_luck` affects disorder. Higher draws favour the
        attacker.
        """
        own_cost, own_line, cost, line = self.losses(cost_luck, line_luck)
        own = limited_harm(self.attacker, own_cost, own_line) if own_cost or own_line else UNHARMED
        return own, limited_harm(self.defender, cost, line)

    def losses(self, cost_luck: int, line_luck: int) -> tuple[int, int, int, int]:
        """Return the four numbers of `harms`, before they are limited by `limited_harm`."""
        clash = self.rules.clash
        cost, line = clash.luck_step * cost_luck, clash.luck_step * line_luck
        if self.fire != "attack":
            effect = clash.reaction_effect if self.fire in _REACTION_FIRE else clash.ranged_effect
            dealt = self.share * effect
            return 0, 0, *self._loss(self.defender, dealt, clash.defender_disorder, cost, line)
        own, dealt = (WHOLE - self.share) * WHOLE, self.share * WHOLE
        return (
            *self._loss(self.attacker, own, clash.attacker_disorder, -cost, -line),
            *self._loss(self.defender, dealt, clash.defender_disorder, cost, line),
        )

    def _loss(self, unit: Unit, weight: int, shock: int, cost: int, line: int) -> tuple[int, int]:
        """Return strength and disorder. `weight` is in millionths, and the swings in percent."""
        rules, scale = self.rules, WHOLE * WHOLE * 100
        at_stake = rules.clash.strength_loss * stance_of(rules, unit).losses
        return (
            at_stake * weight * (100 + cost) // (scale * WHOLE),
            shock * weight * (100 + line) // scale,
        )


def _attack_value(rules: Ruleset, unit: Unit, fire: Fire) -> int:
    kind = rules.units[unit.type]
    return kind.air_attack if fire in ANTI_AIR else kind.attack


def _explained(term: FigureTerm, value: int, unit: Unit, modifiers: Modifiers) -> Figure:
    condition: Modifiers = (
        ("strength", WHOLE * unit.strength // FULL),
        ("disorder", max(0, WHOLE - WHOLE * unit.disorder // (2 * FULL))),
    )
    factors = (FigurePart(name, "times", n) for name, n in condition + modifiers if n != WHOLE)
    return Figure(power(value, unit, modifiers), (FigurePart(term, "add", value), *factors))
