"""The screens before a game: setup, settings and the rules."""

import re

import pytest
from playwright.sync_api import expect

from everylastcity.formats.save import save_file
from game_driver import BrowserPlayer


def test_setup_starts_the_game_that_was_asked_for(player, page, tmp_path):
    name = "<b>Ünï</b> & co"
    player.open_setup()
    page.get_by_role("radio", name="2", exact=True).click()
    page.get_by_role("radio", name="Highlands").click()
    page.get_by_label("Your realm").fill(name)
    page.get_by_label("Map number").fill("1e3")
    expect(page.get_by_text("Enter a whole number")).to_be_visible()
    expect(player.button("Start")).to_be_disabled()
    page.get_by_label("Map number").fill(" 42 ")
    expect(page.get_by_role("img", name="A preview of the map")).to_be_visible()
    for option in ("Dominion", "Crown", "Muster", "Simplified rules, with no Manpower"):
        page.get_by_role("checkbox", name=option, exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Muster cannot be played")
    expect(player.button("Start")).to_be_disabled()
    page.get_by_role("checkbox", name="Muster").click()
    page.get_by_label("Works of Crimson Crown").select_option(label="Works 150%")
    page.get_by_role("group", name="Crimson Crown").get_by_role("checkbox").click()
    disclosed = "Crimson Crown has Works 150% and full vision (cheat)."
    expect(page.get_by_text(disclosed)).to_be_in_viewport()
    player.press("Start")
    player.await_turn(1)

    page.keyboard.press("v")
    expect(page.get_by_role("columnheader", name=name)).to_be_visible()
    player.press("Close")
    player.press("Rules")
    expect(page.get_by_role("article")).to_contain_text(disclosed)
    player.press("Close")
    player.press("Menu")
    player.press("Replay")
    expect(page.locator("header")).to_contain_text(disclosed)
    player.press("Back to the game")
    player.export(tmp_path / "game")
    setup = save_file.load((tmp_path / "game").read_bytes()).game.setup
    assert (setup.tier, setup.generator, setup.seed) == ("small", "highlands", 42)
    assert [seat.player for seat in setup.seats] == ["human", "lieutenant", "lieutenant"]
    assert setup.tracks == ("conquest", "capitals", "crown", "verdict")


@pytest.mark.parametrize("screen", [(1280, 720), (360, 640)])
def test_the_cards_and_start_fit_on_one_screen(new_context, server, screen):
    width, height = screen
    page = new_context(viewport={"width": width, "height": height}, has_touch=True).new_page()
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.press("New game")
    cards = page.locator(".preset-card")
    expect(cards.locator("canvas[data-drawn]")).to_have_count(8)
    for card in cards.all():
        card.click()
        expect(card).to_contain_text(
            re.compile(r"(About|Up to) \d+0 (turns|minutes) Against (a|\d) [A-Z]")
        )
        expect(page.locator(".launch")).to_contain_text(card.locator(".name").inner_text())
        assert page.locator("dialog > .body").evaluate("(b) => b.scrollHeight <= b.clientHeight")
        expect(player.button("Start")).to_be_in_viewport(ratio=1)


def test_more_rivals_get_a_map_that_fits_and_are_told_so(player, page):
    player.open_setup()
    player.choose("4")
    expect(page.get_by_role("radio", name="Standard")).to_be_checked()
    told = page.get_by_role("dialog").get_by_role("status")
    expect(told).to_have_text("The map is now Standard: Skirmish has no room for 4 rivals.")
    expect(told).to_be_in_viewport()
    player.choose("Small")
    expect(told).to_have_text("There are now 3 rivals: Small has no room for more.")
    player.choose("Marshal")
    expect(page.get_by_text("It plays each battle out first")).to_be_visible()
    expect(page.get_by_role("dialog")).not_to_contain_text("Elo")
    expect(page.get_by_role("radio", name="Duel")).to_have_accessible_description(
        re.compile("Against a Marshal")
    )


@pytest.fixture
def without_python(page, server):
    """Open the title screen, with Python's download stalled."""
    page.route("**/*.wasm", lambda _: None)
    page.goto(server.url)
    expect(page.get_by_role("progressbar")).to_be_visible()


@pytest.mark.usefixtures("without_python")
def test_the_rules_and_settings_work_while_python_loads(page):
    page.get_by_role("button", name="Rules").click()
    article = page.get_by_role("article")
    article.get_by_role("button", name="Units", exact=True).click()
    expect(article.get_by_role("cell", name="Artillery").first).to_be_visible()
    for link in page.get_by_role("navigation").get_by_role("button").all():
        link.click()
        expect(article.get_by_role("heading").first).to_have_text(link.inner_text())
        assert not any(mark in article.inner_text() for mark in ("**", "<!--", "](", "|", "&#"))
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Lamplight").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
