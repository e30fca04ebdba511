from everylastcity.protocol.postures import Invade
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, distance, enemies_near, move

NORTH_BANK, OFF_THE_WALL = (8, 6), (4, 9)
#: How many of the nearest units turn aside for a town that is still Ruyle's.
PARTY = 6


def take_or_keep(player, units, town):
    if player.owns(town):
        defend(player, units, town)
    else:
        player.click(units, town)


def besiege(player, tanks, foot, guns):
    """Gather north of the river, clear the ground round the city, shell it, and go in."""
    outside = [
        enemy
        for enemy in enemies_near(player, "Aunemouth", 3, "artillery", "rocket_artillery", "armour")
        if enemy.tile != player.at("Aunemouth")
    ]
    near = [gun for gun in guns if distance(player, gun.tile, "Aunemouth") <= 3]
    player.click(guns + foot, "Aunemouth")
    if not attack_weakest(player, tanks, outside):
        player.click(tanks, "Aunemouth" if near else NORTH_BANK)


def three_towns_then_the_capital(player, march_on):
    """Tractors north, foot and guns south, boats to Wrack. Fight the columns until a set turn."""
    home = player.units("mechanised") + [u for u in player.units("infantry") if not u.group][:1]
    tanks = [u for u in player.units("armour", "heavy_armour") if u.strength >= 50]
    foot = [u for u in player.units("infantry", "paratroops") if u.strength >= 50 and u not in home]
    guns = player.units("artillery", "rocket_artillery")
    move(player, [unit for unit in home if unit.tile != player.at("Tollen")], "Tollen")
    player.post([unit for unit in home if unit.tile == player.at("Tollen")], None, "hold")
    if not player.owns("Wrack"):
        player.post(player.units("marines", "transport", "destroyer"), Invade(player.at("Wrack")))
    if not attack_weakest(player, player.units("cruiser"), enemies_near(player, "Aunemouth", 1)):
        move(player, player.units("cruiser"), OFF_THE_WALL)
    columns = enemies_near(player, "Tollen", 10, "armour", "mechanised")
    left = [town for town in ("Withy", "Hythe", "Aune Bridge") if not player.owns(town)]
    if player.turn < march_on:
        take_or_keep(player, foot + guns, "Hythe")
        if not (player.owns("Withy") and attack_weakest(player, tanks, columns)):
            take_or_keep(player, tanks, "Withy")
    else:
        besiege(player, tanks, foot, guns)
        army = tanks + foot + guns
        for town in left:
            army.sort(key=lambda unit, town=town: distance(player, unit.tile, town))
            player.click(army[:PARTY], town)
            army = army[PARTY:]
    if not attack_weakest(player, player.units("bomber"), columns):
        player.click(player.units("bomber"), "Hythe" if "Hythe" in left else "Aunemouth")


@solves("every-last-city", won=["the-last-boats", "the-pay-ships"], rival="lieutenant")
def hunt_down_the_columns(player):
    three_towns_then_the_capital(player, march_on=12)


@solves("every-last-city", won=["sallow-fen", "the-night-mail"], rival="lieutenant")
def leave_the_columns_to_the_garrison(player):
    three_towns_then_the_capital(player, march_on=8)
