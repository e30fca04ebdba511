"""A player's campaign: its faults, its hash, and its missions in one file or in a folder."""

import json
import tomllib
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from everylastcity import Match
from everylastcity.formats.save.save_file import load
from everylastcity.workshop.built_in_scenarios import built_in_campaigns
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.toml_editing import write_toml
from sample_packs_and_plugins import example, examples
from tools.write_json_schemas import campaign_schema

ROAD = examples()["toll-road.toml"].decode()
LIBRARY = Path(str(files("everylastcity.content"))) / "library" / "campaigns"


def examined(text):
    return examine("road.toml", text.encode())


def line_with(text, words):
    return next(number for number, line in enumerate(text.split("\n"), 1) if words in line)


@pytest.fixture
def folder():
    """Write the example as a folder, with a file for each mission."""
    data, path = tomllib.loads(ROAD), Path("road")
    path.mkdir()
    for mission in data["missions"]:
        scenario = {"format": "everylastcity-scenario"} | mission.pop("scenario")
        (path / f"{mission['key']}.toml").write_text(write_toml(scenario))
    (path / "campaign.toml").write_text(write_toml(data))
    return path


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('key = "salt-pans"', 'key = "../pans"', "missions.1.key", "can name a file"),
        ('key = "salt-pans"', 'key = "Pans"', "missions.1.key", "can name a file"),
        ('key = "salt-pans"', 'key = "nul"', "missions.1.key", "can name a file"),
        ('key = "salt-pans"', 'key  = "toll-house"', "missions.1.key", "is taken"),
        ('["toll-house"]', '["tol-house"]', "missions.1.after", "did you mean 'toll-house'"),
        ("turn = 7", "trun = 7", "missions.0.scenario.events.0", "did you mean 'turn'"),
        ("turn = 7", "turn = 70", "missions.0.scenario.events.0.turn", "ends on turn 10"),
        ('"voss", text', '"vos", text', "missions.0.scenario.after_victory.0.who", "'voss'"),
        ("[[8, 1]], w", "[[80, 1]], w", "missions.1.scenario.objectives.2.at", "off a map"),
        (
            '"voss", text',
            '"voss", if_won = "salt-pans", text',
            "missions.0.scenario.after_victory.0.if_won",
            "not an earlier mission",
        ),
        (
            "minutes = 5",
            'format = "everylastcity-pack"',
            "missions.0.scenario.format",
            "a scenario or a map",
        ),
    ],
)
def test_a_fault_has_its_line_place_and_cause(old, new, place, cause):
    text = ROAD.replace(old, new, 1)
    work = examined(text)
    assert (work.kind, work.name) == ("campaign", "The Toll Road")
    assert (work.error.place, work.error.line) == (place, line_with(text, new))
    assert cause in work.error.cause


def test_the_hash_covers_no_wording_and_keeps_namesakes_apart_in_a_career():
    work = examined(ROAD)
    reworded = ROAD.replace("The Toll Road", "Salz").replace("Keep it.", "Yours.")
    reworded = reworded.replace("Take the toll house", "Go").replace("Sergeant", "Corporal")
    assert (work.faults, examined(reworded).campaign.key) == ((), work.campaign.key)
    assert examined(reworded).hash == work.hash
    assert examined(reworded).full_hash != work.full_hash
    changed = ("turn = 7", "turn = 8"), ('after = ["toll-house"]', ""), ('"toll-road"', '"road"')
    others = [examined(ROAD.replace(*each)) for each in changed]
    assert len({each.hash for each in (work, *others)}) == 4
    assert len({each.campaign.key for each in (work, *others)}) == 4
    for key in built_in_campaigns():
        assert examined(ROAD.replace('"toll-road"', f'"{key}"')).campaign.key != key
    assert len(examined(ROAD.replace('"toll-road"', f'"{"k" * 40}"')).campaign.key) == 40


def test_a_pack_that_spoils_a_campaign_or_that_it_lacks_is_named():
    spoilt = examine("road.toml", ROAD.encode(), (example("banners.toml").pack,))
    assert spoilt.error.cause.endswith("It can be played without Banners")
    lacking = examined("# Needs the pack: Pikes\n" + ROAD.replace('"infantry"', '"pikemen"', 1))
    assert lacking.error.cause.endswith("It needs the pack Pikes")


def test_a_folder_is_the_same_campaign_as_one_file(run, folder):
    for path in folder, folder / "campaign.toml":
        status, out, err = run("check", str(path))
        assert (status, err) == (0, "")
        assert out.endswith(f"is a campaign that can be used ({examined(ROAD).hash})\n")
    # A mission's own file borrows the campaign's people, and a copy of it elsewhere has none.
    assert run("check", str(folder / "toll-house.toml"))[0] == 0
    Path("alone.toml").write_text((folder / "toll-house.toml").read_text())
    assert "'brandt' is not one of the `people`" in run("check", "alone.toml")[2]


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ("last_turn = 0", "drawing.last_turn: expected 1 to"),
        ("last_turn = ", "it is not valid TOML"),
        ("lats_turn = 12", "drawing: unknown field 'lats_turn'"),
    ],
)
def test_a_fault_in_a_missions_own_file_names_that_file(run, folder, new, said):
    path = folder / "salt-pans.toml"
    path.write_text(text := path.read_text().replace("last_turn = 12", new))
    status, _, err = run("check", str(folder))
    assert status == 1
    assert err.startswith(f"{path}:{line_with(text, new)}: {said}")


def test_a_folder_is_written_as_one_file_but_never_over_its_own(run, folder):
    for source in folder, *LIBRARY.iterdir():
        status, out, _ = run("check", str(source), "--out", "one.toml")
        work = examined(Path("one.toml").read_text("utf-8"))
        assert (status, work.error) == (0, None)
        assert work.hash in out
    for name in "campaign.toml", "salt-pans.toml":
        before = (folder / name).read_bytes()
        assert "own files" in run("check", str(folder), "--out", str(folder / name))[2]
        assert (folder / name).read_bytes() == before
    assert "only a campaign" in run("check", str(folder / "salt-pans.toml"), "--out", "a.toml")[2]


def test_a_missing_mission_is_named(run, folder):
    alone = examined((folder / "campaign.toml").read_text())
    assert "toll-house.toml cannot be read: only the command line" in alone.error.cause
    (folder / "salt-pans.toml").unlink()
    assert "salt-pans.toml cannot be read: there is no such file" in run("check", str(folder))[2]


def test_sim_plays_one_mission(run):
    Path("road.toml").write_text(ROAD)
    sim = "sim", "--scenario", "road.toml", "--turns", "1", "--out", "game.json"
    for chosen, key in ((), "toll-house"), (("--mission", "salt-pans"), "salt-pans"):
        assert run(*sim, *chosen)[0] == 0
        script = load(Path("game.json").read_bytes()).view(0).script
        assert (script.key, script.campaign) == (key, examined(ROAD).campaign.key)
    status, _, err = run(*sim, "--mission", "pans")
    assert status == 1
    assert "no mission 'pans': choose from toll-house, salt-pans" in err
    Path("map.toml").write_bytes(examples()["two-fords.toml"])
    assert "a map, and not a campaign" in run("sim", "--scenario", "map.toml", "--mission", "a")[2]


def test_the_api_refuses_a_mission_that_the_campaign_lacks():
    seats = [{"name": "A", "player": "human"}, {"name": "B", "player": "cadet"}]
    setup = {"tier": "scenario", "generator": "pangaea", "seed": 0, "seats": seats}
    with pytest.raises(ValueError, match="no mission 'pans'"):
        Match.new(setup | {"mission": {"key": "pans"}}, scenario=ROAD.encode())


def test_the_schema_fits_one_file_and_a_folder(folder):
    validator = jsonschema.Draft7Validator(campaign_schema())
    for text in ROAD, *(path.read_text() for path in LIBRARY.glob("*/campaign.toml")):
        validator.validate(tomllib.loads(text))
    validator.validate(tomllib.loads((folder / "campaign.toml").read_text()))
    for slip in ('"salt-pans"', '"../pans"'), ("turn = 7", "trun = 7"):
        assert not validator.is_valid(tomllib.loads(ROAD.replace(*slip)))


def test_check_passes_the_built_in_campaigns(run):
    status, out, err = run("check", *map(str, LIBRARY.iterdir()))
    assert status == 0, err
    assert out.count("is a campaign that can be used") == len(built_in_campaigns())


def test_scenarios_lists_what_sim_takes(run):
    status, out, _ = run("scenarios", "--json")
    rows = json.loads(out)
    assert status == 0
    assert len({row["name"] for row in rows}) == len(rows)
    assert [(row["name"], row["campaign"]) for row in rows if row["campaign"]] == [
        (mission.key, campaign.name)
        for campaign in built_in_campaigns().values()
        for mission in campaign.missions
    ]
    assert rows[-1]["campaign"] is None
    assert all(row["name"] in run("scenarios")[1] for row in rows)
    for row in rows[0], rows[-1]:
        assert run("sim", "--scenario", row["name"], "--turns", "1")[0] == 0
