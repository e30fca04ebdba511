"""Takes cities with enough force, and then garrisons, governs and supplies them.

It knows no unit type by name, so it also plays a pack's units. It does not concentrate its
attacks, use aircraft or fight for the sea, and a stronger bot would.
"""

from collections import Counter

from everylastcity import Advisor
from everylastcity.types import (
    AttackOdds,
    City,
    Order,
    Posture,
    Sanctions,
    Unit,
    UnitType,
    View,
)

#: An enemy within this many hexes of a city threatens it, or would help to defend it.
NEAR = 3
#: The soldiers that are sent to a city for each enemy near it, and in addition to those.
PER_ENEMY, SPARE = 2, 1
#: A soldier rests when its strength falls below this.
WORN = 50
#: One Cadre is kept for this many cities that are not yet integrated.
CITIES_PER_CADRE = 3
#: One soldier in this many is a gun.
GUN_EVERY = 5
#: Another ship is built if the soldiers that must cross need more trips than this.
TRIPS = 2
#: Manpower is short if this many turns of levy would not crew what is being built.
TURNS_AHEAD = 3


def plan(view: View, memory: None) -> tuple[list[Order], None]:
    """Give this turn's orders. The units' Postures are all the memory that it needs."""
    governor = Governor(view)
    governor.explore()
    governor.keep_order()
    governor.fight()
    governor.march()
    governor.build()
    return governor.orders, memory


class Governor:
    """One turn's planning. Each step takes the soldiers that it needs from `free`."""

    def __init__(self, view: View) -> None:
        self.view, self.advisor = view, Advisor(view)
        self.types = view["rules"]["units"]
        self.orders: list[Order] = []
        self.units = sorted(view["forces"]["units"].values(), key=lambda unit: unit["id"])
        self.cities = sorted(view["forces"]["cities"].values(), key=lambda city: city["tile"])
        self.soldiers = [unit for unit in self.units if is_soldier(self.types[unit["type"]])]
        self.free = [
            unit
            for unit in self.soldiers
            if not unit["routed"] and job_of(unit) not in ("garrison", "refit", "invade", "embark")
        ]
        contacts = view["knowledge"]["contacts"].values()
        self.enemies = [each for each in contacts if each["domain"] == "land"]
        known = view["knowledge"]["cities"].items()
        self.foreign = sorted(int(tile) for tile, city in known if city["owner"] != view["seat"])
        #: What the other steps ask the cities to build.
        self.needs_supply = self.needs_ship = False

    def post(self, unit: Unit, posture: Posture) -> None:
        """Give a unit a job if it may do it. Repeating a job would make it forget its route."""
        order: Order = {"kind": "set_posture", "units": [unit["id"]], "posture": posture}
        if unit["posture"] != posture and not self.advisor.refusal(order):
            self.orders.append(order)
        if unit in self.free:
            self.free.remove(unit)

    def enemies_near(self, tile: int) -> int:
        """Count the ground units that were last seen near a hex."""
        return sum(self.advisor.distance(each["tile"], tile) <= NEAR for each in self.enemies)

    def nearest_free(self, tile: int) -> list[Unit]:
        """Return the free soldiers, nearest to a hex first."""
        return sorted(self.free, key=lambda unit: self.advisor.distance(unit["tile"], tile))

    def explore(self) -> None:
        """Send Scouts and empty ships to explore. A landing calls only ships that have no job."""
        waiting = any(unit["status"] == "no_ships" for unit in self.soldiers)
        loaded = [unit["aboard"] for unit in self.units]
        for unit in self.units:
            kind = self.types[unit["type"]]
            if kind["carries"] and waiting and job_of(unit) == "explore":
                self.orders.append({"kind": "set_posture", "units": [unit["id"]], "posture": None})
            elif not unit["posture"] and unit["id"] not in loaded:
                idle_ship = kind["gait"] == "ship" and not waiting
                if idle_ship or "recon" in kind["abilities"]:
                    self.post(unit, {"kind": "explore"})

    def keep_order(self) -> None:
        """Garrison each city that is short, and guard each one that an enemy could walk into."""
        for city in self.cities:
            tile, report = city["tile"], self.advisor.city(city["tile"])
            guard: Posture = {"kind": "garrison", "city": tile}
            short = report["garrison"] < report["garrison_needed"] and not report["militia_coming"]
            if short and all(unit["posture"] != guard for unit in self.soldiers):
                for unit in self.nearest_free(tile)[:1]:
                    self.post(unit, guard)
            elif self.advisor.threats(tile, ignore_obstacles=True):
                for unit in self.nearest_free(tile)[:1]:
                    if self.advisor.distance(unit["tile"], tile) <= NEAR:
                        self.post(unit, {"kind": "defend", "centre": tile, "radius": 1})

    def fight(self) -> None:
        """Rest the worn, and make each attack in the open that should win more than it costs."""
        for unit in list(self.free):
            if unit["strength"] < WORN and not unit["detachment"]:
                self.post(unit, {"kind": "refit"})
                continue
            choices = [
                (gain(odds["worst"] or odds["odds"]), target["contact"])
                for target in self.advisor.targets(unit["id"])
                if target["tile"] not in self.foreign
                if (odds := self.advisor.odds(unit["id"], target["tile"], quick=True))
            ]
            if choices and max(choices)[0] > 0:
                self.post(unit, {"kind": "hunt", "contact": max(choices)[1]})

    def march(self) -> None:
        """Send enough soldiers to each city in turn, nearest first. The rest join the nearest."""
        advisor, own = self.advisor, [city["tile"] for city in self.cities]
        besieged = [tile for tile in own if self.enemies_near(tile)]
        origins = own or [unit["tile"] for unit in self.units]
        goals = sorted(
            (*besieged, *self.foreign),
            key=lambda goal: min((advisor.distance(goal, tile) for tile in origins), default=0),
        )
        land = {goal: set(advisor.connected(goal)) for goal in goals}
        manned = []
        for goal in goals:
            enemies = self.enemies_near(goal)
            is_empty_home = goal in self.view["forces"]["claims"] and not enemies
            wanted = 1 if is_empty_home else PER_ENEMY * enemies + SPARE
            party = [unit for unit in self.nearest_free(goal) if unit["tile"] in land[goal]]
            if len(party) >= wanted or goal in own:
                manned.append(goal)
                for unit in party[:wanted]:
                    self.send(unit, goal)
        stranded = []
        for unit in list(self.free):
            ahead = [goal for goal in manned if goal not in own] or goals
            if near := [goal for goal in ahead if unit["tile"] in land[goal]]:
                self.send(unit, min(near, key=lambda goal: advisor.distance(unit["tile"], goal)))
            elif walk := next((g for g in goals[:3] if advisor.route(unit["id"], g)), None):
                self.send(unit, walk)
            else:
                stranded.append(unit)
        self.cross_the_sea(stranded, [goal for goal in goals if goal not in own])

    def send(self, unit: Unit, goal: int) -> None:
        """Send a soldier to take or defend a city, and note whether supply reaches that far."""
        if goal in self.foreign:
            self.needs_supply |= unit["supply"] != "supplied"
            self.post(unit, {"kind": "take", "city": goal})
        else:
            self.post(unit, {"kind": "defend", "centre": goal, "radius": NEAR - 1})

    def cross_the_sea(self, stranded: list[Unit], goals: list[int]) -> None:
        """Land the soldiers that can walk to no city near one, or have them look for one."""
        crossing = [unit for unit in self.soldiers if job_of(unit) == "invade"]
        berths = sum(self.types[unit["type"]]["carries"] for unit in self.units)
        self.needs_ship = len(stranded) + len(crossing) > TRIPS * berths + SPARE
        for unit in self.units:
            # A ship that waits for the enemy's reach to clear may wait for the rest of the game.
            if self.types[unit["type"]]["carries"] and not unit["sanctions"]["muted"]:
                bold: Sanctions = {"muted": ["contact"]}
                self.orders.append(
                    {"kind": "set_sanctions", "units": [unit["id"]], "sanctions": bold}
                )
        # Each beach has its own ships, so the newcomers join the landing that is under way.
        if crossing and (landing := crossing[0]["posture"]):
            for unit in stranded:
                self.post(unit, landing)
            return
        if stranded and goals:
            proposal = self.advisor.propose([unit["id"] for unit in stranded], goals[0])
            if proposal["invasion"]:
                self.orders += proposal["orders"]
                return
        for unit in stranded:
            if unit["status"] != "explored":
                self.post(unit, {"kind": "explore"})

    def build(self) -> None:
        """Choose an item for each city that has finished its last one, biggest city first."""
        planned = Counter(item for city in self.cities for item in city["queue"][:1])
        planned += Counter(unit["type"] for unit in self.units)
        pool = self.advisor.economy()
        short_of_men = pool["promised"] + pool["owed"] > pool["pool"] + TURNS_AHEAD * pool["levy"]
        for city in sorted(self.cities, key=lambda city: -city["population"]):
            if not city["queue"] or city["repeat"]:
                item = self.choose(city, planned, short_of_men=short_of_men)
                planned[item] += 1
                self.orders.append({"kind": "set_queue", "city": city["tile"], "queue": [item]})

    def choose(self, city: City, planned: Counter[str], *, short_of_men: bool) -> str:
        """Return what a city should build next. `planned` counts what exists or is being built."""
        items = self.advisor.buildable(city["tile"])
        kinds = {name: self.types[name] for name in sorted(items) if name != "industry"}
        raw = sum(each["integration"] < 100 for each in self.cities)
        safe = not self.enemies_near(city["tile"])
        for name, kind in kinds.items() if safe else ():
            if "govern" in kind["abilities"] and raw > CITIES_PER_CADRE * planned[name]:
                return name
            idle_depots = planned[name] - sum(unit["emplaced"] for unit in self.units)
            if "depot" in kind["abilities"] and self.needs_supply and idle_depots <= 0:
                return name
            if kind["carries"] and self.needs_ship and not self.is_building(name, planned):
                return name
        if "industry" in items and safe and len(self.soldiers) > len(self.cities):
            return "industry"
        soldiers = {name: kind for name, kind in kinds.items() if is_soldier(kind)}
        guns = sum(count for name, count in planned.items() if is_gun(self.types.get(name)))
        wants_gun = GUN_EVERY * (guns + 1) <= len(self.soldiers)
        suitable = [name for name, kind in soldiers.items() if is_gun(kind) == wants_gun]
        return max(
            suitable or [self.view["rules"]["economy"]["default_build"]],
            key=lambda name: worth(self.types[name], short_of_men=short_of_men),
        )

    def is_building(self, name: str, planned: Counter[str]) -> bool:
        """Return whether some city is building a type."""
        return planned[name] > sum(unit["type"] == name for unit in self.units)


def job_of(unit: Unit) -> str | None:
    """Return the kind of a unit's Posture."""
    return unit["posture"]["kind"] if unit["posture"] else None


def is_soldier(kind: UnitType) -> bool:
    """Return whether a type can attack on land and take any city."""
    abilities = kind["abilities"]
    return "combat" in abilities and "recon" not in abilities and kind["attack"] > 0


def is_gun(kind: UnitType | None) -> bool:
    """Return whether a type is a soldier that fires from a distance."""
    return kind is not None and is_soldier(kind) and kind["range"] > 1


def gain(odds: AttackOdds) -> int:
    """Return the strength that an attack should destroy, less the strength that it should lose."""
    return odds["defender_loss"]["mean"] - odds["attacker_loss"]["mean"]


def worth(kind: UnitType, *, short_of_men: bool) -> int:
    """Return a type's fighting power for its price. Manpower counts for more when it is short."""
    price = kind["works"] + kind["manpower"] * (4 if short_of_men else 1)
    attack = kind["attack"] // 2 if "open_ground" in kind["abilities"] else kind["attack"]
    return 1000 * (attack + kind["defence"]) // price
