"""Drawn scenes whose first turn has a moment. `by` is the seat that brings it about."""

from ascii_scenes import BLUE, RED, scene
from everylastcity.protocol.postures import Invade

TRACKS = ("capitals", "verdict")
WEAK = {"strength": 5}

#: Runs in the page. It presses Pause as soon as a moment begins, so that a test need not race it.
PAUSE_AT_NEXT_MOMENT = """() => new MutationObserver((_, observer) => {
  if (!document.querySelector(".moment")) return;
  observer.disconnect();
  document.querySelector("[aria-label=Pause]").click();
}).observe(document.body, { childList: true, subtree: true })"""


def _scene(drawing, by, last_turn=None, **units):
    """Return a scene that is drawn for Red, with the sides exchanged if Blue is to act."""
    if by == BLUE:
        drawing = drawing.swapcase().replace("(r)", "(b)").replace("(B)", "(R)")
        drawing = drawing.replace("{r}", "{b}").replace("[B]", "[R]")
        units = {name.swapcase(): fields for name, fields in units.items()}
    return scene(drawing, tracks=TRACKS, last_turn=last_turn, **units)


def _names(names, by):
    return names if by == RED else names.swapcase()


def capital(by=RED):
    drawn = _scene(
        """
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
         ~ % % . . + + . . % % . ~ ~
        ~ % . . . . . . . . . + . ~
         ~ {R} . . . . A {m} . . . . ~ ~
        ~ . . % . . I . . % . . . ~
         ~ . (R) % . . . . . . . [b] . ~
        ~ ~ . . . + ^ + . . (b) . ~ ~
         ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        """,
        by,
        m=WEAK,
    )
    return drawn.take(_names("A", by), drawn.at(7, 3))


def ending(by=RED):
    """Return a scene that ends by the Verdict after one turn."""
    return _scene(
        """
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
         ~ % % . . + + . (R) % % . ~ ~
        ~ % . . . (R) . . . . . + . ~
         ~ {R} . . . . A . . . . . ~ ~
        ~ . . % . . I . . % . . . ~
         ~ . (R) % . . . . . . . [b] . ~
        ~ ~ . . . + ^ + (R) . . . ~ ~
         ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        """,
        by,
        last_turn=1,
    )


def pocket(by=RED):
    drawn = _scene(
        """
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
         ~ % % . . + + . . % % . ~ ~
        ~ % . . . . A . . . . + . ~
         ~ {R} . . . . iii A . . . . ~ ~
        ~ . . % . . A . . % . . . ~
         ~ . (R) % . . . . . . . [b] . ~
        ~ ~ . . . + ^ + . . (b) . ~ ~
         ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        """,
        by,
        i=WEAK,
        i2=WEAK,
        i3=WEAK,
    )
    for hunter, quarry in (("A", "i"), ("A2", "i2"), ("A3", "i3")):
        drawn.hunt(_names(hunter, by), _names(quarry, by))
    return drawn


def landing(by=RED):
    drawn = _scene(
        """
        ~ ~ ~ ~ : : ~ ~ ~ ~ ~ ~ ~ ~
         ~ % . ~ : : ~ ~ . % % . ~ ~
        ~ % . ~ : : ~ ~ . . . + . ~
         ~ {R} . ~ : ~ ~TIII . . . . . ~ ~
        ~ . . ~ : : ~ ~ . (m) . . . ~
         ~ . (R) ~ : : ~ ~ . . . [b] . ~
        ~ ~ . ~ : : ~ ~ ~ . + . ~ ~
         ~ ~ ~ ~ : : ~ ~ ~ ~ ~ ~ ~ ~
        """,
        by,
    )
    return drawn.post(_names("T I I2 I3", by), Invade(drawn.at(7, 3)))
