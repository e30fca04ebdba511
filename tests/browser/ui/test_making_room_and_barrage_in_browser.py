"""A unit that makes room is reported, and a preview tells of a barrage."""

import pytest
from playwright.sync_api import expect

from ascii_scenes import scene
from desktop_and_phone import SCREENS, keep_picture
from dispatch_driver import all_news
from game_driver import open_scene_in_new_profile


@pytest.mark.parametrize("screen", SCREENS)
def test_an_idle_unit_makes_room_for_an_attack_and_the_dispatch_says_so(
    screen, new_context, server
):
    drawn = scene("{M} . H SSS [ii] . (m)").take("H", 4)
    player = open_scene_in_new_profile(drawn, new_context, server, **SCREENS[screen])
    player.end_turn()
    expect(all_news(player)).to_contain_text("Making room")
    keep_picture(player.page, f"making-room-{screen}")


def test_the_preview_of_a_barrage_tells_of_the_other_defenders(new_context, server):
    player = open_scene_in_new_profile(scene("{M} . K I iii . (m)"), new_context, server)
    player.click(2)
    player.point_at(4)
    expect(player.page.get_by_text("disorder to 2 other defenders")).to_be_visible()
    keep_picture(player.page, "barrage")
