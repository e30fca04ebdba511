"""A bot for wars across the sea, which wins with massed Bombers and builds no warships.

Infantry takes the Homeland and the neutral cities of its own island, while the capital and the
Cities raise their Industry. From then on they build Bombers almost without pause. One Fighter looks
for cities. Each turn, enough Bombers are sent at each target to destroy it: Transports and invaders
first, then guns, Flak and warships. Hurt Bombers rest, and all leave a base that might be captured.

Two or three Transports land spare troops at one overseas city at a time, and Cadres settle the
conquests. The rival's home island is left alone until the air force is large. The aim is a lead in
Standing that grows until it wins by Dominion or the rival concedes.
"""

from collections import Counter

from everylastcity import Advisor

#: What a unit is worth in a fight on land. Infantry is 10.
POWER = {"militia": 5, "scout": 2, "infantry": 10, "marines": 11, "paratroops": 10, "artillery": 11,
         "mechanised": 18, "armour": 26, "heavy_armour": 42, "rocket_artillery": 18,
         "partisan": 6, "engineer": 6, "flak": 3}
#: The power that is sent against a neutral city.
NEUTRAL_NEED = {"town": 20, "city": 30, "metropolis": 40}
#: The least power that lands on an island where the rival has a city, and on its home island.
COLONY_NEED, HOMELAND_NEED = 38, 75
#: A unit goes to repair below HURT, and comes back at FIT.
HURT, FIT = 50, 80
#: How much a type is worth bombing. Anything else is 40.
BOMB_VALUE = {"transport": 75, "destroyer": 50, "submarine": 60, "cruiser": 42, "battleship": 30,
              "artillery": 55, "flak": 60, "cadre": 60, "scout": 30}
#: Nobody lands on the rival's home island with fewer Bombers than this.
BOMBERS_TO_INVADE = 18
#: Stands for a distance that is out of reach.
FAR = 99


def plan(view, memory):
    turn = Turn(view, memory or {})
    turn.scout()
    turn.attack()
    turn.march()
    turn.govern()
    turn.sail()
    turn.fly()
    turn.build()
    return turn.orders, turn.memory


def job(unit):
    return unit["posture"]["kind"] if unit["posture"] else None


def power(unit):
    return POWER.get(unit["type"], 0) * unit["strength"] // 100


class Turn:
    """One turn's planning. Each step adds the units that it has used to `busy`."""

    def __init__(self, view, memory):
        self.view, self.memory, self.advisor = view, memory, Advisor(view)
        self.distance = self.advisor.distance
        self.now, self.types = view["turn"], view["rules"]["units"]
        self.orders, self.busy, self.islands = [], set(), {}
        forces = view["forces"]
        self.units = sorted(forces["units"].values(), key=lambda u: u["id"])
        self.cities = {c["tile"]: c for c in forces["cities"].values()}
        self.homeland = forces["homeland"]
        self.capital = self.homeland[0]
        capitals = next(g["places"] for g in view["goals"] if g["track"] == "capitals")
        self.rival_capital = next(t for t in capitals if t != self.capital)
        self.known = {int(t): c for t, c in view["knowledge"]["cities"].items()}
        self.foreign = sorted(t for t in self.known if t not in self.cities)
        self.contacts = {c["id"]: c for c in view["knowledge"]["contacts"].values()}
        rivals = [c for _, c in sorted(self.contacts.items()) if c["owner"] != -1]
        self.enemies = [c for c in rivals if c["domain"] == "land"]
        self.enemy_ships = [c for c in rivals if c["domain"] == "sea" and c["live"]]
        able = [u for u in self.units if not u["routed"]]
        self.troops = [u for u in able if u["stance"] and u["type"] != "scout"]
        self.transports = [u for u in able if u["type"] == "transport"]
        self.home = self.island(self.capital)
        self.berths_wanted, self.searched = 0, []

    # Helpers

    def island(self, tile):
        """Name the explored land that a hex is joined to, by its lowest hex."""
        if tile not in self.islands:
            joined = self.advisor.connected(tile) or [tile]
            self.islands.update(dict.fromkeys(joined, min(joined)))
        return self.islands[tile]

    def post(self, unit, posture, then=None):
        """Give a job, unless the unit has it already."""
        self.busy.add(unit["id"])
        if unit["posture"] != posture or then:
            order = {"kind": "set_posture", "units": [unit["id"]], "posture": posture}
            if then:
                order["stack"] = [{"posture": then}]
            self.orders.append(order)

    def stance(self, unit, stance):
        if unit["stance"] and unit["stance"] != stance:
            self.orders.append({"kind": "set_stance", "units": [unit["id"]], "stance": stance})

    def danger(self, tile, radius, age=3):
        """Add up the enemy's power that was lately seen near a hex."""
        return sum(POWER.get(c["type"] or "infantry", 0) for c in self.enemies
                   if self.distance(c["tile"], tile) <= radius
                   and (c["live"] or self.now - c["seen"] <= age))

    def nearest(self, tile, tiles):
        return min(tiles, key=lambda t: (self.distance(tile, t), t), default=None)

    def unseen_cities(self):
        """Every Region's capital is a city, and is public before it is seen."""
        return [r["capital"] for r in self.view["atlas"]["regions"] if r["capital"] not in self.known]

    # Steps

    def scout(self):
        """Switch off the Reflexes that halt a move, and use the Scout to claim and explore."""
        for unit in self.units:
            if unit["type"] not in ("militia", "cadre", "depot") and not unit["sanctions"]["muted"]:
                self.orders.append({"kind": "set_sanctions", "units": [unit["id"]],
                                    "sanctions": {"muted": ["contact", "under_fire"]}})
        empty = [t for t in self.homeland if t in self.foreign and self.known[t]["owner"] == -1]
        taken = [u["posture"]["city"] for u in self.units if job(u) == "take"]
        scouts = [u for u in self.units if u["type"] == "scout"]
        for unit in (self.troops + scouts if self.now < 8 else scouts):
            if job(unit) == "take" and unit["posture"]["city"] in empty:
                self.busy.add(unit["id"])
            elif left := [t for t in empty if t not in taken]:
                def delay(tile):
                    route = self.advisor.route(unit["id"], tile)
                    turns = route["turns"] if route else FAR
                    return 2 * turns - 3 * (self.known[tile]["size"] == "city"), tile
                taken.append(min(left, key=delay))
                self.post(unit, {"kind": "take", "city": taken[-1]})
            elif unit in scouts and not unit["posture"]:
                if unit["status"] == "explored":
                    self.post(unit, {"kind": "defend", "centre": self.capital, "radius": 1})
                else:
                    self.post(unit, {"kind": "explore"})

    def attack(self):
        """Rest the hurt. Then hand out attacks, favouring hexes that are already under attack."""
        advisor, choices = self.advisor, {}
        crowd = Counter(u["tile"] for u in self.troops if not u["aboard"])
        for unit in self.troops:
            if unit["aboard"] or unit["id"] in self.busy:
                continue
            if unit["strength"] < (FIT if job(unit) == "refit" else HURT):
                self.stance(unit, "advance")
                self.post(unit, {"kind": "refit"})
                continue
            kind, here = self.types[unit["type"]], unit["tile"]
            ranged = kind["range"] > 1
            stance = "advance" if ranged else "assault"
            for target in advisor.targets(unit["id"], stance=stance):
                tile, contact = target["tile"], self.contacts[target["contact"]]
                if contact["owner"] == -1 and job(unit) == "invade":
                    continue
                origins = sorted(target["origins"], key=lambda o: (o != here, self.distance(o, here), o))
                for origin in origins[:1 if ranged else 3]:
                    found = advisor.odds(unit["id"], tile, origin=origin, stance=stance, quick=True)
                    if not found:
                        continue
                    odds = found["worst"] or found["odds"]
                    dealt, lost = odds["defender_loss"]["mean"], odds["attacker_loss"]["mean"]
                    gain = dealt - lost + 4 * (tile in self.foreign) + (origin == here)
                    gain += 6 * (contact["type"] in ("transport", "artillery"))
                    gain += 8 * (contact["domain"] == "sea" and ranged)
                    gain += 3 * (3 - (contact["thirds"] or 3))
                    if here == self.capital or here == self.rival_capital:
                        if crowd[here] == 1 and not ranged:
                            continue
                    choices.setdefault(unit["id"], []).append((gain, tile, origin, contact["id"], stance))
        by_id = {u["id"]: u for u in self.units}
        able = Counter(t for options in choices.values() for t in {o[1] for o in options})
        defenders = Counter(c["tile"] for c in self.contacts.values() if c["live"])
        hits = Counter()
        while choices:
            best = None
            for number, options in choices.items():
                for gain, tile, origin, contact, stance in options:
                    if origin != by_id[number]["tile"] and crowd[origin] >= 3:
                        continue
                    score = gain + 5 * min(hits[tile], 3) + 2 * min(able[tile] - 1, 3)
                    score -= 12 * (hits[tile] >= 3 * defenders[tile])
                    if best is None or score > best[0]:
                        best = score, number, tile, origin, contact, stance
            if not best or best[0] <= 2:
                break
            _, number, tile, origin, contact, stance = best
            unit = by_id[number]
            del choices[number]
            hits[tile] += 1
            self.stance(unit, stance)
            strike = {"kind": "hunt", "contact": contact}
            if tile in self.foreign:
                strike = {"kind": "take", "city": tile}
            if origin != unit["tile"] and self.types[unit["type"]]["range"] == 1:
                crowd[origin] += 1
                crowd[unit["tile"]] -= 1
                self.post(unit, {"kind": "move", "waypoints": [origin]}, strike)
            else:
                self.post(unit, strike)

    def march(self):
        """Hold conquests, meet invaders, take what can be walked to, and ship the rest."""
        free = [u for u in self.troops if u["id"] not in self.busy and not u["aboard"]]
        fighting = [u for u in self.troops if u["id"] in self.busy and job(u) != "refit"]

        def draw(tile, need, recall=False):
            """Take the nearest free troops on the same island until they make up the need."""
            party = []
            for unit in sorted(free, key=lambda u: (self.distance(u["tile"], tile), u["id"])):
                if need > 0 and self.island(unit["tile"]) == self.island(tile):
                    if recall or job(unit) != "invade":
                        party.append(unit)
                        need -= power(unit)
            return party, need <= 0

        def send(party, posture):
            for unit in party:
                free.remove(unit)
                if posture["kind"] == "take" or unit["stance"] == "assault":
                    self.stance(unit, "advance")
                self.post(unit, posture)

        for tile, city in sorted(self.cities.items()):
            if city["integration"] < 75:
                report = self.advisor.city(tile)
                militia = sum(u["type"] == "militia" and u["tile"] == tile for u in self.units)
                short = report["garrison_needed"] - 2 * militia
                near = [u for u in free if self.island(u["tile"]) == self.island(tile)
                        and self.distance(u["tile"], tile) <= 4]
                near.sort(key=lambda u: self.distance(u["tile"], tile) + 4 * (u["type"] != "infantry"))
                if city["unrest"] >= 65 or tile == self.rival_capital:
                    send(near[:(short + 1) // 2 if short > 0 else 0], {"kind": "defend", "centre": tile, "radius": 0})
        if self.rival_capital in self.cities:
            send(draw(self.rival_capital, 200)[0], {"kind": "defend", "centre": self.rival_capital, "radius": 3})
        for tile in sorted(self.cities, key=lambda t: (t != self.capital, t)):
            raiders = [c for c in self.enemies if c["live"] and c["tile"] not in self.foreign
                       and self.island(c["tile"]) == self.island(tile)
                       and self.nearest(c["tile"], self.cities) == tile
                       and self.distance(c["tile"], tile) <= (7 if self.island(tile) == self.home else 3)]
            if raiders:
                party, _ = draw(tile, 25 * len(raiders), recall=self.island(tile) == self.home)
                send(party[:1], {"kind": "defend", "centre": tile, "radius": 1})
                prey = min(raiders, key=lambda c: self.distance(c["tile"], tile))
                send(party[1:], {"kind": "hunt", "contact": prey["id"]})
        if self.now > 25 and self.capital in self.cities:
            send(draw(self.capital, 1)[0] if not any(u["type"] == "militia" and u["tile"] == self.capital
                 for u in self.units) else [], {"kind": "defend", "centre": self.capital, "radius": 1})

        # Cities on foot: a party for each neutral one, and everybody for the rival's nearest.
        def remoteness(tile):
            near = [self.distance(u["tile"], tile) for u in self.troops
                    if not u["aboard"] and self.island(u["tile"]) == self.island(tile)]
            bonus = 3 * (tile == self.rival_capital) + 9 * (tile == self.capital) + (self.known[tile]["size"] != "town")
            return sum(near) // len(near) - bonus if near else FAR, tile

        for tile in sorted(self.foreign, key=remoteness):
            city = self.known[tile]
            engaged = sum(power(u) for u in fighting if self.distance(u["tile"], tile) <= 3)
            if city["owner"] == -1:
                if tile in self.homeland and self.now < 8:
                    continue
                party, _ = draw(tile, NEUTRAL_NEED[city["size"]] + self.danger(tile, 3) - engaged)
            else:
                party, _ = draw(tile, 9999)
                if sum(map(power, party)) + engaged < self.danger(tile, 2):
                    continue
            send(party, {"kind": "take", "city": tile})
        for unit in list(free):
            here = self.island(unit["tile"])
            if here != self.home and any(self.island(t) == here for t in self.foreign):
                refuge = self.nearest(unit["tile"], [t for t in self.cities if self.island(t) == here])
                send([unit], {"kind": "defend", "centre": refuge or unit["tile"], "radius": 2})
        # An overseas Metropolis keeps a guard.
        for tile, city in sorted(self.cities.items()):
            if self.island(tile) != self.home and city["size"] == "metropolis":
                send(draw(tile, 20)[0], {"kind": "defend", "centre": tile, "radius": 1})
        self.cross([u for u in free if job(u) != "invade"])

    def cross(self, spare):
        """Keep one landing going, and add the spare troops to it."""
        crossing = [u for u in self.troops if job(u) == "invade"]
        landing = self.memory.get("landing")
        aboard = [u for u in self.troops if u["aboard"]]
        if landing and (not crossing or landing["goal"] in self.cities or self.now > landing["until"]):
            landing = None
            spare = spare + [u for u in crossing if u["id"] not in self.busy and not u["aboard"]]
            crossing = []
        spare = spare + [u for u in aboard if not landing or job(u) != "invade"]
        strength = sum(map(power, spare))
        if not landing and spare:
            ashore = [u for u in self.troops if not u["aboard"] and u not in spare]
            options = []
            for tile in self.foreign:
                city, isle = self.known[tile], self.island(tile)
                if isle == self.home:
                    continue
                there = sum(power(u) for u in ashore if self.island(u["tile"]) == isle)
                need = NEUTRAL_NEED[city["size"]]
                if city["owner"] != -1:
                    need = COLONY_NEED
                mainland = isle == self.island(self.rival_capital) or self.distance(tile, self.rival_capital) <= 6
                if mainland:
                    if sum(u["type"] == "bomber" for u in self.units) < BOMBERS_TO_INVADE:
                        continue
                    need = HOMELAND_NEED
                need = max(need, self.danger(tile, 4, 4))
                if city["owner"] == -1 and there >= need:
                    continue
                if strength + there >= need:
                    way = sum(self.distance(u["tile"], tile) for u in spare) // len(spare)
                    worth = {"town": 0, "city": 4, "metropolis": 9}[city["size"]]
                    options.append((way - worth + need // 12 - 6 * (there > 0), tile, need))
            for _, tile, need in sorted(options)[:3]:
                movers = [u for u in spare if u["aboard"] or self.island(u["tile"]) != self.island(tile)]
                movers.sort(key=lambda u: (not u["aboard"], self.distance(u["tile"], tile)))
                if not movers:
                    continue
                proposal = self.advisor.propose([u["id"] for u in movers], tile)
                if proposal["posture"] and proposal["posture"]["kind"] == "invade":
                    landing = {"goal": tile, "posture": proposal["posture"], "until": self.now + 22, "need": need}
                    break
        self.memory["landing"] = landing
        berths = 4 * max(1, len(self.transports))
        self.berths_wanted = len(spare) + len(crossing)
        spare.sort(key=lambda u: (not u["aboard"], -power(u), u["id"]))
        for unit in spare:
            room = landing and (unit["aboard"] or len(crossing) < berths)
            if room and (unit["aboard"] or self.island(unit["tile"]) != self.island(landing["goal"])):
                if unit["aboard"] or not any(u["aboard"] for u in crossing) or self.now + 19 < landing["until"]:
                    self.stance(unit, "advance")
                    self.post(unit, landing["posture"], {"kind": "take", "city": landing["goal"]})
                    crossing.append(unit)
                    continue
            if not unit["aboard"]:
                ports = [t for t, c in self.cities.items() if c["port"] and self.island(t) == self.island(unit["tile"])]
                port = self.nearest(self.rival_capital, ports) or unit["tile"]
                if unit["stance"] == "assault":
                    self.stance(unit, "advance")
                self.post(unit, {"kind": "defend", "centre": port, "radius": 2})

    def govern(self):
        """Ship a Cadre with nothing to do to the biggest raw city overseas."""
        for unit in self.units:
            if unit["type"] != "cadre" or unit["aboard"] and job(unit) == "invade":
                continue
            if unit["status"] == "no_work" or not unit["posture"]:
                governed = [self.island(u["tile"]) for u in self.units if u["type"] == "cadre" and not u["aboard"]]
                raw = [t for t, c in self.cities.items() if c["integration"] < 45
                       and self.island(t) not in governed and not self.danger(t, 3)]
                if raw:
                    tile = max(raw, key=lambda t: (self.cities[t]["population"], t))
                    posture = self.advisor.propose([unit["id"]], tile)["posture"]
                    if posture and posture["kind"] == "invade":
                        self.post(unit, posture, {"kind": "govern", "city": tile})
                        continue
                self.post(unit, {"kind": "govern"})

    def sail(self):
        """Explore with the first Transport, and bring idle ones home. Landings call them as needed."""
        waiting = any(job(u) == "invade" for u in self.units if u not in self.transports)
        loaded = {u["aboard"] for u in self.units}
        for ship in self.transports:
            if job(ship) == "explore" and (waiting or self.now > 24):
                self.post(ship, None)
            elif not ship["posture"] and not waiting and ship["id"] not in loaded:
                if self.now <= 24 and ship is self.transports[0] and ship["status"] != "explored":
                    self.post(ship, {"kind": "explore"})
                elif ship["tile"] not in self.cities:
                    ports = [t for t, c in self.cities.items() if c["port"] and self.island(t) == self.home]
                    if ports:
                        self.post(ship, {"kind": "move", "waypoints": [self.nearest(self.rival_capital, ports)]})

    def air_targets(self):
        """List what is worth bombing, as (value, hex, Contact or None, Bombers needed)."""
        landing = self.memory.get("landing")
        fronts = [u["tile"] for u in self.troops if not u["aboard"] and job(u) in ("take", "hunt")]
        fronts += [landing["goal"]] if landing else []
        targets = []
        for contact in self.contacts.values():
            tile, age = contact["tile"], 0 if contact["live"] else self.now - contact["seen"]
            if contact["domain"] == "air" or age > 2:
                continue
            front = any(self.distance(tile, t) <= 3 for t in fronts)
            if contact["owner"] == -1 or contact["type"] == "militia":
                if not any(self.distance(tile, u["tile"]) <= 3 for u in self.troops):
                    continue
                value, hits = 30, 2
            else:
                value = BOMB_VALUE.get(contact["type"], 40)
                thirds = contact["thirds"] or 3
                defence = self.types[contact["type"] or "infantry"]["defence"]
                hits = 1 + thirds * (defence + 24) // 17
                value += 12 * (3 - thirds) - 20 * (tile in self.foreign) + 20 * front
                city = self.nearest(tile, self.cities)
                if city is not None and self.distance(tile, city) <= 4:
                    ashore = contact["domain"] == "land" and self.island(tile) == self.island(city)
                    value += (50 if ashore else 25) - 5 * self.distance(tile, city) + 10 * (city in self.homeland)
            if not contact["live"]:
                value -= 15 + 10 * age
            targets.append((value, tile, contact["id"] if contact["live"] else None, hits))
        for tile in self.foreign:
            if self.known[tile]["owner"] != -1:
                targets.append((10 + 25 * (tile in fronts), tile, None, 8))
        return sorted(targets, key=lambda t: (-t[0], t[1], t[2] or 0))

    def fly(self):
        """Send enough Bombers at each target to destroy it, and base them as far forward as is safe."""
        guards = Counter()
        for unit in self.units:
            if not unit["aboard"] and (unit["stance"] or unit["type"] == "militia"):
                guards[unit["tile"]] += 1
        bases = []
        for tile, city in sorted(self.cities.items()):
            near = sum(self.distance(c["tile"], tile) <= 3 and c["live"] for c in self.enemies)
            ships = sum(self.distance(c["tile"], tile) <= 2 and c["type"] == "transport" for c in self.enemy_ships)
            exposed = not guards[tile] and (tile not in self.homeland or self.danger(tile, 4))
            if self.island(tile) == self.island(self.rival_capital):
                exposed = exposed or self.danger(tile, 5) > 10 * guards[tile]
            if near + 2 * ships <= guards[tile] // 2 and city["unrest"] < 85 and not exposed:
                bases.append(tile)
        bases = bases or sorted(self.cities)
        if not bases:
            return
        targets, ready = self.air_targets(), []
        for unit in self.units:
            if self.types[unit["type"]]["gait"] != "air":
                continue
            if unit["tile"] not in bases:
                self.post(unit, {"kind": "move", "waypoints": [self.nearest(unit["tile"], bases)]})
            elif unit["strength"] < 60 or unit["disorder"] >= 40:
                supplied = [t for t in bases if self.advisor.supply(t) == "supplied"]
                if unit["tile"] in supplied or not supplied:
                    self.post(unit, None)
                else:
                    self.post(unit, {"kind": "move", "waypoints": [self.nearest(unit["tile"], supplied)]})
            elif unit["type"] == "fighter":
                self.patrol(unit, bases)
            else:
                ready.append(unit)
        radius = self.types["bomber"]["radius"]
        for value, tile, contact, hits in targets * 2:
            near = [u for u in ready if self.distance(u["tile"], tile) <= radius]
            strike = {"kind": "strike", "centre": tile}
            for unit in near[:hits]:
                ready.remove(unit)
                if contact is None:
                    self.post(unit, strike)
                else:
                    self.post(unit, {"kind": "hunt", "contact": contact}, strike)
            base = self.nearest(tile, bases)
            if value >= 70 and self.distance(base, tile) <= radius:
                far = [u for u in ready if self.distance(u["tile"], tile) > radius]
                for unit in far[:max(0, hits - len(near))]:
                    ready.remove(unit)
                    self.post(unit, {"kind": "move", "waypoints": [base]})
        aim = targets[0][1] if targets else self.rival_capital
        for unit in ready:
            base = self.nearest(aim, bases)
            if base != unit["tile"]:
                self.post(unit, {"kind": "move", "waypoints": [base]})
            else:
                self.post(unit, {"kind": "strike", "centre": self.stalest(unit, radius)})

    def stalest(self, unit, radius):
        """Return a hex in range that has long gone unseen, toward the rival and away from other searches."""
        knowledge = self.view["knowledge"]
        unseen = self.unseen_cities()

        def interest(tile):
            ring = [tile, *self.advisor.neighbours(tile)]
            age = sum(min(8, self.now - knowledge["seen"].get(str(t), self.now))
                      if str(t) in knowledge["ground"] else 16 for t in ring)
            age += 40 * any(self.distance(tile, t) <= 2 for t in unseen)
            age -= 80 * any(self.distance(tile, t) <= 3 for t in self.searched)
            return age - 2 * self.distance(tile, self.rival_capital), tile

        tile = max((t for t in self.advisor.within(unit["tile"], radius)
                    if self.distance(t, unit["tile"]) >= radius - 1), key=interest)
        self.searched.append(tile)
        return tile

    def patrol(self, unit, bases):
        """A Fighter looks for cities, from each base in turn."""
        base = bases[(self.now // 4 + unit["id"]) % len(bases)]
        if self.now % 4 == 0 and base != unit["tile"]:
            self.post(unit, {"kind": "move", "waypoints": [base]})
        else:
            self.post(unit, {"kind": "recon", "centre": self.stalest(unit, self.types["fighter"]["radius"])})

    def build(self):
        """Give each city that has finished its last item a new one."""
        have = Counter(u["type"] for u in self.units)
        have.update(c["queue"][0] for c in self.cities.values() if c["queue"] and not c["repeat"])
        for tile, city in sorted(self.cities.items(), key=lambda e: (-e[1]["population"], e[0])):
            if not city["queue"] or city["repeat"]:
                item = self.choose(city, have)
                have[item] += 1
                self.orders.append({"kind": "set_queue", "city": tile, "queue": [item]})

    def choose(self, city, have):
        """Return what a city builds next. `have` counts what exists or is being built."""
        tile, level = city["tile"], city["industry"]
        can = self.advisor.buildable(tile)
        militia = sum(u["type"] == "militia" and u["tile"] == tile for u in self.units)
        raw = sum(c["integration"] < 45 for c in self.cities.values())
        grow = "industry" in can and self.now < 65
        if self.danger(tile, 2, 0) > 10 or city["integration"] < 50:
            return "infantry"
        if tile == self.capital:
            if level == 2 and not have["fighter"]:
                return "fighter"
            if grow:
                return "industry"
            if not militia and have["bomber"] > 3:
                return "militia"
            if have["bomber"] >= 14 + 4 * have["heavy_armour"] and "heavy_armour" in can:
                return "heavy_armour"
            return "bomber" if "bomber" in can else "infantry"
        if "transport" in can and (not have["transport"] and self.now > 4
                                   or have["transport"] < 2 + self.now // 40 and 4 * have["transport"] + 1 < self.berths_wanted):
            return "transport"
        if have["infantry"] < 5 or self.now > 30 and have["infantry"] < 8:
            return "infantry"
        if city["size"] == "town":
            if not militia and self.now > 25 and "militia" in can:
                return "militia"
            return "infantry"
        if "cadre" in can and raw >= 2 + 2 * have["cadre"] and have["cadre"] < 1 + (self.now > 35):
            return "cadre"
        if grow and level < 3:
            return "industry"
        if not militia and self.now > 35:
            return "militia"
        return "bomber" if "bomber" in can else "infantry"
