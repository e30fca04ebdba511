"""The browser context, timers and report format that the benchmarks share."""

import statistics
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from game_driver import BrowserPlayer

SCREEN = {"width": 1280, "height": 800}
_COLLECT = """
  window.measures = [];
  const note = (list) => measures.push(...list.getEntries());
  new PerformanceObserver(note).observe({ type: "measure" });
"""
_TAKE = """(name) => {
  const taken = measures.filter((each) => each.name === name);
  measures = measures.filter((each) => each.name !== name);
  return taken.map((each) => each.duration);
}"""


@dataclass
class BenchmarkContext:
    """One release's site, and the browser that measures it.

    With `--beside-first-release`, today's context has release 0.1.0's as its `first_release`. Only
    that one has an `old_source`, the folder of its unpacked commit.
    """

    browser: object
    site: Path
    url: str
    options: object
    first_release: "BenchmarkContext | None" = None
    old_source: Path | None = None

    @contextmanager
    def player(self, driver=BrowserPlayer, url=None, **profile):
        """Yield a `driver` at the title screen, in a new browser profile."""
        with self.browser.new_context(viewport=SCREEN, **profile) as context:
            context.set_default_timeout(300_000)
            context.add_init_script(_COLLECT)
            player = driver(context.new_page())
            player.page.goto(url or self.url)
            yield player

    def compare(self, measure):
        """Call `measure` with each release's context, and print the ratios of its figures.

        It returns its figures by name. Without a `first_release`, only today's are measured.
        """
        if not self.first_release:
            measure(self)
            return
        print("-- 0.1.0", flush=True)
        old = measure(self.first_release)
        print("-- today", flush=True)
        new = measure(self)
        print("-- today beside 0.1.0")
        for name, figure in new.items():
            if name in old:
                ratio = figure / old[name]
                print(
                    f"{name}: {figure:.0f} against {old[name]:.0f}, {ratio:.2f} times", flush=True
                )

    def resident_megabytes(self):
        """Return the memory of the largest page, with its workers. Linux only."""
        session = self.browser.new_browser_cdp_session()
        found = session.send("SystemInfo.getProcessInfo")["processInfo"]
        session.detach()
        pages = (each["id"] for each in found if each["type"] == "renderer")
        return max(int(Path(f"/proc/{n}/statm").read_text().split()[1]) for n in pages) * 4096 / 1e6


def take_timings(page, name):
    """Return and clear the page's timings called `name`, in milliseconds."""
    page.wait_for_timeout(100)
    return page.evaluate(_TAKE, name)


def open_save(player, data):
    player.open_file({"name": "game.json.gz", "mimeType": "application/gzip", "buffer": data})


def report(what, times):
    """Print the summary of some times, and return its figures by name."""
    median, slow = (
        statistics.median(times),
        statistics.quantiles(times, n=20, method="inclusive")[-1],
    )
    print(
        f"{what}: median {median:.1f}, 95th percentile {slow:.1f}, longest {max(times):.1f} ms, "
        f"of {len(times)}",
        flush=True,
    )
    return {f"{what}, median in ms": median, f"{what}, 95th percentile in ms": slow}
