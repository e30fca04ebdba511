"""The worker calls that give advice. They need only a View, so they work in every mode."""

from dataclasses import dataclass

from everylastcity.advisor.combat.sustained_attack import SustainedAttack, estimate_sustained_attack
from everylastcity.advisor.combat.threat_map import threat_counts
from everylastcity.advisor.combat.unseen_enemy_range import lost_contact_range
from everylastcity.advisor.economy.build_choices import (
    BuildChoice,
    DraftChoice,
    build_choices,
    draft_choices,
)
from everylastcity.advisor.economy.conquest_cost import ConquestCost, cost_of_conquest
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import (
    OrderProposal,
    SelectionOptions,
    propose,
    selection_options,
)
from everylastcity.advisor.panel_data_and_alerts import Advice, advise
from everylastcity.advisor.rulebook_tables import rulebook_tables
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.orders import Command, UnitIds
from everylastcity.protocol.owned_units_and_cities import UnitId
from everylastcity.rules.theatre_automatic_builds import theatre_number
from everylastcity.staff.player_advice_and_delegation import StaffAdvice, advise_player
from everylastcity.worker.common_message_types import EmptyMessage
from everylastcity.worker.worker_state import CallGroup, Worker


@dataclass(frozen=True, slots=True)
class SelectedUnits:
    """The ids of the units that the player has selected."""

    units: UnitIds


@dataclass(frozen=True, slots=True)
class ProposedAttack:
    """The `orders` of a proposal, and the hex that they attack."""

    orders: tuple[Command, ...]
    target: Tile


@dataclass(frozen=True, slots=True)
class AttackOutlook:
    """How a proposed attack would end if it were kept up, if that can be told."""

    sustained: SustainedAttack | None


@dataclass(frozen=True, slots=True)
class CityRequest:
    """Names the city that a call is about."""

    city: Tile


@dataclass(frozen=True, slots=True)
class BuildChoices:
    """What a city could build."""

    choices: tuple[BuildChoice, ...]
    drafts: tuple[DraftChoice, ...]


@dataclass(frozen=True, slots=True)
class CostOfConquest:
    """The Cost of Conquest, if the hex has a known foreign city."""

    lines: ConquestCost | None


@dataclass(frozen=True, slots=True)
class SupplyOverlay:
    """The hexes that are supplied, and those that are extended. All others are isolated."""

    supplied: tuple[Tile, ...]
    extended: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class ThreatOverlay:
    """For each hex, how many known enemies could reach and attack it next turn."""

    attackers: dict[Tile, int]


@dataclass(frozen=True, slots=True)
class ContactRequest:
    """Names one of the player's Contacts, or all of them with None."""

    contact: UnitId | None = None


@dataclass(frozen=True, slots=True)
class UncertaintyArea:
    """The hexes where Contacts that are out of sight could be."""

    tiles: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class TheatreAreas:
    """Hexes by the number of their Theatre."""

    areas: dict[int, list[Tile]]


@dataclass(frozen=True, slots=True)
class RuleTables:
    """Each of the rulebook's tables as Markdown, by name."""

    tables: dict[str, str]


class AdviceCalls(CallGroup):
    """Answers questions about the View that the page was last sent."""

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker)
        self._view, self._projection = worker.view_sync.view, worker.view_sync.projection

    def advice(self, _: EmptyMessage) -> Advice:
        """Return the reports and plans that the panels show."""
        return advise(self._projection)

    def suggest_orders(self, _: EmptyMessage) -> StaffAdvice:
        """Return the orders that the Staff would give in the player's place."""
        return advise_player(self._view)

    def options(self, selection: SelectedUnits) -> SelectionOptions:
        """Return where the selected units can go and what they can attack."""
        units = self._view.forces.units
        return selection_options(
            self._projection.picture, [units[n] for n in selection.units if n in units]
        )

    def propose(self, intent: OrderIntent) -> OrderProposal:
        """Return the orders that a click would give."""
        return propose(self._projection.picture, intent)

    def attack_outlook(self, attack: ProposedAttack) -> AttackOutlook:
        """Return how an attack would end. It plays several turns, so `propose` leaves it out."""
        picture, seats = self._projection.picture, self._view.seats
        return AttackOutlook(
            estimate_sustained_attack(picture, seats, attack.orders, attack.target)
        )

    def build_choices(self, request: CityRequest) -> BuildChoices:
        """Return what a city could build, or nothing if it is not the player's."""
        city = self._view.forces.cities.get(request.city)
        if city is None:
            return BuildChoices((), ())
        projection = self._projection
        return BuildChoices(build_choices(projection, city), draft_choices(projection, city))

    def cost_of_conquest(self, request: CityRequest) -> CostOfConquest:
        """Return what taking a city would bring and cost."""
        return CostOfConquest(cost_of_conquest(self._projection, request.city))

    def supply_overlay(self, _: EmptyMessage) -> SupplyOverlay:
        """Return the hexes that the player knows to be in supply."""
        supply = self._projection.picture.supply
        return SupplyOverlay(tuple(supply.supplied), tuple(supply.extended - supply.supplied))

    def threat_map(self, _: EmptyMessage) -> ThreatOverlay:
        """Return where known enemies could attack next turn."""
        return ThreatOverlay(threat_counts(self._projection.picture))

    def uncertainty(self, request: ContactRequest) -> UncertaintyArea:
        """Return the hexes where one Contact, or any Contact, could be."""
        picture, contacts = self._projection.picture, self._view.knowledge.contacts.values()
        meant = (each for each in contacts if request.contact in (None, each.id))
        return UncertaintyArea(tuple(lost_contact_range(picture, *meant)))

    def theatre_areas(self, _: EmptyMessage) -> TheatreAreas:
        """Return the explored hexes of each Theatre."""
        grid, areas = self._projection.picture.grid, dict[int, list[int]]()
        for tile in self._view.knowledge.ground:
            areas.setdefault(theatre_number(grid, self._view.forces, tile), []).append(tile)
        return TheatreAreas(areas)

    def rule_tables(self, _: EmptyMessage) -> RuleTables:
        """Return the rulebook's tables, filled with this game's numbers."""
        return RuleTables(rulebook_tables(self._view.rules))
