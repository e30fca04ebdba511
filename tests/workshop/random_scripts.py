"""Random scripts, which mix every task, trigger and effect, and use extreme numbers."""

from dataclasses import replace
from typing import get_args

from everylastcity.content.campaigns import CampaignRecord, MissionStart, Veteran
from everylastcity.content.drawn_map_schema import DrawnUnit
from everylastcity.content.scenario_script import (
    CityChange,
    EventTrigger,
    ObjectiveTask,
    RevealedGround,
    ScenarioEvent,
    ScenarioObjective,
    Speaker,
    SpokenLine,
    UnitGroup,
)
from everylastcity.engine.script.script_validation import script_errors
from everylastcity.workshop.script_fields import TRIGGER_FIELDS

GROUPS = "first", "second", "third"
PEOPLE = "ann", "bob"


def with_random_script(rng, rules, scenario):
    """Return a drawn scenario with a valid script. A part that would spoil it is left out."""
    return _ScriptMaker(rng, rules, scenario).scenario()


def random_mission(rng, rules):
    """Return the start of a mission, with veterans of any types, and of one that is unknown."""
    types = [*sorted(rules.units), "unknown"]
    veterans = {
        group: tuple(Veteran(kind, rng.choice([0, 3, 10_000])) for kind in rng.choices(types, k=24))
        for group in GROUPS[:2]
    }
    return MissionStart("mission", "campaign", CampaignRecord(("earlier",), veterans))


class _ScriptMaker:
    def __init__(self, rng, rules, scenario):
        self.rng, self.rules, self.start = rng, rules, scenario
        drawing, grid = scenario.drawing, scenario.drawing.grid
        self.cities = [city.at for city in drawing.cities]
        self.hexes = [grid.column_row(tile) for tile in range(grid.size)]

    def scenario(self):
        rng, drawing = self.rng, self.start.drawing
        units = tuple(replace(unit, **self.unit_fields()) for unit in drawing.units)
        cities = tuple(
            replace(city, industry=rng.choice([1, len(self.rules.economy.industry)]))
            for city in drawing.cities
        )
        scenario = replace(
            self.start,
            drawing=replace(drawing, units=units, cities=cities),
            luck=rng.random() < 0.7,
            # Groups may share a name.
            groups={key: UnitGroup(rng.choice("AB"), rng.random() < 0.7) for key in GROUPS},
            people={
                key: Speaker(key.title(), "Someone", self.maybe(self.seat())) for key in PEOPLE
            },
            **{part: self.lines() for part in ("briefing", "after_victory", "after_defeat")},
        )
        for number in range(rng.choice([4, 20, 50])):
            objectives, events = scenario.objectives, scenario.events
            if rng.random() < 0.5:
                objectives += (objective := self.objective(f"o{number}"),)
                if objective.waits:
                    events += (replace(self.event(f"e{number}", scenario), set=(objective.key,)),)
            else:
                events += (self.event(f"e{number}", scenario),)
            fuller = replace(scenario, objectives=objectives, events=events)
            if not any(script_errors(self.rules, fuller, fuller.drawing)):
                scenario = fuller
        return scenario

    def maybe(self, value, odds=0.5):
        return value if self.rng.random() < odds else None

    def some(self, among, most=2):
        return tuple(self.rng.sample(among, self.rng.randint(0, min(most, len(among)))))

    def several(self, make):
        return tuple(make() for _ in range(self.rng.choice([0, 0, 1, 3])))

    def seat(self):
        return self.rng.randrange(len(self.start.sides))

    def places(self):
        return self.some(self.rng.choice([self.cities, self.cities, self.hexes]), 3)

    def unit_fields(self):
        rng = self.rng
        return {
            "group": self.maybe(rng.choice(GROUPS)),
            "strength": rng.choice([1, 50, 100, 100]),
            "clashes": rng.choice([0, 0, 5, 10_000]),
        }

    def choice_of_units(self):
        rng = self.rng
        return {
            "seat": self.seat(),
            "at": self.places(),
            "within": rng.choice([0, 0, 1, 2, 20]),
            "group": self.maybe(rng.choice(GROUPS), 0.4),
            "types": self.some(sorted(self.rules.units), rng.choice([0, 0, 3, 20])),
        }

    def lines(self):
        rng = self.rng
        return self.several(
            lambda: SpokenLine(
                f"Line {rng.randrange(99)}",
                self.maybe(rng.choice(PEOPLE)),
                self.seat(),
                self.maybe(rng.choice(self.hexes)),
                self.maybe("earlier", 0.2),
            )
        )

    def objective(self, key):
        rng = self.rng
        return ScenarioObjective(
            key,
            f"Objective {key}",
            rng.choice(get_args(ObjectiveTask)),
            # A main objective usually ends the game at once.
            role=rng.choices(["main", "medal", "optional"], [1, 3, 3])[0],
            count=rng.choice([None, None, None, 0, 1, 2, 10_000]),
            level=rng.choice([0, 50, 100]),
            turns=rng.choice([1, 1, 3, 10_000]),
            last_turn=rng.choice([None, None, 1, 3, 8]),
            waits=rng.random() < 0.25,
            **self.choice_of_units(),
        )

    def reinforcement(self):
        rng = self.rng
        at, kind = rng.choice(rng.choice([self.cities, self.hexes])), sorted(self.rules.units)
        count, dug_in = rng.choice([1, 2, 8]), rng.random() < 0.3
        return DrawnUnit(at, rng.choice(kind), self.seat(), count, dug_in, **self.unit_fields())

    def event(self, key, scenario):
        rng = self.rng
        objectives = [each.key for each in scenario.objectives]
        events = [key, *(each.key for each in scenario.events)]
        on = rng.choice(sorted(TRIGGER_FIELDS))
        cause = rng.choice(events if on == "after" or not objectives else objectives)
        trigger = EventTrigger(on, count=rng.choice([1, 1, 3]), key=cause, **self.choice_of_units())
        when = self.maybe(trigger)
        return ScenarioEvent(
            key,
            turn=None if when else rng.choice([1, 1, 2, 3, 4]),
            when=when,
            delay=rng.choice([0, 1, 1, 10_000]) if when else 0,
            if_won=self.maybe("earlier", 0.1),
            warning=self.maybe(f"Warning {key}", 0.9),
            notice=rng.choice([1, 3, 10_000]),
            marks=self.places(),
            say=self.lines(),
            units=self.several(self.reinforcement),
            cities=self.several(
                lambda: CityChange(
                    rng.choice(self.cities), self.maybe(self.seat()), rng.choice([-100, 0, 100])
                )
            ),
            reveal=self.several(
                lambda: RevealedGround(rng.choice(self.hexes), rng.choice([0, 2, 20]), self.seat())
            ),
            complete=self.some(objectives, rng.choice([0, 0, 1])),
            fail=self.some(objectives, rng.choice([0, 0, 1])),
            cancel=self.some(objectives + events, rng.choice([0, 0, 2])),
        )
