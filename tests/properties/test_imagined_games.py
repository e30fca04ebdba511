"""An imagined game plays as the true one does, and neither reads nor changes anything else."""

from dataclasses import fields, replace

import pytest
from all_unit_types_game import give_orders, new_game
from sample_game_states import SOAK
from without_fog import lift_fog

from ascii_scenes import BLUE, HOLD, NO_LUCK, RED, STANDARD, scene
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import replace_orders
from everylastcity.content.terrain_bits import FORT
from everylastcity.host.speed_benchmark.game_positions import reference_position
from everylastcity.host.speed_benchmark.imagined_battle import closest_battle
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.rng import stream
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.known_enemies_and_terrain import ContactDetail
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Build, Hunt, Raze
from everylastcity.rules.supply import SupplyNetwork
from everylastcity.sim.combat.combat_resolution import Combat
from everylastcity.sim.combat.dice import AverageDice, SeededDice
from everylastcity.sim.imagined.clash_board import ClashBoard
from everylastcity.sim.imagined.imagined_game import imagine
from everylastcity.sim.state import unit_key

#: The fields of a foreign unit that fidelity 3 shows.
VISIBLE = ["id", "owner", "type", "tile", *(each.name for each in fields(ContactDetail))]
HIDDEN = [each.name for each in fields(Unit) if each.name not in VISIBLE]


def imagined_from(view, area=None):
    return imagine(Picture.of(view), view.seats, area)


def make_ids_unique(game):
    """Give each owner of a new game its own range of ids."""
    for owner in game.state.owners():
        forces, first = game.state.forces_of(owner), 10_000 * (owner - NEUTRAL)
        for unit in forces.units.values():
            unit.id, unit.aboard = unit.id + first, unit.aboard and unit.aboard + first
        forces.units = {unit.id: unit for unit in forces.units.values()}
        forces.next_id += first
    for side in game.state.seats:
        side.subjects, side.knowledge.contacts = {}, {}


def show_true_ids(game):
    """Lift the fog, and give each Contact its unit's id, so that ties break alike in both games."""
    lift_fog(game)
    units = {unit_key(unit): unit for unit in game.state.units()}
    for side in game.state.seats:
        seen = [(c, side.subjects[c.id]) for c in side.knowledge.contacts.values() if c.live]
        side.knowledge.contacts = {units[key].id: replace(c, id=units[key].id) for c, key in seen}
        side.subjects = {units[key].id: key for _, key in seen}
    game.state.sort_tables()
    lift_fog(game)


def add_secrets(imagined, truth):
    """Give Red's imagined state what no sight shows: orders, ages, cargo and city details."""
    for owner in (NEUTRAL, BLUE):
        supposed, real = imagined.forces_of(owner), truth.forces_of(owner).copy()
        assert list(supposed.cities) == list(real.cities)
        assert list(supposed.units) == [n for n, u in real.units.items() if u.aboard is None]
        for number, unit in supposed.units.items():
            for name in HIDDEN:
                setattr(unit, name, getattr(real.units[number], name))
        real.units |= supposed.units
        for each in fields(real):
            setattr(supposed, each.name, getattr(real, each.name))


def position(state, turn):
    """Return a state's forces. The ids that are new in `turn` are left out."""
    found = []
    for owner in state.owners():
        forces = state.forces_of(owner)
        units = [replace(u, id=0) if u.born == turn else u for u in forces.units.values()]
        found += [*map(to_plain, units), to_plain(replace(forces, units={}, next_id=0))]
    return found


def has_fired_from_hiding(game):
    """Return whether cargo has fired, and so left a glimpse that no imagined game has."""
    contacts = (each for side in game.state.seats for each in side.knowledge.contacts.values())
    return any(each.type is None for each in contacts)


# In seed 4, a unit's Sanctions make its job depend on when supply is traced.
@pytest.mark.parametrize("seed", range(12) if SOAK else [4])
def test_a_turn_on_an_imagined_state_is_the_true_turn_if_the_seat_knows_everything(seed):
    game, dice, fights, unlike = new_game(seed), stream(seed, "imagined"), 0, 0
    make_ids_unique(game)
    for turn in range(1, 31 if SOAK else 9):
        show_true_ids(game)
        for seat in game.awaited():
            give_orders(game, seat, dice)
            game.state.seats[seat].forces = game.pending_orders[seat].forces
        show_true_ids(game)
        imagined = imagined_from(game.view(RED))
        add_secrets(imagined.state, game.state)
        imagined.play_turn(SeededDice(game.rules, game.secret, turn))
        for seat in game.awaited():
            game.apply(seat, Commit(turn))
        if has_fired_from_hiding(game):
            unlike += 1
        else:
            assert position(imagined.state, turn) == position(game.state, turn), f"turn {turn}"
            fights += sum(unit.disorder > 0 for unit in game.state.units())
        if game.state.outcome:
            break
    assert fights
    assert 3 * unlike <= turn


def all_of(picture):
    """Return everything that a Picture holds and that an imagined game could share."""
    terrain, field = picture.known_terrain, picture.field
    return (
        to_plain(picture.forces),
        to_plain(picture.knowledge),
        [to_plain(unit) for unit in picture.believed.values()],
        {tile: [unit.id for unit in stack] for tile, stack in field.stacks.items()},
        (terrain.explored, terrain.cities, terrain.with_installation(FORT), terrain.costs("foot")),
    )


@pytest.mark.parametrize("area", [None, range(8)])
def test_playing_an_imagined_game_changes_neither_its_picture_nor_its_copies(area):
    town = {2: {"integration": 0, "orderly": STANDARD.occupation.raze_after}}
    game = scene("(R) W (RI) I (b) A i (b)", cities=town, i={"strength": 1})
    game.post("W", Build("fort", (1,))).post("I", Raze()).take("I2", 4).hunt("A", "i")
    view = game.view()
    picture = Picture.of(view)
    before, imagined = all_of(picture), imagine(picture, view.seats, area)
    untouched, start = imagined.copy(), position(imagined.state, None)
    for _ in range(6):
        imagined.play_turn(AverageDice())
    state = imagined.state
    assert (state.built, state.ruins, state.seats[BLUE].forces.units) == ({1: FORT}, (2,), {})
    assert 4 in state.seats[RED].forces.cities
    assert imagined.board().observers.pictures[RED].known_terrain.with_installation(FORT)
    assert (all_of(picture), position(untouched.state, None)) == (before, start)
    for _ in range(6):
        untouched.play_turn(AverageDice())
    assert position(untouched.state, None) == position(state, None)


def test_what_a_seat_cannot_see_makes_no_difference_to_what_it_imagines():
    def played(drawing, **units):
        game = scene(drawing, rules=STANDARD, fog=True, **units).hunt("I", "i").move("i", 5)
        imagined = imagined_from(game.view())
        imagined.play_turn(SeededDice(STANDARD, 1, 1))
        assert imagined.state.seats[RED].forces.units[game["I"].id].clashes == 1
        return position(imagined.state, None)

    assert played("(R) I i % . . . (b)") == played("(R) I i %g . a . (b)", i={"clashes": 1})


def test_a_battle_has_only_the_units_of_its_area_and_keeps_their_supply(monkeypatch):
    game = scene("(R) I . I i . i (b)", rules=NO_LUCK)
    view = game.view()
    picture = Picture.of(view)
    assert picture.supply.at(3) == "supplied"
    monkeypatch.setattr(SupplyNetwork, "trace", None)
    battle = imagine(picture, view.seats, (3, 4))
    own, enemy = battle.state.units()
    enemy.supply = "extended"
    replace_orders(enemy, Hunt(own.id))
    battle.play_turn(AverageDice())
    assert (own.clashes, enemy.clashes, enemy.supply, battle.state.turn) == (1, 1, "extended", 2)
    assert battle.state.seats[RED].forces.cities == view.forces.cities


def test_undo_restores_a_clash_board_whatever_has_happened():
    def contents(board):
        stacks = {tile: list(map(to_plain, stack)) for tile, stack in board.field.stacks.items()}
        cargo = [list(map(to_plain, board.field.cargo(unit))) for unit in board.state.units()]
        return stacks, sorted(cargo, key=len), dict(board.field.cities), board.reactions.copy()

    drawing = "(RO) I (bc) ii g . ~Y ~ti :u ~Y ~ ~"
    game = scene(drawing, i=HOLD | {"strength": 5}, i2={"strength": 5}, t={"strength": 1})
    lift_fog(game.game)
    picture = Picture.of(game.view())
    before, board = all_of(picture), ClashBoard.of(picture)
    start, combat = contents(board), Combat(board, AverageDice())
    for _ in range(2):
        for name, origin, target in (("I", 2, 3), ("O", 0, 3), ("Y", 6, 7), ("Y2", 9, 8)):
            assert combat.move_and_attack(board.take(game[name]), origin, target)
        lost = sorted(was.type for was, now in board.changes() if now is None)
        assert (lost, board.field.cities[2].owner) == (
            ["cadre", "infantry", "infantry", "transport"],
            RED,
        )
        board.undo()
        assert contents(board) == start
    assert all_of(picture) == before


def test_the_benchmark_battle_has_twenty_units_and_much_fighting():
    battle = closest_battle(reference_position())
    assert sorted(unit.owner == battle.view.seat for unit in battle.units) == [0] * 10 + [1] * 10
    deeds = [deed.act for unit in battle.play(0).state.units() for deed in unit.deeds]
    assert deeds.count("attacked") >= 5
