"""Map generation: the same arguments always give the same `World`."""

from everylastcity.engine.mapgen.pipeline import MapError, generate, most_seats_on

__all__ = ["MapError", "generate", "most_seats_on"]
