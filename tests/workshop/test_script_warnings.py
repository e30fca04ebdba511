"""`check` warns of the likely mistakes in a script, and of nothing in a sound one."""

import pytest

from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_formats import scenario_data
from everylastcity.workshop.toml_editing import write_toml
from scripted_scenes import scripted, unit

SAY = 'say = [{ text = "Hello" }]'
GROUP = 'groups.band = { name = "Band" }\n'


def objective(fields):
    return f'objectives = [{{ key = "it", name = "It", {fields} }}]\n'


def events(*each):
    return f"events = [{', '.join(f'{{ {fields} }}' for fields in each)}]\n"


def warnings_of(script, *units, change=lambda text: text):
    text = change(write_toml(scenario_data(scripted(script, *units))))
    work = examine("test.toml", text.encode())
    assert work.error is None
    assert all(fault.line for fault in work.faults)
    return {fault.place: fault.cause for fault in work.faults}


@pytest.mark.parametrize(
    ("script", "place", "cause"),
    [
        (objective('do = "take", at = [[0, 1]]'), "objectives.0", "already met at the start"),
        (objective('do = "hold", at = [[4, 1]]'), "objectives.0.at", "not met at the start"),
        (objective('do = "take", at = [[4, 1]], level = 5'), "objectives.0.level", "no effect"),
        (objective('do = "take", at = [[4, 1]], turns = 13'), "objectives.0.turns", "for 12 turns"),
        (objective('do = "scripted"'), "objectives.0.do", "no event that can happen completes"),
        (GROUP, "groups.band", "no unit is in this group"),
        (events('key = "a", turn = 2'), "events.0", "it does nothing"),
        (events(f'key = "a", turn = 2, marks = [[1, 1]], {SAY}'), "events.0.marks", "a warning"),
        (events(f'key = "a", turn = 2, if_won = "b", {SAY}'), "events.0.if_won", "outside a camp"),
        (
            events(f'key = "a", when = {{ on = "after", key = "a" }}, {SAY}'),
            "events.0",
            "can never happen, because 'a' never happens",
        ),
        (
            events(f'key = "a", turn = 5, {SAY}', 'key = "b", turn = 4, cancel = ["a"]'),
            "events.0",
            "because 'b' cancels it first",
        ),
        (
            events(
                'key = "a", turn = 9',
                f'key = "b", when = {{ on = "after", key = "a" }}, delay = 5, {SAY}',
            ),
            "events.1",
            "its delay takes it past turn 12",
        ),
        (
            objective('do = "take", at = [[4, 1]], waits = true, last_turn = 3')
            + events('key = "a", turn = 4, set = ["it"]'),
            "objectives.0.last_turn",
            "cannot be set before turn 4",
        ),
    ],
)
def test_a_likely_mistake_has_one_warning(script, place, cause):
    found = warnings_of(script)
    assert list(found) == [place]
    assert cause in found[place]


def test_an_objective_and_an_event_that_wait_for_each_other_are_both_named():
    script = objective('do = "take", at = [[4, 1]], waits = true')
    script += events('key = "a", when = { on = "done", key = "it" }, set = ["it"]')
    assert list(warnings_of(script)) == ["objectives.0.waits", "events.0"]


def test_a_seat_has_no_more_medals_than_a_career_stores():
    medals = (f'{{ key = "m{n}", name = "M", do = "protect", role = "medal" }}' for n in range(21))
    text = write_toml(scenario_data(scripted(f"objectives = [{', '.join(medals)}]")))
    assert [fault.place for fault in examine("a.toml", text.encode()).faults] == [
        "objectives.20.role"
    ]


def test_a_trigger_needs_as_many_units_as_it_counts():
    script = GROUP + events(
        f'key = "a", when = {{ on = "loss", group = "band", count = 2 }}, {SAY}'
    )
    assert "too few units" in warnings_of(script, unit(1, 1, group="band"))["events.0"]
    assert warnings_of(script, unit(1, 1, group="band", count=2)) == {}


@pytest.mark.parametrize(
    ("more", "units", "warned"),
    [
        ("", [], True),
        (", within = 2", [], False),
        ("", [unit(0, 1, "fighter")], False),
        ("", [unit(9, 1)], False),
        ("", [unit(2, 3, "transport")], False),
    ],
)
def test_a_hex_beyond_water_cannot_be_reached_without_a_way_across(more, units, warned):
    def flooded(text):
        return text.replace('"..............', '".......~......')

    script = objective(f'do = "take", at = [[8, 0]], role = "optional"{more}')
    found = warnings_of(script, *units, change=flooded)
    assert ("cannot reach 8, 0" in found.get("objectives.0.at", "")) == warned
