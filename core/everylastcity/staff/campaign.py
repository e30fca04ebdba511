"""Which cities the AI goes for, and with what."""

from dataclasses import dataclass

from everylastcity.content.ruleset import WHOLE
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Defend, Move, Take
from everylastcity.protocol.setup import NEUTRAL
from everylastcity.rules.occupation import unrest_on_capture
from everylastcity.rules.troops import can_capture, has, move_points
from everylastcity.staff.situation import Situation


@dataclass(frozen=True, slots=True)
class Objective:
    """A city to take, the might that it should need, and how good a bargain it is."""

    tile: Tile
    need: int
    merit: int
    rival: bool


def campaign(situation: Situation) -> None:
    """Send a big enough party to each bargain in turn, and all the rest to the main objective.

    A city beyond supply is left until Depots or newly settled cities have brought it within.
    """
    memory = situation.memory
    known = sorted(_objectives(situation), key=lambda each: (-each.merit, each.tile))
    objectives = [each for each in known if each.tile in situation.tether]
    parties: dict[Objective, list[Unit]] = {}
    pool = dict(situation.free)
    for objective in objectives:
        if party := _party_for(situation, objective, list(pool.values())):
            parties[objective] = party
            for unit in party:
                del pool[unit.id]
    spare = [unit for unit in pool.values() if can_capture(situation.rules, unit, claimed=False)]
    open_ends = [each for each in objectives if each.rival or each not in parties]
    main = next((each for each in open_ends if each.tile == memory.objective), None)
    if open_ends and (main is None or open_ends[0].merit > 2 * main.merit):
        main = open_ends[0]
    memory.objective = main.tile if main else None
    if main:
        _share_out(situation, spare, [main, *(o for o in open_ends if o != main)], parties)
        situation.aims.append(main.tile)
    else:
        _probe(situation, spare, [each.tile for each in known if each not in objectives])
    waited, memory.mustering = memory.mustering, {}
    for objective, party in parties.items():
        _advance(situation, objective, party, waited.get(objective.tile, 0))


def _share_out(
    situation: Situation,
    spare: list[Unit],
    objectives: list[Objective],
    parties: dict[Objective, list[Unit]],
) -> None:
    """Fill each objective's party in turn with the nearest spare units. The first has the rest."""
    habits = situation.habits
    for objective in objectives:
        if not spare:
            break
        party = parties.setdefault(objective, [])
        spare = [spare[index] for _, index in _by_nearness(situation, objective.tile, spare)]
        room = max(0, habits.biggest_party - len(party))
        party += spare[:room]
        spare = spare[room:]
    parties.setdefault(objectives[0], []).extend(spare)


def _by_nearness(situation: Situation, tile: Tile, units: list[Unit]) -> list[tuple[int, int]]:
    """Each unit's distance from a city and its index, in order. One bound there seems nearer."""
    bound, constancy = Take(tile), situation.habits.constancy
    return sorted(
        (situation.distance(unit.tile, tile) - constancy * (unit.posture == bound), index)
        for index, unit in enumerate(units)
    )


def _objectives(situation: Situation) -> list[Objective]:
    view, habits = situation.view, situation.habits
    footholds = list(view.forces.cities)
    objectives = []
    for tile, city in view.knowledge.cities.items():
        if city.owner == view.seat or not situation.may_reach(tile):
            continue
        rival = city.owner != NEUTRAL
        # A storm puts one unit in a city. One that is boiling by then revolts before more come.
        unrest = unrest_on_capture(view.rules, view.forces, tile, city).total
        if not rival and unrest >= view.rules.occupation.revolt_at:
            continue
        field_army = situation.threat_to(tile, habits.relief_range)
        need = (_garrison(situation, tile) + field_army // 2) * habits.storm_ratio // 100
        value = situation.rules.economy.cities[city.size].works + habits.threat_range
        value *= habits.rival_value if rival else 100
        distance = min((situation.distance(tile, own) for own in footholds), default=0)
        merit = WHOLE * value // ((distance + 1) * (need + 200))
        objectives.append(Objective(tile, need, merit, rival))
    return objectives


def _garrison(situation: Situation, tile: Tile) -> int:
    """The might that a city is thought to hold: what is known there, or else what is usual."""
    view, rules = situation.view, situation.rules
    known = situation.picture.field.enemies(tile, view.seat)
    city = view.knowledge.cities[tile]
    in_sight = tile not in view.knowledge.seen
    if known or in_sight or (city.owner == NEUTRAL and tile in view.forces.claims):
        return sum(situation.defence_of(unit, tile) for unit in known)
    usual = Unit(0, city.owner, rules.economy.neutral_garrison, tile, tile, born=0)
    return situation.defence_of(usual, tile) * rules.economy.cities[city.size].militia


def _might_against_walls(situation: Situation, unit: Unit) -> int:
    hampered = has(situation.rules, unit, "open_ground")
    factor = situation.rules.clash.close_attack if hampered else WHOLE
    return situation.attack_of(unit, (("close_terrain", factor),))


def _party_for(situation: Situation, objective: Objective, pool: list[Unit]) -> list[Unit]:
    """The nearest units that together meet an objective's need, or none if too few are near."""
    rules, habits, tile = situation.rules, situation.habits, objective.tile
    walkover = not objective.need and tile in situation.view.forces.claims
    home = situation.nearest(tile, situation.view.forces.cities)
    furthest = situation.distance(tile, tile if home is None else home) + 2 * habits.threat_range
    pool = [unit for unit in pool if can_capture(rules, unit, claimed=walkover)]
    party: list[Unit] = []
    might = 0
    for distance, index in _by_nearness(situation, tile, pool):
        if distance > furthest:
            break
        party.append(pool[index])
        might += _might_against_walls(situation, pool[index])
        if might >= objective.need:
            return party
    return []


def _advance(situation: Situation, objective: Objective, party: list[Unit], waited: int) -> None:
    """March on a city. Those in reach of it dig in until enough have come up to storm it."""
    rules, tile = situation.rules, objective.tile
    near = [
        unit
        for unit in party
        if situation.distance(unit.tile, tile) <= move_points(rules, unit) + 1
    ]
    ready = sum(_might_against_walls(situation, unit) for unit in near) >= objective.need
    if near and not ready:
        situation.memory.mustering[tile] = waited + 1
    storm = ready or waited >= situation.habits.longest_muster
    for unit in party:
        ranged = situation.picture.field.fire_of(unit) == "bombard"
        if unit not in near or ranged:
            situation.assign(unit, Take(tile), "advance")
        elif storm:
            close = situation.distance(unit.tile, tile) <= 2
            situation.assign(unit, Take(tile), "assault" if close else "advance")
        else:
            situation.assign(unit, Defend(unit.tile, 1), "hold")


def _probe(situation: Situation, units: list[Unit], beyond: list[Tile]) -> None:
    """With no city in supply to take, go as far as supply does toward one `beyond`, or a lead.

    The places of regional capitals are public. Past those, the enemy must be coming from somewhere.
    """
    view = situation.view
    capitals = (region.capital for region in view.atlas.regions)
    unseen = [t for t in capitals if t not in view.knowledge.ground and situation.may_reach(t)]
    leads = beyond[:1] or unseen
    if units and not leads and (frontier := list(situation.frontier("foot"))):
        contacts = view.knowledge.contacts.values()
        behind = (situation.nearest(c.tile, frontier) for c in contacts if c.owner != NEUTRAL)
        leads = [tile for tile in behind if tile is not None]
    supply, land = situation.picture.supply, situation.land("foot")
    posts: dict[Tile, Tile | None] = {}
    for unit in units:
        lead = situation.nearest(unit.tile, leads)
        if unit.status == "no_route" or lead is None:
            continue
        if lead not in posts:
            edge = situation.frontier("foot") & situation.tether
            within = lead in situation.tether
            posts[lead] = lead if within else situation.nearest(lead, edge | supply.extended & land)
            situation.aims += [lead] * (lead in beyond or not (within or edge))
        if (post := posts[lead]) is None:
            continue
        if post in view.knowledge.ground and situation.distance(unit.tile, post) <= 2:
            situation.assign(unit, Defend(unit.tile, 1), "hold")
        else:
            situation.assign(unit, Move((post,)), "advance")
