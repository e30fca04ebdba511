"""Links of 0.1.0 open through its archive, which is fetched only when one is opened."""

import pytest
from playwright.sync_api import expect

from browser_launchers import ENGINES, open_tab
from kept_release_files import FACTS, LINKS
from link_game_driver import LinkPlayer
from page_waits import wait_until, wait_until_kept_offline
from static_site_server import StaticSiteServer

ARCHIVE = "/0.1.0.zip"
READ_LINK = """async (text) => {
  const python = new PythonWorker();
  window.ask = (name, request) => python.call(name, JSON.stringify(request)).then(JSON.parse);
  return ask("read_link", { text });
}"""
#: Returns the hash of the game's last record.
REPLAY_LINK = """async () => {
  let opened = null;
  while (!opened) ({ opened } = await ask("advance_link", {}));
  return opened.error ?? (await ask("save_parts", { records: 0 })).history.at(-1).hash;
}"""
DAMAGE_KEPT_ARCHIVE = """async () => {
  const cache = await caches.open(`everylastcity-archives ${new URL(".", location)}`);
  await cache.put((await cache.keys())[0], new Response("damaged"));
}"""
#: An archive's worker is the one that is sent a zip. It fails at the third turn that it replays.
CRASH_ARCHIVE_ONCE = """
  const post = Worker.prototype.postMessage;
  let turns = 0;
  Worker.prototype.postMessage = function (message, ...rest) {
    this.isArchive ||= "zip" in message;
    if (this.isArchive && message.name === "advance_link" && ++turns === 3) {
      this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
    } else post.call(this, message, ...rest);
  };
"""
RELEASE_CACHES = """async () =>
  (await caches.keys()).filter((name) => name.startsWith("everylastcity http"))"""


@pytest.fixture
def player(page, server):
    page.goto(server.url)
    return LinkPlayer(page)


def fetches(server):
    return sum(path.endswith(ARCHIVE) for path in server.requests)


def expect_shared_position(player):
    player.await_turn(6)
    assert player.hashes()[-1] == FACTS["shared hash"]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_archive_replays_a_link_to_the_same_hash(playwright, probe_site, engine):
    with StaticSiteServer(probe_site) as server, open_tab(playwright, engine, server.url) as tab:
        assert tab.evaluate(READ_LINK, LINKS["position"])["fault"] is None
        assert tab.evaluate(REPLAY_LINK) == FACTS["shared hash"]
        assert tab.errors() == []


def test_an_idle_archive_stops_and_a_link_that_was_being_read_still_opens(page, server, probe_site):
    server.folder = probe_site
    page.clock.install()
    page.goto(server.url)
    page.evaluate(READ_LINK, LINKS["position"])
    (archive,) = (worker for worker in page.workers if "archive" in worker.url)
    with archive.expect_event("close"):
        page.clock.fast_forward("01:00")
    assert page.evaluate(REPLAY_LINK) == FACTS["shared hash"]
    assert fetches(server) == 1


def test_a_first_visit_fetches_no_archive(player, server):
    player.press("Quick game")
    player.await_turn(1)
    player.end_turn()
    wait_until_kept_offline(player.page)
    # The last thing that a visit stores is the workshop's files.
    wait_until(player.page, "async () => !!(await caches.match('examples/index.json'))")
    assert [path for path in server.requests if "archives/" in path] == []


def test_every_kind_of_link_opens_and_does_so_again_offline_after_an_update(
    player, new_context, server, site
):
    page = player.page
    wait_until_kept_offline(page)
    page.evaluate("(link) => { location.hash = link; }", LINKS["position"])
    expect(page.get_by_role("progressbar", name="the rules of release 0.1.0")).to_be_visible()
    expect_shared_position(player)
    player.end_turn()

    (before,) = page.evaluate(RELEASE_CACHES)
    next_release = (site / "sw.js").read_text().replace(before.split()[-1], "next")
    server.replaced["sw.js"] = next_release.encode()
    page.reload()
    with page.expect_event("load"):
        player.press("Reload")
    wait_until(page, f"async () => `${{await ({RELEASE_CACHES})()}}`.match(/^\\S+ \\S+ next$/)")
    assert fetches(server) == 1

    guest = LinkPlayer(new_context().new_page())
    guest.page.goto(server.url + LINKS["invitation"])
    expect(guest.page.locator("[data-turn]")).to_have_text("1")

    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    player.await_turn(7)
    player.follow(LINKS["position"])
    expect_shared_position(player)
    player.follow(LINKS["replay"])
    player.scrub(3)
    player.follow(LINKS["challenge"])
    player.press("Accept")
    player.await_turn(1)
    player.follow(LINKS["seat"])
    player.follow(LINKS["bundle"])
    player.await_turn(2)
    assert player.hashes()[-1] == FACTS["posted hash"]
    player.follow(LINKS["work"])
    expect(page.get_by_role("listitem", name="Frontier", exact=True)).to_be_visible()


def test_a_link_waits_while_its_archive_is_missing_or_altered(player, server, site, allowed_errors):
    allowed_errors.append("404")
    page, (archive,) = player.page, site.glob(f"archives/*{ARCHIVE}")
    failure = page.get_by_role("alert").filter(has_text="made by release 0.1.0")
    server.replaced[ARCHIVE] = None
    page.evaluate("(link) => { location.hash = link; }", LINKS["position"])
    expect(failure).to_be_visible()
    assert page.url.endswith(LINKS["position"])

    # The first entry's date changes, so the archive would still run.
    whole = archive.read_bytes()
    server.replaced[ARCHIVE] = whole[:10] + b"\1" + whole[11:]
    player.press("Try again")
    expect(page.get_by_role("progressbar", name="the rules of release")).to_be_visible()
    expect(failure).to_be_visible()

    server.replaced.clear()
    player.press("Try again")
    expect_shared_position(player)
    expect(failure).to_have_count(0)
    expect(page).to_have_url(server.url)
    assert fetches(server) == 3


def test_a_link_waits_when_its_archive_crashes_in_the_middle_of_the_replay(page, server):
    page.add_init_script(CRASH_ARCHIVE_ONCE)
    page.goto(server.url + LINKS["position"])
    player = LinkPlayer(page)
    failure = page.get_by_role("alert")
    expect(failure).to_contain_text("made by release 0.1.0")
    assert page.url.endswith(LINKS["position"])
    player.press("Try again")
    expect_shared_position(player)
    expect(failure.filter(has_text="made by release")).to_have_count(0)
    expect(page).to_have_url(server.url)


def test_a_kept_archive_that_is_damaged_is_fetched_again(page, server, probe_site):
    server.folder = probe_site
    page.goto(server.url)
    page.evaluate(READ_LINK, LINKS["challenge"])
    page.evaluate(DAMAGE_KEPT_ARCHIVE)
    for _ in range(2):
        page.reload()
        assert page.evaluate(READ_LINK, LINKS["challenge"])["challenge"]
        assert fetches(server) == 2
