"""Wins wars across the sea by taking the neutral islands first and keeping the rival off them.

1. It takes its Homeland, and at once ships Infantry to the neutral Metropolis and the other
   neutral cities. A Cadre follows to settle them.
2. It piles Infantry and Artillery on the Metropolis, dug in on the city and the hexes round it.
   Little stays at home until the middle of the game.
3. Inland cities build Infantry and Artillery. Ports build a few Transports, and then Destroyers,
   with Cruisers once the fleet is large.
4. The fleet lies together in one supplied port. It escorts loaded Transports, and comes out to
   attack where it has the numbers. One Fighter explores and keeps watch.
5. It never invades the rival's own island. It holds the greater Standing until the Ebb brings
   Dominion within reach, or the rival concedes.

It is made for two seats on the archipelago and continents generators, with the standard units.
"""

from collections import Counter
from heapq import heappop, heappush

from everylastcity import Advisor

#: The Infantry that are raised before anything is invested.
FIRST_INFANTRY = 7
#: The Transports and Cadre that are kept.
FLEET = 3
CADRES = 2
#: About this turn the rival can first land in force, so exploring gives way to guarding.
WARY_TURN = 28
#: From this turn a growing reserve stays at home.
HOME_TURN = 38
#: The percentage of the defenders' power that is wanted for an attack.
MARGIN = 140
FAR = 999
#: What a hex costs a vehicle, by terrain number. Water is left out.
LAND_COST = {2: 1, 3: 2, 4: 2, 5: 3, 6: 9}
STANDING = {"town": 2, "city": 4, "metropolis": 8}
#: The power that is sent against a neutral city.
NEUTRAL_NEED = {"town": 20, "city": 30, "metropolis": 42}


def plan(view, memory):
    war = War(view, memory or {"bound": {}, "seen": {}})
    war.command_troops()
    war.command_cadres()
    war.command_transports()
    war.command_warships()
    war.command_aircraft()
    war.build()
    return war.orders, war.memory


class War:
    """One turn's planning. Each step gives jobs to units that earlier steps left free."""

    def __init__(self, view, memory):
        self.view, self.memory, self.advisor = view, memory, Advisor(view)
        self.turn, self.types, self.orders = view["turn"], view["rules"]["units"], []
        forces, knowledge = view["forces"], view["knowledge"]
        self.units = sorted(forces["units"].values(), key=lambda u: u["id"])
        self.cities = dict(sorted((int(t), c) for t, c in forces["cities"].items()))
        self.known = {int(t): c for t, c in knowledge["cities"].items()}
        self.foreign = sorted(t for t in self.known if t not in self.cities)
        self.ground = {int(t): g for t, g in knowledge["ground"].items()}
        self.width, self.height = view["atlas"]["width"], view["atlas"]["height"]
        self.around = [self.neighbours(t) for t in range(self.width * self.height)]
        self.capital = forces["homeland"][0]
        places = next(g["places"] for g in view["goals"] if g["track"] == "capitals")
        self.rival = next(t for t in places if t != self.capital)
        self.island = {}
        for tile in sorted(self.ground):
            if tile not in self.island and not self.is_water(tile):
                self.island.update(dict.fromkeys(self.spread([tile], self.land_cost), tile))
        self.home = self.island[self.capital]
        self.contacts = {c["id"]: c for c in knowledge["contacts"].values()}
        recent = [c for c in self.contacts.values() if c["live"] or c["seen"] >= self.turn - 2]
        self.enemies = [c for c in recent if c["domain"] == "land"]
        self.army = [c for c in self.enemies if c["type"] not in ("militia", "cadre", "depot", "scout")]
        self.army = [c for c in self.army if c["type"] or c["tile"] not in self.foreign]
        self.warships = [c for c in recent if c["domain"] == "sea" and c["type"] != "transport"]
        self.landers = [c for c in recent if c["type"] == "transport"]
        self.ships = [u for u in self.units if u["type"] == "transport"]
        self.navy = [u for u in self.units if self.types[u["type"]]["gait"] == "ship" and u not in self.ships]
        self.troops = [u for u in self.units if u["stance"] and u["type"] != "scout" and not u["aboard"]]
        self.crowd = Counter(u["tile"] for u in self.units if u["stance"] and not u["aboard"])
        self.militia = Counter(u["tile"] for u in self.units if u["type"] == "militia")
        self.cargo = {s["id"]: [u for u in self.units if u["aboard"] == s["id"]] for s in self.ships}
        self.busy, self.aimed, self.charts = set(), Counter(), {}
        #: The units that wait for a ship, and where each Transport was sent.
        self.passengers, self.sent = [], {}
        self.remember_defenders()
        self.base = self.choose_base()
        self.fleet = [c for c in self.contacts.values() if c["domain"] == "sea" and c["type"] != "transport"]
        self.fleet = [c for c in self.fleet if c["live"] or c["seen"] >= self.turn - 5]
        #: How many of our warships can attack each hex this turn.
        self.hunters = Counter(
            target["tile"] for u in self.navy if u["strength"] >= 50 for target in self.advisor.targets(u["id"])
        )

    # The map

    def neighbours(self, tile):
        row, column = divmod(tile, self.width)
        odd = row % 2
        steps = ((1, 0), (odd, 1), (odd - 1, 1), (-1, 0), (odd - 1, -1), (odd, -1))
        return [
            (row + dr) * self.width + column + dc
            for dc, dr in steps
            if 0 <= column + dc < self.width and 0 <= row + dr < self.height
        ]

    def distance(self, a, b):
        (ra, ca), (rb, cb) = divmod(a, self.width), divmod(b, self.width)
        dq, dr = ca - ra // 2 - cb + rb // 2, ra - rb
        return max(abs(dq), abs(dr), abs(dq + dr))

    def spread(self, starts, cost):
        """Return the cheapest cost from the starts to every hex that `cost` lets it enter."""
        best, heap = {}, sorted((starts[t] if isinstance(starts, dict) else 0, t) for t in starts)
        while heap:
            spent, tile = heappop(heap)
            if tile not in best:
                best[tile] = spent
                for there in self.around[tile]:
                    if there not in best and (step := cost(there)):
                        heappush(heap, (spent + step, there))
        return best

    def is_water(self, tile):
        return self.ground.get(tile, 2) & 7 < 2

    def land_cost(self, tile):
        if tile in self.ground:
            return 1 if self.ground[tile] & 8 else LAND_COST.get(self.ground[tile] & 7)

    def sea_cost(self, tile):
        if tile not in self.ground:
            return 2 if self.distance(tile, self.rival) > 4 else None
        return 1 if self.is_water(tile) or tile in self.cities else None

    def near(self, things, tile, radius):
        return [each for each in things if self.distance(each["tile"], tile) <= radius]

    def count(self, things, tile, radius):
        return len(self.near(things, tile, radius))

    def on(self, things, island):
        return [each for each in things if self.island.get(each["tile"]) == island]

    def power(self, things):
        """Return the fighting power of units or Contacts. Fresh Infantry has 11."""
        total = 0
        for each in things:
            kind = self.types[each["type"] or "infantry"]
            strength = each["strength"] if "strength" in each else 33 * (each["thirds"] or 3)
            total += (kind["attack"] + kind["defence"]) * strength
        return total // 200

    def remember_defenders(self):
        """Keep, for each foreign city, the enemy power last seen round it."""
        seen, sight = self.memory["seen"], set(self.view["knowledge"]["sight"])
        for tile in self.foreign:
            now = self.power(self.on(self.near(self.army, tile, 4), self.island[tile]))
            before = seen.get(str(tile), 0)
            seen[str(tile)] = max(now, before * 2 // 3 if tile in sight else before)

    def garrison(self, city):
        """Return the power that should stand round one of our cities overseas."""
        size = self.cities[city]["size"]
        if size == "metropolis":
            return min(5 * max(self.turn - 10, 0), 170)
        return max(self.turn - 25, 0) // 5 * STANDING[size]

    def need(self, city):
        """Return the power that it takes to capture a city."""
        if city not in self.known:
            return 30
        known = self.known[city]
        return NEUTRAL_NEED[known["size"]] + MARGIN * self.memory["seen"].get(str(city), 0) // 100

    # Orders

    def post(self, unit, posture, stance=None, then=None):
        """Give a unit a job, and switch off the Reflexes that would override it."""
        ids = [unit["id"]]
        self.busy.add(unit["id"])
        if stance and unit["stance"] not in (stance, None):
            self.orders.append({"kind": "set_stance", "units": ids, "stance": stance})
        if not unit["sanctions"]["muted"]:
            muted = ["contact", "under_fire", "cut_off", "in_reach", "worn"]
            self.orders.append(
                {"kind": "set_sanctions", "units": ids, "sanctions": {"muted": muted, "withdraw": 20}}
            )
        if unit["posture"] != posture or then or unit["stack"]:
            stack = [{"posture": job} for job in then or []]
            self.orders.append({"kind": "set_posture", "units": ids, "posture": posture, "stack": stack})

    def move(self, unit, tile, stance=None):
        self.post(unit, {"kind": "move", "waypoints": [tile]} if tile != unit["tile"] else None, stance)

    def take(self, unit, city):
        self.post(unit, {"kind": "take", "city": city}, "advance")

    def stand(self, unit, tile):
        self.post(unit, {"kind": "defend", "centre": tile, "radius": 1})

    def free(self, units):
        return [u for u in units if u["id"] not in self.busy and not u["routed"]]

    # The army

    def command_troops(self):
        self.take_homeland()
        self.guard()
        self.fight(self.free(self.troops))
        for island in sorted({self.island[u["tile"]] for u in self.troops}):
            self.campaign(island)

    def take_homeland(self):
        """Send the nearest unit to each empty claim, Cities first."""
        claims = [t for t in self.foreign if t in self.view["forces"]["homeland"]]
        claims = [t for t in claims if self.known[t]["owner"] == -1]
        walkers = [u for u in self.units if u["stance"] and not u["aboard"] and self.island.get(u["tile"]) == self.home]
        while claims and self.free(walkers):
            options = [
                (route["turns"] - 2 * (self.known[t]["size"] == "city"), route["cost"], t, u["id"], u)
                for u in self.free(walkers)
                for t in claims
                if (route := self.advisor.route(u["id"], t))
            ]
            if not options:
                break
            *_, city, _, unit = min(options)
            claims.remove(city)
            far = self.distance(unit["tile"], city) > 3
            self.post(unit, {"kind": "take", "city": city}, "march" if far else "advance")
        for unit in self.free(walkers):
            if unit["type"] == "scout":
                if unit["status"] == "explored" or unit["tile"] == self.capital and self.turn > 20:
                    self.stand(unit, self.capital)
                elif not unit["posture"]:
                    self.post(unit, {"kind": "explore"}, "advance")

    def guard(self):
        """Keep garrisons met, and put defenders in the cities that are threatened."""
        for tile, city in sorted(self.cities.items(), key=lambda item: -item[1]["population"]):
            local = self.on(self.free(self.troops), self.island[tile])
            foes = self.on(self.near(self.army, tile, 4), self.island[tile])
            wanted = min(3 if city["size"] == "metropolis" else 2, len(foes))
            if self.count(self.landers, tile, 5) or self.turn >= WARY_TURN and tile == self.capital:
                wanted = max(wanted, 1)
            if city["integration"] < 75:
                short = self.advisor.city(tile)["garrison_needed"] - 2 * self.militia[tile]
                wanted = max(wanted, min(3, (short + 1) // 2))
            local.sort(key=lambda u: self.distance(u["tile"], tile) + 2 * (u["type"] != "infantry"))
            for unit in self.near(local, tile, 5)[:wanted]:
                self.stand(unit, tile)

    def attacks(self, unit):
        """Yield each attack that a unit can make this turn, with its worth."""
        ranged, ashore = self.types[unit["type"]]["range"] > 1, bool(unit["stance"])
        for stance in [None] if not ashore else ["advance"] if ranged else ["advance", "assault"]:
            for target in self.advisor.targets(unit["id"], stance=stance):
                tile, enemy = target["tile"], self.contacts[target["contact"]]
                if ashore and self.known.get(tile, {}).get("owner") == -1:
                    continue
                origins = [o for o in target["origins"] if o == unit["tile"] or self.crowd[o] < 3]
                risks = sorted((self.risk(unit, o), o != unit["tile"], o) for o in origins)
                for risk, _, origin in risks[:3]:
                    found = self.advisor.odds(unit["id"], tile, origin=origin, stance=stance, quick=True)
                    if not found:
                        continue
                    both = (found["odds"], found["worst"] or found["odds"])
                    dealt = sum(o["defender_loss"]["mean"] for o in both)
                    taken = sum(o["attacker_loss"]["mean"] for o in both)
                    prized = enemy["type"] in ("artillery", "transport", "cadre")
                    worth = dealt * (15 if prized else 10) - taken * 11 - risk
                    worth += 60 * min(self.aimed[tile], 2) + 80 * (tile in self.known) - 25 * (stance == "assault")
                    if not ashore:
                        worth += 30 * min(self.hunters[tile] - 1, 3)
                    if worth > 0:
                        yield worth, origin, stance, tile, target["contact"]

    def risk(self, unit, tile):
        """Return how much it counts against an attack that it is made from a hex."""
        if tile in self.cities:
            return 0
        if unit["stance"]:
            odds = self.power(self.near(self.army, tile, 3)) - self.power(self.near(self.troops, tile, 3))
            exposed = self.count(self.army, tile, 1) * (60 if self.types[unit["type"]]["range"] > 1 else 10)
            return 6 * max(odds + 15, 0) + exposed + 100 * (self.advisor.supply(tile) == "isolated")
        odds = self.power(self.near(self.fleet, tile, 8)) - self.power(self.near(self.navy, tile, 6))
        return 20 + 14 * max(odds, 0)

    def fight(self, units):
        """Rest the worn, and give each other unit its best attack, if it has a good one."""
        for unit in sorted(units, key=lambda u: -self.types[u["type"]]["initiative"]):
            sheltered = unit["tile"] in self.cities and self.types[unit["type"]]["range"] > 1
            if unit["strength"] < 50 and not sheltered:
                if unit["stance"]:
                    self.withdraw(unit)
                continue
            best = max(self.attacks(unit), default=None)
            if not best:
                continue
            _, origin, stance, tile, contact = best
            self.aimed[tile] += 1
            job = {"kind": "hunt", "contact": contact}
            if tile in self.foreign and unit["stance"]:
                job = {"kind": "take", "city": tile}
            if origin == unit["tile"]:
                self.post(unit, job, stance)
            else:
                self.crowd[origin] += 1
                self.crowd[unit["tile"]] -= 1
                self.post(unit, {"kind": "move", "waypoints": [origin]}, stance, [job])

    def withdraw(self, unit):
        """Fall back on the nearest city of the island that has room."""
        here = unit["tile"]
        posts = [t for t in self.cities if self.island[t] == self.island[here] and (t == here or self.crowd[t] < 3)]
        post = min(posts, key=lambda t: self.distance(t, here), default=here)
        self.crowd[post] += post != here
        self.stand(unit, post)

    def man(self, unit, city):
        """Dig in at a city or on the hexes next to it, so that it cannot be flanked."""
        here, gun = unit["tile"], self.types[unit["type"]]["range"] > 1
        posts = [t for t in [city, *self.around[city]] if self.land_cost(t) in (1, 2, 3) and self.is_beach(t)]

        def cost(tile):
            others = self.crowd[tile] - (tile == here)
            cover = 4 if tile == city else {3: 1, 4: 2}.get(self.ground[tile] & 7, 0)
            exposed = 3 * self.count(self.army, tile, 1) * (gun and not others)
            return 30 * (others >= 3) + 2 * self.distance(here, tile) + 3 * (others == 2) - cover + exposed

        post = min(posts, key=cost, default=city)
        self.crowd[post] += post != here
        self.stand(unit, post)

    def campaign(self, island):
        """Send an island's free troops against invaders and foreign cities, and offer up the rest."""
        units = self.on(self.free(self.troops), island)
        foes = self.on(self.army, island)
        own = [t for t in self.cities if self.island[t] == island]
        goals = [(t, self.need(t)) for t in self.foreign if self.island[t] == island]
        if self.turn >= WARY_TURN and island != self.home and own and self.power(units) < 3 * self.turn:
            goals = [g for g in goals if min(self.distance(g[0], t) for t in own) <= 5]
        for tile in own:
            if raiders := self.near(foes, tile, 4):
                goals.append((tile, 2 * self.power(raiders)))
        while goals and units:
            goal, need = min(goals, key=lambda g: min(self.distance(u["tile"], g[0]) for u in units) - 5 * (g[0] in own))
            goals.remove((goal, need))
            units.sort(key=lambda u: self.distance(u["tile"], goal))
            helpers = self.near(self.troops, goal, 2)
            present = self.power(units + [u for u in helpers if u not in units])
            if goal not in own and present * 10 < need * (7 if self.known[goal]["owner"] == -1 else 10):
                continue
            if goal not in own and self.known[goal]["owner"] != -1:
                need *= 2
            while units and need > 0:
                unit = units.pop(0)
                need -= self.power([unit])
                if goal in own:
                    self.man(unit, goal)
                else:
                    close = self.distance(unit["tile"], goal) <= 2 and self.known[goal]["owner"] == -1
                    self.post(unit, {"kind": "take", "city": goal}, "assault" if close else "advance")
        reserve = 0
        if self.turn >= WARY_TURN - 6:
            reserve = 3 * max(self.turn - HOME_TURN, 0) if island == self.home else sum(map(self.garrison, own))
        if foes and own:
            reserve = FAR
        posted = Counter()
        for unit in sorted(units, key=lambda u: (self.types[u["type"]]["attack"], -u["id"])):
            if reserve > 0 and own:
                reserve -= self.power([unit])
                post = min(own, key=lambda t: self.distance(t, unit["tile"]) + 5 * posted[t] - STANDING[self.cities[t]["size"]])
                posted[post] += 1
                self.man(unit, post)
            else:
                self.passengers.append(unit)

    def command_cadres(self):
        """A Cadre governs the raw cities of its island, and then waits for a ship."""
        taken = set()
        cadres = [u for u in self.units if u["type"] == "cadre" and not u["aboard"]]
        for unit in sorted(cadres, key=lambda u: u["tile"] not in self.cities):
            here = unit["tile"]
            raw = [t for t, c in self.cities.items() if t not in taken and c["integration"] < (100 if t == here else 70)]
            local = [t for t in raw if self.island[t] == self.island[here]]
            abroad = [t for t in self.ungoverned() if self.cities[t]["size"] == "metropolis"]
            spoken_for = any(u["type"] == "cadre" and (u["aboard"] or u in self.passengers) for u in self.units)
            if abroad and not spoken_for and self.ships and not (here in raw and self.cities[here]["integration"] < 50):
                local = []
            if local:
                goal = min(local, key=lambda t: self.distance(t, here) - STANDING[self.cities[t]["size"]] * (1 + self.cities[t]["port"]) - 15 * (t == here))
                taken.add(goal)
                self.post(unit, {"kind": "govern", "city": goal})
            elif self.ungoverned():
                self.passengers.insert(0, unit)
            else:
                self.post(unit, {"kind": "govern", "city": None})

    def ungoverned(self):
        """Return the unsettled cities on islands that have no Cadre."""
        staffed = {self.island.get(u["tile"]) for u in self.units if u["type"] == "cadre" and not u["aboard"]}
        return [t for t, c in self.cities.items() if c["integration"] < 40 and self.island[t] not in staffed]

    # The fleet

    def chart(self, city):
        """Return the cost of walking to a city, and that of sailing, landing and walking."""
        if city not in self.charts:

            def step(tile):
                if tile not in self.ground:
                    return 3 if self.distance(tile, city) <= 1 else None
                return self.land_cost(tile)

            walk, starts = self.spread([city], step), {}
            for tile in sorted(walk):
                for water in self.around[tile]:
                    if self.sea_cost(water) and water not in self.cities:
                        if self.is_beach(tile) or water not in self.ground:
                            starts[water] = min(starts.get(water, FAR), 2 * walk[tile] + 1)
            if city in self.cities:
                starts[city] = 0
            self.charts[city] = walk, self.spread(starts, self.sea_cost)
        return self.charts[city]

    def is_beach(self, tile):
        held = tile in self.foreign or any(c["tile"] == tile and c["live"] for c in self.enemies)
        return not held and (tile not in self.ground or self.land_cost(tile) in (1, 2, 3))

    def wants(self):
        """Return the power that each city overseas still calls for, and its worth."""
        wants = {}
        rumoured = [r["capital"] for r in self.view["atlas"]["regions"] if r["capital"] not in self.known]
        for tile in self.foreign + rumoured:
            theirs = self.island.get(tile, -1) == self.island.get(self.rival)
            if theirs or self.distance(tile, self.rival) <= 6:
                continue
            island = self.island.get(tile, -1)
            there = self.power(u for u in self.on(self.near(self.troops, tile, 6), island) if u not in self.passengers)
            if tile in self.known:
                worth = sum(STANDING[self.known[t]["size"]] * (2 if t == tile else 1) for t in self.foreign if self.island[t] == island)
                need = self.need(tile) + 15 * (self.known[tile]["owner"] != -1)
            else:
                lean = self.distance(tile, self.rival) - self.distance(tile, self.capital)
                worth, need = 16 if abs(lean) <= 4 else 8 if lean > 0 else 2, 40
            if need > there and (island != self.home or self.turn > WARY_TURN):
                wants[tile] = need - there, worth, there == 0
        for tile, city in self.cities.items():
            island = self.island[tile]
            threat = self.power(self.on(self.army, island)) * 3 // 2
            if island != self.home:
                threat += self.garrison(tile)
            if (short := threat - self.power(self.on(self.troops, island))) > 0:
                worth = 30 if city["size"] == "metropolis" and self.turn >= WARY_TURN - 6 else STANDING[city["size"]]
                wants[tile] = short, worth * (2 if self.on(self.army, island) else 1), False
        return wants

    def destination(self, ship, load, wants, start):
        """Return the best city for a load, or None."""
        options, kept = [], self.memory["bound"].get(str(ship["id"]))
        afloat = self.power(u for units in self.cargo.values() for u in units if u not in load) + self.power(load)
        for tile, (short, worth, alone) in wants.items():
            if short <= 0 or alone and afloat * 10 < short * 7:
                continue
            if any(not u["aboard"] and self.island[u["tile"]] == self.island.get(tile) for u in load):
                continue
            far = self.chart(tile)[1].get(start, FAR)
            if far < FAR and self.power(load):
                options.append((worth * (1500 if tile == kept else 1000) // (far + 8), tile))
        if any(u["type"] == "cadre" for u in load):
            for tile in self.ungoverned():
                far = self.chart(tile)[1].get(start, FAR)
                options.append((2000 * STANDING[self.cities[tile]["size"]] ** 2 // (far + 8), tile))
        return max(options)[1] if options else None

    def steer(self, ship, way, caution):
        """Move a ship as far down a chart as it can, and keep it from enemy warships."""

        def cost(tile):
            danger = 0 if tile in self.cities else self.count(self.warships, tile, 7)
            danger = max(danger - self.count(self.navy, ship["tile"], 4), 0)
            crowded = tile not in self.cities and list(self.sent.values()).count(tile) >= 2
            return way.get(tile, FAR) + caution * danger + 3 * crowded, tile

        goal = min([ship["tile"], *self.advisor.reach(ship["id"])], key=cost)
        self.sent[ship["id"]] = goal
        self.move(ship, goal)
        return goal

    def shelter(self, ship):
        ports = [t for t, c in self.cities.items() if c["port"] and c["supply"] == "supplied"]
        self.steer(ship, self.spread(ports, self.sea_cost), 3)

    def command_transports(self):
        wants, bound = self.wants(), {}
        for ship in sorted(self.ships, key=lambda s: -len(self.cargo[s["id"]])):
            here, cargo = ship["tile"], self.cargo[ship["id"]]
            under_way = cargo and str(ship["id"]) in self.memory["bound"]
            if not cargo and ship["strength"] < 60:
                self.shelter(ship)
                continue
            party = [] if under_way else self.choose_party(ship, cargo, wants)
            goal = self.destination(ship, cargo + party, wants, here)
            if goal is None and cargo and not party:
                goal = min(self.cities, key=lambda t: self.chart(t)[1].get(here, FAR), default=None)
            if goal is None:
                if not cargo and self.turn < WARY_TURN and not self.count(self.warships, here, 8):
                    self.post(ship, {"kind": "explore"})
                else:
                    self.shelter(ship)
                continue
            if goal in wants:
                short, worth, _ = wants[goal]
                wants[goal] = short - self.power(cargo + party), worth, False
            if party:
                self.fetch(ship, party, goal)
            else:
                bound[str(ship["id"])] = goal
                self.deliver(ship, cargo, goal)
        self.memory["bound"] = bound
        for unit in self.free(self.passengers):
            ports = [t for t, c in self.cities.items() if c["port"] and self.island[t] == self.island[unit["tile"]]]
            if ports and unit["stance"]:
                goals = [t for t in wants if self.island.get(t) != self.home] or [self.rival]
                port = min(ports, key=lambda t: self.distance(t, unit["tile"]) + min(self.distance(t, g) for g in goals))
                self.post(unit, {"kind": "defend", "centre": port, "radius": 2})

    def choose_party(self, ship, cargo, wants):
        """Return the waiting units that a Transport should load next."""
        options = []
        waiting = self.free(self.passengers)
        for island in sorted({self.island[u["tile"]] for u in waiting}):
            units = self.near(self.on(waiting, island), ship["tile"], 5 if cargo else FAR)
            units.sort(key=lambda u: self.distance(u["tile"], ship["tile"]) - self.power([u]) // 8 - 12 * (u["type"] == "cadre") - 3 * (u["posture"] == {"kind": "embark", "ship": ship["id"]}))
            party = units[: 4 - len(cargo)]
            if party and self.destination(ship, cargo + party, wants, ship["tile"]) is not None:
                worth = self.power(party) + 120 * any(u["type"] == "cadre" for u in party)
                options.append((100 * worth // (self.distance(party[0]["tile"], ship["tile"]) + 6), island, party))
        return max(options)[2] if options else []

    def fetch(self, ship, party, goal):
        """Bring a Transport and its party to the quay from which they arrive soonest."""
        sea, onward = self.spread([ship["tile"]], self.sea_cost), self.chart(goal)[1]
        walks = [self.spread([u["tile"]], self.land_cost) for u in party]
        options = []
        for tile in walks[0]:
            if self.is_beach(tile):
                walk = max(5 * way[tile] // max(self.types[u["type"]]["move"], 3) for way, u in zip(walks, party))
                for water in [tile] if tile in self.cities else self.around[tile]:
                    if water in sea and water in self.ground and water in onward:
                        danger = 0 if water in self.cities else 1 + 3 * self.count(self.warships, water, 8)
                        options.append((3 * max(walk, sea[water]) + walk + 2 * (onward[water] + danger), tile, water))
        if not options:
            return self.shelter(ship)
        _, quay, water = min(options)
        there = self.steer(ship, self.spread([water], self.sea_cost), 2)
        for unit in party:
            if there == ship["tile"] and self.distance(there, water) <= 1 or self.distance(unit["tile"], ship["tile"]) <= 1:
                self.post(unit, {"kind": "embark", "ship": ship["id"]}, "advance" if self.army else "march")
            else:
                self.move(unit, quay, "march")
        for unit in self.cargo[ship["id"]]:
            self.post(unit, None)

    def deliver(self, ship, cargo, goal):
        """Sail for a city, and put the cargo ashore near it."""
        walk, way = self.chart(goal)

        def beaches(water, slack):
            shore = [t for t in [water, *self.around[water]] if t in walk and t in self.ground and self.is_beach(t)]
            return [t for t in shore if 2 * walk[t] <= way.get(water, FAR) + slack and self.crowd[t] < 3]

        here = ship["tile"]
        shore = now = beaches(here, 6 if self.count(self.warships, here, 6) else 2)
        if now:
            self.post(ship, None)
        else:
            shore = beaches(self.steer(ship, way, 2), 2)
        for unit in cargo:
            if not shore:
                self.post(unit, None)
                continue
            beach = min(shore, key=lambda t: (self.crowd[t] >= 3, walk[t], self.crowd[t]))
            self.crowd[beach] += bool(unit["stance"])
            # On March, slow troops act after their ship, and so land in the turn that it arrives.
            self.post(unit, {"kind": "move", "waypoints": [beach]}, "advance" if now else "march")

    def choose_base(self):
        """Return the port where the fleet lies: supplied, safe, and near the enemy's landings."""

        def worth(tile):
            besiegers = self.power(self.on(self.near(self.army, tile, 3), self.island[tile]))
            unsafe = besiegers > self.power(self.near(self.troops, tile, 1)) + 6 * self.militia[tile]
            score = 3 * self.count(self.landers, tile, 7) + STANDING[self.cities[tile]["size"]]
            score += 3 * (tile == self.memory.get("base")) - self.distance(tile, self.rival)
            return score - 40 * unsafe - 12 * (self.cities[tile]["supply"] != "supplied")

        ports = [t for t, c in self.cities.items() if c["port"]]
        self.memory["base"] = max(ports, key=worth, default=self.capital)
        return self.memory["base"]

    def command_warships(self):
        """Attack at good odds, cover loaded Transports, and otherwise lie in the port nearest the enemy."""
        self.fight(self.navy)
        wards = [s for s in self.ships if self.cargo[s["id"]] and s["id"] in self.sent and self.sent[s["id"]] not in self.cities]
        ports = [t for t, c in self.cities.items() if c["port"]]
        for ship in self.free(self.navy):
            close = self.near(wards, ship["tile"], 8)
            if ship["strength"] < 70 or not ports:
                self.shelter(ship)
            elif close:
                ward = min(close, key=lambda s: self.distance(s["tile"], ship["tile"]))
                wards.remove(ward)
                self.steer(ship, self.spread([self.sent[ward["id"]]], self.sea_cost), 0)
            else:
                self.steer(ship, self.spread([self.base], self.sea_cost), 2)

    def command_aircraft(self):
        """The Fighter explores at first, and later flies towards the rival from the fleet's base."""
        for unit in self.units:
            if unit["type"] == "fighter" and self.cities and self.turn >= WARY_TURN:
                if unit["strength"] < 70 or unit["tile"] != self.base:
                    self.move(unit, self.base)
                else:
                    ring = [t for t in self.advisor.within(unit["tile"], 8) if self.distance(t, unit["tile"]) >= 6]
                    ring.sort(key=lambda t: self.distance(t, self.rival))
                    centre = ring[(7 * self.turn + unit["id"]) % (len(ring) // 3 + 1)]
                    self.post(unit, {"kind": "recon", "centre": centre})
            elif unit["type"] == "fighter" and not unit["posture"] and self.cities:
                dark = {t: sum(n not in self.ground for n in self.advisor.within(t, 9)) for t in self.cities}
                base = max(dark, key=dark.get)
                if dark[base] > 6 and base != unit["tile"]:
                    self.post(unit, {"kind": "move", "waypoints": [base]}, then=[{"kind": "explore"}])
                else:
                    self.post(unit, {"kind": "explore"})

    # The cities

    def build(self):
        have = Counter(u["type"] for u in self.units)
        have += Counter(c["queue"][0] for c in self.cities.values() if c["queue"] and not c["repeat"])
        for tile, city in sorted(self.cities.items(), key=lambda item: -item[1]["population"]):
            if not city["queue"] or city["repeat"]:
                item = self.choose(tile, city, have)
                have[item] += 1
                self.orders.append({"kind": "set_queue", "city": tile, "queue": [item], "repeat": False})

    def choose(self, tile, city, have):
        """Return what a city should build next."""
        can, size = self.advisor.buildable(tile), city["size"]
        soldier = "artillery" if 3 * have["artillery"] < have["infantry"] - 8 else "infantry"
        if city["integration"] < 50 or self.on(self.near(self.army, tile, 4), self.island[tile]):
            return "infantry"
        ships = 1 if self.turn < 6 else 2 if have["destroyer"] < 5 else FLEET if have["destroyer"] < 10 else FLEET + 2
        if "transport" in can and have["transport"] < ships and (size != "town" or have["transport"]):
            return "transport"
        if have["infantry"] < FIRST_INFANTRY and self.turn < 12 and not (city["port"] and size == "city"):
            return "infantry"
        if tile == self.capital and city["industry"] == 1:
            return "industry"
        if "fighter" in can and not have["fighter"] and tile == self.capital:
            return "fighter"
        raw = sum(STANDING[c["size"]] for c in self.cities.values() if c["integration"] < 40)
        if "cadre" in can and have["cadre"] < CADRES and self.turn < 80 and (tile == self.capital or not city["port"]):
            if tile == self.capital and not have["cadre"] and self.turn < 25 or self.turn > 40 and raw > 7 * have["cadre"]:
                return "cadre"
        if city["port"]:
            if size != "town" and have["destroyer"] >= 10 + 2 * have["cruiser"] and self.turn < 90:
                if "cruiser" in can or "industry" in can:
                    return "cruiser" if "cruiser" in can else "industry"
            return "destroyer" if "destroyer" in can else "industry" if "industry" in can else soldier
        if self.view["forces"]["manpower"] < 50:
            return "industry" if "industry" in can and self.turn < 80 else "armour"
        return soldier
