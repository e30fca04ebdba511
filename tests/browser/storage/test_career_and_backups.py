"""The career in the browser, and the backup that holds it with the saved games."""

import gzip
import json
import time

import pytest
from playwright.sync_api import expect

from career_driver import expect_career, nearly_won, win
from career_samples import backup_file, game_result, long_career
from link_game_driver import LinkPlayer
from link_game_steps import explore, host_game, join, open_link


@pytest.fixture
def visit(new_context, server):
    def in_a_new_profile():
        page = new_context().new_page()
        page.goto(server.url)
        return LinkPlayer(page)

    return in_a_new_profile


def leave(player):
    player.press("Menu")
    player.press("Save and go to the title")


def export_backup(player, path):
    player.press("Saved games")
    with player.page.expect_download() as download:
        player.press("Export a backup")
    download.value.save_as(path)
    player.press("Close")
    return path


def restore(player, file, report):
    player.open_file(file)
    expect(player.page.get_by_role("dialog", name="Opening a backup")).to_contain_text(report)
    player.press("Close")


def saved_names(player):
    player.press("Saved games")
    fields = player.page.locator(".saves li").get_by_label("Name")
    expect(fields.first).to_be_visible()
    names = [field.input_value() for field in fields.all()]
    player.press("Close")
    return names


def test_a_win_counts_once_in_every_tab_and_leads_to_the_next_rank(visit, server, tmp_path):
    player = visit()
    other_tab = LinkPlayer(player.page.context.new_page())
    other_tab.page.goto(server.url)
    other_tab.press("Career")
    daily = nearly_won(day=int(time.time()) // 86_400)
    news = win(player, daily)
    expect(news).to_contain_text("Your first win against a Lieutenant. That makes 1 won, 0 lost.")
    expect(news).to_contain_text("A daily streak begins. Try a Captain next.")
    expect(other_tab.page.get_by_role("dialog")).to_contain_text("1 day in a row")
    other_tab.page.close()

    player.await_save()
    player.page.reload()
    expect(news).to_contain_text("1 won, 0 lost")
    with player.page.expect_download() as download:
        player.press("Export this game")
    download.value.save_as(tmp_path / "won")
    player.press("To the title")
    expect(win(player, daily)).to_contain_text("1 won, 0 lost")

    player.press("Play a Captain")
    player.await_turn(1)
    player.concede()
    player.skip_playback(news)
    expect(news).to_contain_text("given up so early")
    player.press("To the title")
    expect_career(player, "1 game and 1 victory.")

    friend = visit()
    friend.open_file(tmp_path / "won")
    friend.press("To the title")
    expect_career(friend, "Your record begins")


def test_the_career_page_starts_a_game_against_any_rank(visit, tmp_path):
    player = visit()
    player.press("Career")
    player.page.get_by_role("button", name="Marshal").click()
    player.await_turn(1)
    player.export(tmp_path / "game")
    setup = json.loads(gzip.decompress((tmp_path / "game").read_bytes()))["setup"]
    assert [seat["player"] for seat in setup["seats"]] == ["human", "marshal"]


def test_a_backup_moves_the_career_and_the_saves_and_never_doubles_or_loses_any(visit, tmp_path):
    here, there = visit(), visit()
    win(here, nearly_won())
    here.press("To the title")
    here.start(seed=1)
    leave(here)
    early = export_backup(here, tmp_path / "early.json")
    win(there, nearly_won("captain", secret=2))
    there.press("To the title")

    restore(there, early, "Added 1 result to your career and 2 saved games.")
    restore(there, early, "already had everything")
    expect_career(there, "2 games and 2 victories.")
    assert saved_names(there)[:2] == saved_names(here)

    here.press("Continue")
    here.await_turn(1)
    here.end_turn()
    leave(here)
    later = export_backup(here, tmp_path / "later.json")
    restore(here, early, "already had everything")
    there.press("Continue")
    there.await_turn(1)
    explore(there)
    there.end_turn()
    leave(there)
    restore(there, later, "Added 1 saved game.")
    restore(there, later, "already had everything")
    names = saved_names(there)
    assert (len(names), names[0]) == (4, f"{names[1]} (copy)")


def test_a_game_by_link_goes_on_from_a_backup(visit, new_context, server, tmp_path):
    host = host_game(new_context().new_page(), server)
    guest = join(host.send_link("Invite Crimson Crown"), new_context().new_page())
    host.press("Give my orders")
    leave(host)
    moved = visit()
    restore(moved, export_backup(host, tmp_path / "backup.json"), "1 saved game")
    link = guest.commit()
    moved.follow(link[link.index("#") :])
    moved.press("Give my orders")
    open_link(guest, moved.commit(), 2)


def test_a_bad_backup_says_why_and_changes_nothing(visit):
    player = visit()
    restore(player, backup_file(long_career()), "Added 27 results")
    whole = backup_file([game_result(100)])
    for file, cause in (
        (whole | {"buffer": whole["buffer"][:-30]}, "cut short or damaged"),
        (backup_file([game_result(100), game_result(101, turns="many")]), "2 of its career"),
        (backup_file([game_result(n) for n in range(20_001)]), "has over 20,000 results"),
        (backup_file([game_result(n) for n in range(100, 20_100)]), "would have over 20,000"),
    ):
        player.open_file(file)
        expect(player.page.get_by_role("alert")).to_contain_text(cause)
        player.press("Dismiss")
    expect_career(player, "21 games, 12 victories and 11 medals.")

    damaged = {"id": "a", "name": "Torn war", "base64": "e30="}
    written_by_windows = json.dumps(
        json.loads(backup_file([game_result(100)], [damaged])["buffer"]), indent=2, sort_keys=True
    ).encode("utf-16")
    restore(player, whole | {"buffer": written_by_windows}, "Torn war was not added")
    expect_career(player, "22 games")
