from everylastcity.protocol.postures import Defend, Take
from scenario_player import solves


@solves("three-miles-inland")
def the_fleet_works_up_the_coast(player):
    player.staff("marshal")


@solves("three-miles-inland")
def both_ports_at_once(player):
    player.staff("marshal")
    grid, ports = player.drawing.grid, [player.at("Cobb"), player.at("Lantern")]
    for unit in player.units("marines") if player.turn <= 3 else ():
        port = min(ports, key=lambda tile: grid.distance(unit.tile, tile))
        if not player.owns(port):
            player.post([unit], Take(port), "assault")


@solves("three-miles-inland", seat=1)
def the_army_fights_inland(player):
    player.staff("marshal")


@solves("three-miles-inland", seat=1)
def the_army_keeps_lantern(player):
    player.staff("marshal")
    port, grid = player.at("Lantern"), player.drawing.grid
    nearest = sorted(player.units("infantry"), key=lambda unit: grid.distance(unit.tile, port))
    if player.owns("Lantern") and player.turn <= 4:
        player.post(player.units("artillery"), Defend(player.at((11, 8)), 2))
        player.post(nearest[:3], Defend(port, 0), "march" if player.turn == 1 else None)
