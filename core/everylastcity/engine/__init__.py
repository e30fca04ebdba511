"""The true state of a game, and the only code that changes it."""
