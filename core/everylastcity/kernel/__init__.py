"""Exact arithmetic, random streams, canonical data and hex geometry. Knows nothing of the game."""
