"""Standing instructions for many cities at once: Theatres and default queues."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from everylastcity.content.map_generation_schema import CityClass
from everylastcity.content.unit_schema import Name
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.hex_grid import Tile

#: The number of the Theatre that holds every city which is in no other Theatre.
REALM = 0
#: Theatres, Doctrines and Formations are numbered below this.
MAX_POLICIES = 40
#: Hulls are crewed in order of their Theatre's priority, starting with 1.
DEFAULT_PRIORITY, LAST_PRIORITY = 2, 3

SlotNumber: TypeAlias = Annotated[int, Bounds(0, MAX_POLICIES - 1)]
Queue: TypeAlias = Annotated[tuple[Name, ...], Bounds(0, 100)]


@dataclass(frozen=True, slots=True)
class TheatreBlock:
    """The rectangle of hexes between two opposite corners."""

    corner: Tile
    opposite: Tile


@dataclass(frozen=True, slots=True)
class Theatre:
    """An area of the map with its own policy.

    It covers its `blocks`, and every hex within `radius` of `centre`. Its cities follow `doctrine`
    and send new units to `rally`. With `militia`, it raises Militia for garrisons that are too
    small. A `staffed` Theatre is commanded by the AI, which gives ordinary orders for the seat.
    """

    name: Wording[Name]
    blocks: Annotated[tuple[TheatreBlock, ...], Bounds(0, 100)] = ()
    centre: Tile | None = None
    radius: Annotated[int, Bounds(0, 200)] = 0
    doctrine: SlotNumber | None = None
    rally: Tile | None = None
    priority: Annotated[int, Bounds(1, LAST_PRIORITY)] = DEFAULT_PRIORITY
    militia: bool = True
    staffed: bool = False


@dataclass(frozen=True, slots=True)
class DefaultQueue:
    """The queue that a captured city adopts if it has this `size` and this `trait`."""

    size: CityClass | None
    trait: Name | None
    queue: Queue
    repeat: bool = False
