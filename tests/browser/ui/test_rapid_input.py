"""One tap does one thing, and edits made before the core has answered are all kept."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from ascii_scenes import NO_LUCK, scene
from browser_launchers import tab_of
from everylastcity.protocol.city_standing_orders import Theatre
from everylastcity.protocol.orders import SetDrafts, SetPosture, SetTheatre
from everylastcity.protocol.postures import Defend, Explore, Move
from everylastcity.protocol.unit_standing_orders import Task
from game_driver import BrowserPlayer
from lesson_driver import LessonFollower

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PLAIN = "\n".join([". . . . . . . . ."] * 5)

HOLD_CALLS = """() => {
  const post = Worker.prototype.postMessage;
  const held = [];
  Worker.prototype.postMessage = function (...message) {
    held.push([this, message]);
  };
  window.releaseCalls = () => {
    Worker.prototype.postMessage = post;
    for (const [worker, message] of held) worker.postMessage(...message);
  };
}"""
PRESS_AT = """(button, value) => {
  const click = new MouseEvent("click", { bubbles: true, detail: 1 });
  button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value }));
}"""
RECORD_PRESSES = """() => {
  window.pressed = [];
  for (const kind of ["mousedown", "click"]) {
    addEventListener(kind, ({ target }) => target.matches(".map") || pressed.push(kind), true);
  }
}"""


@contextmanager
def slow_core(player):
    """Hold back all worker calls until the block ends, so that the View does not change."""
    player.page.evaluate(HOLD_CALLS)
    yield
    player.page.evaluate("releaseCalls()")


def last_order(player, kind, count):
    """Wait until `count` orders of a kind are saved, and return the last."""
    for _ in range(200):
        orders = [order for order in player.position()["orders"] if order["kind"] == kind]
        if len(orders) >= count:
            return orders[-1]
        player.page.wait_for_timeout(50)
    raise AssertionError(f"only these were given: {orders}")


def test_a_tap_on_the_map_presses_nothing_that_it_brings_up(new_context, server):
    page = new_context(**PHONE).new_page()
    page.goto(server.url)
    player = BrowserPlayer(page, touch=True)
    player.open_scene(scene("\n".join([PLAIN] * 3 + [". . . . (R) . . I ."] + [PLAIN] * 3)))
    city, low = 139, (180, 480)

    def tap_low():
        assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).matches('.map')", low)
        page.evaluate(RECORD_PRESSES)
        page.touchscreen.tap(*low)
        player.camera()
        assert page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.sheet')", low)
        assert page.evaluate("pressed") == []

    player.press("Tools")
    player.press("Realm")
    player.choose("Theatres")
    player.press("Set rally point")
    (order,) = player.orders_staged_by(tap_low)
    assert order["theatre"]["rally"] is not None
    player.press("Centre a Theatre")
    (order,) = player.orders_staged_by(tap_low)
    assert order["theatre"]["centre"] is not None

    # On a phone, tapping a button may leave the focus in a text field.
    name = page.get_by_role("textbox", name="Name")
    name.fill("North")
    page.evaluate("addEventListener('mousedown', (event) => event.preventDefault())")
    (order,) = player.orders_staged_by(lambda: player.press("Close"))
    assert order["theatre"]["name"] == "North"

    player.drag(player.point_of(city), low)
    tap_low()
    expect(player.selection).to_contain_text(f"City {city}")


def test_quick_edits_of_the_realm_are_all_kept(player, page):
    player.show_every_control()
    game = scene(
        f"[R] . (R) . [R] . . . .\n{PLAIN}",
        rules=NO_LUCK,
        cities={0: {"queue": ("scout", "infantry", "artillery")}, 4: {"integration": 40}},
    )
    game.order(SetTheatre(1, Theatre("East", centre=8, radius=2))).order(SetDrafts(0, (4,)))
    player.open_scene(game)

    player.click(0)
    expect(player.button("Add Infantry to the queue")).to_be_visible()
    with slow_core(player):
        player.press("Remove Scout from the queue")
        player.press("Remove Infantry from the queue")
        player.press("Add Infantry to the queue")
        player.press("Add Infantry to the queue")
        page.get_by_label("Repeat").check()
    order = last_order(player, "set_queue", 5)
    assert (order["queue"], order["repeat"]) == (["artillery", "infantry", "infantry"], True)
    with slow_core(player):
        player.selection.get_by_role("combobox").select_option(label="City 4")
        player.selection.locator(".item").first.get_by_role("button").click()
    assert last_order(player, "set_drafts", 3)["drafts"] == [4]

    player.press("Realm")
    player.choose("Theatres")
    page.get_by_role("button", name="East").click()
    with slow_core(player):
        page.get_by_role("textbox", name="Name").fill("Coast")
        player.choose("Steel")
        for _ in range(4):
            player.press("Wider")
    theatre = last_order(player, "set_theatre", 7)["theatre"]
    assert (theatre["name"], theatre["doctrine"], theatre["radius"]) == ("Coast", 2, 10)
    with slow_core(player):
        player.press("Remove")
        player.press("Wider")
        for tile in (20, 22):
            player.press("Centre a Theatre")
            player.click(tile)
    last_order(player, "set_theatre", 10)
    given = [(o["number"], o["theatre"] and o["theatre"]["centre"]) for o in orders_of(player, 3)]
    assert given == [(1, None), (1, 20), (2, 22)]


def test_quick_edits_of_doctrines_are_all_kept(player, page):
    player.show_every_control()
    player.open_scene(scene(f"[R] . (R) . [R] . . . .\n{PLAIN}"))
    player.press("Economy")
    player.choose("Doctrines")
    foot = page.get_by_role("region", name="Foot")
    with slow_core(player):
        foot.get_by_role("textbox").fill("Levy")
        for _ in range(4):
            foot.get_by_role("button", name="More Infantry").click()
        player.press("New Doctrine")
    last_order(player, "set_doctrine", 6)
    player.press("New Doctrine")
    last_order(player, "set_doctrine", 7)
    edited, *created = orders_of(player, 3)
    assert edited["doctrine"] == {"name": "Levy", "ratio": {"infantry": 5}, "industry": 1}
    assert [order["number"] for order in created] == [3, 4]

    player.choose("Captured cities")
    with slow_core(player):
        for item in ("Scout", "Armour"):
            page.get_by_role("region", name="Town").get_by_role("combobox").select_option(item)
    assert last_order(player, "set_default", 2)["default"]["queue"] == ["scout", "armour"]


def orders_of(player, count):
    return player.position()["orders"][-count:]


def test_quick_edits_of_units_and_formations_are_all_kept(player, page):
    player.show_every_control()
    game = scene(f"(R) . . . . . . . .\n. . I . I . . . .\n{PLAIN}")
    jobs = Task(Explore()), Task(Defend(30, 2))
    player.open_scene(game.order(SetPosture(game.ids("I"), Move((29,)), None, jobs)))

    player.click(11)
    player.choose("Orders")
    with slow_core(player):
        page.get_by_role("combobox", name="When job 3 ends").select_option(label="Until turn 3")
        player.press("Remove job 1")
        player.press("Remove job 2")
    order = last_order(player, "set_posture", 4)
    assert (order["posture"]["kind"], order["until"]["turn"], order["stack"]) == ("defend", 3, [])

    player.choose("Limits")
    with slow_core(player):
        player.choose("4 hexes")
        player.choose("80")
    sanctions = last_order(player, "set_sanctions", 2)["sanctions"]
    assert (sanctions["stray"], sanctions["withdraw"]) == (4, 80)

    page.keyboard.press("Escape")
    player.click(13)
    with slow_core(player):
        page.keyboard.down("Shift")
        for tile in (22, 21, 20):
            player.click(tile, button="right")
        page.keyboard.up("Shift")
    assert last_order(player, "set_posture", 7)["posture"]["waypoints"] == [22, 21, 20]

    player.choose("Formation")
    player.orders_staged_by(lambda: player.press("Form up"))
    with slow_core(player):
        page.get_by_role("textbox").fill("Guards")
        player.selection.get_by_role("combobox").select_option(index=1)
        player.choose("Limits")
        player.choose("2 hexes")
    formation = last_order(player, "set_formation", 4)["formation"]
    assert (formation["name"], formation["theatre"]) == ("Guards", 0)
    assert formation["sanctions"]["stray"] == 2


@pytest.mark.parametrize("options", [{}, PHONE], ids=["mouse", "finger"])
def test_repeated_presses_in_one_place_queue_one_type_and_end_one_turn(
    new_context, server, options
):
    page = new_context(**options).new_page()
    page.goto(server.url)
    player = BrowserPlayer(page, touch=bool(options))
    player.start(1)
    page.get_by_role("button", name="The city of").click()
    if options:
        player.press("Details")
    press = page.touchscreen.tap if options else page.mouse.click

    def middle_of(button):
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    place = middle_of(page.locator(".choices li", has_text="Militia").locator(".button"))
    for _ in range(3):
        (order,) = player.orders_staged_by(lambda: press(*place))
        page.wait_for_timeout(300)
    assert order["queue"].count("militia") == 3

    # The test sets the time stamps of these clicks, so the machine's speed does not matter.
    player.button("End turn").evaluate(PRESS_AT, 10**6)
    player.await_turn(2)
    expect(player.button("End turn")).to_be_enabled()
    player.button("End turn").evaluate(PRESS_AT, 10**6 + 200)
    player.press("Menu")
    player.press("Save and go to the title")
    expect(player.button("Continue")).to_contain_text("Turn 2")


def test_a_lesson_does_not_ask_again_for_an_order_that_is_on_its_way(player, page):
    follower = LessonFollower(tab_of(page))
    follower.press("Learn")
    follower.press("First steps")
    instruction = page.get_by_role("log", name="What to do")
    expect(instruction).to_have_text("Click Ashford")
    with slow_core(player):
        follower.obey("Click Ashford")
        expect(instruction).to_be_empty(timeout=10_000)
        expect(page.locator(".hex-highlight")).to_have_count(0)
    expect(instruction).to_have_text("Press Explore")
