"""Drives multiplayer games in a page: setting one up, copying links and opening them."""

import re

from playwright.sync_api import expect

from game_driver import BrowserPlayer

OWN_LINK = re.compile(r"^Your link for turn \d+$")

_HASHES = """async () => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const database = await done(indexedDB.open("everylastcity"));
  const id = JSON.parse(sessionStorage.getItem("everylastcity open game"));
  const turns = database.transaction("turns").objectStore("turns");
  const records = await done(turns.getAll(IDBKeyRange.bound([id], [id, []])));
  database.close();
  return records.map(({ hash }) => hash);
}"""


class LinkPlayer(BrowserPlayer):
    def __init__(self, page, **options):
        super().__init__(page, **options)
        self.post = page.get_by_role("dialog", name="Post")
        self.still = page.locator(".game:not(:has(.playback))")

    def host(self, mode, *, preset="Duel", last_turn="", friends=()):
        """From the title screen, start a game in which a friend has the second seat.

        `friends` names any further realms that friends play.
        """
        self.open_setup()
        self.choose(preset)
        self.choose(mode)
        for realm in friends:
            self.page.get_by_label(f"Who plays {realm}").select_option(label="A friend")
        self.page.get_by_label("Map number").fill("1")
        self.page.get_by_label("Last turn").fill(str(last_turn))
        self.press("Start")

    def link(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True).input_value()

    def share(self, kind):
        self.press("Menu")
        self.press("Share")
        self.choose(kind)
        link = self.link(kind)
        self.press("Close")
        return link

    def follow(self, link):
        """Put a link in the address bar, and wait until the page has handled it."""
        self.page.evaluate("(link) => { location.href = link; }", link)
        self.page.wait_for_function("() => location.host && !location.hash")

    def paste(self, text):
        expect(self.post).to_be_visible()
        field = self.post.get_by_label("Paste a link")
        if not field.count():
            self.expand("Paste a friend's link")
        field.fill(text)
        self.press("Take the link")

    def expand(self, title):
        self.post.get_by_text(title, exact=True).click()

    def expect_step(self, heading):
        expect(self.post.get_by_role("status")).to_have_text(heading)

    def send_link(self, name=OWN_LINK):
        """Copy a link from Post, and return it once the game has noted that it was sent."""
        box = self.post.get_by_role("textbox", name=name, exact=True)
        box.dispatch_event("copy")
        sent = self.post.locator(".link-to-send:has(.good)")
        expect(sent.get_by_role("textbox", name=name, exact=True)).to_be_visible()
        return box.input_value()

    def skip_playback(self, until):
        expect(self.button("Skip").or_(until).first).to_be_visible()
        self.page.evaluate("() => document.querySelector('.playback > :last-child')?.click()")
        expect(until).to_be_visible()

    def concede(self):
        for button in ("Menu", "Victory, or conceding", "Concede", "Concede and end the turn"):
            self.press(button)

    def commit(self, *, conceding=False):
        """End the turn of a game by link, and return the link to send."""
        self.concede() if conceding else self.press("End turn")
        self.skip_playback(self.post)
        return self.send_link()

    def close_link_dialog(self):
        self.post.get_by_role("button", name="Close").click()

    def hashes(self):
        self.await_save()
        return self.page.evaluate(_HASHES)
