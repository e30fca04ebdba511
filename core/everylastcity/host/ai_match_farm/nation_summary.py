"""Summarises how each nation did against all the others, over the series of a group."""

from collections import Counter
from collections.abc import Iterator, Sequence

from everylastcity.content.pack_layering import apply_packs
from everylastcity.host.ai_match_farm.series_runner import SeriesResults
from everylastcity.host.ai_match_farm.shares import share_of_games, share_text, share_within_games
from everylastcity.kernel.canonical_json import Plain

#: An army is shown by this many of the types on which it spent most.
_TYPES_SHOWN = 6


def summarise_nations(played: Sequence[SeriesResults]) -> dict[str, Plain]:
    """Return each nation's `wins`, those on each kind of map, and what it spent its Works on."""
    nations = sorted({nation for each in played for nation in each.series.nations})
    return {nation: _summary(nation, played) for nation in nations}


def _summary(nation: str, played: Sequence[SeriesResults]) -> Plain:
    wins: dict[str, list[bool]] = {}
    works: list[Counter[str]] = []
    own: list[str] = []
    for results in (each for each in played if nation in each.series.nations):
        series = results.series
        known = apply_packs(series.packs).nations
        own = list(known[nation].units) if nation in known else []
        for game in results.games:
            seat = game.seat_of(series.nations.index(nation))
            place = f"{series.tier} {series.generator}"
            wins.setdefault(place, []).append(game.result.winner == seat)
            works.append(Counter(game.result.seats[seat].works))
    spent = sum(works, Counter[str]())
    return {
        "wins": share_of_games(sum(map(sum, wins.values())), len(works)),
        "wins_by_map": {place: share_of_games(sum(won), len(won)) for place, won in wins.items()},
        "own_units": share_within_games((sum(w[key] for key in own), w.total()) for w in works),
        "works": {
            item: share_within_games((game[item], game.total()) for game in works)
            for item, _ in spent.most_common()
        },
    }


def nation_rows(nations: dict[str, Plain]) -> Iterator[tuple[str, str]]:
    """Yield a heading and its text for each nation's maps and army, for people to read."""
    for name, nation in nations.items():
        for place, share in nation["wins_by_map"].items():
            yield f"Wins of {name}, {place}", share_text(share)
        most = list(nation["works"].items())[:_TYPES_SHOWN]
        yield f"Army of {name}", ", ".join(f"{item} {share['share']:.0%}" for item, share in most)
