from everylastcity.protocol.postures import Embark
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, distance, enemies_near, move

BERTHS = 3
BY_THE_QUAY = (10, 7)


def run_the_ferry(player, passengers):
    """Keep the next three passengers by the quay, and sail as soon as they can be aboard."""
    for boat in player.units("ferry"):
        near = [unit for unit in passengers if distance(player, unit.tile, boat.tile) <= 2][:BERTHS]
        if any(unit.aboard == boat.id for unit in player.units()):
            move(player, [boat], "Fellfoot")
        elif distance(player, boat.tile, "Harth Quay") > 1:
            move(player, [boat], "Harth Quay")
            move(player, passengers[:BERTHS], BY_THE_QUAY)
        else:
            player.post(near, Embark(boat.id), "advance")
            if len(near) == min(BERTHS, len(passengers)) or player.turn >= 9:
                move(player, [boat], "Fellfoot")


def evacuate(player, leave_foundry, *medals):
    """Hold the foundry until a turn, then the quay. Ship all who are needed, or earn medals."""
    ashore = [unit for unit in player.units() if unit.aboard is None]
    ashore.sort(key=lambda unit: distance(player, unit.tile, "Harth Quay"))
    crews, guns, wardens = (
        [unit for unit in ashore if unit.group == group] for group in ("crews", "guns", "wardens")
    )
    defend(player, [unit for unit in player.units("infantry") if not unit.group], "Harth Quay", 0)
    move(player, crews, BY_THE_QUAY)
    defend(player, guns, (11, 7), 2)
    for gun in guns:
        attack_weakest(player, [gun], enemies_near(player, gun.tile, 2))
    spared = 2 if "all_wardens" in medals else 1
    if player.turn < leave_foundry:
        defend(player, wardens[spared:], "Anvil Green", 0)
        defend(player, wardens[:spared], (12, 7), 0)
    else:
        defend(player, wardens, (11, 8), 0)
        far = [unit for unit in wardens if distance(player, unit.tile, "Harth Quay") > 2]
        move(player, far, (12, 7), (11, 7), stance="march")
    short = {each.key: each.need - each.have for each in player.view.script.objectives}
    passengers = []
    for units, main, medal in (
        (crews, "lift_crews", "last_shift"),
        (guns, "lift_guns", "all_guns"),
        (
            wardens if player.turn >= leave_foundry else wardens[: spared - 1],
            "lift_wardens",
            "all_wardens",
        ),
    ):
        passengers += units[: max(0, short[medal if medal in medals else main])]
    first = wardens if "all_wardens" in medals and player.turn > 1 else []
    passengers.sort(key=lambda unit: (unit not in first, ashore.index(unit)))
    run_the_ferry(player, passengers)


@solves("the-last-boats")
def leave_with_the_second_shift(player):
    evacuate(player, 5)


@solves("the-last-boats")
def wait_for_the_last_shift(player):
    evacuate(player, 5, "last_shift")


@solves("the-last-boats")
def send_every_gun(player):
    evacuate(player, 4, "all_guns")


@solves("the-last-boats")
def send_every_warden(player):
    evacuate(player, 3, "all_wardens")
