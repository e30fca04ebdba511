"""`everylastcity bench --browser` sends its calls to a real tab, and to no other client."""

import json
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from queue import Queue

import pytest
from playwright.sync_api import expect

from everylastcity.host.cli_helpers import CommandError
from everylastcity.host.speed_benchmark import browser_relay
from everylastcity.worker import dispatch


def test_a_tab_answers_the_calls_and_reports_a_failure(chromium, site, monkeypatch):
    def converse():
        with browser_relay.relay_to_browser(addresses.put) as tab:
            with pytest.raises(CommandError, match="in the browser: there is no call named 'nap'"):
                tab.call("nap", "{}")
            return (
                tab.browser,
                tab.call("time_new_game", json.dumps(setup)),
                tab.call("rank_strengths", "{}"),
            )

    seats = [{"name": name, "player": "cadet"} for name in "AB"]
    setup, addresses = (
        {"tier": "skirmish", "generator": "pangaea", "seed": 1, "seats": seats},
        Queue(),
    )
    monkeypatch.setattr(browser_relay, "built_site", lambda: site)
    monkeypatch.setattr(browser_relay, "_TIMEOUT_SECONDS", 120)
    with ThreadPoolExecutor() as thread, chromium.new_context() as context:
        heard, page = thread.submit(converse), context.new_page()
        address = addresses.get(timeout=60)
        stranger = page.request.post(address.replace("stopwatch.html#", "relay/x"), data="{}")
        assert stranger.status == HTTPStatus.NOT_FOUND
        page.goto(address)
        expect(page.get_by_role("status")).to_contain_text("Finished")
        browser, spent, ranks = heard.result(60)
    assert "Chrome" in browser
    assert json.loads(spent)["amounts"]["making"] > 0
    assert ranks == dispatch.call_here("rank_strengths", "{}")
