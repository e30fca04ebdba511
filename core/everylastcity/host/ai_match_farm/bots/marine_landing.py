"""Wins across the sea by one early blow at the rival's capital.

It takes its Homeland, ignores neutral cities, builds no warships, and spends everything on
Transports and on Marines, who last longest out of supply. One Transport finds the rival's coast.
Sixteen units then cross together, with a Cadre to settle a base and a Depot if supply reaches the
beach. They storm the capital and the cities round it, and sit out the Vigil for Capitals while the
ships shuttle reinforcements. It has no plan for a long game.
"""

import heapq
from collections import Counter

from everylastcity import Advisor

FIRST_WAVE = 16  # troops that a convoy waits for when nobody holds a beachhead
PATIENCE = 21  # after this many turns of mustering, a smaller convoy will do
SHIPS = 4
SCOUT_HOME = 21  # the turn by which the scouting ship should be back
INLAND = 4  # land this near to the rival capital is taken to be on its island
FAR = 9999
TERRAIN = ("ocean", "shallows", "plains", "forest", "hills", "marsh", "mountains")
REFLEXES = ["contact", "under_fire", "worn", "cut_off", "in_reach", "empty_city"]


def plan(view, memory):
    """Give this turn's orders."""
    staff = Staff(view, memory or {"sailing": [], "mustered": 0, "scouted": 0, "quay": None})
    staff.claim_homeland()
    staff.supply_beach()
    staff.settle_base()
    staff.hold_prize()
    staff.fight()
    staff.advance()
    staff.cross()
    staff.build()
    return staff.orders, staff.memory


class Staff:
    """One turn's planning. Each step takes the troops that it needs out of `free`."""

    def __init__(self, view, memory):
        self.view, self.memory, self.orders = view, memory, []
        self.advisor = advisor = Advisor(view)
        self.distance, self.turn = advisor.distance, view["turn"]
        self.types = view["rules"]["units"]
        forces, known = view["forces"], view["knowledge"]
        size = view["atlas"]["width"] * view["atlas"]["height"]
        self.around = [advisor.neighbours(tile) for tile in range(size)]
        self.ground = {int(tile): bits for tile, bits in known["ground"].items()}
        self.cities = {int(tile): city for tile, city in forces["cities"].items()}
        self.foreign = {int(t): c for t, c in known["cities"].items() if int(t) not in self.cities}
        self.homeland = forces["homeland"]
        self.capital = self.homeland[0]
        self.home = set(advisor.connected(self.capital))
        places = [t for goal in view["goals"] if goal["track"] == "capitals" for t in goal["places"]]
        places = places or [region["capital"] for region in view["atlas"]["regions"]]
        rivals = [tile for tile in places if tile != self.capital]
        self.prize = min(rivals, key=lambda tile: self.distance(tile, self.capital))

        self.units = sorted(forces["units"].values(), key=lambda unit: unit["id"])
        self.ships = [u for u in self.units if self.types[u["type"]]["carries"]]
        self.troops = [u for u in self.units if u["stance"] and u["type"] != "scout"]
        self.depots = [u for u in self.units if "depot" in self.types[u["type"]]["abilities"]]
        self.cadres = [u for u in self.units if "govern" in self.types[u["type"]]["abilities"]]
        self.base = None  # the city abroad that is to be settled, and so supply the army
        self.free = [u for u in self.troops if u["aboard"] is None and not u["routed"]]
        self.crowd = Counter(u["tile"] for u in self.units if u["stance"] and u["aboard"] is None)
        self.stack = view["rules"]["land"]["stack"]
        contacts = [c for c in known["contacts"].values() if c["owner"] != -1]
        self.enemies = [c for c in contacts if c["domain"] == "land" and c["live"]]
        self.enemy_at = Counter(c["tile"] for c in self.enemies)
        self.warships = [
            c for c in contacts
            if c["type"] and self.types[c["type"]]["gait"] == "ship"
            and self.types[c["type"]]["attack"] and c["seen"] >= self.turn - 2
        ]
        self.to_prize = self.spread({self.prize: 0}, self.land_cost)
        self.mainland = self.find_mainland()
        self.ports = [t for t, city in self.cities.items() if city["port"] and t in self.home]
        self.open_sea = self.spread(dict.fromkeys(self.ports, 0), self.sea_cost)
        self.abroad = [u for u in self.free if u["tile"] not in self.home]

        fresh = [u["id"] for u in self.ships + self.troops + self.depots + self.cadres if not u["sanctions"]["muted"]]
        if fresh:
            self.orders.append(
                {"kind": "set_sanctions", "units": fresh, "sanctions": {"muted": REFLEXES}}
            )

    # The map. Costs are in tenths of a turn.

    def is_water(self, tile):
        return tile in self.ground and self.ground[tile] & 7 < 2

    def land_cost(self, tile):
        if tile not in self.ground:
            return 7
        if self.is_water(tile):
            return None
        if self.ground[tile] & 8:
            return 4
        name = TERRAIN[self.ground[tile] & 7]
        if name == "mountains":
            return 40
        return 4 * self.view["rules"]["land"]["terrain"][name]["cost"]

    def sea_cost(self, tile):
        if tile not in self.ground:
            return 3 if self.distance(tile, self.prize) > 1 else None
        return 2 if self.is_water(tile) or tile in self.cities else None

    def convoy_cost(self, tile):
        """Like `sea_cost`, but a loaded ship prefers the water that it knows."""
        price = self.sea_cost(tile)
        return price and (price if tile in self.ground else 5)

    def spread(self, starts, cost):
        """Return the cheapest cost between each hex and the starts."""
        best, heap = {}, sorted((value, tile) for tile, value in starts.items())
        while heap:
            value, tile = heapq.heappop(heap)
            if tile not in best:
                best[tile] = value
                for step in self.around[tile]:
                    if step not in best and (price := cost(step)):
                        heapq.heappush(heap, (value + price, step))
        return best

    def enemies_near(self, tile, radius):
        return [c for c in self.enemies if self.distance(c["tile"], tile) <= radius]

    # Orders.

    def post(self, unit, posture, *then, stance=None):
        """Give a unit a job and those to follow it, and count it as busy."""
        ids = [unit["id"]]
        if stance and unit["stance"] not in (None, stance):
            self.orders.append({"kind": "set_stance", "units": ids, "stance": stance})
        if unit["posture"] != posture or then or unit["stack"]:
            stack = [{"posture": job} for job in then]
            self.orders.append(
                {"kind": "set_posture", "units": ids, "posture": posture, "stack": stack}
            )
        if unit in self.free:
            self.free.remove(unit)

    def book(self, unit, tile):
        """Note where a unit will stand."""
        self.crowd[unit["tile"]] -= 1
        self.crowd[tile] += 1

    def has_room(self, unit, tile):
        return tile == unit["tile"] or self.crowd[tile] < self.stack

    # The land.

    def claim_homeland(self):
        """Walk into the empty Homeland cities, the big ones first. The Scout then explores."""
        empty = [t for t in self.homeland if t in self.foreign and self.foreign[t]["owner"] == -1]
        scouts = [u for u in self.units if u["type"] == "scout"]
        walkers = [u for u in scouts + self.free if u["tile"] in self.home]
        while empty and walkers:
            options = []
            for tile in empty:
                for index, unit in enumerate(walkers):
                    if route := self.advisor.route(unit["id"], tile):
                        weight = 2 if self.foreign[tile]["size"] == "town" else 1
                        options.append((route["turns"] * weight, weight, route["cost"], tile, index))
            if not options:
                break
            *_, tile, index = min(options)
            empty.remove(tile)
            self.post(walkers.pop(index), {"kind": "take", "city": tile})
        for unit in scouts:
            if unit in walkers and not unit["posture"] and unit["status"] != "explored":
                self.post(unit, {"kind": "explore"})

    def supply_beach(self):
        """Emplace each landed Depot on the nearest supplied hex, and leave it a guard."""
        for depot in self.depots:
            here = depot["tile"]
            if depot["aboard"] is not None or here in self.home:
                continue
            sites = [
                t for t in self.advisor.within(here, 4)
                if t in self.advisor.connected(here) and t not in self.foreign
                and self.advisor.supply(t) == "supplied"
            ]
            if not sites:
                self.post(depot, None)
                continue
            site = min(sites, key=lambda t: (self.distance(t, here), t))
            if not depot["emplaced"]:
                self.post(depot, {"kind": "extend_supply", "toward": site})
            near = [u for u in self.free if u in self.abroad and self.distance(u["tile"], site) <= 2]
            near.sort(key=lambda u: (u["type"] != "infantry", self.distance(u["tile"], site), u["strength"]))
            for guard in near[: 1 + (len(self.enemies_near(site, 2)) > 2)]:
                self.book(guard, site)
                self.post(guard, {"kind": "defend", "centre": site, "radius": 0})

    def settle_base(self):
        """Bring the Cadre to the city abroad that it can settle soonest."""
        for cadre in self.cadres:
            here = cadre["tile"]
            if cadre["aboard"] is not None or here in self.home:
                continue

            def turns(tile):
                city = self.cities.get(tile) or self.foreign[tile]
                rate = {"town": 12, "city": 8, "metropolis": 4}[city["size"]]
                rate *= {"supplied": 4, "extended": 3, "isolated": 2}[self.advisor.supply(tile)]
                work = 4 * (50 - city.get("integration", 0)) // rate
                return work + self.distance(here, tile) + 2 * (tile in self.foreign), tile

            land = set(self.advisor.connected(here))
            raw = [t for t, c in self.cities.items() if c["integration"] < 50]
            raw += [t for t, c in self.foreign.items() if c["owner"] != -1]
            self.base = min((t for t in raw if t in land), key=turns, default=None)
            goal = self.prize if self.base is None else self.base
            field = self.spread({goal: 0}, self.land_cost)
            steps = [t for t in [here, *self.advisor.reach(cadre["id"])] if t not in self.foreign]
            spot = min(steps, key=lambda t: (
                field.get(t, FAR) + (0 if self.crowd[t] or t in self.cities else 20 * len(self.enemies_near(t, 2))), t))
            self.post(cadre, move(spot) if spot != here else None)

    def hold_prize(self):
        """Garrison the rival capital with troops on foot, and guard threatened cities."""
        for tile in sorted(self.cities, key=lambda t: (t != self.prize, t != self.capital, t)):
            if tile == self.prize:
                wanted = self.stack
            else:
                wanted = min(len(self.enemies_near(tile, 3)), 2 if tile == self.capital else 1)
                if tile not in self.home and self.prize in self.cities:
                    militia = sum(u["tile"] == tile and not u["stance"] for u in self.units)
                    wanted = max(wanted, not militia)
                if tile == self.base:
                    wanted = max(wanted, 1 if self.cities[tile]["size"] == "town" else 2)

            def unfitness(unit):
                gap = self.distance(unit["tile"], tile)
                on_foot = self.types[unit["type"]]["gait"] == "foot"
                # The fit hold the capital, and the worn hold the rest.
                fitness = unit["strength"] // (8 if tile == self.prize else -25)
                return 3 * gap - (12 if on_foot else 0) - fitness

            near = [
                u for u in self.free
                if self.distance(u["tile"], tile) <= (4 if tile in self.home or tile in (self.prize, self.base) else 1) and (u["tile"] in self.home) == (tile in self.home)
            ]
            chosen = sorted(near, key=unfitness)[:wanted]
            late = [u for u in chosen if u["tile"] != tile and tile not in self.advisor.reach(u["id"])]
            for unit in chosen:
                if unit not in late:
                    self.book(unit, tile)
                self.post(unit, {"kind": "defend", "centre": tile, "radius": 0})
            # Others stand in until the garrison arrives, and then make way for it.
            others = [u for u in self.free if u["tile"] == tile]
            for unit in others[: len(late)]:
                self.post(unit, {"kind": "defend", "centre": tile, "radius": 0})
            if tile == self.prize:
                for unit in others[len(late) :]:
                    unit["leave"] = True

    def attacks(self, unit):
        """Return a unit's possible attacks, as (target, origin, harm done, harm taken, share)."""
        found = []
        for target in self.advisor.targets(unit["id"], stance="assault"):
            tile = target["tile"]
            if tile in self.foreign and self.foreign[tile]["owner"] == -1:
                continue
            for origin in target["origins"]:
                if unit.get("leave") and origin == unit["tile"]:
                    continue
                odds = self.advisor.odds(unit["id"], tile, origin=origin, stance="assault", quick=True)
                if odds:
                    ends = [odds["odds"], odds["worst"] or odds["odds"]]
                    done = sum(end["defender_loss"]["mean"] for end in ends) // 2
                    taken = sum(end["attacker_loss"]["mean"] for end in ends) // 2
                    found.append((target, origin, done, taken, sum(e["share"] for e in ends) // 2))
        return found

    def fight(self):
        """Storm the capital if enough can attack it at once, and make other attacks that pay."""
        options = {u["id"]: self.attacks(u) for u in self.free if self.enemies_near(u["tile"], 5)}
        weight = Counter()  # the sum of the shares that could be brought against each hex
        for found in options.values():
            best = {}
            for target, _, _, _, share in found:
                best[target["tile"]] = max(share, best.get(target["tile"], 0))
            weight.update(best)
        spent = Counter()
        while True:
            choices = []
            for unit in self.free:
                for target, origin, done, taken, share in options.get(unit["id"], ()):
                    tile = target["tile"]
                    if not self.has_room(unit, origin):
                        continue
                    need = 900 * max(1, self.enemy_at[tile])
                    if unit["strength"] < 45 and tile != self.prize:
                        continue
                    value = done - taken + self.types[unit["type"]]["attack"] // -10 + (3 if origin == unit["tile"] else 0)
                    if tile == self.prize and 3 * weight[tile] >= 2 * need:
                        value += 45 if spent[tile] < 2 * need else 10
                    elif tile in self.foreign and 3 * weight[tile] >= 2 * need:
                        value += 28 if spent[tile] < need + 300 else 0
                    elif spent[tile]:
                        value += 8 if spent[tile] < need + 400 else -8
                    elif weight[tile] >= need + 600:
                        value += 5
                    if tile not in self.home and self.prize not in self.cities:
                        # Do not be drawn away from the capital.
                        value -= max(0, self.to_prize.get(origin, 0) - self.to_prize.get(unit["tile"], 0)) * 2
                    elif tile not in self.home and tile not in self.foreign:
                        value -= 3 * max(0, self.distance(tile, self.prize) - 2)
                    if tile not in self.foreign and unit["supply"] != "supplied":
                        # Its losses will not be repaired, and the enemy's will.
                        value -= taken // 2
                    if value > 0:
                        choices.append((value, -unit["id"], origin, tile, share, target["contact"], unit))
            if not choices:
                return
            _, _, origin, tile, share, contact, unit = max(choices, key=lambda c: c[:4])
            spent[tile] += share
            job = {"kind": "hunt", "contact": contact}
            if tile in self.foreign:
                job = {"kind": "take", "city": tile}
            jobs = [job] if origin == unit["tile"] else [move(origin), job]
            self.book(unit, origin)
            friends = sum(self.distance(u["tile"], origin) <= 2 for u in self.troops if u["aboard"] is None)
            bold = tile in self.foreign or friends >= len(self.enemies_near(origin, 3)) or unit["disorder"] >= 50
            self.post(unit, *jobs, stance="assault" if bold else "advance")

    def advance(self):
        """March the troops abroad on the capital in one body. Once it has fallen, ring it."""
        army = [u for u in self.free if u["tile"] not in self.home]
        army.sort(key=lambda u: (self.to_prize.get(u["tile"], FAR), u["id"]))
        gaps = sorted(self.to_prize.get(u["tile"], FAR) for u in self.abroad)
        pace_line = gaps[len(gaps) // 2] - 16 if gaps else 0
        entered, sent, fields = Counter(), Counter(), {}
        for unit in army:
            here = unit["tile"]
            pace = "advance" if self.enemies_near(here, 3) else "march"
            reach = [here, *self.advisor.reach(unit["id"], stance="advance")]
            empty = [t for t in reach if t in self.foreign and self.foreign[t]["owner"] != -1]
            empty = [t for t in empty if entered[t] < (self.stack if t == self.prize else 1)]
            if empty:
                city = self.prize if self.prize in empty else empty[0]
                entered[city] += 1
                self.book(unit, city)
                self.post(unit, {"kind": "take", "city": city}, stance="advance")
                continue

            reach = [here, *self.advisor.reach(unit["id"], stance=pace)]
            goal = self.objective(unit, sent)
            sent[goal] += 1
            if goal not in fields:
                fields[goal] = self.spread({goal: 0}, self.land_cost)
            field = fields[goal]
            front = pace_line if goal == self.prize and goal not in self.cities else -FAR

            def cost(tile):
                gap = self.distance(tile, goal)
                way = field.get(tile, FAR) if gap > 1 else 2 if gap else -6
                company = self.crowd[tile] - (tile == here)
                danger = len(self.enemies_near(tile, 2))
                value = max(way, front) + (front - way) * (way < front) * min(danger, 2)
                value -= 2 * (tile == here) * (gap == 1) + (self.ground.get(tile, 0) & 7 in (3, 4))
                value -= 2 * (tile == here and unit["dug_in"] and danger > 0)
                value += 2 * company if gap == 1 else -min(company, danger)
                if unit["strength"] < 55:
                    resting = self.advisor.supply(tile) == "supplied"
                    value += 8 * len(self.enemies_near(tile, 1)) + 2 * danger - 10 * resting
                return value, tile

            spots = [t for t in reach if t != self.prize and t not in self.foreign and self.has_room(unit, t)]
            if not spots:
                continue
            spot = min(spots, key=cost)
            self.book(unit, spot)
            if spot == here:
                self.post(unit, {"kind": "defend", "centre": spot, "radius": 0})
            elif goal in self.foreign and self.distance(spot, goal) == 1 and not self.enemy_at[goal] and pace != "march":
                self.post(unit, move(spot), {"kind": "take", "city": goal}, stance=pace)
            else:
                self.post(unit, move(spot), stance=pace)

    def objective(self, unit, sent):
        """Return the city that a unit abroad should make for. `sent` counts those on their way."""
        def gap(tile):
            return self.distance(unit["tile"], tile)

        if self.base in self.foreign and gap(self.base) <= 3 and sent[self.base] < 4:
            return self.base
        if self.prize not in self.cities:
            return self.prize
        # Nobody starves in a city of ours while no enemy is next to it.
        left = self.types[unit["type"]]["endurance"] - unit["cut_off"]
        starving = unit["supply"] == "isolated" and left < 0
        shelters = [
            t for t in self.cities
            if t in self.mainland and t != self.prize and sent[t] < self.stack and self.has_room(unit, t)
        ]
        rivals = [t for t, c in self.foreign.items() if c["owner"] != -1 and t in self.mainland]
        rivals = [t for t in rivals if self.distance(t, self.prize) <= 6]
        if gap(self.prize) <= 3 and 2 * sent[self.prize] < len(self.enemies_near(self.prize, 3)):
            return self.prize
        if starving or unit["strength"] < 50:
            near = [t for t in shelters + rivals if gap(t) <= 3]
            if near:
                return min(near, key=lambda t: (gap(t) + (t in rivals), t))
        if rivals:
            return min(rivals, key=lambda t: (gap(t) + sent[t] // 2, t))
        return min([self.prize, *(shelters if unit["supply"] == "isolated" else [])], key=gap)

    # The sea.

    def beaches(self, hopeful=False):
        """Return each hex that a ship could land from, with the cost of going on to the capital.

        A hopeful answer counts on unexplored hexes, and so leads a ship to look at them.
        """
        shores = [
            t for t in self.to_prize
            if t not in self.home and not self.enemy_at[t]
            and (t not in self.foreign or self.foreign[t]["owner"] != -1)
            and (hopeful or t in self.mainland)
            and any(w in self.open_sea and (hopeful or self.is_water(w)) for w in self.around[t])
        ]
        nearest = min((self.distance(t, self.prize) for t in shores), default=FAR)
        found = {}
        for tile in shores:
            if self.distance(tile, self.prize) > nearest + 4:
                continue
            value = 2 * self.to_prize[tile] + 3 * len(self.enemies_near(tile, 1))
            if not hopeful:
                value += {"supplied": 0, "extended": 18, "isolated": 24}[self.advisor.supply(tile)]
            for water in self.around[tile]:
                if water in self.open_sea and water not in self.cities and (hopeful or self.is_water(water)):
                    found[water] = min(value, found.get(water, FAR))
        return found if found or hopeful else self.beaches(hopeful=True)

    def find_mainland(self):
        """Return the known land that seems to be on the rival capital's island."""
        land = set()
        for tile in sorted(self.advisor.within(self.prize, INLAND), key=lambda t: self.distance(t, self.prize)):
            if tile in self.ground and tile not in land and self.to_prize.get(tile, FAR) <= 10 * INLAND:
                if self.prize in land:
                    break
                land.update(self.advisor.connected(tile))
        return land - self.home

    def choose_quay(self, to_beach):
        """Return the water beside the home island from which new troops are soonest across."""
        walks = [
            self.spread({t: 0}, lambda h: self.land_cost(h) if h in self.home else None)
            for t in [self.capital, *self.homeland]
        ]
        sea = self.open_sea
        options = []
        for tile in self.home:
            if tile in self.foreign:
                continue
            walk = sum(each.get(tile, FAR) for each in walks) // len(walks)
            for water in self.around[tile]:
                if self.is_water(water) and water in to_beach and water in sea:
                    habit = 8 if water == self.memory["quay"] else 0
                    options.append((walk + to_beach[water] + sea[water] // 2 - habit, water, tile))
        return min(options)[1:] if options else (None, None)

    def sail(self, ship, field):
        """Move a ship down a field of costs, clear of warships if that is cheap."""
        def cost(tile):
            danger = sum(
                self.distance(c["tile"], tile) <= self.types[c["type"]]["move"] + 1 for c in self.warships
            )
            danger += 6 * any(c["live"] and c["tile"] in self.around[tile] for c in self.warships)
            return field.get(tile, FAR) + (danger if tile not in self.cities else 0), tile != ship["tile"], tile

        reach = [ship["tile"], *self.advisor.reach(ship["id"])]
        spot = min((t for t in reach if t == ship["tile"] or self.berthed[t] < self.stack), key=cost)
        self.berthed[ship["tile"]] -= 1
        self.berthed[spot] += 1
        self.post(ship, move(spot) if spot != ship["tile"] else None)
        return spot

    def cross(self):
        """Scout the beach, muster at the quay, sail together, land and come back for more."""
        memory, beaches = self.memory, self.beaches()
        to_beach = self.spread(beaches, self.convoy_cost)
        quay, shore = self.choose_quay(to_beach)
        if quay is None:
            return
        memory["quay"] = quay
        to_quay = self.spread({quay: 0}, self.convoy_cost)
        self.berthed = Counter(ship["tile"] for ship in self.ships)
        cargo = {s["id"]: [u for u in self.units if u["aboard"] == s["id"]] for s in self.ships}
        sailing = [ship for ship in memory["sailing"] if cargo.get(ship)]
        # A Depot is no use unless supply reaches the far shore.
        depots = self.depots if any(self.advisor.supply(t) == "supplied" for t in self.mainland) else []
        waiting = [u for u in self.free + depots + self.cadres if u["tile"] in self.home and u["aboard"] is None]

        loading = [s for s in self.ships if s["id"] not in sailing and cargo[s["id"]]]
        aboard = sum(len(cargo[s["id"]]) for s in loading)
        self.booked = Counter()  # the troops that ships are bringing to each hex of shore
        if len(self.abroad) >= 4 or self.prize in self.cities or sailing:
            memory["mustered"] = self.turn
            due = [u for u in waiting if self.distance(u["tile"], quay) <= 3]
            sailing += [
                s["id"] for s in loading
                if len(cargo[s["id"]]) == self.types[s["type"]]["carries"]
                or (len(cargo[s["id"]]) >= 2 and not due)
            ]
        elif aboard >= FIRST_WAVE - max(0, min(5, self.turn - memory["mustered"] - PATIENCE)):
            sailing += [s["id"] for s in loading]
        memory["sailing"] = sailing

        room = {}
        for ship in self.ships:
            load, here = cargo[ship["id"]], ship["tile"]
            if ship["id"] in sailing:
                self.deliver(ship, load, to_beach, beaches)
                continue
            if not memory["scouted"] and ship is self.ships[0] and not load:
                if self.turn + to_quay.get(here, 0) // 8 + 1 < SCOUT_HOME and ship["strength"] > 70:
                    if self.sail(ship, self.spread(self.beaches(hopeful=True), self.sea_cost)) != here:
                        continue
                memory["scouted"] = 1
            berths = self.types[ship["type"]]["carries"] - len(load)
            if not berths:
                # A full ship waits just off the quay, which leaves that to the others.
                roads = {t: abs(gap - 2) * 9 + to_beach.get(t, FAR) for t, gap in to_quay.items()}
                self.sail(ship, roads)
            elif shore in self.around[here]:
                self.post(ship, None)
                room[ship["id"]] = berths
            else:
                self.sail(ship, to_quay)
            for unit in load:
                self.post(unit, None)

        # Depots and Cadres board first, and then the heaviest troops.
        for unit in sorted(waiting, key=lambda u: (bool(u["stance"]), -self.types[u["type"]]["attack"])):
            for ship in self.ships:
                if room.get(ship["id"]) and self.can_board(unit, ship):
                    room[ship["id"]] -= 1
                    self.post(unit, {"kind": "embark", "ship": ship["id"]}, stance="march")
                    break
            else:
                if self.distance(unit["tile"], shore) <= 1 and not self.has_room(unit, shore) or unit["tile"] == shore:
                    self.post(unit, None, stance="advance")
                else:
                    self.post(unit, move(shore), stance="march")

    def can_board(self, unit, ship):
        """Return whether a unit can get alongside a ship this turn."""
        if self.distance(unit["tile"], ship["tile"]) > 6:
            return False
        reach = [unit["tile"], *self.advisor.reach(unit["id"], stance=unit["stance"] and "march")]
        return any(tile in self.around[ship["tile"]] for tile in reach)

    def shores(self, water):
        """Return the hexes on which a ship there could land troops."""
        return [
            t for t in self.around[water]
            if t in self.to_prize and t in self.ground and t not in self.home and not self.enemy_at[t]
            and (t not in self.foreign or self.foreign[t]["owner"] != -1)
            and (t in self.mainland or not self.mainland)
        ]

    def deliver(self, ship, load, to_beach, beaches):
        """Put a ship's troops ashore if it is at a good beach, and otherwise sail on."""
        here, left = ship["tile"], list(load)
        hurry = self.warships or ship["strength"] < 75 or len(self.abroad) > 2
        slack = 4 if not self.mainland else 40 if hurry else 18
        if here in beaches and beaches[here] <= to_beach[here] + slack:
            shores = self.shores(here)
            for unit in load:
                if not unit["stance"]:
                    if not (safe := [t for t in shores if t not in self.foreign]):
                        continue
                    tile = min(safe, key=lambda t: (
                        self.advisor.supply(t) != "supplied", not self.crowd[t], -self.to_prize[t], t))
                    self.post(unit, move(tile))
                    left.remove(unit)
                elif open_shores := [t for t in shores if self.crowd[t] < self.stack]:
                    tile = min(open_shores, key=lambda t: (self.to_prize[t], t))
                    self.crowd[tile] += 1
                    job = {"kind": "take", "city": tile} if tile in self.foreign else move(tile)
                    self.post(unit, job, stance="advance")
                    left.remove(unit)
            if len(left) < len(load):
                # Troops act before their ship, so it can leave at once. A Depot acts after it.
                stays = left or not all(unit["stance"] for unit in load)
                self.post(ship, None if stays else move(self.memory["quay"]))
                for unit in left:
                    self.post(unit, None)
                return
        field = dict(to_beach)
        if self.mainland:
            # Prefer to stop where there will be room for everybody to get off.
            for tile in [here, *self.advisor.reach(ship["id"])]:
                if tile in beaches and beaches[tile] <= to_beach[tile] + slack:
                    room = sum(self.stack - self.booked[t] for t in self.shores(tile))
                    field[tile] = (beaches[tile] + to_beach[tile]) // 2 - 5 * min(room, len(load))
            if here in field and here in beaches:
                field[here] += 20  # nobody could land here
        spot, troops = self.sail(ship, field), len(load)
        for tile in self.shores(spot):
            landing = min(troops, self.stack - self.booked[tile])
            self.booked[tile] += landing
            troops -= landing
        for unit in left:
            self.post(unit, None, stance="advance")

    # The cities.

    def build(self):
        """Ports build the Transports, other big cities Marines, and Towns Infantry and a Depot."""
        count = Counter(u["type"] for u in self.units)
        count.update(c["queue"][0] for c in self.cities.values() if c["queue"] and not c["repeat"])
        waiting = sum(u["tile"] in self.home and u["aboard"] is None for u in self.troops)
        ships = SHIPS + (2 if self.turn > 18 or waiting > 6 else 0)
        yards = [t for t in self.homeland if t in self.cities and self.cities[t]["port"]]
        yards = [t for t in yards if self.cities[t]["size"] == "city"]
        for tile, city in sorted(self.cities.items(), key=lambda each: -each[1]["population"]):
            if city["queue"] and not city["repeat"]:
                continue
            small = city["size"] == "town"
            if tile not in self.homeland:
                item = "infantry"
            elif tile == self.capital and city["industry"] < 2:
                item = "industry"
            elif city["port"] and count["transport"] < ships and (
                tile in yards or (self.turn <= 8 if small else self.turn > 12)
            ):
                item = "transport"
            elif tile == self.capital and not count["cadre"] and count["marines"] >= 2 and self.turn < 14:
                item = "cadre"
            elif not count["depot"] and self.turn > 6 and small:
                item = "depot"
            elif city["industry"] > 1:
                item = "marines"
            elif not small and self.turn < 10:
                item = "industry"
            else:
                item = "infantry"
            count[item] += 1
            self.orders.append({"kind": "set_queue", "city": tile, "queue": [item]})


def move(tile):
    return {"kind": "move", "waypoints": [tile]}
