"""Translates a click on a hex into the Posture that the player means."""

from dataclasses import dataclass
from typing import Annotated, get_args

from everylastcity.advisor.orders.sea_crossings import crossing_posture
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.choose_attack import observed_defender
from everylastcity.command.postures.clicked_and_dragged_hexes import PointedHexes
from everylastcity.command.postures.definitions import AIMS, definition_of, inability
from everylastcity.content.ruleset_schema import FULL
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol import postures
from everylastcity.protocol.city_standing_orders import SlotNumber
from everylastcity.protocol.orders import UnitIds
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import MAX_WAYPOINTS, Aim, Move, Posture
from everylastcity.protocol.unit_standing_orders import Until
from everylastcity.rules.unit_capabilities import domain_of, has_ability, is_armed


@dataclass(frozen=True, slots=True)
class OrderIntent:
    """The selected units, the hex that the player clicked, and what the player wants done.

    `drawn` has the earlier points of a line, a patrol, a Road or a ferry route. If `formation` is
    set, the job goes to that whole Formation. With `after`, the job is queued behind the current
    jobs instead of replacing them. `until` is the condition that ends it. With `as_shown`, a Move
    keeps to the route that is proposed, and an attack on land does not become a pursuit.
    """

    units: UnitIds
    tile: Tile
    aim: Aim = "go"
    drawn: Annotated[tuple[Tile, ...], Bounds(0, MAX_WAYPOINTS - 1)] = ()
    formation: SlotNumber | None = None
    after: bool = False
    until: Until | None = None
    as_shown: bool = False


def jobs_for(picture: Picture, units: list[Unit], intent: OrderIntent) -> tuple[Posture, ...]:
    """Return the intended Posture, preceded by a sea crossing if the troops need one."""
    job, tile = posture_for(picture, units, intent), intent.tile
    plain = intent.aim == "go" and not (intent.after and any(unit.posture for unit in units))
    if not plain or not isinstance(job, Move | postures.Take | postures.Invade):
        return (job,)
    crossing = crossing_posture(picture, units, tile)
    if crossing is None or (isinstance(job, postures.Invade) and type(crossing) is type(job)):
        return (job,)
    taking = picture.field.is_foreign_city(tile, picture.seat)
    return crossing, postures.Take(tile) if taking else Move((tile,))


def posture_for(picture: Picture, units: list[Unit], intent: OrderIntent) -> Posture:
    """Return the Posture that `intent` means for `units`."""
    tile, aim = intent.tile, intent.aim
    if aim == "via" and units and isinstance(earlier := units[0].posture, Move):
        return Move((*earlier.waypoints[: MAX_WAYPOINTS - 1], tile))
    if aim in ("go", "via"):
        return _default_posture(picture, units, tile)
    return AIMS[aim](PointedHexes(picture, units, tile, intent.drawn))


def aims_of(picture: Picture, units: list[Unit]) -> tuple[Aim, ...]:
    """Return the aims that at least one of `units` can carry out."""
    kinds = {(unit.type, unit.detachment): unit for unit in units}.values()

    def suits(unit: Unit, aim: Aim) -> bool:
        posture = posture_for(picture, [unit], OrderIntent((unit.id,), unit.tile, aim))
        return inability(picture.rules, picture.forces, unit, posture) is None

    return tuple(aim for aim in get_args(Aim) if any(suits(unit, aim) for unit in kinds))


def area_of(picture: Picture, posture: Posture | None) -> tuple[Tile, ...]:
    """Return the hexes that a Posture covers. Many Postures cover none."""
    area = posture and definition_of(posture).area
    return tuple(area(picture, posture)) if posture and area else ()


def _default_posture(picture: Picture, units: list[Unit], tile: Tile) -> Posture:
    rules, field, city = picture.rules, picture.field, picture.forces.cities.get(tile)
    domains = [domain_of(rules, unit) for unit in units]
    if ship := _ship_to_board(picture, units, tile):
        return postures.Embark(ship.id)
    if _is_a_landing(picture, units, tile):
        return postures.Invade(tile)
    if units and all(has_ability(rules, unit, "depot") for unit in units):
        return postures.ExtendSupply(tile)
    if (
        units
        and city
        and city.integration < FULL
        and all(has_ability(rules, u, "govern") for u in units)
    ):
        return postures.Govern(tile)
    if field.is_foreign_city(tile, picture.seat) and ("land" in domains or not units):
        return postures.Take(tile)
    if armed := [unit for unit in units if is_armed(rules, unit)]:
        if defender := observed_defender(picture, tile, armed[0]):
            return postures.Hunt(defender.id)
        for contact in picture.knowledge.contacts.values():
            if contact.live and contact.tile == tile:
                return postures.Hunt(contact.id)
    if units and all(each == "air" for each in domains) and not field.is_base(tile, picture.seat):
        return postures.Recon(tile)
    return Move((tile,))


def _ship_to_board(picture: Picture, units: list[Unit], tile: Tile) -> Unit | None:
    """Return a ship at sea on `tile` with room for the units.

    A ship in port is ignored, because a click there means the city.
    """
    field = picture.field
    if (
        not units
        or not field.is_water(tile)
        or any(domain_of(picture.rules, u) == "sea" for u in units)
    ):
        return None
    ships = [ship for ship in field.stacks.get(tile, ()) if ship.owner == picture.seat]
    ship = max(ships, key=lambda each: field.free_berths(each, units[0]), default=None)
    return ship if ship and field.free_berths(ship, units[0]) > 0 else None


def _is_a_landing(picture: Picture, units: list[Unit], tile: Tile) -> bool:
    """Return whether `tile` is a shore, and the units need to land there from the sea.

    That is so for loaded ships, and for troops that cannot walk there.
    """
    field, kinds = picture.field, picture.rules.units
    dry = tile in picture.knowledge.ground and not field.is_water(tile)
    if not dry or not any(map(field.is_water, picture.grid.neighbours(tile))):
        return False
    if any(kinds[unit.type].carries and field.cargo(unit) for unit in units):
        return True
    troops = [unit for unit in units if kinds[unit.type].gait in ("foot", "vehicle")]
    return bool(troops) and all(
        picture.grid.distance(unit.tile, tile) > 1
        and (
            unit.aboard is not None
            or tile not in picture.known_terrain.connected_area("foot", unit.tile)
        )
        for unit in troops
    )
