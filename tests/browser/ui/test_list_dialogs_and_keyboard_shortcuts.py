"""List dialogs, batch orders, Play on, keyboard shortcuts and the rulebook."""

import re

from playwright.sync_api import expect

from ascii_scenes import scene

REALM = """
    {I} . . (R) . . . . . .
     . S . . . . . [*] . .
    [R] . A . . . . . . (b)
"""


def names_in(page):
    return page.get_by_role("rowheader").all_inner_texts()


def test_lists_sort_and_order_many_at_once(player, page):
    player.show_every_control()
    player.open_scene(scene(REALM))
    player.press("Lists")
    assert names_in(page) == ["City 0", "City 3", "City 20"]
    dialog = page.get_by_role("dialog")
    for order in (["City 3", "City 20", "City 0"], ["City 0", "City 20", "City 3"]):
        dialog.get_by_role("button", name="Works").click()
        expect(page.get_by_role("rowheader")).to_have_text(order)
    page.get_by_label("Tick all").check()
    page.get_by_label("What to build").select_option(label="Cadre, 150 Works")
    orders = player.orders_staged_by(lambda: player.press("Build in all of them"))
    assert {order["city"] for order in orders} == {0, 20}
    expect(dialog).to_contain_text("2 cities will build Cadre. City 3: Needs a City")

    player.choose("Units")
    page.get_by_label("Tick all").check()
    page.get_by_label("Tick Scout").uncheck()
    player.press("Select them")
    player.press("Lists")
    player.choose("Other cities")
    expect(page.get_by_role("row", name="City 17")).to_contain_text("8 hexes east")
    (order,) = player.orders_staged_by(lambda: player.press("Send the selection to City 17"))
    assert (len(order["units"]), order["posture"]) == (2, {"kind": "take", "city": 17})
    for left in (2, 0):
        player.orders_staged_by(lambda: player.press("Undo"))
        assert len(player.position()["orders"]) == left


def test_play_on_stops_when_a_unit_has_done_its_job_and_the_turn_can_be_read(player, page):
    player.show_every_control()
    player.open_scene(scene("(I) . . . . . . . . . ~ ~ ~ ~ ~ ~ (b)").move("I", 8))
    player.press("Play on")
    expect(page.get_by_role("log", name="News")).to_contain_text("Turn 5")
    expect(player.selection).to_contain_text("Infantry")
    expect(player.button("Play on")).to_be_visible()
    assert player.turn == 5
    player.press("Read the last turn")
    expect(page.get_by_role("dialog")).to_contain_text("Your Infantry moved 2 hexes east")


def test_a_key_can_be_changed_and_the_cursor_is_told_in_words(player, page):
    player.open_scene(scene("(I) % i . . . . (b)"))
    expect(player.selection).to_be_visible()
    page.keyboard.press("?")
    player.press("Defend: D")
    page.keyboard.press("e")
    expect(page.get_by_role("dialog")).to_contain_text("E no longer means “Explore”.")
    page.keyboard.press("Escape")
    page.reload()
    player.await_turn(1)
    player.button("Defend").hover()
    expect(page.locator(".hover-hint kbd")).to_have_text("E")
    (order,) = player.orders_staged_by(lambda: page.keyboard.press("e"))
    assert order["posture"]["kind"] == "defend"

    cursor = page.get_by_role("log", name="The cursor")
    page.keyboard.press("ArrowRight")
    expect(cursor).to_have_text("Forest. 1 hex east")
    page.keyboard.press("o")
    expect(cursor).to_have_text("Plains. Enemy Infantry. 2 hexes east")
    expect(player.map).to_be_focused()
    page.keyboard.press("w")
    expect(page.get_by_role("list", name="Threat legend")).to_be_visible()


def test_a_term_and_a_search_both_lead_into_the_rules(player, page):
    player.show_every_control()
    player.open_scene(scene("(I) . . . . . . (b)"))
    player.selection.get_by_role("button", name="Disorder").click()
    player.press("Read the rules")
    expect(page.get_by_role("heading", name="Giving ground")).to_be_in_viewport()
    page.get_by_label("Search the rules").fill("paratroop drop")
    page.get_by_role("button", name=re.compile("^The air · Paratroops")).first.click()
    expect(page.locator(".link-target")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Paratroops")).to_be_attached()
