"""A new player's first minutes, and the lessons in every engine and with every kind of input."""

import os

import pytest
from playwright.sync_api import expect

from browser_launchers import open_tab, tab_of
from game_driver import BrowserPlayer
from lesson_driver import KeyboardLessonFollower, LessonFollower

SOAK = os.environ.get("ELC_SOAK") == "1"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LESSONS = ("First steps", "The long road", "The pocket", "The narrow sea", "The return")
FAST = """localStorage["everylastcity preferences"] = '{"speed": 4}'"""


def lessons(*usual):
    return pytest.mark.parametrize("lesson", LESSONS if SOAK else usual)


def test_a_first_order_takes_two_clicks(player):
    player.press("Quick game")
    player.await_turn(1)
    expect(player.page.get_by_label("Hint", exact=True)).to_contain_text(
        "is yours for the taking. Click it"
    )
    camera = player.camera()
    (order,) = player.orders_staged_by(lambda: player.click(player.objective()))
    assert (order["posture"]["kind"], player.camera()[2]) == ("take", camera[2])


def test_the_first_game_is_won_by_doing_what_it_says_and_shows_one_thing_at_a_time(player, page):
    follower, shown = LessonFollower(tab_of(page)), {}

    def watch(screen):
        assert not player.button("Export a copy").count(), "a notice covers the lesson"
        for name in ("Play on", "Supply overlay", "Realm"):
            if screen["step"] and player.button(name).count():
                shown.setdefault(name, screen["step"].splitlines()[0])

    follower.choose_fastest_playback()
    assert follower.play_lesson("First steps", watch) == "Victory"
    assert len(follower.steps) == 9
    assert list(shown.values()) == ["Give it time", "Keep to your supply", "Take every last city"]

    player.button("Next lesson").dblclick()
    card = page.get_by_role("region", name="Lesson")
    player.press("Supply overlay")
    expect(card).to_contain_text("Send the Depots ahead")
    player.await_save()
    page.reload()
    expect(card).to_contain_text("Send the Depots ahead")
    player.press("Menu")
    player.press("Save and go to the title")
    player.press("Learn")
    expect(player.button("First steps")).to_contain_text("Won")


@lessons("The pocket")
def test_a_game_is_finished_by_keyboard_and_accessible_names(page, server, lesson):
    page.goto(server.url)
    page.evaluate(FAST)
    page.reload()
    page.evaluate("addEventListener('pointerdown', () => reportError(new Error('a pointer')))")
    follower = KeyboardLessonFollower(tab_of(page), page)
    assert follower.play_lesson(lesson) == "Victory"
    assert any("hexes" in said for said in follower.heard)

    player = BrowserPlayer(page)
    player.button("Play a real game").evaluate("(button) => { button.click(); button.click(); }")
    expect(page.get_by_label("Hint", exact=True)).to_be_visible()
    player.await_turn(1)
    for name in ("Menu", "Save and go to the title", "Saved games"):
        follower.press(name)
    expect(page.locator(".saves li")).to_have_count(2)


@lessons("The narrow sea")
def test_a_game_is_finished_by_touch_on_a_phone(new_context, server, lesson):
    page = new_context(**PHONE).new_page()
    page.goto(server.url)
    follower = LessonFollower(tab_of(page, touch=True))
    follower.choose_fastest_playback()
    assert follower.play_lesson(lesson) == "Victory"
    player = BrowserPlayer(page, touch=True)
    expect(player.button("Begin the campaign")).to_have_count(int(lesson == "The return"))
    player.press("Play a real game")
    expect(page.get_by_label("Hint", exact=True)).to_contain_text("Tap it twice")
    before = player.camera()
    player.press("Show me where")
    assert player.camera() != before


# Without ELC_SOAK, Firefox is covered by its games by link and on a server.
@pytest.mark.parametrize(
    ("engine", "lesson"), [("webkit", "The pocket"), *[("firefox", "The narrow sea")] * SOAK]
)
def test_a_game_is_played_in_another_engine(playwright, server, engine, lesson):
    with open_tab(playwright, engine, server.url) as tab:
        tab.evaluate("() => console.error('planted')")
        follower = LessonFollower(tab)
        follower.choose_fastest_playback()
        assert follower.play_lesson(lesson) == "Victory"
        (planted,) = tab.errors()
    assert "planted" in planted
