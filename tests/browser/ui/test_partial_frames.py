"""Pointing and selecting draw only the part of the map that they change."""

import pytest

import visit_every_screen
from game_driver import BrowserPlayer

#: Notes the share of the map's canvas that each frame is clipped to.
NOTE_CLIPS = """
  window.clips = [];
  const { rect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.rect = function (x, y, width, height) {
    const { canvas } = this;
    if (canvas.matches(".map")) clips.push((width * height) / (canvas.width * canvas.height));
    rect.call(this, x, y, width, height);
  };
"""

#: Counts the pixels that change visibly when the whole map is drawn again.
COUNT_STALE_PIXELS = """async (canvas) => {
  const settled = async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  };
  const pixels = () => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, canvas.width, canvas.height).data;
  };
  for (;;) {
    await settled();
    const [before, partialFrames] = [pixels(), clips.length];
    await settled();
    document.fonts.dispatchEvent(new Event("loadingdone"));
    await settled();
    const after = pixels();
    const stale = before.filter((value, at) => Math.abs(value - after[at]) > 48).length;
    // Otherwise a late answer from the worker has changed the scene.
    if (clips.length === partialFrames) return stale;
  }
}"""


@pytest.mark.parametrize("zoom_outs", [0, 2])
def test_a_partly_drawn_frame_looks_like_a_whole_one(page, server, zoom_outs):
    page.add_init_script(NOTE_CLIPS)
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.open_file(visit_every_screen.six_realms(6))
    player.await_turn(7)
    for _ in range(zoom_outs):
        player.press("Zoom out")
    grid, units = player.grid(), player.position()["seat"]["forces"]["units"].values()
    for unit in [each for each in units if each["stance"]][:3]:
        page.keyboard.press("Escape")
        player.click(unit["tile"])
        for tile in grid.disc(unit["tile"], 3)[::12]:
            player.point_at(tile)
        # A clipped curve is smoothed a little differently. A stale mark has hundreds of pixels.
        assert player.map.evaluate(COUNT_STALE_PIXELS) < 20
    assert sum(share < 0.25 for share in page.evaluate("clips")) >= 6
