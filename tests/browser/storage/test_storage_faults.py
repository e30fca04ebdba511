"""No progress is lost when storage is full, shared by tabs, very large or not persistent."""

import pytest
from playwright.sync_api import expect
from test_autosave_and_export import FILL_STORAGE, play_to_turn_two

from ascii_scenes import scene
from everylastcity import Match
from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from game_driver import BrowserPlayer, open_scene_in_new_profile

#: Pads the first turn's reports. Opening a save does not unpack them, so any content will do.
PAD_THE_SAVE = """async (mebibytes) => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const database = await done(indexedDB.open("everylastcity"));
  const turns = database.transaction("turns", "readwrite").objectStore("turns");
  const first = await done(turns.openCursor());
  await done(first.update({ ...first.value, reports: "A".repeat(mebibytes * 2 ** 20) }));
  database.close();
}"""
NO_LOCKS = "delete Navigator.prototype.locks"
PERSISTENCE = """StorageManager.prototype.persist = async () => {
  window.askedToPersist = true;
  return %s;
}"""


def to_title(player):
    player.press("Menu")
    player.press("Save and go to the title")


def test_a_game_that_is_not_stored_is_left_only_after_a_question(player, page, tmp_path):
    play_to_turn_two(player)
    page.evaluate(FILL_STORAGE)
    player.press("End turn")
    expect(page.get_by_role("alert")).to_contain_text("would not store this turn")
    to_title(player)
    question = page.get_by_role("dialog", name="This game is not saved")
    expect(question).to_be_visible()
    player.press("Stay in the game")
    expect(page.locator("[data-turn]")).to_have_text("3")

    with page.expect_event("dialog") as closing:
        page.close(run_before_unload=True)
    assert closing.value.type == "beforeunload"
    closing.value.dismiss()

    to_title(player)
    with page.expect_download() as download:
        player.press("Export this game")
    download.value.save_as(tmp_path / "game")
    assert verify((tmp_path / "game").read_bytes()).turn == 3
    player.press("Leave")
    expect(player.button("Continue")).to_contain_text("Turn 2")


def test_without_locks_two_tabs_that_play_one_game_each_keep_their_own(new_context, server):
    context = new_context()
    context.add_init_script(NO_LOCKS)
    first, second = BrowserPlayer(context.new_page()), BrowserPlayer(context.new_page())
    first.page.goto(server.url)
    play_to_turn_two(first)
    second.page.goto(server.url)
    second.press("Continue")
    second.await_turn(2)
    second.end_turn()
    second.end_turn()

    first.press("End turn")
    expect(first.page.get_by_role("alert")).to_contain_text("now a separate copy")
    first.await_turn(3)
    to_title(first)
    first.press("Saved games")
    games = first.page.get_by_role("dialog").get_by_role("listitem")
    expect(games).to_contain_text(["Turn 3", "Turn 4"])
    second.page.reload()
    second.await_turn(4)


def test_an_autosave_of_more_than_64_mib_opens_exports_and_imports(player, page, tmp_path):
    position = play_to_turn_two(player)
    to_title(player)
    expect(player.button("Continue")).to_be_visible()
    page.evaluate(PAD_THE_SAVE, 65)
    player.press("Continue")
    player.await_turn(2)
    player.export(tmp_path / "game")
    assert len(save_file.load((tmp_path / "game").read_bytes()).history[0].reports) == 65 << 20
    to_title(player)
    player.open_file(tmp_path / "game")
    player.await_turn(2)
    assert player.position() == position


def test_undo_after_a_reload_takes_back_a_whole_action(new_context, server):
    drawn = scene(
        """
        .  .  .   .  .  .  .  .  .
         .  I  I   .  .  .  .  .  .
        .  .  .   .  .  .  .  .  (b)
         .  .  [R] .  .  .  .  .  .
        """
    )
    player = open_scene_in_new_profile(drawn, new_context, server)
    player.box(drawn.at(0, 0), drawn.at(3, 2))
    assert len(player.orders_staged_by(lambda: player.press("Form up"))) == 2
    player.page.reload()
    player.await_turn(1)
    player.orders_staged_by(lambda: player.press("Undo"))
    assert player.position()["orders"] == []


def test_an_order_or_undo_that_was_shown_outlasts_a_reload_before_it_is_stored(player, page):
    staged = play_to_turn_two(player)["orders"]
    for button, orders in (("Undo", []), (None, staged)):
        page.evaluate(FILL_STORAGE)
        if button:
            player.press(button)
        else:
            player.press("All idle")
            page.keyboard.press("e")
        expect(player.button("Undo")).to_be_enabled(enabled=bool(orders))
        page.once("dialog", lambda question: question.accept())
        page.reload()
        player.await_turn(2)
        assert len(player.position()["orders"]) == len(orders)


def test_closing_new_game_keeps_what_was_chosen(player, page):
    player.open_setup()
    player.choose("Four realms")
    page.mouse.click(2, 2)
    expect(page.get_by_role("dialog")).to_have_count(0)
    player.open_setup()
    expect(page.get_by_role("radio", name="Four realms")).to_be_checked()

    page.get_by_label("Your realm").fill("Wessex")
    page.mouse.click(2, 2)
    expect(page.get_by_label("Your realm")).to_have_value("Wessex")
    page.keyboard.press("Escape")
    player.open_setup()
    expect(page.get_by_label("Your realm")).to_have_value("Wessex")


@pytest.mark.parametrize("granted", [True, False])
def test_storage_is_asked_to_persist_and_a_copy_is_offered_if_it_will_not(
    page, server, granted, tmp_path
):
    page.add_init_script(PERSISTENCE % str(granted).lower())
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.open_file({"name": "g.json", "mimeType": "text/json", "buffer": at_turn(19)})
    player.await_turn(19)
    page.wait_for_function("() => window.askedToPersist")
    expect(player.button("Export a copy")).to_have_count(0)
    player.end_turn()
    if not granted:
        with page.expect_download() as download:
            player.press("Export a copy")
        download.value.save_as(tmp_path / "copy")
        assert save_file.load((tmp_path / "copy").read_bytes()).turn == 20
    expect(player.button("Export a copy")).to_have_count(0)


def at_turn(turn):
    seats = [{"name": "A", "player": "human"}, {"name": "B", "player": "sentry"}]
    match = Match.new({"tier": "skirmish", "generator": "pangaea", "seed": 1, "seats": seats})
    while match.turn < turn:
        match.play_ais()
        match.order(0, {"kind": "commit", "turn": match.turn})
    return match.save()


def test_a_setting_changed_in_one_tab_survives_a_change_in_another(player, page, server):
    other = BrowserPlayer(page.context.new_page())
    other.page.goto(server.url)
    for tab, choice in ((player, "Lamplight"), (other, "Reduced")):
        tab.press("Settings")
        tab.choose(choice)
    page.reload()
    player.press("Settings")
    for choice in ("Lamplight", "Reduced"):
        expect(page.get_by_role("radio", name=choice)).to_be_checked()
