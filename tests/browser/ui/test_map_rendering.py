"""Checks what the map draws by reading pixels back from its canvas."""

from playwright.sync_api import expect

from ascii_scenes import NO_LUCK_OR_SUPPLY, rules_with, scene
from everylastcity.protocol.orders import SetPosture
from everylastcity.protocol.postures import Build, Defend, Intercept, Strike
from everylastcity.protocol.unit_standing_orders import Task

#: Limits on the mean difference per channel (of 255) for two pictures to count as alike or unlike.
ALIKE, UNLIKE = 1.5, 4
DANGER = 0xD9, 0x2F, 0x22
RUNWAY = 0x8F, 0x8A, 0x80

PIXELS = """(canvas, [x, y, half]) => {
  const around = [x - half, y - half, 2 * half, 2 * half].map(Math.round);
  return [...canvas.getContext("2d").getImageData(...around).data];
}"""

#: Records the text that is drawn on the map, and the calls made to workers.
WATCH = """(canvas) => {
  window.seen = { words: [], calls: [] };
  const pen = canvas.getContext("2d");
  const [write, post] = [pen.fillText, Worker.prototype.postMessage];
  pen.fillText = (text, ...where) => seen.words.push(text) && write.call(pen, text, ...where);
  Worker.prototype.postMessage = function (message, ...rest) {
    seen.calls.push(message.name);
    post.call(this, message, ...rest);
  };
}"""


def hex_pixels(player, tile):
    """Return the pixels in the middle of a hex."""
    return player.map.evaluate(PIXELS, [*player.point_of(tile), 0.5 * player.camera()[2]])


def settled_pixels(player, tile):
    """Return the pixels in the middle of a hex, once they have stopped changing."""
    last, now = None, hex_pixels(player, tile)
    for _ in range(100):
        if now == last:
            return now
        last, now = now, hex_pixels(player, tile)
    raise AssertionError(f"hex {tile} never stopped changing")


def difference(first, second):
    return sum(abs(a - b) for a, b in zip(first, second, strict=True)) / len(first)


def await_pixels(player, tile, wanted):
    """Wait until the hex's pixels are as wanted. The ground is painted over several frames."""
    for _ in range(30):
        if wanted(hex_pixels(player, tile)):
            return
    raise AssertionError(f"hex {tile} never came to look as it should")


def test_a_ghost_has_an_uncertainty_area_and_old_ground_has_an_age(player, page):
    game = scene("""
        . . . . . . . . . . .
         . . . (R) . S . . i . .
        . . . . . . . . . . .
         . . . . . . . . . . (b)
    """)
    home, ghost, beyond = game.at(3, 1), game.at(8, 1), game.at(9, 2)
    player.open_scene(game.defend("S", game.at(2, 1), radius=0))
    player.map.evaluate(WATCH)
    player.end_turn()
    assert "uncertainty" not in page.evaluate("seen.calls")

    in_sight = game.at(2, 0)
    player.point_of(ghost)
    plain = {tile: settled_pixels(player, tile) for tile in (beyond, in_sight)}

    player.point_at(ghost)
    await_pixels(player, beyond, lambda now: difference(now, plain[beyond]) > UNLIKE)
    player.point_at(home)
    await_pixels(player, beyond, lambda now: difference(now, plain[beyond]) < ALIKE)

    player.press("Age overlay")
    expect(page.get_by_role("list", name="Age of knowledge legend")).to_contain_text("10 or more")
    await_pixels(player, beyond, lambda now: difference(now, plain[beyond]) > UNLIKE)
    assert difference(hex_pixels(player, in_sight), plain[in_sight]) < ALIKE


def test_danger_is_marked_until_an_order_removes_it(player, page):
    game = scene(
        """
        . . . . . . . . . . .
         (R) . . . . . S . h . .
        . . . . . . . . . . .
         . . . . . . . . . . (b)
    """,
        S={"strength": 20},
    )
    scout, between = game["S"].tile, game.at(7, 1)
    player.open_scene(game.reveal(*(game.at(column, 1) for column in range(7))))

    def has_colour(tile, colour, reach):
        pixels = player.map.evaluate(PIXELS, [*player.point_of(tile), reach * player.camera()[2]])
        return colour in zip(pixels[::4], pixels[1::4], pixels[2::4], strict=True)

    page.keyboard.press("Escape")
    player.point_at(game.at(1, 3))
    await_pixels(player, scout, lambda _: has_colour(scout, DANGER, 0.9))
    plain = settled_pixels(player, between)
    player.point_at(scout)
    await_pixels(player, between, lambda now: difference(now, plain) > ALIKE)

    player.click(scout)
    player.send(game.at(2, 1))
    await_pixels(player, scout, lambda _: not has_colour(scout, DANGER, 0.9))


def test_a_turn_by_land_sea_and_air_shows_each_fate(player, page):
    game = scene(
        """
        :U :t ~ . A i . . . .
         : ~ . . . . . . . .
        ~ (R) @L . H i . . . .
         . . . . . . . . . @o
        . . . . A i . . . .
         . . . . . . . S . .
        """,
        rules=rules_with(NO_LUCK_OR_SUPPLY, command={"worn_below": 1}),
        t={"strength": 5},
        i={"disorder": 20},
        i2={"disorder": 90},
        i3={"strength": 5},
        o={"strength": 2},
    )
    for attacker, defender in (("U", "t"), ("A", "i"), ("H", "i2"), ("A2", "i3")):
        game.hunt(attacker, defender)
    game.post("L", Intercept(game.at(4, 3))).post("o", Strike(game.at(4, 4)))
    player.open_scene(game)
    player.map.evaluate(WATCH)
    player.end_turn(watch=True)
    fates = {"Sunk", "Falls back", "Routed", "Surrenders", "Shot down"}
    assert fates <= set(page.evaluate("seen.words"))


def test_an_airfield_is_painted_into_ground_that_was_already_drawn(player):
    game = scene("""
        . . . . . .
         . (R) . . WWW .
        . . . . . .
    """)
    site, post = game.at(3, 1), game.at(5, 1)
    then = (Task(Defend(post, 0)),)
    game.order(SetPosture(game.ids("W W2 W3"), Build("airfield", (site,)), None, then))

    def runway(pixels):
        colours = list(zip(pixels[0::4], pixels[1::4], pixels[2::4], strict=True))
        return sum(difference(colour, RUNWAY) < 12 for colour in colours) / len(colours)

    def is_done():
        units = player.position()["seat"]["forces"]["units"].values()
        return all(unit["tile"] == post for unit in units)

    player.open_scene(game)
    assert runway(settled_pixels(player, site)) < 0.03
    while not is_done():
        assert player.turn < 8
        player.end_turn()
    await_pixels(player, site, lambda pixels: runway(pixels) > 0.1)
