"""The economy in the browser: forty cities run by policy, and the panels that explain them."""

import os
import re
from dataclasses import replace
from functools import partial

from playwright.sync_api import expect

from dispatch_driver import all_news
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.formats.save.save_file import save
from everylastcity.protocol.game_setup import Handicap
from everylastcity.protocol.postures import HELD_UP, WAITING
from everylastcity.session.session import Session, scenario_setup
from game_driver import BrowserPlayer

MAX_INTERACTIONS = 15
SOAK = os.environ.get("ELC_SOAK") == "1"
QUIET_TURNS = 30 if SOAK else 5

COUNT_INTERACTIONS = """() => {
  window.interactions = 0;
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => interactions++, true);
}"""


def play_the_forty(player):
    """Start The Forty with a Clash secret of 0, so that every run is the same."""
    player.page.evaluate("() => { crypto.getRandomValues = (array) => array.fill(0n); }")
    player.press("Scenarios")
    player.press("Five against forty")
    player.choose("The Forty")
    player.page.get_by_label("The rival's Rank").select_option(label="Against a Captain")
    player.press("Play The Forty")
    player.await_turn(1)
    expect(player.selection).to_be_visible()


def at_peace():
    """Return the scenario's Setup with the small empire disarmed, so that turns are quiet."""
    scenario = standard_scenarios()["five-against-forty"]
    five, forty = scenario.sides
    setup = scenario_setup(
        replace(scenario, sides=(replace(five, units={}), forty)), ["turtle", "human"]
    )
    return replace(
        setup, seats=(replace(setup.seats[0], handicap=Handicap(25, 25)), setup.seats[1])
    )


def choose(player, name):
    player.page.get_by_role("radio", name=name, exact=True).click()


def forces_of(player):
    return player.position()["seat"]["forces"]


def cadre_of(forces):
    return {n: unit for n, unit in forces["units"].items() if unit["type"] == "cadre"}


def board(player):
    """Return the Order Board's entries, as pairs of a matter and a place name."""
    # The board and the Dispatch arrive together, possibly after the turn is saved.
    expect(player.dispatch.locator(".topics")).to_be_visible()
    entries = player.page.locator("[data-matter] button:not(.more)").evaluate_all(
        """(all) => all.map((button) => [
          button.closest("[data-matter]").dataset.matter,
          button.firstChild.innerText,
        ])"""
    )
    return {tuple(entry) for entry in entries}


def is_real(matter, name, forces):
    """Return whether the saved position confirms an entry, without asking the advisor."""
    if matter == "cadre_unassigned":
        return any(
            unit["status"] in ("needs_escort", "no_work") for unit in cadre_of(forces).values()
        )
    if matter == "no_cadre":
        return not cadre_of(forces)
    if matter == "held_up":
        return any(unit["status"] in (*HELD_UP, *WAITING) for unit in forces["units"].values())
    if matter == "rally_lost":
        return all(city["name"] != name for city in forces["cities"].values())
    (city,) = [city for city in forces["cities"].values() if city["name"] == name]
    return {
        "awaiting_levy": bool(city["hulls"]),
        "no_room": bool(city["hulls"]),
        "isolated": city["integration"] < 50,
        "was_isolated": city["supply"] == "isolated",
        "restless": city["unrest"] > 40,
        "no_way_to_rally": bool(city["queue"]),
        "under_garrisoned": city["integration"] < 75,
        "unrest_rising": city["tile"] not in forces["claims"] or city["unrest"] >= 40,
        "revolt": city["unrest"] >= 35 and city["tile"] not in forces["claims"],
    }[matter]


def test_forty_cities_are_set_up_in_a_few_clicks_and_then_run_themselves(player, page):
    data = save(Session.start(at_peace(), 0))
    player.open_file({"name": "forty.json", "mimeType": "text/json", "buffer": data})
    player.await_turn(1)
    expect(player.selection).to_be_visible()
    expect(page.get_by_label("Coach")).to_have_count(0)
    opening = forces_of(player)
    assert len(opening["cities"]) == 40
    heart = [tile for tile in opening["claims"] if str(tile) in opening["cities"]]
    page.evaluate(COUNT_INTERACTIONS)
    player.press("Realm")
    choose(player, "Theatres")
    player.orders_staged_by(lambda: choose(player, "Steel"))
    player.press("Set rally point")
    player.orders_staged_by(lambda: player.click(heart[-1]))
    player.press("Draw a Theatre")
    player.orders_staged_by(lambda: player.drag((370, 700), (660, 70)))
    player.orders_staged_by(lambda: choose(player, "Combined arms"))
    player.orders_staged_by(lambda: choose(player, "First"))
    choose(player, "Order Board")
    assert page.evaluate("interactions") <= MAX_INTERACTIONS

    governed = {number: set() for number in cadre_of(opening)}
    for _ in range(QUIET_TURNS):
        player.end_turn()
        forces = forces_of(player)
        cities = forces["cities"].values()
        assert [city["name"] for city in cities if not city["queue"]] == []
        entries = board(player)
        assert [entry for entry in entries if not is_real(*entry, forces)] == []
        assert {("revolt", city["name"]) for city in cities if city["simmering"]} <= entries
        for number, unit in cadre_of(forces).items():
            if str(unit["tile"]) in forces["cities"] and unit["status"] == "on_station":
                governed[number].add(unit["tile"])
            # Whatever the luck, no Cadre loses its job or stays in a fully integrated city.
            assert unit["posture"]["kind"] == "govern"
            post = forces["cities"].get(str(unit["posture"]["city"]))
            assert post is None or post["integration"] < 100
    assert player.position()["orders"] == []
    assert len(forces["theatres"]) == 2
    assert sum(len(posts) >= (2 if SOAK else 1) for posts in governed.values()) >= 4
    raised = {unit["type"] for unit in forces["units"].values() if unit["born"] > 1}
    assert raised >= ({"infantry", "artillery", "armour"} if SOAK else {"infantry"})


def test_the_board_lists_the_isolated_cities_of_the_forty(player, page):
    play_the_forty(player)
    cities = forces_of(player)["cities"].values()
    isolated = [city["name"] for city in cities if city["supply"] == "isolated"]
    player.press("Realm")
    places = page.locator("[data-matter=isolated] button span")
    expect(places).to_have_count(5)
    player.press(f"{len(isolated) - 5} more")
    expect(places).to_have_count(len(isolated))
    assert sorted(places.all_inner_texts()) == sorted(isolated)
    places.last.click()
    choose(player, "Govern")
    expect(player.selection).to_contain_text("Isolated")


def test_the_numbers_open_into_their_parts(player, page):
    play_the_forty(player)
    page.get_by_role("button", name="Manpower").click()
    answers = page.locator(".tooltip-popover dt")
    expect(answers).to_have_text(["From", "Spent on", "Stored", "Now", "Short"])
    expect(page.locator(".tooltip-popover .total")).to_contain_text("80")
    page.keyboard.press("Escape")

    forces = forces_of(player)
    posts = [forces["cities"][str(unit["tile"])] for unit in cadre_of(forces).values()]
    city = next(each for each in posts if each["size"] == "city" and each["integration"] == 20)
    page.keyboard.press("Escape")
    player.click(city["tile"])
    player.selection.get_by_role("button", name="Works", exact=True).click()
    expect(page.locator(".tooltip-popover .row")).to_have_text(
        ["Base12", "Integration×0.36", "Total4"]
    )
    page.keyboard.press("Escape")
    expect(player.button("Build Cadre")).to_contain_text("Needs Integration 50, and has 20.")
    choose(player, "Govern")
    expect(player.selection).to_contain_text(re.compile(r"Fully integrated in \d+ turns"))
    expect(player.button("Emergency Levy")).to_be_disabled()

    player.press("Economy")
    brakes = page.get_by_role("dialog").get_by_role("region")
    expect(brakes).to_have_count(6)
    expect(brakes.nth(0)).to_contain_text(f"Levy withheld by raw cities{198 - 80}")
    expect(brakes.nth(1)).to_contain_text(f"Works withheld{434 - 240}")
    choose(player, "Guide")
    expect(page.get_by_role("row", name="Mechanised")).to_contain_text(
        "Needs Industry 3, and has 1"
    )
    choose(player, "Doctrines")
    foot = page.get_by_role("region", name="Foot")
    player.orders_staged_by(lambda: foot.get_by_label("Add a type").select_option(label="Bomber"))
    choose(player, "Captured cities")
    towns = page.get_by_role("region", name="Town")
    player.orders_staged_by(lambda: towns.get_by_role("combobox").select_option(label="Militia"))
    doctrine, default = player.position()["orders"]
    assert doctrine["doctrine"]["ratio"] == {"bomber": 1, "infantry": 1}
    assert default["default"] == {
        "size": "town",
        "trait": None,
        "queue": ["militia"],
        "repeat": False,
    }
    player.press("Close")

    known = player.position()["seat"]["knowledge"]["cities"]
    player.click(next(int(tile) for tile, each in known.items() if each["owner"] == 0))
    expect(page.get_by_role("region", name="Cost of Conquest").locator(".line")).to_have_count(7)

    player.click(forces["homeland"][0])
    choose(player, "Govern")
    player.orders_staged_by(lambda: player.press("Emergency Levy"))
    expect(page.get_by_role("button", name="Manpower").first).to_contain_text("140")


def test_the_simplified_rules_hide_manpower_and_the_coach_stays_dismissed(player, page):
    player.open_setup()
    page.get_by_label("Simplified rules").check()
    player.press("Start")
    player.await_turn(1)
    expect(page.get_by_role("button", name="Works")).to_be_visible()
    expect(page.get_by_role("button", name="Manpower")).to_have_count(0)
    coach = page.get_by_role("complementary", name="Coach")
    expect(coach).to_have_count(0)
    player.press("No more hints")
    expect(coach.locator("[aria-current=true]")).to_have_text("Produce")
    player.order_idle_units()
    for _ in range(4):
        player.end_turn()
    expect(coach.locator("[aria-current=true]")).to_have_text("Cadre")
    page.keyboard.press("u")
    player.choose("Cities")
    capital = (forces := forces_of(player))["cities"][str(forces["homeland"][0])]
    page.get_by_role("rowheader").get_by_role("button", name=capital["name"]).click()
    player.orders_staged_by(lambda: player.press("Build Cadre"))
    expect(coach.locator("[aria-current=true]")).to_have_text("Govern")
    player.press("Dismiss the coach")
    page.reload()
    player.await_turn(5)
    expect(page.get_by_role("button", name="Works")).to_be_visible()
    expect(coach).to_have_count(0)


def test_a_depot_is_built_and_emplaced_and_a_city_is_razed(player, page):
    play_the_forty(player)
    forces = forces_of(player)
    capital = forces["homeland"][0]
    held = {unit["tile"] for unit in forces["units"].values() if unit["stance"]}
    doomed = next(tile for tile in sorted(held) if not forces["cities"][str(tile)]["capital"])
    page.keyboard.press("Escape")
    player.click(capital)
    player.orders_staged_by(lambda: player.press("Build Depot"))
    for _ in range(5):
        player.end_turn()

    (depot,) = [unit for unit in forces_of(player)["units"].values() if unit["type"] == "depot"]
    page.keyboard.press("Escape")
    player.click(depot["tile"])
    if player.button("Depot").count():
        player.press("Depot")
    expect(player.selection).to_contain_text(re.compile(r"It (will|would) emplace (at|near) "))
    player.press("Supply overlay")
    expect(page.get_by_role("list", name="Supply legend")).to_contain_text("Units waste away")
    here = player.grid().neighbours(depot["tile"])
    ground = player.position()["seat"]["knowledge"]["ground"]
    player.send(next(tile for tile in here if ground[str(tile)] & 7 > 1))
    player.press("Realm")
    choose(player, "Theatres")
    player.press("Set rally point")
    player.orders_staged_by(lambda: player.click(doomed))
    player.press("Realm")
    player.click(doomed)
    player.press("Raze")
    expect(player.selection).to_contain_text("gain 30 Unrest")
    name = forces["cities"][str(doomed)]["name"]
    player.orders_staged_by(lambda: player.press(f"Raze {name}"))
    player.end_turn()
    expect(all_news(player)).to_contain_text(f"{name} has been razed")
    player.press("Realm")
    page.locator("[data-matter=rally_lost]").get_by_role("button", name=name).click()
    player.orders_staged_by(lambda: player.press("Clear the rally point"))
    player.end_turn()
    forces = forces_of(player)
    assert forces["units"][str(depot["id"])]["emplaced"]
    assert str(doomed) not in forces["cities"]


def test_a_draft_heads_its_builders_queue_and_is_due_in_the_city_that_waits(player, page):
    player.show_every_control()
    play_the_forty(player)
    forces = forces_of(player)
    capital = forces["cities"][str(forces["homeland"][0])]
    posts = [unit["tile"] for unit in forces["units"].values() if unit["type"] == "militia"]
    short = forces["cities"][str(min(posts, key=partial(player.grid().distance, capital["tile"])))]

    def visit(city):
        page.keyboard.press("Escape")
        player.click_town(city["tile"])
        player.selection.get_by_role("heading", name=city["name"]).wait_for()

    visit(short)
    player.button("Militia").first.click()
    player.orders_staged_by(lambda: player.press("Disband"))
    visit(capital)
    drafts = page.get_by_label("Build Militia for another city")
    player.orders_staged_by(lambda: drafts.select_option(label=short["name"]))
    draft, queued = player.selection.locator(".queue .item").all()
    expect(draft).to_contain_text(re.compile(rf"Militia for {short['name']} \d+ of 24 Works"))
    expect(queued).not_to_contain_text("Works")
    expect(player.selection).to_contain_text("built ahead of the queue")
    visit(short)
    expect(player.selection).to_contain_text(f"Militia from {capital['name']}: due in 3 turns.")


def test_on_a_small_phone_nothing_that_is_asked_for_is_out_of_sight(new_context, server):
    page = new_context(viewport={"width": 360, "height": 640}, has_touch=True).new_page()
    page.goto(server.url)
    player = BrowserPlayer(page, touch=True)
    play_the_forty(player)
    values = page.locator(".top-bar .counter b")
    assert len({round(each.bounding_box()["y"]) for each in values.all()}) == 1

    player.press("Details")
    player.press("Raze")
    expect(page.get_by_role("button", name=re.compile("^Raze ."))).to_be_in_viewport(ratio=1)
    player.press("Clear the selection")
    player.press("Tools")
    expect(player.button("Realm")).to_contain_text("Realm")
    player.press("Supply overlay")
    states = page.get_by_role("list", name="Supply legend").get_by_role("listitem")
    expect(states).to_have_count(3)
    assert len({each.bounding_box()["y"] for each in states.all()}) == 1
    expect(page.get_by_role("complementary", name="Hint")).to_have_count(0)

    player.press("Menu")
    player.press("Economy")
    choose(player, "Guide")
    marines = page.get_by_role("row", name=re.compile("^Marines"))
    expect(marines.locator("small")).to_be_visible()
    assert marines.inner_text().count("Industry 2") == 1
