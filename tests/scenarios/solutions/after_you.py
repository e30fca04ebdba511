from everylastcity.protocol.orders import SetStance
from everylastcity.protocol.postures import Move
from scenario_player import solves

TOLL_BAR, HAG_GAP = (4, 5), (8, 5)


def set_stance(player, units, stance):
    player.give(SetStance(tuple(unit.id for unit in units), stance))


def tanks_and_guns(player):
    """The guns shake the first picket and then follow the tanks, which drive for Vessen."""
    guns = player.units("artillery")
    player.click(player.units("armour"), "Vessen")
    if player.turn == 1:
        player.click(guns, TOLL_BAR)
    else:
        player.post(guns, Move((player.at(HAG_GAP),)), "march")


@solves("after-you")
def both_infantry_screen(player):
    tanks_and_guns(player)
    foot = player.units("infantry")
    if player.turn == 1:
        player.click(foot, (7, 4))
    elif player.turn == 2:
        player.click(foot, HAG_GAP)
        set_stance(player, foot, "screen")


@solves("after-you")
def one_assaults_and_one_takes_the_mill(player):
    tanks_and_guns(player)
    first, second = player.units("infantry")
    if player.turn == 1:
        player.click([first], (7, 4))
        player.click([second], "Sele Mill")
    elif player.turn == 2:
        player.click([first], HAG_GAP)
        set_stance(player, [first], "assault")


@solves("after-you")
def the_guns_finish_the_first_picket(player):
    both_infantry_screen(player)
    contacts = player.view.knowledge.contacts.values()
    if routed := [each for each in contacts if each.live and each.thirds in (1, 2)]:
        player.click(player.units("artillery"), routed[0].tile)
