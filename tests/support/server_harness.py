"""Runs a real server in its own process on loopback, with its databases and API clients."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory, TemporaryFile

import httpx
from sqlalchemy import update
from websockets.sync.client import connect

from everylastcity.formats.save import save_file, server_checkpoint_and_turns
from everylastcity.host.server.storage import game_store
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import GameRow
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.protocol.game_setup import Setup
from everylastcity.protocol.seat_view import View
from everylastcity.session.session import Session
from everylastcity.staff.plan_ai_turn import plan
from find_postgresql_and_nginx import find_initdb

#: How long a step may take before it counts as stuck. It is not a measure of speed.
TIMEOUT_SECONDS = 120
METRICS_TOKEN = "for the tests"


def eventually(find):
    """Call `find` until it returns a true value, and return that value."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"still false after {TIMEOUT_SECONDS} s"
        time.sleep(0.02)
    return found


def duel(*players, last_turn=10):
    seats = [
        {"name": f"Realm {number}", "player": player}
        for number, player in enumerate(players or ("human", "human"))
    ]
    tier = "skirmish" if len(seats) == 2 else "small"
    return {"tier": tier, "generator": "pangaea", "seats": seats, "last_turn": last_turn}


class ServerProcess:
    """Runs `everylastcity serve`. After `kill`, `start` uses the same address again."""

    def __init__(self, database, *options, rate_scale=1000, site=None, env=None):
        self.database, self.port = str(database), 0
        self._options = ["--database", self.database, "--rate-scale", str(rate_scale), *options]
        self._options += ["--site", str(site)] if site else ["--no-site"]
        self._env = os.environ | {"EVERYLASTCITY_METRICS_TOKEN": METRICS_TOKEN} | (env or {})
        #: The events that the server may log as errors. Any other error fails the test.
        self.expected_errors = []
        self._log = TemporaryFile("a+")  # noqa: SIM115 - it lasts as long as the host
        self.http = httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=False, verify=False)

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def url(self):
        return self.origin + "/"

    def start(self):
        command = sys.executable, "-m", "everylastcity", "serve", "--port", str(self.port)
        self.process = subprocess.Popen(
            [*command, *self._options],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=self._env,
        )
        with self.process.stdout as output:
            announced = re.search(r"http://127\.0\.0\.1:(\d+)/", output.readline())
        assert announced, self.log()
        self.port = int(announced[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        try:
            self.process.wait(TIMEOUT_SECONDS)
        finally:
            self.kill()
        with self._log:
            errors = [line for line in self.log().splitlines() if '"level": "error"' in line]
        errors = [line for line in errors if not any(each in line for each in self.expected_errors)]
        assert not errors, errors[0].replace("\\n", "\n")

    @contextmanager
    def tables(self):
        """Open a transaction on the server's database, to read or change what no route can."""
        with closing(Database(self.database)) as database, database.writing() as db:
            yield db

    def metrics(self):
        lines = ApiClient(self, METRICS_TOKEN).ok("GET", "metrics").decode().splitlines()
        pairs = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in pairs}

    def pass_deadline(self, game):
        with self.tables() as db:
            db.execute(
                update(GameRow).where(GameRow.id == game, GameRow.due.is_not(None)).values(due=0)
            )

    def guest(self, name="Guest"):
        return ApiClient(self, ApiClient(self, "").ok("POST", "guests", {"name": name})["token"])

    def begin(self, setup=None, *, pace=3600, **room_options):
        """Start a game, and return a client for each of its human seats."""
        first = self.guest("Guest 0")
        room = first.create_game(setup, pace=pace, **room_options)
        guests = [first]
        for seat, berth in enumerate(room["berths"]):
            if berth["player"] == "human" and not berth["holder"]:
                guests.append(self.guest(f"Guest {seat}"))
                guests[-1].join(room, seat)
        for guest in guests:
            guest.update_seat(ready=True)
        return guests


class ApiClient:
    """One device that calls the API. It keeps every response in `heard`."""

    def __init__(self, host, token):
        self.host, self.token = host, token
        self.game = self.seat = None
        self.heard = []

    def at(self, host):
        """Return a client for the same device that calls another server process."""
        twin = ApiClient(host, self.token)
        twin.game, twin.seat = self.game, self.seat
        return twin

    def call(self, method, path, body=None, **options):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= options.pop("headers", {})
        sent = {"content": body} if isinstance(body, bytes) else {"json": body}
        url = f"{self.host.url}v1/{path}"
        response = self.host.http.request(method, url, headers=headers, **sent, **options)
        self.heard.append(b"".join(map(b": ".join, response.headers.raw)) + response.content)
        return response

    def ok(self, *request, **options):
        response = self.call(*request, **options)
        assert response.is_success, response.text
        is_json = response.content and "json" in response.headers["content-type"]
        return response.json() if is_json else response.content

    def refusal(self, *request, **options):
        response = self.call(*request, **options)
        assert response.is_client_error, response.text[:200]
        return response.json()["error"]

    @contextmanager
    def listening(self):
        """Open the WebSocket, and yield a function that waits for its next message."""
        with connect(f"ws://127.0.0.1:{self.host.port}/v1/live", proxy=None) as live:
            live.send(self.token)

            def hear(seconds=TIMEOUT_SECONDS):
                self.heard.append(live.recv(seconds).encode())
                return json.loads(self.heard[-1])

            yield hear

    @property
    def seat_path(self):
        return f"games/{self.game}/seats/{self.seat}"

    def create_game(self, setup=None, **room_options):
        terms = {"name": "A war", "pace": 3600, "setup": setup or duel()}
        return self.enter(self.ok("POST", "games", terms | room_options))

    def join(self, room, seat=None):
        room = self.ok("POST", f"invitations/{room['invitation']}")
        if seat is not None:
            room = self.ok("PUT", f"games/{room['id']}/seats/{seat}/holder")
        return self.enter(room)

    def enter(self, room):
        self.game, self.seat = room["id"], room["seat"]
        return room

    def room(self):
        return self.ok("GET", f"games/{self.game}")

    def update_seat(self, **options):
        return self.ok("PATCH", self.seat_path, options)

    def seat_state(self):
        return self.ok("GET", self.seat_path)

    def orders_request(self, orders=None, *, committed=True):
        """Return the request that sends the seat's next orders: by default, the AI's choice."""
        state = self.seat_state()
        if orders is None:
            orders = [to_plain(order) for order in plan(from_plain(View, state["view"]), None)[0]]
        sent = {"revision": state["revision"] + 1, "orders": orders, "committed": committed}
        return "PUT", f"{self.seat_path}/turns/{state['view']['turn']}", sent

    def give(self, orders=None, *, committed=True):
        return self.ok(*self.orders_request(orders, committed=committed))

    def await_turn(self, turn):
        return eventually(lambda: (room := self.room())["turn"] >= turn and room)


def play_turn(guests, orders=None):
    turn = guests[0].room()["turn"]
    for guest in guests:
        guest.give(orders)
    return guests[0].await_turn(turn + 1)


def stored_game_of(guest):
    """Return a client's whole game, read straight from the database."""
    with guest.host.tables() as db:
        game = db.get_one(GameRow, guest.game)
        records = game_store.read_records(db, game, range(game.turn))
        whole = server_checkpoint_and_turns.whole_save(
            game_store.read_checkpoint(db, game.id).data, records
        )
    return save_file.load(whole)


def local_game(turns, players=("human", "captain"), last_turn=10):
    session = Session.start(
        from_plain(Setup, duel(*players, last_turn=last_turn) | {"seed": 4}), 99
    )
    for _ in range(turns):
        for seat in session.game.awaited():
            session.play_ai(seat)
    return session


def run_sql(url, *statements):
    """Run statements on a PostgreSQL database, outside any transaction."""
    import psycopg  # noqa: PLC0415 - it cannot be imported where PostgreSQL's library is missing

    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


@contextmanager
def postgresql():
    """Start a cluster, and yield a function that makes a database in it and returns its URL."""
    initdb = find_initdb()
    assert initdb, "PostgreSQL is not installed: see docs/testing.md"
    programs = Path(initdb).parent
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
        spare.close()
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = programs / program, "--pgdata", f"{folder}/data", *arguments
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        def create():
            name = f"game_{token_hex(4)}"
            run_sql(cluster + "postgres", f"CREATE DATABASE {name}")
            return cluster + name

        cluster = f"postgresql://tests@127.0.0.1:{port}/"
        run("initdb", "--username=tests", "--auth=trust", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "start", "--log=log", f"--options=-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield create
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
