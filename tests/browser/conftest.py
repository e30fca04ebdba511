"""Fixtures: built sites, a web server, and Chromium pages that fail on any error."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from browser_launchers import launch_chromium
from game_driver import BrowserPlayer
from page_waits import WAIT_MS
from static_site_server import StaticSiteServer
from tools.site.assemble import build_site

RUNTIME_ONLY_PAGE = Path(__file__).parent / "support" / "python_runtime_test_page.ts"

STAND_IN_BRIDGE = """
import json, os

calls = []

def warm_up():
    global ballast  # It makes a snapshot larger than the memory that Python starts with.
    ballast = bytearray(24_000_000)
    calls.append("warm")

def set_listeners(progress, events):
    global send
    send = events

def platform_request():
    return asked

def resume(reply):
    calls.append("resumed")
    return reply

def call(name, request):
    global asked
    if name == "ask":
        asked = request
        return None
    if name == "raise":
        raise ValueError(json.loads(request))
    if name == "abort":
        os.abort()
    if name == "send":
        send(request)
    while name == "spin":
        pass
    calls.append(json.loads(request))
    return json.dumps(RELEASE if name == "release" else calls, ensure_ascii=False)
"""

expect.set_options(timeout=WAIT_MS)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Build the real site from the checkout, and return its folder."""
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture(scope="session")
def probe_site(tmp_path_factory):
    """Build a site with the real runtime and wheel, but no user interface."""
    folder = tmp_path_factory.mktemp("probe")
    build_site(folder, entry=RUNTIME_ONLY_PAGE)
    return folder


@pytest.fixture(scope="session")
def stand_in_site(tmp_path_factory):
    """Return `build(release)`, which builds the runtime around a tiny fake core."""

    def build(release, bridge=STAND_IN_BRIDGE):
        package = tmp_path_factory.mktemp("stand-in") / "everylastcity"
        (package / "worker").mkdir(parents=True)
        (package / "content" / "standard").mkdir(parents=True)
        (package / "content" / "standard" / "staff.toml").touch()
        (package / "__init__.py").touch()
        (package / "worker" / "__init__.py").touch()
        (package / "worker" / "dispatch.py").write_text(f"RELEASE = {release}\n{bridge}")
        (package / "workshop").mkdir()
        (package / "workshop" / "library_file.py").write_text(
            f"def library_json(): return '{{\"release\": {release}}}'"
        )
        build_site(package.with_name("site"), entry=RUNTIME_ONLY_PAGE, package=package)
        return package.with_name("site")

    return build


@pytest.fixture
def server(site):
    """Serve the site on a new loopback port, so that its browser storage is empty."""
    with StaticSiteServer(site) as running:
        yield running


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium(playwright):
    with launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture
def allowed_errors():
    """Return a list of regular expressions for the page errors that a test expects."""
    return []


@pytest.fixture
def new_context(chromium, server, allowed_errors):
    """Return `make(**options)`, which creates a new browser profile.

    The test fails if any of its pages logs an error or requests another site. Its pages have no
    Web Audio, which would cost CPU time, unless the option `audio` is true.
    """
    contexts, errors, requests = [], [], []

    def on_console(message):
        if message.type == "error":
            errors.append(f"{message.text} ({message.location['url']})")

    def make(*, audio=False, **options):
        usual = {"viewport": {"width": 1280, "height": 800}}
        context = chromium.new_context(**usual | options)
        if not audio:
            context.add_init_script("delete window.AudioContext")
        context.set_default_timeout(WAIT_MS)
        context.on("console", on_console)
        context.on(
            "weberror", lambda thrown: errors.append(thrown.error.stack or str(thrown.error))
        )
        context.on("request", lambda made: requests.append(made.url))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    inside = (server.url, f"blob:{server.origin}/", "blob:null/", "data:")
    assert [url for url in requests if not url.startswith(inside)] == []
    assert [e for e in errors if not any(re.search(allowed, e) for allowed in allowed_errors)] == []


@pytest.fixture
def page(new_context):
    """Return a blank tab in a new profile."""
    return new_context().new_page()


@pytest.fixture
def player(page, server):
    """Return a BrowserPlayer at the title screen, using a mouse."""
    page.goto(server.url)
    return BrowserPlayer(page)
