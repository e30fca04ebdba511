"""The Reckoning: the end of a turn, with supply, unrest and production."""
