"""Sets up random invasions on generated maps, from Red's Homeland to a beach overseas."""

from random import Random

from ascii_scenes import NO_LUCK_OR_SUPPLY, RED, Scene
from everylastcity.content.terrain_bits import is_water
from everylastcity.engine.game import Game, make_world
from everylastcity.engine.setup.initial_state import open_first_turn
from everylastcity.engine.true_board import TrueBoard
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.rules.movement import entry_cost

TROOPS = ("infantry",) * 4 + ("armour", "artillery", "marines", "depot")
SHIPS = ("transport", "transport", "destroyer")


def random_invasion(
    generator, seed, *, rules=NO_LUCK_OR_SUPPLY, fog=False, ships=SHIPS, tier="small"
):
    """Return a Scene, a random beach, and the names of the randomly placed invading units.

    With `fog`, Red knows only its own land and the beach.
    """
    dice = Random(seed)
    players = (SeatSetup("Red", "human"), SeatSetup("Blue", "human"))
    setup = Setup(tier, generator, seed, players)
    world = make_world(rules, setup)
    grid, state = world.grid, Game.create(setup, rules, 0, world).state
    board = TrueBoard(rules, world, state)

    water = TileSet.of(grid, (t for t in range(grid.size) if is_water(world.ground(t))))
    land, sea = TileSet.everything(grid) - water, TileSet.of(grid, (0,)).connected(water)
    homeland = world.homelands[RED]
    home = TileSet.of(grid, (homeland.capital,)).connected(land)
    for tile in homeland.claims:
        board.transfer_city(tile, RED)
    cities = board.cities_of(RED)
    for city in cities:
        city.queue, city.repeat, city.integration = (), False, 100
    level = TileSet.of(grid, (t for t in land if entry_cost(rules, "vehicle", world.ground(t))))
    camp = TileSet.of(grid, (homeland.capital,)).grown(7) & home & level
    camp -= TileSet.of(grid, board.field.cities)
    ports = [city.tile for city in cities if city.tile in sea.grown()]
    anchorages = dice.choice((ports, list(home.grown(2) & sea)))
    places = dice.sample(list(camp), len(TROOPS)) + [dice.choice(anchorages) for _ in ships]
    party = {
        f"{kind}{number}": board.create_unit(RED, kind, tile)
        for number, (kind, tile) in enumerate(zip((*TROOPS, *ships), places, strict=True))
    }
    abroad = TileSet.of(grid, (site.tile for site in world.sites)).connected(land) - home
    rival = TileSet.of(grid, (world.homelands[1].capital,)).grown(4)
    beach = dice.choice(list((abroad & sea.grown()) - rival))
    known = home.grown() | TileSet.of(grid, (beach,)) if fog else TileSet.everything(grid)
    board.observers[RED].reveal(known)
    open_first_turn(board)
    return Scene(Game.load(setup, rules, 0, world, state), party, grid.size), beach, " ".join(party)
