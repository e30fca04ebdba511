"""What follows from an attack's harm: the defender holds, retreats, routs or surrenders."""

from everylastcity.content.ruleset_schema import FULL
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.protocol.events import DefenderResult, Harm
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.clash_combat_formula import limited_harm
from everylastcity.rules.retreat_paths import retreat_path, ship_retreat_path
from everylastcity.rules.unit_capabilities import break_point, has_ability
from everylastcity.rules.who_fights_whom import Battlefield

RETREAT_HEXES, ROUT_HEXES = 1, 2


@record
class Aftermath:
    """A defender's result, its total harm, and the hexes that it retreats through."""

    result: DefenderResult
    harm: Harm
    path: tuple[Tile, ...] = ()


class AttackEffects:
    """The effects of one attack, for any harm that it may deal. Ask before any unit is harmed.

    `others` has the other defenders of the hex, if the attack is a barrage.
    """

    def __init__(self, field: Battlefield, attacker: Unit, defender: Unit, away_from: Tile) -> None:
        self._field = field
        self._defender = defender
        self._away_from = away_from
        self._breaks_at = break_point(field.rules, defender)
        self._defends = field.defends(defender)
        self._paths: dict[int, tuple[Tile, ...] | None] = {}
        self.others: list[Unit] = []
        if has_ability(field.rules, attacker, "barrage"):
            stack = field.stacks[defender.tile]
            self.others = [unit for unit in stack if unit is not defender and field.defends(unit)]

    def on_defender(self, dealt: Harm) -> Aftermath:
        """Return what happens to the defender."""
        defender, rules = self._defender, self._field.rules
        disorder = defender.disorder + dealt.disorder
        if dealt.strength >= defender.strength:
            return self._surrender(dealt)
        if disorder < self._breaks_at or not self._defends:
            return Aftermath("held", dealt)
        kind = rules.units[defender.type]
        if "garrison" in kind.abilities:
            return self._surrender(dealt)
        result: DefenderResult
        if disorder >= FULL and kind.domain != "sea":
            if (path := self._way_back(ROUT_HEXES)) is None:
                return self._surrender(dealt)
            result, extra = "routed", rules.clash.rout_loss
        else:
            path = self._way_back(RETREAT_HEXES)
            result, extra = ("retreated", 0) if path else ("trapped", rules.clash.blocked_loss)
        if dealt.strength + extra >= defender.strength:
            return self._surrender(dealt)
        harm = Harm(dealt.strength + extra, dealt.disorder) if extra else dealt
        return Aftermath(result, harm, path or ())

    def on_others(self, dealt: Harm) -> tuple[Harm, ...]:
        """Return the harm to each of `others`. They never give ground."""
        return tuple([limited_harm(unit, 0, dealt.disorder) for unit in self.others])

    def _surrender(self, dealt: Harm) -> Aftermath:
        return Aftermath("surrendered", Harm(self._defender.strength, dealt.disorder))

    def _way_back(self, hexes: int) -> tuple[Tile, ...] | None:
        """Return the defender's retreat. A ship goes as far as it can, whatever `hexes` is."""
        if hexes not in self._paths:
            field, unit = self._field, self._defender
            self._paths[hexes] = (
                ship_retreat_path(field, unit, self._away_from)
                if field.rules.units[unit.type].domain == "sea"
                else retreat_path(field, unit, self._away_from, hexes)
            )
        return self._paths[hexes]
