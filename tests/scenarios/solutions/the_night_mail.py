from everylastcity.protocol.postures import Defend, Drop, Intercept, Move, Refit, Strike
from scenario_player import solves

TERN_LINKS, PEAT_HOLM, FAR_HOLM = (14, 3), (14, 10), (9, 7)
#: Where to come down beside each field.
ZONES = {TERN_LINKS: [(15, 3)], PEAT_HOLM: [(14, 9)], FAR_HOLM: [(10, 8), (10, 6)]}


def hop(player, fields, post=False):
    """Put everything on one field at a time, and leave one unit on each that is taken."""
    distance, free = player.drawing.grid.distance, player.units("paratroops")
    held = [each for each in fields if player.units("paratroops", at=each)]
    for field in held:
        guard = min(player.units("paratroops", at=field), key=lambda unit: unit.strength)
        player.post([guard], Defend(player.at(field), 0))
        free = [unit for unit in free if unit.id != guard.id]
    if post and PEAT_HOLM in held and free and not player.owns("St Orrin"):
        free.sort(key=lambda unit: -distance(unit.tile, player.at("St Orrin")))
        player.post([free.pop()], Drop(player.at("St Orrin")))
    field = next(each for each in fields if each not in held)
    for unit in free:
        zone = min(map(player.at, ZONES[field]), key=lambda tile: distance(tile, unit.tile))
        if distance(unit.tile, player.at(field)) <= 2:
            player.click([unit], field)
        elif field == FAR_HOLM and unit.tile == player.at("Skerrow"):
            player.post([unit], Drop(player.at(PEAT_HOLM)))
        else:
            player.post([unit], Drop(zone))
    player.post(player.units("fighter"), Intercept(player.at(field)))
    for bomber in player.units("bomber"):
        if field == FAR_HOLM and bomber.tile != player.at(PEAT_HOLM):
            player.post([bomber], Move((player.at(PEAT_HOLM),)))
        else:
            player.post([bomber], Strike(player.at(field)))
    player.post([unit for unit in player.units("fighter", "bomber") if unit.strength < 40], Refit())


@solves("the-night-mail")
def north_first(player):
    hop(player, [TERN_LINKS, PEAT_HOLM, FAR_HOLM])


@solves("the-night-mail")
def south_first_with_the_post(player):
    hop(player, [PEAT_HOLM, TERN_LINKS, FAR_HOLM], post=True)
