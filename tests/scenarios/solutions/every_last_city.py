from everylastcity.protocol.postures import Invade
from scenario_player import solves


def three_ways_at_once(player):
    """Tractors to Withy, foot and guns to Hythe, boats to Wrack, and then all to Aunemouth."""
    player.staff()
    if not player.owns("Wrack"):
        fleet = player.units("marines", "transport", "destroyer")
        player.post(fleet, Invade(player.at("Wrack")))
    if not player.owns("Withy"):
        player.click(player.units("armour", "mechanised", "bomber", "paratroops"), "Withy")
    if not player.owns("Hythe"):
        player.click(player.units("infantry", "artillery"), "Hythe")


@solves("every-last-city", won=["sallow-fen", "the-night-mail"])
def with_aircraft(player):
    three_ways_at_once(player)


@solves("every-last-city", won=["the-last-boats", "the-pay-ships"])
def with_guns(player):
    three_ways_at_once(player)
