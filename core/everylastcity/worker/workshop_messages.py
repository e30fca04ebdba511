"""The requests and responses of the workshop's worker calls."""

from dataclasses import dataclass
from typing import Annotated

from everylastcity.advisor.combat.unit_matchups import Matchup
from everylastcity.content.drawn_map_schema import MAX_MAP_SIDE, MAX_NAMED_PLACES, MapFeatures
from everylastcity.content.pack_layering import Pack, Packs
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenario_script import Speakers
from everylastcity.content.scenarios import Scenario
from everylastcity.content.terrain_bits import Terrain
from everylastcity.content.unit_schema import Ability, Name, UnitType
from everylastcity.engine.victory.goal_thresholds import GoalCandidate
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.programs.requests_and_replies import ProgramReply
from everylastcity.protocol.game_setup import Seed
from everylastcity.workshop.file_faults import Fault
from everylastcity.workshop.mod_index_reader import WorkshopIndex


@dataclass(frozen=True, slots=True)
class WorkshopFile:
    """A player's file: its name, and its bytes in base64."""

    name: str
    base64: str


@dataclass(frozen=True, slots=True)
class WorkshopFiles:
    """A list of players' files."""

    files: tuple[WorkshopFile, ...]


@dataclass(frozen=True, slots=True)
class FileToExamine:
    """A file to check, and the packs that it will be used with."""

    file: WorkshopFile
    packs: Packs


@dataclass(frozen=True, slots=True)
class PackList:
    """A list of packs, lowest layer first."""

    packs: Packs


@dataclass(frozen=True, slots=True)
class LayeredRuleset:
    """The ruleset with some packs applied. After an `error` it is the standard ruleset."""

    rules: Ruleset
    error: str | None


@dataclass(frozen=True, slots=True)
class IndexResult:
    """A parsed index, or the reason that it cannot be read."""

    index: WorkshopIndex | None
    error: str | None


@dataclass(frozen=True, slots=True)
class EditableMap:
    """A drawn scenario in the form that the map editor works on.

    `ground` has the bits of each hex, and `zones` has its Region's number. These and the `fixtures`
    replace the scenario's own Drawing, which is only a placeholder.
    """

    scenario: Scenario
    fixtures: MapFeatures
    width: Annotated[int, Bounds(2, MAX_MAP_SIDE)]
    ground: tuple[int, ...]
    zones: tuple[Annotated[int, Bounds(0, MAX_NAMED_PLACES - 1)], ...]


@dataclass(frozen=True, slots=True)
class MapToCheck:
    """An edited map to check, its packs, and the `people` of its campaign if it is a mission."""

    editable: EditableMap
    packs: Packs
    people: Speakers | None = None


@dataclass(frozen=True, slots=True)
class CheckedMap:
    """An edited map as a scenario, its faults, and its Tracks if playable."""

    scenario: Scenario
    faults: tuple[Fault, ...]
    tracks: tuple[GoalCandidate, ...]


@dataclass(frozen=True, slots=True)
class MapResult:
    """A map, or the reason that there is none."""

    scenario: Scenario | None
    error: str | None


@dataclass(frozen=True, slots=True)
class UnitChange:
    """Asks to set a unit type in a pack's `text`. With no `unit`, its entry is removed."""

    text: str
    below: Packs
    key: Name
    unit: UnitType | None


@dataclass(frozen=True, slots=True)
class MapChange:
    """Asks to write an edited map over the `text` of its file, or over a campaign's `mission`."""

    text: str
    editable: EditableMap
    mission: Name | None = None


@dataclass(frozen=True, slots=True)
class NewMission:
    """Asks to add a scenario to a campaign's `text`. Empty text starts one, called `name`."""

    text: str
    name: Name
    scenario: Scenario


@dataclass(frozen=True, slots=True)
class MapAndPacks:
    """A map, a scenario or a campaign's missions, and all the packs in the library."""

    scenarios: tuple[Scenario, ...]
    enabled: tuple[Pack, ...]
    others: tuple[Pack, ...]


@dataclass(frozen=True, slots=True)
class MapNeeds:
    """The `packs` that a map needs, and the keys of its non-standard `units`.

    Each pack is given by its index in the request's `enabled` packs followed by its `others`.
    """

    packs: tuple[int, ...]
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PackNames:
    """A map's file, and the names of the packs that it needs."""

    file: WorkshopFile
    names: tuple[Name, ...]


@dataclass(frozen=True, slots=True)
class PackRenaming:
    """Asks to set the name in a pack's `text`."""

    text: str
    name: Name


@dataclass(frozen=True, slots=True)
class FileText:
    """The text of a file."""

    text: str


@dataclass(frozen=True, slots=True)
class MatchupQuery:
    """Asks for the odds of the unit type `key` against every other type."""

    packs: Packs
    key: Name
    terrain: Terrain
    dug_in: bool


@dataclass(frozen=True, slots=True)
class Matchups:
    """The odds of one unit type against each of the others."""

    rows: tuple[Matchup, ...]


@dataclass(frozen=True, slots=True)
class UnitForm:
    """The unit editor's choices: the `limits` of each field, the abilities and the icons."""

    limits: dict[str, Bounds]
    abilities: tuple[Ability, ...]
    icons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PackOnTop:
    """A pack, and the valid packs `below` it."""

    pack: Pack
    below: Packs


@dataclass(frozen=True, slots=True)
class PackUnitTypes:
    """The unit types that a pack adds or changes. `units` is None if one cannot be read."""

    units: dict[str, UnitType] | None


@dataclass(frozen=True, slots=True)
class PreparedPlugin:
    """A plug-in with its limits applied, its entry function, and the limits for its host."""

    base64: str
    entry: str
    version: int
    seconds: int
    most_bytes: int


@dataclass(frozen=True, slots=True)
class GeneratorJob:
    """A request for a map from the generator `name`, with its `reply` once it has run."""

    name: Name
    packs: Packs
    tier: Name
    seed: Seed
    seats: int
    reply: ProgramReply | None = None
