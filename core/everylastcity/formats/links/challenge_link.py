"""A challenge link: a Setup and a result to beat, packed into bits to keep the link short."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from everylastcity.content.pack_layering import MAX_PACKS, Pack, PackName, apply_packs
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.formats.links.find_required_packs import SHORT_NAME_BYTES, find_packs
from everylastcity.formats.links.url_fragment import LinkError
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, to_plain
from everylastcity.kernel.hash_masks import without_wording
from everylastcity.protocol.game_setup import NO_HANDICAP, Handicap, Seat, SeatSetup, Setup
from everylastcity.session.saved_mode_and_challenge import (
    REPLACEMENT_AI,
    ChallengeGoal,
    ChallengeResult,
)
from everylastcity.session.session import Session, scenario_setup
from everylastcity.upgrades.upgrade_record import rules_version_of

_HASH_BITS = 64
#: Enough for the place of a nation among those of a ruleset.
_NATION_BITS = 6

# Part of the format: a link stores an index into each of these lists, so add only at the end.
_TIERS = "skirmish", "small", "standard", "large", "huge", "colossal", "border", "valley"
_SCENARIOS = ("five-against-forty",)
_GENERATORS = "pangaea", "highlands", "continents", "archipelago"
_RULESETS = "standard", "simplified"
_PLAYERS = "human", "cadet", "lieutenant", "captain", "colonel", "general", "marshal"
_PERSONALITIES = None, "lancer", "steward", "admiral"
_TRACKS = (
    *("conquest", "dominion", "capitals", "hegemony", "keys", "crown", "arsenal", "concord"),
    *("muster", "admiralty", "attrition", "tenure", "liberation", "verdict"),
)


@dataclass(frozen=True, slots=True)
class Challenge:
    """A game for one human. Unless it is a scenario, the page chooses the seats' names."""

    setup: Setup
    gauntlet: ChallengeGoal


def daily_challenge(day: int) -> Challenge:
    """Return the challenge that every player gets on a day."""
    seed = int.from_bytes(blake2b(str(day).encode(), digest_size=3, person=b"daily").digest())
    personality: Any = (None, "lancer", "steward")[day % 3]
    seats = SeatSetup("1", "human"), SeatSetup("2", "captain", personality=personality)
    setup = Setup("skirmish", "highlands" if day % 2 else "pangaea", seed, seats)
    return Challenge(setup, ChallengeGoal(day=day))


def result_of(session: Session, seat: Seat) -> ChallengeResult | None:
    """Return a seat's result if it played alone and unassisted and has finished, or else None."""
    side, outcome = session.game.state.seats[seat], session.outcome
    if session.company.assisted or session.human_seats() != [seat] or not (outcome or side.out):
        return None
    won = outcome is not None and outcome.winner == seat
    name, rules_version = session.game.setup.seats[seat].name, rules_version_of(session.upgrades, 1)
    return ChallengeResult(name, won, session.turn - 1, side.standing, rules_version)


def challenge_from(session: Session, seat: Seat) -> Challenge:
    """Return the challenge to play this game from its start, in `seat`, against the AI."""
    setup, taken = session.game.setup, session.company.gauntlet
    seats = tuple(
        replace(each, player="human") if n == seat else _as_rival(each)
        for n, each in enumerate(setup.seats)
    )
    gauntlet = ChallengeGoal(result_of(session, seat), taken.day if taken else None)
    return Challenge(replace(setup, seats=seats), gauntlet)


def write_challenge(challenge: Challenge) -> bytes | None:
    """Return a challenge as bytes, or None if its Setup has a value that the format lacks."""
    setup, to_beat, day = challenge.setup, challenge.gauntlet.to_beat, challenge.gauntlet.day
    bits = _BitQueue()
    try:
        _write_setup(bits, setup)
        _write_nations(bits, setup)
    except ValueError:
        return None
    for number in (setup.last_turn, day):
        bits.put_number(0 if number is None else number + 1)
    bits.put(to_beat is not None, 1)
    if to_beat:
        bits.put(to_beat.won, 1)
        for number in (to_beat.turns, max(0, to_beat.standing), to_beat.rules_version):
            bits.put_number(number)
        bits.put_name(to_beat.name)
    for pack in setup.packs:
        bits.put(int(pack.name_and_hash().hash, 16), _HASH_BITS)
        bits.put_name(pack.name)
    return bits.to_bytes()


def read_challenge(data: bytes, library: Sequence[Pack] = ()) -> Challenge:
    """Decode a challenge. Raises `LinkError`."""
    bits = _BitQueue(data)
    setup = _read_setup(bits)
    nations = [bits.take(_NATION_BITS) for _ in setup.seats] if bits.take(1) else []
    last_turn, day = (n - 1 if (n := bits.take_number()) else None for _ in range(2))
    to_beat = None
    if bits.take(1):
        won = bool(bits.take(1))
        turns, standing, rules_version = (bits.take_number() for _ in range(3))
        to_beat = ChallengeResult(bits.take_name(), won, turns, standing, rules_version)
    packs: list[PackName] = []
    while len(bits) >= _HASH_BITS and len(packs) <= MAX_PACKS:
        hashed = f"{bits.take(_HASH_BITS):016x}"
        packs.append(PackName(bits.take_name()[:SHORT_NAME_BYTES], hashed))
    setup = replace(setup, packs=find_packs(library, packs))
    setup = _with_nations_at(setup, nations) if nations else setup
    if [seat.player for seat in setup.seats].count("human") != 1:
        raise LinkError("damaged", "it does not have one seat for a person")
    found = Challenge(replace(setup, last_turn=last_turn), ChallengeGoal(to_beat, day))
    try:
        return from_plain(Challenge, to_plain(found))
    except SchemaError as error:
        raise LinkError("damaged", error) from None


def _as_rival(seat: SeatSetup) -> SeatSetup:
    return replace(seat, player=REPLACEMENT_AI) if seat.player == "human" else seat


class _BitQueue:
    """A queue of unsigned numbers, each packed into a given number of bits."""

    def __init__(self, data: bytes = b"") -> None:
        self._bits, self._count = int.from_bytes(data, "little"), 8 * len(data)

    def __len__(self) -> int:
        return self._count

    def put(self, number: int, width: int) -> None:
        self._bits |= number << self._count
        self._count += width

    def take(self, width: int) -> int:
        if width > self._count:
            raise LinkError("damaged", "its terms are incomplete")
        number = self._bits & (1 << width) - 1
        self._bits >>= width
        self._count -= width
        return number

    def put_number(self, number: int) -> None:
        self.put(number.bit_length(), 6)
        self.put(number, number.bit_length())

    def take_number(self) -> int:
        return self.take(self.take(6))

    def put_name(self, name: str) -> None:
        data = name.encode(errors="ignore")[:SHORT_NAME_BYTES]
        self.put_number(len(data))
        self.put(int.from_bytes(data), 8 * len(data))

    def take_name(self) -> str:
        size = self.take_number()
        return self.take(8 * size).to_bytes(size).decode(errors="ignore")

    def put_choice(self, choice: object, among: Sequence[object]) -> None:
        self.put(among.index(choice), 5)

    def take_choice(self, among: Sequence[object]) -> Any:
        if (place := self.take(5)) >= len(among):
            raise LinkError("newer")
        return among[place]

    def to_bytes(self) -> bytes:
        return self._bits.to_bytes((self._count + 7) // 8, "little")


def _write_setup(bits: _BitQueue, setup: Setup) -> None:
    """Write a Setup. Raises `ValueError` for a value that is not in the format's lists."""
    bits.put(setup.scenario is not None, 1)
    if setup.scenario:
        known = [without_wording(standard_scenarios()[key]) for key in _SCENARIOS]
        bits.put_choice(without_wording(setup.scenario), known)
    else:
        bits.put_choice(setup.tier, _TIERS)
        bits.put_choice(setup.generator, _GENERATORS)
        bits.put(setup.mirrored, 1)
        bits.put_number(setup.generator_version)
    bits.put_number(setup.seed)
    bits.put_choice(setup.ruleset, _RULESETS)
    bits.put(len(setup.tracks or ()), 5)
    for track in setup.tracks or ():
        bits.put_choice(track, _TRACKS)
    bits.put(len(setup.seats), 5)
    for seat in setup.seats:
        bits.put_choice(seat.player, _PLAYERS)
        bits.put_choice(seat.personality, _PERSONALITIES)
        bits.put(seat.handicap != NO_HANDICAP, 1)
        if seat.handicap != NO_HANDICAP:
            bits.put(seat.handicap.works, 9)
            bits.put(seat.handicap.levy, 9)
            bits.put(seat.handicap.full_vision, 1)


def _nations_in_order(setup: Setup) -> list[str | None]:
    return [None, *sorted(apply_packs(setup.packs).nations)]


def _write_nations(bits: _BitQueue, setup: Setup) -> None:
    """Write whether any seat has a nation, and then each one's place among those of the packs."""
    bits.put(chosen := any(seat.nation for seat in setup.seats), 1)
    known = _nations_in_order(setup) if chosen else []
    for seat in setup.seats if chosen else ():
        bits.put(known.index(seat.nation), _NATION_BITS)


def _with_nations_at(setup: Setup, places: Sequence[int]) -> Setup:
    if max(places) >= len(known := _nations_in_order(setup)):
        raise LinkError("damaged", "it names a nation that its rules do not have")
    seats = (replace(seat, nation=known[n]) for seat, n in zip(setup.seats, places, strict=True))
    return replace(setup, seats=tuple(seats))


def _read_setup(bits: _BitQueue) -> Setup:
    if bits.take(1):
        scenario = standard_scenarios()[bits.take_choice(_SCENARIOS)]
        setup = scenario_setup(scenario, [REPLACEMENT_AI for _ in scenario.sides])
    else:
        tier, generator = bits.take_choice(_TIERS), bits.take_choice(_GENERATORS)
        mirrored, version = bool(bits.take(1)), bits.take_number()
        setup = Setup(tier, generator, 0, (), mirrored, generator_version=version)
    seed, ruleset = bits.take_number(), bits.take_choice(_RULESETS)
    tracks = tuple(bits.take_choice(_TRACKS) for _ in range(bits.take(5)))
    seats = []
    for n in range(bits.take(5)):
        player, personality = bits.take_choice(_PLAYERS), bits.take_choice(_PERSONALITIES)
        handicap = NO_HANDICAP
        if bits.take(1):
            handicap = Handicap(bits.take(9), bits.take(9), bool(bits.take(1)))
        name = setup.seats[n].name if n < len(setup.seats) else str(n + 1)
        seats.append(SeatSetup(name, player, handicap, personality))
    return replace(setup, seed=seed, seats=tuple(seats), ruleset=ruleset, tracks=tracks or None)
