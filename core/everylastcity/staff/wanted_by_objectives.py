"""What a scenario's objectives ask of the AI's seat: which are open, and which cities they want."""

from everylastcity.content.scenario_script import ObjectiveTask
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.seat_script import SeatObjective
from everylastcity.protocol.seat_view import View
from everylastcity.staff.ai_tuning_parameters import Habits


def open_objectives(view: View, *tasks: ObjectiveTask) -> list[SeatObjective]:
    """Return the seat's open objectives with any of some tasks, the main ones first."""
    listed = view.script.objectives if view.script else ()
    wanted = (each for each in listed if each.status == "open" and each.do in tasks)
    return sorted(wanted, key=lambda each: each.role != "main")


def quarry_types(view: View) -> list[str]:
    """Return the enemy's types that the seat's open objectives ask it to destroy."""
    return [name for each in open_objectives(view, "destroy") for name in each.types]


def objective_share(habits: Habits, objective: SeatObjective) -> int:
    """Return the percentage by which an objective multiplies the value of its places."""
    return habits.objective_value if objective.role == "main" else habits.side_objective_value


def objective_city_shares(view: View, habits: Habits) -> dict[Tile, int]:
    """Return the `objective_share` of each hex that an objective wants owned."""
    wanted = reversed(open_objectives(view, "take", "hold", "govern", "calm"))
    return {tile: objective_share(habits, each) for each in wanted for tile in each.places}


def has_main_objective(view: View) -> bool:
    """Return whether the game is to be won by objectives."""
    listed = view.script.objectives if view.script else ()
    return any((each.role, each.status) == ("main", "open") for each in listed)


def has_objectives(view: View) -> bool:
    """Return whether a scenario has given the seat any objective."""
    return bool(view.script and view.script.objectives)


def is_pressing(view: View, habits: Habits, tile: Tile) -> bool:
    """Return whether a main objective needs a hex so soon that the attack cannot wait."""
    return any(
        each.role == "main"
        and tile in each.places
        and each.last_turn - each.turns - view.turn < habits.objective_haste
        for each in open_objectives(view, "take", "govern")
    )
