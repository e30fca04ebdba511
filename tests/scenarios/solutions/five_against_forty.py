from scenario_player import solves


@solves("five-against-forty", rival="cadet")
def wear_them_down(player):
    """Take and govern the nearest raw cities, and let the Forty's Infantry come to the guns."""
    player.staff("marshal")
