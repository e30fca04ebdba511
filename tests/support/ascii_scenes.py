"""Builds small test games from ASCII maps, and plays them through the real engine.

`ascii_maps.py` explains the characters of a drawing.

Units are named in reading order: `I`, `I2`, `I3`. In a drawing of one row, a hex's number is its
column. A seat with no city in the drawing gets a Town far out at sea, which keeps it in the game.

Scenes use the numbers in `fixed_scene_numbers.toml`, which a change of balance leaves alone. By
default a scene has no luck, and supply and garrisons have no effect. Pass `rules=NO_LUCK` to turn
those two on, or `rules=FIXED` for luck too. The rulesets whose names start with `STANDARD` have the
numbers that the game ships. Reflexes are off unless `reflexes=True`.
"""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import get_args

from ascii_maps import (
    LOWER_CASE_SEAT,
    UNIT_TYPES,
    UPPER_CASE_SEAT,
    hex_word,
    owner_of,
    parse_drawing,
)
from everylastcity.command.order_stack import assign
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.pack_layering import Pack, apply_packs
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.game import Game
from everylastcity.engine.setup.initial_state import open_first_turn
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.victory.goal_thresholds import (
    goal_candidates,
    last_turn_of,
    track_counter_for,
)
from everylastcity.engine.victory.scoring import Scorer
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.city_standing_orders import REALM, Theatre
from everylastcity.protocol.events import Fought
from everylastcity.protocol.game_setup import NEUTRAL, SeatSetup, Setup
from everylastcity.protocol.orders import Commit, SetPosture, SetQueue, SetStance
from everylastcity.protocol.owned_units_and_cities import City, Forces, Hull
from everylastcity.protocol.postures import Defend, Explore, Hunt, Move, Take
from everylastcity.protocol.unit_standing_orders import Reflex, Sanctions
from everylastcity.rules.nations import nation_of
from everylastcity.sim.state import SeatState, State, unit_key

RED, BLUE = UPPER_CASE_SEAT, LOWER_CASE_SEAT


def rules_with(rules=None, **parts):
    """Return a ruleset with some numbers changed, as in `rules_with(land={"stack": 2})`."""
    data = to_plain(rules or FIXED)
    for part, numbers in parts.items():
        data[part] |= numbers
    return from_plain(Ruleset, data)


def without_supply(rules):
    """Return a ruleset in which supply has no effect and no city needs a garrison."""
    data = to_plain(rules)
    states = data["supply"]["states"]
    for name, state in states.items():
        states[name] = states["supplied"] | {"name": state["name"]}
    for size in data["economy"]["cities"].values():
        size |= {"garrison": 0, "unrest": 0, "reach": 60}
    data["supply"]["attrition"] = data["occupation"]["hostile"] = 0
    data["command"]["venture"] = 20
    return from_plain(Ruleset, data)


_FIXED_NUMBERS = Path(__file__).with_name("fixed_scene_numbers.toml").read_text("utf-8")

#: The standard rules with the scenes' fixed numbers.
FIXED = apply_packs((Pack("Fixed numbers", tomllib.loads(_FIXED_NUMBERS)),))
#: The fixed numbers with every luck draw counting as 0, so that a fight has one result.
NO_LUCK = rules_with(clash={"luck_step": 0})
#: The same, also without supply or garrisons. This is the default for a scene.
NO_LUCK_OR_SUPPLY = without_supply(NO_LUCK)
#: The fixed numbers without supply or garrisons, but with luck.
NO_SUPPLY = without_supply(FIXED)

#: The ruleset that the game ships, and its variants, for tests of the balance and of the AI.
STANDARD = standard_ruleset()
STANDARD_NO_LUCK = rules_with(STANDARD, clash={"luck_step": 0})
STANDARD_NO_LUCK_OR_SUPPLY = without_supply(STANDARD_NO_LUCK)

NO_REFLEXES = Sanctions(muted=get_args(Reflex))
HOLD = {"stance": "hold"}
DUG_IN = {"stance": "hold", "dug_in": True}
DETACHMENT = {"detachment": True, "strength": 50}
EMPLACED = {"emplaced": True}
ROUTED = {"routed": True, "disorder": 100}


def hulls(*types):
    """Return waiting hulls of these types, at their fixed Manpower cost."""
    return tuple(Hull(each, FIXED.units[each].manpower) for each in types)


def tidy_drawing(drawing):
    """Return a drawing with the spacing that `Scene.map` and `Scene.picture` use."""
    rows = drawing.strip().splitlines()
    return "\n".join(" " * (n % 2) + " ".join(row.split()) for n, row in enumerate(rows))


def scene(
    drawing,
    *,
    rules=NO_LUCK_OR_SUPPLY,
    fog=False,
    reflexes=False,
    cities=None,
    claims=(),
    manpower=0,
    militia=False,
    seats=2,
    last_turn=None,
    secret=0,
    atlas=None,
    tracks=("conquest", "verdict"),
    **units,
):
    """Return a Scene at turn 1. Without `fog`, every seat knows all the terrain and cities.

    A keyword that names a unit sets its fields, as in `I2={"strength": 40}`. `cities` does the same
    for cities, by hex. A held city is at Integration 100 and in its seat's Homeland, unless
    `cities` gives it an Integration. `claims` and `manpower` are Red's. No unit has a Posture, and
    Theatres draft Militia only with `militia`. `atlas` replaces fields of the Atlas.
    """
    world, words, owners = parse_drawing(drawing, seats)
    world = replace(world, atlas=replace(world.atlas, **atlas or {}))
    state = State(0, [SeatState() for _ in range(seats)], Forces())
    for site in world.sites:
        _add_city(
            rules,
            state,
            site,
            owners[site.tile],
            {"port": world.is_port(site.tile, 1)} | (cities or {}).get(site.tile, {}),
        )
    for seat, side in enumerate(state.seats):
        for owned in (side.forces, *side.forces.cities.values()):
            owned.nation = nation_of(rules, seat)
        side.forces.theatres = {REALM: Theatre("The realm", militia=militia)}
        side.forces.doctrines = dict(enumerate(rules.economy.doctrines))
    red = state.seats[RED].forces
    red.manpower, red.claims = manpower, red.claims + tuple(claims)
    red.loyalty |= dict.fromkeys(claims, 100)

    board = TrueBoard(rules, world, state)
    named, cargo = {}, []
    for tile, word in enumerate(words):
        ship = None
        for letter in (each for each in word if each.upper() in UNIT_TYPES):
            count = sum(name[0] == letter for name in named)
            name = f"{letter}{count + 1}" if count else letter
            named[name] = board.create_unit(owner_of(letter), UNIT_TYPES[letter.upper()], tile)
            assign(named[name], None)
            named[name].sanctions = Sanctions() if reflexes else NO_REFLEXES
            if rules.units[named[name].type].gait == "ship":
                ship = named[name]
            elif ship:
                cargo.append((named[name], ship))
    for unit, ship in cargo:
        board.embark(unit, ship)
    for name, fields in units.items():
        for field, value in fields.items():
            setattr(named[name], field, value)
    for observer in () if fog else board.observers:
        chart = {tile: world.ground(tile) for tile in range(world.grid.size)}
        observer.picture.learn_ground(chart)
        observer.picture.knowledge.seen.update(dict.fromkeys(chart, 0))
        observer.read_cities(TileSet.everything(world.grid))
    open_first_turn(board)

    players = tuple(
        SeatSetup(f"Seat {n}", "human", nation=nation_of(rules, n)) for n in range(seats)
    )
    setup = Setup("skirmish", "pangaea", 0, players, last_turn=last_turn)
    # A drawing is too small to be a fair map, so Tracks that would be refused are accepted here.
    goals = tuple(c.goal for c in goal_candidates(rules, setup, world) if c.goal.track in tracks)
    scorer = Scorer(rules, track_counter_for(rules, setup, world), last_turn_of(rules, setup))
    scorer.open(state, goals, ultimatum="ultimatum" in tracks)
    return Scene(Game.load(setup, rules, secret, world, state), named, len(words))


def one_row_scene(row, **options):
    """Return a scene of one row with no sea below it, so that ships cannot sail around land."""
    return scene(f"{row} ~ ~ ~ ~ ~ (R) ~ ~ ~ ~ (b)", **options)


def _add_city(rules, state, site, owner, fields):
    population = rules.economy.cities[site.size].population
    city = City(site.tile, site.name, site.size, population, 0 if owner == NEUTRAL else 100)
    forces = state.forces_of(owner)
    if owner != NEUTRAL and "integration" not in fields:
        city.homeland = owner
    forces.cities[site.tile] = city = replace(city, **fields)
    if owner != NEUTRAL:
        forces.loyalty[site.tile] = city.integration
        if "integration" not in fields:
            forces.homeland = forces.claims = (*forces.homeland, site.tile)


class Scene:
    """A game whose units have names.

    Order methods take one name, or several separated by spaces.
    """

    def __init__(self, game, named, hexes):
        self.game = game
        self._named = named
        self._hexes = hexes

    def at(self, column, row):
        return row * self.game.world.grid.width + column

    def view(self, seat=RED):
        return self.game.view(seat)

    def _units_beside(self, name):
        owner = self._named[name].owner
        return (self.game.state.neutral if owner == NEUTRAL else self.view(owner).forces).units

    def __getitem__(self, name):
        """Return a unit as its owner sees it now."""
        return self._units_beside(name)[self._named[name].id]

    def __contains__(self, name):
        return self._named[name].id in self._units_beside(name)

    def ids(self, names):
        return tuple(self._named[name].id for name in names.split())

    def city(self, tile, seat=RED):
        return self.view(seat).forces.cities[tile]

    def contact(self, name, seat=RED):
        """Return a seat's Contact for a foreign unit, or None."""
        side, key = self.game.state.seats[seat], unit_key(self._named[name])
        number = next((n for n, subject in side.subjects.items() if subject == key), None)
        return self.view(seat).knowledge.contacts.get(number)

    def events(self, kind, seat=RED):
        """Return the events of one kind that a seat observed in the last turn."""
        return [event for event in self.view(seat).events if isinstance(event, kind)]

    def fires(self, seat=RED):
        """Return the kind of fire of each fight that a seat observed in the last turn."""
        return [fight.fire for fight in self.events(Fought, seat)]

    def reveal(self, *tiles, seat=RED):
        """Add hexes, without their cities, to a seat's Terrain Record before the first turn."""
        known = self.game.state.seats[seat].knowledge
        for tile in (tile for tile in tiles if tile not in known.ground):
            known.ground[tile], known.seen[tile] = self.game.world.ground(tile), 0
        return self

    def order(self, order, seat=RED):
        """Give an order that must be accepted."""
        refusal = self.game.apply(seat, order)
        assert refusal is None, refusal
        return self

    def refusal(self, order, seat=RED):
        """Give an order, and return its refusal or None."""
        return self.game.apply(seat, order)

    def _seat_of(self, names):
        return self._named[names.split()[0]].owner

    def posting(self, names, posture):
        """Return the order that gives some units a Posture."""
        return SetPosture(self.ids(names), posture)

    def post(self, names, posture):
        """Give some units a Posture, as the seat that owns them."""
        return self.order(self.posting(names, posture), self._seat_of(names))

    def move(self, names, *waypoints):
        return self.post(names, Move(waypoints))

    def explore(self, names):
        return self.post(names, Explore())

    def take(self, names, city):
        return self.post(names, Take(city))

    def hunt(self, names, quarry):
        return self.post(names, Hunt(self.contact(quarry, self._seat_of(names)).id))

    def defend(self, names, centre, radius=2):
        return self.post(names, Defend(centre, radius))

    def stance(self, names, stance):
        return self.order(SetStance(self.ids(names), stance), self._seat_of(names))

    def build(self, city, *queue, repeat=False):
        return self.order(SetQueue(city, queue, repeat))

    def turn(self, count=1):
        """Have every seat commit, `count` times. The invariants must hold after each turn."""
        game = self.game
        for _ in range(count):
            assert game.state.outcome is None, "the game is over"
            for seat in game.awaited():
                self.order(Commit(game.state.turn), seat)
            check_invariants(game.rules, game.world, game.state)
        return self

    def attack(self, attacker, defender):
        """Play a turn in which one unit hunts another, and return the last fight that Red saw."""
        return self.hunt(attacker, defender).turn().events(Fought)[-1]

    def map(self):
        """Return a drawing of the true map, without Installations and rivers."""
        state = self.game.state
        cities = {
            tile: (city.size, owner)
            for owner in state.owners()
            for tile, city in state.forces_of(owner).cities.items()
        }
        return self._draw(self.game.world.ground, cities, list(state.units()))

    def picture(self, seat=RED):
        """Return a drawing of what a seat sees.

        `?` is unexplored, and `x` is an unidentified Contact.
        """
        view = self.view(seat)
        known = view.knowledge
        cities = {tile: (city.size, city.owner) for tile, city in known.cities.items()}
        live = [contact for contact in known.contacts.values() if contact.live]
        return self._draw(known.ground.get, cities, [*view.forces.units.values(), *live])

    def _draw(self, ground_at, cities, units):
        words = [
            hex_word(
                ground_at(tile), cities.get(tile), [each for each in units if each.tile == tile]
            )
            for tile in range(self._hexes)
        ]
        width = self.game.world.grid.width
        return tidy_drawing(
            "\n".join(" ".join(words[n : n + width]) for n in range(0, len(words), width))
        )
