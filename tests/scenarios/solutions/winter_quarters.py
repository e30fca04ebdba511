from everylastcity.protocol.postures import Govern
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, distance, enemies_near, move

TOWNS = ["High Wray", "Keld", "Garth", "Ullock", "Scale", "Birk"]
#: The announced Unrest and raids, by the turn on which they come.
UNREST = {4: (20, ["Scale", "Birk"]), 7: (20, ["High Wray", "Ullock"]), 10: (10, TOWNS)}
RAIDS = {3: ["High Wray"], 6: ["Keld", "Keld"], 9: ["Scale"], 11: ["High Wray", "High Wray"]}


def posts(player, governed):
    """Return the towns that need a soldier, worst first: for a raid, a Cadre or their Unrest."""
    needs, turn = [], player.turn
    raids = RAIDS.get(turn, []) + RAIDS.get(turn - 1, [])
    for town in TOWNS:
        city = player.view.forces.cities.get(player.at(town))
        raiders = max(len(enemies_near(player, town, 2)), raids.count(town))
        due = sum(rise for at, (rise, hit) in UNREST.items() if town in hit and 0 < at - turn <= 3)
        if raiders or city is None:
            needs += [(100, town), (60, town)][: max(1, raiders)]
        elif city.integration < 75:
            needs.append((city.unrest + due + 30 * (town in governed), town))
    return [town for _, town in sorted(needs, reverse=True)]


def govern(player, *rounds):
    """Each Cadre takes its towns in order. Each turn, the soldiers go where they are needed."""
    cities, governed = player.view.forces.cities, []
    for cadre, towns in zip(player.units("cadre"), rounds, strict=False):
        left = [town for town in towns + TOWNS if player.owns(town) and town not in governed]
        # A town that has slipped a point or two is not worth the walk back.
        enough = {town: 100 if player.at(town) == cadre.tile else 95 for town in left}
        if left := [town for town in left if cities[player.at(town)].integration < enough[town]]:
            player.post([cadre], Govern(player.at(left[0])))
            governed.append(left[0])
    free = player.units("infantry", "miners", "artillery")
    for gun in [unit for unit in free if unit.type == "artillery"]:
        if attack_weakest(player, [gun], enemies_near(player, gun.tile, 2)):
            free.remove(gun)
    for town in posts(player, governed):
        city = cities.get(player.at(town))
        gun_will_do = city and city.integration >= 50 and town != "Garth"
        gun_will_do = gun_will_do and not enemies_near(player, town, 4)
        fit = [unit for unit in free if gun_will_do or unit.type != "artillery"]
        if not fit:
            continue
        unit = min(fit, key=lambda unit: distance(player, unit.tile, town))
        free.remove(unit)
        if city is None:
            player.click([unit], town)
        elif distance(player, unit.tile, town) > 2:
            move(player, [unit], town, stance="march")
        else:
            defend(player, [unit], town, 0)
    for unit in free:
        if not attack_weakest(player, [unit], enemies_near(player, unit.tile, 4)):
            defend(player, [unit], min(TOWNS, key=lambda t: distance(player, unit.tile, t)), 1)


@solves("winter-quarters", won=["sallow-fen"])
def the_quick_towns_first(player):
    govern(player, ["High Wray", "Ullock"], ["Scale", "Keld"])


@solves("winter-quarters", won=["the-last-boats"])
def with_the_moot(player):
    govern(player, ["Garth", "High Wray"], ["Keld", "Scale"])


@solves("winter-quarters", won=["sallow-fen"])
def the_south_first(player):
    govern(player, ["Birk", "Garth"], ["Scale", "Keld"])


@solves("winter-quarters", won=["sallow-fen"])
def as_the_staff_advises(player):
    player.staff()
