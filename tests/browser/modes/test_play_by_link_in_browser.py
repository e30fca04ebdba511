"""People on their own devices play each other by links alone."""

import json
import os
from base64 import b64encode, urlsafe_b64encode

from playwright.sync_api import expect

from browser_launchers import launch_firefox, tab_of
from link_game_driver import LinkPlayer
from link_game_steps import (
    exchange_links,
    explore,
    host_game,
    join,
    open_link,
    saved_games,
    send_key_early,
    start_link_duel,
)

#: The soak plays to the Verdict. Otherwise both players concede, and the computer wins.
LAST_TURN, TURNS = 40, 40 if os.environ.get("ELC_SOAK") == "1" else 3

_EVERYTHING_STORED = """async () => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const stored = { localStorage: { ...localStorage }, sessionStorage: { ...sessionStorage } };
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      stored[store] = await done(database.transaction(store).objectStore(store).getAll());
    }
    database.close();
  }
  return JSON.stringify(stored);
}"""


def test_chromium_and_firefox_play_a_whole_game_and_agree_on_every_hash(playwright, page, server):
    host = host_game(page, server, preset="The Crown", last_turn=LAST_TURN)
    invitation = host.send_link("Invite Crimson Crown")
    host.press("Give my orders")
    with launch_firefox(playwright) as firefox:
        other = firefox.new_page(viewport={"width": 1280, "height": 800})
        other.set_default_timeout(120_000)
        tab = tab_of(other)
        guest, links = join(invitation, other), []
        for player in (host, guest):
            explore(player)
        for turn in range(1, TURNS + 1):
            if turn > 1:
                open_link(host, links[-1], turn)
            for player in (host, guest):
                if player is guest:
                    open_link(guest, links[-1], turn)
                if turn % 5 == 0:
                    player.order_idle_units()
                links.append(player.commit(conceding=turn == TURNS < LAST_TURN))
        host.follow(links[-1])
        host.skip_playback(host.post)
        host.expect_step("Send your last link")
        guest.follow(host.send_link())
        guest.skip_playback(guest.button("Play again"))
        assert host.hashes() == guest.hashes()
        assert len(set(host.hashes())) == TURNS + 1
        assert max(map(len, links)) <= 1000
        assert tab.errors() == []


def test_setup_says_that_each_browser_holds_the_map_and_offers_a_server(player):
    player.open_setup()
    player.choose("Friends, by link")
    expect(player.page.get_by_text("holds the whole map")).to_contain_text("use a server")


def test_two_people_who_take_turns_send_one_link_each_a_turn(new_context, server):
    host, guest = start_link_duel(new_context, server)
    for player in (host, guest):
        explore(player)
    links = []
    for turn in range(1, 5):
        links += exchange_links(host, guest)
        assert (host.turn, guest.turn) == (turn + 1, turn)
        expect(host.button("Post")).to_have_text("Post, Your move")
        expect(guest.button("Post")).to_have_text("Post, Waiting for Azure League")
    assert max(map(len, links)) <= 1000
    send_key_early(host, guest)
    assert host.hashes() == guest.hashes()


def test_links_that_cross_need_one_more_link(new_context, server):
    host, guest = start_link_duel(new_context, server)
    ours, theirs = host.commit(), guest.commit()
    host.paste(theirs)
    host.expect_step("Send one more link")
    guest.paste(ours)
    guest.expect_step("Send one more link")
    keys = host.send_link(), guest.send_link()
    assert (host.turn, guest.turn) == (1, 1)
    open_link(host, keys[1], 2)
    open_link(guest, keys[0], 2)
    assert host.hashes() == guest.hashes()


def test_three_people_each_do_what_post_says(new_context, server):
    azure = host_game(
        new_context().new_page(), server, preset="Four realms", friends=["Golden Republic"]
    )
    azure.expect_step("Invite Crimson Crown and Golden Republic")
    invitations = [
        azure.send_link(f"Invite {name}") for name in ("Crimson Crown", "Golden Republic")
    ]
    azure.press("Give my orders")
    crimson, third = (
        join(link, new_context().new_page(), seat) for seat, link in enumerate(invitations, 1)
    )
    first = azure.commit()
    azure.expect_step("Waiting for Crimson Crown and Golden Republic")
    open_link(crimson, first, 1)
    second = crimson.commit()
    crimson.expect_step("Waiting for Golden Republic")
    open_link(third, second, 1)
    open_link(third, first, 1)
    last = third.commit()
    third.expect_step("Waiting for Azure League and Crimson Crown")

    azure.paste(f"{last}\n{second}")
    azure.expect_step("Send one more link")
    key = azure.send_link()
    crimson.paste(f"{key}\n{last}")
    crimson.await_turn(2)
    crimson.skip_playback(crimson.still)
    next_turn = crimson.commit()
    third.paste(next_turn)
    third.expect_step("Waiting for Azure League")
    expect(third.post.get_by_role("alert")).to_contain_text("came early")
    open_link(third, key, 2)
    open_link(azure, next_turn, 2)
    for player in (azure, third):
        expect(player.button("Post")).to_contain_text("Crimson Crown has moved")
    assert azure.hashes() == crimson.hashes() == third.hashes()

    azure.press("Post")
    azure.expand("Someone has stopped answering")
    azure.press("Hand Golden Republic to the computer")
    azure.press("Yes, hand the seat over")
    azure.expect_step("Send your vote")
    third.follow(azure.send_link())
    expect(third.post.get_by_role("alert")).to_contain_text("hand your seat to the computer")


def stored_by(player):
    player.await_save()
    return player.page.evaluate(_EVERYTHING_STORED)


def own_turn_in(stored):
    (post,) = (part["post"] for part in json.loads(stored)["parts"] if "post" in part)
    return post["this_turn"][str(post["seat"])]


def spellings(key):
    data = bytes.fromhex(key)
    return [key, *(encode(data).decode()[:20] for encode in (b64encode, urlsafe_b64encode))]


def test_a_rivals_orders_and_key_are_not_stored_before_the_player_commits(new_context, server):
    host, guest = start_link_duel(new_context, server)
    (order,) = explore(host)
    posture = json.dumps(order["posture"], separators=(",", ":"))
    assert posture in stored_by(host)
    open_link(guest, host.commit(), 1)
    before = stored_by(guest)
    assert own_turn_in(stored_by(host))["sealed"]["body"] in before

    # The host's key is made only when it may be sent, so it is looked for afterwards.
    open_link(host, guest.commit(), 2)
    (post,) = (part["post"] for part in json.loads(stored_by(host))["parts"] if "post" in part)
    secrets = [posture, *spellings(post["last_turn"]["key"]), post["pair"]["private"].split(".")[0]]
    assert [secret for secret in secrets if secret in before] == []
    send_key_early(host, guest)
    assert posture in stored_by(guest)


def test_the_end_screen_waits_until_the_last_link_is_sent(new_context, server):
    host, guest = start_link_duel(new_context, server)
    open_link(guest, host.commit(conceding=True), 1)
    host.follow(guest.commit())
    host.skip_playback(host.post)
    expect(host.post).to_contain_text("Defeat")
    host.close_link_dialog()
    expect(host.button("Post")).to_contain_text("Send your last link")
    expect(saved_games(host)).to_contain_text("Finished · You have a link to send")
    host.press("Open")
    last = host.send_link()
    host.press("See the result")
    expect(host.page.get_by_role("dialog", name="Defeat")).to_be_visible()
    guest.follow(last)
    guest.skip_playback(guest.page.get_by_role("dialog", name="Victory"))


def test_bad_links_are_explained_and_a_link_finds_its_game_in_another_tab(new_context, server):
    host, guest = start_link_duel(new_context, server)
    _, old = exchange_links(host, guest)
    exchange_links(host, guest)
    own = host.commit()
    open_link(guest, own, 3)
    theirs = guest.commit()
    host.expect_step("Waiting for Crimson Crown")
    before = host.hashes()
    for text, told in {
        old: "old link",
        own: "your own link",
        theirs[:-3]: "cut short",
        theirs[:-30] + theirs[-30:].swapcase(): "changed on its way",
        "hello": "no link",
    }.items():
        host.paste(text)
        expect(host.post.get_by_role("alert")).to_contain_text(told)
    host.follow(theirs[:-20])
    expect(host.post.get_by_role("alert")).to_contain_text("cut short")
    assert host.hashes() == before

    stranger = new_context().new_page()
    stranger.goto(theirs)
    expect(stranger.get_by_role("alert")).to_contain_text("not in this browser")

    second = LinkPlayer(host.page.context.new_page())
    second.page.goto(theirs)
    second.await_turn(4)
    expect(host.page.get_by_role("alert")).to_contain_text("opened that game in another tab")
    second.follow(theirs)
    second.skip_playback(second.post)
    expect(second.post.get_by_role("alert")).to_contain_text("already have that link")
