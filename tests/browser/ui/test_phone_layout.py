"""The game on a phone, by touch: the map's share, the camera, the sheets, Back and notices."""

from functools import cache

import pytest
from playwright.sync_api import expect

from ascii_scenes import scene
from everylastcity.host.simulate_ai_game import simulate
from everylastcity.protocol.game_setup import SeatSetup, Setup
from game_driver import BrowserPlayer, open_scene_in_new_profile
from visit_every_screen import REALMS, save_with_human_first_seat

UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
TOUCH = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}

#: The boxes of everything that is painted over the map.
_COVERS = """[...document.querySelectorAll(".game > :not(.map), .game > * *, .notice")]
  .filter((each) => getComputedStyle(each).backgroundColor !== "rgba(0, 0, 0, 0)")
  .filter((each) => !each.parentElement.closest(".sheet"))
  .map((each) => each.getBoundingClientRect())
  .filter(({ width }) => width > 1)"""
_MAP_SHARE = f"""() => {{
  const covers = {_COVERS};
  let clear = 0;
  for (let x = 0.5; x < innerWidth; x++) {{
    const column = covers.filter(({{ left, right }}) => x > left && x < right);
    for (let y = 0.5; y < innerHeight; y++) {{
      clear += !column.some(({{ top, bottom }}) => y > top && y < bottom);
    }}
  }}
  return clear / (innerWidth * innerHeight);
}}"""
_IS_CLEAR = f"""([x, y, room]) =>
  x > room && y > room && x < innerWidth - room && y < innerHeight - room &&
  {_COVERS}.every((box) =>
    x < box.left - room || x > box.right + room || y < box.top - room || y > box.bottom + room)"""
_CONTROLS = """() => [...document.querySelectorAll(".game button")]
  .filter((each) => each.checkVisibility())
  .map((each) => ({
    name: each.ariaLabel ?? each.textContent, ...each.getBoundingClientRect().toJSON(),
  }))"""


@cache
def war(seats, turns):
    realms = tuple(SeatSetup(name, "captain") for name in REALMS[:seats])
    tier = "skirmish" if seats == 2 else "standard"
    return save_with_human_first_seat(simulate(Setup(tier, "pangaea", 3, realms), turns))


def phone(new_context, server, viewport=UPRIGHT):
    page = new_context(viewport=viewport, **TOUCH).new_page()
    page.goto(server.url)
    return BrowserPlayer(page, touch=True)


def quick_game(new_context, server, viewport=UPRIGHT):
    player = phone(new_context, server, viewport)
    player.press("Quick game")
    player.await_turn(1)
    expect(player.button("Explore")).to_be_visible()
    return player


def share(player):
    player.camera()
    return player.page.evaluate(_MAP_SHARE)


def is_clear(player, tile):
    """Return whether a counter on the hex would be wholly on the screen and under nothing."""
    return player.page.evaluate(_IS_CLEAR, [*player.screen_point(tile), 16])


def tap(player, point):
    # A second tap in the same place counts as a double tap for half a second.
    player.page.wait_for_timeout(520)
    player.page.touchscreen.tap(*point)


@pytest.mark.parametrize("position", ["first turn", "duel", "six realms"])
def test_the_map_keeps_its_share_of_the_screen(new_context, server, position):
    if position == "first turn":
        player = quick_game(new_context, server)
        expect(player.page.get_by_role("complementary", name="Hint")).to_be_visible()
    else:
        player = phone(new_context, server)
        player.open_file(war(2, 40) if position == "duel" else war(6, 30))
        player.await_save()
        expect(player.dispatch).to_be_visible()
    forces = player.position()["seat"]["forces"]
    tiles = {int(tile) for tile in forces["cities"]}
    tiles |= set(sorted({unit["tile"] for unit in forces["units"].values()})[::3])
    selected, unselected = [], []
    for tile in sorted(tiles):
        if player.selection.count():
            selected.append(share(player))
            player.press("Clear the selection")
        unselected.append(share(player))
        tap(player, player.point_of(tile))
        expect(player.selection).to_be_visible()
        selected.append(share(player))
        if (city := player.selection.get_by_role("button", name="The city of")).count():
            city.tap()
            expect(player.button("Build Scout")).to_be_attached()
        small = [c for c in player.page.evaluate(_CONTROLS) if min(c["width"], c["height"]) < 43.9]
        assert small == []
    print(f"{position}: {min(unselected):.1%} unselected, {min(selected):.1%} selected")
    assert min(unselected) >= 0.75
    assert min(selected) >= 0.45


# The camera keeps to the map, so the field is wide enough for its middle to be dragged anywhere.
WIDTH, UNIT, CITY, FAR = 49, 24 * 49 + 22, 24 * 49 + 26, 31 * 49 + 22


def open_field(new_context, server, viewport):
    hexes = dict.fromkeys(range(WIDTH * WIDTH), ".") | {UNIT: "I", CITY: "(R)", 0: "(b)"}
    rows = (" ".join(hexes[row * WIDTH + x] for x in range(WIDTH)) for row in range(WIDTH))
    drawn = scene("\n".join(" " * (number % 2) + row for number, row in enumerate(rows)))
    return open_scene_in_new_profile(drawn, new_context, server, viewport=viewport, **TOUCH)


def drag_hex_to(player, tile, point):
    for _ in range(12):
        pull = [to - at for to, at in zip(point, player.screen_point(tile), strict=True)]
        if max(map(abs, pull)) < 12:
            return
        x, y = (max(-90, min(90, each)) for each in pull)
        player.draw([(170, 150), (170 + x / 2, 150 + y / 2), (170 + x, 150 + y)])
    raise AssertionError(f"hex {tile} cannot be dragged to {point}")


@pytest.mark.parametrize(
    ("viewport", "columns", "rows"),
    [(UPRIGHT, (20, 180, 340), (64, 330, 470, 568)), (SIDEWAYS, (20, 300, 540), (64, 200, 340))],
    ids=["upright", "sideways"],
)
def test_a_unit_or_city_tapped_anywhere_stays_uncovered(
    new_context, server, viewport, columns, rows
):
    player = open_field(new_context, server, viewport)
    for tile, button in ((UNIT, "Explore"), (CITY, "Build Scout")):
        for point in ((x, y) for x in columns for y in rows):
            drag_hex_to(player, tile, point)
            tap(player, player.screen_point(tile))
            expect(player.button(button)).to_be_visible()
            assert is_clear(player, tile), point
            player.press("Details")
            assert is_clear(player, tile), point
            player.press("Clear the selection")


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_a_far_target_is_shown_with_its_unit_and_the_zoom_comes_back(new_context, server, viewport):
    player = open_field(new_context, server, viewport)
    player.click(UNIT)
    expect(player.button("Explore")).to_be_visible()
    zoom = player.camera()[2]
    drag_hex_to(player, FAR, (150, 100))
    assert not is_clear(player, UNIT), "the map stays where the player has dragged it"
    tap(player, player.screen_point(FAR))
    expect(player.button("Confirm")).to_be_visible()
    assert is_clear(player, UNIT)
    assert is_clear(player, FAR)
    assert share(player) >= 0.45
    player.orders_staged_by(lambda: player.press("Confirm"))
    assert player.camera()[2] == zoom


def test_a_sheet_follows_a_drag_between_its_positions(new_context, server):
    player = quick_game(new_context, server)
    screen = player.page.context.new_cdp_session(player.page)

    def touch(kind, *ys):
        points = [{"x": 150, "y": y} for y in ys]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def top():
        player.camera()
        return player.selection.bounding_box()["y"]

    short, camera = top(), player.camera()
    touch("touchStart", short + 6)
    for pulled in (20, 60, 100):
        touch("touchMove", short + 6 - pulled)
        assert top() == pytest.approx(short - pulled, abs=2)
    touch("touchEnd")
    expect(player.selection.get_by_role("radio", name="Limits")).to_be_attached()
    tall = top()
    assert tall < short - 200

    player.draw([(150, tall + 6), (150, tall + 40), (150, tall + 90)])
    assert (top(), player.camera()) == (short, camera)
    player.draw([(150, short + 6), (150, short - 10), (150, short - 20)])
    assert top() == short, "a slip of the thumb changes nothing"
    player.draw([(150, short + 6), (150, short + 40), (150, short + 80)])
    expect(player.selection).to_have_count(0)


def test_back_closes_one_thing_at_a_time_and_then_leaves(new_context, server):
    player = quick_game(new_context, server)
    page = player.page

    def back_closes(thing):
        expect(thing).to_be_visible()
        page.evaluate("history.back()")
        expect(thing).to_be_hidden()

    player.press("Tools")
    player.press("Menu")
    back_closes(page.get_by_role("dialog"))
    back_closes(page.get_by_role("region", name="Tools"))
    player.press("Move")
    back_closes(player.button("Cancel"))
    back_closes(player.selection)
    player.press("Menu")
    player.press("Replay")
    back_closes(page.get_by_role("slider", name="Turn"))
    back_closes(player.button("End turn"))
    player.press("Settings")
    player.press("Close")
    page.evaluate("history.back()")
    page.wait_for_url("about:blank")


def test_a_notice_covers_no_control(new_context, server):
    player = quick_game(new_context, server)
    player.page.evaluate("location.hash = '#turn=cut'")
    notice = player.page.locator(".notice")
    expect(notice).to_be_visible()
    box = notice.bounding_box()
    controls = player.page.evaluate(_CONTROLS)
    assert min(each["top"] for each in controls) >= box["y"] + box["height"]
    assert max(each["bottom"] for each in controls) <= UPRIGHT["height"]


@pytest.mark.parametrize("hand", ["Left", "Right"])
@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_one_thumb_plays_a_turn(new_context, server, viewport, hand):
    player = quick_game(new_context, server, viewport)
    player.press("Menu")
    player.press("Settings")
    player.choose(hand)
    player.press("Close")
    corner = complex(viewport["width"] * (hand == "Right"), viewport["height"])
    distances = {}

    def press(name):
        box = player.button(name).first.bounding_box()
        middle = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        distances[name] = abs(middle - corner)
        player.press(name)

    player.orders_staged_by(lambda: press("Explore"))
    player.orders_staged_by(lambda: press("Undo"))
    press("Next idle")
    city = player.objective()
    player.click(city)
    expect(player.button("End turn")).to_be_disabled()
    player.orders_staged_by(lambda: press("Confirm"))
    [capital] = player.position()["seat"]["forces"]["cities"].values()
    press(f"The city of {capital['name']}")
    player.orders_staged_by(lambda: press("Build Scout"))
    for name in ("Tools", "Zoom out", "End turn"):
        press(name)
    player.await_turn(2)
    # A thumb reaches about 65 mm, and 360 CSS pixels on a phone are about 60 mm.
    assert {name: far for name, far in distances.items() if far > 390} == {}
    assert distances["End turn"] < 100


def test_a_turn_opens_on_the_fighting_and_not_on_an_idle_unit_far_away(new_context, server):
    player = phone(new_context, server)
    player.open_scene(scene(f"(RI) {'. ' * 20}I i . . . (b)").hunt("I2", "i"))
    player.end_turn()
    expect(player.button("Next idle")).to_be_enabled()
    assert is_clear(player, 22)
    expect(player.selection).to_have_count(0)


def test_a_city_that_was_just_taken_asks_what_to_build(new_context, server):
    player = phone(new_context, server)
    player.open_scene(scene("(RI) . . . I (b) . . . (b)").take("I2", 5))
    player.end_turn()
    expect(player.selection.get_by_role("list", name="Build")).to_be_visible()
    expect(player.selection).to_contain_text("counts half")
    assert is_clear(player, 5)


def test_closing_a_sheet_at_the_edge_of_the_map_does_not_move_it(new_context, server):
    player = open_field(new_context, server, UPRIGHT)
    player.click(UNIT)
    expect(player.button("Explore")).to_be_visible()
    for _ in range(8):
        player.drag((180, 330), (180, 80))
    before = player.camera()
    player.press("Clear the selection")
    assert player.camera() == before
