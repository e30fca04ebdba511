"""Pairs of games that differ only in what one seat does not observe during a whole turn.

The control game is played first, to find the hexes that the seat never sees. Each function in
`HIDDEN_FACTS` then changes a second copy (the twin) in those hexes, and returns a true value if it
found anything to change.
"""

from dataclasses import replace

from everylastcity.command.order_stack import replace_orders
from everylastcity.content.terrain_bits import (
    FOREST,
    HILLS,
    INSTALLATIONS,
    MARSH,
    OCEAN,
    PLAINS,
    TERRAIN_BITS,
)
from everylastcity.engine.game import Game
from everylastcity.engine.visibility.sight_cache import SightCache
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.city_standing_orders import REALM, DefaultQueue, Theatre
from everylastcity.protocol.events import Fought, Moved
from everylastcity.protocol.orders import (
    Commit,
    RealmOrder,
    SetFormation,
    SetPosture,
    SetStance,
    Split,
)
from everylastcity.protocol.owned_units_and_cities import Hull, Unit
from everylastcity.protocol.postures import Move
from everylastcity.protocol.unit_standing_orders import Formation
from everylastcity.rules.sight import ADJACENT, BEYOND_SIGHT, IN_DETAIL, IN_SIGHT
from everylastcity.rules.unit_capabilities import has_ability, is_broken
from everylastcity.sim.state import unit_key
from everylastcity.staff import plan_ai_turn

#: Guns and zones of control affect a Clash from this far: a rout of two hexes, plus one.
CLASH_REACH = 3
#: In one turn, no unit has any effect further away than this, by moving, firing or causing a rout.
TURN_REACH = 8


class ObservedTurn:
    """One seat's turn from a position, and the hexes that it observes in that turn.

    The seat gives `orders`, or else the AI's orders. Its rivals stand still.
    """

    def __init__(self, position, seat, orders=None):
        self.position, self.seat = position, seat
        self.name = f"{position.name}, seat {seat}"
        self.memory = position.memories[seat]
        game = self.control()
        self.orders = (
            plan_ai_turn.plan(game.view(seat), self.memory)[0] if orders is None else orders
        )
        for order in self.orders:
            assert game.apply(seat, order) is None
        staged = game.view(seat).forces
        game = self.control()
        before = game.view(seat).forces
        self.resolve(game)
        self.after = game.view(seat)
        self.contact_supply = self.supply_behind_contacts(game)

        grid, sight = game.world.grid, SightCache(game.rules, game.world)

        def ground(tile):
            return game.world.ground(tile) | game.state.built.get(tile, 0)

        eyes, sonar = [], []
        for forces in (before, self.after.forces):
            whole = sight.of_seat(seat, forces, ground)
            eyes += whole.eyes
            sonar += whole.sonar
        trodden = [unit.tile for unit in staged.units.values()]
        for event in self.after.events:
            if isinstance(event, Moved) and event.unit in staged.units:
                trodden += event.path
                for tile in event.path:
                    mover = replace(staged.units[event.unit], tile=tile)
                    eyes.append((tile, sight.of_unit(mover, ground(tile))))
                    sonar += sight.sonar_of(mover)
        cells = {(eye + offset, level) for eye, seen in eyes for offset, level in seen.cells}
        exposed = [(t, level) for t, level in cells if level == ADJACENT or not sight.conceals(t)]

        def hexes(pairs, least):
            return TileSet.of(grid, (tile for tile, level in pairs if level >= least))

        fights = [event for event in self.after.events if isinstance(event, Fought)]
        self.near_fights = TileSet.of(grid, (f.defender.tile for f in fights)).grown(CLASH_REACH)
        # Flak and interceptors can fire from further away than that.
        self.near_fights |= TileSet.of(grid, (f.attacker.tile for f in fights))
        # A Partisan rises on a free hex, so the units around its city decide where.
        risen = (unit for unit in self.after.forces.units.values() if unit.id not in before.units)
        origins = (unit.origin for unit in risen if unit.type == game.rules.occupation.partisan)
        self.near_fights |= TileSet.of(grid, origins).grown(CLASH_REACH)
        # They also decide where a unit goes when it leaves a city that revolts.
        moves = (event for event in self.after.events if isinstance(event, Moved))
        left = (move.path[0] for move in moves if move.pace == "retreat")
        self.near_fights |= TileSet.of(grid, left).grown(CLASH_REACH)
        self.glimpsed = hexes(exposed, BEYOND_SIGHT) | self.near_fights
        self.mapped = hexes(cells, IN_SIGHT) | self.glimpsed
        self.detailed = hexes(exposed, IN_DETAIL) | self.near_fights
        # A ship finds whatever it runs into, even beyond full hexes that it can pass through.
        self.sounded = (
            TileSet.of(grid, sonar) | self.near_fights | TileSet.of(grid, trodden).grown(2)
        )

    def control(self):
        game = self.position.game()
        for forces in self.rivals(game):
            for unit in forces.units.values():
                replace_orders(unit, None)
                unit.formation = None
            forces.formations = {}
            forces.theatres, forces.convoys = {REALM: Theatre("Idle", militia=False)}, ()
            for city in forces.cities.values():
                city.queue, city.repeat, city.hulls = (), False, ()
                city.drafts, city.locked = (), None
        return game

    def resolve(self, game):
        for order in self.orders:
            assert game.apply(self.seat, order) is None
        for seat in game.awaited():
            game.apply(seat, Commit(game.state.turn))

    def supply_behind_contacts(self, game):
        """Return the true supply state of each unit that the seat has a Contact for."""
        states = {unit_key(unit): unit.supply for unit in game.state.units()}
        return {n: states.get(key) for n, key in game.state.seats[self.seat].subjects.items()}

    def rivals(self, game):
        return [game.state.seats[seat].forces for seat in game.awaited() if seat != self.seat]

    def foreigners(self, game, outside):
        """Return the foreign units that are not in `outside`.

        Cadres are left out, because their work shows in the public Standing.
        """
        return [
            unit
            for unit in game.state.units()
            if unit.owner != self.seat
            and unit.tile not in outside
            and not has_ability(game.rules, unit, "govern")
            and not any(has_ability(game.rules, each, "govern") for each in _cargo(game, unit))
        ]

    def twin(self, change, dice):
        """Return the game with a hidden change, or None if there was nothing to change."""
        game = self.control()
        return game if change(self, game, dice) else None


def _cargo(game, ship):
    return [u for u in game.state.forces_of(ship.owner).units.values() if u.aboard == ship.id]


def _reload(game):
    """Reload a changed game, which rebuilds its derived data and checks that it is valid."""
    for side in game.state.seats:
        places = {unit_key(unit): unit.tile for unit in game.state.units()}
        for number, contact in side.knowledge.contacts.items():
            if contact.live and places.get(side.subjects[number]) != contact.tile:
                side.knowledge.contacts[number] = replace(contact, live=False)
    vars(game).update(vars(Game.load(game.setup, game.rules, game.secret, game.world, game.state)))


def _open_ground(game):
    taken = {unit.tile for unit in game.state.units()} | {site.tile for site in game.world.sites}
    return [
        tile
        for tile, code in enumerate(game.world.surface)
        if code & TERRAIN_BITS in (PLAINS, FOREST, HILLS, MARSH) and tile not in taken
    ]


def unseen_units_are_gone(trial, game, dice):
    units = trial.foreigners(game, trial.glimpsed)
    for unit in units:
        del game.state.forces_of(unit.owner).units[unit.id]
    _reload(game)
    return units


def unseen_units_lurk_everywhere(trial, game, dice):
    owner = dice.choice([seat for seat in game.awaited() if seat != trial.seat])
    forces, edge = game.state.seats[owner].forces, trial.glimpsed.grown() - trial.glimpsed
    tiles = [tile for tile in _open_ground(game) if tile in edge]
    for tile in tiles:
        kind = dice.choice(["infantry", "artillery", "armour"])
        unit = Unit(forces.new_id(), owner, kind, tile, tile, born=0, stance="hold")
        forces.units[unit.id] = unit
    _reload(game)
    return tiles


def distant_units_are_in_another_condition(trial, game, dice):
    """Broken units are left out. One that recovered could fire on the seat's aircraft."""
    distant = trial.foreigners(game, trial.detailed)
    units = [unit for unit in distant if not (unit.routed or is_broken(game.rules, unit))]
    for unit in units:
        unit.disorder, unit.clashes = dice.below(25), dice.below(20)
        if unit.stance:
            unit.stance, unit.dug_in = dice.choice(["hold", "screen", "assault"]), False
        if unit.tile not in trial.glimpsed:
            unit.strength, unit.cut_off = dice.between(1, 50), dice.below(2)
    return units


def unseen_terrain_differs(trial, game, dice):
    known, surface = trial.after.knowledge.ground, bytearray(game.world.surface)
    tiles = [
        tile for tile in _open_ground(game) if tile not in known and tile not in trial.near_fights
    ]
    for tile in tiles:
        surface[tile] = dice.choice([PLAINS, FOREST, HILLS, MARSH])
    game.world = replace(game.world, surface=bytes(surface))
    for side in game.state.seats:
        for tile in set(tiles) & set(side.knowledge.ground):
            side.knowledge.ground[tile] = game.world.ground(tile)
    _reload(game)
    return tiles


def rivals_have_staged_other_orders(trial, game, dice):
    given, dark = [], trial.glimpsed.grown(2)
    open_ground = set(_open_ground(game))
    for unit in trial.foreigners(game, dark):
        steps = [tile for tile in game.world.grid.neighbours(unit.tile) if tile in open_ground]
        if unit.stance and steps and unit.tile not in trial.glimpsed.grown(TURN_REACH // 2):
            given.append(
                game.apply(unit.owner, SetPosture((unit.id,), Move((dice.choice(steps),))))
            )
        elif unit.stance:
            given.append(game.apply(unit.owner, SetStance((unit.id,), "screen")))
    for seat in game.awaited():
        if seat != trial.seat:
            game.apply(seat, Commit(game.state.turn))
    return None in given


def rivals_have_other_pools_and_queues(trial, game, dice):
    for forces in trial.rivals(game):
        forces.manpower = dice.between(24, 500)
        for city in forces.cities.values():
            city.yard, city.queue = dice.below(20), ("armour",)
            # A new unit in sight would be seen, and a captured city shows its Population.
            if city.tile not in trial.glimpsed:
                city.population, city.hulls = dice.between(1, 20), (Hull("infantry", 24),)
    return True


def rivals_have_other_policies(trial, game, dice):
    for forces in trial.rivals(game):
        centre = dice.choice(game.world.sites).tile
        forces.theatres[7] = Theatre("Secret", (), centre, 9, None, centre, 1, militia=False)
        forces.defaults = (DefaultQueue(None, None, ("artillery",)),)
        forces.loyalty |= {
            site.tile: dice.below(101)
            for site in game.world.sites
            if site.tile not in forces.cities
        }
    return True


def foreign_cities_are_otherwise_within(trial, game, dice):
    """Change foreign cities, except those taken this turn, without causing a revolt."""
    cities = [
        city
        for owner in game.state.owners()
        for city in game.state.forces_of(owner).cities.values()
        if owner != trial.seat and city.tile not in trial.after.forces.cities
    ]
    for city in cities:
        city.population, city.damage, city.mending = (dice.between(1, 8) for _ in range(3))
        city.levies, city.levy_wait, city.orderly = dice.below(2), dice.below(30), dice.below(5)
        if city.unrest < 40:
            city.unrest = dice.below(40)
        if city.tile not in trial.detailed:
            city.industry = 1 + city.industry % 2
    return cities


def the_secret_differs(trial, game, dice):
    game.secret += dice.between(1, 1000)
    return not trial.near_fights


def rivals_have_counted_otherwise(trial, game, dice):
    """Renumber foreign units.

    A unit's number selects its luck, so those near a fight are skipped.
    """
    state, keys = game.state, {}
    for unit in dice.shuffled(trial.foreigners(game, trial.near_fights)):
        forces, old = state.forces_of(unit.owner), unit_key(unit)
        cargo = _cargo(game, unit)
        del forces.units[unit.id]
        unit.id = forces.new_id()
        for each in cargo:
            each.aboard = unit.id
        forces.units[unit.id], keys[old] = unit, unit_key(unit)
    for side in state.seats:
        side.subjects = {number: keys.get(key, key) for number, key in side.subjects.items()}
    state.sort_tables()
    _reload(game)
    return keys


def rivals_wage_war_far_away(trial, game, dice):
    far = {(u.owner, u.id) for u in trial.foreigners(game, trial.glimpsed.grown(TURN_REACH))}
    given = []
    for seat in game.awaited():
        orders, _ = plan_ai_turn.plan(game.view(seat), None) if seat != trial.seat else ([], None)
        for order in orders:
            if isinstance(order, RealmOrder | SetFormation | Split):
                continue
            if units := tuple(number for number in order.units if (seat, number) in far):
                given.append(game.apply(seat, replace(order, units=units)))
    return None in given


def rivals_ships_are_otherwise_laden(trial, game, dice):
    """Fill the rivals' empty ships and empty the loaded ones, even those in sight."""
    ships = [
        unit
        for forces in trial.rivals(game)
        for unit in forces.units.values()
        if game.rules.units[unit.type].carries or game.rules.units[unit.type].hangar
    ]
    for ship in ships:
        forces, cargo = game.state.forces_of(ship.owner), _cargo(game, ship)
        for unit in cargo:
            del forces.units[unit.id]
        for _ in range(0 if cargo else 4):
            unit = Unit(forces.new_id(), ship.owner, "bomber", ship.tile, ship.tile, 0)
            if game.rules.units[ship.type].carries:
                unit.type, unit.stance = "armour", "hold"
            unit.aboard, forces.units[unit.id] = ship.id, unit
    _reload(game)
    return ships


def submarines_lurk_in_plain_view(trial, game, dice):
    owner = dice.choice([seat for seat in game.awaited() if seat != trial.seat])
    forces, taken = game.state.seats[owner].forces, {unit.tile for unit in game.state.units()}
    deep = (
        t for t in trial.glimpsed - trial.sounded if game.world.ground(t) & TERRAIN_BITS == OCEAN
    )
    tiles = [tile for tile in deep if tile not in taken][::3]
    for tile in tiles:
        unit = Unit(forces.new_id(), owner, "submarine", tile, tile, born=0)
        forces.units[unit.id] = unit
    _reload(game)
    return tiles


def unseen_ground_has_been_built_on(trial, game, dice):
    tiles = [tile for tile in _open_ground(game) if tile not in trial.mapped]
    for tile in tiles:
        built = dice.choice(list(INSTALLATIONS.values()))
        game.state.built[tile] = game.state.built.get(tile, 0) | built
    _reload(game)
    return tiles


def rivals_are_otherwise_commanded(trial, game, dice):
    """Change the rivals' Formations and Sanctions, except whether they fight, which is visible."""
    for forces in trial.rivals(game):
        forces.formations = {3: Formation("Secret")}
        for unit in forces.units.values():
            unit.formation = 3
            unit.sanctions = replace(unit.sanctions, stray=1, supply="supplied", withdraw=99)
    return True


HIDDEN_FACTS = [
    unseen_units_are_gone,
    unseen_units_lurk_everywhere,
    distant_units_are_in_another_condition,
    unseen_terrain_differs,
    rivals_have_staged_other_orders,
    rivals_have_other_pools_and_queues,
    rivals_have_other_policies,
    foreign_cities_are_otherwise_within,
    the_secret_differs,
    rivals_have_counted_otherwise,
    rivals_wage_war_far_away,
    unseen_ground_has_been_built_on,
    rivals_are_otherwise_commanded,
]
#: These need a war at sea.
HIDDEN_AT_SEA = [rivals_ships_are_otherwise_laden, submarines_lurk_in_plain_view]
#: Changes that can affect supply. It is traced on the true map, so a seat may notice a cut line.
AFFECT_SUPPLY = [
    unseen_units_are_gone,
    unseen_units_lurk_everywhere,
    submarines_lurk_in_plain_view,
    rivals_have_staged_other_orders,
    rivals_wage_war_far_away,
    unseen_terrain_differs,
    unseen_ground_has_been_built_on,
]
#: Changes that can affect public scores, through a rival city's garrison, supply or Loyalty.
AFFECT_SCORES = [*AFFECT_SUPPLY, rivals_have_other_policies]
