"""The editors change a file in place, and keep its comments and its layout."""

import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from everylastcity.content.drawn_map_schema import DrawnCity, DrawnLandmark, DrawnUnit
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.pack_layering import apply_packs
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.worker.dispatch import call_here as call
from everylastcity.workshop import toml_editing
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_editing import with_name, with_scenario, with_unit
from everylastcity.workshop.file_formats import scenario_from
from everylastcity.workshop.toml_editing import edit_toml, write_toml
from everylastcity.workshop.toml_reading import TomlError, comments_in, line_of, read_toml
from sample_packs_and_plugins import HEADING, examples

SCOUT = standard_ruleset().units["scout"]
FORDS = examples()["two-fords.toml"].decode()
MAP = """\
# My island.
format = "everylastcity-map"
version = 1
name   = 'Isle'    # A working title.
about  = ""
sides  = [{ name = "West" }, { name = "East" }]

# The land.
[drawing]
charted = false  # The default.
terrain = [
  "~~~~~~",  # North
  "~....~",
  "~....~",  # South
]
rivers = [
  [3, 1, 0],  # Downstream
  [2, 1, 0],
]
cities = [
  # The capitals.
  { at = [1, 1], name = "A", homeland = 0, capital = true },
  { at = [2, 2], name = "Between" },
  { at = [4, 2], name = "B", size = "town", homeland = 1, capital = true },  # Weak
]

# The garrison.
[[drawing.units]]
at = [1, 1]  # At home
type = "infantry"

# The roads.
[drawing.installations]
road = [[2, 1]]
"""

texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=12)
keys = st.sampled_from("abc") | texts
values = st.recursive(
    st.booleans() | st.integers(-99, 10**12) | texts,
    lambda inner: st.lists(inner, max_size=30) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=30,
)
tables = st.dictionaries(keys, values, max_size=5)


def ask(name, /, **request):
    return json.loads(call(name, json.dumps(request, default=to_plain)))


def scenario_in(text):
    return scenario_from(read_toml(text))


def redrawn(text, **changes):
    scenario = scenario_in(text)
    return with_scenario(text, replace(scenario, drawing=replace(scenario.drawing, **changes)))


@pytest.fixture
def in_place(monkeypatch):
    """Fail the test if an edit falls back to writing the whole file again."""
    monkeypatch.setattr(toml_editing, "write_toml", lambda _: pytest.fail("it was rewritten"))


@given(tables)
def test_whatever_is_written_reads_back_and_can_be_scanned(data):
    text = write_toml(data)
    assert read_toml(text) == data
    assert line_of(text, ("no such key, anywhere",)) is None


@given(tables, tables)
@example({}, {"scenario": {"objectives": True}})
def test_any_data_can_be_edited_into_any_other_and_no_comment_is_lost(old, new):
    text = "".join(f"{line}  # {n}\n" for n, line in enumerate(write_toml(old).split("\n")))
    edited = edit_toml(text, lambda _: new)
    assert read_toml(edited) == new
    assert Counter(comments_in(edited)) == Counter(comments_in(text))


def test_starting_the_worker_does_not_import_tomlkit():
    script = """
import sys
sys.modules["tomlkit"] = None
import everylastcity
from everylastcity.worker import dispatch
dispatch.warm_up()
print("started")
dispatch.call_here("load_toml_editing", "{}")
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert ran.stdout == "started\n"
    assert "ModuleNotFoundError: import of tomlkit" in ran.stderr


def test_text_that_nests_too_deeply_is_refused():
    with pytest.raises(TomlError, match="limit of 32"):
        with_name(f"{HEADING}a = {'[' * 50}{']' * 50}", "Deep")


def test_changing_a_unit_keeps_the_rest_of_the_file_as_it_was(in_place):
    head, tail = f"{HEADING}# Mine.\n", "\n# Kept.\n[land]\nstack = 4\n"
    text = f"{head}[units.scout]\nmove = 5\n{tail}"
    changed = with_unit(text, "scout", replace(SCOUT, sight=4), SCOUT)
    assert changed == text.replace("move = 5", "sight = 4")
    added = with_unit(changed, "spy", replace(SCOUT, name="Spy"), None)
    assert added.startswith(f"{head}[units.scout]\nsight = 4\n\n[units.spy]\n")
    assert added.endswith(f"\n{tail}")
    assert apply_packs((examine("a.toml", added.encode()).pack,)).units["spy"].name == "Spy"
    assert with_unit(added, "spy", None, None) == changed
    assert with_unit(changed, "scout", None, SCOUT) == head + tail


@pytest.mark.parametrize(
    "units",
    [
        "[units.scout]\n  move   = 5  # Fast\n",
        "units.scout.move = 5  # Fast\n",
        "[units]\nscout = {move=5}  # Fast\n",
        "[units.armour]\nsight = 2\n[land]\nstack = 4\n[units.scout]\nmove = 5  # Fast\n",
    ],
)
def test_a_changed_number_is_all_that_changes_in_any_layout(in_place, units):
    text = HEADING + units
    for move in (6, 7):
        text = with_unit(text, "scout", replace(SCOUT, move=move), SCOUT)
    assert text == HEADING + units.replace("5", "7")
    assert examine("a.toml", text.encode()).pack.changes["units"]["scout"] == {"move": 7}


def test_the_comment_beside_a_removed_key_stays_where_it_was(in_place):
    text = f"{HEADING}[units.scout]\nmove = 5  # Fast\nsight = 4\n"
    changed = with_unit(text, "scout", replace(SCOUT, sight=4), SCOUT)
    assert changed == text.replace("move = 5  ", "")


def test_a_unit_that_has_no_table_of_its_own_is_changed_all_the_same(in_place):
    text = f"{HEADING}units = {{ scout = {{ move = 5 }}, armour = {{ move = 5 }} }}\n"
    changed = with_unit(text, "scout", replace(SCOUT, sight=4), SCOUT)
    assert changed == text.replace("move = 5", "sight = 4", 1)


def test_renaming_a_pack_changes_one_value(in_place):
    text = f'# Mine.\n{HEADING.rstrip()}  # Its name\n[units.scout]\nname = "Test"\n'
    assert with_name(text, 'A "B"') == text.replace('"Test"', '"A \\"B\\""', 1)


def test_a_pasted_pack_can_be_edited(in_place):
    text = f"```toml\n# Mine.\n{HEADING.replace(' = ', chr(0xA0) + '= ')}```\n"
    assert (
        with_name(text, "Other").strip() == f"# Mine.\n{HEADING}".replace("Test", "Other").strip()
    )


def test_a_map_that_goes_through_the_editor_unchanged_keeps_its_text(in_place):
    editable = ask("open_map", **to_plain(scenario_in(MAP)))
    assert ask("change_map", text=MAP, editable=editable)["text"] == MAP


def test_the_map_editor_keeps_each_comment_once(in_place):
    text = FORDS.replace("last_turn = 80", "last_turn = 80  # Short").replace("A short", "#1")
    editable = ask("open_map", **to_plain(scenario_in(text)))
    once = ask("change_map", text=text, editable=editable)["text"]
    assert (once.count("last_turn = 80  # Short"), once.count("#")) == (1, 2)
    assert ask("open_map", **to_plain(scenario_in(once))) == editable
    assert ask("change_map", text=once, editable=editable)["text"] == once


def test_a_painted_hex_changes_one_character(in_place):
    terrain = "~ ~ ~ ~ ~ ~", " ~ . . . . ~", "~ . . % . ~"
    assert redrawn(MAP, terrain=terrain) == MAP.replace('"~....~",  #', '"~..%.~",  #')


def test_comments_stay_beside_their_cities_and_rivers(in_place):
    first, _, last = scenario_in(MAP).drawing.cities
    cities = first, replace(last, name="C"), DrawnCity((3, 1), "New")
    edited = redrawn(MAP, cities=cities, rivers=((1, 1, 0), (2, 1, 0), (3, 1, 0)))
    assert edited == (
        MAP.replace('  { at = [2, 2], name = "Between" },\n', "")
        .replace('"B"', '"C"')
        .replace("# Weak\n", '# Weak\n  { at = [3, 1], name = "New" },\n')
        .replace("[2, 1, 0],\n", "[2, 1, 0],\n    [1, 1, 0],\n")
    )


def test_a_new_key_goes_above_the_comment_that_introduces_the_next_table(in_place):
    edited = redrawn(MAP, last_turn=50)
    assert edited == MAP.replace("]\n\n# The garrison.", "]\nlast_turn = 50\n\n# The garrison.")


def test_the_comments_of_what_is_deleted_go_to_the_end_of_the_file(in_place):
    edited = redrawn(MAP, units=(), cities=scenario_in(MAP).drawing.cities[:2])
    assert "\n# The roads.\n[drawing.installations]\n" in edited
    assert edited.endswith("road = [[2, 1]]\n\n# Weak\n# At home\n")


@pytest.mark.parametrize("seed", range(4))
def test_a_run_of_random_changes_to_a_map_is_made_in_place(in_place, seed):
    rng, text = random.Random(seed), MAP

    def place():
        return rng.randrange(6), rng.randrange(3)

    makers = {
        "cities": lambda: DrawnCity(place(), "Added", rng.choice(["town", "city"])),
        "units": lambda: DrawnUnit(place(), "scout", rng.choice([None, 0])),
        "landmarks": lambda: DrawnLandmark(place(), "Mark", "peak"),
        "rivers": lambda: (*place(), rng.randrange(3)),
    }
    for _ in range(25):
        part = rng.choice(sorted(makers))
        things = [each for each in getattr(scenario_in(text).drawing, part) if rng.random() < 0.7]
        for _ in range(rng.choice([0, 1, 12])):
            things.insert(rng.randint(0, len(things)), makers[part]())
        text = redrawn(text, **{part: tuple(things)})
        assert Counter(getattr(scenario_in(text).drawing, part)) == Counter(things)
        assert Counter(comments_in(text)) == Counter(comments_in(MAP))


def test_a_long_list_of_hexes_is_wrapped_and_can_be_thinned_at_once(in_place):
    hexes = [[column, row] for row in range(20) for column in range(200)]
    text = "# Roads\n" + write_toml({"road": hexes})
    assert 90 < max(map(len, text.split("\n"))) <= 100
    thinned = edit_toml(text, lambda _: {"road": hexes[::2]})
    assert thinned == "# Roads\n" + write_toml({"road": hexes[::2]})
