"""Wears the rival down with massed Bombers, while a small army takes the cities that they clear.

It takes its Homeland and buys all the Industry that it can. Then the big cities build Bombers, and
the Towns build Infantry and Paratroops. Bombers act before any ground unit and all share one list of
targets, so they finish one enemy after another: the weak, guns, Flak and Cadres first. Paratroops
drop on weakly held cities in the turn that the Bombers remove the Militia. The other troops, with
some Heavy Armour, guard threatened cities and advance only in supply and with the odds. It aims to
deny the rival Dominion until the rival is behind in both Standing and strength.
"""

import heapq
from collections import Counter

from everylastcity import Advisor

REST_BELOW, REST_UNTIL = 50, 80  # The strengths at which a unit leaves and rejoins the fight.
LEAST_SHARE = 0.6  # The share of the power that a Clash needs.
CAUTION = 1.5  # How much friendly power must outweigh the enemy's before a unit advances.
INDUSTRY = {"metropolis": 4, "city": 3, "town": 2}  # The Industry that each class builds up to.
TROOPS_PER_BOMBER, LEAST_TROOPS = 0.8, 5  # The ground force that comes before another Bomber.
FIRST_DEPOT = 22  # The turn from which Depots are built.
CADRES, DEPOTS = 1, 6  # The most that it keeps of each.
WORTH = {"artillery": 70, "rocket_artillery": 120, "flak": 150, "cadre": 200, "depot": 35, "scout": 20,
         "armour": 110, "heavy_armour": 140}  # What killing each type is worth. Others are worth 50.
RAID_RANGE = 7  # How far from a base Paratroops go for a city. They walk what they cannot fly.
FAR = 999


def plan(view, memory):
    general = General(view, memory or {"resting": [], "objective": -1})
    general.claim_homeland()
    general.choose_objective()
    general.guard_cities()
    general.enter_empty_cities()
    general.drop_paratroops()
    general.assign_goals()
    general.place_guns()
    general.attack()
    general.place_shields()
    general.bomb()
    general.scout()
    general.extend_supply()
    general.build()
    return general.orders, general.memory


class General:
    """One turn's planning. Each step takes the units that it needs from `free`."""

    def __init__(self, view, memory):
        self.view, self.memory, self.orders = view, memory, []
        self.advisor = Advisor(view)
        self.distance = self.advisor.distance
        self.types, self.turn, self.seat = view["rules"]["units"], view["turn"], view["seat"]
        self.units = sorted(view["forces"]["units"].values(), key=lambda u: u["id"])
        self.cities = {c["tile"]: c for c in view["forces"]["cities"].values()}
        self.homeland = view["forces"]["homeland"]
        self.home = self.homeland[0]
        capitals = next(g["places"] for g in view["goals"] if g["track"] == "capitals")
        self.prize = next(t for t in capitals if t != self.home)
        known = view["knowledge"]["cities"]
        self.foreign = {int(t): c for t, c in known.items() if int(t) not in self.cities}
        self.contacts = {c["id"]: c for c in view["knowledge"]["contacts"].values()}
        recent = [c for c in self.contacts.values()
                  if c["domain"] == "land" and c["seen"] >= self.turn - 2]
        self.occupied = {c["tile"] for c in recent if c["live"]}
        self.enemies = [c for c in recent if c["owner"] != -1
                        and (self.types[c["type"]]["attack"] if c["type"] else c["tile"] not in self.foreign)]
        self.army = [u for u in self.units if u["stance"] and u["type"] != "scout"]
        self.free = [u for u in self.army if not u["routed"]]
        self.crowd = Counter(u["tile"] for u in self.units if u["stance"])
        self.hexes, self.fields = {}, {}
        memory["resting"] = [u["id"] for u in self.army if u["strength"] < (
            REST_UNTIL if u["id"] in memory["resting"] else REST_BELOW)]
        self.guns = Counter()  # The guns that will end the turn on each hex.
        self.shields = Counter()  # The same for all other troops.
        self.claiming, self.goals = [], {}
        self.bombers = [u for u in self.units if u["type"] == "bomber"]
        self.raids = []  # The cities that Paratroops are about to drop on.

    # ---- The map ----

    def hex(self, tile):
        if tile not in self.hexes:
            self.hexes[tile] = self.advisor.hex(tile)
        return self.hexes[tile]

    def field(self, goal):
        """Return a vehicle's cost of travel to a goal from every hex."""
        if goal not in self.fields:
            costs, heap = {goal: 0}, [(0, goal)]
            terrain = self.view["rules"]["land"]["terrain"]
            while heap:
                cost, tile = heapq.heappop(heap)
                if cost > costs[tile]:
                    continue
                here = self.hex(tile)
                road = "road" in here["installations"]
                step = 1 if road else terrain[here["terrain"]]["cost"] if here["explored"] else 2
                if here["terrain"] == "mountains" and not road:
                    step = 30
                if tile in self.foreign and tile != goal:
                    step += 3
                for other in self.advisor.neighbours(tile):
                    there = self.hex(other)
                    bridged = road and "road" in there["installations"]
                    total = cost + step + (other in here["rivers"] and not bridged)
                    if not there["water"] and total < costs.get(other, FAR):
                        costs[other] = total
                        heapq.heappush(heap, (total, other))
            self.fields[goal] = costs
        return self.fields[goal]

    def travel(self, tile, goal):
        return self.field(goal).get(tile, FAR)

    def power(self, kind, strength):
        figures = self.types[kind or "infantry"]
        return (figures["attack"] * (1.4 if figures["range"] > 1 else 1) + figures["defence"]) * strength / 200

    def is_gun(self, unit):
        return self.types[unit["type"]]["range"] > 1

    def enemy_power(self, tile, radius):
        return sum(self.power(c["type"], strength_of(c)) for c in self.enemies
                   if self.distance(c["tile"], tile) <= radius)

    def own_power(self, tile, radius):
        return sum(self.power(u["type"], u["strength"]) for u in self.army
                   if self.distance(u["tile"], tile) <= radius and not u["routed"])

    # ---- Orders ----

    def post(self, unit, jobs, stance=None, stray=None):
        """Give a unit a list of jobs, and a Stance."""
        ids = [unit["id"]]
        if unit in self.free:
            self.free.remove(unit)
        if unit["stance"]:
            muted = ["contact", "under_fire", "worn", "cut_off", "empty_city"]
            self.orders.append({"kind": "set_sanctions", "units": ids,
                                "sanctions": {"muted": muted, "withdraw": 20, "stray": stray}})
        if stance and stance != unit["stance"]:
            self.orders.append({"kind": "set_stance", "units": ids, "stance": stance})
        if jobs or unit["posture"]:
            self.orders.append({"kind": "set_posture", "units": ids, "posture": jobs[0] if jobs else None,
                                "stack": [{"posture": job} for job in jobs[1:]]})

    def go(self, unit, tile, stance):
        """Move to a hex, or dig in if the unit is there."""
        if tile == unit["tile"]:
            return self.post(unit, [], "hold")
        self.crowd[unit["tile"]] -= 1
        self.crowd[tile] += 1
        self.post(unit, [move(tile)], stance)

    # ---- Strategy ----

    def claim_homeland(self):
        """Send the first units to the empty Homeland cities, the richest first."""
        if self.turn > 12:
            return
        empty = [t for t in self.homeland if t in self.foreign]
        walkers = [u for u in self.units if u["stance"]]
        options = []
        for unit in walkers:
            for tile in empty:
                if route := self.advisor.route(unit["id"], tile, stance="march"):
                    delay = 2 * (self.foreign[tile]["size"] == "town")
                    options.append((route["turns"] + delay, route["cost"], unit["id"], tile, unit))
        for *_, tile, unit in sorted(options, key=lambda o: o[:4]):
            if tile in empty and unit["id"] not in self.claiming:
                empty.remove(tile)
                self.claiming.append(unit["id"])
                self.post(unit, [take(tile)], "march")

    def choose_objective(self):
        """Aim the main army at a city that is near to it and on the way to the rival's capital."""
        tiles = [u["tile"] for u in self.army] or [self.home]
        self.centre = max(tiles, key=lambda t: sum(max(0, 5 - self.distance(t, o)) for o in tiles)
                          - self.travel(t, self.prize) / 2)
        way = self.field(self.centre)

        def cost(tile):
            return (way.get(tile, FAR) + (0.5 if self.turn > 40 else -0.3) * self.travel(tile, self.prize)
                    + self.enemy_power(tile, 3) / 15 - 3 * (tile == self.prize)
                    - 8 * (tile in self.homeland) - 2 * (tile == self.memory["objective"]))

        self.objective = self.prize
        if self.prize not in self.cities:
            self.objective = min(sorted({*self.foreign, self.prize}), key=cost)
        if self.home not in self.cities:
            self.objective = self.home
        self.memory["objective"] = self.objective

    def guard_cities(self):
        """Keep defenders in the cities that are threatened, and garrisons in restless conquests."""
        for tile in sorted(self.cities, key=lambda t: (t != self.prize, t != self.home, t)):
            city, threat = self.cities[tile], self.enemy_power(tile, 3)
            militia = sum(u["type"] == "militia" and u["tile"] == tile for u in self.units)
            wanted = min(3, int(threat + 19) // 20)
            if tile not in self.homeland and city["integration"] < 50:
                garrison = {"town": 1, "city": 2, "metropolis": 3}[city["size"]] - militia
                if tile == self.prize or city["unrest"] >= 60:
                    wanted = max(wanted, garrison)
            if tile == self.prize:
                wanted = 3
            elif not militia and self.enemy_power(tile, 4):
                wanted = max(wanted, 1)
            near = [u for u in self.free if not self.is_gun(u)
                    and self.distance(u["tile"], tile) <= (3 if tile in self.homeland else 2)]
            near.sort(key=lambda u: self.distance(u["tile"], tile))
            for unit in near[:wanted]:
                self.go(unit, tile, "advance")
                self.shields[tile] += 1

    def drop_paratroops(self):
        """Drop on or near weakly held cities. The Bombers act first, and clear out the defenders."""
        def spare():
            return [u for u in self.free if u["type"] == "paratroops" and u["strength"] >= 50]

        def send(unit, zone, tile):
            self.crowd[zone] += 1
            follow = [take(tile)] if zone != tile and tile in self.foreign else []
            self.post(unit, [{"kind": "drop", "zone": zone}, *follow], "advance")

        bases = [t for t in sorted(self.cities) if self.crowd[t] < 3 or any(u["tile"] == t for u in spare())]
        options = []
        for tile in sorted({*self.foreign, self.prize}):
            gap = min((self.distance(b, tile) for b in bases if b != tile), default=FAR)
            cover = sum(self.distance(u["tile"], tile) <= 10 for u in self.bombers)
            guards = sum(2.5 if c["type"] == "militia" else 5 for c in self.contacts.values()
                         if c["tile"] == tile and c["domain"] == "land"
                         and (not c["type"] or self.types[c["type"]]["defence"]))
            threat = self.enemy_power(tile, 4)
            if gap <= RAID_RANGE and guards <= 2 * cover and (threat <= 5 + 2 * cover or tile in self.cities):
                cost = 0.5 * self.distance(tile, self.prize) + threat / 10 + guards / 2 + 2 * max(0, gap - 6)
                cost -= {"town": 0, "city": 2, "metropolis": 3}[self.foreign.get(tile, {"size": "metropolis"})["size"]]
                options.append((cost - 8 * (tile in self.homeland) - 4 * (tile == self.prize), tile))
        for _, tile in sorted(options):
            wanted = 3 if tile == self.prize else 1 if self.foreign[tile]["size"] == "town" else 2
            wanted -= self.shields[tile]
            trips = []
            for unit in spare():
                here = unit["tile"]
                if here not in self.cities and self.distance(here, tile) <= 3:
                    trips.append((self.distance(here, tile) - 1, unit["id"], None, unit))
                for base in bases:
                    if self.distance(base, tile) <= RAID_RANGE and self.distance(here, base) <= 8 and base != tile:
                        delay = self.distance(here, base) + 2 * max(0, self.distance(base, tile) - 6)
                        trips.append((delay, unit["id"], base, unit))
            for delay, _, base, unit in sorted(trips, key=lambda t: t[:2]):
                if wanted <= 0 or unit not in self.free:
                    continue
                wanted -= 1
                if (base in (None, unit["tile"])) and tile not in self.raids:
                    self.raids.append(tile)
                if base is None:
                    self.post(unit, [take(tile) if tile in self.foreign else move(tile)], "advance")
                elif base != unit["tile"]:
                    hop = unit["tile"] in self.cities and self.distance(unit["tile"], base) <= 6
                    self.post(unit, [{"kind": "drop", "zone": base} if hop else move(base)], self.pace(unit, "advance"))
                else:
                    zones = [t for t in self.advisor.within(base, 6) if not self.hex(t)["water"]
                             and self.hex(t)["terrain"] != "mountains"
                             and (t == tile or t not in self.occupied and t not in self.foreign)]
                    send(unit, min(zones, key=lambda t: (self.distance(t, tile), self.travel(t, tile))), tile)

    def enter_empty_cities(self):
        for tile, city in sorted(self.foreign.items()):
            if tile in self.occupied or city["owner"] == -1 and not self.hex(tile)["visible"]:
                continue
            near = [u for u in self.free if self.distance(u["tile"], tile) <= 4
                    and tile in self.advisor.reach(u["id"], stance="assault")]
            near.sort(key=lambda u: (self.is_gun(u), u["strength"]))
            for unit in near[:2 if tile == self.prize else 1]:
                self.post(unit, [take(tile)], "assault")

    def assign_goals(self):
        """Detach units against raiders and to quiet cities. The rest make for the objective."""
        needs = [(t, 1.3 * self.enemy_power(t, 3), 8) for t in self.homeland if t in self.cities]
        quiet = [t for t in self.foreign if t != self.objective and not self.enemy_power(t, 4)
                 and self.hex(t)["supply"] != "isolated" or t in self.homeland]
        quiet += [t for t in self.foreign if t not in quiet and t != self.objective and not self.enemy_power(t, 4)
                  and any(self.hex(n)["supply"] != "isolated" for n in self.advisor.neighbours(t))]
        if self.enemy_power(self.centre, 6) < 0.5 * self.own_power(self.centre, 4) + 10:
            for tile in sorted(quiet, key=lambda t: self.travel(t, self.home))[:2]:
                needs.append((tile, {"town": 20, "city": 34, "metropolis": 55}[self.foreign[tile]["size"]], 10))
        for tile, need, radius in needs:
            for unit in sorted(self.free, key=lambda u: self.distance(u["tile"], tile)):
                if need <= 0 or self.distance(unit["tile"], tile) > radius:
                    break
                if unit["id"] not in self.goals:
                    self.goals[unit["id"]] = tile
                    need -= self.power(unit["type"], unit["strength"])

    def ground_cost(self, unit, tile):
        """Return how poor a hex is for a unit, by progress, supply and danger."""
        there = self.hex(tile)
        supply = ("supplied", "extended", "isolated").index(there["supply"])
        if unit["id"] in self.memory["resting"]:
            return (8 * supply + self.enemy_power(tile, 4) / 3 + self.enemy_power(tile, 2) / 3
                    + (self.travel(tile, self.home) / 2 if supply else 0) + 0.1 * (tile != unit["tile"]))
        total = self.travel(tile, self.goals.get(unit["id"], self.objective))
        threat = self.enemy_power(tile, 4)
        total += (0, 2.5 if threat else 0.7, 8)[supply]
        total += max(0, CAUTION * threat - self.own_power(unit["tile"], 3) - 2 * len(self.bombers)) / 4
        if threat:
            total -= {"hills": 1, "forest": 0.5}.get(there["terrain"], 0) + 1.5 * (tile in self.cities)
        return total - 0.1 * (tile == unit["tile"])

    def pace(self, unit, stance):
        """Return March if no enemy is about, and otherwise the given Stance."""
        here = unit["tile"]
        calm = not self.enemy_power(here, 7) and all(self.distance(here, t) > 4 for t in self.foreign)
        return "march" if calm else stance

    def places(self, unit, stance):
        """Return the hexes on which a unit can end its move."""
        return [unit["tile"], *(t for t in self.advisor.reach(unit["id"], stance=stance)
                                if self.crowd[t] < 3 and t not in self.foreign)]

    def place_guns(self):
        """Move each gun to a firing position, with a list of targets in a common order."""
        targets = [c for c in self.contacts.values() if c["live"] and c["type"] and c["domain"] == "land"
                   and (self.types[c["type"]]["defence"])]

        def urgency(contact):
            kind = self.types[contact["type"]]
            disorder = contact["detail"]["disorder"] if contact["detail"] else 0
            cover = {"hills": 1.5, "forest": 1.25, "mountains": 1.75}.get(self.hex(contact["tile"])["terrain"], 1)
            cover *= 1.5 if contact["tile"] in self.foreign else 1
            return (cover * strength_of(contact) * (200 - disorder) / 200 * (kind["defence"] + 6)
                    * (3 if contact["type"] == "militia" else 1), contact["id"])

        targets.sort(key=urgency)
        guns = [u for u in self.free if self.is_gun(u)]
        for unit in sorted(guns, key=lambda u: self.travel(u["tile"], self.objective)):
            here, reach = unit["tile"], self.types[unit["type"]]["range"]
            stance = self.pace(unit, "assault")
            near = [c for c in targets if self.distance(c["tile"], here) <= reach + 4]
            resting = unit["id"] in self.memory["resting"]

            def cost(tile):
                total = self.ground_cost(unit, tile)
                in_range = len({c["tile"] for c in near if self.distance(c["tile"], tile) <= reach})
                if in_range and not resting:
                    total -= 6 + 0.4 * min(in_range, 3)
                gap = min((self.distance(c["tile"], tile) for c in self.enemies), default=9)
                total += 3 * max(0, reach - gap)
                if gap <= 4:
                    total += (0, -0.7, 2.5, 9)[min(3, self.guns[tile])]
                return total

            tile = min(self.places(unit, stance), key=cost)
            self.guns[tile] += 1
            self.crowd[here] -= 1
            self.crowd[tile] += 1
            jobs = [move(tile)] if tile != here else []
            if stance != "march":
                jobs += [hunt(c["id"]) for c in near if self.distance(c["tile"], tile) <= reach][:8]
                jobs.append({"kind": "defend", "centre": tile, "radius": reach})
            self.post(unit, jobs, stance, stray=None if len(jobs) < 3 - (tile == here) else int(tile != here))

    def attack(self):
        """Storm cities that are under fire, and make the Clashes that have good odds."""
        taking = Counter()
        for unit in list(self.free):
            if unit["id"] in self.memory["resting"]:
                continue
            best = None
            for target in self.advisor.targets(unit["id"], stance="assault"):
                tile, contact = target["tile"], self.contacts[target["contact"]]
                found = self.advisor.odds(unit["id"], tile, stance="assault", quick=True)
                if not found or contact["domain"] != "land":
                    continue
                share = (found["odds"]["share"] + (found["worst"] or found["odds"])["share"]) / 2000
                threat, support = self.enemy_power(tile, 3), self.own_power(tile, 3)
                if tile in self.foreign:
                    share += 0.04 * min(5, sum(self.distance(u["tile"], tile) <= 3 for u in self.army))
                elif threat > 0.6 * support:
                    share -= 0.15
                if share >= LEAST_SHARE and threat <= support and (best is None or share > best[0]):
                    best = share, tile, contact["id"]
            if best and taking[best[1]] < 3:
                _, tile, contact = best
                taking[tile] += 1
                if tile in self.foreign:
                    self.post(unit, [take(tile)], "assault")
                else:
                    self.post(unit, [hunt(contact)], "assault", stray=2)

    def place_shields(self):
        """Put the other troops on the guns' hexes, since only the strongest unit there defends."""
        for unit in sorted(self.free, key=lambda u: self.travel(u["tile"], self.objective)):
            stance = self.pace(unit, "advance")

            def cost(tile):
                total = self.ground_cost(unit, tile) + 2 * self.hex(tile)["enemy_zone"]
                if self.enemy_power(tile, 4) and unit["id"] not in self.memory["resting"]:
                    if self.guns[tile] and not self.shields[tile]:
                        total -= 3 + self.guns[tile] + 2 * bool(self.enemy_power(tile, 2))
                    total += self.shields[tile] - 0.5 * (tile == unit["tile"])
                    total -= 1.5 * any(self.guns[t] for t in self.advisor.neighbours(tile))
                return total

            tile = min(self.places(unit, stance), key=cost)
            self.shields[tile] += 1
            self.go(unit, tile, stance)

    def bomb(self):
        """Give every Bomber the same list of targets, so that each one is finished before the next."""
        seen = [c for c in self.contacts.values() if c["type"] and c["domain"] == "land"
                and (c["seen"] >= self.turn - 1 or c["tile"] in self.raids) and (c["live"] or c["tile"] not in self.occupied)]

        def toughness(contact):
            defence = self.types[contact["type"]]["defence"]
            there = self.hex(contact["tile"])
            cover = 1.5 if there["city"] else {"hills": 1.5, "forest": 1.25, "mountains": 1.75}.get(there["terrain"], 1)
            strength = 35 if contact["type"] == "militia" else strength_of(contact) + 10
            return strength * (24 + cover * defence) / 24

        stacks = Counter()
        for contact in seen:
            stacks[contact["tile"]] += toughness(contact)

        def worth(contact):
            tile, kind = contact["tile"], contact["type"]
            value = WORTH.get(kind, 50)
            gap = min((self.distance(u["tile"], tile) for u in self.army), default=9)
            if tile in self.foreign and (gap <= 2 or tile in self.raids):
                value += 90
            elif kind == "militia":
                value = 0 if contact["owner"] == -1 else 12
            if any(self.distance(t, tile) <= 2 for t in self.cities):
                value *= 1.5
            value *= (1.2 if gap <= 3 else 1) * (1 if contact["live"] else 0.7)
            return value / (stacks[tile] + toughness(contact)), toughness(contact), contact["id"]

        seen = sorted((c for c in seen if worth(c)[0]), key=worth, reverse=True)
        front = max((c["tile"] for c in self.enemies), default=self.objective,
                    key=lambda t: self.enemy_power(t, 3) - 6 * min(self.distance(t, c) for c in [self.home, *self.cities]))
        if self.prize in self.cities:
            front = self.prize

        def base_cost(tile):
            city = self.cities[tile]
            held = self.shields[tile] + any(u["type"] == "militia" and u["tile"] == tile for u in self.units) / 2
            danger = self.enemy_power(tile, 3) > 28 * held
            unsound = city["unrest"] > 85 or self.hex(tile)["supply"] == "isolated"
            exposed = self.enemy_power(tile, 5) > self.own_power(tile, 2)
            return max(6, self.distance(tile, front)) + 25 * danger + 20 * unsound + 2 * exposed

        unscouted = [t for t in self.raids if (self.hex(t)["last_seen"] or 0) < self.turn - 3]
        for unit in self.bombers if self.cities else ():
            here = unit["tile"]
            base = min(sorted(self.cities), key=base_cost)
            targets = [c for c in seen if self.distance(here, c["tile"]) <= 10]
            gain = base_cost(here) - base_cost(base) if here in self.cities else FAR
            if gain >= (9 if targets else 3):
                self.post(unit, [move(base)])
            elif unit["strength"] < 60:
                self.post(unit, [{"kind": "refit"}])
            else:
                aims = [*self.raids, front, front, self.objective]
                aim = aims[(unit["id"] + self.turn) % len(aims)]
                patrol = min(self.advisor.within(here, 10), key=lambda t: self.distance(t, aim))
                # A Hunt wastes every Bomber's sortie if the quarry is not found, or flees out of range.
                sure = [c for c in targets if c["type"] == "militia"
                        or c["live"] and self.distance(here, c["tile"]) <= 8]
                jobs = [hunt(c["id"]) for c in sure[:9] if worth(c)[0] >= worth(targets[0])[0] / 3]
                if others := [c for c in targets if c not in sure]:
                    patrol = others[0]["tile"]
                if unseen := [t for t in unscouted if self.distance(here, t) <= 10]:
                    jobs, patrol = [], unseen[0]
                    unscouted.remove(patrol)
                self.post(unit, [*jobs, {"kind": "strike", "centre": patrol}])

    def scout(self):
        """Explore at first, and then watch the enemy from a distance for the Bombers."""
        for unit in self.units:
            if unit["type"] != "scout" or unit["routed"] or unit["id"] in self.claiming:
                continue
            if self.turn < 22 and unit["status"] != "explored":
                if not unit["posture"] or unit["posture"]["kind"] != "explore":
                    self.post(unit, [{"kind": "explore"}], "screen")
                continue

            def cost(tile):
                unseen = sum(not self.hex(t)["explored"] for t in self.advisor.within(tile, 3))
                starving = self.hex(tile)["supply"] == "isolated" and unit["cut_off"] > 7
                way = self.travel(tile, self.home) + 50 if starving else self.travel(tile, self.objective) / 3
                gap = min((self.distance(tile, c["tile"]) for c in self.enemies), default=9)
                watched = sum(self.distance(tile, c["tile"]) == 3 for c in self.enemies)
                return way - unseen / 3 + 8 * max(0, 3 - gap) - min(3, watched) + self.enemy_power(tile, 3) / 20

            places = [t for t in self.advisor.reach(unit["id"], stance="screen")
                      if self.crowd[t] < 3 and t not in self.foreign]
            self.go(unit, min([unit["tile"], *places], key=cost), "screen")

    def extend_supply(self):
        job = {"kind": "extend_supply", "toward": self.objective}
        for unit in self.units:
            if unit["type"] == "depot" and not unit["emplaced"] and unit["posture"] != job:
                self.post(unit, [job])

    # ---- Cities ----

    def build(self):
        depots = [u for u in self.units if u["type"] == "depot"]
        coming = sum(c["queue"][:1] == ["depot"] for c in self.cities.values())
        spare = coming + sum(not u["emplaced"] for u in depots)
        short = any(all(self.hex(t)["supply"] != "supplied" for t in self.advisor.within(place, 1))
                    for place in (self.objective, self.centre))
        raw = sum(c["integration"] < 60 for c in self.cities.values())
        planned = Counter(u["type"] for u in self.units)
        planned.update(c["queue"][0] for c in self.cities.values()
                       if c["queue"] and not c["repeat"] and c["integration"] >= 50)
        for tile, city in sorted(self.cities.items(), key=lambda p: self.travel(p[0], self.prize)):
            if city["queue"] and not city["repeat"]:
                continue
            choices = self.advisor.buildable(tile)
            level = city["industry"] + 1
            safe = not self.enemy_power(tile, 4)
            if (safe and "industry" in choices and level <= INDUSTRY[city["size"]]
                    and self.turn < 70):
                item = "industry"
            elif city["integration"] < 50:
                item = "infantry"
            elif short and self.turn >= FIRST_DEPOT and city["size"] == "town" and not spare and len(depots) < DEPOTS:
                item = "depot"
                spare += 1
            elif safe and "cadre" in choices and raw >= 2 and planned["bomber"] >= 6 and planned["cadre"] < CADRES:
                item = "cadre"
            elif city["size"] == "town" and not planned["scout"]:
                item = "scout"
            elif "bomber" in choices and (planned["infantry"] + planned["artillery"] + planned["paratroops"]
                                          + 2 * planned["heavy_armour"]
                                          >= LEAST_TROOPS + TROOPS_PER_BOMBER * planned["bomber"]):
                item = "bomber"
            elif "heavy_armour" in choices and planned["bomber"] >= 4:
                item = "heavy_armour"
            elif planned["artillery"] < 2 and planned["infantry"] >= 3:
                item = "artillery"
            elif "paratroops" in choices and self.turn >= 12 and planned["paratroops"] < planned["infantry"]:
                item = "paratroops"
            else:
                item = "infantry"
            planned[item] += 1
            self.orders.append({"kind": "set_queue", "city": tile, "queue": [item], "repeat": False})


def strength_of(contact):
    """Return an enemy's strength, or an estimate of it."""
    return contact["detail"]["strength"] if contact["detail"] else 32 * (contact["thirds"] or 3)


def move(tile):
    return {"kind": "move", "waypoints": [tile]}


def take(tile):
    return {"kind": "take", "city": tile}


def hunt(contact):
    return {"kind": "hunt", "contact": contact}
