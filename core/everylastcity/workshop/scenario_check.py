"""Checks that a map or a scenario can be played, and warns of what would spoil it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from everylastcity.content.drawn_map_schema import Drawing
from everylastcity.content.pack_layering import Packs
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.game import Game
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.script.script_validation import script_errors
from everylastcity.engine.setup.drawn_map_validation import (
    DrawingProblem,
    drawing_errors,
    drawing_warnings,
)
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.protocol.versions import GENERATOR_VERSION, RELEASE
from everylastcity.session.session import ruleset_for, scenario_setup
from everylastcity.upgrades.maps_by_generator_version import map_for
from everylastcity.workshop.file_faults import MAX_FAULTS, Fault
from everylastcity.workshop.script_warnings import script_warnings


async def scenario_faults(
    scenario: Scenario, packs: Packs, *, in_campaign: bool = False
) -> list[Fault]:
    """Return the errors and warnings of a scenario's playability check with `packs`."""
    if scenario.tier and (version := scenario.generator_version) > GENERATOR_VERSION:
        cause = (
            f"release {RELEASE} has map generators up to version {GENERATOR_VERSION}, and not "
            f"{version}. Correct the number, or update the game"
        )
        return [Fault(cause, "generator_version")]
    setup = replace(scenario_setup(scenario, ["sentry" for _ in scenario.sides]), packs=packs)
    try:
        rules = ruleset_for(setup)
    except SetupError as error:
        return [Fault(str(error))]
    drawing = scenario.drawing
    if faults := list(islice(_errors(rules, scenario, drawing), MAX_FAULTS)) if drawing else []:
        return faults
    try:
        world = await map_for(rules, setup)
    except MapError as error:
        return [Fault(str(error))]
    try:
        game = Game.create(setup, rules, 0, world)
    except SetupError as error:
        faults.append(Fault(str(error), "tracks"))
    else:
        faults += (
            script_warnings(game, scenario, drawing, in_campaign=in_campaign) if drawing else ()
        )
    advice = drawing_warnings(rules, scenario, world) if drawing else ()
    return [*faults, *(_in_drawing(each, fatal=False) for each in advice)][:MAX_FAULTS]


def _errors(rules: Ruleset, scenario: Scenario, drawing: Drawing) -> Iterator[Fault]:
    yield from (_in_drawing(each, fatal=True) for each in drawing_errors(rules, scenario, drawing))
    for each in script_errors(rules, scenario, drawing):
        yield Fault(each.cause, ".".join(each.place))


def _in_drawing(flaw: DrawingProblem, *, fatal: bool) -> Fault:
    return Fault(flaw.cause, ".".join(("drawing", *flaw.place)), tile=flaw.tile, fatal=fatal)
