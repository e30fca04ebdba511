"""The server's limits and rates."""

from time import time

MIB = 2**20

#: The range of the time allowed for a turn, in seconds.
MIN_PACE, MAX_PACE = 10, 14 * 24 * 3600
#: After this many missed deadlines in a row, the AI plays a seat until its holder returns.
MAX_MISSED_DEADLINES = 2
#: An upgraded game's open turn has at least this many seconds, since every page must update too.
UPGRADE_GRACE_SECONDS = 300

#: How long a request's body may stall.
MAX_SILENCE_SECONDS = 60
#: The largest JSON request body, and the largest WebSocket message.
MAX_BODY_BYTES, MAX_MESSAGE_BYTES = 2 * MIB, 1024
#: The limits for one account.
MAX_GAMES, MAX_SAVES, MAX_DEVICES, MAX_SOCKETS = 100, 50, 20, 10
#: The most results in an account's career, and the most bytes in one. A page allows 16,000
#: characters, and JSON may escape each as six.
MAX_RESULTS, MAX_RESULT_BYTES = 20_000, 96_000
#: One answer has results of up to this many bytes in all.
MAX_CAREER_ANSWER_BYTES = MIB
#: How many requests one account may have in progress, and how many of them may carry a save.
MAX_REQUESTS, MAX_TRANSFERS = 50, 4
#: The most players and spectators in one game.
MAX_MEMBERS = 50
MAX_HEXES = 256 * 256

#: The default number of bytes that one account and the whole server may store.
ACCOUNT_QUOTA, SERVER_QUOTA = 256 * MIB, 8192 * MIB
#: When an SQLite file's disk has less free space than this, only running games may use it.
RESERVED_SPACE = 256 * MIB
#: A turn's orders up to these sizes in bytes are accepted even when a quota is full.
QUOTA_FREE_ORDERS, QUOTA_FREE_ORDERS_COMPRESSED = 512 * 1024, 64 * 1024

#: The CPU time for creating a game, loading one or the first try at a turn; and for validating
#: orders.
MAX_JOB_SECONDS, MAX_VALIDATION_SECONDS = 120, 10
#: Orders and a View up to these sizes in bytes are validated in the process that handles requests.
SMALL_ORDERS, SMALL_VIEW = 16 * 1024, 160 * 1024
#: After this much CPU time in that process, validation moves to a worker.
QUICK_VALIDATION_SECONDS = 0.005
#: The CPU time for a job without a permit, and how many more permits than slots a pool has. See
#: `process_pool.py`.
TRIAL_SECONDS, SPARE_PERMITS = 2, 4
#: A process that plays turns keeps games whose checkpoints have this much JSON in all. In memory
#: they are about 12 times as large.
LOADED_GAMES_BYTES = 12 * MIB

#: Each rate as (count, seconds). `Throttle` decides whether it is per account or per address.
RATES = {
    "requests": (600, 10),
    "JSON bytes": (16 * MIB, 10),
    "guests": (30, 3600),
    "guests of a shared address": (30, 120),
    "sign-ins": (10, 60),
    "sign-ins of any name": (300, 60),
    "orders": (50, 5),
    "work": (120, 60),
}
#: In this many seconds, an account may upload and download saves totalling twice its quota.
TRANSFER_SECONDS = 60

MIN_PASSPHRASE_LENGTH = 10
PAIRING_SECONDS = 600


def now() -> int:
    """Return the milliseconds since 1970, the unit of all times in the database."""
    return int(time() * 1000)
