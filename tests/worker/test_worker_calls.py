"""The calls that a page makes, as JSON text in and out."""

import json
from base64 import b64encode

import pytest

from everylastcity import Match
from everylastcity.kernel.json_delta import patch
from everylastcity.session.session import IllegalOrderError
from everylastcity.worker import dispatch
from everylastcity.worker.order_calls import OrderCalls
from everylastcity.worker.worker_state import Worker
from sample_games import explore, saved, setup, unit_of

ILLEGAL = {"kind": "disband", "units": [999]}


def call(name, request=None, /, **fields):
    return json.loads(dispatch.call_here(name, json.dumps(request or fields)))


def open_save(data):
    return call("open", base64=b64encode(data).decode())


def unopened(error):
    return {"view": None, "error": error, "seating": None}


class FakeClient:
    """Keeps a View and an autosave up to date from deltas and parts, as the client does."""

    def __init__(self, **changes):
        self.setup = setup("human", "captain", **changes)
        self.view = call("start", setup=self.setup, secret=7)["view"]
        self.file = {"history": []}

    def order(self, *orders):
        update = call("order", orders=orders)
        self.view = patch(self.view, update["delta"])
        return update["refusal"]

    def end_turn(self):
        while request := call("next_ai_request")["request"]:
            call("submit_ai_orders", call("plan_ai_turn", request))
        assert self.order({"kind": "commit", "turn": self.view["turn"]}) is None

    def autosave(self):
        held = self.file["history"]
        parts = call("save_parts", records=len(held), hash=held[-1]["hash"] if held else None)
        self.file |= parts["head"] or {}
        self.file["history"] += parts["history"]
        self.file |= {"state": parts["state"] or self.file["state"], "desks": parts["desks"]}
        self.file["company"] = parts["company"]
        return json.dumps(self.file).encode()


@pytest.fixture(autouse=True)
def _fresh_worker(monkeypatch):
    monkeypatch.setattr(dispatch, "_WORKER", Worker())


def test_a_page_that_follows_deltas_and_parts_has_the_same_game_as_the_api():
    page = FakeClient()
    match = Match.new(page.setup, secret=7)
    for turn in range(1, 9):
        order = explore(page.view)
        assert page.order(order) is match.order(0, order) is None
        assert json.loads(page.autosave()) == json.loads(match.save())
        page.end_turn()
        match.play_ais()
        match.order(0, {"kind": "commit", "turn": turn})
        assert page.view == match.view(0)
    assert Match.load(page.autosave(), verify=True).hash == match.hash


def test_an_autosave_within_a_turn_sends_only_the_desks():
    page = FakeClient()
    page.autosave()
    order = explore(page.view)
    page.order(order)
    parts = call("save_parts", records=1, hash=page.file["history"][0]["hash"])
    assert (parts["head"], parts["history"], parts["state"]) == (None, [], None)
    assert parts["desks"][0]["orders"] == [order | {"until": None, "stack": []}]


def test_a_batch_is_taken_whole_or_not_at_all():
    page = FakeClient()
    page.order(explore(page.view))
    before = page.view, page.autosave()
    assert page.order(explore(page.view, "infantry"), ILLEGAL)["kind"] == "unknown"
    assert (page.view, page.autosave()) == before


@pytest.mark.parametrize("first", [{"kind": "retract"}, {"kind": "commit", "turn": 1}])
def test_what_cannot_be_undone_cannot_be_in_a_batch(first):
    page = FakeClient()
    page.order(explore(page.view))
    before = page.autosave()
    with pytest.raises(ValueError, match="must come alone"):
        page.order(first, ILLEGAL)
    assert page.autosave() == before


def test_a_retraction_restores_the_view():
    page = FakeClient()
    before = page.view
    page.order(explore(page.view), explore(page.view, "infantry"))
    assert page.view != before
    page.order({"kind": "retract", "count": 2})
    assert page.view == before


def test_a_decision_that_is_repeated_or_late_is_ignored():
    page = FakeClient()
    decision = call("plan_ai_turn", call("next_ai_request")["request"])
    call("submit_ai_orders", decision)
    for move_on in (lambda: None, page.end_turn):
        move_on()
        before = page.autosave()
        call("submit_ai_orders", {**decision, "memory": {"resting": [1]}})
        assert page.autosave() == before


def test_the_ai_plans_the_same_in_the_games_worker_as_in_its_own():
    page = FakeClient()
    page.end_turn()
    before = page.autosave()
    call("submit_ai_orders", call("plan_ai_turn", call("next_ai_request")["request"]))
    planned_elsewhere = page.autosave()
    call("open", {"base64": b64encode(before).decode()})
    call("plan_ai_seats_here")
    assert page.autosave() == planned_elsewhere != before


def test_an_illegal_decision_leaves_nothing_behind():
    page = FakeClient()
    before = page.autosave()
    decision = call("plan_ai_turn", call("next_ai_request")["request"])
    with pytest.raises(IllegalOrderError, match="seat 1"):
        call("submit_ai_orders", {**decision, "orders": [*decision["orders"], ILLEGAL]})
    assert page.autosave() == before


def test_asking_questions_changes_nothing():
    page, unasked = FakeClient(), Match.new(setup("human", "captain"), secret=7)
    units = [unit_of(page.view, "infantry")["id"]]
    capital, claim, *_ = page.view["forces"]["claims"]
    assert call("advice")["economy"]["pool"] == page.view["forces"]["manpower"]
    assert call("options", units=units)["reach"]
    assert call("propose", units=units, tile=claim)["posture"] == {"kind": "take", "city": claim}
    assert call("build_choices", city=capital)["choices"]
    assert call("rule_tables")["tables"]
    assert all(
        [call("cost_of_conquest", city=claim), call("supply_overlay"), call("theatre_areas")]
    )
    page.end_turn()
    unasked.play_ais()
    unasked.order(0, {"kind": "commit", "turn": 1})
    assert json.loads(page.autosave()) == json.loads(unasked.save())


def test_advice_follows_the_orders_that_are_staged():
    page = FakeClient()
    assert call("advice")["plans"] == []
    page.order(explore(page.view))
    planned = [plan["unit"] for plan in call("advice")["plans"]]
    assert sorted(planned) == sorted(explore(page.view)["units"]) != []


def test_questions_about_what_is_not_the_players_have_empty_answers():
    page = FakeClient()
    assert not any(call("options", units=[999]).values())
    assert call("uncertainty", contact=999) == {"tiles": []}
    capital, claim, *_ = page.view["forces"]["claims"]
    assert call("build_choices", city=claim) == {"choices": [], "drafts": []}
    for city in (capital, -7):
        assert list(call("cost_of_conquest", city=city).values()) == [None]
    assert call("propose", units=[999], tile=0)["orders"] == []
    off_the_map = call("propose", units=explore(page.view)["units"], tile=-7)
    assert off_the_map["refusal"] == {"kind": "unknown", "what": "hex", "number": -7}


def test_a_claim_costs_no_unrest_and_comes_back_whole():
    page = FakeClient()
    (lines,) = call("cost_of_conquest", city=page.view["forces"]["claims"][1]).values()
    assert (lines["integration"], lines["unrest"]["total"], lines["turns"]) == (100, 0, 0)


def test_the_supply_overlay_parts_explored_hexes_into_supplied_and_extended():
    page = FakeClient()
    offered = call("scenarios")["setups"]
    offered["five-against-forty"]["seats"][1]["player"] = "human"
    page.view = call("start", setup=offered["five-against-forty"], secret=7)["view"]
    supplied, extended = map(set, call("supply_overlay").values())
    for city in page.view["forces"]["cities"].values():
        assert (city["tile"] in supplied) == (city["supply"] == "supplied")
    assert extended
    assert not supplied & extended
    assert supplied | extended <= set(map(int, page.view["knowledge"]["ground"]))


def test_a_theatre_takes_its_hexes_from_the_realm():
    page = FakeClient()
    (before,) = call("theatre_areas").values()
    theatre = {"name": "Home", "centre": page.view["forces"]["claims"][0], "radius": 1}
    assert page.order({"kind": "set_theatre", "number": 3, "theatre": theatre}) is None
    (after,) = call("theatre_areas").values()
    assert (list(before), len(after["3"])) == (["0"], 7)
    assert sorted(after["0"] + after["3"]) == sorted(before["0"])


def test_a_scenario_is_offered_and_its_autosave_verifies():
    offered = call("scenarios")["setups"]
    terms = offered["five-against-forty"]
    terms["seats"][1]["player"] = "human"
    page = FakeClient()
    page.view = call("start", setup=terms, secret=7)["view"]
    assert (page.view["seat"], len(page.view["forces"]["cities"])) == (1, 40)
    page.end_turn()
    assert Match.load(page.autosave(), verify=True).view(1) == page.view


def test_the_player_sits_in_the_first_human_seat():
    assert call("start", setup=setup("captain", "human"), secret=7)["view"]["seat"] == 1
    assert call("next_ai_request")["request"]["view"]["seat"] == 0


def test_a_save_opens_at_its_position():
    assert open_save(saved())["view"] == Match.load(saved()).view(0)


def test_a_save_in_which_the_player_has_committed_opens_at_the_next_turn():
    match = Match.new(setup("human", "captain"), secret=7)
    match.order(0, {"kind": "commit", "turn": 1})
    view = open_save(match.save())["view"]
    assert (view["turn"], view["committed"]) == (2, False)


def test_a_damaged_save_leaves_the_game_in_play_alone():
    page = FakeClient()
    before = page.autosave()
    assert open_save(saved()[:-9]) == unopened("it is cut short")
    assert page.autosave() == before


def test_the_debrief_is_shut_until_the_game_is_over():
    page = FakeClient(last_turn=2)
    page.end_turn()
    with pytest.raises(PermissionError):
        call("battle_report")
    page.end_turn()
    battle_report = call("battle_report")
    assert [len(seats) for seats in battle_report["figures"]] == [2, 2, 2]
    assert battle_report["world"] == call("preview_setup", page.setup)["world"]
    assert (
        len(battle_report["cities"])
        == call("ruleset", packs=[])["rules"]["maps"]["tiers"]["skirmish"]["cities"]
    )


def test_a_call_that_cannot_be_answered_names_the_cause():
    with pytest.raises(RuntimeError, match="no game is open"):
        call("advice")
    with pytest.raises(ValueError, match="there is no call named 'surrender'"):
        call("surrender")
    with pytest.raises(ValueError, match="the field 'secret' is missing"):
        call("start", setup=setup("human", "captain"))


def test_two_calls_cannot_have_one_name(monkeypatch):
    monkeypatch.setattr(dispatch, "_GROUPS", (OrderCalls, OrderCalls))
    with pytest.raises(TypeError, match="two calls are named 'order'"):
        dispatch.calls.__wrapped__()


def test_an_impossible_setup_is_explained_before_and_at_the_start():
    terms = setup("human", "captain", ruleset="simplified", tracks=["muster"])
    offer = call("preview_setup", terms)
    faults = {each["goal"]["track"]: each["fault"] for each in offer["tracks"] if each["fault"]}
    assert (faults, offer["error"][:23]) == ({"muster": "nothing"}, "Muster cannot be played")
    assert call("start", setup=terms, secret=7) == unopened(offer["error"])
    crowded = call("preview_setup", setup("human", "captain", "captain"))
    assert (crowded["world"], crowded["error"]) == (None, "a skirmish map is for 2 seats, not 3")


def test_a_page_recalls_only_its_own_past_and_forks_it_into_a_save_that_verifies():
    page = FakeClient()
    page.order(explore(page.view))
    page.end_turn()
    then = page.view
    page.end_turn()
    assert call("recall", turn=1, viewer=0)["moment"]["knowledge"] == then["knowledge"]
    assert [call("recall", turn=1, viewer=viewer)["moment"] for viewer in (1, None)] == [None, None]
    page.view, page.file = call("fork", turn=1)["view"], {"history": []}
    assert (page.view["turn"], page.view["knowledge"]) == (2, then["knowledge"])
    page.end_turn()
    assert Match.load(page.autosave(), verify=True).view(0) == page.view


def test_the_staff_gives_a_theatres_orders_once_a_turn_and_the_game_verifies():
    page = FakeClient()
    assert call("delegate")["delta"] == {}
    realm = page.view["forces"]["theatres"]["0"] | {"staffed": True}
    page.order({"kind": "set_theatre", "number": 0, "theatre": realm})
    for _ in range(12):
        page.view = patch(page.view, call("delegate")["delta"])
        page.order(
            {"kind": "set_posture", "units": [unit_of(page.view, "scout")["id"]], "posture": None}
        )
        assert call("delegate")["delta"] == {}
        page.end_turn()
    assert len(page.view["forces"]["cities"]) > 2
    assert Match.load(page.autosave(), verify=True).turn == 13


def test_a_replay_has_the_staffs_reports_but_only_once_the_game_is_over():
    page = FakeClient(last_turn=3)
    page.end_turn()
    assert call("recall", turn=0, viewer=1)["moment"] is None
    page.end_turn()
    page.end_turn()
    open_save(page.autosave())
    reports = [call("recall", turn=turn, viewer=1)["moment"]["report"] for turn in range(4)]
    assert [each and each["turn"] for each in reports] == [1, 2, 3, None]
    assert reports[0]["operations"][0]["project"] == "offensive"
    assert call("recall", turn=1, viewer=0)["moment"]["report"] is None
