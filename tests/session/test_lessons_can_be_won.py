"""Each lesson is won by what it teaches, whatever the luck, and lost without it."""

import os

import pytest

from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.scenarios import standard_lessons
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.formats.save.save_file import load, save
from everylastcity.protocol.orders import SetPosture
from everylastcity.session.session import Session, scenario_setup

LUCKS = range(20 if os.environ.get("ELC_SOAK") == "1" else 2)


class LessonPlayer:
    def __init__(self, name, secret):
        lesson = standard_lessons()[name]
        self.session = Session.start(scenario_setup(lesson, ["human", "sentry"]), secret)
        self.places = {city.name: lesson.drawing.tile(city.at) for city in lesson.drawing.cities}
        self.places["the enemy"] = lesson.drawing.tile(lesson.drawing.units[-1].at)
        self.width = self.session.game.world.grid.width

    @property
    def view(self):
        return self.session.view(0)

    def at(self, key, south=0):
        return self.places[key] + south * self.width

    def units(self, *types):
        return [unit for unit in self.view.forces.units.values() if unit.type in types]

    def click(self, units, tile):
        if units:
            intent = OrderIntent(tuple(unit.id for unit in units), tile)
            self.session.submit(0, propose(Picture.of(self.view), intent).orders, commit=False)

    def wait(self, until=lambda: False):
        """End at least one turn, and go on `until` something holds or the game is over."""
        game = self.session.game
        while not self.session.outcome:
            self.session.play_ais()
            self.session.submit(0, ())
            check_invariants(game.rules, game.world, game.state)
            if until():
                return

    def take(self, key, *types):
        """Send every unit of some types that is free against a city, turn after turn."""
        while self.at(key) not in self.view.forces.cities and not self.session.outcome:
            self.click([unit for unit in self.units(*types) if not unit.posture], self.at(key))
            self.wait(lambda: True)

    def hunt(self):
        """Attack the field army with every unit, each turn."""
        while not self.session.outcome:
            known = self.view.knowledge
            seen = [c for c in known.contacts.values() if c.live and c.tile not in known.cities]
            if seen:
                self.click(self.units("infantry", "armour"), seen[0].tile)
            self.wait(lambda: True)

    def result(self):
        self.wait()
        return self.session.outcome.winner, self.session.outcome.track


@pytest.mark.parametrize("name", standard_lessons())
def test_a_lesson_saves_and_loads(name):
    player = LessonPlayer(name, 1)
    player.wait(lambda: True)
    assert load(save(player.session)).hash == player.session.hash


@pytest.mark.parametrize("name", [name for name in standard_lessons() if name != "first-steps"])
def test_doing_nothing_loses(name):
    assert LessonPlayer(name, 1).result() == (1, "verdict")


@pytest.mark.parametrize("luck", LUCKS)
def test_the_first_game_is_won_city_by_city(luck):
    player = LessonPlayer("first-steps", luck)
    for city in ("Ashford", "Brackwater", "Redgate"):
        player.take(city, "infantry")
    assert player.result() == (0, "conquest")
    assert player.session.turn < 30


@pytest.mark.parametrize("luck", LUCKS)
def test_the_waste_is_crossed_behind_depots_and_not_without_them(luck):
    patient, hasty = LessonPlayer("supply", luck), LessonPlayer("supply", luck)
    patient.click(patient.units("depot"), patient.at("Farhold"))
    patient.wait(lambda: all(depot.emplaced for depot in patient.units("depot")))
    # The lesson says that the army can now mend between attacks.
    assert Picture.of(patient.view).supply.at(patient.at("Farhold") - 1) == "supplied"
    patient.take("Farhold", "infantry")
    assert patient.result() == (0, "conquest")

    stop = SetPosture(tuple(depot.id for depot in hasty.units("depot")), None)
    hasty.session.submit(0, [stop], commit=False)
    hasty.take("Farhold", "infantry")
    assert hasty.result() == (1, "verdict")


@pytest.mark.parametrize("luck", LUCKS)
def test_the_enemy_is_destroyed_from_all_sides(luck):
    wily = LessonPlayer("encirclement", luck)
    north, south = wily.units("armour")
    wily.click([north], wily.at("the enemy", south=-1))
    wily.click([south], wily.at("the enemy", south=1))
    wily.wait(lambda: True)
    wily.hunt()
    assert wily.result() == (0, "attrition")


def test_it_mostly_gets_away_from_a_frontal_attack():
    players = [LessonPlayer("encirclement", luck) for luck in LUCKS]
    for blunt in players:
        blunt.hunt()
    assert 4 * sum(blunt.result()[0] == 0 for blunt in players) <= len(players)


@pytest.mark.parametrize("luck", LUCKS)
def test_the_strait_is_crossed_once_it_is_clear(luck):
    player = LessonPlayer("invasion", luck)
    while ships := [c for c in player.view.knowledge.contacts.values() if c.domain == "sea"]:
        player.click(player.units("cruiser", "destroyer"), ships[0].tile)
        player.wait(lambda: True)
        assert not player.session.outcome
    player.take("Saltmarket", "infantry")
    assert player.result() == (0, "conquest")


@pytest.mark.parametrize("luck", LUCKS)
def test_a_homeland_comes_back_whole(luck):
    player = LessonPlayer("homeland", luck)
    for city in ("Ashford", "Highcastle"):
        player.take(city, "infantry", "partisan")
        assert player.view.forces.cities[player.at(city)].integration == 100
    player.take("Redgate", "infantry", "partisan")
    assert player.result()[0] == 0
    assert player.session.outcome.track != "verdict"
