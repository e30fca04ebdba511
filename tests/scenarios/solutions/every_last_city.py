from everylastcity.protocol.postures import Invade
from scenario_player import solves
from scenario_tactics import attack_weakest, enemies_near


def first_to_take(player, *cities):
    return next((city for city in cities if not player.owns(city)), "Aunemouth")


def three_ways_at_once(player):
    """Tractors north, foot and guns south, boats to Wrack. Meet each column, then the capital."""
    tanks = player.units("armour", "heavy_armour", "mechanised", "bomber")
    foot = player.units("infantry", "paratroops", "artillery", "rocket_artillery")
    fleet = player.units("marines", "transport", "destroyer")
    if not player.owns("Wrack"):
        player.post(fleet, Invade(player.at("Wrack")))
    elif player.units("marines", at="Wrack"):
        player.post(fleet, Invade(player.at((5, 7))))
    else:
        player.click([unit for unit in player.units("marines") if unit.aboard is None], "Aunemouth")
    player.click(foot, first_to_take(player, "Hythe", "Aune Bridge"))
    columns = [
        enemy
        for town in ("Withy", "Hythe", "Tollen")
        for enemy in enemies_near(player, town, 5, "armour", "mechanised")
    ]
    if not (player.owns("Withy") and attack_weakest(player, tanks, columns)):
        waits = player.owns("Withy") and player.turn < 8
        player.click(tanks, (14, 3) if waits else first_to_take(player, "Withy", "Hythe"))
    attack_weakest(player, player.units("cruiser"), enemies_near(player, "Aunemouth", 0))


@solves("every-last-city", won=["sallow-fen", "the-night-mail"])
def with_aircraft(player):
    three_ways_at_once(player)


@solves("every-last-city", won=["the-last-boats", "the-pay-ships"])
def with_guns(player):
    three_ways_at_once(player)
