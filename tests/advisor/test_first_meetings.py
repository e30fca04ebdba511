"""A rival is news once, in the turn in which it is first seen."""

from dataclasses import replace

from ascii_scenes import scene
from everylastcity.command.knowledge.rivals_met import first_meetings
from everylastcity.protocol.postures import Move


def met(game):
    view = game.view()
    return [each.seat for each in first_meetings(view.seat, view.knowledge, view.events)]


def test_a_rival_is_met_once_however_often_it_is_seen():
    game = scene("(R) I . . . . . . i . . . . (b)", fog=True)
    meetings = []
    for goal in (6, 1, 6):
        game.post("I", Move((goal,)))
        meetings.append([seat for _ in range(4) for seat in met(game.turn())])
    assert meetings == [[1], [], []]


def test_a_rival_that_an_older_save_knows_of_is_not_met_again():
    view = scene("(R) I . i (b)").turn().view()
    assert first_meetings(0, replace(view.knowledge, met=()), view.events) == ()
