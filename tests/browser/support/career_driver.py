"""Finishes games quickly, and reads the Career page."""

from playwright.sync_api import expect

from everylastcity.formats.save.save_file import save
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.protocol.orders import Concede
from everylastcity.session.saved_mode_and_challenge import ChallengeGoal
from everylastcity.session.session import Session


def nearly_won(rank="lieutenant", *, secret=1, day=None):
    """Return a save on turn 7 whose computer has conceded, so that End turn wins it."""
    seats = SeatSetup("Ann", "human"), SeatSetup("Rival", rank)
    session = Session.start(Setup("border", "pangaea", 1, seats), secret)
    session.company.gauntlet = None if day is None else ChallengeGoal(day=day)
    for _ in range(6):
        session.submit(1, ())
        session.submit(0, ())
    session.submit(1, (Concede(),))
    return {"name": "war.json", "mimeType": "text/json", "buffer": save(session)}


def win(player, save_file):
    """From the title screen, win a game of `nearly_won`, and return its career news."""
    player.open_file(save_file)
    player.await_turn(7)
    player.press("End turn")
    player.skip_playback(player.page.get_by_role("dialog", name="Victory"))
    return player.page.locator(".career-news")


def expect_career(player, summary):
    """From the title screen, check the first line of the Career page."""
    player.press("Career")
    expect(player.page.locator(".career-summary")).to_contain_text(summary)
    player.press("Close")
