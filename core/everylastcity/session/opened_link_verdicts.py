"""What can happen to a link that a player opens. A save stores these for the links it keeps."""

from typing import Literal, TypeAlias

#: Why a link cannot be read at all. With `lacks_archive`, an old release could not be fetched.
LinkFlaw: TypeAlias = Literal[
    "no_link",
    "too_long",
    "cut_short",
    "altered",
    "newer",
    "damaged",
    "lacks_packs",
    "lacks_archive",
]

#: Why a turn link is kept for later. It is for a later turn, from a later release, from another
#: build of this release, or from a friend who has gone back a turn.
KeptVerdict: TypeAlias = Literal["early", "needs_update", "other_build", "gone_back"]

#: What happened to a link. The verdicts from `not_a_turn` on change nothing.
LinkVerdict: TypeAlias = Literal[
    "taken",
    "motion",
    "about_you",
    "disputed",
    "fog_waived",
    "restored",
    KeptVerdict,
    "not_a_turn",
    "other_game",
    "forged",
    "seat_taken",
    "tampered",
    "wrong_key",
    "own",
    "repeated",
    "conflicting",
    "too_early",
    "stale",
    "not_playing",
    "unchecked",
    LinkFlaw,
]
