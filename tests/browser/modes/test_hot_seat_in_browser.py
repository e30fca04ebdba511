"""Hot seat: players share a device, and a cover screen hides each from the others."""

from playwright.sync_api import expect

from link_game_driver import LinkPlayer

AZURE, CRIMSON = "I am Azure League", "I am Crimson Crown"

NOTE_CALLS = """
  const post = Worker.prototype.postMessage;
  window.calls = [];
  Worker.prototype.postMessage = function (message) {
    calls.push(message.name);
    post.call(this, message);
  };
"""


def test_each_seat_sees_only_its_own_game_and_the_computer_can_take_one_over(page, server):
    page.add_init_script(NOTE_CALLS)
    page.goto(server.url)
    people = LinkPlayer(page)
    people.show_every_control()
    people.host("Friends, here", preset="Four realms")
    cities = {}
    for turn in (1, 2):
        for seat, name in ((1, CRIMSON), (0, AZURE)):
            expect(page.get_by_role("heading", name=f"Turn {turn}")).to_be_visible()
            expect(page.locator(".game")).to_have_count(0)
            people.press(name)
            people.seat = seat
            people.skip_playback(people.still)
            people.await_turn(turn)
            people.press("Lists")
            cities[name] = page.get_by_role("dialog").locator("tbody th").all_inner_texts()
            people.press("Close")
            if turn == 1:
                people.press("All idle")
                people.orders_staged_by(lambda: page.keyboard.press("e"))
            else:
                expect(people.button("Replay the last turn")).to_be_visible()
            people.press("End turn")
            if seat == 1:
                expect(page.get_by_text("Crimson Crown has given orders")).to_be_visible()
                expect(people.button(CRIMSON)).to_have_count(0)
    assert cities[AZURE]
    assert not set(cities[AZURE]) & set(cities[CRIMSON])

    expect(page.get_by_role("heading", name="Turn 3")).to_be_visible()
    people.await_save()
    # Only a seat that is shown gets advice, and the page remembers what each seat last saw.
    calls = page.evaluate("calls")
    assert "recall" not in calls
    assert "advice" not in calls[len(calls) - calls[::-1].index("order") :]
    page.reload()
    expect(people.button(AZURE)).to_be_visible()
    expect(page.locator(".game")).to_have_count(0)
    people.press(AZURE)
    people.skip_playback(people.still)
    people.press("Menu")
    people.press("Players")
    page.get_by_label("Who plays Crimson Crown").select_option(label="Colonel")
    people.press("Play on with these")
    people.end_turn()
    people.await_turn(4)
