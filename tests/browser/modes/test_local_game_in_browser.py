"""Local games against the computer, played by real clicks and taps."""

import re

from playwright.sync_api import expect

from game_driver import BrowserPlayer
from page_waits import wait_until_kept_offline

SEED = 7


def cities(player):
    return {int(tile) for tile in player.position()["seat"]["forces"]["cities"]}


def attacks(player):
    events = player.position()["seat"]["events"]
    return [e for e in events if e["kind"] == "fought" and e["attacker"]["owner"] == 0]


def test_take_a_city_fight_reload_and_play_on_with_the_server_stopped(player, page, server):
    player.start(SEED)
    claim = player.objective()
    name = player.position()["seat"]["knowledge"]["cities"][str(claim)]["name"]
    player.point_at(claim)
    expect(player.preview).to_contain_text(f"Take {name}")
    player.orders_staged_by(lambda: player.click(claim))
    player.send(claim)
    expect(player.selection).to_contain_text("Scout")
    player.orders_staged_by(lambda: player.press("Explore"))
    while claim not in cities(player):
        assert player.turn < 6
        player.end_turn(watch=True)
    expect(player.dispatch).to_contain_text(f"{name} is yours")

    while not attacks(player):
        assert player.turn < 30
        player.order_idle_units()
        player.end_turn()
    expect(player.dispatch).to_contain_text(re.compile("Battle of .*You lost"))

    player.click(attacks(player)[0]["attacker"]["tile"])
    player.page.keyboard.press("a")
    player.orders_staged_by(lambda: player.click(player.objective(), button="right"))
    turn, position, camera = player.turn, player.position(), player.camera()
    report = player.dispatch.locator(".topics").inner_text()
    wait_until_kept_offline(page)
    server.stop()
    page.reload()
    player.await_turn(turn)
    assert player.position() == position
    expect(player.dispatch.locator(".topics")).to_have_text(report, use_inner_text=True)
    expect(player.button("Undo")).to_be_enabled()
    assert player.camera()[2] == camera[2]

    player.end_turn(watch=True)
    assert player.turn == turn + 1
    assert player.position()["seat"]["forces"] != position["seat"]["forces"]


def test_orders_production_and_undo(player, page):
    player.start(SEED)
    (capital,) = cities(player)

    def orders():
        return player.position()["orders"]

    player.press("Details")
    player.orders_staged_by(lambda: page.get_by_role("radio", name="Assault").click())
    assert [order["stance"] for order in orders()] == ["assault"]
    player.orders_staged_by(lambda: player.press("Undo"))
    assert orders() == []
    expect(page.get_by_role("radio", name="Advance")).to_be_checked()
    player.orders_staged_by(lambda: page.keyboard.press("Control+y"))
    assert [order["stance"] for order in orders()] == ["assault"]

    player.press("Scout")
    ground = player.position()["seat"]["knowledge"]["ground"]
    mountain = next(int(tile) for tile, code in ground.items() if code & 15 == 6)
    player.click(mountain)
    expect(page.get_by_role("alert")).to_have_text("Scout cannot enter Mountains.")
    assert len(orders()) == 1
    player.orders_staged_by(lambda: player.press("Explore"))

    page.get_by_role("button", name="The city of").click()
    player.orders_staged_by(lambda: player.press("Build Artillery"))
    player.orders_staged_by(lambda: player.press("Add Scout to the queue"))
    expect(player.selection.locator(".queue")).to_contain_text(re.compile("Artillery.*3 turns"))
    for _ in range(3):
        player.end_turn()
    forces = player.position()["seat"]["forces"]
    assert "artillery" in [unit["type"] for unit in forces["units"].values()]
    assert forces["cities"][str(capital)]["queue"] == ["scout"]


def test_playback_can_be_paused_stepped_and_replayed(player, page):
    player.start(SEED)
    player.order_idle_units()
    player.end_turn()
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    player.button("Replay the last turn").dispatch_event("click")
    player.button("Pause").dispatch_event("click")
    shown = page.locator(".playback .fill")
    page.clock.run_for(1000)
    expect(shown).to_have_attribute("style", "width: 0%;")
    player.button("Step").dispatch_event("click")
    page.clock.run_for(1000)
    expect(shown).not_to_have_attribute("style", "width: 0%;")
    player.button("Play").dispatch_event("click")
    page.clock.run_for(4000)
    expect(player.dispatch.locator(".topics")).to_be_visible()
    assert player.turn == 2


def test_a_phone_plays_to_the_end_screen(new_context, server):
    viewport = {"width": 360, "height": 640}
    page = new_context(viewport=viewport, has_touch=True, is_mobile=True).new_page()
    page.goto(server.url)
    player = BrowserPlayer(page, touch=True)
    player.start(SEED, last_turn=10)
    claim = player.objective()
    player.click(claim)
    expect(player.button("Confirm")).to_be_in_viewport(ratio=1)
    assert player.position()["orders"] == []
    player.orders_staged_by(lambda: player.click(claim))
    for _ in range(10):
        expect(player.button("End turn")).to_be_in_viewport(ratio=1)
        player.end_turn()

    ending = page.get_by_role("dialog", name="Defeat")
    expect(ending).to_contain_text("Crimson Crown won the Verdict")
    expect(ending.get_by_role("img", name="turn by turn")).to_have_count(4)
    row = ending.get_by_role("row").filter(has_text="Azure League").get_by_role("cell")
    expect(row.last).to_have_text("2")
    player.press("To the title")
    expect(player.button("Continue")).to_contain_text("Finished")


def test_a_static_host_is_asked_for_a_server_only_on_demand(player, server, allowed_errors):
    allowed_errors.append("404.*v1/health")
    player.start(1)
    player.press("Menu")
    player.press("Save and go to the title")
    assert [path for path in server.requests if "/v1/" in path] == []
    player.press("Play online")
    expect(player.page.get_by_text("This copy of the game has no server.")).to_be_visible()
