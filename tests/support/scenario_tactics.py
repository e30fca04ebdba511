"""Orders that several solutions of scenarios give, in the terms that a player would use."""

from everylastcity.protocol.postures import Defend, Hunt, Move


def distance(player, one, other):
    return player.drawing.grid.distance(player.at(one), player.at(other))


def enemies_near(player, place, within, *types):
    """Return the Contacts in sight near a place, of any of some types or else of all that move."""
    return [
        contact
        for contact in player.view.knowledge.contacts.values()
        if contact.live and contact.type not in (None, "militia")
        if contact.type in (types or (contact.type,))
        if distance(player, contact.tile, place) <= within
    ]


def attack_weakest(player, units, enemies, stance="advance"):
    """Send units after the one enemy that is weakest and nearest. Return whether there is one."""

    def effort(enemy):
        strength = enemy.detail.strength if enemy.detail else 33 * (enemy.thirds or 3)
        return strength + 20 * min(distance(player, unit.tile, enemy.tile) for unit in units)

    if units and enemies:
        player.post(units, Hunt(min(enemies, key=effort).id), stance)
    return bool(enemies)


def move(player, units, *places, stance="advance"):
    player.post(units, Move(tuple(player.at(place) for place in places)), stance)


def defend(player, units, place, radius=1):
    """Send units to dig in at a place. Those that have that job already are left to it."""
    task = Defend(player.at(place), radius)
    player.post([unit for unit in units if unit.posture != task], task)
