"""Records what each seat builds, ships and leaves idle, from the true game."""
