"""Moments in drawn scenes, played by the real core and watched on the smallest screen."""

import pytest
from playwright.sync_api import expect

import moment_scenes
from ascii_scenes import BLUE, RED
from game_driver import open_scene_in_new_profile

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

CONTROLS_UNDER = """(caption) => {
  const a = caption.getBoundingClientRect();
  return [...document.querySelectorAll(".game button")].filter((control) => {
    const b = control.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).map((control) => control.outerHTML);
}"""


def watch_to_moment(drawn, new_context, server, button="End turn"):
    """Return a player whose playback is paused at its first moment, and the camera before it."""
    player = open_scene_in_new_profile(drawn, new_context, server, **PHONE)
    camera = player.camera()
    player.page.evaluate(moment_scenes.PAUSE_AT_NEXT_MOMENT)
    player.press(button)
    expect(player.page.locator(".moment")).to_be_visible()
    return player, camera


@pytest.mark.parametrize(
    ("drawing", "by", "words"),
    [
        (moment_scenes.capital, RED, "is yours. Your flag flies over the capital of"),
        (moment_scenes.capital, BLUE, "has taken your capital"),
        (moment_scenes.pocket, RED, "The pocket surrenders. 3 units"),
        (moment_scenes.pocket, BLUE, "3 of your units surrender"),
        (moment_scenes.landing, RED, "Your troops are ashore. 3 units"),
        (moment_scenes.landing, BLUE, "Invasion. 3 units"),
    ],
)
def test_a_moment_is_named_and_a_tap_ends_only_the_moment(new_context, server, drawing, by, words):
    player, (*_, zoom) = watch_to_moment(drawing(by), new_context, server)
    page, caption = player.page, player.page.locator(".moment")
    expect(page.locator("#moment-announcement")).to_contain_text(words)
    assert caption.evaluate(CONTROLS_UNDER) == []
    assert player.camera()[2] != pytest.approx(zoom)

    page.touchscreen.tap(180, 300)
    expect(caption).to_have_count(0)
    assert player.camera()[2] == pytest.approx(zoom)
    player.press("Skip")
    expect(player.button("Skip")).to_have_count(0)
    expect(player.selection).to_have_count(0)


@pytest.mark.parametrize(("by", "title"), [(RED, "Victory"), (BLUE, "Defeat")])
def test_the_end_screen_waits_for_the_last_moment(new_context, server, by, title):
    player, _ = watch_to_moment(moment_scenes.ending(by), new_context, server)
    expect(player.page.locator(".moment-title")).to_have_text(title)
    player.camera()
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.page.keyboard.press("Escape")
    expect(player.page.get_by_role("dialog", name=title)).to_be_visible()


def test_a_moment_stops_playing_on(new_context, server):
    player, _ = watch_to_moment(moment_scenes.landing(), new_context, server, "Play on")
    player.await_turn(2)
    player.press("Play")
    expect(player.button("Skip")).to_have_count(0)
    assert player.turn == 2
