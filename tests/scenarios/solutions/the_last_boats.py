from everylastcity.protocol.postures import Embark
from scenario_player import solves
from scenario_tactics import defend, distance, move

BERTHS = 4


def run_the_ferries(player, passengers):
    """Bring the passengers to the quay, and sail when a boat is full or nobody else is coming."""
    waiting = [unit for unit in passengers if unit.aboard is None]
    quay = "Harth Quay" if player.owns("Harth Quay") else "Fellfoot"
    move(player, waiting if quay == "Harth Quay" else [], quay)
    for boat in player.units("transport"):
        load = sum(unit.aboard == boat.id for unit in player.units())
        near = [unit for unit in waiting if distance(player, unit.tile, "Harth Quay") <= 2]
        at_quay = distance(player, boat.tile, "Harth Quay") <= 1
        if at_quay and near and load < BERTHS:
            called = near[: BERTHS - load]
            player.post([boat], None)
            player.post(called, Embark(boat.id), "advance")
            waiting = [unit for unit in waiting if unit not in called]
        else:
            move(player, [boat], "Fellfoot" if load else quay)


def evacuate(player, leave_foundry):
    ashore = [unit for unit in player.units("infantry", "artillery") if unit.aboard is None]
    wardens = [unit for unit in ashore if unit.group == "wardens"]
    guns = [unit for unit in ashore if unit.group == "guns"]
    defend(player, [unit for unit in ashore if not unit.group], "Harth Quay", 0)
    passengers = player.units(group="crews")
    if player.turn < leave_foundry:
        defend(player, wardens[1:], "Anvil Green", 0)
        defend(player, wardens[:1], (13, 7))
        defend(player, guns[:2], (13, 7), 2)
        passengers += guns[2:]
    else:
        passengers += guns + wardens
    run_the_ferries(player, passengers)


@solves("the-last-boats")
def leave_with_the_second_shift(player):
    evacuate(player, leave_foundry=8)


@solves("the-last-boats")
def wait_for_the_last_shift(player):
    evacuate(player, leave_foundry=12)


@solves("the-last-boats")
def fight_it_out_as_the_staff_would(player):
    player.staff()
