"""The real site of 0.1.0 is played, and then replaced by today's at the same address."""

import pytest
from playwright.sync_api import expect

from everylastcity.formats.save.verify_save import verify
from kept_release_files import KEPT
from link_game_driver import LinkPlayer
from link_game_steps import explore, open_link, send_key_early
from page_waits import wait_until, wait_until_kept_offline
from released_site import write_released_site
from static_site_server import StaticSiteServer
from workshop_driver import Modder

#: A page looks for a release when it is shown again. The browser may merge two such requests.
LOOK_FOR_UPDATE = """async () => {
  document.dispatchEvent(new Event("visibilitychange"));
  await new Promise((resolve) => setTimeout(resolve, 500));
  return document.body.innerText.includes("A new version of the game is ready");
}"""
SETTINGS = "Lamplight", "4×"
UPGRADE_NOTICE = "This game comes from release 0.1.0"


class Player(LinkPlayer, Modder):
    def commit_in_0_1_0(self):
        name = f"Your orders for turn {self.turn}"
        self.press("End turn")
        self.skip_playback(self.post)
        box = self.post.get_by_role("textbox", name=name, exact=True)
        box.dispatch_event("copy")
        expect(self.post.get_by_role("status")).not_to_contain_text("Send your link")
        link = box.input_value()
        self.close_link_dialog()
        return link

    def take_orders_in_0_1_0(self, link):
        self.follow(link)
        expect(self.post).to_contain_text(f"orders for turn {self.turn} are in")
        self.close_link_dialog()

    def update(self):
        wait_until(self.page, LOOK_FOR_UPDATE)
        with self.page.expect_event("load"):
            self.press("Reload")

    def leave(self):
        self.press("Menu")
        self.press("Save and go to the title")

    def verified_game(self, path):
        self.export(path)
        return verify(path.read_bytes())


@pytest.fixture(scope="module")
def old_site(tmp_path_factory):
    return write_released_site("0.1.0", tmp_path_factory.mktemp("0.1.0"))


@pytest.fixture
def server(old_site):
    with StaticSiteServer(old_site) as running:
        yield running


def visit(new_context, address, **options):
    page = new_context().new_page()
    page.goto(address)
    wait_until_kept_offline(page)
    return Player(page, **options)


def lose_daily_challenge(player):
    player.page.clock.set_system_time("2027-03-01T12:00Z")  # The day must not end during the test.
    player.press("Daily challenge")
    player.press("Accept")
    player.await_turn(1)
    player.concede()
    player.skip_playback(player.page.get_by_role("dialog", name="Defeat"))
    player.press("To the title")


def test_saves_workshop_files_and_settings_carry_on(new_context, server, site, tmp_path):
    player = visit(new_context, server.url)
    page = player.page
    player.press("Settings")
    for choice in SETTINGS:
        player.choose(choice)
    player.press("Close")
    lose_daily_challenge(player)
    player.press("Workshop")
    player.import_files(KEPT / "pack.toml", KEPT / "map.toml")
    player.enable("Frontier")
    expect(player.card("Two Fords")).to_be_visible()
    files = player.stored_files()
    player.press("Close")
    player.start(5)
    player.end_turn()
    player.end_turn()
    explore(player)
    position, hashes = player.position(), player.hashes()

    server.folder = site
    player.update()
    server.stop()
    expect(page.get_by_text(UPGRADE_NOTICE)).to_be_visible()
    player.await_turn(3)
    assert (player.position(), player.hashes()) == (position, hashes)
    for _ in range(3):
        player.end_turn()
    page.reload()
    player.await_turn(6)
    game = player.verified_game(tmp_path / "game.json.gz")
    assert [record.hash for record in game.history[:3]] == hashes
    assert [pack.name for pack in game.game.setup.packs] == ["Frontier"]
    player.leave()

    player.press("Settings")
    for choice in SETTINGS:
        expect(page.get_by_role("radio", name=choice, exact=True)).to_be_checked()
    player.press("Close")
    player.press("Daily challenge")
    expect(page.get_by_text("You lasted 1 turn")).to_contain_text("set under other rules")
    player.press("Close")
    player.press("Workshop")
    expect(player.card("Frontier").get_by_role("checkbox")).to_be_checked()
    assert player.stored_files() == files
    player.press_on_card("Two Fords", "Play")
    player.await_turn(1)
    player.end_turn()
    game = player.verified_game(tmp_path / "map.json.gz").game
    assert (game.setup.scenario.name, "rangers" in game.rules.units) == ("Two Fords", True)


def test_a_game_by_link_carries_on_while_the_friends_update_one_at_a_time(
    new_context, server, site, tmp_path
):
    host = visit(new_context, server.url)
    host.host("Friends, by link")
    guest = visit(new_context, host.link("Invite Crimson Crown"), seat=1)
    for player in (host, guest):
        player.press("Give my orders")
    guest.take_orders_in_0_1_0(host.commit_in_0_1_0())
    host.follow(guest.commit_in_0_1_0())
    host.await_turn(2)
    host.skip_playback(host.still)
    explore(host)
    guest.take_orders_in_0_1_0(host.commit_in_0_1_0())
    explore(guest)

    # Only the host updates. The guest finishes turn 2 under the old rules, and so must the host.
    server.folder = site
    host.update()
    host.await_turn(2)
    open_link(host, guest.commit_in_0_1_0(), 3)
    assert host.hashes() == guest.hashes()
    assert len(host.hashes()) == 3

    sealed = host.commit()
    expect(host.post).to_contain_text("Crimson Crown last wrote from release 0.1.0")
    before = guest.position()
    guest.page.evaluate("(link) => { location.href = link; }", sealed)
    expect(guest.post).to_contain_text("made by a newer release. Reload to update")
    guest.close_link_dialog()

    # The link has stayed in the guest's address, and opens after the update.
    guest.update()
    expect(guest.post.get_by_role("status")).to_contain_text("Azure League has moved")
    guest.press("Give my orders")
    assert guest.position() == before
    back = guest.commit()
    guest.close_link_dialog()
    open_link(host, back, 4)
    for _ in range(2):
        out = host.commit()
        expect(host.post).not_to_contain_text("last wrote from release")
        open_link(guest, out, host.turn)
        back = guest.commit()
        guest.close_link_dialog()
        open_link(host, back, host.turn + 1)
    send_key_early(host, guest)
    assert host.hashes() == guest.hashes()
    for player in (host, guest):
        assert player.verified_game(tmp_path / "game.json.gz").turn == 6
