"""What a release notes about each kept game, for later releases to compare with.

The notes are in the kept files, so what these functions return for a game must never change.
"""

from everylastcity.kernel.canonical_json import digest
from everylastcity.session.replay.past_positions import PastPositions


def position_of(state):
    """Return a digest of each owner's Manpower, units and cities, whatever shape a save has."""
    return digest(
        [
            [
                forces.manpower,
                sorted([u.id, u.type, u.tile, u.strength] for u in forces.units.values()),
                sorted([city.tile, city.integration] for city in forces.cities.values()),
            ]
            for forces in map(state.forces_of, state.owners())
        ]
    )


def summary_of(session):
    """Return a game's position, and its hash and position after each turn."""
    past = PastPositions(session.history, session.upgrades)
    turns = enumerate(session.history)
    return {
        "position": position_of(session.game.state),
        "history": [f"{record.hash} {position_of(past.state(turn))}" for turn, record in turns],
    }
