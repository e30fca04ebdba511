"""Map generation: the same arguments always give the same `World`."""

from everylastcity.engine.mapgen.generation import MapError, generate

__all__ = ["MapError", "generate"]
