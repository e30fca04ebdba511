"""Drives the campaign page, the Scenarios page and a scenario's cards, and has files to play."""

from playwright.sync_api import expect

from server_game_driver import ServerPlayer
from workshop_driver import Modder, upload

#: Gives every new game the same luck. Replacing the random numbers would also repeat games' ids.
FIX_THE_LUCK = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.name === "start")
      message.request = JSON.stringify({ ...JSON.parse(message.request), secret: 0 });
    post.call(this, message, ...rest);
  };
}"""

#: West must bring its Guard to the mill by turn 6. East's only unit arrives on turn 7.
_MILL = """
name = "{name}"
about = "The flour is at the mill."
kind = "{kind}"
minutes = 5
sides = [{{ name = "West" }}, {{ name = "East" }}]
people.miller = {{ name = "Anna Roke", title = "Miller", seat = 0 }}
groups.guard = {{ name = "The Guard", veterans = true }}
briefing = [
    {{ who = "miller", text = "The mill is up the lane.", at = [3, 2] }},
    {{ to = 1, text = "Stay in Eastbank." }},
]
after_victory = [{{ who = "miller", text = "Mind the sacks." }}]
after_defeat = [{{ who = "miller", text = "It has gone mouldy." }}]
objectives = [
    {{ key = "mill", name = "Reach the mill", do = "escort", group = "guard", at = [[3, 2]], last_turn = 6 }},
    {{ key = "quick", name = "Win on turn 1", do = "win", role = "medal", last_turn = 1 }},
    {{ key = "stay", name = "Keep Eastbank", do = "hold", seat = 1, at = [[12, 2]], last_turn = 9 }},
]
events = [
    {{ key = "rain", turn = 3, say = [{{ who = "miller", text = "It is raining." }}] }},
    {{ key = "riders", turn = 7, notice = 6, warning = "Riders come.", marks = [[12, 0]], units = [{{ at = [12, 0], type = "scout", seat = 1 }}] }},
]
drawing.last_turn = 9
drawing.charted = true
drawing.terrain = [
    "% % . . . . . . . . . . . .",
    " % . . . . . . . . . . . . .",
    ". . . . . . . . . . . . . .",
    " . . . . . . . . . . . . . .",
    "~ ~ . . . . . . . . . . + +",
]
drawing.cities = [
    {{ at = [0, 2], name = "Westbank", homeland = 0, capital = true }},
    {{ at = [12, 2], name = "Eastbank", homeland = 1, capital = true }},
]
drawing.units = [{{ at = [2, 2], type = "infantry", seat = 0, group = "guard", clashes = 6 }}]
"""  # noqa: E501
MILL_WIDTH = 14
MILL = 2 * MILL_WIDTH + 3


def mill_scenario(kind):
    head = 'format = "everylastcity-scenario"\nversion = 1\n'
    return upload("mill.toml", (head + _MILL.format(name="The Mill", kind=kind)).encode())


def mill_campaign():
    """Return a campaign with no map, whose road divides after its first mission."""
    text = 'format = "everylastcity-campaign"\nversion = 1\nkey = "flour"\nname = "Flour"\n'
    for key, lines in (
        ("wheat", ""),
        ("rye", 'after = ["wheat"]\nchoice = "Dark bread."'),
        ("oats", 'after = ["wheat"]\nchoice = "Porridge."'),
        ("bread", 'after = ["rye", "oats"]'),
    ):
        text += f'[[missions]]\nkey = "{key}"\n{lines}\n[missions.scenario]'
        text += _MILL.format(name=key.title(), kind="battle")
    return upload("flour.toml", text.encode())


class CampaignPlayer(ServerPlayer):
    """It can point at hexes only on the map of the files above."""

    def __init__(self, page, **options):
        super().__init__(page, map_width=MILL_WIDTH, **options)
        self.briefing = page.get_by_role("region", name="Briefing")
        self.objectives = page.get_by_role("region", name="Objectives")
        self.card = page.get_by_role("region", name="Message", exact=True)

    def add_to_workshop(self, file, name):
        modder = Modder(self.page, touch=self.touch)
        modder.press("Workshop")
        modder.import_files(file)
        modder.card(name).get_by_role("checkbox").check()
        modder.press("Close")

    def pin(self, name):
        return self.page.get_by_role("list", name="Missions").get_by_role("button", name=name)

    def next_card(self):
        self.card.get_by_role("button").last.click()

    def close_cards(self):
        """Close this turn's cards, if it has any, once the turn is ready for orders."""
        expect(self.button("End turn")).to_be_enabled()
        if self.card.count():
            self.card.locator("button:not(.bare)").first.click()
        expect(self.card).to_have_count(0)

    def follow_the_staff(self):
        """Give all the orders that the Staff advises, if it advises any."""
        self.press("Realm")
        self.choose("Staff")
        adopt = self.button("Give all its orders")
        if adopt.is_enabled():
            self.orders_staged_by(adopt.click)
        self.page.keyboard.press("Escape")

    def win_the_mill(self):
        self.await_turn(1)
        self.close_cards()
        self.press("All idle")
        self.send(MILL)
        self.press("End turn")
        self.skip_playback(self.page.get_by_role("dialog", name="Victory"))
