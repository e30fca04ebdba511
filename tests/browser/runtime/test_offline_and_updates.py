"""One visit is enough to play offline, and releases are never mixed."""

import pytest
from playwright.sync_api import expect

from page_waits import wait_until, wait_until_kept_offline

REGISTER = """() => {
  window.update = new Promise((resolve) => registerOffline(resolve));
  update.then(() => { window.offered = true; });
}"""
#: Sets `outcome` to the state in which the next release's installation ends.
WATCH_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  window.found = window.outcome = null;
  registration.onupdatefound = () => {
    window.found = registration.installing;
    found.onstatechange = ({ target }) => { window.outcome ??= target.state; };
  };
}"""
#: One request is not enough. The page may not be listening yet, and the browser merges the request
#: with any check that is already running, which may have fetched the old release.
ASK_FOR_UPDATE = """async () => {
  if (!window.found) document.dispatchEvent(new Event("visibilitychange"));
  await new Promise((resolve) => setTimeout(resolve, 500));
  return window.outcome;
}"""
FIRST_INSTALLATION = """async () => {
  const { installing } = await navigator.serviceWorker.register("sw.js");
  installing.onstatechange = () => { window.outcome ??= installing.state; };
}"""


@pytest.fixture(scope="module")
def site(stand_in_site):
    return stand_in_site(1)


@pytest.fixture(scope="module")
def next_site(stand_in_site):
    return stand_in_site(2)


def register(page):
    page.evaluate(REGISTER)
    wait_until_kept_offline(page)


def visit(page, server):
    page.goto(server.url)
    register(page)


def release(page):
    """Return the release that a newly started worker runs."""
    return int(page.evaluate("() => new PythonWorker().call('release', '0')"))


def deploy(page, server, folder):
    page.evaluate(WATCH_FOR_UPDATE)
    server.folder = folder
    return wait_until(page, ASK_FOR_UPDATE)


def apply_update(page):
    with page.expect_event("load"):
        page.evaluate("() => { update.then((apply) => apply()); }")
    register(page)


def test_after_one_visit_the_game_starts_with_the_server_stopped(page, server):
    visit(page, server)
    assert page.evaluate("window.offered") is None
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{server.url}?from=a-friend#link")
    assert release(page) == 1


def test_an_open_game_keeps_its_release_until_the_update_is_applied(page, server, next_site):
    visit(page, server)
    server.requests.clear()
    assert deploy(page, server, next_site) == "installed"
    assert page.evaluate("window.offered")
    assert not any(path.endswith(".wasm") for path in server.requests)
    assert release(page) == 1

    server.stop()
    apply_update(page)
    assert release(page) == 2
    wait_until(page, "async () => (await caches.keys()).length === 1")


def test_scenarios_that_were_fetched_are_still_offline_after_an_update(page, server, next_site):
    visit(page, server)
    assert page.evaluate("() => fetchScenarioLibrary()") == {"release": 1}
    assert deploy(page, server, next_site) == "installed"
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert page.evaluate("() => fetchScenarioLibrary()") == {"release": 1}
    apply_update(page)
    assert page.evaluate("() => fetchScenarioLibrary()") == {"release": 2}


def test_a_waiting_update_is_offered_again_on_the_next_visit(page, server, next_site):
    visit(page, server)
    deploy(page, server, next_site)
    second = page.context.new_page()
    visit(second, server)
    apply_update(second)
    assert release(second) == 2


def test_another_tab_stays_whole_on_the_old_release(page, server, next_site):
    visit(page, server)
    other = page.context.new_page()
    visit(other, server)
    deploy(page, server, next_site)
    apply_update(page)
    server.stop()
    assert (release(page), release(other)) == (2, 1)

    apply_update(other)
    assert release(other) == 2


@pytest.mark.parametrize("stale", ["index.html", ".whl"])
def test_a_half_deployed_release_is_not_taken(page, server, next_site, allowed_errors, stale):
    allowed_errors.append("integrity|Failed to fetch")
    visit(page, server)
    server.replaced[stale] = next(server.folder.rglob(f"*{stale}")).read_bytes()
    assert deploy(page, server, next_site) == "redundant"
    assert page.evaluate("window.offered") is None

    server.replaced.clear()
    assert deploy(page, server, next_site) == "installed"
    apply_update(page)
    assert release(page) == 2


def test_a_host_that_adds_to_pages_still_gives_offline_play_and_whole_updates(
    page, server, next_site, allowed_errors
):
    allowed_errors.append("Failed to fetch")
    server.injected = b"<p hidden>Hosted free of charge</p>"
    page.goto(server.url)
    page.evaluate(FIRST_INSTALLATION)
    assert wait_until(page, "window.outcome") == "installed"
    register(page)
    server.replaced["index.html"] = (server.folder / "index.html").read_bytes()
    assert deploy(page, server, next_site) == "redundant"
    server.replaced.clear()
    assert deploy(page, server, next_site) == "installed"
    server.stop()
    apply_update(page)
    assert release(page) == 2


def test_a_release_that_cannot_start_is_replaced_on_retry(page, server, next_site, allowed_errors):
    allowed_errors.append("broken")
    visit(page, server)
    deploy(page, server, next_site)
    page.evaluate("""() => {
      document.getElementById("app").replaceChildren();
      reportError(new Error("broken"));
    }""")
    with page.expect_event("load"):
        page.get_by_role("link", name="Try again").click()
    expect(page.get_by_text("Probe")).to_be_visible()
    assert release(page) == 2


def test_the_game_plays_where_service_workers_are_blocked(page, server):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(server.url)
    page.evaluate("() => registerOffline(() => {})")
    assert release(page) == 1
