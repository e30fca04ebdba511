"""Units that are held up, in the Dispatch and on the Order Board, and a Doctrine's Industry."""

import pytest
from playwright.sync_api import expect

from ascii_scenes import scene
from desktop_and_phone import SCREENS, keep_picture
from dispatch_driver import front_page
from everylastcity.protocol.postures import Invade
from game_driver import open_scene_in_new_profile

#: A loaded Transport would pass Blue's Destroyer. Three islands have no ship.
DRAWING = """
    {M}   ~TII ~ ~ ~     ~ ~ ~ ~    (M) ~ ~y ~ ~ ~ ~ ~ ~ .
     ~    ~    ~ ~ ~     ~ ~ ~ ~    ~   ~ ~  ~ ~ ~ ~ ~ ~ .
    ~     ~    ~ ~ ~     ~ ~ ~ ~    ~   ~ ~  ~ ~ ~ ~ ~ ~ ~
     (MI) ~    ~ ~ (MII) ~ ~ ~ (MA) ~   ~ ~  ~ . . . . . (m)
"""


@pytest.mark.parametrize("screen", SCREENS)
def test_held_up_units_are_reported_by_cause_and_a_doctrine_raises_industry(
    screen, new_context, server
):
    drawn = scene(DRAWING, reflexes=True)
    drawn.post("I I2 T", Invade(18)).post("I3 I4 I5 A", Invade(drawn.at(13, 3)))
    player = open_scene_in_new_profile(drawn, new_context, server, **SCREENS[screen])
    page = player.page
    player.end_turn()
    expect(front_page(player)).to_contain_text("Keeping out of the enemy's reach")
    expect(player.dispatch).to_contain_text("in 3 places")
    keep_picture(page, f"held-up-dispatch-{screen}")
    if screen == "phone":
        player.press("Close the Dispatch")
        player.press("Tools")

    player.press("Realm")
    entries = page.locator('[data-matter="held_up"]')
    expect(entries).to_have_count(2)
    keep_picture(page, f"held-up-board-{screen}")
    entries.get_by_role("button", name="Transport").click()
    expect(player.selection).to_contain_text("Keeping out of the enemy's reach")
    if screen == "phone":
        player.press("Details")
    player.choose("Limits")
    page.get_by_role("checkbox", name="In the enemy's reach").scroll_into_view_if_needed()
    keep_picture(page, f"held-up-limits-{screen}")

    player.press("Menu")
    page.get_by_role("dialog").get_by_role("button", name="Economy", exact=True).click()
    player.choose("Doctrines")
    steel = page.get_by_role("region", name="Steel")
    player.choose("3", steel)
    expect(steel.get_by_role("radio", name="3", exact=True)).to_be_checked()
    keep_picture(page, f"doctrine-industry-{screen}")
    player.press("Close")
    player.end_turn()
    assert player.position()["seat"]["forces"]["doctrines"]["2"]["industry"] == 3
