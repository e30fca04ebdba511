"""The review after a game, and the other ways on from the end screen and the replay."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser_launchers import tab_of
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.formats.save.save_file import load, save
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.protocol.orders import Concede
from everylastcity.session.session import Session, scenario_setup
from lesson_driver import LessonFollower
from link_game_driver import LinkPlayer

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1000, "height": 700}}
DUEL = Setup("skirmish", "pangaea", 3, (SeatSetup("Ada", "captain"), SeatSetup("Bo", "captain")))
CUT_OFF = """(bar) => [bar, ...bar.querySelectorAll("*")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 1
    || (each.matches("p") && each.scrollWidth > each.clientWidth + 1))
  .map((each) => each.outerHTML.slice(0, 80))"""


def conceded_game(turns, setup=DUEL, people=(0,)):
    """Return a file of a game that the computer played, until people took over and conceded."""
    session = Session.start(setup, secret=7)
    for _ in range(turns):
        session.play_ais()
    for seat in people:
        session.set_player(seat, "human")
    session.play_ais()
    for seat in people:
        session.submit(seat, [] if seat else [Concede()])
    return {"name": "Duel.json", "mimeType": "text/json", "buffer": save(session)}


@pytest.fixture(scope="module")
def long_game():
    return conceded_game(35)


def opened(new_context, server, file, **screen):
    page = new_context(**screen).new_page()
    page.goto(server.url)
    player = LinkPlayer(page, touch="has_touch" in screen)
    player.open_file(file)
    return player


def test_a_game_is_reviewed_by_keyboard_and_tried_again(player, page, long_game):
    player.open_file(long_game)
    expect(page.locator(".ending .buttons button").first).to_have_text("Review the game")
    player.press("Review the game")
    swings = page.get_by_role("list", name="Where it swung").get_by_role("button")
    expect(swings).to_have_count(3)
    turns = [int(re.search(r"Turn (\d+)", text)[1]) for text in swings.all_inner_texts()]
    assert min(turns[1] - turns[0], turns[2] - turns[1]) >= 5

    swings.first.press("Enter")
    shown = page.get_by_role("region", name=f"Turn {turns[0]}", exact=True)
    expect(shown).to_contain_text(swings.first.locator("small").inner_text())
    expect(shown.locator("canvas[data-drawn]")).to_have_count(3)
    for side in ("Your orders", "The Staff's orders"):
        expect(shown.get_by_role("region", name=side).get_by_role("listitem").first).to_be_visible()

    graph = page.get_by_role("slider", name="Turn to review")
    graph.press("ArrowRight")
    expect(page.get_by_role("region", name=f"Turn {turns[0] + 1}", exact=True)).to_be_visible()
    graph.press("ArrowLeft")
    spoken = rf"After turn {turns[0]}: You (\d+)%, Bo (\d+)%. The game swung here"
    expect(graph).to_have_attribute("aria-valuetext", re.compile(spoken))

    player.press("See it in the replay")
    expect(page.locator("[data-shown]")).to_have_attribute("data-shown", str(turns[0]))
    page.keyboard.press("Escape")
    expect(swings.first).to_have_attribute("aria-pressed", "true")

    player.press("Try again from here")
    player.await_turn(turns[0])
    for button in ("Menu", "Save and go to the title", "Saved games"):
        player.press(button)
    names = page.get_by_label("Name")
    expect(names).to_have_count(2)
    fork, original = (each.input_value() for each in names.all())
    assert fork == f"{original}, from turn {turns[0]}"


def test_on_a_phone_a_tap_on_the_graph_chooses_a_turn(new_context, server, long_game):
    player = opened(new_context, server, long_game, **PHONE)
    page = player.page
    player.press("Review the game")
    swings = page.get_by_role("list", name="Where it swung").get_by_role("button")
    expect(swings).to_have_count(3)
    for index in (1, 0):
        mark = page.locator(".chance-plot .swing-number").nth(index).bounding_box()
        page.touchscreen.tap(mark["x"] + mark["width"] / 2 + 4, mark["y"] + mark["height"] / 2)
        expect(swings.nth(index)).to_have_attribute("aria-pressed", "true")
    expect(player.button("Try again from here")).to_be_in_viewport(ratio=1)
    player.choose("The Staff's orders")
    expect(page.get_by_role("img", name="The Staff's orders")).to_be_in_viewport(ratio=0.5)


def test_a_hot_seat_game_is_reviewed_through_either_persons_eyes(player, page):
    player.open_file(conceded_game(0, people=(0, 1)))
    player.press("Review the game")
    shown = page.get_by_role("region", name="Turn 1", exact=True)
    expect(shown).to_contain_text("Ada conceded.")
    expect(shown.get_by_role("region", name="Orders of Ada")).to_contain_text("Conceding the game")
    page.get_by_label("Through the eyes of").select_option(label="Bo")
    expect(shown.get_by_role("region", name="Orders of Bo")).to_contain_text("No orders")
    expect(shown.get_by_role("heading").first).to_contain_text("100%")
    player.press("Try again from here")
    expect(player.button("I am Bo")).to_be_visible()


@pytest.mark.parametrize("screen", [PHONE, DESK], ids=["phone", "desk"])
def test_the_longest_names_stay_within_the_review_and_the_replay(new_context, server, screen):
    seats = tuple(SeatSetup(letter * 40, "captain") for letter in "WM")
    player = opened(new_context, server, conceded_game(2, replace(DUEL, seats=seats)), **screen)
    page = player.page
    player.press("Review the game")
    expect(page.locator(".reviewed-turn canvas").first).to_be_visible()
    assert page.locator(".game-review").evaluate(CUT_OFF) == []
    player.press("See it in the replay")
    page.get_by_label("Seen by").select_option(label="M" * 40)
    assert page.locator(".replay > header").evaluate(CUT_OFF) == []


def test_play_again_keeps_the_terms_on_a_new_map(player, tmp_path):
    seats = SeatSetup("Ada", "cadet"), SeatSetup("Bo", "colonel")
    terms = Setup("skirmish", "highlands", 3, seats, last_turn=33, tracks=("conquest", "verdict"))
    player.open_file(conceded_game(0, terms))
    player.press("Play again")
    player.press("Start")
    player.await_turn(1)
    player.export(file := tmp_path / "again.json.gz")
    again = load(file.read_bytes()).game.setup
    assert again.seed != terms.seed
    assert replace(again, seed=terms.seed, seats=seats) == terms
    assert (again.seats[0].name, again.seats[1].player) == ("Ada", "colonel")


def test_play_again_starts_a_scenario_again(player, page):
    scenario = next(iter(standard_scenarios().values()))
    player.open_file(conceded_game(0, scenario_setup(scenario, ["captain", "captain"])))
    player.press("Play again")
    expect(page.get_by_role("dialog")).to_have_count(0)
    player.await_turn(1)


def test_a_challenge_says_its_last_turn_and_is_offered_again_afterwards(player, page):
    player.open_file(conceded_game(0, replace(DUEL, last_turn=15)))
    player.press("Challenge a friend")
    link = LinkPlayer(page).link("Challenge")
    page.keyboard.press("Escape")
    LinkPlayer(page).follow(link)
    expect(page.get_by_role("dialog", name="A challenge")).to_contain_text("The last turn is 15.")
    player.press("Accept")
    player.await_turn(1)
    LinkPlayer(page).concede()
    LinkPlayer(page).skip_playback(player.button("Play again"))
    player.press("Play again")
    expect(page.get_by_role("dialog", name="A challenge")).to_contain_text("The last turn is 15.")


class EnoughPlayedError(Exception):
    """Stops a lesson's follower."""


def test_playing_on_from_a_lessons_replay_keeps_the_lessons_step(player, page):
    follower, steps = LessonFollower(tab_of(page)), {}

    def watch(screen):
        if screen["step"]:
            steps.setdefault(player.turn, screen["step"].splitlines()[0])
        if len(follower.steps) > 5 and len(steps) > 3:
            raise EnoughPlayedError

    follower.choose_fastest_playback()
    with pytest.raises(EnoughPlayedError):
        follower.play_lesson("First steps", watch)
    turn = max(steps)
    assert steps[turn] != steps[1]
    for button in ("Menu", "Replay"):
        player.press(button)
    player.scrub(turn - 1)
    player.press("Play on from here")
    player.await_turn(turn)
    expect(page.get_by_role("region", name="Lesson")).to_contain_text(steps[turn])
