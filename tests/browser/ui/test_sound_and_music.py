"""The sounds and the music, measured in Chromium, and the settings that control them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import moment_scenes
from game_driver import BrowserPlayer
from page_waits import wait_until
from tools.site.esbuild_bundle import esbuild

RENDERER = Path(__file__).parents[1] / "support" / "render_audio.ts"

#: Counts the page's audio contexts and the notes that it starts.
COUNT_NOTES = """
  Object.assign(window, { contexts: 0, notes: 0 });
  window.AudioContext = class extends AudioContext { constructor() { super(); contexts++; } };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (time) { notes++; start.call(this, time); };
"""
#: The preferences as release 0.1.0 stored them.
OLD_PREFERENCES = """localStorage["everylastcity preferences"] ??= JSON.stringify({
  theme: "dark", speed: 2, cycle: false, hints: false, coach: false, coached: [], sound: false,
  motion: "system", text: 1, keys: {}, learnt: [],
})"""
#: This is longer than any bar.
BAR_MS = 4000


@pytest.fixture
def renderer(page, tmp_path):
    esbuild(entryPoints=[RENDERER], outfile=tmp_path / "renderer.js", format="iife")
    page.evaluate((tmp_path / "renderer.js").read_text("utf-8") + ";0")
    return page


def test_every_sound_is_audible_does_not_clip_and_dies_away(renderer):
    names = renderer.evaluate("names")
    for name in names["sounds"] + names["moments"]:
        level = renderer.evaluate("(name) => renderSound(name).then(measure)", name)
        assert (-16 if name in names["moments"] else -40) < level["peak"] < -1, name
        assert level["end"] < -70, name


def test_the_music_is_quiet_and_even_in_every_mood(renderer):
    for mood in renderer.evaluate("names.moods"):
        level = renderer.evaluate("(mood) => renderMusic(mood, 20).then(measure)", mood)
        assert level["peak"] < -14, mood
        assert -39 < level["mean"] < -29, mood


def test_old_preferences_gain_two_volumes_and_mute_silences_both(new_context, server):
    page = new_context(audio=True).new_page()
    page.add_init_script(COUNT_NOTES + OLD_PREFERENCES)
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.open_scene(moment_scenes.capital())
    player.press("Menu")
    player.press("Settings")
    music, sounds = (page.get_by_role("slider", name=f"{n} volume") for n in ("Music", "Sounds"))
    expect(music).to_have_value("70")
    sounds.press("ArrowLeft")
    expect(sounds).to_have_attribute("aria-valuetext", "95%")
    assert page.evaluate("contexts") == 0

    page.get_by_role("checkbox", name="Sound").check()
    wait_until(page, "() => notes > 10")
    music.press("Home")
    expect(music).to_have_attribute("aria-valuetext", "Off")
    heard = page.evaluate("notes")
    page.wait_for_timeout(BAR_MS)
    assert page.evaluate("notes") == heard
    sounds.press("ArrowLeft")
    wait_until(page, "(heard) => notes > heard", heard)
    stored = page.evaluate("JSON.parse(localStorage['everylastcity preferences'])")
    assert (stored["musicVolume"], stored["soundVolume"], stored["theme"]) == (0, 90, "dark")
