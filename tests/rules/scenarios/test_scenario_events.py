import pytest

from everylastcity.engine.mapgen import MapError
from everylastcity.formats.save import save_file, verify_save
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Arrived
from everylastcity.protocol.orders import Disband
from everylastcity.session.replay.viewer import Replay
from scripted_scenes import ScriptedGame, hex_at, scripted, unit

SAYS = 'say = [{ text = "now" }]'
TAKE_MID = 'do = "take", at = [[4, 1]], role = "optional"'
RELIEF = 'warning = "Relief", units = [{ at = [11, 0], type = "infantry", seat = 1, count = 4 }]'


def events(*entries):
    """Return TOML for some events, whose keys are "a", "b" and so on."""
    rows = (f'{{ key = "{key}", {fields} }}' for key, fields in zip("abc", entries, strict=False))
    return f"events = [{', '.join(rows)}]\n"


def game_with(script, *units, **terms):
    return ScriptedGame(scripted(script, *units, **terms))


@pytest.mark.rule("SC-18", "SC-20")
@pytest.mark.parametrize("turn", [1, 3])
def test_a_message_comes_once_as_its_turn_begins_and_to_one_seat(turn):
    game = game_with(events(f"turn = {turn}, {SAYS}"))
    assert game.turns(turn - 1).said() == [(turn, "now")]
    assert (game.turns(2).said(), game.said(1)) == ([(turn, "now")], [])


@pytest.mark.rule("SC-18")
@pytest.mark.parametrize(
    ("when", "turn"),
    [
        ('on = "capture", at = [[4, 1]]', 3),
        ('on = "loss", seat = 1, at = [[4, 1]]', 3),
        ('on = "arrival", at = [[4, 1]], within = 1', 2),
        ('on = "arrival", at = [[4, 1]], count = 2', None),
        ('on = "loss", types = ["scout"]', 2),
        ('on = "loss", seat = 1', None),
        ('on = "capture", at = [[0, 1]]', None),
        ('on = "done", key = "mid"', 3),
        ('on = "failed", key = "mid"', None),
        ('on = "after", key = "b"', 4),
    ],
)
def test_each_trigger(when, turn):
    script = events(f"when = {{ {when} }}, {SAYS}", "turn = 4")
    script += f'objectives = [{{ key = "mid", name = "Mid", {TAKE_MID} }}]'
    game = game_with(script, unit(1, 1), unit(0, 0, "scout"), mid={"seat": 1})
    game.give(Disband((2,))).send(4, 1).turns(4)
    assert game.said() == ([(turn, "now")] if turn else [])


@pytest.mark.rule("SC-15", "SC-18")
def test_a_win_waits_for_an_objective_that_an_event_is_about_to_set():
    script = events(
        'when = { on = "done", key = "it" }, delay = 2, set = ["next"]',
        'turn = 6, complete = ["next"]',
    )
    script += """objectives = [
        { key = "it", name = "It", do = "take", at = [[2, 0]] },
        { key = "next", name = "Next", do = "scripted", waits = true },
    ]"""
    game = game_with(script, unit(2, 0)).turns(2)
    assert (game.result, game.objective("next")) == (None, None)
    assert game.turns().objective("next").since == 4
    assert game.turns(5).result == (0, 5)


@pytest.mark.rule("SC-18")
@pytest.mark.parametrize(
    ("effect", "status", "result"), [("fail", "failed", (1, 1)), ("cancel", "cancelled", None)]
)
def test_an_event_fails_or_cancels_an_objective(effect, status, result):
    script = events(f'turn = 2, {effect} = ["it"]')
    game = game_with(script + 'objectives = [{ key = "it", name = "It", do = "scripted" }]').turns()
    assert (game.objective().status, game.result) == (status, result)


@pytest.mark.rule("SC-18", "SC-19")
def test_a_cancelled_event_is_no_longer_announced_and_never_happens():
    game = game_with(events(f"turn = 4, {RELIEF}", 'turn = 3, cancel = ["a"]')).turns()
    assert game.view().script.warnings
    assert (game.turns().view().script.warnings, game.turns(3).units(1)) == ((), [])


@pytest.mark.rule("SC-19")
def test_reinforcements_are_announced_to_every_seat_for_their_notice():
    game, warned = game_with(events(f"turn = 5, notice = 2, marks = [[11, 0]], {RELIEF}")), []
    for _ in range(6):
        assert game.view(0).script.warnings == game.view(1).script.warnings
        warned += [(game.session.turn, w.turn, w.places) for w in game.view().script.warnings]
        game.turns()
    assert warned == [(3, 5, (hex_at(11, 0),)), (4, 5, (hex_at(11, 0),))]


@pytest.mark.rule("SC-19")
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("turn = 3, cities = [{ at = [4, 1], unrest = 9 }]", "needs a warning"),
        (f'when = {{ on = "capture", at = [[4, 1]] }}, {RELIEF}', "needs a delay"),
    ],
)
def test_a_scenario_with_a_surprise_cannot_be_started(fields, cause):
    with pytest.raises(MapError, match=cause):
        game_with(events(fields))


@pytest.mark.rule("SC-20")
def test_units_arrive_beside_a_full_or_an_enemy_hex():
    game = game_with(events(f"turn = 2, {RELIEF}")).turns()
    assert [each.tile for each in game.units(1)] == [hex_at(11, 0)] * 3 + [hex_at(10, 0)]
    assert sum(isinstance(each, Arrived) for each in game.view(1).events) == 4
    blocked = game_with(events(f"turn = 2, {RELIEF}"), unit(11, 0)).turns()
    assert hex_at(11, 0) not in [each.tile for each in blocked.units(1)]
    assert len(blocked.units(1)) == 4


@pytest.mark.rule("SC-20", "SC-22")
def test_a_seats_view_is_the_same_whatever_the_script_gives_its_rival_out_of_sight():
    def views(count, text):
        relief = RELIEF.replace("count = 4", f"count = {count}")
        script = events(
            f'turn = 2, {relief}, say = [{{ text = "{text}", to = 1 }}]',
            "turn = 3, reveal = [{ at = [11, 0] }]",
        )
        script += f'objectives = [{{ key = "it", name = "{text}", do = "scripted", seat = 1 }}]'
        game = game_with(script)
        return [to_plain(game.turns().view()) for _ in range(3)]

    assert views(1, "one") == views(4, "another")


@pytest.mark.rule("SC-22")
def test_revealed_ground_shows_who_has_a_city_now():
    script = events("turn = 4, reveal = [{ at = [4, 1], within = 0, to = 1 }]")
    game = game_with(script, unit(2, 1)).send(4, 1).turns(2)
    assert game.view(1).knowledge.cities[hex_at(4, 1)].owner == -1
    known = game.turns().view(1).knowledge
    assert (known.cities[hex_at(4, 1)].owner, known.contacts) == (0, {})


@pytest.mark.rule("SC-21")
@pytest.mark.parametrize(("guard", "goes_over"), [("militia", True), ("infantry", False)])
def test_a_city_goes_over_unless_a_field_unit_is_in_it(guard, goes_over):
    script = events('turn = 2, warning = "w", cities = [{ at = [4, 1], seat = 0 }]')
    game = game_with(script, unit(4, 1, guard, 1), mid={"seat": 1}).turns()
    assert (hex_at(4, 1) in game.view().forces.cities, not game.units(1)) == (goes_over, goes_over)


@pytest.mark.rule("SC-18")
def test_an_event_adds_unrest():
    script = events("turn = 1, cities = [{ at = [4, 1], unrest = 35 }]")
    assert game_with(script, mid={"seat": 0}).view().forces.cities[hex_at(4, 1)].unrest == 35


def test_a_script_is_saved_verified_replayed_and_forked_as_it_was_played():
    script = events(f'when = {{ on = "capture", at = [[4, 1]] }}, delay = 2, {RELIEF}, {SAYS}')
    script += (
        'objectives = [{ key = "it", name = "It", do = "evacuate", at = [[6, 1]], count = 2 }]'
    )
    game, seen = game_with(script, unit(3, 1, count=2)), []
    game.send(4, 1, which=slice(1)).send(6, 1, which=slice(1, 2))
    for _ in range(5):
        seen.append(game.view().script)
        game.session = save_file.load(save_file.save(game.turns().session))
    assert verify_save.verify(save_file.save(game.session)).hash == game.session.hash
    replay = Replay(game.session)
    assert [replay.moment(turn, 0).script for turn in range(5)] == seen
    assert (seen[-1].objectives[0].have, len(seen[-1].messages)) == (1, 1)
    assert sum(isinstance(each, Arrived) for each in replay.moment(3, None).events) == 4
    game.session = replay.fork(2)
    assert len(game.turns().units(1)) == 4


@pytest.mark.rule("SC-21")
def test_a_city_that_goes_over_wins_at_once_and_nothing_is_said_of_the_turn_after():
    script = events(f'turn = 3, warning = "w", cities = [{{ at = [4, 1], seat = 0 }}], {SAYS}')
    script += 'objectives = [{ key = "it", name = "It", do = "take", at = [[4, 1]] }]'
    game = game_with(script).turns(5)
    assert (game.result, game.said()) == ((0, 2), [])


@pytest.mark.rule("SC-21")
def test_militia_that_surrender_to_a_rising_count_as_destroyed_by_its_side():
    rising = events('turn = 2, warning = "Bells", cities = [{ at = [4, 1], seat = 0 }]')
    game = game_with(rising, unit(4, 1, "militia", 1), mid={"seat": 1}).turns()
    own, rival = (side.tally for side in game.session.game.state.seats)
    assert own.destroyed == rival.lost > 0
