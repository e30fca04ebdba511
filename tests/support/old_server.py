"""Databases and servers of release 0.1.0, for the tests of an upgrade."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from everylastcity.host.server.routes.shared_parameters import hash_secret
from everylastcity.host.server.storage import backup
from everylastcity.host.server.storage.database import Database
from everylastcity.upgrades.releases import release_with_rules
from released_source import unpack_commit
from server_harness import ApiClient, ServerProcess

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "tests/session/kept/0.1.0"
FACTS = json.loads((KEPT / "facts.json").read_bytes())
FIRST_TOKEN = "the-token-of-seat-0"
#: An order that today's rules refuse, and one that they cannot read.
ILLEGAL = {"kind": "set_stance", "units": [9999], "stance": "march"}
UNREADABLE = {"kind": "an_order_of_the_past"}


def kept_database(place, folder, *statements):
    """Fill `place` with the kept database, as 0.1.0 left it, after running some SQL on it.

    Its game is on turn 4. Seat 0 has committed `FACTS["orders"]`, and seat 1 has given none.
    """
    file = folder / "kept.db"
    file.write_bytes(gzip.decompress((KEPT / "database.db.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as connection, connection:
        # The kept token is that of seat 1. Seat 0 gets one too.
        connection.execute(
            "INSERT INTO devices (id, account_id, admitted)"
            " SELECT ?, holder_id, 0 FROM chairs WHERE number = 0",
            [hash_secret(FIRST_TOKEN)],
        )
        for statement in statements:
            connection.execute(*([statement] if isinstance(statement, str) else statement))
    with (
        closing(Database(str(file), revision=None)) as source,
        closing(Database(place, revision="1")) as target,
        source.reading() as old,
        target.writing() as new,
    ):
        backup._copy(old.connection(), new.connection())
    return place


def with_orders(orders):
    """Return the statement that replaces the orders of seat 0."""
    return "UPDATE chairs SET orders = ? WHERE number = 0", [json.dumps(orders)]


def kept_players(host):
    """Return a client for each human seat of the kept database's game."""
    guests = [ApiClient(host, token) for token in (FIRST_TOKEN, FACTS["token"])]
    for guest in guests:
        guest.enter(guest.ok("GET", "games")["rooms"][0])
    assert [guest.seat for guest in guests] == [0, 1]
    return guests


def unpack_first_release(folder):
    """Write the source of release 0.1.0 into a folder, from its commit."""
    return unpack_commit(release_with_rules(1).commit, folder)


def first_release_server(source, place, **options):
    """Return the server of the release that `unpack_first_release` has put in `source`."""
    folders = source / "core", Path(__file__).with_name("first_release_push_library")
    return ServerProcess(place, env={"PYTHONPATH": os.pathsep.join(map(str, folders))}, **options)
