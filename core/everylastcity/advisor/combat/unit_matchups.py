"""Computes one unit type's odds against every other type, for the unit editor."""

from dataclasses import dataclass

from everylastcity.advisor.combat.attack_preview import AttackOdds, attack_odds
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.terrain_bits import SHALLOWS, TERRAINS, Ground, Terrain, is_water
from everylastcity.kernel.hex_grid import Tile, grid_of
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import can_fire
from everylastcity.rules.who_fights_whom import Battlefield
from everylastcity.sim.imagined.clash_board import ClashBoard

_GRID = grid_of(9, 9)
_ORIGIN, _TARGET = 39, 40


@dataclass(frozen=True, slots=True)
class Matchup:
    """The odds when `attacking` a type and `defending` against it. None if they cannot fight."""

    type: str
    attacking: AttackOdds | None
    defending: AttackOdds | None


def matchups(rules: Ruleset, key: str, terrain: Terrain, *, dug_in: bool) -> tuple[Matchup, ...]:
    """Return the odds of type `key` against each type that it can fight.

    Both units are alone, at full strength and of the lowest grade. On land the defender stands in
    `terrain`, and may be dug in.
    """
    ground = TERRAINS.index(terrain)
    found = (
        Matchup(
            other,
            matchup_odds(rules, key, other, ground, dug_in),
            matchup_odds(rules, other, key, ground, dug_in),
        )
        for other in rules.units
    )
    return tuple(each for each in found if each.attacking or each.defending)


def matchup_odds(
    rules: Ruleset, attacker: str, defender: str, land: Ground, dug_in: bool
) -> AttackOdds | None:
    """Return the odds of one type's attack on another that stands on `land`, or None."""
    units = new_unit(rules, attacker, 0, _ORIGIN), new_unit(rules, defender, 1, _TARGET)
    afloat = [rules.units[unit.type].domain == "sea" for unit in units]
    plains = TERRAINS.index("plains")

    def ground(tile: Tile) -> Ground:
        if afloat[tile != _ORIGIN]:
            return SHALLOWS
        return land if tile == _TARGET and not is_water(land) else plains

    if dug_in and units[1].stance:
        units[1].stance, units[1].dug_in = "hold", True
    field = Battlefield(rules, _GRID, ground, {}, units)
    if not (can_fire(rules, units[0]) and field.in_reach(units[0], _ORIGIN, _TARGET)):
        return None
    board = ClashBoard(field, units)
    victim = board.field.attack_victim(_TARGET, units[0])
    return attack_odds(board, units[0], victim, _ORIGIN) if victim else None


def new_unit(rules: Ruleset, key: str, owner: int, tile: Tile) -> Unit:
    """Return a fresh unit of a type, which is in no game."""
    unit = Unit(1, owner, key, tile, origin=tile, born=0)
    unit.stance = "advance" if "combat" in rules.units[key].abilities else None
    return unit
