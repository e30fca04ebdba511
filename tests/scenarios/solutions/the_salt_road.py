from everylastcity.protocol.postures import Escort, ExtendSupply, Take
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, enemies_near, move

SITES = [(18, 5), (12, 6), (6, 5)]
PUMP_HOUSE = SITES[1]


def lay_the_chain(player):
    """Walk each Depot to its site with a Warden, who digs in there. The spare follows the last."""
    wardens = player.units(group="wardens")
    for depot, warden, site in zip(
        player.units("depot"), wardens, [*SITES, SITES[2]], strict=False
    ):
        if depot.tile != player.at(site):
            move(player, [depot], site)
            player.post([warden], Escort(depot.id), "advance")
        else:
            defend(player, [warden], site, 0)
            if not depot.emplaced:
                player.post([depot], ExtendSupply(depot.tile))


def cross(player, raid_gull_station):
    lay_the_chain(player)
    tractors = player.units("armour")
    column = player.units("artillery") + [u for u in player.units("infantry") if not u.group]
    if player.turn >= 9:
        column += player.units(group="wardens")[2:]
    if player.owns("Brine Junction"):
        defend(player, column, "Brine Junction")
    elif player.turn >= 9:
        player.post(column, Take(player.at("Brine Junction")), "assault")
    elif not attack_weakest(player, column, enemies_near(player, PUMP_HOUSE, 1)):
        move(player, column, SITES[2])
    if raid_gull_station and player.turn >= 5 and not player.owns("Gull Station"):
        player.post(tractors, Take(player.at("Gull Station")), "assault")
    elif not attack_weakest(player, tractors, enemies_near(player, (13, 6), 4)):
        defend(player, tractors, (13, 6), 3)


@solves("the-salt-road", won=["sallow-fen"])
def tractors_to_gull_station(player):
    cross(player, raid_gull_station=True)


@solves("the-salt-road", won=["the-last-boats"])
def tractors_guard_the_line(player):
    cross(player, raid_gull_station=False)
