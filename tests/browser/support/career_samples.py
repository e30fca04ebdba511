"""A long career, as a backup file."""

import json
import time

DAY_MS = 24 * 60 * 60 * 1000
MISSIONS = (
    "The Ford at Eskdale",
    "Winter Quarters",
    "The Bag",
    "Across the Salt Waste",
    "The Strait",
)
#: The wins and defeats against each rival.
RECORD = {
    "cadet": (2, 0),
    "lieutenant": (5, 2),
    "captain": (3, 4),
    "colonel": (0, 2),
    "people": (2, 1),
}


def game_result(number, **changes):
    return {
        "kind": "game",
        "id": f"g-{number}",
        "finishedAt": 1_790_000_000_000 + number * DAY_MS,
        "game": f"game{number}",
        "outcome": "won",
        "turns": 41 + number * 7 % 30,
        "against": "lieutenant",
        "rivals": 1,
        "nation": None,
        "day": None,
    } | changes


def mission_result(number, name, campaign):
    return {
        "kind": "scenario",
        "id": f"s-{number}",
        "finishedAt": number,
        "scenario": {"key": f"mission{number}", "name": name},
        "campaign": campaign and {"key": "war", "name": campaign},
        "rank": "captain",
        "won": name != MISSIONS[-1],
        "medals": ["swift", "whole", "bold"][number % 3 :],
        "medalsOffered": 3,
        "carry": None,
    }


def long_career():
    """Return results against most Ranks, with nations, a daily streak of three, and medals."""
    endings = [
        (against, outcome)
        for against, (won, lost) in RECORD.items()
        for outcome in ["lost"] * lost + ["won"] * won
    ]
    nations = None, {"key": "cantons", "name": "The Cantons"}, {"key": "own", "name": "Mine"}
    games = [
        game_result(n, against=against, outcome=outcome, nation=nations[n % 3])
        for n, (against, outcome) in enumerate(endings)
    ]
    today = int(time.time() * 1000) // DAY_MS
    for game, days_ago in zip(games[10:], (5, 3, 2, 1), strict=False):
        game["day"] = today - days_ago
    missions = [mission_result(n, name, "The Long Retreat") for n, name in enumerate(MISSIONS)]
    return [*games, *missions, mission_result(10, "Five Against Forty", None)]


def backup_file(career, saves=()):
    backup = {"format": "everylastcity-backup", "version": 1, "career": career, "saves": saves}
    content = json.dumps(backup).encode()
    return {"name": "backup.json", "mimeType": "application/json", "buffer": content}
