"""The map stays still under a click, and a click selects or orders as the player meant."""

import re

import pytest
from playwright.sync_api import expect

from ascii_scenes import DUG_IN, scene
from desktop_and_phone import keep_picture
from everylastcity.protocol.orders import Enlist, SetFormation
from everylastcity.protocol.unit_standing_orders import Formation
from game_driver import BrowserPlayer, open_scene_in_new_profile

LAPTOP = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
ON_BOTH = pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])


def field(*rows, width=40):
    """Return a drawing of a wide plain, with `rows` in the middle of it."""
    cells = [["."] * 10 + row.split() for row in (*[""] * 7, *rows, *[""] * 7)]
    cells = [row + ["."] * (width - len(row)) for row in cells]
    cells[-1][-1] = "(b)"
    return "\n".join(" " * (n % 2) + " ".join(row) for n, row in enumerate(cells))


def open_with_automatic_selection(drawn, new_context, server, screen):
    page = new_context(**screen).new_page()
    page.add_init_script(
        "localStorage['everylastcity preferences'] = JSON.stringify({hints: false, coach: false})"
    )
    page.goto(server.url)
    player = BrowserPlayer(page, touch="has_touch" in screen)
    player.open_scene(drawn)
    expect(player.button("Wait")).to_be_visible()
    return player


def heading(player):
    return player.selection.get_by_role("heading", level=3).first


def drag_hex_to(player, tile, point):
    for _ in range(12):
        x, y = player.screen_point(tile)
        pull = [max(-200, min(200, gap)) for gap in (point[0] - x, point[1] - y)]
        if max(map(abs, pull)) < 12:
            return
        player.drag((640, 400), (640 + pull[0], 400 + pull[1]))


def test_no_click_on_the_map_moves_it(new_context, server):
    drawn = scene(field("(R) I . S" + " ." * 22 + " A"))
    player = open_with_automatic_selection(drawn, new_context, server, LAPTOP)
    camera = player.camera()
    player.orders_staged_by(lambda: player.click(drawn.at(11, 9)))
    expect(heading(player)).to_contain_text("Scout")
    assert player.camera() == camera
    player.orders_staged_by(lambda: player.click(drawn.at(13, 9)))
    expect(player.page.get_by_role("status", name="Last order")).to_contain_text("1 idle unit")
    assert player.camera() == camera

    for place in ((1255, 400), (150, 130), (640, 785)):
        drag_hex_to(player, drawn["S"].tile, place)
        camera = player.camera()
        player.page.mouse.click(*player.screen_point(drawn["S"].tile))
        expect(heading(player)).to_contain_text("Scout")
        assert player.camera() == camera, place
        player.press("Clear the selection")

    player.press("Next idle")
    expect(heading(player)).to_contain_text("Armour")
    assert 0 < player.screen_point(drawn["A"].tile)[0] < 1280


@ON_BOTH
def test_a_click_on_ones_own_unit_is_no_order_for_units_that_the_game_selected(
    new_context, server, screen
):
    drawn = scene(field("(R) I ~T"))
    player = open_with_automatic_selection(drawn, new_context, server, screen)
    expect(heading(player)).to_contain_text("Infantry")
    player.click(drawn["T"].tile)
    expect(heading(player)).to_contain_text("Transport")
    assert player.position()["orders"] == []
    keep_picture(player.page, f"send-offer-{player.touch}")
    (order,) = player.orders_staged_by(lambda: player.press("Send"))
    assert (order["units"], order["posture"]["kind"]) == ([*drawn.ids("I")], "embark")


@ON_BOTH
def test_a_click_on_a_flag_selects_its_formation(new_context, server, screen):
    drawn = scene(field("(R) S . . II"))
    drawn.order(SetFormation(0, Formation("The Wardens"))).order(Enlist(drawn.ids("I I2"), 0))
    player = open_with_automatic_selection(drawn, new_context, server, screen)
    for _ in range(2):
        (x, y), zoom = player.point_of(drawn["I"].tile), player.camera()[2]
        press = player.page.touchscreen.tap if player.touch else player.page.mouse.click
        press(x, y - 0.8 * zoom - 12)
        expect(heading(player)).to_contain_text("The Wardens")
        expect(player.preview).to_have_count(0)
    assert [order["kind"] for order in player.position()["orders"]] == ["set_formation", "enlist"]


def test_a_click_on_ones_town_sends_the_chosen_unit_and_the_town_is_one_press_away(
    new_context, server
):
    drawn = scene(field("(R) . . I"))
    town, unit = drawn.at(10, 7), drawn["I"].tile
    player = open_with_automatic_selection(drawn, new_context, server, LAPTOP)
    builds = player.button("Build Scout")
    player.click_town(town)
    expect(builds).to_be_visible()
    expect(player.button("Send")).to_be_visible()
    player.click(unit)
    (order,) = player.orders_staged_by(lambda: player.click_town(town))
    assert order["posture"]["waypoints"] == [town]
    expect(player.button("Undo and open")).to_be_visible()
    keep_picture(player.page, "open-offer")
    player.orders_staged_by(lambda: player.press("Undo and open"))
    expect(builds).to_be_visible()
    assert player.position()["orders"] == []


@ON_BOTH
def test_a_flight_warns_of_flak_and_says_when_it_was_turned_back(new_context, server, screen):
    drawn = scene(field("(O) . . S fff . . ."), O={"disorder": 30})
    player = open_scene_in_new_profile(drawn, new_context, server, **screen)
    player.page.keyboard.press("n")
    player.press("Strike")
    target = drawn.at(17, 7)
    prompt = player.page.get_by_role("status").filter(has_text="Choose where to strike")
    box = prompt.bounding_box()
    if not player.touch:
        player.point_at(target)
        expect(player.preview).to_be_visible()
        player.page.mouse.move(box["x"] + 20, box["y"] + 10, steps=25)
        player.page.mouse.click(box["x"] + 20, box["y"] + 10)
    assert prompt.bounding_box() == box
    player.press("Cancel")
    assert player.position()["orders"] == []

    player.click(target) if player.touch else player.point_at(target)
    expect(player.preview).to_contain_text("within reach of enemy Flak ×3")
    keep_picture(player.page, f"flak-{player.touch}")
    player.orders_staged_by(
        lambda: player.press("Confirm") if player.touch else player.click(target)
    )
    player.end_turn()
    if player.touch:
        player.dispatch.get_by_role("button", expanded=False).tap()
    expect(
        player.page.get_by_role("button", name=re.compile("Bomber turned back by Flak"))
    ).to_be_visible()
    keep_picture(player.page, f"turned-back-{player.touch}")


def test_the_odds_give_one_verdict_and_never_cover_their_target(new_context, server):
    drawn = scene(field("(R) III i"), i=DUG_IN)
    player, target = (
        open_scene_in_new_profile(drawn, new_context, server, **LAPTOP),
        drawn["i"].tile,
    )
    player.press("All idle")
    for place in ((420, 300), (900, 380), (1100, 250)):
        drag_hex_to(player, target, place)
        x, y = player.screen_point(target)
        player.page.mouse.move(x, y)
        expect(player.preview).to_contain_text("Chance to win the hex in that turn")
        expect(player.preview).not_to_contain_text("They hold")
        box = player.preview.bounding_box()
        assert not box["x"] - 60 < x < box["x"] + box["width"] + 60
    keep_picture(player.page, "odds-left")


@ON_BOTH
def test_an_attack_that_will_take_some_turns_says_how_many(new_context, server, screen):
    drawn = scene(field("(R) II [**]"))
    player = open_scene_in_new_profile(drawn, new_context, server, **screen)
    player.press("All idle")
    point = player.screen_point(drawn.at(12, 7))
    (player.page.touchscreen.tap if screen is PHONE else player.page.mouse.move)(*point)
    expect(player.preview).to_contain_text("Kept up, it should finish them in about 2 turns")
    keep_picture(player.page, f"sustained-{screen['viewport']['width']}")


def test_a_unit_that_keeps_out_of_reach_can_be_told_to_go_anyway(new_context, server):
    drawn = scene(f"(R) {'~ ' * 8} ~y (M) (b)\n ~V {'~ ' * 11}", reflexes=True)
    player = open_scene_in_new_profile(drawn, new_context, server, **LAPTOP)
    player.click(drawn["V"].tile)
    player.orders_staged_by(lambda: player.click(drawn.at(5, 1)))
    player.page.keyboard.press("Escape")
    player.click(drawn["V"].tile)
    expect(player.selection).to_contain_text("It will stop short")
    keep_picture(player.page, "go-anyway")
    player.orders_staged_by(lambda: player.press("Go anyway"))
    expect(player.button("Go anyway")).to_have_count(0)


@ON_BOTH
def test_a_crossing_shows_its_pickup_and_warns_of_troops_left_ashore(new_context, server, screen):
    drawn = scene(
        """
        .   .    ~  ~ ~ . . (b)
         (R) III  ~T ~ ~ . . .
        .   .    SS ~ ~ . . .
        """
    )
    player = open_scene_in_new_profile(drawn, new_context, server, **screen)
    point = player.click if player.touch else player.point_at
    board = player.selection.get_by_role("button", name="Board Transport")

    def select_all(name):
        for _ in range(2):
            player.page.keyboard.press("Escape")
        player.click(drawn[name].tile)
        player.press("All")

    select_all("I")
    expect(player.button("Invade")).to_be_visible()
    point(drawn.at(5, 1))
    expect(player.preview).to_contain_text(re.compile("Boarding (near|at) "))
    keep_picture(player.page, f"pickup-{player.touch}")
    select_all("S")
    player.orders_staged_by(board.click)
    select_all("I")
    expect(board).to_contain_text(re.compile("takes [0-2] of these 3"))
    keep_picture(player.page, f"board-{player.touch}")
    player.press("Clear the selection")
    player.click(drawn["T"].tile)
    point(drawn.at(4, 0))
    expect(player.preview).to_contain_text("Not yet aboard: Scout ×2")
