"""Computes what each known city is worth to the AI, given its Strategy."""

from everylastcity.advisor.reports.victory_race import rival_vigils
from everylastcity.content.terrain_bits import is_water
from everylastcity.kernel.hex_grid import Tile, grid_of
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.seat_view import View
from everylastcity.staff.ai_decision_report import Strategy
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.choose_ai_strategy import measure_of
from everylastcity.staff.wanted_by_objectives import has_main_objective, objective_city_shares


def value_cities(view: View, strategy: Strategy, habits: Habits) -> dict[Tile, int]:
    """Return each known city's value, in hundredths of a point of Works."""
    prizes = _track_cities(view, strategy)
    breaking = rival_vigils(view)[:1] if strategy.aim == "break_vigil" else ()
    urgent = [tile for each in breaking for tile in each.targets]
    capitals, values = rival_capitals(view), {}
    wanted, on_mission = objective_city_shares(view, habits), has_main_objective(view)
    for tile, city in view.knowledge.cities.items():
        value = 100 * (view.rules.economy.cities[city.size].works + habits.city_value)
        shares = (
            (tile in prizes, habits.prize_value),
            (tile in urgent, habits.vigil_value),
            (tile in view.forces.claims, habits.claim_value),
            (tile in capitals, habits.capital_value),
            (city.owner == NEUTRAL and tile not in view.forces.claims, habits.neutral_value),
            (city.owner not in (NEUTRAL, view.seat), habits.rival_value),
            (city.owner not in (NEUTRAL, view.seat, strategy.rival), habits.bystander_value),
            (tile in wanted, wanted.get(tile, 100)),
            (on_mission and tile not in wanted, habits.off_objective_value),
        )
        for applies, share in shares:
            value = value * share // 100 if applies else value
        values[tile] = value
    return values


def rival_capitals(view: View) -> list[Tile]:
    """Return where each rival began. The first Regions are the Homelands, in seat order."""
    homes = zip(view.atlas.regions, view.seats, strict=False)
    return [home.capital for n, (home, seat) in enumerate(homes) if n != view.seat and not seat.out]


def _track_cities(view: View, strategy: Strategy) -> tuple[Tile, ...]:
    """Return the cities that count for the chosen Track, or none if all count equally."""
    known, grid = view.knowledge, grid_of(view.atlas.width, view.atlas.height)
    match measure_of(view.rules, strategy.track):
        case "ports":
            return tuple(
                tile
                for tile in known.cities
                if any(
                    t in known.ground and is_water(known.ground[t]) for t in grid.neighbours(tile)
                )
            )
        case "liberation":
            return (*view.forces.homeland, *rival_capitals(view))
    return next((goal.places for goal in view.goals if goal.track == strategy.track), ())
