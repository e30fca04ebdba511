"""Loads the habits: the tuning parameters of each AI player. `staff.toml` explains each."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from everylastcity.content.load_standard_pack import standard_file
from everylastcity.content.pack_layering import merge_tables
from everylastcity.content.ruleset_schema import Percent
from everylastcity.content.unit_schema import Amount, Positive
from everylastcity.content.victory_schema import Measure
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import Bounds, from_plain, to_plain
from everylastcity.protocol.game_setup import Personality, Player
from everylastcity.staff.ai_decision_report import (
    AttackScript,
    EnemyAnswer,
    OperationStage,
)


@dataclass(frozen=True, slots=True)
class PlanHabits:
    """The percentages by which another plan for a battle scales two of the habits."""

    caution: Amount
    zeal: Amount


@dataclass(frozen=True, slots=True)
class Habits:
    """The tuning parameters of one AI player."""

    trust_turns: Amount
    guesses: bool
    suspicion: Amount
    threat_range: Amount
    relief_range: Amount
    long_memory: Amount
    forgetting: Percent
    hardness: dict[Measure, Amount]
    resolve: Percent
    raw_share: Amount
    daring: Amount
    restraint: Amount
    hopeless_chance: Percent
    despair_turns: Amount
    city_value: Amount
    prize_value: Amount
    vigil_value: Amount
    claim_value: Amount
    capital_value: Amount
    neutral_value: Amount
    rival_value: Amount
    bystander_value: Amount
    objective_value: Amount
    side_objective_value: Amount
    off_objective_value: Amount
    objective_haste: Amount
    objective_range: Amount
    objective_guards: Amount
    objective_detour: Amount
    objective_storm_ratio: Amount
    storm_range: Amount
    storm_strength: Percent
    seeks_quarry: bool
    picks_weakest: bool
    escort_reach: Amount
    breadth: Amount
    farthest: Amount
    hardest: Amount
    truce: Percent
    minds_supply: bool
    razes: bool
    storm_ratio: Amount
    field_ratio: Amount
    guard_ratio: Amount
    hold_step: Amount
    rash_captures: Amount
    hold_ratio: Amount
    wall_trust: Amount
    guard_value: Amount
    capital_range: Amount
    alarm_ratio: Amount
    capital_guard_ratio: Amount
    army_range: Amount
    army_share: Amount
    least_army: Amount
    army_radius: Amount
    army_ratio: Amount
    home_guard: Amount
    fleet_trust: Amount
    island_guard: Amount
    raid_value: Amount
    convoy_value: Amount
    raiders: Amount
    raid_depth: Amount
    landmark_value: Amount
    overhead: Positive
    main_overhead: Positive
    lead_time: Positive
    longest_march: Amount
    longest_relief: Amount
    constancy: Percent
    steadiness: Amount
    frustration: Amount
    sideshow: Amount
    biggest_party: Positive
    muster_turns: Amount
    persistence: Amount
    longest_muster: Amount
    garrison_range: Amount
    depot_might: Amount
    depot_shelter: Amount
    seafaring: Amount
    longest_detour: Amount
    landing_party: Amount
    races: bool
    largest_wave: Positive
    landing_ratio: Amount
    reinforcing_ratio: Amount
    homeland_ratio: Amount
    island_value: Amount
    escort_ratio: Amount
    homeland_radius: Amount
    disputed_within: Amount
    broad_land: Amount
    escorts: Amount
    searchers: Amount
    patrol_ratio: Amount
    patrol_radius: Amount
    chase_turns: Amount
    overkill_ratio: Amount
    battle_ratio: Amount
    assaults: bool
    marches: bool
    screens: bool
    drive: dict[OperationStage, Amount]
    caution: Amount
    huddle: Amount
    fellowship: Amount
    dispersal: Amount
    hunger: Amount
    steadfast: Amount
    rest_below: Amount
    rested_at: Amount
    worn_care: Amount
    shaken_care: Amount
    gun_care: Amount
    passes: Amount
    scripts: Annotated[tuple[AttackScript, ...], Bounds(1, 2)]
    rehearsals: Amount
    most_blows: Positive
    other_victims: Annotated[int, Bounds(0, 8)]
    counter_radius: Annotated[int, Bounds(0, 3)]
    occupiers: Positive
    foresight: Amount
    flanking: Amount
    wound_value: Amount
    shock_value: Amount
    kill_value: Amount
    zeal: Amount
    siege_value: Amount
    capture_value: Amount
    look_ahead: Annotated[int, Bounds(0, 4)]
    look_budget: Amount
    plans: tuple[PlanHabits, ...]
    answers: Annotated[tuple[EnemyAnswer, ...], Bounds(1, 2)]
    plan_margin: Amount
    imagined_turns: Amount
    enemy_odds: Amount
    later_odds: Amount
    gang_ratio: Amount
    imagined_zeal: Amount
    imagined_drive: Amount
    opening: tuple[str, ...]
    opening_turns: Amount
    likes: dict[str, Amount]
    numbers_value: Amount
    variety: dict[Literal["land", "sea"], Percent]
    speed_value: Amount
    first_strike: Percent
    gun_value: Amount
    air_value: Amount
    overseas_air_value: Amount
    engagement_range: Positive
    ability_value: Amount
    armed_cadre_value: Amount
    anti_air_fear: Amount
    build_patience: Amount
    longest_build: Positive
    alarm_range: Amount
    scouts: Amount
    horizon: Amount
    least_return: Amount
    readiness: Amount
    warning_turns: Amount
    unready_return: Amount
    conquest_cost: Amount
    safe_turns: Amount
    peace_investment: Amount
    war_investment: Amount
    longest_investment: Amount
    industry_value: Amount
    cadre_value: Amount
    settling_value: Amount
    capture_interval: Amount
    cadre_travel: Amount
    levy_worth: Amount
    levy_price: Amount
    ample_pool: Amount
    levy_foresight: Amount
    least_fleet: Amount
    fleet_ratio: Amount
    fleet_share: Amount
    fleet_limit: Amount
    shipyard_ratio: Amount
    fleet_turn: Amount
    first_warships: Amount
    troop_share: Percent
    transports: Amount
    cities_per_ship: Positive
    troops_per_scout: Positive
    troops_per_fighter: Positive
    troops_per_sea_fighter: Positive
    troops_per_specialist: Positive
    harm_per_flak: Positive
    most_flak: Amount

    def liking(self, name: str) -> int:
        """Return the percentage by which a unit type's value is scaled."""
        return self.likes.get(name, self.likes.get("others", 100))

    def with_changes(self, changes: Plain) -> "Habits":
        """Return a copy with `changes` applied. Raises `SchemaError` for an invalid change."""
        return from_plain(Habits, merge_tables(to_plain(self), changes))


@dataclass(frozen=True, slots=True)
class ChanceWeights:
    """The weights by which every AI player estimates its chance to win."""

    standing: Amount
    late_standing: Amount
    least_standing: Positive
    army: Amount
    least_army: Positive
    vigil: Amount


@cache
def chance_weights() -> ChanceWeights:
    """Return the weights in `staff.toml`."""
    return from_plain(ChanceWeights, standard_file("staff")["chance"])


@cache
def habits_of(player: Player, personality: Personality | None = None) -> Habits:
    """Return the Habits of an AI player or of a human's Staff, scaled by a personality."""
    file = standard_file("staff")
    if player not in file["players"]:
        raise ValueError(f"the habits of {player!r} cannot be changed")
    table = _inherited_table(file["players"], player)
    scales = file["personalities"][personality] if personality else {}
    return from_plain(Habits, _scaled(table, scales))


def _inherited_table(players: Plain, name: str) -> Plain:
    own = dict(players[name])
    return merge_tables(_inherited_table(players, own.pop("like")), own) if "like" in own else own


def _scaled(table: Plain, scales: Plain) -> Plain:
    if not isinstance(scales, dict):
        return table * scales // 100
    return table | {key: _scaled(table.get(key, 100), scale) for key, scale in scales.items()}
