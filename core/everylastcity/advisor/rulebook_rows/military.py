"""The rulebook's tables about terrain, units, combat and supply."""

from everylastcity.advisor.rulebook_rows.cell_formats import Row, percent, signed, value_table
from everylastcity.content.ruleset_schema import WHOLE, Ruleset, TerrainRules
from everylastcity.content.unit_schema import Domain, UnitType
from everylastcity.rules.supply import SUPPLY_STATES


def _terrain_notes(terrain: TerrainRules) -> str:
    notes = {
        "ships only": terrain.gaits == ("ship",),
        "hides Submarines": terrain.deep,
        "no vehicles without a Road": terrain.gaits == ("foot",),
        "hides units": terrain.conceals,
        "blocks sight": terrain.blocks_sight,
        f"vehicles attack at {percent(terrain.vehicle_attack)}": terrain.vehicle_attack != WHOLE,
    }
    return "; ".join(note for note, applies in notes.items() if applies)


def land_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of map tiers, terrain, Installations and sight."""
    land, sight = rules.land, rules.sight
    tiers = sorted(rules.maps.tiers.items(), key=lambda item: item[1].width)
    terrains = sorted(land.terrain.values(), key=lambda t: ("ship" in t.gaits, t.deep, t.cost))
    return {
        "tiers": [
            ("Tier", "Size", "Most seats", "Cities", "Last turn"),
            *(
                (name, f"{t.width} × {t.height}", t.most_seats, t.cities, t.last_turn)
                for name, t in tiers
            ),
        ],
        "terrain": [
            ("Terrain", "Move cost", "Defence", "Sight", "Notes"),
            *(
                (t.name, t.cost, percent(t.defence), signed(t.sight), _terrain_notes(t))
                for t in terrains
            ),
        ],
        "land": value_table(
            ("Extra cost of crossing a river", land.river_cost),
            ("Attack across a river", percent(land.river_attack)),
            ("Cost of a Road", land.road_cost),
            ("Defence of a Fort", percent(land.fort_defence)),
            ("Sight from a Watchtower", land.watchtower_sight),
            ("Combat units, or ships, that a hex holds", land.stack),
        ),
        "installations": [
            ("Installation", "Turns of work"),
            *(
                (each.name, f"{each.work} × the terrain's cost" if key == "road" else each.work)
                for key, each in sorted(land.installations.items(), key=lambda item: item[1].work)
            ),
        ],
        "sight": value_table(
            ("Sight of a city", sight.city),
            ("Range at which a Scout sees detail", sight.recon_detail),
            ("Turns for a lost Contact to drop a fidelity", sight.fade_every),
            ("Turns until a lost Contact is forgotten", sight.forget_after),
        ),
    }


def _by_price(rules: Ruleset, *domains: Domain) -> list[UnitType]:
    kinds = (kind for kind in rules.units.values() if kind.domain in domains)
    return sorted(kinds, key=lambda kind: (domains.index(kind.domain), kind.works, kind.name))


def sea_and_air_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of ships, crossings and aircraft."""
    sea, air = rules.sea, rules.air
    return {
        "sea": value_table(
            ("Least hexes of water that make a sea", sea.least_sea),
            ("Attack from a ship", percent(sea.landing_attack)),
            ("Hexes that a ship breaks off", sea.break_off),
            ("Range of sonar", sea.sonar),
        ),
        "holds": [
            ("Ship", "Ground units", "Aircraft"),
            *(
                (k.name, k.carries or "", k.hangar or "")
                for k in _by_price(rules, "sea")
                if k.carries or k.hangar
            ),
        ],
        "crossings": value_table(
            ("Radius of a beachhead", sea.beach_radius),
            ("Radius of a muster", sea.muster_radius),
            ("Hexes from which a ferry calls idle units", sea.ferry_radius),
            ("Hexes by which an escort may lag", sea.escort_within),
        ),
        "air": value_table(
            ("Range of a change of base, as a share of radius", percent(air.transfer)),
            ("Hexes round its place that Strike searches", air.strike_radius),
            ("Hexes round its place that Intercept covers", air.cover_radius),
            ("Most aircraft that one unit fires on in a turn", air.shots),
        ),
        "radii": [
            ("Unit", "Radius", "Attack on aircraft"),
            *(
                (k.name, k.radius, k.air_attack or "")
                for k in _by_price(rules, "air", "land", "sea")
                if k.radius
            ),
        ],
    }


def _purpose(kind: UnitType) -> Row:
    gait, endurance = ("", "") if kind.gait == "fixed" else (kind.gait, kind.endurance)
    reach = kind.range if kind.attack and kind.domain != "air" else ""
    return kind.name, kind.industry if kind.buildable else "", gait, reach, endurance, kind.purpose


def unit_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of unit types, and of the numbers that Postures use."""
    command = rules.command
    kinds = _by_price(rules, "land", "sea", "air")
    return {
        "units": [
            ("Unit", "Works", "Manpower", "Move", "Initiative", "Sight", "Attack", "Defence"),
            *(
                (k.name, k.works, k.manpower, k.move, k.initiative, k.sight, k.attack, k.defence)
                for k in kinds
            ),
        ],
        "purposes": [
            ("Unit", "Industry", "Moves as", "Range", "Endurance", "What it is for"),
            *map(_purpose, kinds),
        ],
        "command": value_table(
            ("Strength below which a unit is worn", command.worn_below),
            ("Share needed to force a way through", percent(command.force_way_share)),
            ("Share that makes a good chance", percent(command.seize_chance_share)),
            ("Radius of a new Defend", command.defend_radius),
            ("Cost assumed for an unexplored hex", command.unknown_cost),
            ("Toll for a hex next to an enemy", command.danger_toll),
            ("Toll for a hex full of friends", command.crowd_toll),
            ("Toll for fighting through an enemy's hex", command.enemy_toll),
            ("Hexes left to another explorer", command.explorer_spacing),
            ("Turns for which routes avoid a lost Contact", command.wary_turns),
            ("Turns of patience", command.patience),
            ("Hexes that a unit ventures beyond supply", command.venture),
            ("Hexes round a rally point in which units gather", command.rally_radius),
            ("Hexes within which a Patrol, Escort or Support strikes", command.guard_radius),
            ("Hexes within which an enemy is near", command.alarm_radius),
            ("Turns for which a unit answers fire", command.reflex_turns),
            ("Strength at which a withdrawn unit returns", command.fit_at),
            ("Hexes by which a unit may lead its column", command.lead),
            ("Length of a column", command.column),
            ("Units to a hex before a second rank forms", command.line_depth),
            ("Turns of a long wait", command.long_wait),
            ("Longest detour round the enemy's reach", command.detour),
        ),
    }


def clash_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of Stances, grades, the Clash and recovery."""
    clash = rules.clash
    return {
        "stances": [
            ("Stance", "Initiative", "Move", "Attack", "Defence", "Losses", "Breaks at"),
            *(
                (
                    *(s.name, signed(s.initiative), signed(s.move)),
                    *map(percent, (s.attack, s.defence, s.losses)),
                    s.breaks_at,
                )
                for s in sorted(clash.stances.values(), key=lambda stance: stance.name)
            ),
        ],
        "grades": [
            ("Grade", "Clashes", "Power", "Initiative"),
            *((g.name, g.clashes, percent(g.power), signed(g.initiative)) for g in clash.grades),
        ],
        "exchange": value_table(
            ("Weights of the draws from -2 to 2", " : ".join(map(str, clash.luck))),
            ("Swing for each step of a draw", f"{clash.luck_step}%"),
            ("Strength at stake", clash.strength_loss),
            ("Disorder at stake for the defender", clash.defender_disorder),
            ("Disorder at stake for the attacker", clash.attacker_disorder),
            ("Attack for each flank", f"+{percent(clash.flank)}"),
            ("Most flanks that count", clash.most_flanks),
            ("Defence when dug in", percent(clash.dug_in)),
            ("Armour's attack on cities and Forest", percent(clash.close_attack)),
            ("Effect of ranged fire", percent(clash.ranged_effect)),
            ("Effect of Hold fire or support", percent(clash.reaction_effect)),
        ),
        "recovery": value_table(
            ("Break point of Militia, ships and aircraft", clash.garrison_breaks_at),
            ("Strength lost in a rout", clash.rout_loss),
            ("Strength lost when a retreat is blocked", clash.blocked_loss),
            ("Disorder under which a routed unit rallies", clash.rally_below),
            ("Disorder shed in a turn", clash.recovery),
            ("Disorder shed in a turn with a Clash", clash.recovery_after_clash),
            ("Disorder for each point of Initiative lost", clash.disorder_per_initiative),
        ),
    }


def supply_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of Reach and of the supply states."""
    supply = rules.supply
    states = [supply.states[name] for name in SUPPLY_STATES]
    return {
        "supply": value_table(
            ("Reach of a Depot", supply.depot_reach),
            ("Hexes of water for a point of Reach", supply.sea_hexes),
            ("Extended supply, as a share of Reach", percent(supply.extension)),
            ("Step of attrition", supply.attrition),
        ),
        "states": [
            ("State", *(state.name for state in states)),
            ("Attack and defence", *(percent(state.combat) for state in states)),
            ("Move", *(f"{percent(state.pace)} {signed(state.move)}" for state in states)),
            ("Initiative", *(signed(state.initiative) for state in states)),
            ("Repair a turn", *(state.repair for state in states)),
            ("A Cadre's Integration", *(percent(state.integration) for state in states)),
        ],
    }
