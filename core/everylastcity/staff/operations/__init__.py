"""Operations: the projects that last many turns, and who is given to each."""
