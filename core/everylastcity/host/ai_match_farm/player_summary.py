"""Summarises what one player of a series built, shipped and left stranded."""

from collections import Counter
from collections.abc import Sequence

from everylastcity.content.nation_schema import PLAIN
from everylastcity.content.pack_layering import apply_packs
from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.host.ai_match_farm.play_game import FarmGameResult
from everylastcity.host.ai_match_farm.series_runner import SeriesResults
from everylastcity.host.ai_match_farm.shares import share_within_games
from everylastcity.kernel.canonical_json import Plain
from everylastcity.protocol.game_setup import Seat

#: A game, and the seats that a player had in it. Identical players each have every seat in turn.
_GameAndSeats = tuple[FarmGameResult, list[Seat]]


def summarise_player(series_results: SeriesResults, entrant: int) -> Plain:
    """Return one item of the summary's `players`."""
    by_key: dict[str, _GameAndSeats] = {}
    for game in series_results.games:
        by_key.setdefault(game.spec.key, (game.result, []))[1].append(game.seat_of(entrant))
    games = list(by_key.values())
    own = [[result.seats[seat] for seat in seats] for result, seats in games]
    built = sum((Counter(seat.built) for game in own for seat in game), Counter[str]())
    works = [sum((Counter(seat.works) for seat in game), Counter[str]()) for game in own]
    series = series_results.series
    rules, nation = apply_packs(series.packs), series.nations[entrant] if series.nations else PLAIN
    types = rules.units if nation == PLAIN else rules.units | rules.nations[nation].units
    items = [*(name for name, kind in types.items() if kind.buildable), INDUSTRY]
    items.sort(key=lambda item: -sum(game[item] for game in works))
    return {
        "name": series.names[entrant],
        "built": dict(built.most_common()),
        "works": {
            item: share_within_games((game[item], game.total()) for game in works) for item in items
        },
        "crossings_sunk": share_within_games(
            (sum(seat.sunk for seat in game), sum(seat.crossings for seat in game)) for game in own
        ),
        "stranded": _stranded(games, thirds_skipped=0),
        "late_stranded": _stranded(games, thirds_skipped=2),
    }


def _stranded(games: Sequence[_GameAndSeats], thirds_skipped: int) -> Plain:
    counts = []
    for result, seats in games:
        turns = result.accounts.turns
        start = thirds_skipped * len(turns) // 3
        stranded = sum(sum(result.seats[seat].stranded[start:]) for seat in seats)
        counts.append((stranded, sum(turn.troops[s] for turn in turns[start:] for s in seats)))
    return share_within_games(counts)
