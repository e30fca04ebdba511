"""Plays a lesson by following its instruction card, with no knowledge of the game."""

import re
from time import monotonic, sleep

from playwright.sync_api import expect

from game_driver import DOUBLE_CLICK_SECONDS, button_name_pattern

MAX_ACTIONS = 150
MAX_TAB_PRESSES = 80

#: Waits until the screen is stable, differs from `last`, and shows an instruction or a result.
_READ_SCREEN = """async (last) => {
  const text = (selector) => document.querySelector(selector)?.innerText.trim() ?? "";
  const look = () => ({
    result: document.querySelector("dialog .ending") ? text("dialog h2") : "",
    instruction: text('[aria-label="What to do"]'),
    step: text(".lesson h2"),
    rest: [text("[data-turn]"), text(".selection"), text(".order-card"), text(".turn-bar")].join(),
  });
  const pause = () => new Promise((resolve) => setTimeout(resolve, 25));
  for (let tries = 0, calm = 0, before = ""; tries < 4000; tries++, await pause()) {
    const [now, camera] = [look(), document.querySelector("canvas.map")?.dataset.camera];
    const all = JSON.stringify([now, camera, text("[data-save=saving]")]);
    calm = all === before ? calm + 1 : 0;
    before = all;
    const ready = now.result || (now.instruction && !now.instruction.startsWith("Watch"));
    const news = !last || Object.keys(now).some((key) => now[key] !== last[key]);
    if (ready && news && calm >= 3) return now;
  }
  throw new Error(`the lesson is stuck at ${JSON.stringify(look())}`);
}"""

#: Returns the centre of the named control, or of the highlighted hex, once nothing covers it.
_FIND_TARGET = """async (name) => {
  const named = (each) => (each.ariaLabel ?? each.textContent).split(",")[0].trim() === name;
  let found = "nothing";
  for (let tries = 0; tries < 2400; tries++) {
    const controls = [...document.querySelectorAll("button:enabled, label")].filter(named);
    for (const each of name ? controls : document.querySelectorAll(".hex-highlight")) {
      const { x, y, width, height } = each.getBoundingClientRect();
      const middle = [x + width / 2, y + height / 2];
      const top = document.elementFromPoint(...middle);
      if (name ? each.contains(top) : top?.matches("canvas.map")) return middle;
      found = top?.outerHTML.slice(0, 200);
    }
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`${name ?? "the ringed hex"} cannot be pressed: ${found} is there`);
}"""

#: Returns the label of the highlighted control, once it shows the words or the icon on the card.
_FIND_HIGHLIGHTED = """async (words) => {
  const shown = (control) => {
    const hidden = [...control.querySelectorAll(".sr-only")].map((each) => each.innerText);
    return hidden.reduce((text, each) => text.replace(each, " "), control.innerText).trim();
  };
  const iconOf = (within) => within.querySelector(".icon")?.innerHTML;
  const icon = iconOf(document.querySelector('[aria-label="What to do"]'));
  let controls = [];
  for (let tries = 0; tries < 1200; tries++) {
    controls = [...document.querySelectorAll(".cued")].filter((each) => each.checkVisibility());
    const control = controls.find((each) =>
      icon ? iconOf(each) === icon : shown(each).startsWith(words),
    );
    if (control) return (control.ariaLabel ?? control.textContent).split(",")[0].trim();
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`the card says "${words}", but the control reads "${controls.map(shown)}"`);
}"""


class LessonFollower:
    """Follows a lesson with a mouse or by touch, in any browser engine."""

    def __init__(self, tab):
        self.tab = tab
        self.steps = []
        self._ended_at = 0

    def press(self, name):
        if name == "End turn":
            sleep(max(0, DOUBLE_CLICK_SECONDS - (monotonic() - self._ended_at)))
        self.tab.click(*self.tab.evaluate(_FIND_TARGET, name))
        if name == "End turn":
            self._ended_at = monotonic()

    def obey(self, instruction):
        verb, _, name = " ".join(instruction.split()).partition(" ")
        assert verb in ("Press", "Click", "Tap"), instruction
        self.press(self.tab.evaluate(_FIND_HIGHLIGHTED, name) if verb == "Press" else None)

    def choose_fastest_playback(self):
        """From the title screen, choose the fastest playback."""
        for name in ("Settings", "4\N{MULTIPLICATION SIGN}", "Close"):
            self.press(name)

    def play_lesson(self, lesson, watch=lambda screen: None):
        """From the title screen, play a lesson to its end. Return the result's heading."""
        self.press("Learn")
        self.press(lesson)
        screen = None
        for _ in range(MAX_ACTIONS):
            screen = self.tab.evaluate(_READ_SCREEN, screen)
            watch(screen)
            if screen["result"]:
                return screen["result"]
            if screen["step"] not in self.steps:
                self.steps.append(screen["step"])
            self.obey(screen["instruction"])
        raise AssertionError(f"the lesson does not end: {screen}")


class KeyboardLessonFollower(LessonFollower):
    """Follows a lesson by keyboard alone, finding controls by role and accessible name."""

    def __init__(self, tab, page):
        super().__init__(tab)
        self.page = page
        self.heard = []

    def tab_to(self, control):
        expect(control).to_be_enabled()
        for _ in range(MAX_TAB_PRESSES):
            if control.evaluate("(each) => each === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, name):
        self.tab_to(self.page.get_by_role("button", name=button_name_pattern(name)))
        self.page.keyboard.press("Enter")

    def obey(self, instruction):
        if instruction.startswith(("Move the cursor", "Press the Enter key")):
            self.tab_to(self.page.get_by_role("application", name="The map"))
            moves = re.findall(r"(\d+) (left|right|up|down)", instruction)
            for count, way in moves:
                for _ in range(int(count)):
                    self.page.keyboard.press(f"Arrow{way.title()}")
            if not moves:
                self.heard.append(self.page.get_by_role("log", name="The cursor").text_content())
                self.page.keyboard.press("Enter")
        else:
            super().obey(instruction)
