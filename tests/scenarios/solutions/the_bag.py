from everylastcity.protocol.postures import Defend, Hunt, Move, Take
from scenario_player import solves

NECK, FORD, JUNCTION = (8, 7), (11, 12), (18, 7)
#: A unit here keeps supply coming from a village while the relief is next to the Neck.
SUPPLY_ROAD = {"Samphire": (7, 6), "Panside": (7, 8)}


def shut_the_neck(player, village, by):
    """Take a village for supply, stand on the Neck, and attack once the corps is starving."""
    distance = player.drawing.grid.distance
    motors, tractors = player.units("armour", "mechanised"), player.units("armour")
    if player.turn == 1:
        player.post(motors, Move((player.at(by),)), "march" if village == "Samphire" else None)
        player.post(player.units("infantry", "artillery"), Defend(player.at(JUNCTION), 1))
    elif village == "Panside" and player.turn == 2:
        player.click(motors, FORD)
    elif player.turn > 2 and not player.owns(village) and player.turn < 7:
        player.post(motors, Take(player.at(village)), "advance")
    elif player.turn > 2:
        player.post([u for u in tractors if u.tile != player.at(NECK)], Move((player.at(NECK),)))
        player.post(player.units("armour", at=NECK), None, "hold")
        guards = player.units("mechanised") + (tractors[2:] if player.turn > 5 else [])
        player.post(guards, Defend(player.at(SUPPLY_ROAD[village]), 1))
    corps = [e for e in player.enemies("infantry") if e.tile % player.drawing.grid.width > NECK[0]]
    if player.turn > 5:
        spare = tractors[1:] if player.turn > 11 else []
        for unit in player.units("infantry", "artillery") + spare:
            prey = min(corps, key=lambda e: distance(e.tile, unit.tile), default=None)
            player.post([unit], Hunt(prey.id) if prey else Defend(player.at((11, 7)), 2))


@solves("the-bag", won=["the-last-boats"])
def round_by_the_north(player):
    shut_the_neck(player, "Samphire", by=(8, 2))


@solves("the-bag", won=["sallow-fen"])
def round_by_the_south(player):
    shut_the_neck(player, "Panside", by=(14, 11))


@solves("the-bag", won=["sallow-fen"])
def both_villages(player):
    shut_the_neck(player, "Samphire", by=(8, 2))
    if player.owns("Samphire") and player.status("both_villages") == "open":
        panside = player.at("Panside")
        job = Defend(panside, 1) if player.owns(panside) else Take(panside)
        player.post(player.units("armour")[:1], job)
