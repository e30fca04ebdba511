"""The worker calls for the workshop's files and editors. They need no open game.

The calls that write TOML import `file_editing` only when they are made, because it needs tomlkit.
In a browser that import fails the first time, and the page installs tomlkit and repeats the call.
"""

from base64 import b64decode, b64encode
from dataclasses import replace
from typing import get_args

from everylastcity.advisor.combat.unit_matchups import matchups
from everylastcity.content.drawn_map_schema import Drawing, MapFeatures
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.pack_layering import PackError, apply_packs, icons_for, unit_types_of
from everylastcity.content.scenarios import Scenario
from everylastcity.content.unit_schema import Ability, UnitType
from everylastcity.engine.game import make_world
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.setup.drawn_map_conversion import drawing_of
from everylastcity.engine.victory.goal_thresholds import SetupError, goal_candidates, last_turn_of
from everylastcity.formats.links.mod_file_link import write_file_link
from everylastcity.kernel.dataclass_serialization import (
    SchemaError,
    bounds_of,
    field_types,
)
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.programs import requests_and_replies, wasm_abi_and_limits
from everylastcity.protocol.game_setup import Setup
from everylastcity.safe_json.json_reader import read_text
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.session.session import ruleset_for, scenario_setup
from everylastcity.worker.common_message_types import EmptyMessage, LinkFragment
from everylastcity.worker.workshop_messages import (
    CheckedMap,
    EditableMap,
    FileText,
    FileToExamine,
    GeneratorJob,
    IndexResult,
    LayeredRuleset,
    MapAndPacks,
    MapChange,
    MapNeeds,
    MapResult,
    MapToCheck,
    MatchupQuery,
    Matchups,
    NewMission,
    PackList,
    PackNames,
    PackOnTop,
    PackRenaming,
    PackUnitTypes,
    PreparedPlugin,
    UnitChange,
    UnitForm,
    WorkshopFile,
)
from everylastcity.workshop.file_check import WorkshopFileInfo, examine_file
from everylastcity.workshop.file_formats import map_from
from everylastcity.workshop.map_from_plugin_reply import generated_map
from everylastcity.workshop.mod_index_reader import read_index
from everylastcity.workshop.packs_needed_by_map import added_keys, needed_packs, with_pack_names
from everylastcity.workshop.scenario_check import scenario_faults
from everylastcity.workshop.script_fields import ScriptForm, script_form


class WorkshopCalls:
    """Answers the workshop's calls. It has no state, because the page holds the files."""

    def ruleset(self, request: PackList) -> LayeredRuleset:
        """Return the standard ruleset with some packs applied."""
        try:
            return LayeredRuleset(apply_packs(request.packs), None)
        except PackError as error:
            return LayeredRuleset(standard_ruleset(), str(error))

    async def examine(self, request: FileToExamine) -> WorkshopFileInfo:
        """Return what kind of file this is, and its faults."""
        return await examine_file(request.file.name, b64decode(request.file.base64), request.packs)

    def text_of(self, file: WorkshopFile) -> FileText:
        """Return a file's text, whatever its encoding, or "" if it is empty or unreadable."""
        try:
            return FileText(read_text(b64decode(file.base64)))
        except UnreadableError:
            return FileText("")

    def link_to_file(self, file: WorkshopFile) -> LinkFragment:
        """Return a link that contains the file."""
        return LinkFragment(write_file_link(file.name, b64decode(file.base64)))

    def read_index_file(self, file: WorkshopFile) -> IndexResult:
        """Parse an index file."""
        try:
            return IndexResult(read_index(b64decode(file.base64)), None)
        except UnreadableError as error:
            return IndexResult(None, str(error))

    def generate_drawn_map(self, setup: Setup) -> MapResult:
        """Generate a map and return it as a drawn map, for the editor to start from."""
        try:
            rules = ruleset_for(setup)
            drawing = drawing_of(make_world(rules, setup), last_turn_of(rules, setup))
        except (MapError, SetupError, SchemaError) as error:
            return MapResult(None, str(error))
        return MapResult(map_from(setup.tier, drawing, len(setup.seats), rules), None)

    def open_map(self, scenario: Scenario) -> EditableMap:
        """Convert a drawn scenario to the form that the map editor works on."""
        if (drawing := scenario.drawing) is None:
            raise ValueError("only a drawn scenario can be edited")
        ground, zones = tuple(drawing.ground()), tuple(drawing.region_numbers())
        fixtures = MapFeatures(*(getattr(drawing, name) for name in field_types(MapFeatures)))
        terms = replace(scenario, drawing=Drawing(terrain=("..", "..")))
        return EditableMap(terms, fixtures, drawing.grid.width, ground, zones)

    async def check_map(self, request: MapToCheck) -> CheckedMap:
        """Return the edited map as a scenario, with its playability check."""
        scenario = _to_scenario(request.editable).with_people(request.people or {})
        setup = scenario_setup(scenario, ["sentry" for _ in scenario.sides])
        try:
            rules = ruleset_for(replace(setup, packs=request.packs))
            tracks = goal_candidates(rules, setup, make_world(rules, setup))
        except (MapError, SetupError):
            tracks = ()
        in_campaign = request.people is not None
        faults = await scenario_faults(scenario, request.packs, in_campaign=in_campaign)
        return CheckedMap(scenario, tuple(faults), tracks)

    def script_form(self, _: EmptyMessage) -> ScriptForm:
        """Return the limits, choices and defaults of the fields of a scenario's script."""
        return script_form()

    def load_toml_editing(self, _: EmptyMessage) -> EmptyMessage:
        """Import tomlkit, so that an editor knows that it can save before it opens."""
        import everylastcity.workshop.file_editing  # noqa: F401, PLC0415

        return EmptyMessage()

    def change_map(self, change: MapChange) -> FileText:
        """Return a map's text changed to match the edited map. Empty text gives a new file."""
        from everylastcity.workshop import file_editing  # noqa: PLC0415

        text, scenario = change.text, _to_scenario(change.editable)
        if change.mission:
            return FileText(file_editing.with_mission_scenario(text, change.mission, scenario))
        return FileText(file_editing.with_scenario(text, scenario))

    def add_mission(self, request: NewMission) -> FileText:
        """Return a campaign's text with one more mission. The campaign must be readable."""
        from everylastcity.workshop.file_editing import with_new_mission  # noqa: PLC0415

        return FileText(with_new_mission(request.text, request.scenario, request.name))

    def map_needs(self, request: MapAndPacks) -> MapNeeds:
        """Return the packs and the added unit types that a map needs."""
        places = needed_packs(request.scenarios, request.enabled, request.others)
        units = tuple(key for table, key in added_keys(request.scenarios) if table == "units")
        return MapNeeds(tuple(places), units)

    def name_packs(self, request: PackNames) -> WorkshopFile:
        """Return a map's file with comments that name the packs that it needs."""
        text = with_pack_names(read_text(b64decode(request.file.base64)), request.names)
        return replace(request.file, base64=b64encode(text.encode()).decode())

    def unit_form(self, request: PackList) -> UnitForm:
        """Return the choices and limits for the unit editor. The packs must be valid."""
        shapes = field_types(UnitType)
        limits = {name: bounds for name, shape in shapes.items() if (bounds := bounds_of(shape))}
        return UnitForm(limits, get_args(Ability), tuple(icons_for(apply_packs(request.packs))))

    def pack_unit_types(self, request: PackOnTop) -> PackUnitTypes:
        """Return a pack's own unit types, even if it has a fault, for the editor to mend."""
        try:
            return PackUnitTypes(unit_types_of(request.pack, apply_packs(request.below)))
        except SchemaError:
            return PackUnitTypes(None)

    def change_unit(self, change: UnitChange) -> FileText:
        """Return a pack's text with one unit type changed. The text must be valid TOML."""
        from everylastcity.workshop.file_editing import with_unit  # noqa: PLC0415

        below = apply_packs(change.below).units.get(change.key)
        return FileText(with_unit(change.text, change.key, change.unit, below))

    def rename_pack(self, renaming: PackRenaming) -> FileText:
        """Return a pack's text with a new name. The text must be valid TOML."""
        from everylastcity.workshop.file_editing import with_name  # noqa: PLC0415

        return FileText(with_name(renaming.text, renaming.name))

    def unit_matchups(self, request: MatchupQuery) -> Matchups:
        """Return a unit type's Clash odds against the others. The packs must be valid."""
        rules = apply_packs(request.packs)
        rows = matchups(rules, request.key, request.terrain, dug_in=request.dug_in)
        return Matchups(rows)

    def prepare_plugin(self, file: WorkshopFile) -> PreparedPlugin:
        """Return a plug-in with its limits applied. It must have passed `examine`."""
        plugin = wasm_abi_and_limits.apply_limits(b64decode(file.base64))
        return PreparedPlugin(
            b64encode(plugin.module).decode(),
            wasm_abi_and_limits.ENTRIES[plugin.role],
            wasm_abi_and_limits.ABI_VERSION,
            requests_and_replies.PLUGIN_SECONDS,
            requests_and_replies.MAX_REPLY_BYTES,
        )

    def ask_generator(self, job: GeneratorJob) -> FileText:
        """Return the request to send to a map generator."""
        tier = apply_packs(job.packs).maps.tiers[job.tier]
        return FileText(requests_and_replies.generator_request(tier, job.seed, job.seats))

    def read_generated_map(self, job: GeneratorJob) -> MapResult:
        """Return the map in a generator's reply."""
        reply = job.reply or requests_and_replies.ProgramReply(mishap="missing")
        try:
            return MapResult(
                generated_map(job.name, reply, job.seats, apply_packs(job.packs)), None
            )
        except MapError as error:
            return MapResult(None, str(error))


def _to_scenario(editable: EditableMap) -> Scenario:
    grid = grid_of(editable.width, len(editable.ground) // editable.width)
    return replace(
        editable.scenario, drawing=editable.fixtures.drawn_on(grid, editable.ground, editable.zones)
    )
