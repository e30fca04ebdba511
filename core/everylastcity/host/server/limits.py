"""The server's numbers."""

from time import time

from everylastcity.session.reading import MOST_BYTES

#: The seconds that a turn may be given.
SHORTEST_PACE, LONGEST_PACE = 10, 14 * 24 * 3600
#: A seat that is silent for so many deadlines in a row is played by the computer until it is back.
MOST_MISSED = 2

#: The bytes of a request that is JSON, of one that is a save, and of a message on the socket.
LARGEST_BODY, LARGEST_SAVE, LARGEST_MESSAGE = 2 * 2**20, 16 * 2**20, 1024
#: What one account may have.
MOST_GAMES, MOST_SAVES, MOST_SAVED_BYTES, MOST_DEVICES, MOST_SOCKETS = 100, 50, MOST_BYTES, 20, 10
#: The players and spectators of one game.
MOST_MEMBERS = 50
MOST_HEXES = 256 * 256
#: The seconds of one piece of the core's work, and how many pieces may be waiting.
LONGEST_JOB, MOST_JOBS = 120, 24

#: How many are allowed in so many seconds. `orders` and `work` go by account, the rest by address.
RATES = {
    "requests": (600, 10),
    "guests": (30, 3600),
    "sign-ins": (10, 60),
    "orders": (50, 5),
    "work": (120, 60),
}

SHORTEST_PASSPHRASE = 10
PAIRING_SECONDS = 600


def now() -> int:
    """The milliseconds since 1970, in which the database keeps all times."""
    return int(time() * 1000)
