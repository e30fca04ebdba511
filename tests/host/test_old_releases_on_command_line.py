"""`sim` and `farm` seat an old release's AI, and `verify` and `replay` show a change of rules."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from everylastcity.command.orders.validate import OrderValidator
from everylastcity.formats.save import save_file
from everylastcity.host import archived_ai_seats
from everylastcity.host.ai_match_farm import play_game, series_spec
from everylastcity.protocol.game_setup import Setup
from everylastcity.protocol.order_refusals import Unknown
from everylastcity.protocol.orders import SetQueue
from everylastcity.protocol.versions import RELEASE, RULES_VERSION
from everylastcity.session import session
from everylastcity.upgrades import migrations
from everylastcity.upgrades.migration_steps import Migration

OLD_SAVE = Path(__file__).parents[1] / "session/kept/0.1.0/save.json.gz"
MAP = "--tier", "skirmish", "--seed", "1"
SIM = "sim", *MAP, "--turns", "2", "--out", "game.json", "--seats"
FARM = "farm", *MAP, "--games", "2", "--seats"


@pytest.fixture
def short(monkeypatch):
    monkeypatch.setattr(series_spec, "Setup", lambda *a, **k: Setup(*a, **k, last_turn=2))


def logged_orders(seat):
    history = save_file.load(Path("game.json").read_bytes()).history
    return [order for record in history[1:] for order in record.orders[seat]]


def test_the_archive_plans_the_seat_and_what_todays_rules_refuse_is_dropped(run, monkeypatch):
    usual, refused = OrderValidator.refusal, []

    def without_queues(self, order):
        if not isinstance(order, SetQueue):
            return usual(self, order)
        refused.append(order)
        return Unknown("city", order.city)

    monkeypatch.setattr(session, "plan", lambda _, memory: ([], memory))
    monkeypatch.setattr(OrderValidator, "refusal", without_queues)
    status, _, error = run(*SIM, "marshal, Marshal:lancer @ 0.1.0")
    assert (status, logged_orders(0)) == (0, [])
    kinds = {order["kind"] for order in logged_orders(1)}
    assert (bool(kinds), "set_queue" in kinds) == (True, False)
    assert f"Marshal@0.1.0 2: today's rules refused {len(refused)} of its orders\n" in error
    assert run("verify", "game.json")[0] == 0


def test_the_farm_migrates_old_orders_and_counts_those_that_cannot_be_read(short, monkeypatch):
    step = Migration(order=lambda order: order | {"kind": "withdrawn"})
    monkeypatch.setitem(migrations.MIGRATIONS, 1, step)
    specs = series_spec.Series(("marshal", "marshal@0.1.0"), 2).game_specs()
    (_, first), (_, second) = specs
    assert (first.releases, second.releases) == ({1: "0.1.0"}, {0: "0.1.0"})
    old, todays = play_game.play_farm_game(second).dropped
    assert (old > 0, todays) == (True, 0)


def test_the_farm_seats_an_old_release_in_each_of_several_processes(run, short):
    status, out, _ = run(*FARM, "cadet@0.1.0,marshal", "--jobs", "2", "--check", "--json")
    figures = json.loads(out)
    assert (status, figures["seats"]) == (0, ["cadet@0.1.0", "marshal"])
    assert (figures["pace"]["distinct_games"], len(figures["dropped_orders"])) == (2, 2)


def test_a_view_is_cut_down_to_what_the_release_knows(run, monkeypatch):
    usual = archived_ai_seats.to_plain

    def from_a_later_release(view):
        plain = usual(view)
        plain["rules"]["clash"]["barrage"] = 3
        plain["rules"]["units"]["infantry"]["abilities"].append("ski")
        for unit in plain["forces"]["units"].values():
            unit["status"] = "snowed_in"
            unit["response"] = {"reflex": "cold", "posture": None, "since": 1, "place": None}
            own = {key: unit[key] for key in ("id", "tile", "owner", "type")}
            plain["events"].append({"kind": "halted", "unit": own, "reason": "snowed_in"})
        return plain | {"weather": "rain", "events": [*plain["events"], {"kind": "storm"}]}

    monkeypatch.setattr(archived_ai_seats, "to_plain", from_a_later_release)
    assert run(*SIM, "sentry,marshal@0.1.0")[0] == 0
    assert "enlist" in {order["kind"] for order in logged_orders(1)}


def test_a_player_that_the_release_lacks_is_named(run, monkeypatch):
    usual = session.Session.view

    def with_a_new_player(self, seat):
        view = usual(self, seat)
        return replace(view, seats=(replace(view.seats[0], player="emperor"), view.seats[1]))

    monkeypatch.setattr(session.Session, "view", with_a_new_player)
    status, _, error = run(*SIM, "marshal@0.1.0,sentry")
    assert status == 1
    assert "everylastcity: release 0.1.0 cannot play emperor in this game: seats.0.player" in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*SIM, "marshal,marshal@0.0.9"), "'0.0.9' is not a release; choose from 0.1.0"),
        ((*FARM, "marshal,marshal@"), "'' is not a release"),
        ((*FARM, "marshal,emperor@0.1.0"), "'emperor' is not an AI"),
        ((*FARM, "marshal@0.1.0,marshal", "--habits", "h"), "cannot change marshal@0.1.0"),
    ],
)
def test_an_unknown_release_or_player_is_refused(run, arguments, cause):
    status, out, error = run(*arguments)
    assert (status, out) == (2, "")
    assert cause in error


def test_verify_and_replay_show_where_a_game_moved_to_new_rules(run):
    game = save_file.load(OLD_SAVE.read_bytes())
    game.play_ais()
    Path("game.json").write_bytes(save_file.save(game))
    assert run("verify", "game.json")[1].splitlines()[1:] == [
        "  turns 1 to 12: checked by release 0.1.0",
        f"  turn 13: checked by release {RELEASE}",
    ]
    moved = "Here the game moved from version 1 of the rules (release 0.1.0)"
    told = run("replay", "game.json")[1]
    assert f"\n\n{moved} to version {RULES_VERSION}.\n\nTurn 13." in told
    assert (told.count(moved), run("replay", str(OLD_SAVE))[1].count(moved)) == (1, 0)
