"""The order card's choice between gathering and attacking at once."""

import pytest
from playwright.sync_api import expect

from ascii_scenes import scene
from desktop_and_phone import keep_picture
from game_driver import open_scene_in_new_profile

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CITY = 9


@pytest.mark.parametrize("touch", [True, False])
def test_a_scattered_group_is_offered_gathering_and_a_click_orders_the_attack_at_once(
    new_context, server, touch
):
    drawn = scene("(M) I . . . I . . I (*) . ~ ~ ~ (m)")
    player = open_scene_in_new_profile(drawn, new_context, server, **(PHONE if touch else {}))
    player.show_every_control()
    player.press("All idle")
    player.click(CITY)
    gather = player.button("Gather, then attack")
    expect(gather).to_contain_class("primary")
    assert len(player.position()["orders"]) == (0 if touch else 1)
    keep_picture(player.page, f"gather-{touch}")
    assert not touch or player.preview.bounding_box()["height"] < 230
    assert gather.evaluate("(button) => button.scrollWidth <= button.clientWidth")
    orders = player.orders_staged_by(gather.tap if touch else gather.click)
    assert [order["stack"][0]["posture"]["kind"] for order in orders[-3:]] == ["take"] * 3
