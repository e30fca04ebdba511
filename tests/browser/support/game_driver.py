"""Drives the game in a page by real clicks and taps, knowing only what its seat knows."""

import re
from dataclasses import replace
from math import sqrt
from time import monotonic

from playwright.sync_api import expect

from everylastcity.content.map_generation_schema import Tier
from everylastcity.engine.game import Game
from everylastcity.formats.save.save_file import save
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.session.session import Session
from everylastcity.sim.state import SeatState

#: The game ignores a second click on End turn within this time.
DOUBLE_CLICK_SECONDS = 0.52

_READ_AUTOSAVE = """async (own) => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const database = await done(indexedDB.open("everylastcity"));
  const id = JSON.parse(sessionStorage.getItem("everylastcity open game"));
  const parts = database.transaction("parts").objectStore("parts");
  const [head, state, desks] = await Promise.all(
    ["head", "state", "desks"].map((part) => done(parts.get([id, part]))),
  );
  database.close();
  const tier = head.setup.scenario?.tier ?? head.ruleset.maps.tiers[head.setup.tier];
  own ??= head.setup.seats.findIndex((seat) => seat.player === "human");
  return { tier, seat: state.seats[own], orders: desks[own].orders };
}"""

_CAMERA_ONCE_STILL = """async (canvas) => {
  const frame = () => new Promise(requestAnimationFrame);
  let frames = 0;
  for (let last, calm = 0; calm < 4; last = canvas.dataset.camera, await frame()) {
    calm = last && last === canvas.dataset.camera ? calm + 1 : 0;
    if (++frames > 3600) throw new Error("the camera never came to rest");
  }
  return canvas.dataset.camera;
}"""

_ON_THE_MAP = "([x, y]) => document.elementFromPoint(x, y)?.matches('canvas.map')"

#: Turn off automatic selection and hints, so that the camera stays still, and show every control.
_CALM_SCREEN = """localStorage.setItem(
  "everylastcity preferences",
  JSON.stringify({ cycle: false, hints: false, coach: false, allControls: true }),
)"""

_SHOW_EVERY_CONTROL = """() => {
  const key = "everylastcity preferences";
  const stored = JSON.parse(localStorage[key] ?? "{}");
  localStorage[key] = JSON.stringify({ ...stored, allControls: true });
  dispatchEvent(new StorageEvent("storage", { key }));
}"""


def button_name_pattern(label):
    """Return a pattern for a button's name, which may have more text after a comma."""
    escaped = re.sub(r"[^\w ]", r"\\\g<0>", label)
    return re.compile(rf"^{escaped}\s*(,|$)")


class BrowserPlayer:
    def __init__(self, page, *, touch=False, seat=None, map_width=None):
        self.page = page
        self.seat = seat
        self.touch = touch
        self._width = map_width
        self._ended_at = 0
        self.map = page.get_by_role("application", name="The map")
        self.selection = page.get_by_role("region", name="Selection")
        self.preview = page.get_by_role("region", name="Order preview")
        self.dispatch = page.get_by_role("region", name="Dispatch")
        # An AI may issue an Ultimatum at any time to a player who gives few orders.
        warning = page.get_by_role("dialog", name="A Vigil has begun").filter(has_text="Ultimatum")
        page.add_locator_handler(warning, lambda: page.keyboard.press("Escape"))

    def button(self, name):
        return self.page.get_by_role("button", name=button_name_pattern(name))

    def press(self, name):
        if name == "End turn":
            early = DOUBLE_CLICK_SECONDS - (monotonic() - self._ended_at)
            self.page.wait_for_timeout(max(0, 1000 * early))
        self._press(name)
        if name == "End turn":
            self._ended_at = monotonic()

    def _press(self, name):
        self.button(name).tap() if self.touch else self.button(name).click()

    def open_setup(self, button="New game"):
        """Open the New game dialog with all its options showing. In 0.1.0 they always are."""
        self.press(button)
        expect(self.page.get_by_role("radio", name="Duel", exact=True)).to_be_attached()
        if self.button("More options").count():
            self.press("More options")

    def start(self, seed, last_turn=""):
        """From the title screen, start a duel on the map of `seed`."""
        self.open_setup()
        self.page.get_by_label("Map number").fill(str(seed))
        self.page.get_by_label("Last turn").fill(str(last_turn))
        self.press("Start")
        self.await_turn(1)

    def show_every_control(self):
        """Turn on the setting, as another tab would, so that no control waits until it matters."""
        self.page.evaluate(_SHOW_EVERY_CONTROL)

    def choose(self, name, within=None):
        """Choose a radio button."""
        option = (within or self.page).get_by_role("radio", name=name, exact=True)
        option.tap() if self.touch else option.click()

    @property
    def turn(self):
        return int(self.page.locator("[data-turn]").inner_text())

    def await_turn(self, turn):
        expect(self.page.locator("[data-turn]")).to_have_text(str(turn))
        self.await_save()

    def await_save(self):
        expect(self.page.locator("[data-save]")).to_have_attribute("data-save", "saved")

    def end_turn(self, *, watch=False):
        """End the turn, and skip its playback or watch it."""
        turn = self.turn
        self.press("End turn")
        moved_on = self.page.locator("[data-turn]").filter(has_text=str(turn + 1))
        expect(moved_on.or_(self.button("Result")).first).to_be_attached()
        if not watch and self.button("Skip").count():
            self.page.keyboard.press("Escape")
        expect(self.button("Skip")).to_have_count(0)
        self.await_save()

    def scrub(self, turn):
        """Move the replay's slider, and wait until that turn is shown."""
        self.page.get_by_role("slider", name="Turn").fill(str(turn))
        expect(self.page.locator("[data-shown]")).to_have_attribute("data-shown", str(turn))

    def position(self):
        """Return the autosave's map tier, the seat's state and its staged orders."""
        self.await_save()
        found = self.page.evaluate(_READ_AUTOSAVE, self.seat)
        # Each release leaves out the fields that it lacks, so both are given today's defaults.
        tier = found["tier"] and to_plain(from_plain(Tier, found["tier"]))
        return found | {"tier": tier, "seat": to_plain(from_plain(SeatState, found["seat"]))}

    def grid(self):
        tier = self.position()["tier"]
        return grid_of(tier["width"], tier["height"])

    def camera(self):
        """Return the camera's x, y and zoom, once it has stopped moving."""
        return tuple(float(number) for number in self.map.evaluate(_CAMERA_ONCE_STILL).split(","))

    def screen_point(self, tile):
        """Return where a hex is, even if that is under a panel or off the screen."""
        row, column = divmod(tile, self._width or self.position()["tier"]["width"])
        x, y, zoom = self.camera()
        away = ((column + row % 2 / 2) * sqrt(3) - x) * zoom, (row * 1.5 - y) * zoom
        middle = self._middle()
        return middle[0] + away[0], middle[1] + away[1]

    def _middle(self):
        box = self.map.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point_of(self, tile):
        """Return a hex's screen point, after dragging the map until no panel covers it."""
        middle = self._middle()
        for _ in range(20):
            point = self.screen_point(tile)
            if self.page.evaluate(_ON_THE_MAP, point):
                return point
            grip = middle[0], middle[1] * 0.7
            pull = [max(-150, min(150, g - p)) for g, p in zip(grip, point, strict=True)]
            self.drag(grip, (grip[0] + pull[0], grip[1] + pull[1]))
        raise AssertionError(f"hex {tile} cannot be brought into view")

    def point_at(self, tile):
        self.page.mouse.move(*self.point_of(tile))

    def click(self, tile, **options):
        point = self.point_of(tile)
        if self.touch:
            self.page.touchscreen.tap(*point)
        else:
            self.page.mouse.click(*point, **options)

    def click_town(self, tile):
        """Click a city's buildings, avoiding its garrison's counter."""
        (x, y), zoom = self.point_of(tile), self.camera()[2]
        self.page.mouse.click(x - 0.3 * zoom, y)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def draw(self, points):
        """Drag through the screen points, by mouse or by touch."""
        if not self.touch:
            self.page.mouse.move(*points[0])
            self.page.mouse.down()
            for point in points[1:]:
                self.page.mouse.move(*point, steps=4)
            self.page.mouse.up()
            return
        screen = self.page.context.new_cdp_session(self.page)
        for number, (x, y) in enumerate(points):
            kind = "touchMove" if number else "touchStart"
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def box(self, *corners):
        """Select the units in the box between two hexes."""
        points = [self.point_of(tile) for tile in corners]
        self.page.keyboard.down("Shift")
        self.draw(points)
        self.page.keyboard.up("Shift")

    def orders_staged_by(self, action):
        """Run `action`, wait until the saved orders change, and return the new ones."""
        before = self.position()["orders"]
        action()
        for _ in range(600):
            if (orders := self.position()["orders"]) != before:
                return orders[len(before) :]
            self.page.wait_for_timeout(50)
        raise AssertionError("no order was given")

    def send(self, tile):
        """Order the selected units to a hex, without gathering first if that is offered."""
        go = self.preview.get_by_role("button", name=re.compile("^(Confirm|Go now)$"))
        if self.touch:
            self.click(tile)
            self.orders_staged_by(go.tap)
        else:
            self.orders_staged_by(lambda: self._right_click_order(tile))

    def _right_click_order(self, tile):
        """Order the selected units to a hex at once, and wait for the order or its refusal."""
        before = self.position()["orders"]
        self.click(tile, button="right")
        for _ in range(600):
            if self.position()["orders"] != before:
                return
            if (now := self.button("Go now")).is_visible():
                self.orders_staged_by(now.click)
                return
            if self.page.locator(".prompt [role=alert]").count():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("no order was given")

    @property
    def over(self):
        return self.button("Result").count() > 0

    def objective(self):
        """Return the known city to take next: a claimed one, or else the nearest."""
        seat, grid = self.position()["seat"], self.grid()
        forces, known = seat["forces"], seat["knowledge"]["cities"]
        own = [int(tile) for tile in forces["cities"]]
        return min(
            (int(tile) for tile, city in known.items() if int(tile) not in own),
            key=lambda tile: (
                tile not in forces["claims"],
                sum(grid.distance(tile, o) for o in own),
            ),
            default=None,
        )

    def order_idle_units(self):
        """Send every idle unit to the objective, or to explore if there is none."""
        if self.button("Carry on").count():
            self.press("Carry on")
        if self.button("All idle").is_disabled():
            return
        objective = self.objective()
        self.press("All idle")
        if objective is None:
            self.page.keyboard.press("e")
        else:
            self._right_click_order(objective)
        self.camera()

    def export(self, path):
        self.press("Menu")
        with self.page.expect_download() as download:
            self.press("Export this game")
        download.value.save_as(path)
        self.press("Close")

    def open_file(self, path):
        self.press("Open a file or link")
        with self.page.expect_file_chooser() as chooser:
            self.press("Choose a file")
        chooser.value.set_files(path)

    def open_scene(self, drawn):
        """Open a drawn scene as Red. Blue's first turn uses the scene's orders."""
        game = drawn.game
        red, blue = game.setup.seats
        setup = replace(game.setup, seats=(red, replace(blue, player="captain")))
        opening = Game.load(setup, game.rules, game.secret, game.world, game.state)
        session = Session(opening, [], [None, None])
        session.submit(0, tuple(game.pending_orders[0].orders), commit=False)
        session.submit(1, tuple(game.pending_orders[1].orders), commit=True)
        self._width = game.world.grid.width
        self.open_file({"name": "scene.json", "mimeType": "text/json", "buffer": save(session)})
        self.await_turn(1)


def open_scene_in_new_profile(drawn, new_context, server, **options):
    page = new_context(**options).new_page()
    page.add_init_script(_CALM_SCREEN)
    page.goto(server.url)
    player = BrowserPlayer(page, touch="has_touch" in options)
    player.open_scene(drawn)
    return player
