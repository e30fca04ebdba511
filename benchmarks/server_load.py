"""Two hundred duels on one server, each with two connected players, over loopback."""

import asyncio
import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import aiohttp
import psutil

from benchmarks.shared_timing_helpers import report
from everylastcity.formats.save.save_file import load
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.staff.plan_ai_turn import plan
from everylastcity.upgrades.releases import release_with_rules
from old_server import first_release_server, unpack_first_release
from server_harness import ServerProcess, postgresql
from tools.build_cache import cached

GAMES, SECONDS, FROM_TURN = 200, 150, 30
#: Each turn, a player sends its orders REVISIONS times, with this mean pause before each.
REVISIONS, MEAN_THINKING_SECONDS = 5, 5


def measure_server_load(bench):
    bench.compare(lambda release: measure_release(release.old_source))


def measure_release(old_source=None):
    """Measure today's server, or that of 0.1.0 in `old_source`. Both play the same position."""
    duel = json.loads(cached(f"duel-{FROM_TURN}", release_with_rules(1).commit, _write_duel))
    position, first, figures = duel["save"].encode(), duel["orders"], {}
    if not old_source:
        first = [[*map(to_plain, plan(load(position).view(n), None)[0])] for n in (0, 1)]
    start = partial(first_release_server, old_source) if old_source else ServerProcess
    with TemporaryDirectory() as folder, postgresql() as new_database:
        for name, database in (("SQLite", Path(folder, "db")), ("PostgreSQL", new_database())):
            with start(database) as host, ThreadPoolExecutor(2) as threads:
                pairs = threads.map(partial(_seat_two_guests, host), [position] * GAMES)
                seats = [guest for pair in pairs for guest in pair]
                before = _cpu_seconds(host)
                acks, turns = threads.submit(asyncio.run, _all_play(host, seats, first)).result()
                used = {who: total - before[who] for who, total in _cpu_seconds(host).items()}
                figures |= report(f"{name}: orders to their acknowledgement", acks)
                figures |= report(f"{name}: the last End turn to the next View", turns)
                each = (f"{who} {2000 * total / len(turns):.0f}" for who, total in used.items())
                print(f"{name}: CPU for each turn, in ms:", ", ".join(each), flush=True)
    return figures


def _write_duel():
    writer = Path(__file__).with_name("write_first_release_duel.py")
    with TemporaryDirectory() as folder:
        checkout = unpack_first_release(Path(folder))
        path = os.pathsep.join(str(checkout / each) for each in ("core", "tests/support"))
        command = sys.executable, writer, str(FROM_TURN - 1)
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path})


def _cpu_seconds(host):
    """Return the CPU time that the players, the server and its database have used so far."""
    server = psutil.Process(host.process.pid)
    used = {
        "players": process_time(),
        "requests": sum(server.cpu_times()[:2]),
        "workers": _cpu_seconds_of_children(server),
    }
    if host.database.startswith("postgresql"):
        import psycopg  # noqa: PLC0415 - it cannot be imported without PostgreSQL's library

        with psycopg.connect(host.database) as connection:
            cluster = psutil.Process(connection.info.backend_pid).parent()
        used["database"] = _cpu_seconds_of_children(cluster)
    return used


def _cpu_seconds_of_children(parent):
    total = sum(parent.cpu_times()[2:4])
    for child in parent.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total


def _seat_two_guests(host, position):
    first, second = host.guest(), host.guest()
    listing = {"name": "A duel", "pace": 300}
    second.join(first.enter(first.ok("POST", "uploads", position, params=listing)), 1)
    for guest in (first, second):
        guest.update_seat(ready=True)
    return first, second


async def _all_play(host, seats, first):
    acks, turns, ended = [], [], {}
    async with aiohttp.ClientSession(host.url, connector=aiohttp.TCPConnector(limit=0)) as http:
        players = [
            asyncio.create_task(_play(http, guest, first[guest.seat], acks, turns, ended))
            for guest in seats
        ]
        failed, _ = await asyncio.wait(players, timeout=SECONDS, return_when="FIRST_COMPLETED")
        assert not [each.result() for each in failed]
        for player in players:
            player.cancel()
        await asyncio.wait(players)
    return acks, turns


async def _play(http, guest, first, acks, turns, ended):
    rng, begun = random.Random(guest.token), asyncio.Event()
    options = {"headers": {"Authorization": f"Bearer {guest.token}"}, "raise_for_status": True}
    turn = FROM_TURN

    async def listen(live):
        async for message in live:
            if any(room["turn"] > turn for room in message.json()["rooms"]):
                begun.set()
        raise ConnectionError("the server closed a socket")

    await asyncio.sleep(rng.uniform(0, 10))
    async with http.ws_connect("v1/live") as live, asyncio.TaskGroup() as tasks:
        await live.send_str(guest.token)
        tasks.create_task(listen(live))
        for turn in count(FROM_TURN):
            begun.clear()
            view = (await (await http.get(f"v1/{guest.seat_path}", **options)).json())["view"]
            if (guest.game, turn - 1) in ended:
                turns.append(1000 * (perf_counter() - ended[guest.game, turn - 1]))
            orders = first if turn == FROM_TURN else _fresh_orders(view, rng)
            for revision in range(1, REVISIONS + 1):
                await asyncio.sleep(rng.uniform(0, 2 * MEAN_THINKING_SECONDS))
                given, last = orders[: len(orders) * revision // REVISIONS], revision == REVISIONS
                body = {"revision": revision, "orders": given, "committed": last}
                began = perf_counter()
                if last:
                    ended[guest.game, turn] = began
                await (
                    await http.put(f"v1/{guest.seat_path}/turns/{turn}", json=body, **options)
                ).read()
                acks.append(1000 * (perf_counter() - began))
            await begun.wait()


def _fresh_orders(view, rng):
    """Return ten Explore orders. Running the AI for 400 seats would use all the CPU."""
    units = view["forces"]["units"].values()
    walkers = [unit["id"] for unit in units if unit["type"] == "infantry" and not unit["routed"]]
    return [
        {"kind": "set_posture", "units": [rng.choice(walkers)], "posture": {"kind": "explore"}}
        for _ in range(10 if walkers else 0)
    ]
