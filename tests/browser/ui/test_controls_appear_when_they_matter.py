"""The first turn has few controls, the rest come as they matter, and a setting shows them all."""

from playwright.sync_api import expect

from ascii_scenes import scene

LATER = ("Realm", "Lists", "Economy", "Supply overlay", "Threats overlay", "Disband", "Play on")


def test_the_first_turn_is_calm_unless_every_control_is_asked_for(player):
    player.press("Quick game")
    player.await_turn(1)
    expect(player.button("Explore")).to_be_visible()
    assert [name for name in LATER if player.button(name).count()] == []
    expect(player.selection.get_by_role("radio")).to_have_count(0)
    bars = player.page.locator(".scoreboard .entry")
    expect(bars).to_contain_text(["You: Azure League", "Crimson Crown"])

    player.press("Details")
    expect(player.button("Disband")).to_be_visible()
    player.press("Details")

    player.press("Menu")
    player.press("Settings")
    player.page.get_by_label("Show every control from the first turn").check()
    player.press("Close")
    for name in LATER:
        expect(player.button(name)).to_be_visible()


def test_stances_and_the_threat_overlay_come_with_the_first_enemy(player):
    drawn = scene("(R) I . . . . . i . . (b)")
    player.open_scene(drawn.move("I", 4).move("i", 6))
    player.click(1)
    expect(player.button("Details")).to_be_visible()
    expect(player.button("Threats overlay")).to_have_count(0)
    player.end_turn()
    player.end_turn()
    expect(player.button("Threats overlay")).to_be_visible()
    player.page.keyboard.press("Escape")
    player.click(4)
    expect(player.selection.get_by_role("radio", name="Assault")).to_be_attached()
