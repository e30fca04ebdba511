"""The Dispatch's front page: its headline, decisions and battles, and that it fits."""

import re

import pytest
from playwright.sync_api import expect

from ascii_scenes import BLUE, HOLD, RED, scene
from desktop_and_phone import keep_picture
from dispatch_driver import all_news, front_page, press
from everylastcity.protocol.orders import SetPosture
from everylastcity.protocol.postures import Hunt
from game_driver import open_scene_in_new_profile

SCREENS = {
    "laptop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
}

#: Returns each box, from the page up, that scrolls or is partly off the screen.
_OVERFLOWS = """(page) => {
  const found = [];
  for (let box = page; box !== document.body; box = box.parentElement) {
    const { top, bottom, left, right } = box.getBoundingClientRect();
    const clips = getComputedStyle(box).overflow !== "visible";
    const scrolls = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    const off = top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
    if (off || (clips && scrolls)) found.push(box.className);
  }
  return found;
}"""


def long_front():
    """Return two armies that face each other along 36 rows, each unit hunting the nearest enemy."""
    plain, with_cities = ". . G IA I ia i gg . .", "(M) . G IA I ia i gg . (m)"
    weak = {f"{letter}{n}": {"strength": 15} for letter in "Ii" for n in range(2, 72, 8)}
    rows = [with_cities if row % 6 == 2 else plain for row in range(36)]
    drawn = scene("\n".join(rows), **weak)
    distance = drawn.game.world.grid.distance
    for seat in (RED, BLUE):
        view = drawn.view(seat)
        enemies = view.knowledge.contacts.values()
        for unit in (each for each in view.forces.units.values() if each.stance):
            quarry = min(enemies, key=lambda each, unit=unit: distance(each.tile, unit.tile))
            drawn.order(SetPosture((unit.id,), Hunt(quarry.id)), seat)
    return drawn


@pytest.mark.parametrize("screen", SCREENS)
def test_a_turn_with_300_units_fits_without_scrolling(new_context, server, screen):
    drawn = long_front()
    assert len(list(drawn.game.state.units())) >= 300
    player = open_scene_in_new_profile(drawn, new_context, server, **SCREENS[screen])
    player.end_turn()
    assert sum(event["kind"] == "fought" for event in player.position()["seat"]["events"]) > 150

    page = front_page(player)
    keep_picture(player.page, f"front-page-{screen}")
    expect(page.locator(".top-story")).to_contain_text(re.compile(r"You lost \d+ units in"))
    decisions = page.get_by_role("list", name="To decide").get_by_role("button")
    cards = page.get_by_role("list", name="Battles").get_by_role("button")
    more = page.get_by_role("button", name=re.compile("more battles"))
    for part in (decisions.first, cards.first, more, page.locator('[data-opens="news"]')):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(_OVERFLOWS) == []
    assert page.bounding_box()["height"] <= 400
    least = 44 if player.touch else 24
    assert all(each.bounding_box()["height"] >= least for each in page.locator("button").all())

    battles = cards.count() + int(more.inner_text().split()[0])
    more.press("Enter")
    expect(cards).to_have_count(battles)
    player.page.keyboard.press("Enter")
    expect(more).to_be_focused()
    press(player, cards.first)
    expect(page.get_by_role("heading", name="Last turn")).to_be_visible()
    press(player, page.get_by_role("button", name="Back", exact=True))
    press(player, decisions.first)
    expect(player.selection).to_be_visible()


def test_a_battle_keeps_its_name_and_totals_over_turns_and_a_reload(new_context, server):
    drawn = scene("(M) . . . . . H h (m)", h=HOLD).hunt("H", "h")
    player = open_scene_in_new_profile(drawn, new_context, server)
    player.end_turn()
    card = front_page(player).get_by_role("button", name="Battle of City 8")
    first = 100 - player.position()["seat"]["forces"]["units"][str(drawn["H"].id)]["strength"]
    expect(card).to_contain_text(f"You lost {first} strength")
    expect(player.page.get_by_role("log", name="News")).to_contain_text("Battle of City 8")

    player.end_turn()
    expect(card).to_contain_text("Over 2 turns")
    told = card.text_content()
    player.page.reload()
    player.await_turn(3)
    expect(card).to_have_text(told)
    card.click()
    expect(player.dispatch).to_contain_text(f"Turn 1: you lost {first},")
    player.press("Show on the map")
    expect(player.selection).to_contain_text("Heavy Armour")


def test_every_line_about_a_shelled_unit_selects_it(new_context, server):
    drawn = scene("(M) . . . . S . g . (m)").hunt("g", "S")
    player = open_scene_in_new_profile(drawn, new_context, server)
    player.end_turn()

    def selects_it(line):
        line.click()
        expect(player.selection.get_by_role("heading", name="Scout")).to_be_visible()
        player.page.keyboard.press("Escape")
        expect(player.selection).to_be_hidden()

    selects_it(front_page(player).locator(".top-story"))
    front_page(player).get_by_role("button", name="Battle of").click()
    selects_it(player.dispatch.get_by_role("button", name="shelled your Scout"))
    front_page(player)
    player.press("Read the last turn")
    selects_it(player.page.get_by_role("dialog").get_by_role("button", name="shelled your Scout"))


def test_a_decision_leads_to_its_unit_and_goes_once_it_is_made(new_context, server):
    drawn = scene("(M) . . . . . . . . . S . . h . (m)", S={"strength": 5}).move("h", 12)
    player = open_scene_in_new_profile(drawn, new_context, server)
    player.end_turn()
    decision = front_page(player).get_by_role("button", name="Scout could be destroyed")
    news = player.page.get_by_role("log", name="News")
    expect(news).to_contain_text("Scout could be destroyed")
    spoken = news.text_content()
    decision.click()
    player.orders_staged_by(lambda: player.click(6, button="right"))
    front_page(player)
    expect(decision).to_have_count(0)
    expect(news).to_have_text(spoken)


def test_a_capture_leads_and_the_rest_of_the_news_opens_on_request(new_context, server):
    drawn = scene("(M) . . I (l) . . . . (m)").take("I", 4)
    player = open_scene_in_new_profile(drawn, new_context, server)
    player.end_turn()
    expect(front_page(player).locator(".top-story")).to_contain_text("City 4 is yours")
    line = all_news(player).get_by_role("button", name="Enemy Fighter")
    expect(line).to_have_text("Enemy Fighter was caught on the ground at City 4")
