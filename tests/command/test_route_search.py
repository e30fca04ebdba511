"""Routes against Dijkstra's algorithm, and what is kept, mended and shared."""

import heapq
from dataclasses import replace

import pytest

from ascii_scenes import HOLD, scene
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing import kept_routes, pathfinding
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.command.routing.route_search import SearchResult, hex_surcharges
from everylastcity.content import terrain_bits
from everylastcity.kernel.rng import stream
from everylastcity.protocol.postures import Move, Rally

CAUTIONS = "bold", "peaceful", "wary"


def random_picture(seed, width=17, height=9):
    dice = stream(seed, "routes")
    words = [*"......%%+_^~", "=%", "III", "i"]
    rows = [[dice.choice(words) for _ in range(width)] for _ in range(height)]
    rows[0][0], rows[4][4] = ".", "A"
    game = scene("\n".join(" " * (n & 1) + " ".join(row) for n, row in enumerate(rows)))
    view = game.view()
    ground, grid = view.knowledge.ground, game.game.world.grid
    for tile in (dice.below(width * height) for _ in range(40)):
        other, way = dice.choice(list(grid.neighbours(tile).items()))
        if not terrain_bits.is_water(ground[tile]) and not terrain_bits.is_water(ground[other]):
            ground[tile] |= 1 << terrain_bits.RIVER_SHIFT + way
            ground[other] |= 1 << terrain_bits.RIVER_SHIFT + (way + 3) % 6
    rules = replace(view.rules, land=replace(view.rules.land, river_cost=dice.choice([1, 4])))
    picture = Picture.of(replace(view, rules=rules))
    return picture, picture.forces.units[game["A"].id], dice


def toll(picture, unit, here, tile, caution):
    held, danger = picture.threat()
    kind = 4 if tile in held else 2 * (tile in danger) + (tile in picture.full_hexes())
    cost = picture.field.step_cost(unit, here, tile)
    extra = hex_surcharges(picture.rules.command, caution)[kind]
    return None if cost is None or extra is None else cost + extra


def least_costs(picture, unit, caution):
    queue, costs = [(0, unit.tile)], {}
    while queue:
        cost, here = heapq.heappop(queue)
        if here not in costs:
            costs[here] = cost
            for tile in picture.grid.neighbours(here):
                if step := toll(picture, unit, here, tile, caution):
                    heapq.heappush(queue, (cost + step, tile))
    return costs


@pytest.mark.rule("PO-2")
@pytest.mark.parametrize("method", ["search", "flood"])
@pytest.mark.parametrize("seed", range(6))
def test_a_near_route_is_the_cheapest_by_either_method(seed, method, monkeypatch):
    picture, unit, dice = random_picture(seed)
    if method == "flood":
        monkeypatch.setattr(pathfinding, "search_route", lambda *_: SearchResult(None, False, 0))
    else:
        monkeypatch.setattr(pathfinding, "search_budget", lambda _: 10**6)
        monkeypatch.setattr(pathfinding, "_CLOSE", 20)
    found = 0
    for caution in CAUTIONS:
        costs = least_costs(picture, unit, caution)
        for _ in range(25):
            goal = tuple({dice.below(17 * 9) for _ in range(dice.between(1, 3))} - {unit.tile})
            route = find_route(picture, unit, goal, caution)
            least = min((costs[tile] for tile in goal if tile in costs), default=None)
            steps = zip((unit.tile, *(route or ())), route or (), strict=False)
            paid = sum(toll(picture, unit, here, tile, caution) for here, tile in steps)
            assert (paid if route else None) == least
            found += bool(route)
    assert found > 10


@pytest.mark.rule("PO-2")
@pytest.mark.parametrize("job", [Move((240,)), Rally(240)])
def test_no_march_is_too_far(job):
    game = scene("I " + "_ " * 240).post("I", job).turn()
    assert (game["I"].tile, game["I"].status, len(game["I"].route)) == (1, "marching", 239)


@pytest.mark.rule("PO-2")
def test_a_near_goal_is_reached_by_a_detour_of_any_length():
    rows = ["I " + "_ " * 99, " " + "~ " * 99 + "_", ". " + "_ " * 99]
    game = scene("\n".join(rows))
    assert len(game.move("I", game.at(0, 2)).turn()["I"].route) == 199


@pytest.mark.rule("PO-2")
def test_a_far_hex_that_is_cut_off_has_no_route():
    game = scene("I " + "_ " * 200 + "~ .").move("I", 202).turn()
    assert game["I"].status == "no_route"


@pytest.fixture
def expanded(monkeypatch):
    """The number of hexes that each search expands. No route is found by a flood."""
    monkeypatch.setattr(pathfinding, "_CLOSE", 100)
    counts, search = [], pathfinding.search_route

    def counting(*arguments):
        found = search(*arguments)
        counts.append(found.expanded)
        return found

    monkeypatch.setattr(pathfinding, "search_route", counting)
    monkeypatch.setattr(kept_routes, "search_route", counting)
    return counts


def open_country(first_row, width=70, **options):
    rows = [first_row.split(), [], []]
    padded = (row + ["."] * (width - len(row)) for row in rows)
    return scene("\n".join(" " * (n & 1) + " ".join(r) for n, r in enumerate(padded)), **options)


@pytest.mark.rule("PO-40")
def test_a_clear_route_is_found_once(expanded):
    game = open_country("I").move("I", 69).turn(5)
    assert (game["I"].tile, len(expanded)) == (10, 1)


@pytest.mark.rule("PO-40")
def test_a_route_through_fog_is_kept_and_only_its_next_hexes_are_chosen_again(expanded):
    game = open_country("I", fog=True).move("I", 69).turn()
    expanded.clear()
    assert game.turn(4)["I"].route[-1] == 69
    assert 0 < max(expanded) < 10


@pytest.mark.rule("PO-40")
def test_a_unit_goes_round_friends_without_planning_its_whole_route_again(expanded):
    game = open_country("I . . . II . A", I2=HOLD, I3=HOLD).move("I", 69)
    game.turn().move("A", 4)
    expanded.clear()
    assert game.turn()["I"].status == "marching"
    assert game["I"].tile != 4
    assert 0 < max(expanded) < 20


@pytest.mark.rule("PO-2")
def test_units_with_one_far_goal_share_a_route(expanded):
    game = open_country("I I I I").move("I I2 I3 I4", 69).turn()
    assert all(game[name].route[-1] == 69 for name in ("I", "I2", "I3", "I4"))
    assert sum(count > 20 for count in expanded) == 1
