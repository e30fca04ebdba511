"""The worker calls with which the page plays a program's seat, or tries one against a Rank."""

from dataclasses import dataclass

from everylastcity.content.pack_layering import Packs
from everylastcity.programs.requests_and_replies import (
    BOT_SECONDS,
    MAX_REPLY_BYTES,
    ProgramProblem,
    ProgramReply,
)
from everylastcity.protocol.game_setup import ProgramName, Rank, Seat, Seed, Setup
from everylastcity.protocol.victory_progress import Outcome
from everylastcity.session.session import numbered_seat, secret_from
from everylastcity.worker.common_message_types import EmptyMessage, OpenedGame
from everylastcity.worker.new_game_calls import NewGame, NewGameCalls
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class ProgramRequest:
    """The `request` for a seat's program, with a bot's limits in `seconds` and reply bytes."""

    seat: Seat
    turn: int
    program: ProgramName | None
    request: str
    seconds: int
    most_bytes: int = MAX_REPLY_BYTES


@dataclass(frozen=True, slots=True)
class NextProgramRequest:
    """The request for the next program that has not committed, or None."""

    request: ProgramRequest | None


@dataclass(frozen=True, slots=True)
class ProgramResponse:
    """A program's reply to a ProgramRequest."""

    seat: Seat
    turn: int
    reply: ProgramReply


@dataclass(frozen=True, slots=True)
class ProgramResponseResult:
    """What went wrong with a program's reply, if anything."""

    problem: ProgramProblem | None


@dataclass(frozen=True, slots=True)
class ProgramTrialSetup:
    """A skirmish between a program and a Rank: the same game as `everylastcity sim` would play."""

    program: ProgramName
    rank: Rank
    seed: Seed
    packs: Packs

    def setup(self) -> Setup:
        """Return the Setup of the trial game."""
        seats = numbered_seat(1, self.program), numbered_seat(2, self.rank)
        return Setup("skirmish", "pangaea", self.seed, seats, packs=self.packs)


@dataclass(frozen=True, slots=True)
class TrialProgress:
    """The progress of a game without humans, with the number of each seat's `cities`."""

    played: int
    last_turn: int
    cities: tuple[int, ...]
    outcome: Outcome | None
    hash: str


class CustomBotSeatCalls(CallGroup):
    """The page runs the program itself, in a sandbox."""

    def next_program_request(self, _: EmptyMessage) -> NextProgramRequest:
        """Return the next program's request, for the page to pass to it unread."""
        for seat in self._worker.mode.awaited_programs():
            session = self._worker.whole_game.session
            program, text = session.game.setup.seats[seat].program, session.program_request(seat)
            request = ProgramRequest(seat, session.turn, program, text, BOT_SECONDS)
            return NextProgramRequest(request)
        return NextProgramRequest(None)

    def submit_program_reply(self, response: ProgramResponse) -> ProgramResponseResult:
        """Commit a program's seat. A response that is late or repeated is ignored."""
        session = self._worker.whole_game.session
        if response.turn != session.turn or response.seat not in session.awaited_programs():
            return ProgramResponseResult(None)
        return ProgramResponseResult(session.apply_program_reply(response.seat, response.reply))

    async def start_program_trial(self, trial: ProgramTrialSetup) -> OpenedGame:
        """Start a trial game between a program and a Rank."""
        return await NewGameCalls(self._worker).start(
            NewGame(trial.setup(), secret_from(trial.seed))
        )

    def play_ai_seats(self, _: EmptyMessage) -> TrialProgress:
        """Have the built-in AI seats commit, in a game without humans."""
        session = self._worker.whole_game.session
        if session.human_seats():
            raise PermissionError("somebody is playing this game")
        for seat in session.awaited_ais():
            if seat not in session.awaited_programs():
                session.play_ai(seat)
        cities = tuple(len(side.forces.cities) for side in session.game.state.seats)
        played, last = session.turn - 1, session.game.last_turn
        return TrialProgress(played, last, cities, session.outcome, session.hash)
