"""The versions that saves and links carry. `docs/releases.md` says when each one rises."""

#: This release's number.
RELEASE = "0.2.0"
#: The version of the rules, the standard pack's numbers and the AI. Migrations go by this one, so
#: it rises with each of the next three.
RULES_VERSION = 2
#: The format of a save.
FORMAT_VERSION = 2
#: The format of a link's content.
LINK_VERSION = 2
#: The version of the map generators. One version always makes the same map from the same Setup.
GENERATOR_VERSION = 1
#: The format of a pack, map, scenario, campaign or index.
WORK_VERSION = 2
