"""A game by link in which the friend has another release, or another build of this one."""

import shutil

import pytest
from playwright.sync_api import expect

from everylastcity.modes.by_link import link_checks, own_link
from everylastcity.protocol.versions import RELEASE
from link_game_steps import open_link, start_duel_with_device
from page_waits import wait_until_kept_offline
from tools.paths_and_subprocesses import PACKAGE
from tools.site.assemble import build_site
from tools.site.code_fingerprint import code_fingerprint

LATER = "99.0.0"


@pytest.fixture
def give_release(monkeypatch):
    """Return `give(device, release, fingerprint)`, which changes what a device says it runs."""

    def give(device, release, fingerprint="ab" * 32):
        for module in (link_checks, own_link):
            monkeypatch.setattr(module, "RELEASE", release)
        device.platform.fingerprint = fingerprint

    return give


def build_later_site(folder):
    """Build the site of a later release with other rules code. Return it and its fingerprint."""
    package = shutil.copytree(PACKAGE, folder / "everylastcity")
    versions = package / "protocol/versions.py"
    versions.write_text(versions.read_text("utf-8").replace(RELEASE, LATER), "utf-8")
    with (package / "rules/__init__.py").open("a", encoding="utf-8") as source:
        source.write("# A later release.\n")
    build_site(folder / "site", package=package)
    return folder / "site", code_fingerprint(package)


def test_a_link_from_a_later_release_is_kept_and_used_after_the_update(
    page, server, give_release, tmp_path, allowed_errors
):
    later_site, fingerprint = build_later_site(tmp_path)
    host, guest = start_duel_with_device(page, server)
    give_release(guest, LATER, fingerprint)
    assert guest.receive(host.commit()) == "taken"
    host.paste(guest.end_turn())
    host.expect_step("Update the game")
    assert host.turn == 1

    wait_until_kept_offline(page)
    allowed_errors.append("when fetching the script")
    server.stop()
    host.press("Update and reload")
    expect(host.post.get_by_role("alert")).to_contain_text("could not be fetched")
    server.folder = later_site
    server.start()
    with page.expect_event("load"):
        host.press("Update and reload")
    host.await_turn(2)
    assert guest.receive(host.commit()) == "taken"
    assert host.hashes()[-1] == guest.session.hash


def test_a_friend_on_an_earlier_release_is_named_beside_the_link(page, server, give_release):
    host, guest = start_duel_with_device(page, server)
    give_release(guest, "0.1.9")
    open_link(host, guest.end_turn(), 1)
    link = host.commit()
    expect(host.post).to_contain_text("Crimson Crown last wrote from release 0.1.9")
    assert guest.receive(link) == "needs_update"


def test_another_build_of_this_release_waits_until_both_have_the_same(page, server, give_release):
    host, guest = start_duel_with_device(page, server)
    same = guest.platform.fingerprint
    give_release(guest, RELEASE)
    host.press("Post")
    host.paste(guest.end_turn())
    expect(host.post.get_by_role("alert")).to_contain_text("different build")
    host.press("Give my orders")
    ours = host.commit()
    host.expect_step("Get the same build as Crimson Crown")
    give_release(guest, RELEASE, same)
    assert guest.receive(ours) == "taken"
    open_link(host, guest.last_link(), 2)
