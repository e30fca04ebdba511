"""Every screen passes axe-core in both themes, and nothing is clipped or overlaps."""

import os
from itertools import chain
from pathlib import Path

import pytest

import visit_every_screen
from campaign_driver import CampaignPlayer
from link_game_driver import LinkPlayer
from server_game_driver import ServerPlayer
from server_harness import ServerProcess
from tools.paths_and_subprocesses import ROOT
from workshop_driver import Modder

SOAK = os.environ.get("ELC_SOAK") == "1"
#: If set, a screenshot of each screen is written to this folder.
SHOTS = os.environ.get("ELC_SHOTS")
LAYOUT = (ROOT / "tests/browser/support/find_layout_faults.js").read_text("utf-8")
_LAYOUT_FAULTS = f"""async () => {{
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  {LAYOUT}
  return layoutFaults();
}}"""
_AXE_FAULTS = """async (rules) => {
  const enabled = { "target-size": { enabled: true } };
  const options = { iframes: false, resultTypes: ["violations"], rules: enabled };
  const { violations } = await axe.run(rules ? { ...options, runOnly: rules } : options);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
#: The axe-core rules whose result depends on the theme.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

#: Width, height, whether it is a touch screen, text scale, and whether to run axe-core.
SCREENS = {
    "phone": (360, 640, True, 1, True),
    "laptop": (1280, 720, False, 1, True),
    "large": (2560, 1440, False, 1, False),
    "tablet": (820, 1180, True, 1, False),
    "tablet on its side": (1024, 768, True, 1, False),
    "phone on its side": (640, 360, True, 1, False),
    "phone with large text": (360, 640, True, 2, False),
    "laptop with large text": (1280, 720, False, 2, False),
}


def player_on_screen(new_context, server, name, role=LinkPlayer):
    width, height, touch, text, _ = SCREENS[name]
    context = new_context(
        viewport={"width": width, "height": height}, has_touch=touch, is_mobile=touch
    )
    page = context.new_page()
    page.add_init_script(
        f"""if (location.host) localStorage["everylastcity preferences"] =
          '{{"speed": 4, "motion": "reduced", "text": {text}}}'"""
    )
    page.goto(server.url)
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    return role(page, touch=touch)


def axe_faults(page):
    """Return axe-core's faults in both themes.

    The theme is set on the page and not in the settings, so that the map is not repainted.
    """
    found = page.evaluate(_AXE_FAULTS)
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    found += page.evaluate(_AXE_FAULTS, None if SOAK else COLOUR_RULES)
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    return found


@pytest.mark.parametrize("name", SCREENS if SOAK else ("phone", "laptop"))
def test_every_screen(new_context, server, name):
    player = player_on_screen(new_context, server, name)
    war = visit_every_screen.six_realms(60 if SOAK else 6)
    screens = chain(
        visit_every_screen.title_screens(player),
        visit_every_screen.multiplayer_screens(player),
        visit_every_screen.game_screens(player, war),
    )
    assert inspect_screens(player, name, screens) > 50


@pytest.mark.parametrize("name", SCREENS if SOAK else ("phone", "laptop"))
def test_the_screens_of_nations(new_context, server, name):
    player = player_on_screen(new_context, server, name)
    assert inspect_screens(player, name, visit_every_screen.nation_screens(player)) == 7


@pytest.mark.parametrize("name", SCREENS if SOAK else ("phone", "laptop"))
def test_the_screens_of_campaigns_and_scenarios(new_context, server, name):
    player = player_on_screen(new_context, server, name, CampaignPlayer)
    assert inspect_screens(player, name, visit_every_screen.campaign_screens(player)) == 12


@pytest.mark.parametrize("name", SCREENS if SOAK else ("phone",))
def test_the_captions_of_moments(new_context, server, name):
    player = player_on_screen(new_context, server, name)
    assert inspect_screens(player, name, visit_every_screen.moment_screens(player)) == 2


@pytest.mark.parametrize("name", SCREENS if SOAK else ("phone",))
def test_every_screen_of_the_workshop(new_context, server, name):
    player = player_on_screen(new_context, server, name, Modder)
    assert inspect_screens(player, name, visit_every_screen.workshop_screens(player)) > 12


@pytest.mark.parametrize("name", SCREENS if SOAK else ("phone",))
class TestOnline:
    @pytest.fixture
    def server(self, site, tmp_path):
        with ServerProcess(tmp_path / "games.db", site=site) as host:
            yield host

    def test_every_screen(self, new_context, server, name):
        player = player_on_screen(new_context, server, name, ServerPlayer)
        assert inspect_screens(player, name, visit_every_screen.server_screens(player, server)) > 8


def inspect_screens(player, name, screens):
    """Check that no screen has a fault, and return the number of screens."""
    faults = {}
    for screen in screens:
        faults[screen] = player.page.evaluate(_LAYOUT_FAULTS)
        if SHOTS:
            player.page.wait_for_timeout(400)
            player.page.screenshot(path=Path(SHOTS, name, f"{len(faults):02} {screen}.png"))
        if SCREENS[name][-1] and (SOAK or name == "phone"):
            faults[screen] += axe_faults(player.page)
        if faults[screen]:
            print(screen, faults[screen])  # A later screen may fail before the assertion.
    assert {screen: found for screen, found in faults.items() if found} == {}
    return len(faults)


def test_the_checks_find_what_is_planted(new_context, server):
    player = player_on_screen(new_context, server, "laptop")
    player.button("Learn").evaluate("(b) => { b.style.width = '1rem'; b.style.minWidth = 0; }")
    player.button("Rules").evaluate("(b) => { b.style.translate = '0 -2rem'; }")
    player.button("Settings").evaluate("(b) => { b.style.color = 'ivory'; }")
    found = " ".join([*player.page.evaluate(_LAYOUT_FAULTS), *axe_faults(player.page)])
    for fault in ('"Learn" runs out of', 'lies on "Rules"', "color-contrast"):
        assert fault in found
