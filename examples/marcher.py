"""Sends every free soldier at the nearest city that is not yet its own."""

from everylastcity import distance


def plan(view: dict, memory: int | None) -> tuple[list[dict], int]:
    """Called once a turn. It returns its orders, and anything that it wants to be told again."""
    forces, types = view["forces"], view["rules"]["units"]
    known = view["knowledge"]["cities"]
    wanted = sorted(int(tile) for tile, city in known.items() if city["owner"] != view["seat"])
    orders = []

    for unit in forces["units"].values():
        abilities = types[unit["type"]]["abilities"]
        if unit["posture"] or "combat" not in abilities:
            continue
        if wanted and "recon" not in abilities:
            nearest = min(wanted, key=lambda city: distance(view, unit["tile"], city))
            posture = {"kind": "take", "city": nearest}
        else:
            posture = {"kind": "explore"}
        orders.append({"kind": "set_posture", "units": [unit["id"]], "posture": posture})

    usual = view["rules"]["economy"]["default_build"]
    idle = [city["tile"] for city in forces["cities"].values() if not city["queue"]]
    orders += [{"kind": "set_queue", "city": c, "queue": [usual], "repeat": True} for c in idle]

    if len(forces["cities"]) != memory:
        print(f"Turn {view['turn']}: {len(forces['cities'])} held")
    return orders, len(forces["cities"])
