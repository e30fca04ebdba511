"""`everylastcity replay`: writes a saved game as text for a person to read."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from everylastcity.content.victory_schema import ULTIMATUM
from everylastcity.engine.setup.national_city_names import city_names
from everylastcity.modes.by_link.when_fog_may_lift import only_visible_seat
from everylastcity.modes.whole_game_mode_base import FogError
from everylastcity.protocol import events
from everylastcity.protocol.game_setup import NEUTRAL, NO_HANDICAP, Handicap, Seat
from everylastcity.session.replay.viewer import Replay, ReplayMoment
from everylastcity.session.session import Session
from everylastcity.upgrades.releases import release_with_rules
from everylastcity.upgrades.upgrade_record import rules_version_of

#: Unicode classes to escape: control codes, surrogates, line breaks and direction marks.
_UNPRINTED = "Cc", "Cs", "Zl", "Zp"
_REORDERING = "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"


def transcript_lines(session: Session, seat: Seat | None) -> Iterator[str]:
    """Yield the lines of a game's transcript, as seen by `seat` (None for every seat).

    While a human is still playing, only a human's seat may be used, by default the first. Raises
    `FogError` for any other seat, and `ValueError` for an unknown seat or a damaged history.
    """
    game = session.game
    humans = [
        n
        for n, each in enumerate(game.public_seats())
        if each.player == "human" and not (each.out or game.state.outcome)
    ]
    if (own := only_visible_seat(session)) is not None:
        humans = [own]
    viewer = humans[0] if humans and seat is None else seat
    if humans and viewer not in humans and 0 <= (viewer or 0) < len(game.setup.seats):
        raise FogError("a game that is not over can be seen only through its players' eyes")
    replay, writer = Replay(session), _TranscriptWriter(session)
    opening = replay.moment(0, viewer)
    yield from map(_printable, writer.heading(opening, viewer))
    for turn in range(1, session.turn):
        yield from _change_of_rules(session, turn)
        yield from map(_printable, writer.turn(replay.moment(turn, viewer)))
    yield from map(_printable, ("", writer.result()))


def _change_of_rules(session: Session, turn: int) -> Iterator[str]:
    """Yield a notice if a turn was the first to be played under newer rules."""
    before, after = (rules_version_of(session.upgrades, each) for each in (turn - 1, turn))
    if before != after:
        old = f"version {before} of the rules (release {release_with_rules(before).release})"
        yield from ("", f"Here the game moved from {old} to version {after}.")


def _printable(line: str) -> str:
    return "".join(
        ascii(c)[1:-1]
        if unicodedata.category(c) in _UNPRINTED or unicodedata.bidirectional(c) in _REORDERING
        else c
        for c in line
    )


def _handicap(handicap: Handicap) -> str:
    parts = {
        f"Works {handicap.works}%": handicap.works != NO_HANDICAP.works,
        f"levy {handicap.levy}%": handicap.levy != NO_HANDICAP.levy,
        "full vision (a cheat)": handicap.full_vision,
    }
    return ", ".join(text for text, applies in parts.items() if applies)


def _counted(names: Iterable[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(names).most_common())


def _script_lines(moment: ReplayMoment) -> Iterator[str]:
    """Yield what a scenario said as a turn ended, and each objective that was set or decided."""
    script, turn = moment.script, moment.played + 1
    for said in (*script.briefing, *script.messages, *script.ending) if script else ():
        if said.turn == turn:
            yield f"{said.speaker.name}: {said.text}" if said.speaker else said.text
    for objective in script.objectives if script else ():
        if objective.since == turn:
            status = "set" if objective.status == "open" else objective.status
            yield f"Objective {status}: {objective.name}"


class _TranscriptWriter:
    def __init__(self, session: Session) -> None:
        self._game = game = session.game
        self._cities = city_names(game.rules, game.setup, game.world)

    def heading(self, opening: ReplayMoment, viewer: Seat | None) -> Iterator[str]:
        game, setup = self._game, self._game.setup
        place = setup.scenario.name if setup.scenario else f"{setup.tier} {setup.generator}"
        yield f"Every Last City: {place}, {setup.ruleset} rules"
        for number, seat in enumerate(setup.seats):
            handicap = _handicap(seat.handicap)
            nation = f", {game.rules.nations[key].name}" if (key := setup.nations[number]) else ""
            player = f"{seat.name} ({seat.player}{nation})"
            yield f"Seat {number}: {player}. Handicap: {handicap or 'none'}"
        needs = (f"{self._track(goal.track)} {goal.need}" for goal in game.state.goals)
        yield f"Tracks and their first needs: {', '.join(needs)}"
        yield f"Seen by: {'all' if viewer is None else self._seat(viewer)}"
        yield f"Standing: {self._standings(opening)}"
        yield from _script_lines(opening)

    def turn(self, moment: ReplayMoment) -> Iterator[str]:
        lines = [*self._fighting(moment), *filter(None, map(self._event_line, moment.events))]
        yield ""
        yield f"Turn {moment.played}. Standing: {self._standings(moment)}"
        yield from (f"  {line}." for line in lines)
        yield from (f"  {line}" for line in _script_lines(moment))

    def result(self) -> str:
        state = self._game.state
        if state.outcome is None:
            return f"The game is not over. Turn {state.turn} is next."
        how = f"by {self._track(state.outcome.track)} on turn {state.turn - 1}."
        winner = state.outcome.winner
        return f"A draw {how}" if winner is None else f"{self._seat(winner)} wins {how}"

    def _standings(self, moment: ReplayMoment) -> str:
        return ", ".join(f"{seat.name} {seat.standing}" for seat in moment.seats if not seat.out)

    def _seat(self, seat: Seat | None) -> str:
        if seat is None or not 0 <= seat < len(self._game.setup.seats):
            return "the neutrals" if seat == NEUTRAL else "someone unseen"
        return self._game.setup.seats[seat].name

    def _track(self, key: str) -> str:
        known = (ULTIMATUM, *(track.key for track in self._game.rules.victory.tracks))
        return self._game.rules.victory.name_of(key) if key in known else key

    def _city(self, tile: int) -> str:
        return self._cities.get(tile, f"hex {tile}")

    def _type(self, party: events.ObservedUnit) -> str:
        kind = self._game.rules.units.get(party.type or "")
        return kind.name if kind else "unknown"

    def _fighting(self, moment: ReplayMoment) -> Iterator[str]:
        """Yield the attacks, grouped by the nearest known city, then losses and new units."""
        distance, attacks = self._game.world.grid.distance, Counter[tuple[str, str, str]]()
        known = sorted(moment.knowledge.cities)
        lost: dict[Seat | None, list[str]] = {}
        raised: dict[Seat | None, list[str]] = {}
        for event in moment.events:
            if isinstance(event, events.Fought) and event.fire in ("attack", "bombard", "strike"):
                tile = event.defender.tile
                near = self._city(min(known, key=lambda c: distance(c, tile), default=tile))
                sides = self._seat(event.attacker.owner), self._seat(event.defender.owner)
                attacks[*sides, near] += 1
            elif isinstance(event, events.Lost | events.Built):
                table = lost if isinstance(event, events.Lost) else raised
                table.setdefault(event.unit.owner, []).append(self._type(event.unit))
        for (attacker, defender, city), count in attacks.items():
            yield f"{attacker} made {count} attack{'s' * (count > 1)} on {defender} near {city}"
        for verb, table in (("Lost", lost), ("Raised", raised)):
            for owner, names in table.items():
                yield f"{verb} by {self._seat(owner)}: {_counted(names)}"

    def _event_line(self, event: events.Event) -> str | None:
        match event:
            case events.Captured(city, owner, previous, revolt=True):
                after = "became neutral" if owner == NEUTRAL else f"went to {self._seat(owner)}"
                return f"{self._city(city)} threw off {self._seat(previous)}, and {after}"
            case events.Captured(city, owner, previous):
                return f"{self._seat(owner)} took {self._city(city)} from {self._seat(previous)}"
            case events.Integrated(city):
                return f"{self._city(city)} is fully integrated"
            case events.Upgraded(city, level):
                return f"{self._city(city)} reached Industry {level}"
            case events.Razed(city):
                return f"{self._city(city)} lies in ruins"
            case events.Vigil(seat, track, broken):
                change = "is broken" if broken else "begins"
                return f"The Vigil of {self._seat(seat)} on {self._track(track)} {change}"
            case events.Exiled(seat, returned):
                return f"{self._seat(seat)} {'returns from' if returned else 'goes into'} exile"
            case events.SeatOut(seat, conceded):
                return f"{self._seat(seat)} {'concedes' if conceded else 'is out'}"
            case events.Ebbed():
                return "The Ebb lowers the needs"
        return None
