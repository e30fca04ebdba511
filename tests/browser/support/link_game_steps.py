"""The steps that most tests of a game by link begin with."""

from playwright.sync_api import expect

from link_game_driver import LinkPlayer
from simulated_devices import Device, new_key_pair


def host_game(page, server, **options):
    host = LinkPlayer(page)
    page.goto(server.url)
    host.host("Friends, by link", **options)
    return host


def join(invitation, page, seat=1):
    guest = LinkPlayer(page, seat=seat)
    page.goto(invitation)
    expect(guest.post).to_contain_text("You are ")
    guest.press("Give my orders")
    return guest


def start_link_duel(new_context, server):
    host = host_game(new_context().new_page(), server)
    invitation = host.send_link("Invite Crimson Crown")
    host.press("Give my orders")
    return host, join(invitation, new_context().new_page())


def start_duel_with_device(page, server):
    """Return a host in the page, and a guest on a simulated device."""
    host = host_game(page, server)
    guest = Device().open_link(host.send_link("Invite Crimson Crown"))
    guest.call("accept_invitation", new_key_pair())
    host.press("Give my orders")
    return host, guest


def explore(player):
    """Send every idle unit exploring, and return those orders."""
    player.press("All idle")
    return player.orders_staged_by(lambda: player.page.keyboard.press("e"))


def open_link(player, link, turn):
    """Open a link that brings the player to a turn, and get ready to give its orders."""
    was_played = player.turn < turn
    # A simulated device writes another site's address, so only the fragment is opened.
    player.follow(link[link.index("#") :])
    if was_played:
        player.await_turn(turn)
        player.skip_playback(player.still)
    else:
        expect(player.post.get_by_role("status")).to_contain_text("Your move")
        player.press("Give my orders")


def exchange_links(first, second, *, conceding=False):
    """Send one link each, and return the two. `second` sees the turn with `first`'s next link."""
    turn, out = first.turn, first.commit(conceding=conceding)
    open_link(second, out, turn)
    back = second.commit(conceding=conceding)
    second.close_link_dialog()
    open_link(first, back, turn + 1)
    return out, back


def send_key_early(first, second):
    """After `exchange_links`, let `second` see the turn at once. Return the link."""
    turn = first.turn
    first.press("Post")
    first.post.get_by_text(f"see turn {turn - 1} now").click()
    link = first.link(f"Your link for turn {turn - 1}")
    first.close_link_dialog()
    open_link(second, link, turn)
    return link


def seat_link(player):
    player.press("Post")
    player.expand("Play on another device")
    link = player.link("Play on another device")
    player.close_link_dialog()
    return link


def saved_games(player):
    player.press("Menu")
    player.press("Save and go to the title")
    player.press("Saved games")
    return player.page.locator(".saves li")
