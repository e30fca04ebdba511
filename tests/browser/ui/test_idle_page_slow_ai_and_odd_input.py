"""The page under stress: idling, a slow AI, two fingers, markup in names, an update."""

import gzip
import json
import shutil

from playwright.sync_api import expect

import visit_every_screen
from ascii_scenes import scene
from everylastcity.host.cli import main
from game_driver import BrowserPlayer
from page_waits import wait_until, wait_until_kept_offline

FIELD = ". . . (I) . . . . . . (b)"

COUNT_WORK = """
  localStorage["everylastcity preferences"] = '{"musicVolume": 0}';
  window.work = { frames: 0, strokes: 0, sounds: 0 };
  const count = (owner, name, as) => {
    const original = owner[name];
    owner[name] = function (...given) { work[as]++; return original.apply(this, given); };
  };
  count(window, "requestAnimationFrame", "frames");
  for (const name of ["drawImage", "fill", "stroke"]) {
    count(CanvasRenderingContext2D.prototype, name, "strokes");
  }
  count(AudioScheduledSourceNode.prototype, "stop", "sounds");
"""

#: Holds back each planning call until `release()` is called, as if the AI were thinking.
HOLD_THE_AI = """
  const [post, held] = [Worker.prototype.postMessage, []];
  Worker.prototype.postMessage = function (message) {
    if (message.name === "plan_ai_turn") held.push(() => post.call(this, message));
    else post.call(this, message);
  };
  window.release = () => {
    const send = held.shift();
    send?.();
    return Boolean(send);
  };
"""


def test_an_idle_page_draws_nothing_and_sound_has_a_mute(new_context, server):
    page = new_context(audio=True).new_page()
    page.clock.install()
    page.add_init_script(COUNT_WORK)
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.open_scene(scene(FIELD))
    player.send(5)
    player.end_turn(watch=True)
    expect(player.dispatch.locator(".topics")).to_be_visible()
    page.clock.run_for(10_000)
    settled = page.evaluate("work")
    page.clock.run_for(60_000)
    assert page.evaluate("work") == settled
    assert min(settled.values()) > 0
    endless = "(a) => a.effect.getComputedTiming().endTime === Infinity"
    assert page.evaluate(f"document.getAnimations().some({endless})") is False

    player.press("Mute")
    player.end_turn(watch=True)
    after = page.evaluate("work")
    assert after["sounds"] == settled["sounds"]
    assert after["strokes"] > settled["strokes"]


def test_the_page_answers_and_shows_progress_while_the_ai_thinks(page, server):
    page.add_init_script(HOLD_THE_AI)
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.open_file(visit_every_screen.six_realms(6))
    player.await_turn(7)
    player.press("End turn")
    for done in range(5):
        expect(page.get_by_role("progressbar")).to_have_accessible_name(
            f"Your rivals are planning: {done} of 5 are ready"
        )
        if done == 2:
            before = player.camera()
            player.press("Zoom out")
            assert player.camera()[2] < before[2]
            player.press("Lists")
            expect(page.get_by_role("rowheader").first).to_be_visible()
            player.press("Close")
        wait_until(page, "release()")
    player.await_turn(8)


def test_a_small_map_is_played_with_one_python_worker(page, server):
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.start(1)
    while len(page.workers) > 1:
        page.wait_for_timeout(100)
    player.end_turn()
    player.await_turn(2)
    assert len(page.workers) == 1


def test_two_fingers_give_no_order(new_context, server):
    viewport = {"width": 360, "height": 640}
    page = new_context(viewport=viewport, has_touch=True, is_mobile=True).new_page()
    page.goto(server.url)
    player = BrowserPlayer(page, touch=True)
    player.open_scene(scene(FIELD))
    player.click(4)
    expect(player.button("Confirm")).to_be_visible()
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    # One finger is on the hex that one more tap would confirm.
    zoom = player.camera()[2]
    for spread in (0, 30):
        x, y = player.point_of(4)
        touch("touchStart", (x, y))
        touch("touchStart", (x, y), (x - 60, y))
        touch("touchMove", (x, y), (x - 60 - spread, y))
        touch("touchEnd")
    assert player.camera()[2] > zoom
    assert player.position()["orders"] == []
    assert player.orders_staged_by(lambda: player.click(4))[0]["posture"]["kind"] == "move"


def test_names_stay_text_on_the_page_and_in_every_export(player, page, tmp_path, capsys):
    realm, theatre, game = "<img src=x> =1+1 عمان 🏰", "<b>=SUM(A1)</b>", "<script>🙂 مصر"
    player.open_setup()
    page.get_by_label("Your realm").fill(realm)
    player.press("Start")
    player.await_turn(1)
    page.keyboard.press("t")
    name = page.get_by_role("region", name="Realm").get_by_role("textbox")
    name.fill(theatre)
    player.orders_staged_by(lambda: name.press("Enter"))
    expect(page.get_by_role("button", name=theatre)).to_be_visible()
    player.end_turn()
    page.keyboard.press("v")
    expect(page.get_by_role("columnheader", name=realm)).to_be_visible()
    assert page.locator("#app").locator("img, script, b:text-is('=SUM(A1)')").count() == 0
    player.press("Concede")
    player.press("Concede and end the turn")
    expect(page.get_by_role("rowheader")).to_contain_text([f"\u2068{realm}\u2069"])
    player.press("To the title")
    player.press("Saved games")
    page.get_by_label("Name").fill(game)
    page.get_by_label("Name").press("Enter")
    page.wait_for_function(
        "(name) => document.querySelector('.ways small').textContent.includes(name)", arg=game
    )
    with page.expect_download() as download:
        player.press("Export")
    assert "🙂 مصر" in download.value.suggested_filename
    download.value.save_as(path := tmp_path / "export.json.gz")
    saved = json.loads(gzip.decompress(path.read_bytes()))
    assert saved["setup"]["seats"][0]["name"] == realm
    assert saved["state"]["seats"][0]["forces"]["theatres"]["0"]["name"] == theatre
    assert main(["replay", str(path)]) == 0
    assert realm in capsys.readouterr().out


def test_a_release_during_a_game_is_offered_and_the_game_goes_on(player, page, server, tmp_path):
    player.open_scene(scene(FIELD))
    wait_until_kept_offline(page)
    session = page.context.new_cdp_session(page)
    faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    server.folder = shutil.copytree(server.folder, tmp_path / "next")
    with (server.folder / "sw.js").open("a") as worker:
        worker.write("// The next release.\n")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("A new version of the game is ready.")).to_be_visible()
    player.end_turn()
    player.send(5)
    position = player.position()
    with page.expect_event("load"):
        player.press("Reload")
    player.await_turn(2)
    assert player.position() == position
