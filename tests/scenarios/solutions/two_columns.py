from scenario_player import solves


@solves("two-columns")
def as_the_staff_would(player):
    player.staff()
