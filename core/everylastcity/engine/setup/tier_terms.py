"""What a tier changes besides the map: the length of the countdowns, and the starting army."""

from dataclasses import replace

from everylastcity.content.map_generation_schema import Tier
from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.world_map import World
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.rules.movement import entry_cost


def tier_of(rules: Ruleset, setup: Setup) -> Tier | None:
    """Return the tier of a game's map, or None if the map is drawn or the tier is unknown."""
    return setup.scenario.tier if setup.scenario else rules.maps.tiers.get(setup.tier)


def with_countdowns_of(rules: Ruleset, tier: Tier) -> Ruleset:
    """Return the ruleset with its Vigils, exile and Ebb shortened for a tier, each rounded up."""
    if tier.countdowns == FULL:
        return rules

    def shortened(turns: int) -> int:
        return -(-turns * tier.countdowns // FULL)

    usual = rules.victory
    victory = replace(
        usual,
        tracks=tuple(replace(track, vigil=shortened(track.vigil)) for track in usual.tracks),
        ultimatum=replace(usual.ultimatum, vigil=shortened(usual.ultimatum.vigil)),
        ebb=replace(usual.ebb, every=shortened(usual.ebb.every)),
        exile=shortened(usual.exile),
    )
    return replace(rules, victory=victory)


def place_army(board: TrueBoard, world: World, seat: Seat, tier: Tier) -> None:
    """Spread a tier's army over the hexes beside a capital, those nearest to a rival first."""
    rules, grid, stacks = board.rules, world.grid, board.field.stacks
    capital = world.homelands[seat].capital
    rivals = [home.capital for home in world.homelands if home.capital != capital]
    beside = [tile for tile in grid.disc(capital, 1) if tile not in board.field.cities]
    beside.sort(key=lambda tile: min(grid.distance(tile, rival) for rival in rivals))
    for key in tier.army:
        if (kind := rules.units.get(key)) is None or kind.domain != "land":
            continue
        posts = [
            tile
            for tile in beside
            if entry_cost(rules, kind.gait, board.ground(tile)) is not None
            and len(stacks.get(tile, ())) < rules.land.stack
        ]
        if posts:
            board.create_unit(seat, key, min(posts, key=lambda tile: len(stacks.get(tile, ()))))
