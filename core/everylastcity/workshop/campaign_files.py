"""Reads and checks a campaign, whose missions are in its own file or in files beside it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from everylastcity.content.campaigns import Campaign, is_mission_key
from everylastcity.content.pack_layering import Packs
from everylastcity.content.scenario_script import Speakers
from everylastcity.content.scenarios import Scenario
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError, reader
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.workshop.file_faults import MAX_FAULTS, Fault, fault_of, located
from everylastcity.workshop.file_formats import campaign_from
from everylastcity.workshop.scenario_check import scenario_faults
from everylastcity.workshop.toml_reading import TomlError, read_toml

#: The name of a campaign's own file, in a folder that also has its missions.
CAMPAIGN_FILE = "campaign.toml"

#: Returns the text of a named file in the campaign's folder, or raises `UnreadableError`.
ReadBeside: TypeAlias = Callable[[str], str]


def no_files_beside(_name: str) -> str:
    """Stand for the folder of a file that came alone, as in a browser."""
    raise UnreadableError("only the command line reads the files beside a campaign")


class CampaignFiles:
    """A campaign's own `text`, and the files that it has read for missions with no `scenario`."""

    def __init__(self, text: str, read_beside: ReadBeside) -> None:
        self._text, self._read_beside = text, read_beside
        #: The name and text of each mission's file, by the mission's number.
        self._beside: dict[str, tuple[str, str]] = {}

    def data(self) -> Plain:
        """Return the data of one file that has every mission. Raise `SchemaError`."""
        data = read_toml(self._text)
        for number, mission in _missions_without_scenario(data):
            name, place = f"{mission['key']}.toml", ("missions", str(number))
            try:
                text = self._read_beside(name)
            except UnreadableError as error:
                cause = f"it has no `scenario`, and {name} cannot be read: {error}"
                raise SchemaError(cause, place) from None
            self._beside[str(number)] = name, text
            try:
                mission["scenario"] = read_toml(text)
            except TomlError as error:
                raise _MissionTextError(Fault(str(error), line=error.line, file=name)) from None
        return data

    def campaign(self) -> Campaign:
        """Return the campaign. Raise `SchemaError`."""
        return campaign_from(self.data())

    async def check(self, packs: Packs) -> tuple[Campaign | None, list[Fault]]:
        """Return the campaign if it can be read, and its faults with the errors first."""
        try:
            campaign = self.campaign()
        except _MissionTextError as error:
            return None, [error.fault]
        except SchemaError as error:
            return None, [self._located(fault_of(error))]
        faults = [
            replace(fault, place=f"missions.{number}.scenario.{fault.place}".rstrip("."))
            for number, mission in enumerate(campaign.missions)
            for fault in await scenario_faults(
                campaign.scenario(mission.key), packs, in_campaign=True
            )
        ]
        faults.sort(key=lambda fault: not fault.fatal)
        return campaign, [self._located(fault) for fault in faults[:MAX_FAULTS]]

    def _located(self, fault: Fault) -> Fault:
        """Give a fault its line, and its file if it is in a mission's own."""
        match fault.place.split("."):
            case ["missions", number, "scenario", *inside] if number in self._beside:
                name, text = self._beside[number]
                return located(replace(fault, place=".".join(inside), file=name), text)
        return located(fault, self._text)


def as_mission(key: str, scenario: Scenario, read_beside: ReadBeside) -> Scenario | None:
    """Return a scenario with the people of the campaign beside it, if that reads it as `key`."""
    try:
        data = read_toml(read_beside(CAMPAIGN_FILE))
        people = reader(Speakers)(data.get("people", {}))
    except (UnreadableError, TomlError, SchemaError):
        return None
    is_read = any(mission["key"] == key for _, mission in _missions_without_scenario(data))
    return scenario.with_people(people) if is_read else None


def _missions_without_scenario(data: Plain) -> list[tuple[int, Plain]]:
    """Return each with its number. Raise nothing: `campaign_from` reports malformed data."""
    missions = data.get("missions")
    return [
        (number, mission)
        for number, mission in enumerate(missions if isinstance(missions, list) else ())
        if isinstance(mission, dict) and "scenario" not in mission
        if is_mission_key(mission.get("key"))
    ]


class _MissionTextError(SchemaError):
    """A mission's own file is not valid TOML."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.describe(""))
        self.fault = fault
