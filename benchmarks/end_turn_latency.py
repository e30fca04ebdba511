"""Measures End turn in whole skirmishes."""

from benchmarks.shared_timing_helpers import report, take_timings


def measure_skirmish_turns(bench):
    for manner, watch in (("watching each playback", True), ("skipping it", False)):
        times = []
        for seed in range(1, bench.options.games + 1):
            with bench.player() as player:
                player.start(seed)
                while not player.over:
                    player.order_idle_units()
                    player.end_turn(watch=watch)
                times += take_timings(player.page, "end turn to playback")
        report(f"End turn to playback, {manner}", times)
