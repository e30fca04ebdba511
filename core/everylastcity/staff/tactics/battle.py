"""Turns each errand into a job: an attack, a post at the front, or a march toward it."""

from everylastcity.command.fighting import observed_defender
from everylastcity.content.ruleset import Stance
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.forces import Unit, UnitId
from everylastcity.protocol.postures import Defend, Hunt, Move, Posture, Take
from everylastcity.rules.troops import can_capture, initiative
from everylastcity.staff.report import Engagement
from everylastcity.staff.situation import Situation
from everylastcity.staff.tactics.blows import Attack, Blow, Rehearsal
from everylastcity.staff.tactics.ground import Ground
from everylastcity.staff.tactics.posts import Posts, is_at_front, on_advance, worth_of


def give_battle(situation: Situation) -> None:
    """Give a job to every unit that has an errand."""
    if not situation.errands:
        return
    ground = Ground(situation)
    front = [situation.free[n] for n in situation.errands if is_at_front(situation, ground, n)]
    if front:
        _Battle(situation, ground, front).fight()
    for number, errand in situation.errands.items():
        if unit := situation.free.get(number):
            situation.enlist(unit, errand.task, _pace(situation, unit, errand.operation.place))


def _pace(situation: Situation, unit: Unit, place: Tile) -> Stance:
    """The Stance for a unit that is clear of the enemy."""
    kind, habits = situation.rules.units[unit.type], situation.habits
    distance = situation.distance(unit.tile, place)
    known = situation.view.knowledge
    unseen = place in known.seen and place not in situation.view.forces.claims
    if habits.marches and (distance > kind.move + kind.range or not unseen):
        return "march" if distance > 1 else "advance"
    return "assault" if habits.assaults and unseen and distance <= kind.move + 1 else "advance"


class _Battle:
    """The units at the front. The best attack is chosen first, then the best of what is left."""

    def __init__(self, situation: Situation, ground: Ground, units: list[Unit]) -> None:
        self._situation = situation
        self._ground = ground
        self._units = {unit.id: unit for unit in units}
        self._posts = Posts(situation, ground, units)
        self._speeds: dict[UnitId, int] = {}
        self._budget = situation.habits.rehearsals

    def fight(self) -> None:
        """Order the attacks, and post the rest."""
        self._walk_in()
        self._besiege()
        self._attack()
        situation = self._situation
        units = sorted(self._units.values(), key=self._rank)
        for _ in range(situation.habits.passes):
            for unit in units:
                self._posts.move(unit, self._posts.best(unit)[1])
        for unit in units:
            self._post(unit, self._posts.of[unit.id])

    def _rank(self, unit: Unit) -> tuple[int, ...]:
        """The line takes its places first, from the van, and guns fall in behind it."""
        situation = self._situation
        place = situation.errands[unit.id].operation.place
        return situation.rules.units[unit.type].range, situation.distance(unit.tile, place), unit.id

    def _walk_in(self) -> None:
        """Send the quickest unit that can get there into each city or camp that has no defender."""
        situation, picture = self._situation, self._situation.picture
        prizes: dict[Tile, Posture] = {
            unit.tile: Hunt(unit.id)
            for unit in picture.believed.values()
            if situation.rules.units[unit.type].domain == "land"
        }
        prizes |= {each.tile: Take(each.tile) for each in situation.objectives}
        for tile, posture in prizes.items():
            if picture.field.defender(tile, picture.seat):
                continue
            claimed = tile in picture.forces.claims or isinstance(posture, Hunt)
            able = [
                unit
                for unit in self._units.values()
                if self._posts.can_enter(unit, tile)
                and not self._has_better_to_keep(unit, tile)
                and can_capture(situation.rules, unit, claimed=claimed)
                and (tile not in picture.knowledge.seen or self._is_bound_for(unit, tile))
            ]
            taker = min(able, key=lambda unit: situation.distance(unit.tile, tile), default=None)
            if taker and self._is_worth_entering(taker, tile):
                self._order(taker, posture, self._posts.storming(taker))

    def _has_better_to_keep(self, unit: Unit, tile: Tile) -> bool:
        values, operation = self._situation.values, self._situation.errands[unit.id].operation
        kept = values.get(operation.place, 0) if operation.project == "defence" else 0
        return kept > values.get(tile, 0)

    def _is_worth_entering(self, unit: Unit, tile: Tile) -> bool:
        situation, habits = self._situation, self._situation.habits
        prize = situation.values.get(tile, 0) * habits.capture_value // 100
        for victim in situation.picture.field.enemies(tile, unit.owner):
            prize += habits.kill_value * worth_of(situation, victim)
        return prize > self._posts.peril(
            unit, tile, self._ground.threat.get(tile, 0), attacking=True
        )

    def _besiege(self) -> None:
        """Where no enemy can interfere, wounds are cheap, and a city is attacked until it falls."""
        situation, threat = self._situation, self._ground.threat
        for unit in list(self._units.values()):
            errand = situation.errands[unit.id]
            place = errand.operation.place
            around = (unit.tile, *situation.picture.grid.neighbours(place))
            quiet = not any(threat.get(tile) for tile in around)
            if quiet and errand.task == Take(place) and self._is_bound_for(unit, place):
                near = self._posts.around(place, situation.rules.units[unit.type].range)
                if near & self._posts.stands[unit.id]:
                    self._order(unit, errand.task, self._posts.storming(unit))

    def _is_bound_for(self, unit: Unit, tile: Tile) -> bool:
        operation = self._situation.errands[unit.id].operation
        return operation.place == tile and operation.stage == "striking"

    def _attack(self) -> None:
        picture = self._situation.picture
        targets = dict.fromkeys(enemy.tile for enemy in picture.believed.values())
        able = {t: self._able(t) for t in targets if observed_defender(picture, t)}
        involved = dict.fromkeys(unit for units in able.values() for unit in units)
        otherwise = {unit.id: self._posts.best(unit)[0] for unit in involved}
        likeliest = sorted(able, key=lambda tile: -len(able[tile]))
        attacks = {tile: self._search(tile, able[tile], otherwise) for tile in likeliest}
        while found := [attack for attack in attacks.values() if attack]:
            best = max(found, key=lambda attack: attack.gain)
            self._launch(best)
            del attacks[best.target]
            for tile, attack in attacks.items():
                if attack and any(blow.unit.id not in self._units for blow in attack.blows):
                    left = [unit for unit in able[tile] if unit.id in self._units]
                    attacks[tile] = self._search(tile, left, otherwise)

    def _able(self, target: Tile) -> list[Unit]:
        """Who could attack a hex or the hexes behind it, in the order that they would act."""
        situation, rules = self._situation, self._situation.rules
        direct, near = False, []
        for unit in self._units.values():
            kind = rules.units[unit.type]
            if situation.distance(unit.tile, target) <= kind.move + kind.range + 1:
                stands = self._posts.stands[unit.id]
                direct = direct or bool(self._posts.around(target, kind.range) & stands)
                near += [unit] * bool(self._posts.around(target, kind.range + 1) & stands)
        if not direct:
            return []

        def turn(unit: Unit) -> tuple[int, ...]:
            if unit.id not in self._speeds:
                self._speeds[unit.id] = initiative(rules, on_advance(unit)).total
            ranged, distance = (
                rules.units[unit.type].range > 1,
                situation.distance(unit.tile, target),
            )
            return not ranged, -self._speeds[unit.id], distance, -unit.strength

        return sorted(near, key=turn)[: 2 * situation.habits.most_blows]

    def _search(self, tile: Tile, units: list[Unit], otherwise: dict[UnitId, int]) -> Attack | None:
        """The best script against a hex. Once the budget is spent, only the first is tried."""
        situation, field = self._situation, self._situation.picture.field
        guns = [unit for unit in units if field.fire_of(unit) == "bombard"]
        found = []
        for script in situation.habits.scripts[: None if self._budget > 0 else 1]:
            party = guns if field.is_water(tile) else units
            if party and (script != "encircle" or len(party) - len(guns) > 1):
                self._budget -= 1
                rehearsal = Rehearsal(situation, self._ground, self._posts, field, tile, script)
                found.append(rehearsal.run(party, otherwise))
        return max(filter(None, found), key=lambda attack: attack.gain, default=None)

    def _launch(self, attack: Attack) -> None:
        situation, ground = self._situation, self._ground
        city = attack.target in situation.view.knowledge.cities
        for blow in attack.blows:
            unit = blow.unit
            taking = city and not blow.pursuit and can_capture(situation.rules, unit, claimed=False)
            job = Take(attack.target) if taking else Hunt(blow.victim)
            self._posts.move(unit, blow.post)
            if blow.post == unit.tile or blow.pursuit or not self._will_be_there(blow):
                self._order(unit, job, blow.stance)
            else:
                self._order(unit, Move((blow.post,)), blow.stance, job)
        for number, share in attack.relief.items():
            relief = situation.attack_of(situation.picture.believed[number]) * share // 100
            for tile in ground.reaches.get(number, ()):
                ground.threat[tile] -= relief
        units = tuple(blow.unit.id for blow in attack.blows)
        engagement = Engagement(attack.target, attack.script, attack.gain // 100, units)
        situation.engagements.append(engagement)

    def _will_be_there(self, blow: Blow) -> bool:
        """Whether a victim should stay put until a blow falls, so that a flank can be chosen."""
        situation, attacker = self._situation, blow.unit.copy()
        victim, attacker.stance = situation.picture.believed[blow.victim], blow.stance
        first = (
            initiative(situation.rules, attacker).total
            > initiative(situation.rules, victim).total + 1
        )
        rooted = victim.dug_in or victim.routed or victim.tile in situation.view.knowledge.cities
        return bool(situation.habits.flanking) and (first or rooted)

    def _post(self, unit: Unit, tile: Tile) -> None:
        """A unit that stays digs in. One that withdraws slips away first, on Screen."""
        situation, threat = self._situation, self._ground.threat
        stance: Stance = "advance"
        if tile == unit.tile:
            stance = "hold"
        elif tile not in self._posts.stands[unit.id]:
            stance = "march"
        elif situation.habits.screens and threat.get(unit.tile, 0) > 2 * threat.get(tile, 0):
            stance = "screen"
        self._order(unit, Defend(tile, 0), stance)

    def _order(
        self, unit: Unit, posture: Posture, stance: Stance, then: Posture | None = None
    ) -> None:
        del self._units[unit.id]
        self._situation.assign(unit, posture, stance, self._situation.errands[unit.id].task, then)
