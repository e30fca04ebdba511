"""The migration from version 1 of the rules, which 0.1.0 had, to version 2."""

from everylastcity.kernel.canonical_json import Plain
from everylastcity.upgrades.by_link_version_1 import migrate_game_by_link
from everylastcity.upgrades.migration_steps import Migration


def _ruleset(ruleset: Plain) -> Plain:
    """Give the new fields the values that play as version 1 did, not the standard pack's."""
    victory = ruleset["victory"]
    return ruleset | {
        "air": ruleset["air"] | {"shots": 1},
        "nations": {},
        "occupation": ruleset["occupation"] | {"spare_point": 0},
        "supply": ruleset["supply"] | {"sea_hexes": 2},
        "victory": victory | {"tracks": [each | {"settled": True} for each in victory["tracks"]]},
    }


def _save(fields: Plain) -> Plain:
    desks = [desk | {"memory": _memory(desk["memory"])} for desk in fields["desks"]]
    fields = fields | {"desks": desks}
    return migrate_game_by_link(fields) if fields["company"].get("post") else fields


def _memory(memory: Plain) -> Plain:
    """The baseline AI had a memory of its own: `objectives` is `main`, and `mustering` is gone."""
    if not (isinstance(memory, dict) and "objectives" in memory):
        return memory
    shared = {key: memory[key] for key in memory if key not in ("objectives", "mustering")}
    return shared | {"main": memory["objectives"]}


MIGRATION = Migration(
    setup=lambda setup: setup | {"generator_version": 1},
    ruleset=_ruleset,
    result=lambda result: result | {"rules_version": 1},
    save=_save,
)
