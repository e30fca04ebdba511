"""Moves a save from an earlier version of the rules to today's, before it is parsed."""

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.protocol.versions import FORMAT_VERSION, RULES_VERSION
from everylastcity.safe_json.packed_json import pack, unpack
from everylastcity.upgrades.game_hash import terms_hash, turn_hash
from everylastcity.upgrades.migrations import migrate
from everylastcity.upgrades.new_ruleset_fields import with_new_fields
from everylastcity.upgrades.releases import release_with_rules
from everylastcity.upgrades.upgrade_record import RecordEnding, Upgrade, hash_after

#: The `hash` of a new Upgrade, until the game has been parsed and it can be computed.
NOT_YET_HASHED = "0" * 16


def matches_its_hash(fields: Plain, recorded: str) -> bool:
    """Return whether an old save's terms and state give the hash that its release recorded."""
    masks, world = release_with_rules(fields["rules_version"]).hash_masks, unpack(fields["world"])
    terms = terms_hash(masks, fields["setup"], fields["ruleset"], world, fields["secret"])
    earlier = from_plain(tuple[Upgrade, ...], fields.get("upgrades", []))
    expected = hash_after(earlier, fields["state"]["turn"] - 1, recorded)
    return turn_hash(masks, terms, fields["state"]) == expected


def upgrade_save(fields: Plain, ending: RecordEnding) -> Plain:
    """Return an old save's fields in today's shape, with one more Upgrade.

    `ending` is that of its last record. Raises any of `migrations.DAMAGE`.
    """
    old = fields["rules_version"]
    upgrade = Upgrade(
        played=fields["state"]["turn"] - 1,
        rules_version=old,
        version=fields["version"],
        setup=pack(fields["setup"]),
        secret=fields["secret"],
        ruleset=pack(fields["ruleset"]),
        world=fields["world"],
        ending=ending,
        hash=NOT_YET_HASHED,
    )
    new = fields | {"world": unpack(fields["world"]), "last_hash": ending.hash}
    # The notice of dropped orders holds refusals, which have no migration.
    new["company"] = {k: v for k, v in fields.get("company", {}).items() if k != "dropped"}
    for version in range(old, RULES_VERSION):
        new = _next_version(new, version)
    del new["last_hash"]
    if by_link := new["company"].get("post"):
        # Friends may all have committed to this turn, which the old rules must then play.
        before = {str(old): pack({"state": fields["state"], "desks": fields["desks"]})}
        held = {"before_upgrade": by_link.get("before_upgrade", {}) | before}
        new["company"] = new["company"] | {"post": by_link | held}
    return new | {
        "version": FORMAT_VERSION,
        "rules_version": RULES_VERSION,
        "ruleset": with_new_fields(new["ruleset"]),
        "world": pack(new["world"]),
        "upgrades": [*fields.get("upgrades", []), to_plain(upgrade)],
    }


def upgrade_challenge_goal(goal: Plain, written_under: int, target: int = RULES_VERSION) -> Plain:
    """Return a challenge's goal in the shape that it has under the `target` rules."""
    result = goal.get("to_beat")
    return goal | {"to_beat": result and migrate("result", result, written_under, target)}


def _next_version(fields: Plain, version: int) -> Plain:
    span, company = (version, version + 1), fields["company"]
    new = fields | {
        part: migrate(part, fields[part], *span) for part in ("setup", "ruleset", "world", "state")
    }
    new["desks"] = [
        desk | {"orders": [migrate("order", order, *span) for order in desk["orders"]]}
        for desk in fields["desks"]
    ]
    if goal := company.get("gauntlet"):
        new["company"] = company | {"gauntlet": upgrade_challenge_goal(goal, *span)}
    return migrate("save", new, *span)
