"""No hash covers a name, a description or an icon, and no rule or AI reads one."""

import os
from dataclasses import is_dataclass, replace
from random import Random
from typing import Annotated, Any, Literal, get_args, get_origin

import pytest
from random_packs_and_maps import drawn_scenario
from random_scripts import random_mission, with_random_script

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.map_generation_schema import NameSyllables
from everylastcity.content.pack_layering import Pack, apply_packs, icons_for
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenario_script import Speaker, SpokenLine
from everylastcity.content.scenarios import Scenario, standard_scenarios
from everylastcity.engine.script.scenario_units import record_after_win
from everylastcity.engine.world_map import World
from everylastcity.kernel.dataclass_serialization import defaults_of, field_types, is_union
from everylastcity.kernel.hash_masks import Wording, without_wording
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.session.session import Session, ruleset_for, scenario_setup
from everylastcity.sim.state import State
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_formats import pack_text, scenario_data
from everylastcity.workshop.toml_editing import write_toml
from sample_packs_and_plugins import example

SEEDS, TURNS = (range(3), 30) if os.environ.get("ELC_SOAK") == "1" else (range(1), 10)
WORDING = get_args(Wording[str])[-1]

#: The text fields that decide the game. Any other must be marked `Wording`.
KEYS = {
    "a unit type": """Ruleset.units Removals.units Doctrine.ratio ScenarioSide.units DrawnUnit.type
        Scenario.unit_types
        EconomyRules.starting_units EconomyRules.neutral_garrison EconomyRules.default_build
        OccupationRules.partisan DrawnCity.builds Unit.type Hull.type Contact.type City.queue
        ObservedUnit.type DefaultQueue.queue DepartedUnits.type EventTrigger.types
        ScenarioObjective.types Veteran.type Nation.units Nation.starting_units Nation.doctrine
        Tier.army""",
    "a trait": """Ruleset.traits Removals.traits DrawnCity.traits Site.traits City.traits
        KnownCity.traits DefaultQueue.trait""",
    "a Track": """TrackRules.key Removals.tracks VictoryRules.usual Scenario.tracks Setup.tracks
        Vigil.track TrackProgress.name Outcome.track TrackGoal.track""",
    "a nation": """Ruleset.nations Ruleset.seat_nations Removals.nations SeatSetup.nation
        ScenarioSide.nation Forces.nation City.nation""",
    "a group": """Scenario.groups DrawnUnit.group Unit.group DepartedUnits.group EventTrigger.group
        ScenarioObjective.group CampaignRecord.veterans ScriptState.formations""",
    "an objective or an event": """ScenarioObjective.key ScenarioEvent.key EventTrigger.key
        ScenarioEvent.set ScenarioEvent.complete ScenarioEvent.fail ScenarioEvent.cancel
        PastEvent.key ScriptState.objectives ScriptState.due ScriptState.cancelled""",
    "a mission": "MissionStart.key MissionStart.campaign CampaignRecord.won ScenarioEvent.if_won",
    "a tier": "MapRules.tiers Setup.tier",
    "a Posture": "Deed.job",
    "a unit": "SeatState.subjects",
    "rows of marks": "Drawing.terrain Drawing.borders",
    "a program": "ProgramName.hash",
    "a part of a Ruleset": "Pack.changes",
}


def is_wording(shape):
    return get_origin(shape) is Annotated and WORDING in get_args(shape)


def bare(shape):
    """Return a type without its annotations, and without None."""
    return bare(get_args(shape)[0]) if get_origin(shape) is Annotated or is_union(shape) else shape


def types_within(shape, field, seen):
    """Yield each type that is reachable without passing through wording, with its field."""
    if is_wording(shape) or get_origin(shape) is Literal or shape in seen:
        return
    yield field, getattr(shape, "__supertype__", shape)
    if is_dataclass(shape):
        seen.append(shape)
        for name, inner in field_types(shape).items():
            yield from types_within(inner, f"{shape.__name__}.{name}", seen)
    for inner in get_args(shape)[: 1 if get_origin(shape) is Annotated else None]:
        yield from types_within(inner, field, seen)


def test_every_text_field_is_marked_as_wording_or_listed_as_a_key():
    found = types_within(tuple[Setup, Ruleset, World, State, Pack], "", [])
    assert {field for field, shape in found if shape in (str, Any)} == {
        field for fields in KEYS.values() for field in fields.split()
    }


def test_wording_alone_cannot_add_an_entry_to_a_ruleset():
    """A pack's hash relies on this when it takes an entry of only wording for an absent one."""
    tables = [get_args(s) for _, s in types_within(Ruleset, "", []) if get_origin(s) is dict]
    records = [entry for key, entry in tables if bare(key) is str and is_dataclass(entry)]
    assert len(records) >= 3
    for record in (*records, type(standard_ruleset().victory.tracks[0])):
        required = field_types(record).keys() - defaults_of(record).keys() - {"key"}
        assert not all(is_wording(field_types(record)[name]) for name in required), record


def new_words(rng, field, old):
    """Return other valid wording for a field. Some texts repeat, and sort in another order."""

    def text():
        return "".join(rng.choices("AZaé字", k=rng.choice((1, 2, 9))))

    if field == "icon":
        return rng.choice([icon for icon in icons_for(standard_ruleset()) if icon != old])
    if field == "icons":
        return {name: f"M0 0h{rng.randrange(48)}v9z" for name in (*old, "another")}
    if field == "wording":
        return {"Works": text(), "city": text()}
    if field in ("say", "briefing", "after_victory", "after_defeat"):
        return tuple(SpokenLine(text()) for _ in range(rng.randint(0, 3)))
    if field == "people":
        return {text(): Speaker(text(), text())}
    if field in ("kind", "minutes"):
        return "puzzle" if field == "kind" else rng.randint(1, 99)
    if field == "names":
        parts = {part: f"{text()} {text()} {text()}" for part in field_types(NameSyllables)}
        return parts if isinstance(old, dict) else NameSyllables(**parts)
    return text()


def reworded(rng, shape, value, field=""):
    """Return a typed value, or the part of one that a pack has, with all its wording changed."""
    if is_wording(shape):
        return new_words(rng, field, value)
    shape = bare(shape)
    if value is None or shape is Any:
        return value
    if is_dataclass(shape):
        shapes = field_types(shape)
        own = value if isinstance(value, dict) else {n: getattr(value, n) for n in shapes}
        new = {n: reworded(rng, shapes.get(n, Any), each, n) for n, each in own.items()}
        if shape is Pack:
            new["changes"] = reworded(rng, Ruleset, value.changes)
        return new if isinstance(value, dict) else replace(value, **new)
    if get_origin(shape) not in (tuple, dict):
        return value
    item = get_args(shape)[get_origin(shape) is dict]
    if isinstance(value, dict):
        return {key: reworded(rng, item, each) for key, each in value.items()}
    return type(value)(reworded(rng, item, each) for each in value)


@pytest.mark.parametrize("name", ["frontier.toml", "banners.toml", "two-fords.toml"])
def test_a_file_with_all_its_wording_changed_has_the_same_hash_and_is_another_file(name):
    work, rng = example(name), Random(name)
    if work.pack:
        text = pack_text(reworded(rng, Pack, work.pack))
    else:
        text = write_toml(scenario_data(reworded(rng, Scenario, work.scenario)))
    other = examine(name, text.encode())
    assert (other.error, other.hash) == (None, work.hash)
    assert other.full_hash != work.full_hash
    assert (other.name, other.about) != (work.name, work.about)
    if work.pack:
        before, after = (apply_packs((each.pack,)) for each in (work, other))
        assert before != after
        assert without_wording(before) == without_wording(after)


def game_setup(kind, seed):
    players = "marshal", "captain"
    if kind == "standard pack":
        return Setup("skirmish", "highlands", seed, tuple(SeatSetup(p, p) for p in players))
    if kind == "generated scenario":
        return scenario_setup(standard_scenarios()["five-against-forty"], players)
    setup = scenario_setup(example("two-fords.toml").scenario, players)
    return replace(setup, packs=(example("banners.toml" if seed % 2 else "frontier.toml").pack,))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["standard pack", "pack and map", "generated scenario"])
def test_the_ai_plays_the_same_game_with_all_the_wording_changed(kind, seed):
    rng, setup = Random(seed), game_setup(kind, seed)
    new_setup = reworded(rng, Setup, setup)
    first = Session.start(setup, seed)
    second = Session.start(new_setup, seed, reworded(rng, Ruleset, ruleset_for(new_setup)))
    for part in ("sites", "atlas"):
        assert getattr(first.game.world, part) != getattr(second.game.world, part)
    assert not {unit.name for unit in first.game.rules.units.values()} & {
        unit.name for unit in second.game.rules.units.values()
    }
    for _ in range(TURNS // 5 if kind == "generated scenario" else TURNS):
        if first.outcome:
            break
        first.play_ais()
        second.play_ais()
        assert (first.hash, first.memories) == (second.hash, second.memories)
        assert first.history[-1].figures == second.history[-1].figures
    assert first.snapshot != second.snapshot


def accepted_script(rng):
    rules = standard_ruleset()
    while True:
        scenario = with_random_script(rng, rules, drawn_scenario(rng, rules, 2))
        work = examine("script.toml", write_toml(scenario_data(scenario)).encode())
        if not work.error:
            return work


@pytest.mark.parametrize("seed", range(60 if len(SEEDS) > 1 else 3))
def test_a_random_script_plays_the_same_with_all_its_wording_changed(seed):
    work = accepted_script(rng := Random(seed))
    other = reworded(rng, Scenario, work.scenario)
    assert other != work.scenario
    assert examine("other.toml", write_toml(scenario_data(other)).encode()).hash == work.hash
    mission = random_mission(rng, standard_ruleset())
    first, second = (
        Session.start(replace(scenario_setup(each, ["marshal", "captain"]), mission=mission), seed)
        for each in (work.scenario, other)
    )
    while first.turn <= 6 and not first.outcome:
        first.play_ais()
        second.play_ais()
        assert (first.hash, first.memories) == (second.hash, second.memories)
        assert record_after_win(work.scenario, mission, first.game.state) == record_after_win(
            other, mission, second.game.state
        )


def test_a_briefing_alone_changes_no_hash():
    plain = example("two-fords.toml").scenario
    spoken = replace(plain, briefing=(SpokenLine("Go."),))
    first, second = (Session.start(scenario_setup(s, ["cadet"] * 2), 1) for s in (plain, spoken))
    for session in first, second:
        session.play_ais()
    assert first.hash == second.hash
    assert [each.text for each in second.view(0).script.briefing] == ["Go."]
