"""The arrow at the edge of the map that leads to a danger out of view."""

from playwright.sync_api import expect

from ascii_scenes import scene
from game_driver import open_scene_in_new_profile


def test_the_arrow_names_a_city_that_could_fall_and_leads_to_it(new_context, server):
    drawn = scene("(M) I " + ". " * 30 + "(M) aaa . (m)")
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    player = open_scene_in_new_profile(drawn, new_context, server, **phone)
    pointer = player.page.locator(".danger-pointer")
    expect(pointer).to_have_text("City 32 could fall")
    expect(pointer).to_be_in_viewport(ratio=1)
    pointer.tap()
    expect(pointer).to_have_count(0)
    expect(player.selection).to_contain_text("City 32")
