"""Measures whether a tab's memory grows over a long game."""

from benchmarks.saved_positions import saved_position
from benchmarks.shared_timing_helpers import open_save

_REPORT_EVERY = 50
_STORED_MEGABYTES = (
    """async () => (await navigator.storage.estimate()).usageDetails.indexedDB / 1e6"""
)


def measure_memory(bench):
    bench.compare(_play_long_war)


def _play_long_war(bench):
    figures, last = {}, bench.options.memory_turns
    with bench.player() as player:
        page = player.page
        open_save(player, saved_position("long-war"))
        player.await_turn(1)
        page.add_locator_handler(page.get_by_role("dialog"), lambda: page.keyboard.press("Escape"))
        session = page.context.new_cdp_session(page)
        for turn in range(1, last + 1):
            player.end_turn()
            if turn % _REPORT_EVERY == 0 or turn == last:
                session.send("HeapProfiler.collectGarbage")
                heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
                resident = figures[f"The tab after turn {turn}, in MB"] = bench.resident_megabytes()
                print(
                    f"Turn {turn}: the tab holds {resident:.0f} MB, "
                    f"its script {heap:.1f}, "
                    f"and its storage {page.evaluate(_STORED_MEGABYTES):.1f}",
                    flush=True,
                )
    return figures
