"""Whether a tab's memory grows over a long game."""

from dataclasses import replace

from benchmarks.bench import open_save
from everylastcity.protocol.setup import SeatSetup, Setup
from everylastcity.session.saves import save
from everylastcity.session.session import Session

_TURNS, _EVERY = 300, 50
#: A Cadet builds and fights, but makes no crossing, so the game lasts.
_SEATS = SeatSetup("Own", "human"), SeatSetup("Rival", "cadet")
_HISTORY = """async () => (await navigator.storage.estimate()).usageDetails.indexedDB / 1e6"""


def memory(bench):
    setup = replace(
        Setup("skirmish", "archipelago", 1, _SEATS), tracks=("verdict",), last_turn=_TURNS + 1
    )
    with bench.player() as player:
        page = player.page
        open_save(player, save(Session.start(setup, 1), compress=True))
        player.await_turn(1)
        session = page.context.new_cdp_session(page)
        for turn in range(1, _TURNS + 1):
            player.end_turn()
            if turn % _EVERY == 0:
                session.send("HeapProfiler.collectGarbage")
                heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
                print(
                    f"Turn {turn}: the tab holds {bench.resident():.0f} MB, its script {heap:.1f}, "
                    f"and its storage {page.evaluate(_HISTORY):.1f}",
                    flush=True,
                )
