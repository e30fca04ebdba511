"""The calls that are answered from a View alone, wherever the game itself is."""

from everylastcity.advisor.advice import Advice, advise
from everylastcity.advisor.aims import Pointing
from everylastcity.advisor.building import build_choices, draft_choices
from everylastcity.advisor.conquest import cost_of_conquest
from everylastcity.advisor.menace import menace
from everylastcity.advisor.proposals import Options, Proposal, options, propose
from everylastcity.advisor.rulebook import tables
from everylastcity.advisor.whereabouts import whereabouts
from everylastcity.rules.theatres import theatre_number
from everylastcity.session import messages
from everylastcity.session.lookout import Lookout
from everylastcity.staff.counsel import Counsel, counsel


class Adviser:
    """It advises on the View that the page was last sent."""

    def __init__(self, lookout: Lookout) -> None:
        self._view, self._prospects = lookout.view, lookout.prospects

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
