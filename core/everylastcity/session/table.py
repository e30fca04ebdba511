"""One player's place at a game: what their page may ask, and all that it is told."""

from everylastcity.advisor.advice import Advice, advise
from everylastcity.advisor.aims import Pointing
from everylastcity.advisor.building import build_choices, draft_choices
from everylastcity.advisor.conquest import cost_of_conquest
from everylastcity.advisor.menace import menace
from everylastcity.advisor.proposals import Options, Proposal, options, propose
from everylastcity.advisor.rulebook import tables
from everylastcity.advisor.whereabouts import whereabouts
from everylastcity.kernel.schema import to_plain, to_terse
from everylastcity.protocol.orders import Commit, Retract
from everylastcity.rules.cities import as_known
from everylastcity.rules.theatres import theatre_number
from everylastcity.session import messages
from everylastcity.session.past import HistoryError
from everylastcity.session.replay import FogError
from everylastcity.session.saves import desks_of, head_of
from everylastcity.session.sitting import Sitting
from everylastcity.staff.counsel import Counsel, counsel, run_theatres
from everylastcity.staff.officer import report_in


class Table:
    """The calls about the seat that is sitting at a game."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._session, self._seat = sitting.session, sitting.seat
        self._view, self._prospects = sitting.view, sitting.prospects

    def order(self, batch: messages.Batch) -> messages.Update:
        """Give the player's orders. Raises `ValueError` unless a Commit or Retract comes alone."""
        session = self._session
        staged = [order for order in batch.orders if not isinstance(order, Commit | Retract)]
        if len(batch.orders) == 1:
            refusal = self._sitting.give(batch.orders[0])
        elif len(staged) == len(batch.orders):
            refusal = session.stage(self._seat, staged)
        else:
            raise ValueError("a commit or a retraction cannot be undone, so it must come alone")
        return self._sitting.update(refusal)

    def delegate(self, asked: messages.Delegation) -> messages.Update:
        """Have the Staff give this turn's orders in its Theatres, unless it has done so already."""
        session, seat = self._session, self._seat
        staffed = any(theatre.staffed for theatre in self._view.forces.theatres.values())
        due = asked.again or not report_in(session.memories[seat], session.turn)
        human = session.player(seat) == "human"
        if not (staffed and due and human and seat in session.game.awaited()):
            return self._sitting.update()
        orders, session.memories[seat] = run_theatres(self._view, session.memories[seat])
        return self._sitting.update(session.stage(seat, orders))

    def advice(self, _: messages.Nothing) -> Advice:
        """What the panels show."""
        return advise(self._prospects)

    def counsel(self, _: messages.Nothing) -> Counsel:
        """What the Staff would do in the player's place."""
        return counsel(self._view)

    def options(self, selection: messages.Selection) -> Options:
        """Where the selected units can go and what they can attack."""
        units = self._view.forces.units
        return options(self._prospects.picture, [units[n] for n in selection.units if n in units])

    def propose(self, pointing: Pointing) -> Proposal:
        """What a click would order."""
        return propose(self._prospects.picture, pointing)

    def build_choices(self, place: messages.Place) -> messages.BuildChoices:
        """What a city could build. There is nothing if it is not the player's."""
        city = self._view.forces.cities.get(place.city)
        if city is None:
            return messages.BuildChoices((), ())
        prospects = self._prospects
        return messages.BuildChoices(build_choices(prospects, city), draft_choices(prospects, city))

    def conquest(self, place: messages.Place) -> messages.CostOfConquest:
        """What taking a city would bring and cost."""
        return messages.CostOfConquest(cost_of_conquest(self._prospects, place.city))

    def supply(self, _: messages.Nothing) -> messages.SupplyOverlay:
        """Where the player knows supply to reach."""
        supply = self._prospects.picture.supply
        return messages.SupplyOverlay(
            tuple(supply.supplied), tuple(supply.extended - supply.supplied)
        )

    def menace(self, _: messages.Nothing) -> messages.Menace:
        """Where known enemies could attack next turn."""
        return messages.Menace(menace(self._prospects.picture))

    def uncertainty(self, quarry: messages.Quarry) -> messages.Uncertainty:
        """The uncertainty area of a Contact, or those of all of them together."""
        picture, contacts = self._prospects.picture, self._view.knowledge.contacts.values()
        meant = (each for each in contacts if quarry.contact in (None, each.id))
        return messages.Uncertainty(tuple(whereabouts(picture, *meant)))

    def theatre_areas(self, _: messages.Nothing) -> messages.TheatreAreas:
        """The explored hexes of each Theatre."""
        grid, areas = self._prospects.picture.grid, dict[int, list[int]]()
        for tile in self._view.knowledge.ground:
            areas.setdefault(theatre_number(grid, self._view.forces, tile), []).append(tile)
        return messages.TheatreAreas(areas)

    def rule_tables(self, _: messages.Nothing) -> messages.RuleTables:
        """The rulebook's tables, with this game's numbers."""
        return messages.RuleTables(tables(self._view.rules))

    def next_brief(self, _: messages.Nothing) -> messages.NextBrief:
        """A Brief for the page to pass, unread, to the worker in which the AI plans."""
        session = self._session
        seats = [seat for seat in session.awaited_ais() if seat != self._seat]
        if not seats:
            return messages.NextBrief(None)
        return messages.NextBrief(
            messages.Brief(session.view(seats[0]), session.memories[seats[0]])
        )

    def submit(self, decision: messages.Decision) -> messages.Nothing:
        """Commit an AI seat's orders. A decision that is late or repeated is ignored."""
        session = self._session
        if decision.turn == session.turn and decision.seat in session.awaited_ais():
            session.submit(decision.seat, decision.orders, commit=False)
            session.memories[decision.seat] = decision.memory
            session.submit(decision.seat, ())
        return messages.Nothing()

    def save_parts(self, saved: messages.Saved) -> messages.SaveParts:
        """What the page must add to its autosave."""
        session = self._session
        held = session.history[saved.records - 1 : saved.records] if saved.records else []
        # A game that has gone back a turn no longer has the history that the page holds.
        records = saved.records if [record.hash for record in held] == [saved.hash] else 0
        history = tuple(session.history[records:])
        return messages.SaveParts(
            None if records else to_plain(head_of(session)),
            history,
            session.snapshot if history else None,
            desks_of(session),
            to_terse(session.company),
        )

    def recall(self, asked: messages.Recollection) -> messages.Recalled:
        """An earlier turn. While the player is in the game, it is only through their own eyes."""
        try:
            return messages.Recalled(self._sitting.replay.moment(asked.turn, asked.eyes), None)
        except (FogError, HistoryError) as error:
            return messages.Recalled(None, str(error))

    def debrief(self, _: messages.Nothing) -> messages.Debrief:
        """The whole story. Raises `PermissionError` while the player is still in the game."""
        session, state = self._session, self._session.game.state
        if not self._sitting.replay.is_open:
            raise PermissionError("the game is not over")
        return messages.Debrief(
            tuple(record.figures for record in session.history),
            tuple(side.tally for side in state.seats),
            session.game.world,
            {
                tile: as_known(city, owner)
                for owner in state.owners()
                for tile, city in state.forces_of(owner).cities.items()
            },
        )
