from everylastcity.protocol.postures import Defend, Invade, Move
from scenario_player import solves

LONG, GREAT, HYTHE = (7, 2), (4, 8), (14, 12)
CAUSEWAY, MUSSEL_BANK = (14, 3), (5, 12)


def go_in_together(player):
    """Wait until the tractors are past the roadblock, attack all three sluices, and dig in."""
    tractors, ferrymen = player.units("armour"), player.units("marines")
    wardens, guns = player.units("infantry", "paratroops"), player.units("artillery")
    column = min((player.drawing.grid.column_row(unit.tile)[0] for unit in tractors), default=0)
    if player.turn == 1:
        player.click(tractors + player.units("bomber"), CAUSEWAY)
        player.post(ferrymen + player.units("transport"), Invade(player.at(MUSSEL_BANK)))
        player.post(wardens + guns, Move((player.at((15, 10)),)))
    elif player.turn < 4 or (column > 11 and player.status("seize") == "open"):
        blocked = any(each.tile == player.at(CAUSEWAY) for each in player.enemies())
        player.click(tractors, CAUSEWAY if blocked else (9, 3))
    else:
        for party, sluice in ((tractors, LONG), (ferrymen, GREAT), (wardens + guns, HYTHE)):
            if player.units(at=sluice):
                player.post(party, Defend(player.at(sluice), 0))
            else:
                player.click([unit for unit in party if unit.aboard is None], sluice)


@solves("the-sluices", won=["the-night-mail"])
def all_three_at_once(player):
    go_in_together(player)


@solves("the-sluices", won=["the-pay-ships"])
def with_help_for_the_ferrymen(player):
    go_in_together(player)
    if player.status("seize") == "done":
        player.post(player.units("armour")[1:], Defend(player.at((4, 7)), 1))


@solves("the-sluices", won=["the-pay-ships"])
def and_the_bridge(player):
    go_in_together(player)
    if player.status("seize") == "done" and not player.owns("Aune Bridge"):
        player.click(player.units("armour")[1:], "Aune Bridge")
