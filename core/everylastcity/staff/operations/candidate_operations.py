"""Lists the Operations that the army on one land could carry out."""

from collections.abc import Iterator
from dataclasses import dataclass

from everylastcity.advisor.reports.victory_race import rival_vigils
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.postures import Defend, Hunt, Move, Posture, Take
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.ai_decision_report import OperationKind
from everylastcity.staff.operations.defence_of_capital import capital_of, invading_army
from everylastcity.staff.shared_ai_planning_state import Objective, Situation


@dataclass(frozen=True, slots=True)
class CandidateOperation:
    """A possible Operation that has no units yet. `need` is the might that it requires.

    If `partial`, less might than that is still useful. In a `siege`, all the resistance is behind a
    city's walls. An `urgent` one takes its units first, from any distance.
    """

    kind: OperationKind
    place: Tile
    task: Posture
    value: int
    need: int
    partial: bool = False
    siege: bool = False
    urgent: bool = False


def offensives(situation: Situation, objectives: list[Objective]) -> Iterator[CandidateOperation]:
    """Yield attacks on the best few cities. They are worth less while digesting or defending."""
    habits = situation.habits
    keen = habits.restraint if situation.strategy.aim in ("digest", "defend") else 100
    for each in objectives[: habits.breadth]:
        value = situation.city_values[each.tile] * keen // 100
        yield CandidateOperation(
            "offensive", each.tile, Take(each.tile), value, each.need, siege=not each.rival
        )


def defence_of_homeland(situation: Situation, land: TileSet) -> CandidateOperation | None:
    """Return the defence of a capital that is in danger, or else a stand against an invading army.

    Either comes first, so that the army is not divided while the enemy's is together.
    """
    habits, capital = situation.habits, capital_of(situation)
    if capital is None or capital not in land:
        return None
    if situation.capital_attackers:
        place, need = capital, situation.capital_attackers * habits.capital_guard_ratio // 100
    elif army := invading_army(situation, land):
        place, need = army[0], army[1] * habits.army_ratio // 100
    else:
        return None
    task, value = (
        Defend(place, situation.rules.command.defend_radius),
        situation.city_values[capital],
    )
    return CandidateOperation("defence", place, task, value, need, partial=True, urgent=True)


def defences(situation: Situation, land: TileSet) -> Iterator[CandidateOperation]:
    """Yield the defence of the Homeland, and of each own city that the enemy could overpower."""
    habits, rules = situation.habits, situation.rules
    if first := defence_of_homeland(situation, land):
        yield first
    for tile in situation.cities:
        if first and tile == first.place:
            continue
        if tile in land and (threat := situation.threat_to(tile, habits.threat_range)):
            held = sum(
                situation.defence_of(unit, tile)
                for unit in situation.picture.field.stacks.get(tile, ())
                if unit.id not in situation.free and rules.units[unit.type].defends
            )
            if (need := (threat * habits.guard_ratio - held * habits.wall_trust) // 100) > 0:
                value = situation.city_values[tile] * habits.guard_value // 100
                task = Defend(tile, rules.command.defend_radius)
                yield CandidateOperation("defence", tile, task, value, need, partial=True)


def raids(situation: Situation, land: TileSet) -> Iterator[CandidateOperation]:
    """Yield a raid on each known enemy Depot or Cadre that is outside a city.

    A Depot is assumed to be where it was last seen. A Cadre must have been seen last turn.
    """
    habits, known = situation.habits, situation.view.knowledge
    for contact in known.contacts.values() if habits.raid_value else ():
        kind = situation.rules.units.get(situation.memory.dossier.get(contact.id, ""))
        if not kind or contact.tile not in land or contact.tile in known.cities:
            continue
        fresh = situation.view.turn - contact.seen <= 1
        if "depot" in kind.abilities or ("govern" in kind.abilities and fresh):
            guard = situation.threat_to(contact.tile, habits.relief_range)
            need = guard * habits.field_ratio // 100
            yield CandidateOperation(
                "raid", contact.tile, Hunt(contact.id), kind.works * habits.raid_value, need
            )


def convoys(situation: Situation, land: TileSet) -> Iterator[CandidateOperation]:
    """Yield a guard for each own Cadre that is outside a city with an enemy near."""
    habits, rules = situation.habits, situation.rules
    for unit in situation.view.forces.units.values() if habits.convoy_value else ():
        if has_ability(rules, unit, "govern") and unit.tile in land and unit.aboard is None:
            threat = situation.threat_to(unit.tile, habits.relief_range + 1)
            if threat and unit.tile not in situation.view.forces.cities:
                value = rules.units[unit.type].works * habits.convoy_value
                need = threat * habits.guard_ratio // 100
                yield CandidateOperation(
                    "convoy", unit.tile, Defend(unit.tile, 1), value, need, partial=True
                )


def pickets(situation: Situation, land: TileSet) -> Iterator[CandidateOperation]:
    """Yield a picket on each Landmark needed for its Track or to break a rival's Vigil."""
    view, habits, strategy = situation.view, situation.habits, situation.strategy
    places = [t for each in rival_vigils(view) if each.measure == "landmarks" for t in each.targets]
    places = places if strategy.aim == "break_vigil" else []
    if situation.measure == "landmarks":
        places += [mark.tile for mark in view.atlas.landmarks]
    for tile in dict.fromkeys(places):
        if tile in land and tile in situation.operating_area:
            need = situation.threat_to(tile, habits.relief_range) * habits.field_ratio // 100
            task = Defend(tile, 0) if tile in view.knowledge.ground else Move((tile,))
            yield CandidateOperation("picket", tile, task, 100 * habits.landmark_value, need)
            situation.supply_targets.append(tile)
        elif tile in land:
            situation.supply_targets.append(tile)
