from everylastcity.protocol.orders import SetSanctions
from everylastcity.protocol.postures import Hunt, Invade, Move, Strike, Take
from everylastcity.protocol.unit_standing_orders import Sanctions
from scenario_player import solves

BISCUIT_ROADS, PEAR_COVE = (14, 14), (25, 7)


def enemies(player, *types):
    contacts = player.view.knowledge.contacts.values()
    return [each for each in contacts if each.live and each.owner == 1 and each.type in types]


def land_and_take(player, beach, city, units):
    """Send the troops that are not yet on the city's island there, and the others at the city."""
    grid, landing = player.drawing.grid, Invade(player.at(beach))
    for unit in units:
        ashore = unit.aboard is None and grid.distance(unit.tile, player.at(city)) <= 3
        job = Take(player.at(city)) if ashore and unit.type != "transport" else landing
        if unit.posture != job:
            player.post([unit], job)


def attack_falselight(player):
    """The warships sink what is afloat and then shell the town. The troops land."""
    afloat = enemies(player, "battleship", "cruiser", "destroyer")
    ships = [ship for ship in afloat if ship.tile != player.at("Falselight")]
    targets = ships + enemies(player, "artillery", "infantry", "militia")
    for types, prey in ((("submarine", "destroyer"), ships), (("cruiser",), targets)):
        job = Hunt(prey[0].id) if prey else Move((player.at((21, 6)),))
        player.post(player.units(*types), job)
    if (boats := player.units("transport")) and not enemies(player, "battleship"):
        player.give(SetSanctions(tuple(boat.id for boat in boats), Sanctions(muted=("contact",))))
    party = player.units("marines", "artillery", "transport")
    if player.owns("Long Sand"):
        player.post(player.units("bomber"), Strike(player.at("Falselight")))
        land_and_take(player, PEAR_COVE, "Falselight", party)
    else:
        land_and_take(player, "Long Sand", "Long Sand", party)


@solves("the-wreckers")
def with_help_from_all_three_islands(player):
    """The Destroyer fetches the castaways while the Marines take Quarantine. Long Sand is next."""
    if player.owns("Quarantine"):
        attack_falselight(player)
        return
    player.post(player.units("destroyer"), Move((player.at(BISCUIT_ROADS),)))
    land_and_take(player, "Quarantine", "Quarantine", player.units("marines", "transport"))
