"""Marches on the rival's capital with everything, and holds it for the Capitals Track.

It never invests. While the rival raises Industry, every city builds Infantry and a few guns, and
Depots carry supply along the road. The army gathers short of the capital, and then attacks. Neutral
cities are passed by, and the rival's are taken on the way. A local search picks a hex and a target
for every unit, so as to get the most from simulated attacks, less the harm of the enemy's reply.
All values are in Works. It builds no ships.
"""

from collections import Counter, defaultdict
from heapq import heappop, heappush

from everylastcity import Advisor

TERRAINS = ("ocean", "shallows", "plains", "forest", "hills", "marsh", "mountains")
CITY_VALUE = {"town": 70, "city": 110, "metropolis": 170}
WALLS = {"town": 1.25, "city": 1.5, "metropolis": 1.75}
MILITIA = {"town": 1, "city": 2, "metropolis": 3}
GARRISON = {"town": 2, "city": 4, "metropolis": 6}
SUPPLY = {"supplied": 1.0, "extended": 0.875, "isolated": 0.75}
BREAKS_AT = {"advance": 50, "assault": 60, "hold": 70, "march": 50, "screen": 25}
MUTED = ["contact", "under_fire", "worn", "cut_off", "empty_city"]
FAR = 99

CAUTION = 0.8  # The weight of the enemy's reply against our own attacks.
FOCUS = 1.5  # An enemy that can hit n of our hexes counts FOCUS / n against each.
PULL = 2.1  # The worth of one step toward a unit's goal.
WOUNDED, FIT = 60, 85  # A unit goes to repair below the first strength, until it has the second.
GUNS = 0.35  # Guns for each Infantry, while there is Manpower.
LAUNCH, STAGE = 17, 9  # Until this turn, the army keeps this many hexes from the rival's capital.
SIEGE = 0.22  # The worth of a point of disorder on the defenders of a city that can be stormed.
RING = 5  # The worth of each hex that closes the ring round such a city.


def plan(view, memory):
    turn = Turn(view, memory or {"goals": {}, "resting": []})
    turn.choose_goals()
    turn.search()
    turn.give_orders()
    turn.lead_supply()
    turn.build()
    return turn.orders, turn.memory


def worth(strength):
    """Return the part of its price that a unit is worth. Light wounds are repaired for free."""
    if strength <= 0:
        return 0.0
    lost = 1 - strength / 100
    return 1 - 0.4 * lost - 0.45 * lost * lost


def vigour(strength, disorder):
    return max(strength, 0) * (200 - min(disorder, 100)) / 20000


class Piece:
    """A unit of either side, with the figures that a fight needs."""

    def __init__(self, number, name, kind, tile, state):
        self.id, self.name, self.tile, self.state = number, name, tile, state
        self.strength, self.disorder = state["strength"], state.get("disorder", 0)
        self.stance, self.dug_in = state.get("stance"), state.get("dug_in", False)
        self.routed = state.get("routed", False)
        clashes = state.get("clashes", 0)
        grade = 1 + 0.1 * ((clashes >= 2) + (clashes >= 6) + (clashes >= 14))
        quality = grade * SUPPLY[state.get("supply") or "supplied"]
        self.attack, self.defence = kind["attack"] * quality, kind["defence"] * quality
        self.range, self.move, self.gait = kind["range"], kind["move"], kind["gait"]
        self.initiative = kind["initiative"] + (clashes >= 6) - self.disorder // 25
        self.price = kind["works"] + kind["manpower"] / 2
        self.gun, self.tank = self.range > 1, "open_ground" in kind["abilities"]
        self.scout, self.fixed = "recon" in kind["abilities"], self.gait == "fixed"
        self.force = (20 if self.fixed else kind["works"]) * self.strength / 100
        self.sure, self.rival, self.age, self.care = 1.0, False, 0, 1.0


class Turn:
    def __init__(self, view, memory):
        self.view, self.memory, self.advisor = view, memory, Advisor(view)
        self.now, self.types, self.orders = view["turn"], view["rules"]["units"], []
        self.width, self.seat = view["atlas"]["width"], view["seat"]
        self.ground = {int(t): g for t, g in view["knowledge"]["ground"].items()}
        self.known = {int(t): c for t, c in view["knowledge"]["cities"].items()}
        self.cities = {c["tile"]: c for c in view["forces"]["cities"].values()}
        self.claims = view["forces"]["claims"]
        self.units = sorted(view["forces"]["units"].values(), key=lambda u: u["id"])
        self.capitals = next((g["places"] for g in view["goals"] if g["track"] == "capitals"), [])
        self.edges, self.fields, self.discs, self.covers, self.supplies = {}, {}, {}, {}, {}
        self.army, self.fixed = [], defaultdict(list)
        for unit in self.units:
            kind = self.types[unit["type"]]
            piece = Piece(unit["id"], unit["type"], kind, unit["tile"], unit)
            if piece.fixed or (unit["stance"] and piece.routed):
                self.fixed[piece.tile].append(piece)
            elif unit["stance"]:
                self.army.append(piece)
        self.read_enemies()
        self.home = view["forces"]["homeland"][0]
        others = [t for t in self.capitals or self.known if t != self.home]
        self.prize = min(others, key=lambda t: (t in self.cities, self.distance(self.home, t), t))
        self.depots = [u["tile"] for u in self.units if u["emplaced"]]
        was = memory.get("resting", [])
        memory["resting"] = [p.id for p in self.army if p.strength < (FIT if p.id in was else WOUNDED)]
        self.resting = set(memory["resting"])
        land = [t for t, g in sorted(self.ground.items()) if g & 7 > 1]
        #: How far each hex lies beyond supply.
        self.depth = self.spread([t for t in land if self.supply(t) == "supplied"], {})
        self.survey_roads()

    def read_enemies(self):
        self.enemies, self.stacks = [], defaultdict(list)
        for contact in sorted(self.view["knowledge"]["contacts"].values(), key=lambda c: c["id"]):
            if contact["domain"] != "land":
                continue
            tile, name = contact["tile"], contact["type"]
            name = name or ("militia" if tile in self.known else "infantry")
            kind = self.types[name]
            if not kind["defence"]:
                continue
            state = contact["detail"] or {"strength": (100, 25, 52, 95)[contact["thirds"] or 0]}
            if not contact["live"]:
                state = {"strength": min(100, state["strength"] + 20)}
            enemy = Piece(contact["id"], name, kind, tile, state)
            enemy.rival = contact["owner"] != -1 and not enemy.fixed
            enemy.age = 0 if contact["live"] else max(1, self.now - 1 - contact["seen"])
            enemy.sure = (1.0, 0.7, 0.5, 0.3, 0.0)[min(enemy.age, 4)]
            self.enemies.append(enemy)
            if contact["live"] and contact["type"] and contact["fidelity"] > 1:
                self.stacks[tile].append(enemy)
        self.occupied = {e.tile for e in self.enemies if not e.age or e.fixed}

    # The map

    def distance(self, a, b):
        (ra, ca), (rb, cb) = divmod(a, self.width), divmod(b, self.width)
        across, down = ca - ra // 2 - cb + rb // 2, ra - rb
        return max(abs(across), abs(down), abs(across + down))

    def disc(self, tile, radius):
        if (tile, radius) not in self.discs:
            self.discs[tile, radius] = [t for t in self.advisor.within(tile, radius) if t != tile]
        return self.discs[tile, radius]

    def terrain(self, tile):
        return self.view["rules"]["land"]["terrain"][TERRAINS[self.ground.get(tile, 2) & 7]]

    def river(self, a, b):
        bits = self.ground.get(a, 0) >> 8
        if not bits:
            return False
        w, odd = self.width, a // self.width % 2
        steps = (1, w + odd, w - 1 + odd, -1, -w - 1 + odd, -w + odd)
        return b - a in steps and bool(bits >> steps.index(b - a) & 1)

    def steps(self, tile):
        """Return each land hex next to one, with the cost of entering it."""
        if tile not in self.edges:
            found = self.edges[tile] = []
            for near in self.disc(tile, 1):
                ground = self.ground.get(near)
                if ground is None:
                    found.append((near, 2))
                elif ground & 7 > 1:
                    cost = 1 if ground & 8 else (1, 1, 1, 2, 2, 3, 3)[ground & 7]
                    bridge = ground & self.ground.get(tile, 0) & 8
                    found.append((near, cost + (not bridge and self.river(tile, near))))
        return self.edges[tile]

    def field(self, goal, wheels=False):
        """Return the march from every hex to a goal. It goes round crowds and neutral cities."""
        if (goal, wheels) not in self.fields:
            tolls = Counter(self.tolls)
            if wheels:
                tolls.update({t: 20 for t, g in self.ground.items() if g & 15 == 6})
            self.fields[goal, wheels] = self.spread([goal], tolls)
        return self.fields[goal, wheels]

    def spread(self, goals, tolls):
        """Return the cost of the way from every hex to the nearest of some goals."""
        best, queue = dict.fromkeys(goals, 0), [(0, tile) for tile in sorted(goals)]
        while queue:
            far, tile = heappop(queue)
            if far == best[tile]:
                toll = tolls.get(tile, 0) if far else 0
                for near, _ in self.steps(tile):
                    cost = far + toll + next((c for t, c in self.steps(near) if t == tile), 2)
                    if cost < best.get(near, FAR):
                        best[near] = cost
                        heappush(queue, (cost, near))
        return best

    def survey_roads(self):
        """Find the neutral cities that bar the way, and put a toll on the others and on crowds."""
        self.gates = set()
        self.tolls = {t: 8 for t in self.known if self.is_neutral(t)}
        around = self.spread([self.prize], self.tolls).get(self.home, FAR)
        out, back = self.spread([self.prize], {}), self.spread([self.home], {})
        self.gates = {t for t in self.tolls if out.get(t, FAR) + back.get(t, FAR) + 2 <= around}
        self.tolls = {t: toll for t, toll in self.tolls.items() if t not in self.gates}
        for tile, crowd in Counter(p.tile for p in self.army).items():
            if crowd >= 3 and self.now > LAUNCH:
                self.tolls[tile] = 1

    def cover(self, tile):
        if tile not in self.covers:
            if city := self.known.get(tile):
                cover = WALLS[city["size"]] + 0.5 * ("citadel" in city["traits"])
            else:
                cover = self.terrain(tile)["defence"] / 1000
            self.covers[tile] = cover * (1.5 if self.ground.get(tile, 0) & 16 else 1)
        return self.covers[tile]

    def supply(self, tile):
        if tile not in self.supplies:
            self.supplies[tile] = self.advisor.supply(tile)
        return self.supplies[tile]

    def is_close(self, tile):
        """Return whether Armour attacks a hex at half power."""
        return tile in self.known or self.ground.get(tile, 0) & 7 == 3

    def is_neutral(self, tile):
        """Return whether a hex is a city that is nobody's and not worth a fight."""
        if tile not in self.known or tile in self.claims or tile in self.capitals or tile in self.gates:
            return False
        return self.known[tile]["owner"] == -1

    def city_value(self, tile):
        size = self.known[tile]["size"] if tile in self.known else "city"
        return CITY_VALUE[size] * (2.5 if tile in self.capitals else 1.5 if tile in self.claims else 1)

    def rivals_near(self, tile, radius):
        near = (e for e in self.enemies if e.rival and self.distance(e.tile, tile) <= radius)
        return sum(e.force * max(e.sure, 0.4) for e in near if not e.scout)

    # Strategy

    def choose_goals(self):
        """Give each unit a city. Those that no city needs join the main attack."""
        self.goal, old = {}, self.memory["goals"]
        free = [p for p in self.army if not p.scout]
        scouts = [p for p in self.army if p.scout]

        def way(piece, tile):
            far = self.field(tile).get(piece.tile, FAR) * 2 / piece.move
            return far - 1.5 * (old.get(str(piece.id)) == tile)

        empty = [t for t in self.claims if t not in self.cities and self.known[t]["owner"] == -1]
        empty = [t for t in empty if t not in self.occupied]
        takers, busy = free + scouts, Counter()
        while empty and takers:
            far, _, tile, piece = min(
                (way(p, t) + busy[p.id] - 2 * (self.known[t]["size"] == "city"), p.id, t, p)
                for p in takers for t in empty
            )
            empty.remove(tile)
            takers.remove(piece)
            self.goal[piece.id] = tile
        free = [p for p in free if p.id not in self.goal]

        free = [p for p in free if p.id not in self.resting]
        jobs = []  # Each is a priority, a hex, the force needed, the longest march, and whether less is useless.
        for tile in sorted(self.cities):
            danger = self.rivals_near(tile, 7 if tile == self.home else 4)
            if danger and tile in self.view["forces"]["homeland"]:
                need = danger * 1.1 - sum(p.force for p in self.fixed[tile])
                jobs.append((self.city_value(tile), tile, max(need, 30), 12 if tile == self.home else 7, False))
        for tile in self.depots:
            if danger := self.rivals_near(tile, 4):
                jobs.append((150, tile, min(danger * 1.2, 200), 7, False))
        for tile in sorted(self.known):
            if tile in self.cities or tile == self.prize or tile in self.goal.values():
                continue
            if tile in self.claims or (not self.is_neutral(tile) and self.prize not in self.cities):
                need = 30 + 2 * self.rivals_near(tile, 2) + 60 * (tile in self.occupied)
                if tile in self.claims or (need < 200 and (self.now >= LAUNCH - 2 or tile in self.gates)):
                    jobs.append((self.city_value(tile), tile, need, 12 if tile in self.claims else 5, True))
        for _, tile, need, longest, whole in sorted(jobs, reverse=True):
            party = []
            for piece in sorted(free, key=lambda p: way(p, tile) + 2 * p.gun):
                if need > 0 and way(piece, tile) <= longest and (party or not piece.gun or not whole):
                    party.append(piece)
                    need -= piece.force
            if need <= 0 or not whole:
                for piece in party:
                    self.goal[piece.id] = tile
                    free.remove(piece)
        for piece in self.army:
            self.goal.setdefault(piece.id, self.prize)
        self.memory["goals"] = {str(number): tile for number, tile in self.goal.items()}
        self.stormed = set()
        for tile in self.known:
            if tile in self.stacks and not self.is_neutral(tile):
                fit = (p for p in self.army if p.strength >= 50 and self.distance(p.tile, tile) <= 3)
                held = sum(e.force for e in self.stacks[tile])
                if sum(p.force for p in fit) > 1.3 * held + 0.8 * self.rivals_near(tile, 2):
                    self.stormed.add(tile)
        self.ring = {near for tile in self.stormed for near in self.disc(tile, 1)}

    # Tactics

    def list_options(self, piece):
        """Return each (hex, target, stance) that a unit could choose, with its worth as a place."""
        goal = self.goal[piece.id]
        field = self.field(goal, piece.gait == "vehicle")
        resting = piece.id in self.resting
        near = [e for e in self.enemies if e.rival and e.sure and not e.scout and self.distance(e.tile, piece.tile) <= 5]
        calm = not near
        reach = {t: "advance" for t in self.advisor.reach(piece.id, stance="advance")}
        if calm:
            for tile in self.advisor.reach(piece.id, stance="march"):
                reach.setdefault(tile, "march")
        reach[piece.tile] = "hold"
        ours = sum(p.force for p in self.army if self.distance(p.tile, piece.tile) <= 4)
        ratio = ours / (self.rivals_near(piece.tile, 6) + 40)
        pull = PULL * piece.price / 55 * min(2.5, max(0.6, ratio * 0.7))
        piece.care = min(1, max(0.45, 1.3 / (ratio + 0.01)))
        shaken = resting or piece.disorder >= 60
        if shaken:
            piece.care = 1.3
        options, here = [], field.get(piece.tile, FAR)
        for tile, stance in sorted(reach.items()):
            foreign = tile in self.known and tile not in self.cities
            if tile in self.occupied or (foreign and piece.scout and tile not in self.claims):
                continue
            supply, far = self.supply(tile), field.get(tile, FAR)
            value, depth = pull * (here - far), self.depth.get(tile, 20)
            gap = min((self.distance(tile, e.tile) for e in near), default=FAR)
            if shaken and stance == "advance" and not calm:
                stance = "screen"  # It acts sooner, and so gets away.
            if resting:
                value = -piece.price * 0.05 * depth + 2 * min(4, gap)
            elif shaken:
                value = -depth + 2 * min(3, gap)
            elif goal in self.cities and far < 3:
                value = pull * (here - 2 - far / 3)
            if self.now < LAUNCH and goal == self.prize:
                value -= 2 * pull * max(0, STAGE - self.distance(tile, goal))
            if supply == "isolated":
                value -= piece.price * 0.02 * piece.state["cut_off"] * (not piece.scout)
            repair = piece.price * (worth(min(100, piece.strength + 20)) - worth(piece.strength))
            rest = repair * 0.7 if supply == "supplied" else 0
            options.append(((tile, None, stance), value + rest))
            if stance == "march" or foreign or piece.disorder >= 60 or not piece.attack:
                continue
            for target in self.disc(tile, piece.range):
                if target not in self.stacks or (piece.scout and target in self.known):
                    continue
                if self.is_neutral(target):
                    continue
                if piece.gait == "vehicle" and not piece.gun and self.ground.get(target, 0) & 15 == 6:
                    continue
                options.append(((tile, target, "assault"), value))
                if piece.disorder < 50 and not piece.gun:
                    options.append(((tile, target, "advance"), value))
        return options

    def fight(self, target, attackers):
        """Play out the attacks on a hex. Return their worth, and how they leave the defenders."""
        stack, cover = self.stacks[target], self.cover(target)
        rows = []
        for enemy in stack:
            factor = 1.25 if enemy.dug_in else 0.75 if enemy.stance in ("assault", "march") else 1
            if enemy.stance is None and not enemy.fixed:
                factor = 1.1
            rows.append([enemy.defence * cover * factor, enemy.strength, enemy.disorder, 0, enemy])
        around = self.disc(target, 1)
        flanks = {t for t in around if t in self.manned} | {c[0] for _, c in attackers if c[0] in around}
        flank = 1 + 0.15 * min(3, max(0, len(flanks) - 1))
        support, value, taken = self.support[target], 0.0, False
        for piece, (tile, _, stance) in sorted(
            attackers, key=lambda a: (-a[0].initiative - (a[1][2] == "assault"), a[0].id)
        ):
            standing = [r for r in rows if r[1] > 0 and not r[3]]
            chased = [r for r in rows if r[1] > 0 and r[3] == 1]
            if not standing and not piece.gun and not taken and target in self.known:
                taken = True
                continue
            if not standing and not chased:
                continue
            row = max(standing or chased, key=lambda r: r[0] * vigour(r[1], r[2]))
            scale, strength = (1.0 if standing else 0.55), piece.strength
            power = piece.attack
            if piece.gun:
                scale *= 0.5
            else:
                power *= flank * (1.25 if stance == "assault" else 1)
                power *= 0.5 if piece.tank and self.is_close(target) else 1
                power *= 0.75 if self.river(tile, target) else 1
                if piece.gait == "vehicle" and 5 in (self.ground.get(t, 0) & 7 for t in (tile, target)):
                    power *= 0.5
                if support:
                    support -= 1
                    strength -= 9 * 16 / (16 + piece.defence)
                    power *= 0.93
            power *= vigour(strength, piece.disorder)
            share = power / (power + row[0] * vigour(row[1], row[2]) + 0.001)
            row[1] -= 36 * share * scale
            row[2] += 80 * share * scale
            if not piece.gun:
                value -= piece.price * (worth(piece.strength) - worth(strength - 36 * (1 - share)))
                value -= piece.price * 0.05 * (1 - share)
            enemy = row[4]
            if enemy.fixed:
                if row[2] >= 50:
                    row[1] = 0
            elif row[2] >= 100:
                row[1] -= 15 + (100 if len(flanks) >= 3 else 0)
                row[3] = 2
            elif row[2] >= BREAKS_AT.get(enemy.stance, 60):
                row[3] = 1
            if not piece.gun and all(r[1] <= 0 or r[3] for r in rows):
                taken = True
        for _, strength, disorder, _, enemy in rows:
            if enemy.fixed:
                done = 1 if strength <= 0 else 0.7 * (disorder - enemy.disorder) / 50
                value += done * (14 + 0.3 * min(170, self.city_value(target)) / len(rows))
            else:
                value += enemy.price * (worth(enemy.strength) - worth(strength))
                value += enemy.price * 0.0012 * (min(disorder, 100) - enemy.disorder)
        if target in self.stormed:
            value += SIEGE * sum(min(r[2], 80) - min(r[4].disorder, 80) for r in rows)
        if taken and target in self.known:
            value += self.city_value(target) * 0.5
        return value, rows

    def map_threats(self):
        """Work out what could attack each hex, after the attacks that are planned so far."""
        held = {t for t, pieces in self.placed.items() if pieces}
        front = {t for t in held if any(not p.gun for p in self.placed[t])}
        zone = {near for t in front for near in self.disc(t, 1)}
        self.held, after = held, {}
        for target, attackers in self.aimed.items():
            if attackers:
                for _, strength, disorder, _, enemy in self.fight(target, attackers)[1]:
                    after[enemy.id] = strength, disorder
        self.threats, self.dangers = defaultdict(lambda: [0, 0, 0, 0, 0]), {}
        for enemy in self.enemies:
            if not enemy.rival or not enemy.attack or not enemy.sure or enemy.routed:
                continue
            strength, disorder = after.get(enemy.id, (enemy.strength, enemy.disorder))
            if strength <= 0:
                continue
            spent, queue = {enemy.tile: 0}, [enemy.tile]
            for tile in queue:
                if tile != enemy.tile and tile in zone:
                    continue
                for near, cost in self.steps(tile):
                    cost += spent[tile]
                    if near not in front and (cost <= enemy.move or tile == enemy.tile):
                        if cost < spent.get(near, FAR):
                            spent[near] = cost
                            queue.append(near)
            hits = {t for tile in spent for t in self.disc(tile, enemy.range)}
            choices = len(hits & held)
            weight = enemy.sure * (0.35 if disorder >= 60 else 1)
            power = enemy.attack * vigour(strength, disorder * 0.7) * (1 if enemy.gun else 1.3)
            slot = 0 if enemy.gun else 2
            for tile in hits:
                part = weight * min(1, FOCUS / (choices + 0.5 * (tile not in held) + 0.01))
                threat = self.threats[tile]
                threat[slot] += part
                # An enemy that has other targets would have done harm anyway.
                if others := choices - (tile in held):
                    threat[4] += part * others / (others + 0.6) * (4.5 if enemy.gun else 6) * power / (power + 13)
                threat[slot + 1] += part * power * (0.5 if enemy.tank and self.is_close(tile) else 1)

    def exits(self, tile):
        return [near for near, _ in self.steps(tile) if near not in self.occupied]

    def hex_value(self, tile, pieces):
        """Return the worth of having these units on a hex, less the harm that they would take."""
        if sum(not p.fixed for p in self.fixed[tile]) + len(pieces) > 3:
            return -1000
        key = (tile, *sorted((p.id, self.choice[p.id][2], self.choice[p.id][1] is None) for p in pieces))
        if key in self.dangers:
            return self.dangers[key]
        value, rows = 0.0, []
        if tile in self.known and tile not in self.cities and pieces:
            value += self.city_value(tile) * (0.1 if self.is_neutral(tile) else 0.6)
        if tile in self.ring and any(not p.gun for p in pieces):
            value += RING
        if tile in self.wanted:
            value += self.wanted[tile][1] * min(self.wanted[tile][0], sum(1 if p.gait != "foot" else 2 for p in pieces))
        if tile in self.exposed and pieces:
            value += self.exposed[tile]
        if tile in self.threats:
            cover = self.cover(tile)
            for piece in pieces:
                _, target, stance = self.choice[piece.id]
                factor = 0.75 if stance in ("assault", "march") else 1.2 if stance == "hold" else 1
                hurt = 10 if target is not None and not piece.gun else 0
                start = max(1, piece.strength - hurt)
                rows.append([piece.defence * cover * factor, start, piece.disorder * 0.8 + hurt, start, piece])
            rows += [[p.defence * cover, p.strength, p.disorder, p.strength, p] for p in self.fixed[tile]]
            guns, gun_power, troops, troop_power, anyway = self.threats[tile]
            harm = 0.0
            for count, total, effect in ((guns, gun_power, 0.5), (troops, troop_power, 1)):
                power = total / count if count else 0
                while count > 0.01 and (alive := [r for r in rows if r[1] > 0]):
                    part, count = min(1, count), count - 1
                    row = max(alive, key=lambda r: r[0] * vigour(r[1], r[2]))
                    share = power / (power + row[0] * vigour(row[1], row[2]))
                    row[1] -= (36 + (12 if row[2] > 55 else 0)) * share * effect * part
                    row[2] += 80 * share * effect * part
                    if row[4].fixed and row[2] >= 50:
                        row[1] = 0
                    if effect == 1:
                        harm -= 7 * (1 - share) * part
            harm += sum(r[4].price * (worth(r[3]) - worth(r[1])) for r in rows)
            if troops and all(t in self.zone and t not in self.held for t in self.exits(tile)):
                harm *= 1.7  # With no way back, a beaten unit surrenders.
            care = self.care * sum(p.care for p in pieces) / len(pieces) if pieces else self.care
            value -= CAUTION * care * max(harm - anyway, 0.2 * harm, 0)
            if tile in self.cities and troops:
                left = sum(max(0, 1 - r[2] / 110) for r in rows if r[1] > 0)
                value -= self.city_value(tile) * 0.4 * min(1, troops) * max(0, 1 - left)
        self.dangers[key] = value
        return value

    def survey_cities(self):
        """Note the cities that need a garrison, and those that an enemy could walk into."""
        self.wanted = {}
        self.exposed = {tile: 20 for tile in self.depots if self.rivals_near(tile, 4)}
        for tile, city in self.cities.items():
            militia = sum(p.fixed for p in self.fixed[tile])
            need = GARRISON[city["size"]] // (2 if city["integration"] >= 50 else 1)
            if city["integration"] < 75 and need > 2 * militia:
                self.wanted[tile] = need - 2 * militia, 15 if tile == self.prize else 8 if city["unrest"] > 75 else 0.5
            near = (e for e in self.enemies if e.rival and e.sure and not e.scout)
            if not militia and any(self.distance(e.tile, tile) <= e.move + 2 for e in near):
                self.exposed[tile] = self.city_value(tile) * 0.15

    def put(self, piece, choice):
        self.choice[piece.id] = choice
        self.placed[choice[0]].append(piece)
        if choice[1] is not None:
            self.aimed[choice[1]].append((piece, choice))

    def lift(self, piece):
        choice = self.choice[piece.id]
        self.placed[choice[0]].remove(piece)
        if choice[1] is not None:
            self.aimed[choice[1]].remove((piece, choice))

    def search(self):
        """Improve one unit's choice at a time. The first pass is bold, so that joint attacks are found."""
        self.survey_cities()
        self.choice, self.placed, self.aimed = {}, defaultdict(list), defaultdict(list)
        self.support, self.hold_fire = Counter(), Counter()
        for enemy in self.enemies:
            if enemy.gun and not enemy.age and enemy.disorder < 50:
                self.support.update(self.disc(enemy.tile, enemy.range))
            if enemy.rival and not enemy.age and enemy.stance in ("hold", None):
                self.hold_fire.update(self.disc(enemy.tile, 1))
        self.manned = set()
        self.zone = {t for e in self.enemies if e.rival and not e.age for t in self.disc(e.tile, 1)}
        options = {p.id: self.list_options(p) for p in self.army}
        for piece in self.army:
            self.put(piece, (piece.tile, None, "hold"))
        order = sorted(self.army, key=lambda p: (p.gun, self.field(self.goal[p.id]).get(p.tile, FAR), p.id))
        for zeal, self.care in ((1.8, 0.3), (1.3, 0.7), (1.1, 1), (1.1, 1)):
            self.map_threats()
            self.manned = {p.tile for p in self.army if self.choice[p.id][0] == p.tile}
            for piece in order:
                self.lift(piece)
                best, bases, fights = None, {}, {}
                for choice, value in options[piece.id]:
                    tile, target, _ = choice
                    self.choice[piece.id] = choice
                    others = self.placed[tile]
                    if len(others) >= 3:
                        continue
                    value += self.hex_value(tile, others + [piece]) - self.hex_value(tile, others)
                    if tile != piece.tile:
                        value -= self.hold_fire[tile] * 0.012 * piece.price
                    if target is not None:
                        allies = self.aimed[target]
                        if target not in bases:
                            bases[target] = self.fight(target, allies)[0] if allies else 0
                        key = target if piece.gun else choice
                        if key not in fights:
                            fights[key] = self.fight(target, allies + [(piece, choice)])[0] - bases[target]
                        value += fights[key] * zeal + (0.5 if piece.gun else 2 * (zeal - 1))
                    if best is None or value > best[0]:
                        best = value, choice
                self.put(piece, best[1] if best else (piece.tile, None, "hold"))

    def lead_supply(self):
        """Push the Depots toward the rival's capital."""
        job = {"kind": "extend_supply", "toward": self.prize}
        for unit in self.units:
            if unit["type"] == "depot" and unit["posture"] != job and self.depth.get(self.prize, 0) > 1:
                if not unit["emplaced"] or (self.now + unit["id"]) % 5 == 0:
                    self.orders.append({"kind": "set_posture", "units": [unit["id"]], "posture": job})

    def order(self, piece, stance, jobs):
        ids = [piece.id]
        if sorted(piece.state["sanctions"]["muted"]) != sorted(MUTED):
            self.orders.append({"kind": "set_sanctions", "units": ids, "sanctions": {"muted": MUTED}})
        if piece.stance != stance:
            self.orders.append({"kind": "set_stance", "units": ids, "stance": stance})
        stack = [{"posture": job} for job in jobs[1:]]
        self.orders.append({"kind": "set_posture", "units": ids, "posture": jobs[0], "stack": stack})

    def give_orders(self):
        for piece in self.army:
            tile, target, stance = self.choice[piece.id]
            jobs = [{"kind": "move", "waypoints": [tile]}] if tile != piece.tile else []
            if tile in self.known and tile not in self.cities:
                jobs = [{"kind": "take", "city": tile}]
            elif target in self.known and not piece.gun:
                jobs.append({"kind": "take", "city": target})
            elif target is not None:
                stack = sorted(self.stacks[target], key=lambda e: -e.defence * vigour(e.strength, e.disorder))
                jobs += [{"kind": "hunt", "contact": e.id} for e in stack]
                if piece.gun:
                    jobs.append({"kind": "defend", "centre": tile, "radius": 0})
            elif stance in ("hold", "advance"):
                jobs.append({"kind": "defend", "centre": tile, "radius": 0})
            self.order(piece, stance, jobs)

    # Production

    def build(self):
        count = Counter(u["type"] for u in self.units)
        count.update(c["queue"][0] for c in self.cities.values() if c["queue"] and not c["repeat"])
        economy = self.advisor.economy()
        if self.now == 1:
            realm = {"name": "The realm", "militia": False}
            self.orders.append({"kind": "set_theatre", "number": 0, "theatre": realm})
        if economy["owed"]:
            levies = ({"kind": "emergency_levy", "city": tile} for tile in sorted(self.cities))
            self.orders += [levy for levy in levies if not self.advisor.refusal(levy)][:1]
        for tile, city in sorted(self.cities.items(), key=lambda c: (-c[1]["population"], c[0])):
            if city["queue"] and not city["repeat"]:
                continue
            item = self.next_item(tile, city, count, economy)
            count[item] += 1
            self.orders.append({"kind": "set_queue", "city": tile, "queue": [item]})

    def next_item(self, tile, city, count, economy):
        if city["integration"] < 50:
            room = sum(p.fixed for p in self.fixed[tile]) < MILITIA[city["size"]]
            return "militia" if room and not city["hulls"] else "infantry"
        span = self.field(self.prize).get(self.home, 30)
        depots = min(2, (span - 5) // 8)
        if self.now > 16 and self.depth.get(self.prize, FAR) > 4 and count["depot"] == len(self.depots):
            depots += 1
        if tile == self.home and self.now >= 3 + 4 * count["depot"] and count["depot"] < depots:
            return "depot"
        guns = 0.5 if economy["pool"] < 24 and self.now > 8 else GUNS
        if self.now > 4 and city["size"] != "town" and count["artillery"] < guns * (count["infantry"] - 4):
            return "artillery"
        return "infantry"
