"""Visits every screen. Each generator yields a screen's name while that screen is shown."""

from dataclasses import replace
from functools import cache

from playwright.sync_api import expect

import moment_scenes
from campaign_driver import mill_campaign, mill_scenario
from career_samples import backup_file, long_career
from everylastcity.engine.game import Game
from everylastcity.formats.save.save_file import save
from everylastcity.host.simulate_ai_game import simulate
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.session.session import Session
from server_harness import duel

_PRESS_AND_PAUSE = """async (button) => {
  button.click();
  await new Promise((resolve) => setTimeout(resolve));
  document.querySelector("[aria-label=Pause]").click();
}"""

REALMS = (
    "Azure League",
    "The Most Serene Republic of the Marshes",
    "Golden Republic",
    "Iron Compact",
    "Sky Federation",
    "Jade Union",
)


def save_with_human_first_seat(session):
    """Return a save file of a game between AIs, with the first seat given to the player."""
    game = session.game
    first, *others = game.setup.seats
    setup = replace(game.setup, seats=(replace(first, player="human"), *others))
    taken = Game.load(setup, game.rules, game.secret, game.world, game.state)
    resumed = Session(taken, session.history, [None, *session.memories[1:]])
    session.history[-1] = replace(session.history[-1], hash=resumed.state_hash(), resumed=True)
    return {"name": "war.json", "mimeType": "text/json", "buffer": save(resumed)}


@cache
def six_realms(turns):
    seats = tuple(SeatSetup(name, "captain") for name in REALMS)
    return save_with_human_first_seat(simulate(Setup("standard", "continents", 5, seats), turns))


def title_screens(player):
    page = player.page
    expect(page.get_by_role("link", name="Credits and licences")).to_be_visible()
    yield "title"
    for button, awaited in (
        ("Learn", page.get_by_text("Ten minutes")),
        ("New game", page.locator(".preset-card canvas[data-drawn]").first),
        ("Scenarios", player.button("Five against forty")),
        ("Career", page.locator(".career .unled").first),
        ("Settings", player.button("Controls")),
    ):
        player.press(button)
        expect(awaited).to_be_attached()
        yield button.lower()
        player.press("Controls" if button == "Settings" else "Close")
    yield "controls"
    player.press("Close")
    player.open_setup()
    expect(page.get_by_role("img", name="A preview of the map")).to_be_attached()
    yield "new game options"
    player.press("Close")
    player.press("Rules")
    page.get_by_role("navigation").get_by_role("button", name="Units").click()
    yield "rules"
    page.get_by_label("Search the rules").fill("retreat")
    expect(page.get_by_text("passages")).to_be_visible()
    yield "search"
    player.press("Close")
    player.open_file({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"no save"})
    expect(page.get_by_role("alert")).to_be_visible()
    yield "notice"
    player.press("Dismiss")
    player.open_file(backup_file(long_career()))
    expect(page.get_by_text("to your career")).to_be_visible()
    yield "backup"
    player.press("Close")
    player.press("Career")
    yield "long career"
    player.press("Close")
    player.press("Learn")
    player.press("The long road")
    player.await_turn(1)
    yield "lesson"
    player.press("Menu")
    yield "menu"
    player.press("Save and go to the title")
    player.press("Saved games")
    yield "saves"
    player.press("Close")


def nation_screens(player):
    page = player.page
    player.press("New game")
    player.choose("Four realms")
    player.press("Your nation")
    player.choose("The Cantons")
    yield "choose a nation"
    player.choose("Every rival")
    yield "nations at random"
    player.press("Done")
    yield "new game with nations"
    player.press("Start")
    expect(page.get_by_role("article", name="The Cantons")).to_be_visible()
    yield "opening nation card"
    player.press("Begin")
    yield "game with nations"
    page.locator(".race-button").click()
    yield "victory with nations"
    page.locator(".nation-button").last.click()
    yield "rival's nation card"


def moment_screens(player):
    for name, drawn in (("won", moment_scenes.pocket(0)), ("lost", moment_scenes.capital(1))):
        player.open_scene(drawn)
        player.page.evaluate(moment_scenes.PAUSE_AT_NEXT_MOMENT)
        player.press("End turn")
        expect(player.page.locator(".moment")).to_be_visible()
        yield f"moment {name}"
        player.press("Menu")
        player.press("Save and go to the title")


def multiplayer_screens(friend):
    page = friend.page
    friend.press("Open a file or link")
    yield "open"
    friend.press("Close")
    friend.press("Daily challenge")
    expect(page.get_by_text("Conquest")).to_be_visible()
    yield "daily"
    friend.press("Close")
    friend.open_setup()
    friend.choose("Four realms")
    friend.choose("Friends, by link")
    page.get_by_label("Realm 2").fill(REALMS[1])
    page.keyboard.press("Tab")
    yield "friends"
    friend.press("Start")
    friend.send_link(f"Invite {REALMS[1]}")
    yield "invitation"
    friend.press("Give my orders")
    yield "by post"
    friend.commit()
    friend.paste("#turn=0")
    expect(friend.post.get_by_role("alert")).to_be_visible()
    yield "post"
    friend.close_link_dialog()
    yield "waiting"
    friend.press("Menu")
    friend.press("Save and go to the title")
    friend.open_setup()
    friend.choose("Friends, here")
    friend.press("Start")
    friend.press("I am Azure League")
    friend.press("Menu")
    friend.press("Share")
    friend.press("QR code")
    yield "share"
    friend.press("Close")
    friend.press("Menu")
    friend.press("Players")
    yield "players"
    friend.press("Close")
    friend.press("End turn")
    expect(friend.button("I am Crimson Crown")).to_be_visible()
    yield "curtain"
    friend.press("Save and go to the title")


def workshop_screens(modder):
    page = modder.page
    modder.press("Workshop")
    yield "workshop"
    modder.choose("Find more")
    expect(modder.card("Banners")).to_be_visible()
    yield "examples"
    modder.add_examples("Frontier", "Banners", "Two Fords", "marcher", "horde", "caldera")
    yield from _script_editor(modder)
    modder.enable("Banners")
    yield "library"
    modder.card("marcher").get_by_role("checkbox").click()
    expect(page.get_by_text("def plan")).to_be_visible()
    yield "consent"
    modder.press("Let it run")
    modder.press_on_card("Frontier", "Share")
    expect(modder.button("Copy")).to_be_visible()
    yield "giving"
    modder.press("Close")
    modder.press_on_card("Banners", "Edit")
    page.get_by_label("Unit type").select_option(label="Knights ✎")
    expect(page.get_by_role("rowheader", name="Dragon")).to_be_attached()
    expect(modder.page.locator(".matchups tbody tr").first).to_be_visible()
    yield "unit editor"
    modder.choose("Text")
    yield "pack text"
    modder.choose("Reference")
    yield "pack reference"
    modder.press("Close")
    modder.press_on_card("marcher", "Edit")
    expect(modder.code).to_contain_text("def plan")
    yield "bot editor"
    modder.press("Close")
    yield from _map_editor(modder)


def _script_editor(modder):
    modder.add_examples("The Toll Road")
    modder.press_on_card("The Toll Road", "Edit")
    expect(modder.card("The Salt Pans")).to_be_visible()
    yield "campaign editor"
    modder.press_on_card("The Salt Pans", "Edit")
    modder.choose("Script")
    yield "script lists"
    modder.page.get_by_role("button", name="sighted").click()
    yield "script event"
    modder.press("Back")
    modder.press("Add an objective")
    modder.pick_hexes("Hexes")
    modder.await_edits_saved()
    yield "script objective"
    modder.press("Undo")
    modder.press("Back to the workshop")
    modder.press("Close")


def _map_editor(modder):
    page = modder.page
    modder.press("New map")
    modder.choose("A generated map")
    yield "new map"
    modder.press("Close")
    modder.press_on_card("Two Fords", "Edit")
    modder.press("Terrain")
    yield "map editor"
    modder.press("Select")
    modder.click_place(11, 7)
    yield "map editor city"
    modder.press("Regions")
    yield "map editor regions"
    yield from _tabs(modder, "map editor", None, ("Setup", "Check"))
    modder.press("Back to the workshop")
    modder.press("Close")
    modder.open_setup()
    for name in ("horde", "caldera"):
        modder.choose(name)
    expect(page.locator(".map-preview[aria-busy=false]")).to_be_attached()
    yield "setup with works"
    modder.press("Start")
    modder.await_turn(1)
    yield "total conversion"


def _tabs(player, prefix, within, names):
    for name in names:
        player.choose(name, within)
        yield f"{prefix} {name.lower()}"


def _dialogs(player):
    page, dialog = player.page, player.page.get_by_role("dialog")
    for name, tabs in (
        ("Lists", ("Units", "Other cities", "Enemies", "Cities")),
        ("Economy", ("Guide", "Doctrines", "Captured cities", "Six brakes")),
    ):
        player.press("Menu")
        dialog.get_by_role("button", name=name, exact=True).click()
        yield from _tabs(player, name.lower(), dialog, tabs)
        player.press("Close")
    player.press("Menu")
    dialog.get_by_role("button", name="Map key").click()
    expect(dialog.locator(".map-key canvas:not([data-drawn])")).to_have_count(0)
    yield "map key"
    player.press("Close")
    page.keyboard.press("v")
    yield "victory"
    player.press("Close")


def _selections(player):
    page, panel = player.page, player.selection
    page.keyboard.press("u")
    player.choose("Units")
    page.get_by_role("dialog").get_by_role("button", name="Infantry", exact=True).first.click()
    expect(player.button("More")).to_be_visible()
    yield "unit"
    page.keyboard.press("o")
    expect(player.preview).to_be_visible()
    yield "preview"
    if (details := player.preview.get_by_role("button", name="Details")).count():
        details.click()
        yield "preview details"
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    page.get_by_role("dialog").get_by_role("button", name="Infantry", exact=True).first.click()
    page.mouse.move(5, 300)
    if player.button("Details").count():
        player.press("Details")
    yield from _tabs(player, "unit", panel, ("Orders", "Limits", "Formation", "Why?"))
    page.keyboard.press("u")
    player.choose("Cities")
    page.get_by_role("rowheader").get_by_role("button").first.click()
    expect(player.button("Build Infantry")).to_be_attached()
    yield "city"
    if player.button("Details").count():
        player.press("Details")
        yield "city details"
    yield from _tabs(player, "city", panel, ("Govern",))
    panel.get_by_role("button", name="Integration").first.click()
    yield "term"
    page.keyboard.press("Escape")
    player.choose("Build", panel)
    page.keyboard.press("b")
    yield "board"
    realm = page.get_by_role("region", name="Realm")
    yield from _tabs(player, "realm", realm, ("Theatres", "Formations"))
    player.choose("Staff", realm)
    expect(player.button("Give all its orders")).to_be_attached()
    yield "realm staff"
    page.keyboard.press("Escape")


def game_screens(player, file):
    page = player.page
    player.open_file(file)
    player.await_save()
    player.end_turn()
    if player.button("Carry on").count():
        yield "vigil"
        player.press("Carry on")
    yield "turn"
    page.keyboard.press("Escape")
    if not player.button("Read the last turn").count():
        player.dispatch.get_by_role("button").first.click()
    yield "dispatch"
    for inner in ("0", "battles", "decisions", "news"):
        opener = player.dispatch.locator(f'[data-opens="{inner}"]')
        if opener.count():
            opener.click()
            yield f"dispatch {inner}"
            player.dispatch.get_by_role("button", name="Back", exact=True).click()
    player.press("Read the last turn")
    yield "chronicle"
    player.press("Close")
    player.button("Replay the last turn").evaluate(_PRESS_AND_PAUSE)
    player.press("Step")
    yield "playback"
    player.press("Skip")
    if player.button("Tools").count():
        player.press("Tools")
        yield "tools"
    yield from _selections(player)
    for key, overlay in (("s", "supply"), ("w", "threat"), ("j", "regions")):
        page.keyboard.press(key)
        yield overlay
    page.keyboard.press("j")
    yield from _dialogs(player)
    page.keyboard.press("v")
    player.press("Concede")
    player.press("Concede and end the turn")
    expect(page.get_by_role("dialog", name="Defeat")).to_be_visible()
    yield "end"
    player.press("Review the game")
    expect(page.locator(".reviewed-turn canvas[data-drawn]").first).to_be_visible()
    yield "review"
    player.press("Close")
    player.press("Replay")
    player.scrub(int(page.get_by_role("slider", name="Turn").get_attribute("max")) - 2)
    yield "replay"


def server_screens(player, host):
    page = player.page
    host.begin(duel("human", "human", "captain"), name="Tuesday night", listed=True)
    player.press("Play online")
    player.tick("I have played here before")
    yield "online welcome"
    player.enter_guest_name("Ada")
    expect(player.button("Watch")).to_be_visible()
    yield "online games"
    player.press("Account")
    player.press("Show a code")
    expect(page.locator(".pairing")).to_be_visible()
    yield "online account"
    player.press("Close")
    player.open_setup("Host a game")
    player.choose("Four realms")
    yield "online setup"
    player.press("Open the lobby")
    page.get_by_label("Who plays Golden Republic").select_option(label="A player")
    expect(player.seats.get_by_text("Free")).to_have_count(2)
    room = player.as_guest(host).room()
    rivals = [host.guest(REALMS[1]), host.guest("Bo")]
    rivals[0].join(room, 1)
    rivals[0].update_seat(ready=True)
    expect(player.seats).to_contain_text(REALMS[1])
    yield "online lobby"
    rivals[1].join(room, 2)
    rivals[1].update_seat(ready=True)
    player.press("I am ready")
    player.await_turn(1)
    yield "online turn"
    page.locator(".race-button").click()
    expect(page.locator(".tracks thead")).to_contain_text(REALMS[1])
    yield "online scores"
    player.press("Close")
    player.press("End turn")
    rivals[1].update_seat(pace=60, releases=True)
    expect(page.get_by_text("Vote", exact=True)).to_be_visible()
    yield "online waiting"
    player.state.click()
    yield "online room"
    player.tick("Let the computer play for me")
    player.press("Back to the map")
    expect(player.button("Take my seat back")).to_be_visible()
    yield "online away"
    for button in ("Take my seat back", "Change orders", "Menu", "Go to the title"):
        player.press(button)
    expect(player.button("Play online")).to_contain_text("1")
    yield "online title"
    player.press("Play online")
    yield "online own games"


def campaign_screens(player):
    page = player.page
    drawn = page.locator(".opening-picture canvas[data-drawn]").first
    player.press("Campaign")
    expect(drawn).to_be_attached()
    yield "campaign"
    player.pin("The Night Mail").click()
    player.press("Play out of turn")
    expect(drawn).to_be_attached()
    yield "branch, out of turn"
    player.press("Play it now")
    expect(player.card).to_be_visible()
    yield "speaker"
    while not player.button("Begin").count():
        player.next_card()
    yield "orders"
    player.press("Begin")
    yield "mission"
    page.locator(".objectives-button").click()
    yield "objectives"
    player.press("Concede")
    player.press("Concede and end the turn")
    expect(player.button("Try again")).to_be_visible()
    yield "mission lost"
    player.press("Replay")
    player.scrub(0)
    yield "mission replayed"
    page.keyboard.press("Escape")
    player.press("To the title")
    player.add_to_workshop(mill_campaign(), "Flour")
    player.add_to_workshop(mill_scenario("two_people"), "The Mill")
    player.press("Campaign")
    page.get_by_label("Which campaign").select_option(label="Flour (from your workshop)")
    player.press("Start")
    player.win_the_mill()
    expect(player.button("Choose the next mission")).to_be_visible()
    yield "mission won"
    player.press("Choose the next mission")
    expect(player.briefing).to_contain_text("Veterans")
    yield "campaign with no map"
    player.press("Close")
    player.press("Scenarios")
    expect(drawn).to_be_attached()
    yield "scenario cards"
    player.press("The Mill")
    expect(drawn).to_be_attached()
    yield "scenario for two"
