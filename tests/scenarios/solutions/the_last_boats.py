from everylastcity.protocol.postures import Embark
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, distance, enemies_near, move

BERTHS = 3


def run_the_ferry(player, passengers):
    """Call the first passengers who are at hand, and sail as soon as they can be aboard."""
    for boat in player.units("ferry"):
        if any(unit.aboard == boat.id for unit in player.units()):
            move(player, [boat], "Fellfoot")
        elif distance(player, boat.tile, "Harth Quay") > 1:
            move(player, [boat], "Harth Quay")
        else:
            near = [unit for unit in passengers if distance(player, unit.tile, boat.tile) <= 2]
            player.post(near[:BERTHS], Embark(boat.id), "advance")
            if near and all(distance(player, unit.tile, boat.tile) <= 1 for unit in near[:BERTHS]):
                move(player, [boat], "Fellfoot")


def evacuate(player, leave_foundry, guns_for="lift_guns"):
    """Hold the foundry until a turn, then the quay. Crews sail first, and the Wardens last."""
    ashore = [unit for unit in player.units() if unit.aboard is None]
    crews, guns, wardens = (
        [unit for unit in ashore if unit.group == group] for group in ("crews", "guns", "wardens")
    )
    guns.sort(key=lambda gun: distance(player, gun.tile, "Harth Quay"))
    defend(player, [unit for unit in player.units("infantry") if not unit.group], "Harth Quay", 0)
    move(player, crews, (10, 7))
    if player.turn < leave_foundry:
        defend(player, wardens[:3], "Anvil Green", 0)
        defend(player, wardens[3:], (12, 7), 0)
        defend(player, guns[:-1], (11, 7), 2)
        defend(player, guns[-1:], (12, 7), 2)
    else:
        defend(player, wardens[:2], "Harth Quay", 0)
        defend(player, wardens[2:], (10, 7), 0)
        defend(player, guns, (11, 7), 2)
        behind = [unit for unit in wardens if distance(player, unit.tile, "Harth Quay") > 2]
        move(player, behind, (12, 7), (11, 7))
    for gun in guns:
        attack_weakest(player, [gun], enemies_near(player, gun.tile, 2))
    guns = guns[: 2 if guns_for == "all_guns" and player.turn > 1 else 1]
    guns = guns if player.status(guns_for) == "open" else []
    run_the_ferry(player, crews + guns + wardens[::-1] * (player.turn >= leave_foundry))


@solves("the-last-boats")
def leave_with_the_second_shift(player):
    evacuate(player, leave_foundry=5)


@solves("the-last-boats")
def wait_for_the_last_shift(player):
    evacuate(player, leave_foundry=7)


@solves("the-last-boats")
def send_every_gun(player):
    evacuate(player, leave_foundry=5, guns_for="all_guns")


@solves("the-last-boats")
def send_the_wardens_early(player):
    """Leave the one Infantry that has no berth to cover the Wardens' going."""
    evacuate(player, leave_foundry=4)
    defend(player, [unit for unit in player.units("infantry") if not unit.group], "Anvil Green", 0)
