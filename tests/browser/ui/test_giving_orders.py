"""Commanding land, sea and air forces by real clicks, taps and keys, in drawn scenes."""

import re
from functools import partial
from typing import get_args

from playwright.sync_api import expect

from ascii_scenes import DUG_IN, scene
from dispatch_driver import all_news
from everylastcity.command.postures.definitions import DEFINITIONS
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol import postures
from everylastcity.protocol.unit_standing_orders import Reflex, Sanctions
from game_driver import open_scene_in_new_profile

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def forces_of(player):
    return player.position()["seat"]["forces"]


def unit_of(player, drawn, name):
    return forces_of(player)["units"][str(drawn.ids(name)[0])]


def give(player, drawn, given, name, expected, *steps):
    """Select a unit, press each button or click each hex in `steps`, and check the order."""
    player.click(drawn[name].tile)
    player.selection.get_by_role("heading", level=3).first.wait_for()

    def act():
        for step in steps:
            player.press(step) if isinstance(step, str) else player.click(step)

    (order,) = player.orders_staged_by(act)
    assert (order["units"], order["posture"]) == (list(drawn.ids(name)), to_plain(expected))
    expect(player.selection).to_have_count(0)
    given.append(type(expected))


def set_every_sanction(player):
    """Change each Sanction of the selected Formation, mute each Reflex, and return them."""
    player.choose("Limits")
    for group, option in (
        ("Fights", "At odds"),
        ("Attacks at no worse than", "2 to 1"),
        ("Strays from its job", "4 hexes"),
        ("Worst supply that it will enter", "Extended"),
        ("Withdraws below strength", "60"),
    ):
        player.orders_staged_by(
            partial(player.choose, option, player.page.get_by_role("group", name=group))
        )
    for switch in player.page.get_by_role("group", name="Reflexes").get_by_role("checkbox").all():
        (order,) = player.orders_staged_by(switch.click)
    return order["formation"]["sanctions"]


def type_keys(player, keys):
    for key in keys.split():
        player.page.keyboard.press(key)


def select_more(player, *units):
    player.press("Select more")
    for unit in units:
        player.click(unit.tile)
    player.press("Done")


def stand_down(player):
    """Stop the first Formation, break it up, and let a turn pass."""
    player.page.keyboard.press("1")
    player.orders_staged_by(lambda: player.press("Stop"))
    player.choose("Formation")
    player.orders_staged_by(lambda: player.press("Break up"))
    player.end_turn()
    assert forces_of(player)["formations"] == {}


def test_every_posture_can_be_given(new_context, server):
    drawn = scene(
        """
        .   S  () .    ~Y  ~  ~  .  i  .
          W  G  .  N     ~T  ~  ~  .  .  .
        .   A  .  {LO} ~   ~V ~  .  .  (b)
          C  D  .  J     ~T  ~  ~  .  .  .
        (I) .  E  .    ~U  ~  ~  .  .  .
        """,
        cities={40: {"integration": 60, "orderly": 9}, 23: {"queue": ("scout",), "yard": 30}},
        manpower=50,
    )
    player, at, given = open_scene_in_new_profile(drawn, new_context, server), drawn.at, []
    page, gives = player.page, partial(give, player, drawn, given)
    player.press("Zoom out")
    shore, beach, enemy = at(3, 1), at(7, 3), drawn.contact("i")
    gives("S", postures.Explore(), "Explore")
    gives("A", postures.Move((at(2, 2),)), at(2, 2))
    gives("A", postures.Refit(), "More", "Refit")
    gives("A", postures.Garrison(), "More", "Garrison")
    gives("A", postures.Defend(at(1, 2), 2), "Defend")
    gives("E", postures.HoldLine((at(2, 3), at(3, 4))), "More", "Hold Line", at(2, 3), at(3, 4))
    gives("G", postures.Support(*drawn.ids("A")), "Support", drawn["A"].tile)
    gives("C", postures.Govern(), "Govern")
    gives("D", postures.ExtendSupply(), "Extend supply")
    gives("I", postures.Raze(), "Raze", "Raze City 40")
    gives("W", postures.Build("road", (at(0, 1), at(1, 1))), "Road", at(0, 1), at(1, 1))
    gives("W", postures.Build("watchtower", (at(0, 2),)), "More", "Watchtower", at(0, 2))
    gives("W", postures.Build("airfield", (at(0, 2),)), "Airfield", at(0, 2))
    gives("W", postures.Build("fort", (at(0, 1),)), "Fort", at(0, 1))
    gives("N", postures.Invade(beach), beach)
    gives("N", postures.Embark(*drawn.ids("T")), drawn["T"].tile)
    gives("J", postures.Embark(*drawn.ids("T2")), "Board Transport")
    gives("J", postures.Invade(at(7, 2)), at(9, 2))
    assert player.position()["orders"][-1]["stack"][0]["posture"] == to_plain(postures.Take(29))
    gives("E", postures.Take(at(2, 0)), at(2, 0))
    gives("J", postures.Drop(at(8, 4)), "Drop", at(8, 4))
    gives("T2", postures.Ferry(shore, beach), "Ferry", shore, beach)
    gives("Y", postures.Escort(*drawn.ids("T")), "Escort", drawn["T"].tile)
    gives("U", postures.Patrol((at(5, 4), at(6, 2))), "Patrol", at(5, 4), at(6, 2))
    gives("L", postures.Intercept(beach), "Fighter", "Intercept", beach)
    gives("L", postures.Embark(*drawn.ids("V")), "Fighter", drawn["V"].tile)
    gives("O", postures.Recon(beach), "Bomber", beach)
    gives("O", postures.Hunt(enemy.id), "Bomber", enemy.tile)
    gives("O", postures.Strike(enemy.tile), "Bomber", "Strike", enemy.tile)

    page.keyboard.press("t")
    player.press("Set rally point")
    player.orders_staged_by(lambda: player.click(at(0, 0)))
    player.end_turn()
    recruit = list(forces_of(player)["units"].values())[-1]
    assert recruit["posture"] == to_plain(postures.Rally(at(0, 0)))
    # A Posture that has an aim gets its button from the client's table, which tsc checks, and
    # test_posture_definitions.py gives it. Any other has to be given above.
    assert {*given, postures.Rally} >= {k for k, each in DEFINITIONS.items() if not each.aims}

    page.keyboard.press("Escape")
    player.click(drawn["W"].tile)
    expect(player.selection).to_contain_text(re.compile("Fort *1 of 4 turns of work"))
    page.keyboard.press("Escape")
    player.click(drawn["V"].tile)
    player.selection.get_by_role("group", name="Aboard Carrier").get_by_label("Fighter").click()
    expect(player.selection).to_contain_text(re.compile("Air attack *16.*Radius *8"))
    expect(player.selection.get_by_role("group", name="Stance")).to_have_count(0)


def test_a_counter_that_overhangs_the_next_hex_is_hit_and_a_click_on_a_city_rebases(
    new_context, server
):
    drawn = scene(
        """
        .  .     .  .    .  .  .
         .  {IL}  .  (O)  .  .  .
        .  .     .  .    .  .  (b)
        """
    )
    player = open_scene_in_new_profile(drawn, new_context, server)
    heading = player.selection.get_by_role("heading", level=3).first

    def click_aircraft(name):
        (x, y), zoom = player.point_of(drawn[name].tile), player.camera()[2]
        player.page.mouse.click(x + 0.55 * zoom, y - 0.95 * zoom)

    player.click(drawn["I"].tile)
    expect(heading).to_contain_text("Infantry")
    for name, kind in (("L", "Fighter"), ("O", "Bomber")):
        click_aircraft(name)
        expect(heading).to_contain_text(kind)
        player.button("Strike").wait_for()
    assert player.position()["orders"] == []
    (order,) = player.orders_staged_by(lambda: player.click(drawn["I"].tile))
    assert order["posture"] == to_plain(postures.Move((drawn["I"].tile,)))
    expect(player.page.get_by_role("status", name="Last order")).to_contain_text("Bomber: Moving")
    player.end_turn()
    assert unit_of(player, drawn, "O")["tile"] == drawn["I"].tile


def test_cards_warn_of_flak_and_of_a_march_and_a_shelled_unit_explains_itself(new_context, server):
    drawn = scene(
        """
        .  .    .  .  .   .   .  .  .
         .  {O}  .  I  if  .   .  .  .
        J  .    .  .  .   .   .  .  (b)
         .  .    .  .  .   .   .  .  .
        .  S    E  .  g   .   .  .  .
        """,
        reflexes=True,
    )
    drawn.hunt("g", "E")
    player = open_scene_in_new_profile(drawn, new_context, server, reduced_motion="reduce")
    keys = player.page.keyboard
    player.click(drawn["O"].tile)
    player.point_at(drawn["i"].tile)
    expect(player.preview).to_contain_text("First it faces flak.")
    player.choose("Limits")
    expect(player.selection).to_contain_text("Worst supply")
    assert player.selection.get_by_role("checkbox").count() == 0

    player.click(drawn["J"].tile)
    player.press("Drop")
    player.point_at(drawn.at(5, 3))
    expect(player.preview).to_contain_text("this turn, and drops the turn after")
    keys.press("Escape")

    player.end_turn(watch=True)
    all_news(player).get_by_role("button", name="Under fire: going for the gun").click()
    player.choose("Why?")
    expect(player.selection).to_contain_text(
        re.compile("attacked by enemy Artillery. It lost .*goes for the gun by Reflex")
    )


def test_a_formation_takes_a_front_in_one_drag_and_keeps_to_its_policy(new_context, server):
    drawn = scene(
        """
        .  .  .   .  .  .  .  .  .  .  .  .  .  .
         .  I  I   .  .  .  .  .  .  .  .  .  .  .
        .  I  G   .  .  .  .  .  .  .  .  .  .  .
         .  .  .   .  .  .  .  .  .  .  .  .  .  (b)
        .  A  [R] .  .  .  .  .  .  .  .  .  .  .
         .  .  .   .  .  .  .  .  .  .  .  .  .  .
        """,
        reflexes=True,
    )
    player, at = open_scene_in_new_profile(drawn, new_context, server), drawn.at
    page, keys = player.page, player.page.keyboard

    def formation(action):
        return player.orders_staged_by(action)[0]["formation"]

    player.box(at(0, 0), at(3, 3))
    made, enlisted = player.orders_staged_by(lambda: player.press("Form up"))
    assert made["formation"]["name"] == "1st Corps"
    assert sorted(enlisted["units"]) == sorted(drawn.ids("I I2 I3 G"))
    player.choose("Formation")
    player.point_of(drawn["A"].tile)  # Once more are being selected, a drag draws a box.
    select_more(player, drawn["A"])
    assert player.orders_staged_by(lambda: player.press("Add to 1st Corps"))[0]["units"] == [
        *drawn.ids("A")
    ]
    name = "<b>Iron</b> & Co"
    page.get_by_label("The Formation's name").fill(name)
    player.orders_staged_by(lambda: keys.press("Tab"))
    assert formation(lambda: page.get_by_label("Recruits").select_option(index=1))["theatre"] == 0

    sanctions = set_every_sanction(player)
    assert sorted(sanctions["muted"]) == sorted(set(get_args(Reflex)) - {"in_reach"})
    assert sanctions | {"muted": []} == to_plain(Sanctions("odds", 666, 4, "extended", 60))

    front = (at(3, 0), at(5, 2), at(3, 5))
    points = [player.point_of(tile) for tile in front]
    player.press("Hold Line")
    (task,) = formation(lambda: player.draw(points))["tasks"]
    assert task["posture"] == to_plain(postures.HoldLine(front))

    keys.press("1")
    player.choose("Orders")
    player.orders_staged_by(
        lambda: page.get_by_label("When job 1 ends").select_option(label="Until turn 3")
    )
    player.press("Add a job")
    player.orders_staged_by(lambda: player.click(at(0, 5)))
    by_keyboard = partial(type_keys, player, "l ArrowRight Enter ArrowDown ArrowDown Enter")
    tasks = formation(by_keyboard)["tasks"]
    assert [each["posture"]["kind"] for each in tasks] == ["hold_line", "move", "hold_line"]
    assert tasks[2]["posture"]["waypoints"] == [at(2, 1), at(2, 3)]
    assert len(formation(lambda: player.press("Remove job 2"))["tasks"]) == 2

    player.end_turn()
    keys.press("f")
    page.get_by_role("button", name=f"{name} Holding the line").click()
    player.press("Armour")
    player.choose("Why?")
    expect(player.selection).to_contain_text(f"That was its part in {name}: Hold Line.")
    expect(player.selection).to_contain_text("withdraws below 60 strength")
    player.choose("Formation")
    player.orders_staged_by(lambda: player.press("Leave the Formation"))
    player.end_turn()
    assert unit_of(player, drawn, "I")["posture"] == tasks[2]["posture"]
    assert unit_of(player, drawn, "A")["formation"] is None

    stand_down(player)
    assert [unit_of(player, drawn, each)["posture"] for each in ("I", "I2", "G")] == [None] * 3


def test_a_phone_orders_an_invasion_once_and_reads_how_it_went(new_context, server):
    drawn = scene(
        """
        .  .    ~     ~  ~  .  .  .
         .  NN   ~T    ~  ~  .  .  .
        .  [R]  ~Y    ~  ~  .  .  .
         .  A    ~     ~  ~  .  .  .
        .  .    ~     ~  ~  ~  ~  ~
         .  .    ~TIIG ~y ~  ~  ~  (b)
        ~  ~    ~     ~  ~  ~  ~  ~
         ~  ~    ~     ~  ~  ~  ~  ~
        +i ~TS  ~     ~  ~  ~  ~  ~
        """,
        T2={"strength": 5},
        i=DUG_IN,
    )
    drawn.hunt("y", "T2").post("T3 S", postures.Invade(drawn["i"].tile))
    player, at = open_scene_in_new_profile(drawn, new_context, server, **PHONE), drawn.at

    player.click(drawn["A"].tile)
    player.press("More")
    player.press("Hold Line")
    front = [player.screen_point(tile) for tile in (at(0, 2), at(0, 3))]
    (order,) = player.orders_staged_by(lambda: player.draw(front))
    assert order["posture"] == to_plain(postures.HoldLine((at(0, 2), at(0, 3))))

    player.click(drawn["T"].tile)
    player.button("Invade").wait_for()
    assert player.preview.count() == 0, "the end of the drag is still pointed at"
    player.press("More")
    select_more(player, drawn["N"], drawn["Y"])
    player.orders_staged_by(lambda: player.press("Form up"))
    expect(player.selection).to_contain_text("1st Task Force")
    beach = at(5, 1)
    player.point_of(beach)
    player.press("Invade")
    player.click(beach)
    expect(player.preview).to_contain_text("Marines ×2 will cross by Transport. Escort: Destroyer")
    (order,) = player.orders_staged_by(lambda: player.press("Confirm"))
    assert order["formation"]["tasks"][0]["posture"] == to_plain(postures.Invade(beach))

    player.end_turn()
    sunk = all_news(player).get_by_role("button", name="Your Transport was sunk")
    expect(sunk).to_contain_text("enemy Destroyer. Lost aboard: Infantry ×2 and Artillery.")
    expect(player.dispatch).to_contain_text(re.compile("Scout and Transport.*The beach is held"))
    while unit_of(player, drawn, "N")["tile"] % 8 < 5:
        assert player.turn < 6
        player.end_turn()
    all_news(player).get_by_role("button", name=re.compile("Marines .2 landed")).tap()
    expect(player.selection).to_contain_text("2 units")
    expect(player.dispatch.locator(".topics")).to_have_count(0)
    player.dispatch.get_by_role("button", expanded=False).tap()
    expect(player.selection).to_be_hidden()
