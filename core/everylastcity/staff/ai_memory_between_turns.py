"""What the AI carries from turn to turn."""

from dataclasses import dataclass, field

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Fought, Harm
from everylastcity.protocol.owned_units_and_cities import UnitId
from everylastcity.protocol.seat_view import View
from everylastcity.staff.ai_decision_report import Report


@dataclass(frozen=True, slots=True)
class AirRaid:
    """The place and turn of the last air strike on the seat, and the total recent `harm`."""

    tile: Tile
    turn: int
    harm: int


@dataclass(slots=True)
class Memory:
    """The AI's state between turns. It is stored in saves.

    `report` is last turn's Report, and `main` has the main objective of each land. `dossier` keeps
    each Contact's type after the seat's knowledge of it has faded. `killed` and `lost` are the
    might that the seat has destroyed and lost. `despair` counts consecutive turns in which the game
    seemed hopeless. `resting` has the units that were pulled back. `stalled` counts, for each
    beach, the turns in which its invasion did nothing, and `shunned` has the turn until which an
    abandoned beach is avoided. `sighted` is the last turn on which an enemy ship was seen.
    `enemy_types` weighs each type by how much of it has been seen lately, and `enemy_fleet` is the
    might of the rivals' warships. `landing_place` is the city overseas that it means to invade.
    `times_lost` counts how often each city has been taken from the seat. It is `alarmed` while
    its capital is in danger.
    """

    report: Report | None = None
    main: list[Tile] = field(default_factory=list)
    dossier: dict[UnitId, str] = field(default_factory=dict)
    killed: int = 0
    lost: int = 0
    despair: int = 0
    resting: list[UnitId] = field(default_factory=list)
    stalled: dict[Tile, int] = field(default_factory=dict)
    shunned: dict[Tile, int] = field(default_factory=dict)
    sighted: int | None = None
    raid: AirRaid | None = None
    enemy_types: dict[str, int] = field(default_factory=dict)
    enemy_fleet: int = 0
    landing_place: Tile | None = None
    alarmed: bool = False
    times_lost: dict[Tile, int] = field(default_factory=dict)

    def note_sightings(self, view: View, span: int) -> None:
        """Remember enemy ships and air strikes, and forget those more than `span` turns old."""
        if any(each.domain == "sea" and each.live for each in view.knowledge.contacts.values()):
            self.sighted = view.turn
        for event in view.events:
            match event:
                case Fought("strike", _, victim, _, Harm(lost)) if victim.owner == view.seat:
                    self.raid = AirRaid(
                        victim.tile, view.turn, lost + (self.raid.harm if self.raid else 0)
                    )
        if self.sighted is not None and view.turn - self.sighted > span:
            self.sighted = None
        if self.raid and view.turn - self.raid.turn > span:
            self.raid = None


def read_memory(stored: Plain) -> Memory:
    """Return a Memory from its stored form, which is None at first. Raises `SchemaError`."""
    return from_plain(Memory, stored or {})
