"""What builds, checks and measures the game. None of it is shipped."""
