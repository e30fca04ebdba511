"""Drives server games in a page: signing in, hosting a lobby and playing."""

import json

from playwright.sync_api import expect

from link_game_driver import LinkPlayer
from server_harness import ApiClient


class ServerPlayer(LinkPlayer):
    def __init__(self, page, **options):
        super().__init__(page, **options)
        self.state = page.locator(".status-button .state")
        self.seats = page.get_by_role("list", name="Seats")

    def enter_guest_name(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Play as a guest")

    def sign_in_as_guest(self, name):
        self.press("Play online")
        self.enter_guest_name(name)
        expect(self.button("Account")).to_contain_text(name)

    def open_lobby(self, last_turn=""):
        """Host a duel, and return its invitation link."""
        self.open_setup("Host a game")
        self.page.get_by_label("Last turn").fill(str(last_turn))
        self.press("Open the lobby")
        return self.link("Invitation")

    def as_guest(self, host):
        """Return an HTTP client for this page's account and game."""
        token = self.page.evaluate("() => localStorage['everylastcity token /']")
        guest = ApiClient(host, json.loads(token))
        if rooms := guest.ok("GET", "games")["rooms"]:
            guest.enter(rooms[0])
        return guest

    def play_against(self, host, name="Bo", **lobby):
        """From the list of games, start a duel. Return HTTP clients for both seats."""
        self.open_lobby(**lobby)
        own, rival = self.as_guest(host), host.guest(name)
        rival.join(own.room(), 1)
        rival.update_seat(ready=True)
        self.press("I am ready")
        self.await_turn(1)
        return own, rival

    def explore(self):
        self.press("All idle")
        self.page.keyboard.press("e")
        expect(self.button("Undo")).to_be_enabled()

    def await_move(self, turn):
        expect(self.page.locator("[data-turn]")).to_have_text(str(turn))
        self.skip_playback(self.still)

    def tick(self, label):
        self.page.get_by_text(label, exact=True).click()
