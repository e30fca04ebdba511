"""A battle of ten against ten from a real position, for timing the AI's means of looking ahead."""

from dataclasses import dataclass, replace

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import replace_orders, take_stance
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Hunt
from everylastcity.protocol.seat_view import View
from everylastcity.rules.unit_capabilities import can_fire, has_ability
from everylastcity.sim.combat.dice import SeededDice
from everylastcity.sim.imagined.imagined_game import ImaginedGame, imagine
from everylastcity.worker.benchmark_calls import BenchPosition

UNITS_A_SIDE = 10


@dataclass(frozen=True, slots=True)
class ImaginedBattle:
    """The `units` of a battle in a seat's Picture. Get one from `closest_battle`."""

    view: View
    picture: Picture
    units: tuple[Unit, ...]

    def play(self, luck: int) -> ImaginedGame:
        """Imagine the battle, send every unit to Hunt its nearest enemy, and play one turn."""
        picture, distance = self.picture, self.picture.grid.distance
        game = imagine(picture, self.view.seats, dict.fromkeys(unit.tile for unit in self.units))
        chosen = dict.fromkeys(unit.id for unit in self.units)
        for owner in game.state.owners():
            forces = game.state.forces_of(owner)
            forces.units = {n: unit for n, unit in forces.units.items() if n in chosen}
        units = list(game.state.units())
        for unit in units:
            foes = [(distance(unit.tile, u.tile), u.id) for u in units if u.owner != unit.owner]
            replace_orders(unit, Hunt(min(foes)[1]))
            take_stance(unit, "advance")
        game.play_turn(SeededDice(picture.rules, luck, picture.turn))
        return game


def closest_battle(position: BenchPosition) -> ImaginedBattle:
    """Return the ten and ten combat units that stand closest together in any seat's View.

    The Picture's terrain and supply are computed already, as they are when the AI plans a battle.
    """
    game, found = position.game(), []
    for view in map(game.view, range(len(position.state.seats))):
        picture = Picture.of(view)
        for enemy in picture.believed.values():
            own, theirs = (_nearest(picture, s, enemy.tile) for s in (view.seat, enemy.owner))
            if enemy.owner != NEUTRAL and len(own) == len(theirs) == UNITS_A_SIDE:
                spread = sum(picture.grid.distance(u.tile, enemy.tile) for u in own + theirs)
                found.append((spread, ImaginedBattle(view, picture, (*own, *theirs))))
    if not found:
        raise ValueError(f"no seat sees {UNITS_A_SIDE} combat units of one rival")
    battle = min(found, key=lambda each: each[0])[1]
    _ = battle.picture.supply
    return battle


def _nearest(picture: Picture, owner: int, tile: Tile) -> list[Unit]:
    rules = picture.rules
    able = [
        unit
        for stack in picture.field.stacks.values()
        for unit in stack
        if unit.owner == owner and has_ability(rules, unit, "combat")
        if can_fire(rules, replace(unit, stance="advance"))
    ]
    return sorted(able, key=lambda unit: picture.grid.distance(unit.tile, tile))[:UNITS_A_SIDE]
