from everylastcity.protocol.postures import Defend, Take
from scenario_player import solves


@solves("round-the-mere")
def west_races_for_ysel(player):
    player.post(player.units("armour", "mechanised", "rocket_artillery"), Take(player.at("Ysel")))


@solves("round-the-mere")
def west_turns_back_first(player):
    """The brigade meets the column at Withy Bridge, and goes for Ysel once the train is in."""
    player.staff("marshal")
    if player.turn <= 3:
        motors = player.units("armour", "mechanised", "rocket_artillery")
        player.post(motors, Defend(player.at("Withy Bridge"), 2), "march")
    if player.turn <= 5:
        player.post(player.units("infantry"), Defend(player.at("Withy Bridge"), 0))


@solves("round-the-mere", seat=1)
def east_fights_on_both_shores(player):
    player.staff("marshal")
