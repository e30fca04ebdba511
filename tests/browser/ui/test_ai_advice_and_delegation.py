"""Choosing a Rank, asking the Staff, giving it a Theatre, and replaying its reasoning."""

from playwright.sync_api import expect

from ascii_scenes import scene
from everylastcity.formats.save.verify_save import verify
from everylastcity.staff.ai_rank_ratings import rank_ratings


def test_a_rank_is_chosen_a_realm_handed_over_and_the_rivals_thoughts_replayed(
    player, page, tmp_path
):
    marshal = rank_ratings()[-1]
    player.open_setup()
    player.choose("Marshal")
    expect(page.get_by_text(f"It won {marshal.wins} of {marshal.games} duels")).to_be_visible()
    player.choose("Lancer")
    page.get_by_label("Last turn").fill("10")
    player.press("Start")
    player.await_turn(1)

    page.keyboard.press("t")
    player.orders_staged_by(page.get_by_text("Hand it to the Staff").click)
    expect(player.button("All idle")).to_be_disabled()
    for _ in range(5):
        player.end_turn()
    orders = player.position()["orders"]
    page.reload()
    player.await_turn(6)
    assert player.position()["orders"] == orders
    assert len(player.position()["seat"]["forces"]["cities"]) > 1
    while not player.over:
        player.end_turn()

    player.press("Replay")
    page.get_by_label("Seen by").select_option(label="Crimson Crown")
    thoughts = page.get_by_role("group").filter(has_text="The Staff of Crimson Crown")
    expect(thoughts).to_contain_text("Take the free cities")
    expect(thoughts).to_contain_text("It puts its chance of winning at")
    expect(thoughts.get_by_role("listitem").first).to_contain_text("Take")
    expect(page.get_by_text("Crimson Crown: Marshal (Lancer).")).to_be_visible()
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        player.press("Export this game")
    download.value.save_as(tmp_path / "game")
    assert verify((tmp_path / "game").read_bytes()).game.setup.seats[1].player == "marshal"


def test_advice_is_adopted_in_part_or_whole_and_undone(player, page):
    player.open_scene(scene("() . . (I) . . . . . . (I) . . () ~ (b)", claims=(0, 13)))
    page.keyboard.press("b")
    player.choose("Staff")
    adopt = page.get_by_role("button", name="Give the orders: Take")
    expect(adopt).to_have_count(2)
    orders = player.orders_staged_by(adopt.first.click)
    assert len([order for order in orders if order["kind"] == "set_posture"]) == 1
    expect(adopt.first).to_be_disabled()
    rest = player.orders_staged_by(lambda: player.press("Give all its orders"))
    assert {"set_posture", "set_queue"} <= {order["kind"] for order in rest}
    player.orders_staged_by(lambda: player.press("Undo"))
    assert player.position()["orders"] == orders
