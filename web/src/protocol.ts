// Generated from the core's types by `python build.py types`. Do not edit.

export const RELEASE = "0.2.0";
export const RULES_VERSION = 2;
export const GENERATOR_VERSION = 1;

/** What a worker can be asked. */
export interface Calls {
  rank_strengths: { request: EmptyMessage; answer: RankStrengths };
  map_sizes: { request: PackList; answer: MapSizes };
  nations: { request: PackList; answer: NationChoices };
  scenarios: { request: EmptyMessage; answer: BuiltInScenarios };
  daily_challenge: { request: DayRequest; answer: Challenge };
  preview_setup: { request: Setup; answer: SetupPreview };
  start: { request: NewGame; answer: OpenedGame };
  campaign_map: { request: Drawing; answer: World };
  scenario_opening: { request: OpeningRequest; answer: ScenarioOpening };
  played_scenario: { request: EmptyMessage; answer: PlayedScenario };
  add_save_piece: { request: SavePiece; answer: EmptyMessage };
  open: { request: LastSavePiece; answer: OpenedGame };
  save_parts: { request: AutosavePosition; answer: SaveParts };
  read_link: { request: LinkRequest; answer: LinkSummary };
  advance_link: { request: EmptyMessage; answer: LinkProgress };
  challenge_length: { request: Setup; answer: ChallengeLength };
  order: { request: OrderBatch; answer: ViewUpdate };
  delegate: { request: DelegateRequest; answer: ViewUpdate };
  advice: { request: EmptyMessage; answer: Advice };
  suggest_orders: { request: EmptyMessage; answer: StaffAdvice };
  options: { request: SelectedUnits; answer: SelectionOptions };
  propose: { request: OrderIntent; answer: OrderProposal };
  attack_outlook: { request: ProposedAttack; answer: AttackOutlook };
  build_choices: { request: CityRequest; answer: BuildChoices };
  cost_of_conquest: { request: CityRequest; answer: CostOfConquest };
  supply_overlay: { request: EmptyMessage; answer: SupplyOverlay };
  threat_map: { request: EmptyMessage; answer: ThreatOverlay };
  uncertainty: { request: ContactRequest; answer: UncertaintyArea };
  theatre_areas: { request: EmptyMessage; answer: TheatreAreas };
  rule_tables: { request: EmptyMessage; answer: RuleTables };
  next_ai_request: { request: EmptyMessage; answer: NextAiRequest };
  plan_ai_seats_here: { request: EmptyMessage; answer: EmptyMessage };
  plan_ai_turn: { request: AiRequest; answer: AiOrders };
  submit_ai_orders: { request: AiOrders; answer: EmptyMessage };
  next_program_request: { request: EmptyMessage; answer: NextProgramRequest };
  submit_program_reply: { request: ProgramResponse; answer: ProgramResponseResult };
  start_program_trial: { request: ProgramTrialSetup; answer: OpenedGame };
  play_ai_seats: { request: EmptyMessage; answer: TrialProgress };
  switch_seat: { request: SeatRequest; answer: ViewUpdate };
  set_players: { request: PlayersRequest; answer: ViewUpdate };
  accept_invitation: { request: KeyPair; answer: ViewUpdate };
  guest_nations: { request: EmptyMessage; answer: NationChoices };
  choose_nation: { request: NationRequest; answer: ViewUpdate };
  turn_link: { request: EmptyMessage; answer: LinkFragment };
  mark_sent: { request: SentItems; answer: ViewUpdate };
  receive_turn_link: { request: IncomingTurnLink; answer: ViewUpdate };
  retry_turn: { request: EmptyMessage; answer: ViewUpdate };
  roll_back: { request: EmptyMessage; answer: ViewUpdate };
  vote_absent: { request: SeatRequest; answer: ViewUpdate };
  waive_fog: { request: EmptyMessage; answer: ViewUpdate };
  rematch_by_link: { request: EmptyMessage; answer: RematchByLink };
  open_remote: { request: RemoteTurn; answer: OpenedGame };
  follow: { request: RemoteTurn; answer: ViewUpdate };
  withdraw_commit: { request: EmptyMessage; answer: ViewUpdate };
  recall: { request: RecallRequest; answer: RecallResult };
  battle_report: { request: EmptyMessage; answer: BattleReportData };
  fork: { request: ForkRequest; answer: OpenedGame };
  mark_as_shared_replay: { request: EmptyMessage; answer: ViewUpdate };
  advance_review: { request: EmptyMessage; answer: ReviewProgress };
  review_swings: { request: SeatRequest; answer: ReviewSwings };
  review_turn: { request: ReviewTurnRequest; answer: ReviewedTurn };
  share_link: { request: ShareRequest; answer: SharedLink };
  share_file: { request: ShareRequest; answer: SaveFile };
  game_packs: { request: EmptyMessage; answer: WorkshopFiles };
  ruleset: { request: PackList; answer: LayeredRuleset };
  examine: { request: FileToExamine; answer: WorkshopFileInfo };
  text_of: { request: WorkshopFile; answer: FileText };
  link_to_file: { request: WorkshopFile; answer: LinkFragment };
  read_index_file: { request: WorkshopFile; answer: IndexResult };
  generate_drawn_map: { request: Setup; answer: MapResult };
  open_map: { request: Scenario; answer: EditableMap };
  check_map: { request: MapToCheck; answer: CheckedMap };
  script_form: { request: EmptyMessage; answer: ScriptForm };
  load_toml_editing: { request: EmptyMessage; answer: EmptyMessage };
  change_map: { request: MapChange; answer: FileText };
  add_mission: { request: NewMission; answer: FileText };
  map_needs: { request: MapAndPacks; answer: MapNeeds };
  name_packs: { request: PackNames; answer: WorkshopFile };
  unit_form: { request: PackList; answer: UnitForm };
  pack_unit_types: { request: PackOnTop; answer: PackUnitTypes };
  change_unit: { request: UnitChange; answer: FileText };
  rename_pack: { request: PackRenaming; answer: FileText };
  unit_matchups: { request: MatchupQuery; answer: Matchups };
  prepare_plugin: { request: WorkshopFile; answer: PreparedPlugin };
  ask_generator: { request: GeneratorJob; answer: FileText };
  read_generated_map: { request: GeneratorJob; answer: MapResult };
  time_turns: { request: TimingRequest; answer: TurnTimes };
  measure_memory: { request: TimingRequest; answer: BenchmarkAmounts };
  time_game: { request: Setup; answer: BenchmarkAmounts };
  time_new_game: { request: Setup; answer: BenchmarkAmounts };
  time_saving: { request: TimingRequest; answer: BenchmarkAmounts };
  play_script: { request: GameScript; answer: GameHashes };
}

export type GameEvent = Sighted | Discovered | Moved | Fought | Lost | Captured | Halted | Built | Integrated | SeatOut | Exiled | Vigil | Ebbed | Upgraded | Razed | Strained | Boarded | Installed | Reacted | Arrived | Evacuated;

export type Order = SetPosture | SetStance | SetSanctions | Enlist | Join | Split | Disband | SetQueue | SetDrafts | EmergencyLevy | SetTheatre | SetDoctrine | SetDefault | SetFormation | IssueUltimatum | Concede | Retract | Commit;

export type Staged = SetPosture | SetStance | SetSanctions | Enlist | Join | Split | Disband | SetQueue | SetDrafts | EmergencyLevy | SetTheatre | SetDoctrine | SetDefault | SetFormation | IssueUltimatum | Concede;

export type Posture = Move | Explore | Take | Hunt | Defend | Govern | Garrison | ExtendSupply | Rally | Raze | HoldLine | Patrol | Escort | Support | Refit | Embark | Ferry | Invade | Build | Drop | Recon | Strike | Intercept;

export type Aim = "go" | "via" | "defend" | "line" | "patrol" | "escort" | "support" | "ferry" | "invade" | "drop" | "recon" | "strike" | "intercept" | "road" | "fort" | "watchtower" | "airfield" | "explore" | "garrison" | "refit";

export type Reason = "ordered" | "marching" | "attacking" | "on_station" | "no_work" | "resupplying" | "keeping_pace" | "queuing" | "made_room" | "going_round" | "alerted" | "building" | "flying" | "awaiting_ship" | "loading" | "aboard" | "landing" | "needs_escort" | "recovering" | "routed" | "no_room" | "danger" | "outmatched" | "cannot_attack" | "forbidden" | "supply_limit" | "no_ships" | "beach_held" | "out_of_range" | "unreachable" | "enemy_reach" | "aircraft_reach" | "beach_lost" | "last_defender" | "would_be_cut_off" | "awaiting_orders" | "arrived" | "taken" | "explored" | "target_gone" | "worn" | "no_route" | "blocked" | "relieved" | "emplaced" | "razed" | "strayed" | "refitted" | "embarked" | "landed" | "built" | "time_up" | "gave_way";

export type Refusal = NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden;

export type PlatformRequest = Sign | Verify | Sha256 | Hmac | AesCtr | CodeFingerprint | ArchiveCall;

/** The Postures that never finish by themselves. */
export const ENDLESS_POSTURES: readonly Posture["kind"][] = [
  "defend",
  "hold_line",
  "patrol",
  "ferry",
  "recon",
  "strike",
  "intercept",
];

/** Everything that the client shows in addition to the View. */
export interface Advice {
  readonly economy: EconomyTotals;
  readonly cities: Readonly<Record<number, CityReport>>;
  readonly militia_arrivals: Readonly<Record<number, readonly MilitiaArrival[]>>;
  readonly units: Readonly<Record<number, UnitReport>>;
  readonly plans: readonly UnitPlan[];
  readonly alerts: readonly Alert[];
  readonly dispatch: readonly DispatchItem[];
  readonly battles: readonly BattleReport[];
  readonly ended_battles: readonly BattleReport[];
  readonly rivals_met: readonly Meeting[];
  readonly order_board: readonly OrderBoardEntry[];
  readonly brakes: GrowthBrakes;
  readonly coach: readonly ("produce" | "take" | "cadre" | "govern" | "supply")[];
  readonly formation_areas: Readonly<Record<number, readonly number[]>>;
  readonly work_needed: readonly number[];
  readonly race: VictoryRace;
  readonly dangers: readonly Danger[];
}

/** Asks for a message in AES counter mode, counting from zero, in hex. It also decrypts. */
export interface AesCtr {
  readonly kind: "aes_ctr";
  readonly key: string;
  readonly message: string;
}

/** The AI's orders for one seat and turn, and its new memory. */
export interface AiOrders {
  readonly seat: number;
  readonly turn: number;
  readonly orders: readonly Staged[];
  readonly memory: unknown;
}

/** The input from which the AI plans one seat's turn. */
export interface AiRequest {
  readonly view: View;
  readonly memory: unknown;
}

/** The rules of sorties. */
export interface AirRules {
  readonly transfer: number;
  readonly cover_radius: number;
  readonly strike_radius: number;
  readonly shots: number;
}

/** A likely mistake that the player can still correct this turn. "starving" has a `unit`. */
export interface Alert {
  readonly about: "revolt" | "city_open" | "cadre_exposed" | "starving";
  readonly tile: number;
  readonly unit: number | null;
}

/** Asks the `archive` of an old release to answer a call. The request and answer are JSON. */
export interface ArchiveCall {
  readonly kind: "archive_call";
  readonly archive: string;
  readonly call: string;
  readonly request: string;
}

/** Away from any battle, an army `grew` by building and resting, or shrank by disbanding. */
export interface ArmyChanged {
  readonly kind: "army_changed";
  readonly tile: number;
  readonly seat: number;
  readonly grew: boolean;
  readonly raised: readonly string[];
}

/** A scenario's event brought a unit. Sent to its owner. */
export interface Arrived {
  readonly kind: "arrived";
  readonly unit: ObservedUnit;
}

/** The map's size, Regions and Landmarks. */
export interface Atlas {
  readonly width: number;
  readonly height: number;
  readonly regions: readonly Region[];
  readonly region_runs: readonly number[];
  readonly landmarks: readonly Landmark[];
}

/** A summary of an attack's possible outcomes. Powers and share are before reaction fire. */
export interface AttackOdds {
  readonly attack: Figure;
  readonly defence: Figure;
  readonly share: number;
  readonly endings: readonly EndingChance[];
  readonly attacker_loss: LossRange;
  readonly defender_loss: LossRange;
  readonly reactions: readonly ("attack" | "bombard" | "support" | "hold_fire" | "strike" | "flak" | "intercept")[];
  readonly barrage: BarrageEffect | null;
  readonly defender_disorder: LossRange;
}

/** How a proposed attack would end if it were kept up, if that can be told. */
export interface AttackOutlook {
  readonly sustained: SustainedAttack | null;
}

/** An attack's odds. If `worst` is set, they are a range from `odds` (best) to `worst`. */
export interface AttackPreview {
  readonly attacker: number;
  readonly defender: number;
  readonly fire: "attack" | "bombard" | "support" | "hold_fire" | "strike" | "flak" | "intercept";
  readonly odds: AttackOdds;
  readonly worst: AttackOdds | null;
  readonly assumptions: readonly ("nothing_moves" | "no_unseen_support" | "retreat_as_known" | "fresh_and_green" | "remembered" | "no_unseen_cover" | "nothing_submerged")[];
}

/** How many records the page's autosave holds, and the hashes of its last record and upgrade. */
export interface AutosavePosition {
  readonly records: number;
  readonly hash: string | null;
  readonly upgrade: string | null;
}

/** A barrage's effect on the other `defenders` of a hex: the most `disorder` that one gains. */
export interface BarrageEffect {
  readonly defenders: number;
  readonly disorder: LossRange;
}

/** The seat's fighting in one place, from the turn `began` to the turn `last_fought`. */
export interface Battle {
  readonly name: string;
  readonly ordinal: number;
  readonly at_sea: boolean;
  readonly origin: number;
  readonly tile: number;
  readonly began: number;
  readonly last_fought: number;
  readonly foe: number | null;
  readonly total: BattleScore;
  readonly recent: readonly BattleTurn[];
}

/** What one side is known to have lost. */
export interface BattleLosses {
  readonly strength: number;
  readonly destroyed: readonly DestroyedUnits[];
  readonly unseen: number;
}

/** A battle with its running totals, and its part in the last turn. */
export interface BattleReport {
  readonly battle: Battle;
  readonly lead: "winning" | "losing" | "even" | "unclear";
  readonly latest: BattleScore;
  readonly hexes: readonly number[];
  readonly own_units: readonly ObservedUnit[];
  readonly enemy_units: readonly ObservedUnit[];
  readonly events: readonly number[];
}

/** What the player is shown once their game is over. `figures` go by turn, then by seat. */
export interface BattleReportData {
  readonly figures: readonly (readonly ChartFigures[])[];
  readonly tallies: readonly BattleTally[];
  readonly world: World;
  readonly cities: Readonly<Record<number, KnownCity>>;
  readonly reviewable: boolean;
  readonly setup: Setup;
}

/** The losses of the seat and of its enemies, and the cities that it took less those it lost. */
export interface BattleScore {
  readonly own: BattleLosses;
  readonly enemy: BattleLosses;
  readonly cities: number;
}

/** A seat's totals for the battle report. The first three are in Manpower. */
export interface BattleTally {
  readonly recruited: number;
  readonly destroyed: number;
  readonly lost: number;
  readonly cities_taken: number;
  readonly cities_lost: number;
}

/** The strength that each side is known to have lost in one turn of a battle. */
export interface BattleTurn {
  readonly turn: number;
  readonly own: number;
  readonly enemy: number;
}

/** Enemy troops that are believed to be near a hex, and the source of that belief. */
export interface Belief {
  readonly tile: number;
  readonly might: number;
  readonly source: "seen" | "remembered" | "inferred";
}

/** Measured microseconds or bytes, by the name of what was measured. */
export interface BenchmarkAmounts {
  readonly amounts: Readonly<Record<string, number>>;
}

/** A change to one figure of a nation's units, cities or prices, in the case `when`. */
export interface Bend {
  readonly figure: "attack" | "defence" | "initiative" | "works" | "levy" | "integration" | "unrest" | "reach" | "price" | "cadre_step";
  readonly when: "always" | "land" | "sea" | "air" | "dug_in" | "unsupplied" | "port" | "capital" | "industry";
  readonly add: number;
  readonly times: number;
}

/** A unit went aboard a ship. Sent to its owner. */
export interface Boarded {
  readonly kind: "boarded";
  readonly unit: ObservedUnit;
  readonly ship: number;
}

/** Inclusive limits on an integer, or on the length of any other value. */
export interface Bounds {
  readonly lowest: number;
  readonly highest: number;
}

/** Build an Installation on each of the `sites` in turn. */
export interface Build {
  readonly kind: "build";
  readonly what: "road" | "fort" | "watchtower" | "airfield";
  readonly sites: readonly number[];
}

/** An item, with the orders that put it first (`now`) or last (`later`) in the queue. */
export interface BuildChoice {
  readonly type: string;
  readonly price: Price;
  readonly turns: number | null;
  readonly nominal_turns: number;
  readonly short: number;
  readonly now: SetQueue;
  readonly now_refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
  readonly later: SetQueue;
  readonly later_refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
  readonly works: Figure | null;
}

/** What a city could build. */
export interface BuildChoices {
  readonly choices: readonly BuildChoice[];
  readonly drafts: readonly DraftChoice[];
}

/** A new unit was raised. Sent to its owner. */
export interface Built {
  readonly kind: "built";
  readonly unit: ObservedUnit;
}

/** A Setup for each built-in scenario, with the AI in every seat, and for each lesson. */
export interface BuiltInScenarios {
  readonly setups: Readonly<Record<string, Setup>>;
  readonly lessons: Readonly<Record<string, Setup>>;
}

/** Starts play by link, with a new id for the game and the host's keys. */
export interface ByLinkStart {
  readonly game: string;
  readonly pair: KeyPair;
}

/** The status of a game by link. */
export interface ByLinkStatus {
  readonly game: string;
  readonly pair: KeyPair | null;
  readonly attempt: number;
  readonly next: NextStep;
  readonly link: readonly LinkItem[];
  readonly unsent: readonly LinkItem[];
  readonly unjoined: readonly number[];
  readonly joined: readonly number[];
  readonly motions: Readonly<Record<number, readonly number[]>>;
  readonly dispute: Dispute | null;
  readonly obstacle: "cryptography" | "archive" | null;
  readonly kept: readonly KeptLink[];
  readonly outdated: Readonly<Record<number, string>>;
  readonly waived_fog: readonly number[];
  readonly chooses_nation: boolean;
}

/** Missions that follow one another. Its `people` can speak in every one of them. */
export interface Campaign {
  readonly key: string;
  readonly name: string;
  readonly missions: readonly Mission[];
  readonly about: string;
  readonly people: Readonly<Record<string, Speaker>>;
  readonly map: Drawing | null;
}

/** The missions `won` on the way to some point of a campaign, and each group's `veterans`. */
export interface CampaignRecord {
  readonly won: readonly string[];
  readonly veterans: Readonly<Record<string, readonly Veteran[]>>;
}

/** A city changed hands. Sent to both seats, and to whoever has it in sight. */
export interface Captured {
  readonly kind: "captured";
  readonly city: number;
  readonly owner: number;
  readonly previous: number;
  readonly revolt: boolean;
}

/** The account's `results` that a device lacks, and the ids of those that the account lacks. */
export interface CareerDifference {
  readonly results: readonly (Readonly<Record<string, unknown>>)[];
  readonly wanted: readonly string[];
  readonly more: boolean;
}

/** A game for one human. Unless it is a scenario, the page chooses the seats' names. */
export interface Challenge {
  readonly setup: Setup;
  readonly gauntlet: ChallengeGoal;
}

/** The goal of a challenge: a result `to_beat`, or the `day` of a daily challenge. */
export interface ChallengeGoal {
  readonly to_beat: ChallengeResult | null;
  readonly day: number | null;
}

/** The turn on which a challenge's Verdict is given, or None if it is played with no Verdict. */
export interface ChallengeLength {
  readonly last_turn: number | null;
}

/** The result of the realm called `name`, in a game that lasted `turns`. */
export interface ChallengeResult {
  readonly name: string;
  readonly won: boolean;
  readonly turns: number;
  readonly standing: number;
  readonly rules_version: number;
}

/** One seat's point on the charts. `army` is the Manpower in the field. */
export interface ChartFigures {
  readonly standing: number;
  readonly works: number;
  readonly manpower: number;
  readonly army: number;
}

/** An edited map as a scenario, its faults, and its Tracks if playable. */
export interface CheckedMap {
  readonly scenario: Scenario;
  readonly faults: readonly Fault[];
  readonly tracks: readonly GoalCandidate[];
}

/** A city as its owner knows it. */
export interface City {
  readonly tile: number;
  readonly name: string;
  readonly size: "town" | "city" | "metropolis";
  readonly population: number;
  readonly integration: number;
  readonly yard: number;
  readonly queue: readonly string[];
  readonly repeat: boolean;
  readonly hulls: readonly Hull[];
  readonly drafts: readonly number[];
  readonly locked: Price | null;
  readonly cycle: number;
  readonly traits: readonly string[];
  readonly industry: number;
  readonly supply: "supplied" | "extended" | "isolated";
  readonly unrest: number;
  readonly damage: number;
  readonly levies: number;
  readonly homeland: number | null;
  readonly capital: boolean;
  readonly simmering: number;
  readonly brewing: number;
  readonly orderly: number;
  readonly mending: number;
  readonly levy_wait: number;
  readonly just_taken: boolean;
  readonly port: boolean;
  readonly handicap: Handicap;
  readonly nation: string | null;
}

/** What an event does to the city `at` a hex: it goes over to a `seat`, or gains `unrest`. */
export interface CityChange {
  readonly at: readonly number[];
  readonly seat: number | null;
  readonly unrest: number;
}

/** A city passed from `previous` to `owner`, which is None if it was razed. */
export interface CityChangedHands {
  readonly kind: "city_changed_hands";
  readonly tile: number;
  readonly name: string;
  readonly previous: number;
  readonly owner: number | null;
  readonly capital: boolean;
  readonly revolt: boolean;
}

/** A city stayed with its `owner`, and its Standing or its Works changed by these amounts. */
export interface CityDeveloped {
  readonly kind: "city_developed";
  readonly tile: number;
  readonly name: string;
  readonly owner: number;
  readonly standing: number;
  readonly works: number;
}

/** The number of turns until each event. None means that it has happened or never will. */
export interface CityForecast {
  readonly drafts: readonly number[];
  readonly schedule: readonly number[];
  readonly settled: number | null;
  readonly integrated: number | null;
  readonly first_levy: number | null;
  readonly revolt: number | null;
  readonly partisan: number | null;
}

/** Some cities of one class that a seat starts with. */
export interface CityHolding {
  readonly size: "town" | "city" | "metropolis";
  readonly integration: number;
  readonly count: number;
  readonly unrest: number;
}

/** How cities are laid out. Distances are in hexes. */
export interface CityLayoutRules {
  readonly closest: number;
  readonly roomiest: number;
  readonly neighbour: number;
  readonly crossing: number;
  readonly nearest_rival: number;
  readonly farthest_rival: number;
  readonly tolerance: number;
  readonly roads: number;
  readonly towns: number;
  readonly cities: number;
  readonly metropolises: number;
}

/** The figures for one of the seat's cities, with units at their end-of-turn positions. */
export interface CityReport {
  readonly tile: number;
  readonly theatre: number;
  readonly works: Figure;
  readonly levy: Figure;
  readonly population_cap: Figure;
  readonly walls: Figure;
  readonly reach: Figure;
  readonly working_industry: number;
  readonly most_industry: number;
  readonly supply: "supplied" | "extended" | "isolated";
  readonly cadre: boolean;
  readonly garrison: number;
  readonly garrison_needed: number;
  readonly militia_coming: number;
  readonly integration_rate: Figure;
  readonly unrest_rate: Figure;
  readonly forecast: CityForecast;
  readonly cost: Price | null;
  readonly next_works: number | null;
  readonly hulls: readonly ("levy" | "room" | "over_cap")[];
  readonly levy_refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
}

/** Names the city that a call is about. */
export interface CityRequest {
  readonly city: number;
}

/** The rules of one class of city. */
export interface CityRules {
  readonly name: string;
  readonly works: number;
  readonly population: number;
  readonly defence: number;
  readonly militia: number;
  readonly standing: number;
  readonly integration_with_cadre: number;
  readonly integration_without: number;
  readonly reach: number;
  readonly unrest: number;
  readonly garrison: number;
  readonly most_industry: number;
  readonly builds_cadre: boolean;
}

/** The rules of a Clash, its aftermath and recovery. */
export interface ClashRules {
  readonly luck: readonly number[];
  readonly luck_step: number;
  readonly strength_loss: number;
  readonly defender_disorder: number;
  readonly attacker_disorder: number;
  readonly ranged_effect: number;
  readonly reaction_effect: number;
  readonly flank: number;
  readonly most_flanks: number;
  readonly dug_in: number;
  readonly close_attack: number;
  readonly garrison_breaks_at: number;
  readonly disorder_per_initiative: number;
  readonly rout_loss: number;
  readonly blocked_loss: number;
  readonly rally_below: number;
  readonly recovery: number;
  readonly recovery_after_clash: number;
  readonly stances: Readonly<Record<"advance" | "assault" | "hold" | "screen" | "march", StanceRules>>;
  readonly grades: readonly Grade[];
}

/** Asks for the hash of the source of the rules and the AI, in hex. */
export interface CodeFingerprint {
  readonly kind: "code_fingerprint";
}

/** The numbers by which units carry out their Postures. */
export interface CommandRules {
  readonly unknown_cost: number;
  readonly danger_toll: number;
  readonly crowd_toll: number;
  readonly enemy_toll: number;
  readonly wary_turns: number;
  readonly worn_below: number;
  readonly force_way_share: number;
  readonly seize_chance_share: number;
  readonly defend_radius: number;
  readonly explorer_spacing: number;
  readonly patience: number;
  readonly venture: number;
  readonly rally_radius: number;
  readonly guard_radius: number;
  readonly alarm_radius: number;
  readonly reflex_turns: number;
  readonly fit_at: number;
  readonly lead: number;
  readonly column: number;
  readonly line_depth: number;
  readonly long_wait: number;
  readonly detour: number;
}

/** End the seat's orders for `turn`. The last seat's commit resolves the turn. */
export interface Commit {
  readonly kind: "commit";
  readonly turn: number;
}

/** Leave the game at the end of this turn. */
export interface Concede {
  readonly kind: "concede";
}

/** The Cost of Conquest for one city, which was last observed `age` turns ago. */
export interface ConquestCost {
  readonly age: number;
  readonly walls: Figure;
  readonly integration: number;
  readonly works: Figure;
  readonly unrest: Figure;
  readonly garrison: number;
  readonly supply: "supplied" | "extended" | "isolated";
  readonly turns: number | null;
  readonly cadre_price: Price | null;
  readonly levy: number;
  readonly first_levy: number | null;
  readonly damage: number;
}

/** A foreign unit as it was on the turn `seen`. It is `live` while it is still observed. */
export interface Contact {
  readonly id: number;
  readonly tile: number;
  readonly seen: number;
  readonly live: boolean;
  readonly fidelity: number;
  readonly owner: number | null;
  readonly type: string | null;
  readonly thirds: number | null;
  readonly detail: ContactDetail | null;
  readonly domain: "land" | "sea" | "air";
}

/** The facts about a Contact that are known only at fidelity 3. */
export interface ContactDetail {
  readonly strength: number;
  readonly disorder: number;
  readonly grade: number;
  readonly stance: "advance" | "assault" | "hold" | "screen" | "march" | null;
  readonly dug_in: boolean;
  readonly routed: boolean;
  readonly detachment: boolean;
  readonly supply: "supplied" | "extended" | "isolated";
  readonly cut_off: number;
}

/** Names one of the player's Contacts, or all of them with None. */
export interface ContactRequest {
  readonly contact: number | null;
}

/** The Cost of Conquest, if the hex has a known foreign city. */
export interface CostOfConquest {
  readonly lines: ConquestCost | null;
}

/** Harm that `enemies` could do this turn, if they all attacked `tile` with average luck. */
export interface Danger {
  readonly unit: number | null;
  readonly tile: number;
  readonly grade: "hurt" | "lost";
  readonly loss: number;
  readonly enemies: readonly number[];
}

/** Asks for the challenge of a day. */
export interface DayRequest {
  readonly day: number;
}

/** Something that a unit did in the last Cascade, and why. */
export interface Deed {
  readonly act: "moved" | "attacked" | "flew" | "boarded" | "built";
  readonly tile: number;
  readonly job: string;
  readonly cause: "order" | "formation" | "reflex";
  readonly reflex: "worn" | "cut_off" | "in_reach" | "under_fire" | "empty_city" | "contact" | null;
  readonly motive: "objective" | "in_the_way" | "chance" | null;
  readonly share: number | null;
}

/** The queue that a captured city adopts if it has this `size` and this `trait`. */
export interface DefaultQueue {
  readonly size: "town" | "city" | "metropolis" | null;
  readonly trait: string | null;
  readonly queue: readonly string[];
  readonly repeat: boolean;
}

/** The trigger of an event that would fail one of a seat's main objectives. */
export interface DefeatCondition {
  readonly on: "capture" | "loss" | "arrival";
  readonly seat: number;
  readonly have: number;
  readonly need: number;
  readonly places: readonly number[];
  readonly group: string | null;
  readonly types: readonly string[];
}

/** Dig in at `centre`, and attack enemies within `radius` of it when the odds are good. */
export interface Defend {
  readonly kind: "defend";
  readonly centre: number;
  readonly radius: number;
}

/** Asks the Staff for its orders. With `again`, even if it has given some this turn. */
export interface DelegateRequest {
  readonly again: boolean;
}

/** What a Depot will do if nothing else moves. */
export interface DepotPlan {
  readonly unit: number;
  readonly toward: number | null;
  readonly site: number | null;
  readonly turns: number | null;
  readonly gain: readonly number[];
  readonly cities: readonly number[];
  readonly units: number;
}

/** A number of destroyed units of one kind. `owner` and `type` are None if they were unknown. */
export interface DestroyedUnits {
  readonly owner: number | null;
  readonly type: string | null;
  readonly count: number;
}

/** The bearer token with which a device acts for an account. */
export interface DeviceToken {
  readonly token: string;
}

/** Remove units. In a friendly city, some of their Manpower returns to the pool. */
export interface Disband {
  readonly kind: "disband";
  readonly units: readonly number[];
}

/** A city was seen for the first time, or `anew` with another owner. Sent to whoever saw it. */
export interface Discovered {
  readonly kind: "discovered";
  readonly city: number;
  readonly anew: boolean;
}

/** The events of one topic, in the order in which they happened. */
export interface DispatchItem {
  readonly topic: "vigil" | "seat_out" | "city_lost" | "unit_lost" | "city_taken" | "arrived" | "evacuated" | "cut_off" | "attacked" | "enemy_destroyed" | "attacks" | "held_up" | "reacted" | "landed" | "sighted" | "city_fell" | "others_lost" | "ebb" | "discovered" | "integrated" | "upgraded" | "built" | "installed" | "boarded" | "made_room" | "finished";
  readonly events: readonly GameEvent[];
}

/** How another `seat`'s game differs from this one: in whose `orders`, and in which `parts`. */
export interface Dispute {
  readonly seat: number;
  readonly agreed: number;
  readonly orders: readonly number[];
  readonly parts: readonly ("terms" | "units" | "cities" | "knowledge" | "rest")[];
}

/** A named ratio of unit types for cities to build, once they have raised their `industry`. */
export interface Doctrine {
  readonly name: string;
  readonly ratio: Readonly<Record<string, number>>;
  readonly industry: number;
}

/** Another city that lacks Militia, and the order that builds one for it here. */
export interface DraftChoice {
  readonly city: number;
  readonly order: SetDrafts;
}

/** A drawn map: rows of characters, and what stands on them. */
export interface Drawing {
  readonly last_turn: number;
  readonly charted: boolean;
  readonly cities: readonly DrawnCity[];
  readonly units: readonly DrawnUnit[];
  readonly landmarks: readonly DrawnLandmark[];
  readonly regions: readonly DrawnRegion[];
  readonly terrain: readonly string[];
  readonly borders: readonly string[];
  readonly rivers: readonly (readonly number[])[];
  readonly installations: Readonly<Record<"road" | "fort" | "watchtower" | "airfield", readonly (readonly number[])[]>>;
}

/** A city on a drawn map. */
export interface DrawnCity {
  readonly at: readonly number[];
  readonly name: string;
  readonly size: "town" | "city" | "metropolis";
  readonly traits: readonly string[];
  readonly homeland: number | null;
  readonly capital: boolean;
  readonly seat: number | null;
  readonly integration: number;
  readonly unrest: number;
  readonly builds: string | null;
  readonly industry: number;
}

/** A Landmark on a drawn map. */
export interface DrawnLandmark {
  readonly at: readonly number[];
  readonly name: string;
  readonly type: "peak" | "pass" | "ford" | "cape" | "wood" | "fen" | "fort" | "tower";
}

/** A Region on a drawn map. Its capital is the city on the hex `at`. */
export interface DrawnRegion {
  readonly at: readonly number[];
  readonly name: string;
}

/** Some units of one type on a drawn map. With no `seat` they are neutral. */
export interface DrawnUnit {
  readonly at: readonly number[];
  readonly type: string;
  readonly seat: number | null;
  readonly count: number;
  readonly dug_in: boolean;
  readonly strength: number;
  readonly clashes: number;
  readonly group: string | null;
}

/** Go to a base within range of `zone`, and drop there. */
export interface Drop {
  readonly kind: "drop";
  readonly zone: number;
}

/** A saved order that today's rules do not allow. With no `refusal`, it could not be read. */
export interface DroppedOrder {
  readonly seat: number;
  readonly turn: number;
  readonly refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
}

/** The rules of the Ebb. */
export interface EbbRules {
  readonly start: number;
  readonly every: number;
  readonly step: number;
}

/** What each of the game's goals needs, from the Reckoning of `turn` onward. */
export interface EbbStep {
  readonly turn: number;
  readonly needs: readonly number[];
}

/** The Ebb lowered the need of at least one Track. Sent to every seat. */
export interface Ebbed {
  readonly kind: "ebbed";
}

/** The rules of cities, Works and Manpower, and what each seat starts with. */
export interface EconomyRules {
  readonly cities: Readonly<Record<"town" | "city" | "metropolis", CityRules>>;
  readonly works_floor: number;
  readonly levy_divisor: number;
  readonly pool_turns: number;
  readonly least_pool_cap: number;
  readonly refund: number;
  readonly most_hulls: number;
  readonly longest_queue: number;
  readonly growth_every: number;
  readonly settled_at: number;
  readonly starting_manpower: number;
  readonly starting_units: readonly string[];
  readonly neutral_garrison: string;
  readonly default_build: string;
  readonly uses_manpower: boolean;
  readonly cadre_price_step: number;
  readonly industry: readonly IndustryLevel[];
  readonly emergency_levy: LevyRules;
  readonly trait_odds: readonly number[];
  readonly doctrines: readonly Doctrine[];
}

/** The seat's totals of Works and Manpower. */
export interface EconomyTotals {
  readonly works: number;
  readonly pool: number;
  readonly levy: number;
  readonly cap: number;
  readonly in_the_field: number;
  readonly owed: number;
  readonly promised: number;
  readonly in_yards: number;
  readonly cadre: number;
  readonly cadre_price: Price | null;
}

/** A drawn scenario in the form that the map editor works on. */
export interface EditableMap {
  readonly scenario: Scenario;
  readonly fixtures: MapFeatures;
  readonly width: number;
  readonly ground: readonly number[];
  readonly zones: readonly number[];
}

/** Go aboard one of the seat's ships. */
export interface Embark {
  readonly kind: "embark";
  readonly ship: number;
}

/** Permanently turn some of a city's Population into Manpower. */
export interface EmergencyLevy {
  readonly kind: "emergency_levy";
  readonly city: number;
}

/** A request with no arguments. */
export type EmptyMessage = object;

/** One possible ending of an attack, and its probability in thousandths. */
export interface EndingChance {
  readonly ending: "held" | "retreated" | "trapped" | "routed" | "surrendered" | "stopped";
  readonly chance: number;
}

/** Tactics: one attack of this turn, and its expected `gain` in points of strength. */
export interface Engagement {
  readonly target: number;
  readonly script: "press" | "encircle";
  readonly gain: number;
  readonly units: readonly number[];
}

/** Put units in a Formation, whose job and Sanctions they take. With None, they leave theirs. */
export interface Enlist {
  readonly kind: "enlist";
  readonly units: readonly number[];
  readonly formation: number | null;
}

/** Why a request was refused: an `error` code for programs, and a `detail` for people. */
export interface ErrorBody {
  readonly error: string;
  readonly detail: string;
}

/** Stay with `ward`, another of the seat's units, and attack enemies near it. */
export interface Escort {
  readonly kind: "escort";
  readonly ward: number;
}

/** Intelligence: the might of the seat's `own` army, and the estimate for all `rivals`. */
export interface Estimate {
  readonly own: number;
  readonly rivals: number;
  readonly beliefs: readonly Belief[];
  readonly stale: readonly number[];
  readonly chance: number | null;
}

/** A unit left the map for a scenario's objective. Sent to its owner. */
export interface Evacuated {
  readonly kind: "evacuated";
  readonly unit: ObservedUnit;
}

/** What starts an event: a `seat`'s capture, loss or arrival, or the end of the `key`. */
export interface EventTrigger {
  readonly on: "capture" | "loss" | "arrival" | "done" | "failed" | "after";
  readonly seat: number;
  readonly at: readonly (readonly number[])[];
  readonly within: number;
  readonly group: string | null;
  readonly types: readonly string[];
  readonly count: number;
  readonly key: string | null;
}

/** A seat lost its last city, or has `returned` by capturing one. Sent to every seat. */
export interface Exiled {
  readonly kind: "exiled";
  readonly seat: number;
  readonly returned: boolean;
}

/** Uncover the nearest unexplored ground, keeping clear of the enemy. */
export interface Explore {
  readonly kind: "explore";
}

/** Emplace as near to `toward` as supply reaches. The default is whoever lacks supply. */
export interface ExtendSupply {
  readonly kind: "extend_supply";
  readonly toward: number | null;
}

/** A problem in a file. If it is not `fatal`, it is only a warning. */
export interface Fault {
  readonly cause: string;
  readonly place: string;
  readonly line: number | null;
  readonly tile: number | null;
  readonly fatal: boolean;
  readonly unknown_key: string | null;
  readonly file: string | null;
}

/** Carry the idle ground units near `start` to `end`, again and again. */
export interface Ferry {
  readonly kind: "ferry";
  readonly start: number;
  readonly end: number;
}

/** A number, and the parts that it is made of. */
export interface Figure {
  readonly total: number;
  readonly parts: readonly FigurePart[];
}

/** One term of a Figure. */
export interface FigurePart {
  readonly term: "base" | "attack" | "defence" | "strength" | "disorder" | "stance" | "grade" | "terrain" | "city" | "fort" | "dug_in" | "river" | "landing" | "mire" | "close_terrain" | "flanks" | "integration" | "population" | "supply" | "traits" | "industry" | "damage" | "levies" | "cadre" | "academy" | "garrisoned" | "ungarrisoned" | "hostile" | "spare_garrison" | "restless" | "other_cadre" | "handicap" | "nation";
  readonly op: "add" | "times";
  readonly value: number;
}

/** The text of a file. */
export interface FileText {
  readonly text: string;
}

/** A file to check, and the packs that it will be used with. */
export interface FileToExamine {
  readonly file: WorkshopFile;
  readonly packs: readonly Pack[];
}

/** A rule that has no numeric limit forbids the order. */
export interface Forbidden {
  readonly kind: "forbidden";
  readonly why: "too_small" | "enemy_adjacent" | "no_manpower" | "capital" | "last_city" | "whole_realm" | "not_repeatable" | "not_doctrinal" | "no_port" | "in_use" | "no_ultimatum" | "declared";
}

/** One seat's units, cities, Manpower, claims and policies, and each city's Loyalty to it. */
export interface Forces {
  readonly units: Readonly<Record<number, Unit>>;
  readonly cities: Readonly<Record<number, City>>;
  readonly manpower: number;
  readonly homeland: readonly number[];
  readonly claims: readonly number[];
  readonly loyalty: Readonly<Record<number, number>>;
  readonly next_id: number;
  readonly convoys: readonly number[];
  readonly theatres: Readonly<Record<number, Theatre>>;
  readonly doctrines: Readonly<Record<number, Doctrine>>;
  readonly defaults: readonly DefaultQueue[];
  readonly formations: Readonly<Record<number, Formation>>;
  readonly worksites: readonly Worksite[];
  readonly handicap: Handicap;
  readonly ultimatum: boolean;
  readonly conceded: boolean;
  readonly nation: string | null;
}

/** Asks for a new game that continues from after `turn` of the open one. */
export interface ForkRequest {
  readonly turn: number;
  readonly alone: number | null;
}

/** A named group of units. They do the first of its `tasks` together, and then the next. */
export interface Formation {
  readonly name: string;
  readonly tasks: readonly Task[];
  readonly sanctions: Sanctions;
  readonly theatre: number | null;
}

/** A Clash or ranged fire. Sent to both sides, and to whoever sees both. */
export interface Fought {
  readonly kind: "fought";
  readonly fire: "attack" | "bombard" | "support" | "hold_fire" | "strike" | "flak" | "intercept";
  readonly attacker: ObservedUnit;
  readonly defender: ObservedUnit;
  readonly attacker_harm: Harm | null;
  readonly defender_harm: Harm | null;
  readonly result: "held" | "retreated" | "trapped" | "routed" | "surrendered" | null;
}

/** The game was won on a Track, or drawn if there is no `winner`. */
export interface GameEnded {
  readonly kind: "game_ended";
  readonly tile: number;
  readonly winner: number | null;
  readonly track: string;
}

/** What tells a finished game from every other, on any device and under any name. */
export interface GameEnding {
  readonly game: string;
  readonly id: string;
  readonly assisted: boolean;
  readonly has_packs: boolean;
}

/** The hash after each turn, and one hash of all the orders and the AI's last memories. */
export interface GameHashes {
  readonly hashes: readonly string[];
  readonly decisions: string;
}

/** A game of at most `turns`. `log` has each turn's orders by seat; after it the AI plans. */
export interface GameScript {
  readonly setup: Setup;
  readonly turns: number;
  readonly log: readonly (readonly (readonly Staged[])[])[];
}

/** Keep order in `city` until relieved. The default is the nearest whose garrison is short. */
export interface Garrison {
  readonly kind: "garrison";
  readonly city: number | null;
}

/** Orders to give after a proposal's own, so that its ground units attack in the same turn. */
export interface Gathering {
  readonly orders: readonly SetPosture[];
  readonly turns: number;
  readonly advised: boolean;
}

/** A request for a map from the generator `name`, with its `reply` once it has run. */
export interface GeneratorJob {
  readonly name: string;
  readonly packs: readonly Pack[];
  readonly tier: string;
  readonly seed: number;
  readonly seats: number;
  readonly reply: ProgramReply | null;
}

/** A Track's goal on a map, and the reason why it cannot be played there, if any. */
export interface GoalCandidate {
  readonly goal: TrackGoal;
  readonly fault: "nothing" | "homeland" | null;
}

/** Integrate `city` if one is given, and then the most valuable cities one after another. */
export interface Govern {
  readonly kind: "govern";
  readonly city: number | null;
}

/** A level of experience, which a unit reaches after `clashes` Clashes. */
export interface Grade {
  readonly name: string;
  readonly clashes: number;
  readonly power: number;
  readonly initiative: number;
}

/** A veteran's type, and its index in the ruleset's grades. */
export interface GradedVeteran {
  readonly type: string;
  readonly grade: number;
}

/** The estimated result of the first turn of attacks on a hex, which is in `turns` turns. */
export interface GroupAttackEstimate {
  readonly attackers: number;
  readonly defenders: number;
  readonly turns: number;
  readonly chance: number;
  readonly attacker_loss: number;
  readonly defender_loss: number;
}

/** The current cost of each brake, and when it next changes. None turns means never. */
export interface GrowthBrakes {
  readonly levy_withheld: number;
  readonly hulls_waiting: number;
  readonly turns_to_crew: number | null;
  readonly raw_cities: number;
  readonly works_withheld: number;
  readonly governed: number;
  readonly next_integrated: number | null;
  readonly points_needed: number;
  readonly points_short: number;
  readonly militia_coming: number;
  readonly next_revolt: number | null;
  readonly extended: number;
  readonly isolated: number;
  readonly attrition: number;
  readonly depots: number;
  readonly claims_lost: number;
  readonly works_reclaimable: number;
  readonly remembered: number;
  readonly damaged: number;
  readonly works_idled: number;
  readonly population_lost: number;
  readonly next_mended: number | null;
}

/** A unit finished its job or was held up in it. Sent to its owner. */
export interface Halted {
  readonly kind: "halted";
  readonly unit: ObservedUnit;
  readonly reason: Reason;
}

/** A seat's `works` and `levy` as percentages, and whether it cheats by seeing everything. */
export interface Handicap {
  readonly works: number;
  readonly levy: number;
  readonly full_vision: boolean;
}

/** Strength lost and disorder gained. */
export interface Harm {
  readonly strength: number;
  readonly disorder: number;
}

/** Asks for the HMAC-SHA-256 of a message, in hex. */
export interface Hmac {
  readonly kind: "hmac";
  readonly key: string;
  readonly message: string;
}

/** Share the line through the waypoints with the other units that hold it. */
export interface HoldLine {
  readonly kind: "hold_line";
  readonly waypoints: readonly number[];
}

/** A seat's starting capital, and the empty cities nearby that it claims. */
export interface Homeland {
  readonly capital: number;
  readonly claims: readonly number[];
}

/** A built unit that waits in its city for `manpower` or for room. */
export interface Hull {
  readonly type: string;
  readonly manpower: number;
  readonly bound_for: number | null;
}

/** Go to a Contact and attack it. */
export interface Hunt {
  readonly kind: "hunt";
  readonly contact: number;
}

/** A unit is known to be unable to enter the hex. */
export interface Impassable {
  readonly kind: "impassable";
  readonly unit: number;
  readonly tile: number;
}

/** Text that contains a turn link. */
export interface IncomingTurnLink {
  readonly text: string;
}

/** One file in an index. `file` is its URL, relative to the index. */
export interface IndexEntry {
  readonly file: string;
  readonly name: string;
  readonly kind: "pack" | "map" | "scenario" | "campaign" | "bot" | "player" | "generator";
  readonly about: string;
}

/** A parsed index, or the reason that it cannot be read. */
export interface IndexResult {
  readonly index: WorkshopIndex | null;
  readonly error: string | null;
}

/** One level of Industry. */
export interface IndustryLevel {
  readonly works: number;
  readonly cost: number;
}

/** The rules of one Installation. `work` is the turns that one Engineer needs for it. */
export interface InstallationRules {
  readonly name: string;
  readonly work: number;
}

/** An Installation was finished. Sent to the seat that built it. */
export interface Installed {
  readonly kind: "installed";
  readonly tile: number;
  readonly what: "road" | "fort" | "watchtower" | "airfield";
}

/** A city reached Integration 100. Sent to its owner. */
export interface Integrated {
  readonly kind: "integrated";
  readonly city: number;
}

/** Attack the first enemy aircraft that comes near `centre` in each turn. */
export interface Intercept {
  readonly kind: "intercept";
  readonly centre: number;
}

/** Take part in a landing at `beach`, with all other units that have the same order. */
export interface Invade {
  readonly kind: "invade";
  readonly beach: number;
}

/** The units that would take part in an invasion, including idle Transports that it takes. */
export interface InvasionSummary {
  readonly troops: readonly number[];
  readonly transports: readonly number[];
  readonly escorts: readonly number[];
  readonly waves: number;
  readonly enemies: number;
  readonly supply: "supplied" | "extended" | "isolated";
  readonly pickup: number | null;
}

/** Begin a Vigil on having enough Standing to outweigh all rivals together. */
export interface IssueUltimatum {
  readonly kind: "issue_ultimatum";
}

/** Move the strength of units of one type, on one hex, into the strongest of them. */
export interface Join {
  readonly kind: "join";
  readonly units: readonly number[];
}

/** A turn link that cannot be used yet, and why. It is tried again on `turn`. */
export interface KeptLink {
  readonly verdict: "early" | "needs_update" | "other_build" | "gone_back";
  readonly seat: number;
  readonly turn: number;
  readonly release: string;
  readonly fragment: string;
}

/** A seat's signing keys. Only the page can use the `private` one. */
export interface KeyPair {
  readonly public: string;
  readonly private: string;
}

/** A seat's Terrain Record and its Contacts. */
export interface Knowledge {
  readonly ground: Readonly<Record<number, number>>;
  readonly seen: Readonly<Record<number, number>>;
  readonly sight: readonly number[];
  readonly cities: Readonly<Record<number, KnownCity>>;
  readonly contacts: Readonly<Record<number, Contact>>;
  readonly ruins: Readonly<Record<number, string>>;
  readonly battles: Readonly<Record<number, Battle>>;
  readonly battles_ended: Readonly<Record<number, number>>;
  readonly met: readonly number[];
}

/** A city as it was last seen. Its `industry` is known only from fidelity 3. */
export interface KnownCity {
  readonly name: string;
  readonly size: "town" | "city" | "metropolis";
  readonly owner: number;
  readonly traits: readonly string[];
  readonly industry: number | null;
}

/** A city or a seat has too little of something. `rest` and `order` are counted in turns. */
export interface Lacks {
  readonly kind: "lacks";
  readonly what: "industry" | "integration" | "population" | "rest" | "order" | "standing";
  readonly have: number;
  readonly need: number;
}

/** The rules of terrain, rivers and Installations. `stack` is the combat units a hex holds. */
export interface LandRules {
  readonly terrain: Readonly<Record<"ocean" | "shallows" | "plains" | "forest" | "hills" | "marsh" | "mountains", TerrainRules>>;
  readonly river_cost: number;
  readonly river_attack: number;
  readonly road_cost: number;
  readonly fort_defence: number;
  readonly watchtower_sight: number;
  readonly stack: number;
  readonly installations: Readonly<Record<"road" | "fort" | "watchtower" | "airfield", InstallationRules>>;
}

/** A named place on the map. */
export interface Landmark {
  readonly name: string;
  readonly type: "peak" | "pass" | "ford" | "cape" | "wood" | "fen" | "fort" | "tower";
  readonly tile: number;
}

/** The terrain that one map generator makes. Every number is a percentage. */
export interface Landscape {
  readonly land: number;
  readonly shelf: number;
  readonly grain: number;
  readonly mountains: number;
  readonly hills: number;
  readonly forest: number;
  readonly marsh: number;
  readonly rivers: number;
}

/** The end of a save. A `trusted` save is from the browser's own storage, and has no limits. */
export interface LastSavePiece {
  readonly base64: string;
  readonly offset: number;
  readonly trusted: boolean;
}

/** The ruleset with some packs applied. After an `error` it is the standard ruleset. */
export interface LayeredRuleset {
  readonly rules: Ruleset;
  readonly error: string | null;
}

/** The rules of the Emergency Levy. */
export interface LevyRules {
  readonly population: number;
  readonly manpower: number;
  readonly unrest: number;
  readonly wait: number;
  readonly least_population: number;
}

/** The end of a link, from its "#", or None if the content does not fit in a link. */
export interface LinkFragment {
  readonly text: string | null;
}

/** One thing that this device has to tell the others. `seat` is voted on or invited. */
export interface LinkItem {
  readonly what: "orders" | "key" | "vote" | "fog" | "invitation";
  readonly turn: number;
  readonly seat: number | null;
}

/** How many of a link's `turns` have been replayed. `opened` is set after the last one. */
export interface LinkProgress {
  readonly played: number;
  readonly turns: number;
  readonly opened: OpenedGame | null;
  readonly fault: OpenedLinkResult | null;
}

/** Text that contains a link, and all the `packs` that the link could refer to. */
export interface LinkRequest {
  readonly text: string;
  readonly packs: readonly Pack[];
}

/** A link's `kind`, or else its `fault`. `game` and `seat` are set for a game by link. */
export interface LinkSummary {
  readonly kind: "challenge" | "position" | "replay" | "invitation" | "seat" | "turn" | "work" | null;
  readonly game: string | null;
  readonly seat: number | null;
  readonly challenge: Challenge | null;
  readonly fault: OpenedLinkResult | null;
  readonly file: WorkshopFile | null;
}

/** The minimum, mean and maximum of a loss. */
export interface LossRange {
  readonly least: number;
  readonly mean: number;
  readonly most: number;
}

/** Losses near a hex, those that mattered first. Without `fighting`, hunger caused them. */
export interface LossesSuffered {
  readonly kind: "losses_suffered";
  readonly tile: number;
  readonly sides: readonly SeatLosses[];
  readonly fighting: boolean;
}

/** A unit was destroyed. Sent to its owner, and to whoever observes it. */
export interface Lost {
  readonly kind: "lost";
  readonly unit: ObservedUnit;
  readonly fate: "surrendered" | "overrun" | "starved" | "sunk" | "drowned" | "shot_down";
  readonly credited: boolean;
}

/** A map, a scenario or a campaign's missions, and all the packs in the library. */
export interface MapAndPacks {
  readonly scenarios: readonly Scenario[];
  readonly enabled: readonly Pack[];
  readonly others: readonly Pack[];
}

/** Asks to write an edited map over the `text` of its file, or over a campaign's `mission`. */
export interface MapChange {
  readonly text: string;
  readonly editable: EditableMap;
  readonly mission: string | null;
}

/** Everything in a Drawing except its terrain, rivers, borders and Installations. */
export interface MapFeatures {
  readonly last_turn: number;
  readonly charted: boolean;
  readonly cities: readonly DrawnCity[];
  readonly units: readonly DrawnUnit[];
  readonly landmarks: readonly DrawnLandmark[];
  readonly regions: readonly DrawnRegion[];
}

/** The `packs` that a map needs, and the keys of its non-standard `units`. */
export interface MapNeeds {
  readonly packs: readonly number[];
  readonly units: readonly string[];
}

/** A map, or the reason that there is none. */
export interface MapResult {
  readonly scenario: Scenario | null;
  readonly error: string | null;
}

/** Everything that map generation reads from a pack. */
export interface MapRules {
  readonly tiers: Readonly<Record<string, Tier>>;
  readonly landscapes: Readonly<Record<"continents" | "pangaea" | "archipelago" | "highlands", Landscape>>;
  readonly settlement: CityLayoutRules;
  readonly names: NameSyllables;
}

/** A tier, and the most seats that its maps have room for. */
export interface MapSize {
  readonly tier: string;
  readonly most_seats: number;
}

/** The tiers on which a game can be played, smallest first. */
export interface MapSizes {
  readonly sizes: readonly MapSize[];
}

/** An edited map to check, its packs, and the `people` of its campaign if it is a mission. */
export interface MapToCheck {
  readonly editable: EditableMap;
  readonly packs: readonly Pack[];
  readonly people: Readonly<Record<string, Speaker>> | null;
}

/** The odds when `attacking` a type and `defending` against it. None if they cannot fight. */
export interface Matchup {
  readonly type: string;
  readonly attacking: AttackOdds | null;
  readonly defending: AttackOdds | null;
}

/** Asks for the odds of the unit type `key` against every other type. */
export interface MatchupQuery {
  readonly packs: readonly Pack[];
  readonly key: string;
  readonly terrain: "ocean" | "shallows" | "plains" | "forest" | "hills" | "marsh" | "mountains";
  readonly dug_in: boolean;
}

/** The odds of one unit type against each of the others. */
export interface Matchups {
  readonly rows: readonly Matchup[];
}

/** A unit or city of the rival `seat` was seen at `tile`. */
export interface Meeting {
  readonly seat: number;
  readonly tile: number;
}

/** The expected arrival of one Militia. `builder` is None once it is built and in transit. */
export interface MilitiaArrival {
  readonly builder: number | null;
  readonly turns: number | null;
  readonly delay_reason: "isolated" | "beset" | "room" | "stalled" | "levy" | null;
}

/** A scenario in a campaign. The player has its first side. */
export interface Mission {
  readonly key: string;
  readonly scenario: Scenario;
  readonly after: readonly string[];
  readonly at: readonly number[] | null;
  readonly choice: string | null;
}

/** Which scenario a game is, by its `key`, and the `record` that a `campaign` brings to it. */
export interface MissionStart {
  readonly key: string;
  readonly campaign: string | null;
  readonly record: CampaignRecord;
}

/** Go to each waypoint in turn, without attacking. An aircraft changes base. */
export interface Move {
  readonly kind: "move";
  readonly waypoints: readonly number[];
  readonly way?: readonly number[];
}

/** A unit went along `path`. Sent to its owner, and to others for the steps that they saw. */
export interface Moved {
  readonly kind: "moved";
  readonly unit: number;
  readonly path: readonly number[];
  readonly pace: "march" | "advance" | "retreat" | "fly";
}

/** The syllables of generated names, each list separated by spaces. */
export interface NameSyllables {
  readonly heads: string;
  readonly middles: string;
  readonly city_endings: string;
  readonly region_endings: string;
}

/** A nation that any seat may play. */
export interface Nation {
  readonly name: string;
  readonly emblem: string;
  readonly bends: readonly Bend[];
  readonly about: string;
  readonly cities: readonly string[];
  readonly rule: string;
  readonly units: Readonly<Record<string, UnitType>>;
  readonly starting_units: readonly string[];
  readonly doctrine: Readonly<Record<string, number>>;
}

/** The nations that a seat can choose, with all else of a ruleset that their cards show. */
export interface NationChoices {
  readonly nations: Readonly<Record<string, Nation>>;
  readonly units: Readonly<Record<string, UnitType>>;
  readonly starting_units: readonly string[];
  readonly icons: Readonly<Record<string, string>>;
}

/** The key of a nation, or None for the plain start. */
export interface NationRequest {
  readonly nation: string | null;
}

/** A game to start. `gauntlet` is set if the game is a challenge. */
export interface NewGame {
  readonly setup: Setup;
  readonly secret: number;
  readonly gauntlet: ChallengeGoal | null;
}

/** Asks to add a scenario to a campaign's `text`. Empty text starts one, called `name`. */
export interface NewMission {
  readonly text: string;
  readonly name: string;
  readonly scenario: Scenario;
}

/** The request for the next AI seat that has not committed, or None. */
export interface NextAiRequest {
  readonly request: AiRequest | null;
}

/** The request for the next program that has not committed, or None. */
export interface NextProgramRequest {
  readonly request: ProgramRequest | null;
}

/** The one thing for the player to do next, and the `seats` that it concerns. */
export interface NextStep {
  readonly do: "update" | "retry" | "follow_back" | "restore" | "go_back" | "invite" | "send" | "give_orders" | "match_builds" | "wait" | "done";
  readonly seats: readonly number[];
}

/** The seat cannot give orders at present. */
export interface NotNow {
  readonly kind: "not_now";
  readonly why: "game_over" | "seat_out" | "committed" | "wrong_turn" | "nothing_staged" | "disputed";
}

/** A unit in an event, with the observer's own id for it and only what the observer knows. */
export interface ObservedUnit {
  readonly id: number;
  readonly tile: number;
  readonly owner: number | null;
  readonly type: string | null;
}

/** The rules of garrisons, Unrest, revolt, Partisans, War Damage and razing. */
export interface OccupationRules {
  readonly garrison_ends_at: number;
  readonly foot_points: number;
  readonly other_points: number;
  readonly garrisoned: number;
  readonly ungarrisoned: number;
  readonly hostile: number;
  readonly hostile_within: number;
  readonly restless_over: number;
  readonly decay: number;
  readonly revolt_at: number;
  readonly revolt_after: number;
  readonly claimant_within: number;
  readonly partisan: string;
  readonly partisans_at: number;
  readonly partisan_every: number;
  readonly partisan_win: number;
  readonly partisan_range: number;
  readonly harmless_damage: number;
  readonly damage_population: number;
  readonly damage_mends_after: number;
  readonly raze_after: number;
  readonly raze_unrest: number;
  readonly raze_within: number;
  readonly spare_point: number;
}

/** The player's View of a game that was started or opened, or else the `error`. */
export interface OpenedGame {
  readonly view: View | null;
  readonly error: string | null;
  readonly seating: Seating | null;
}

/** What happened to a link, and the seat and turn that it claims to be for. */
export interface OpenedLinkResult {
  readonly verdict: "taken" | "motion" | "about_you" | "disputed" | "fog_waived" | "restored" | "early" | "needs_update" | "other_build" | "gone_back" | "not_a_turn" | "other_game" | "forged" | "seat_taken" | "tampered" | "wrong_key" | "own" | "repeated" | "conflicting" | "too_early" | "stale" | "not_playing" | "unchecked" | "no_link" | "too_long" | "cut_short" | "altered" | "newer" | "damaged" | "lacks_packs" | "lacks_archive";
  readonly seat: number | null;
  readonly turn: number;
  readonly cause: string;
}

/** Asks how a Setup would begin for one `seat`. */
export interface OpeningRequest {
  readonly setup: Setup;
  readonly seat: number;
}

/** A `project` at a `place`, begun on turn `since`. It has `might` and requires `need`. */
export interface Operation {
  readonly project: "offensive" | "defence" | "invasion" | "raid" | "convoy" | "picket";
  readonly place: number;
  readonly stage: "gathering" | "striking" | "holding";
  readonly since: number;
  readonly need: number;
  readonly might: number;
  readonly units: readonly number[];
}

/** Orders that are accepted all together or not at all. */
export interface OrderBatch {
  readonly orders: readonly Order[];
}

/** One problem on the Order Board. */
export interface OrderBoardEntry {
  readonly problem: "revolt" | "under_garrisoned" | "unrest_rising" | "restless" | "isolated" | "was_isolated" | "rally_lost" | "no_way_to_rally" | "no_way_to_formation" | "no_cadre" | "cadre_unassigned" | "held_up" | "idle" | "no_room" | "over_cap" | "awaiting_levy";
  readonly theatre: number;
  readonly tile: number;
  readonly amount: number;
  readonly unit: number | null;
}

/** The orders `given` and those that the `staff` would have given, for its `aim`. */
export interface OrderComparison {
  readonly given: TurnOrders;
  readonly staff: TurnOrders;
  readonly aim: "expand" | "digest" | "attack" | "defend" | "break_vigil" | "concede";
  readonly agreed: readonly number[];
}

/** The selected units, the hex that the player clicked, and what the player wants done. */
export interface OrderIntent {
  readonly units: readonly number[];
  readonly tile: number;
  readonly aim: Aim;
  readonly drawn: readonly number[];
  readonly formation: number | null;
  readonly after: boolean;
  readonly until: Until | null;
  readonly as_shown: boolean;
}

/** The orders that a click would give, and their expected results. */
export interface OrderProposal {
  readonly posture: Posture;
  readonly orders: readonly Staged[];
  readonly plans: readonly UnitPlan[];
  readonly preview: AttackPreview | null;
  readonly group_attack: GroupAttackEstimate | null;
  readonly refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
  readonly supply_forecast: SupplyForecast | null;
  readonly area: readonly number[];
  readonly next_posture: Move | Explore | Take | Hunt | Defend | Govern | Garrison | ExtendSupply | Rally | Raze | HoldLine | Patrol | Escort | Support | Refit | Embark | Ferry | Invade | Build | Drop | Recon | Strike | Intercept | null;
  readonly invasion: InvasionSummary | null;
  readonly joint_attack: GroupAttackEstimate | null;
  readonly gathering: Gathering | null;
  readonly flak: readonly number[];
  readonly yet_to_board: readonly number[];
  readonly berths_short: number;
  readonly caught_ashore: readonly number[];
}

/** Confirms that a revision of a seat's orders for a turn is in the database. */
export interface OrdersReceipt {
  readonly turn: number;
  readonly revision: number;
}

/** How the game ended. There is no `winner` in a draw. */
export interface Outcome {
  readonly winner: number | null;
  readonly track: string;
}

/** The order would exceed a limit of `most`. */
export interface OverLimit {
  readonly kind: "over_limit";
  readonly limit: "stack" | "militia" | "queue" | "orders" | "industry" | "pool" | "tasks";
  readonly most: number;
}

/** A player's changes to the ruleset. */
export interface Pack {
  readonly name: string;
  readonly changes: Readonly<Record<string, unknown>>;
  readonly about: string;
  readonly remove: Removals;
}

/** A list of packs, lowest layer first. */
export interface PackList {
  readonly packs: readonly Pack[];
}

/** A map's file, and the names of the packs that it needs. */
export interface PackNames {
  readonly file: WorkshopFile;
  readonly names: readonly string[];
}

/** A pack, and the valid packs `below` it. */
export interface PackOnTop {
  readonly pack: Pack;
  readonly below: readonly Pack[];
}

/** Asks to set the name in a pack's `text`. */
export interface PackRenaming {
  readonly text: string;
  readonly name: string;
}

/** The unit types that a pack adds or changes. `units` is None if one cannot be read. */
export interface PackUnitTypes {
  readonly units: Readonly<Record<string, UnitType>> | null;
}

/** A code that signs in one more device, and the `seconds` for which it is valid. */
export interface PairingCode {
  readonly code: string;
  readonly seconds: number;
}

/** Go round the waypoints again and again, and attack enemies near the route. */
export interface Patrol {
  readonly kind: "patrol";
  readonly waypoints: readonly number[];
}

/** The `value` that answers a platform request, or else the `error`. */
export interface PlatformReply {
  readonly value: string;
  readonly error: string | null;
}

/** The open game's Setup, and the `veterans` that go on from it if it is a won mission. */
export interface PlayedScenario {
  readonly setup: Setup;
  readonly veterans: readonly VeteranGroup[];
}

/** Each seat's player from now on. With `by_link`, the other humans play by link. */
export interface PlayersRequest {
  readonly players: readonly ("human" | "program" | "cadet" | "lieutenant" | "captain" | "colonel" | "general" | "marshal" | "baseline" | "rush" | "turtle" | "blitz" | "guns" | "raider" | "razer" | "lander" | "sentry")[];
  readonly by_link: ByLinkStart | null;
}

/** A plug-in with its limits applied, its entry function, and the limits for its host. */
export interface PreparedPlugin {
  readonly base64: string;
  readonly entry: string;
  readonly version: number;
  readonly seconds: number;
  readonly most_bytes: number;
}

/** A cost in Works and Manpower. */
export interface Price {
  readonly works: number;
  readonly manpower: number;
}

/** The caller's account. A browser subscribes to notifications with the server's `push_key`. */
export interface Profile {
  readonly id: string;
  readonly name: string;
  readonly passphrase: boolean;
  readonly devices: number;
  readonly notified: boolean;
  readonly push_key: string;
}

/** The name and hash of a bot or a plug-in. A game never contains its code. */
export interface ProgramName {
  readonly name: string;
  readonly hash: string;
}

/** A problem with a program's turn. */
export interface ProgramProblem {
  readonly seat: number;
  readonly turn: number;
  readonly forfeit: boolean;
  readonly cause: string;
}

/** A program's reply `text`, or the `mishap` that prevented one and its `detail`. */
export interface ProgramReply {
  readonly text: string;
  readonly mishap: "missing" | "untrusted" | "unstarted" | "invalid" | "version" | "time" | "trapped" | "out_of_bounds" | "raised" | null;
  readonly detail: string;
  readonly printed: string;
}

/** The `request` for a seat's program, with a bot's limits in `seconds` and reply bytes. */
export interface ProgramRequest {
  readonly seat: number;
  readonly turn: number;
  readonly program: ProgramName | null;
  readonly request: string;
  readonly seconds: number;
  readonly most_bytes: number;
}

/** A program's reply to a ProgramRequest. */
export interface ProgramResponse {
  readonly seat: number;
  readonly turn: number;
  readonly reply: ProgramReply;
}

/** What went wrong with a program's reply, if anything. */
export interface ProgramResponseResult {
  readonly problem: ProgramProblem | null;
}

/** A skirmish between a program and a Rank: the same game as `everylastcity sim` would play. */
export interface ProgramTrialSetup {
  readonly program: ProgramName;
  readonly rank: "cadet" | "lieutenant" | "captain" | "colonel" | "general" | "marshal";
  readonly seed: number;
  readonly packs: readonly Pack[];
}

/** The `orders` of a proposal, and the hex that they attack. */
export interface ProposedAttack {
  readonly orders: readonly (SetPosture | SetStance | SetSanctions | Enlist | Join | Split | Disband | SetQueue | SetDrafts | EmergencyLevy | SetTheatre | SetDoctrine | SetDefault | SetFormation)[];
  readonly target: number;
}

/** What every seat knows about a seat. A seat in `exile` is out after that many more turns. */
export interface PublicSeat {
  readonly name: string;
  readonly player: "human" | "program" | "cadet" | "lieutenant" | "captain" | "colonel" | "general" | "marshal" | "baseline" | "rush" | "turtle" | "blitz" | "guns" | "raider" | "razer" | "lander" | "sentry";
  readonly standing: number;
  readonly tenure: number;
  readonly out: boolean;
  readonly tracks: readonly TrackProgress[];
  readonly exile: number | null;
  readonly conceded: boolean;
  readonly handicap: Handicap;
  readonly personality: "lancer" | "steward" | "admiral" | null;
  readonly nation: string | null;
}

/** Go to the nearest hex to `point` that has room. */
export interface Rally {
  readonly kind: "rally";
  readonly point: number;
}

/** A Rank's `wins` in `games` against the Rank below. */
export interface RankRating {
  readonly rank: "cadet" | "lieutenant" | "captain" | "colonel" | "general" | "marshal";
  readonly wins: number;
  readonly games: number;
}

/** Each Rank's measured strength, weakest first. */
export interface RankStrengths {
  readonly strengths: readonly RankRating[];
}

/** Spend the turn destroying the city that the unit is in. */
export interface Raze {
  readonly kind: "raze";
}

/** A city was razed. Sent to each seat that knew of it, when that seat sees the ruins. */
export interface Razed {
  readonly kind: "razed";
  readonly city: number;
}

/** A Reflex suspended a unit's orders. Sent to its owner. */
export interface Reacted {
  readonly kind: "reacted";
  readonly unit: ObservedUnit;
  readonly reflex: "worn" | "cut_off" | "in_reach" | "under_fire" | "empty_city" | "contact";
}

/** Asks for a past turn as the seat `viewer` saw it, or with None for every seat at once. */
export interface RecallRequest {
  readonly turn: number;
  readonly viewer: number | null;
}

/** A past turn, or the `error` that says why it cannot be shown. */
export interface RecallResult {
  readonly moment: ReplayMoment | null;
  readonly error: string | null;
}

/** Fly to `centre` and back every turn. */
export interface Recon {
  readonly kind: "recon";
  readonly centre: number;
}

/** Go where there is supply, and rest until at full strength. */
export interface Refit {
  readonly kind: "refit";
}

/** What a Reflex makes a unit do instead of its orders, from the turn `since`. */
export interface ReflexResponse {
  readonly reflex: "worn" | "cut_off" | "in_reach" | "under_fire" | "empty_city" | "contact";
  readonly posture: Move | Explore | Take | Hunt | Defend | Govern | Garrison | ExtendSupply | Rally | Raze | HoldLine | Patrol | Escort | Support | Refit | Embark | Ferry | Invade | Build | Drop | Recon | Strike | Intercept | null;
  readonly since: number;
  readonly place: number | null;
}

/** A named division of the map. `capital` is a city's hex, and the name is drawn at `label`. */
export interface Region {
  readonly name: string;
  readonly capital: number;
  readonly label: number;
}

/** What this device starts a rematch from, and its own `seat` there. */
export interface RematchByLink {
  readonly game: string;
  readonly setup: Setup;
  readonly secret: number;
  readonly seat: number;
}

/** The `game` that is a finished game's rematch, and the old `seat` that asked for it. */
export interface RematchOffer {
  readonly game: string;
  readonly seat: number;
}

/** A seat on a server: its `view` at the start of the turn, and its orders so far. */
export interface RemoteTurn {
  readonly view: View;
  readonly orders: readonly Staged[];
  readonly committed: boolean;
  readonly open: boolean;
  readonly upgraded_from: string | null;
  readonly dropped: readonly DroppedOrder[];
}

/** The keys that a pack removes from the ruleset below it, before it adds its own. */
export interface Removals {
  readonly units: readonly string[];
  readonly traits: readonly string[];
  readonly tracks: readonly string[];
  readonly nations: readonly string[];
}

/** The changing parts of a View, as they were after `played` turns. */
export interface ReplayMoment {
  readonly played: number;
  readonly seats: readonly PublicSeat[];
  readonly forces: Forces;
  readonly knowledge: Knowledge;
  readonly events: readonly GameEvent[];
  readonly outcome: Outcome | null;
  readonly report: Report | null;
  readonly script: SeatScript | null;
}

/** The decisions of all four layers for the orders of `turn`. */
export interface Report {
  readonly turn: number;
  readonly estimate: Estimate;
  readonly strategy: Strategy;
  readonly operations: readonly Operation[];
  readonly engagements: readonly Engagement[];
}

/** Take back the seat's last `count` staged orders. */
export interface Retract {
  readonly kind: "retract";
  readonly count: number;
}

/** The hexes `within` a distance of `at`, whose ground and cities an event shows `to` a seat. */
export interface RevealedGround {
  readonly at: readonly number[];
  readonly within: number;
  readonly to: number;
}

/** Each seat's chance in percent, by turn and then by seat, as far as the game has been read. */
export interface ReviewProgress {
  readonly chances: readonly (readonly number[])[];
  readonly complete: boolean;
  readonly error: string | null;
}

/** The turns on which a seat's chance swung most. */
export interface ReviewSwings {
  readonly swings: readonly Swing[];
}

/** Asks about any past `turn`, for a `seat`. */
export interface ReviewTurnRequest {
  readonly seat: number;
  readonly turn: number;
}

/** A turn's `swing`, however small, and its `orders` unless the seat was out by then. */
export interface ReviewedTurn {
  readonly swing: Swing | null;
  readonly orders: OrderComparison | null;
  readonly error: string | null;
}

/** A rival's running Vigil, with `left` turns to go. */
export interface RivalVigil {
  readonly seat: number;
  readonly track: string;
  readonly measure: "rivals_out" | "standing" | "capitals" | "regions" | "landmarks" | "crown" | "works" | "integrated" | "muster" | "ports" | "attrition" | "tenure" | "liberation" | "turns";
  readonly left: number;
  readonly margin: number;
  readonly targets: readonly number[];
}

/** A game's public data, and the caller's place in it. A spectator has no `seat`. */
export interface Room {
  readonly id: string;
  readonly version: number;
  readonly name: string;
  readonly phase: "lobby" | "playing" | "over" | "moved";
  readonly invitation: string;
  readonly listed: boolean;
  readonly tier: string;
  readonly known_map: boolean;
  readonly turn: number;
  readonly last_turn: number;
  readonly pace: number;
  readonly left: number | null;
  readonly hosting: boolean;
  readonly seat: number | null;
  readonly berths: readonly RoomSeat[];
  readonly spectators: number;
  readonly scores: readonly PublicSeat[];
  readonly outcome: Outcome | null;
  readonly halted: "unreadable" | "upgrade_failed" | "turn_failed" | null;
  readonly rematch: RematchOffer | null;
}

/** A list of games. It is complete if `whole`, and otherwise has only those that changed. */
export interface RoomList {
  readonly rooms: readonly Room[];
  readonly whole: boolean;
  readonly revisions: Readonly<Record<string, OrdersReceipt>>;
  readonly rules_version: number;
}

/** The nations of a game's packs. Seats can choose only in a game that is `at_start`. */
export interface RoomNations {
  readonly choices: NationChoices;
  readonly at_start: boolean;
}

/** A seat as everyone in the room sees it. The AI plays it while its holder is `away`. */
export interface RoomSeat {
  readonly player: "human" | "program" | "cadet" | "lieutenant" | "captain" | "colonel" | "general" | "marshal" | "baseline" | "rush" | "turtle" | "blitz" | "guns" | "raider" | "razer" | "lander" | "sentry";
  readonly holder: string | null;
  readonly online: boolean;
  readonly ready: boolean;
  readonly committed: boolean;
  readonly away: boolean;
  readonly pace: number | null;
  readonly releases: boolean;
}

/** Each of the rulebook's tables as Markdown, by name. */
export interface RuleTables {
  readonly tables: Readonly<Record<string, string>>;
}

/** Every number that the rules use. Creating one raises `SchemaError` if it is inconsistent. */
export interface Ruleset {
  readonly maps: MapRules;
  readonly land: LandRules;
  readonly sea: SeaRules;
  readonly air: AirRules;
  readonly sight: SightRules;
  readonly clash: ClashRules;
  readonly economy: EconomyRules;
  readonly occupation: OccupationRules;
  readonly supply: SupplyRules;
  readonly traits: Readonly<Record<string, Trait>>;
  readonly command: CommandRules;
  readonly victory: VictoryRules;
  readonly units: Readonly<Record<string, UnitType>>;
  readonly icons: Readonly<Record<string, string>>;
  readonly wording: Readonly<Record<string, string>>;
  readonly nations: Readonly<Record<string, Nation>>;
  readonly seat_nations: readonly (string | null)[];
}

/** The limits within which a unit does any job, and the Reflexes that are `muted`. */
export interface Sanctions {
  readonly fight: "never" | "defence" | "odds" | "always";
  readonly odds: number;
  readonly stray: number | null;
  readonly supply: "supplied" | "extended" | "isolated";
  readonly withdraw: number | null;
  readonly muted: readonly ("worn" | "cut_off" | "in_reach" | "under_fire" | "empty_city" | "contact")[];
}

/** A save's bytes. */
export interface SaveFile {
  readonly base64: string;
}

/** The parts of the save that the page lacks. If `head` is set, `history` is complete. */
export interface SaveParts {
  readonly head: Readonly<Record<string, unknown>> | null;
  readonly history: readonly TurnRecord[];
  readonly state: Readonly<Record<string, unknown>> | null;
  readonly desks: readonly SavedSeat[];
  readonly company: Readonly<Record<string, unknown>>;
}

/** Some of a save's bytes. A piece at `offset` 0 starts a new save. */
export interface SavePiece {
  readonly base64: string;
  readonly offset: number;
}

/** A seat's orders for the current turn, and its AI's memory. A save lists these as `desks`. */
export interface SavedSeat {
  readonly orders: readonly unknown[];
  readonly committed: boolean;
  readonly memory: unknown;
}

/** A starting position, on a `drawing` or on a map generated for a `tier`. */
export interface Scenario {
  readonly name: string;
  readonly about: string;
  readonly sides: readonly ScenarioSide[];
  readonly tier: Tier | null;
  readonly generator: "continents" | "pangaea" | "archipelago" | "highlands";
  readonly seed: number;
  readonly drawing: Drawing | null;
  readonly tracks: readonly string[];
  readonly exile: boolean;
  readonly muster: boolean;
  readonly generator_version: number;
  readonly luck: boolean;
  readonly kind: "battle" | "puzzle" | "two_people";
  readonly minutes: number | null;
  readonly unit_types: Readonly<Record<string, UnitType>>;
  readonly objectives: readonly ScenarioObjective[];
  readonly events: readonly ScenarioEvent[];
  readonly groups: Readonly<Record<string, UnitGroup>>;
  readonly people: Readonly<Record<string, Speaker>>;
  readonly briefing: readonly SpokenLine[];
  readonly after_victory: readonly SpokenLine[];
  readonly after_defeat: readonly SpokenLine[];
}

/** Something that happens once: as a `turn` begins, or `delay` turns after its trigger, `when`. */
export interface ScenarioEvent {
  readonly key: string;
  readonly turn: number | null;
  readonly when: EventTrigger | null;
  readonly delay: number;
  readonly if_won: string | null;
  readonly warning: string | null;
  readonly notice: number;
  readonly marks: readonly (readonly number[])[];
  readonly say: readonly SpokenLine[];
  readonly units: readonly DrawnUnit[];
  readonly cities: readonly CityChange[];
  readonly reveal: readonly RevealedGround[];
  readonly set: readonly string[];
  readonly complete: readonly string[];
  readonly fail: readonly string[];
  readonly cancel: readonly string[];
}

/** The built-in campaigns, and the scenarios that are in none, by key. */
export interface ScenarioLibrary {
  readonly campaigns: readonly Campaign[];
  readonly scenarios: Readonly<Record<string, Scenario>>;
}

/** Something that a `seat` must `do` by the end of `last_turn`, or of the scenario. */
export interface ScenarioObjective {
  readonly key: string;
  readonly name: string;
  readonly do: "take" | "hold" | "govern" | "calm" | "supply" | "escort" | "evacuate" | "destroy" | "protect" | "win" | "scripted";
  readonly seat: number;
  readonly role: "main" | "medal" | "optional";
  readonly at: readonly (readonly number[])[];
  readonly within: number;
  readonly group: string | null;
  readonly types: readonly string[];
  readonly count: number | null;
  readonly level: number;
  readonly turns: number;
  readonly last_turn: number | null;
  readonly waits: boolean;
}

/** A seat's first View and the `veterans` that it would bring, or else an `error`. */
export interface ScenarioOpening {
  readonly view: View | null;
  readonly veterans: readonly VeteranGroup[];
  readonly error: string | null;
}

/** What one seat starts a scenario with. */
export interface ScenarioSide {
  readonly name: string;
  readonly holdings: readonly CityHolding[];
  readonly manpower: number;
  readonly units: Readonly<Record<string, number>>;
  readonly bought: number;
  readonly nation: string | null;
  readonly reflexes: boolean;
  readonly militia: boolean;
}

/** What one field may hold. `limits` are of a number, or of the length of anything else. */
export interface ScriptField {
  readonly limits: Bounds | null;
  readonly choices: readonly string[];
  readonly optional: boolean;
  readonly default: unknown;
  readonly used_by: readonly string[] | null;
}

/** The fields of each part of a script, by the name of the part's type. */
export interface ScriptForm {
  readonly records: Readonly<Record<string, Readonly<Record<string, ScriptField>>>>;
}

/** Something that was said to a seat as `turn` began. It may point at a `tile`. */
export interface ScriptMessage {
  readonly turn: number;
  readonly text: string;
  readonly speaker: Speaker | null;
  readonly tile: number | null;
}

/** Something that will happen as `turn` begins, at or near some `places`. */
export interface ScriptWarning {
  readonly turn: number;
  readonly text: string;
  readonly places: readonly number[];
}

/** The rules of ships and landings. Water of fewer than `least_sea` hexes is a pond. */
export interface SeaRules {
  readonly least_sea: number;
  readonly landing_attack: number;
  readonly break_off: number;
  readonly sonar: number;
  readonly beach_radius: number;
  readonly muster_radius: number;
  readonly ferry_radius: number;
  readonly escort_within: number;
}

/** A seat `conceded`, or its exile ran out. */
export interface SeatLeft {
  readonly kind: "seat_left";
  readonly tile: number;
  readonly seat: number;
  readonly conceded: boolean;
}

/** What a seat lost in one place: the types of the units `destroyed`, and all the `strength`. */
export interface SeatLosses {
  readonly seat: number;
  readonly destroyed: readonly string[];
  readonly strength: number;
}

/** One of a seat's objectives, which has had its `status` `since` the start of that turn. */
export interface SeatObjective {
  readonly key: string;
  readonly name: string;
  readonly do: "take" | "hold" | "govern" | "calm" | "supply" | "escort" | "evacuate" | "destroy" | "protect" | "win" | "scripted";
  readonly role: "main" | "medal" | "optional";
  readonly status: "open" | "done" | "failed" | "cancelled";
  readonly since: number;
  readonly last_turn: number;
  readonly have: number;
  readonly need: number;
  readonly streak: number;
  readonly turns: number;
  readonly places: readonly number[];
  readonly met: readonly number[];
  readonly within: number;
  readonly level: number;
  readonly group: string | null;
  readonly types: readonly string[];
  readonly units: readonly number[];
}

/** A seat left the game, at the end of its exile or because it `conceded`. Sent to all. */
export interface SeatOut {
  readonly kind: "seat_out";
  readonly seat: number;
  readonly conceded: boolean;
}

/** Names the seat that a call is about. */
export interface SeatRequest {
  readonly seat: number;
}

/** A seat's part in a scenario. `key` and `campaign` are those of the Setup's `mission`. */
export interface SeatScript {
  readonly key: string | null;
  readonly campaign: string | null;
  readonly objectives: readonly SeatObjective[];
  readonly briefing: readonly ScriptMessage[];
  readonly messages: readonly ScriptMessage[];
  readonly warnings: readonly ScriptWarning[];
  readonly groups: Readonly<Record<string, string>>;
  readonly ending: readonly ScriptMessage[];
  readonly medals: readonly string[];
  readonly record: CampaignRecord | null;
  readonly defeats: readonly DefeatCondition[];
}

/** Who plays a seat: a human, a `program`, or a Rank, which may have a `personality`. */
export interface SeatSetup {
  readonly name: string;
  readonly player: "human" | "program" | "cadet" | "lieutenant" | "captain" | "colonel" | "general" | "marshal" | "baseline" | "rush" | "turtle" | "blitz" | "guns" | "raider" | "razer" | "lander" | "sentry";
  readonly handicap: Handicap;
  readonly personality: "lancer" | "steward" | "admiral" | null;
  readonly program: ProgramName | null;
  readonly nation: string | null;
}

/** How the open game is played, and by whom. */
export interface Seating {
  readonly mode: "local" | "hot_seat" | "by_link" | "server";
  readonly awaited: readonly number[];
  readonly open: boolean;
  readonly by_link: ByLinkStatus | null;
  readonly gauntlet: ChallengeGoal | null;
  readonly result: ChallengeResult | null;
  readonly compared: "better" | "level" | "worse" | null;
  readonly fog: "live" | "handover" | null;
  readonly watching: boolean;
  readonly upgraded_from: string | null;
  readonly dropped: readonly DroppedOrder[];
  readonly ending: GameEnding | null;
}

/** The ids of the units that the player has selected. */
export interface SelectedUnits {
  readonly units: readonly number[];
}

/** What the selected units can do: where they can move this turn and what they can attack. */
export interface SelectionOptions {
  readonly reach: readonly number[];
  readonly targets: readonly number[];
  readonly depot_plans: readonly DepotPlan[];
  readonly aims: readonly Aim[];
  readonly range: readonly number[];
  readonly bases: readonly number[];
  readonly under_flak: readonly number[];
}

/** What was in a link or an invitation that the player has sent. */
export interface SentItems {
  readonly items: readonly LinkItem[];
}

/** Says that the server and its database are up. */
export interface ServerHealth {
  readonly name: "everylastcity";
  readonly version: string;
  readonly rules_version: number;
}

/** Set what captured cities of one kind build. An empty queue removes that default. */
export interface SetDefault {
  readonly kind: "set_default";
  readonly default: DefaultQueue;
}

/** Make or change a Doctrine, or with None remove it. */
export interface SetDoctrine {
  readonly kind: "set_doctrine";
  readonly number: number;
  readonly doctrine: Doctrine | null;
}

/** Replace the list of cities for which `city` builds a Militia before its own queue. */
export interface SetDrafts {
  readonly kind: "set_drafts";
  readonly city: number;
  readonly drafts: readonly number[];
}

/** Create or change a Formation, or with None remove it. Its members follow the changes. */
export interface SetFormation {
  readonly kind: "set_formation";
  readonly number: number;
  readonly formation: Formation | null;
}

/** Replace units' orders with a job, and a `stack` of jobs to follow it. */
export interface SetPosture {
  readonly kind: "set_posture";
  readonly units: readonly number[];
  readonly posture: Move | Explore | Take | Hunt | Defend | Govern | Garrison | ExtendSupply | Rally | Raze | HoldLine | Patrol | Escort | Support | Refit | Embark | Ferry | Invade | Build | Drop | Recon | Strike | Intercept | null;
  readonly until: Until | null;
  readonly stack: readonly Task[];
}

/** Replace a city's queue. With `repeat`, its last item is built again and again. */
export interface SetQueue {
  readonly kind: "set_queue";
  readonly city: number;
  readonly queue: readonly string[];
  readonly repeat: boolean;
}

/** Replace units' Sanctions. */
export interface SetSanctions {
  readonly kind: "set_sanctions";
  readonly units: readonly number[];
  readonly sanctions: Sanctions;
}

/** Change units' Stance. Hold also ends any Posture except those that dig in on a post. */
export interface SetStance {
  readonly kind: "set_stance";
  readonly units: readonly number[];
  readonly stance: "advance" | "assault" | "hold" | "screen" | "march";
}

/** Make or change a Theatre, or with None remove it. */
export interface SetTheatre {
  readonly kind: "set_theatre";
  readonly number: number;
  readonly theatre: Theatre | null;
}

/** The settings of a new game. `seed` decides only the map. */
export interface Setup {
  readonly tier: string;
  readonly generator: "continents" | "pangaea" | "archipelago" | "highlands";
  readonly seed: number;
  readonly seats: readonly SeatSetup[];
  readonly mirrored: boolean;
  readonly last_turn: number | null;
  readonly ruleset: "standard" | "simplified";
  readonly scenario: Scenario | null;
  readonly tracks: readonly string[] | null;
  readonly packs: readonly Pack[];
  readonly generator_version: number;
  readonly mission: MissionStart | null;
}

/** The map that a Setup would give, each Track as it would be on that map, and any `error`. */
export interface SetupPreview {
  readonly world: World | null;
  readonly tracks: readonly GoalCandidate[];
  readonly error: string | null;
}

/** Asks for the SHA-256 of a message, in hex. */
export interface Sha256 {
  readonly kind: "sha256";
  readonly message: string;
}

/** What to share. A position is after `played` turns, and an invitation is for a `guest`. */
export interface ShareRequest {
  readonly kind: "challenge" | "position" | "replay" | "invitation" | "seat";
  readonly played: number | null;
  readonly guest: number | null;
}

/** A link to a game. A game that `needs_old_release` to be replayed has none. */
export interface SharedLink {
  readonly text: string | null;
  readonly needs_old_release: boolean;
}

/** How far a seat sees, and how fast it forgets Contacts. */
export interface SightRules {
  readonly city: number;
  readonly recon_detail: number;
  readonly fade_every: number;
  readonly forget_after: number;
}

/** A Contact was made, regained or identified. Sent to the seat that made it. */
export interface Sighted {
  readonly kind: "sighted";
  readonly contact: Contact;
  readonly first: boolean;
}

/** Asks for an ECDSA signature on P-256 with SHA-256: r and s, in hex. */
export interface Sign {
  readonly kind: "sign";
  readonly private: string;
  readonly message: string;
}

/** A city's position, name, class and traits on the generated map. */
export interface Site {
  readonly tile: number;
  readonly name: string;
  readonly size: "town" | "city" | "metropolis";
  readonly traits: readonly string[];
}

/** Somebody who speaks in a scenario, and the `seat` that they serve, if any. */
export interface Speaker {
  readonly name: string;
  readonly title: string;
  readonly seat: number | null;
}

/** Divide a foot unit into two detachments. */
export interface Split {
  readonly kind: "split";
  readonly unit: number;
}

/** A message `to` one seat, from the Speaker with the key `who` or else from nobody. */
export interface SpokenLine {
  readonly text: string;
  readonly who: string | null;
  readonly to: number;
  readonly at: readonly number[] | null;
  readonly if_won: string | null;
}

/** What the Staff would do in a seat's place: all its `orders`, and each Operation's. */
export interface StaffAdvice {
  readonly report: Report;
  readonly orders: readonly Staged[];
  readonly by_operation: readonly (readonly Staged[])[];
}

/** The rules of one Stance. An `attack` of 0 forbids attacking. */
export interface StanceRules {
  readonly name: string;
  readonly breaks_at: number;
  readonly initiative: number;
  readonly move: number;
  readonly attack: number;
  readonly defence: number;
  readonly losses: number;
}

/** One of the caller's saves. `saved_at` is milliseconds since 1970 by the device's clock. */
export interface StoredSave {
  readonly id: string;
  readonly name: string;
  readonly turn: number;
  readonly saved_at: number;
}

/** All of the caller's saves, latest first. */
export interface StoredSaves {
  readonly saves: readonly StoredSave[];
}

/** A unit's supply state worsened, or it lost strength to attrition. Sent to its owner. */
export interface Strained {
  readonly kind: "strained";
  readonly unit: ObservedUnit;
  readonly supply: "supplied" | "extended" | "isolated";
  readonly loss: number;
  readonly unseen: boolean;
}

/** Strategy: the current aim, and the Track and rival chosen. */
export interface Strategy {
  readonly aim: "expand" | "digest" | "attack" | "defend" | "break_vigil" | "concede";
  readonly track: string;
  readonly rival: number | null;
  readonly arms: Readonly<Record<string, number>>;
}

/** Attack the best target near `centre` every turn, or look for one. */
export interface Strike {
  readonly kind: "strike";
  readonly centre: number;
}

/** The hexes of some routes that are not supplied, and the effect on the worst-hit unit. */
export interface SupplyForecast {
  readonly hexes: Readonly<Record<number, "supplied" | "extended" | "isolated">>;
  readonly arrival: "supplied" | "extended" | "isolated";
  readonly loss: number;
  readonly sheltered: boolean;
}

/** The hexes that are supplied, and those that are extended. All others are isolated. */
export interface SupplyOverlay {
  readonly supplied: readonly number[];
  readonly extended: readonly number[];
}

/** The rules of Reach and attrition. */
export interface SupplyRules {
  readonly extension: number;
  readonly depot_reach: number;
  readonly attrition: number;
  readonly states: Readonly<Record<"supplied" | "extended" | "isolated", SupplyStateRules>>;
  readonly sea_hexes: number;
}

/** The effects of one supply state. Move is multiplied by `pace`, and then `move` is added. */
export interface SupplyStateRules {
  readonly name: string;
  readonly combat: number;
  readonly pace: number;
  readonly move: number;
  readonly initiative: number;
  readonly repair: number;
  readonly integration: number;
}

/** Follow `ward`, another of the seat's units, and fire on enemies near it from safety. */
export interface Support {
  readonly kind: "support";
  readonly ward: number;
}

/** What becomes of a hex's defenders in `turns` turns, and the strength lost by then. */
export interface SustainedAttack {
  readonly ending: "held" | "retreated" | "routed" | "destroyed";
  readonly turns: number;
  readonly loss: number;
  readonly others: number;
}

/** In `turn`, a seat's chance went from `before` to `after` percent, chiefly at `place`. */
export interface Swing {
  readonly turn: number;
  readonly before: number;
  readonly after: number;
  readonly place: number;
  readonly causes: readonly (CityChangedHands | CityDeveloped | LossesSuffered | ArmyChanged | TrackMoved | VerdictNeared | SeatLeft | GameEnded)[];
}

/** March on a city and attack it until it falls. */
export interface Take {
  readonly kind: "take";
  readonly city: number;
}

/** One entry of an order stack. */
export interface Task {
  readonly posture: Posture;
  readonly until: Until | null;
}

/** The rules of one terrain. */
export interface TerrainRules {
  readonly name: string;
  readonly cost: number;
  readonly gaits: readonly ("foot" | "vehicle" | "fixed" | "ship" | "air")[];
  readonly defence: number;
  readonly sight: number;
  readonly blocks_sight: boolean;
  readonly conceals: boolean;
  readonly vehicle_attack: number;
  readonly deep: boolean;
}

/** An area of the map with its own policy. */
export interface Theatre {
  readonly name: string;
  readonly blocks: readonly TheatreBlock[];
  readonly centre: number | null;
  readonly radius: number;
  readonly doctrine: number | null;
  readonly rally: number | null;
  readonly priority: number;
  readonly militia: boolean;
  readonly staffed: boolean;
}

/** Hexes by the number of their Theatre. */
export interface TheatreAreas {
  readonly areas: Readonly<Record<number, readonly number[]>>;
}

/** The rectangle of hexes between two opposite corners. */
export interface TheatreBlock {
  readonly corner: number;
  readonly opposite: number;
}

/** For each hex, how many known enemies could reach and attack it next turn. */
export interface ThreatOverlay {
  readonly attackers: Readonly<Record<number, number>>;
}

/** A size of game: its map, and how many seats, cities and turns it has. */
export interface Tier {
  readonly width: number;
  readonly height: number;
  readonly most_seats: number;
  readonly cities: number;
  readonly last_turn: number;
  readonly regions: number;
  readonly landmarks: number;
  readonly nearest_rival: number | null;
  readonly countdowns: number;
  readonly army: readonly string[];
}

/** A packed `BenchPosition`, and how many turns to play from it. */
export interface TimingRequest {
  readonly position: string;
  readonly turns: number;
}

/** A Track's target as fixed at setup: its first `need`, and the `least` that the Ebb leaves. */
export interface TrackGoal {
  readonly track: string;
  readonly need: number;
  readonly least: number;
  readonly places: readonly number[];
}

/** A seat's count on a Track changed, or its Vigil's countdown went from `was` to `left`. */
export interface TrackMoved {
  readonly kind: "track_moved";
  readonly tile: number;
  readonly seat: number;
  readonly track: string;
  readonly have: number;
  readonly need: number;
  readonly was: number | null;
  readonly left: number | null;
}

/** A seat's progress on one Track. */
export interface TrackProgress {
  readonly name: string;
  readonly have: number;
  readonly need: number;
  readonly left: number | null;
  readonly pillars: readonly number[];
}

/** One way to win. */
export interface TrackRules {
  readonly key: string;
  readonly name: string;
  readonly about: string;
  readonly measure: "rivals_out" | "standing" | "capitals" | "regions" | "landmarks" | "crown" | "works" | "integrated" | "muster" | "ports" | "attrition" | "tenure" | "liberation" | "turns";
  readonly basis: "rivals" | "standing" | "capitals" | "regions" | "landmarks" | "crown" | "works" | "cities_abroad" | "levy" | "ports" | "homeland_and_capital" | "last_turn";
  readonly vigil: number;
  readonly times: number;
  readonly per: number;
  readonly more: boolean;
  readonly ebbs: boolean;
  readonly settled: boolean;
}

/** The bonuses of a city trait. `integration` applies to cities within `radius`. */
export interface Trait {
  readonly name: string;
  readonly weight: number;
  readonly coastal: boolean;
  readonly works: number;
  readonly population: number;
  readonly defence: number;
  readonly unrest: number;
  readonly reach: number;
  readonly sight: number;
  readonly integration: number;
  readonly radius: number;
  readonly ship_cost: number;
  readonly industry_cost: number;
  readonly most_industry: number;
}

/** The progress of a game without humans, with the number of each seat's `cities`. */
export interface TrialProgress {
  readonly played: number;
  readonly last_turn: number;
  readonly cities: readonly number[];
  readonly outcome: Outcome | null;
  readonly hash: string;
}

/** One commander's orders: for `units`, what each city `builds` next, and whether to concede. */
export interface TurnOrders {
  readonly units: readonly UnitIntent[];
  readonly builds: Readonly<Record<number, string | null>>;
  readonly concedes: boolean;
}

/** One turn: each seat's orders, and the hash, figures and position that they led to. */
export interface TurnRecord {
  readonly orders: readonly (readonly unknown[])[];
  readonly hash: string;
  readonly figures: readonly ChartFigures[];
  readonly keyframe: boolean;
  readonly change: string;
  readonly resumed: boolean;
  readonly reports: string | null;
  readonly retired: number | null;
  readonly luck: number | null;
}

/** Microseconds spent `planning` and `resolving` each turn, and the final state's hash. */
export interface TurnTimes {
  readonly planning: readonly number[];
  readonly resolving: readonly number[];
  readonly hash: string;
}

/** The rules of the Ultimatum. */
export interface UltimatumRules {
  readonly name: string;
  readonly about: string;
  readonly ratio: number;
  readonly vigil: number;
}

/** A unit cannot do that. */
export interface Unable {
  readonly kind: "unable";
  readonly unit: number;
  readonly why: "routed" | "immobile" | "no_stance" | "cannot_attack" | "cannot_capture" | "claims_only" | "cannot_split" | "cannot_join" | "nothing_to_join" | "cannot_govern" | "cannot_garrison" | "cannot_emplace" | "not_in_city" | "cannot_build" | "cannot_carry" | "cannot_board" | "cannot_drop" | "cannot_fly" | "cannot_intercept" | "cannot_follow" | "wrong_domain" | "aboard" | "has_cargo";
}

/** No city can build that item. */
export interface Unbuildable {
  readonly kind: "unbuildable";
  readonly type: string;
}

/** The hexes where Contacts that are out of sight could be. */
export interface UncertaintyArea {
  readonly tiles: readonly number[];
}

/** A unit, raised on the turn `born` at the hex `origin`. */
export interface Unit {
  readonly id: number;
  readonly owner: number;
  readonly type: string;
  readonly tile: number;
  readonly origin: number;
  readonly born: number;
  readonly strength: number;
  readonly disorder: number;
  readonly clashes: number;
  readonly stance: "advance" | "assault" | "hold" | "screen" | "march" | null;
  readonly dug_in: boolean;
  readonly routed: boolean;
  readonly detachment: boolean;
  readonly posture: Move | Explore | Take | Hunt | Defend | Govern | Garrison | ExtendSupply | Rally | Raze | HoldLine | Patrol | Escort | Support | Refit | Embark | Ferry | Invade | Build | Drop | Recon | Strike | Intercept | null;
  readonly status: Reason;
  readonly route: readonly number[];
  readonly trail: readonly number[];
  readonly supply: "supplied" | "extended" | "isolated";
  readonly cut_off: number;
  readonly emplaced: boolean;
  readonly aboard: number | null;
  readonly surfaced: boolean;
  readonly anchor: number | null;
  readonly until: Until | null;
  readonly stack: readonly Task[];
  readonly response: ReflexResponse | null;
  readonly sanctions: Sanctions;
  readonly formation: number | null;
  readonly in_step: boolean;
  readonly deeds: readonly Deed[];
  readonly waiting_since: number | null;
  readonly beachhead: "held" | "lost" | null;
  readonly group: string | null;
}

/** Asks to set a unit type in a pack's `text`. With no `unit`, its entry is removed. */
export interface UnitChange {
  readonly text: string;
  readonly below: readonly Pack[];
  readonly key: string;
  readonly unit: UnitType | null;
}

/** The unit editor's choices: the `limits` of each field, the abilities and the icons. */
export interface UnitForm {
  readonly limits: Readonly<Record<string, Bounds>>;
  readonly abilities: readonly ("combat" | "garrison" | "recon" | "support" | "exploit" | "open_ground" | "govern" | "depot" | "irregular" | "amphibious" | "engineer" | "airborne" | "barrage" | "flak" | "submerge" | "sonar")[];
  readonly icons: readonly string[];
}

/** Some drawn units that objectives and events can name. */
export interface UnitGroup {
  readonly name: string;
  readonly veterans: boolean;
  readonly formation: boolean;
}

/** What a unit was to be `doing` at `tile`, under its `job`, and the way that it would go. */
export interface UnitIntent {
  readonly unit: number;
  readonly doing: "attack" | "advance" | "withdraw" | "move" | "hold" | "idle" | "job";
  readonly tile: number;
  readonly job: Move | Explore | Take | Hunt | Defend | Govern | Garrison | ExtendSupply | Rally | Raze | HoldLine | Patrol | Escort | Support | Refit | Embark | Ferry | Invade | Build | Drop | Recon | Strike | Intercept | null;
  readonly plan: UnitPlan;
}

/** What a unit will do if nothing else moves. */
export interface UnitPlan {
  readonly unit: number;
  readonly path: readonly number[];
  readonly stops: readonly number[];
  readonly strike: number | null;
  readonly stop_reason: Reason | null;
  readonly flight: number | null;
  readonly rebases: boolean;
}

/** What the unit panel shows about one of the seat's units. */
export interface UnitReport {
  readonly needs_orders: boolean;
  readonly initiative: Figure;
  readonly move: number;
  readonly breaks_at: number;
  readonly grade: number;
  readonly refund: number;
  readonly can_split: boolean;
  readonly join: Join | null;
  readonly area: readonly number[];
  readonly attrition: number;
  readonly raze_refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
  readonly can_board: readonly number[];
  readonly reflexes: readonly ("worn" | "cut_off" | "in_reach" | "under_fire" | "empty_city" | "contact")[];
}

/** A type of unit. A `range` above 1 makes all its attacks ranged fire. */
export interface UnitType {
  readonly name: string;
  readonly icon: string;
  readonly purpose: string;
  readonly works: number;
  readonly manpower: number;
  readonly gait: "foot" | "vehicle" | "fixed" | "ship" | "air";
  readonly move: number;
  readonly initiative: number;
  readonly sight: number;
  readonly attack: number;
  readonly defence: number;
  readonly abilities: readonly ("combat" | "garrison" | "recon" | "support" | "exploit" | "open_ground" | "govern" | "depot" | "irregular" | "amphibious" | "engineer" | "airborne" | "barrage" | "flak" | "submerge" | "sonar")[];
  readonly range: number;
  readonly buildable: boolean;
  readonly industry: number;
  readonly endurance: number;
  readonly radius: number;
  readonly air_attack: number;
  readonly carries: number;
  readonly hangar: number;
}

/** The order names something that the seat does not have or know of. */
export interface Unknown {
  readonly kind: "unknown";
  readonly what: "seat" | "unit" | "hex" | "own_city" | "foreign_city" | "contact" | "doctrine" | "trait" | "formation" | "theatre" | "beach" | "land" | "base";
  readonly number: number;
}

/** When a Posture ends early: as the orders of `turn` begin, or when a `condition` holds. */
export interface Until {
  readonly turn: number | null;
  readonly condition: "contact" | "whole" | "cut_off" | "gave_way" | null;
}

/** A city's Industry rose. Sent to its owner. */
export interface Upgraded {
  readonly kind: "upgraded";
  readonly city: number;
  readonly industry: number;
}

/** The Verdict came nearer, with `left` turns to go, and the `leader` had the most Standing. */
export interface VerdictNeared {
  readonly kind: "verdict_neared";
  readonly tile: number;
  readonly leader: number;
  readonly left: number;
}

/** Asks whether a signature is right for an uncompressed `point`: "true" or "false". */
export interface Verify {
  readonly kind: "verify";
  readonly point: string;
  readonly message: string;
  readonly signature: string;
}

/** A unit that survived a mission, with the experience of some `clashes`. */
export interface Veteran {
  readonly type: string;
  readonly clashes: number;
}

/** The veterans of one group, the most experienced first. */
export interface VeteranGroup {
  readonly name: string;
  readonly units: readonly GradedVeteran[];
}

/** The state of the race to win, as one seat sees it. */
export interface VictoryRace {
  readonly ebb: readonly EbbStep[];
  readonly rival_vigils: readonly RivalVigil[];
  readonly ultimatum_refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
}

/** The Tracks, in order of precedence. A game uses the `usual` ones unless it chooses others. */
export interface VictoryRules {
  readonly tracks: readonly TrackRules[];
  readonly usual: readonly string[];
  readonly ebb: EbbRules;
  readonly ultimatum: UltimatumRules;
  readonly exile: number;
}

/** What one seat knows while it gives the orders of `turn`, counted from 1. */
export interface View {
  readonly seat: number;
  readonly turn: number;
  readonly last_turn: number;
  readonly rules: Ruleset;
  readonly atlas: Atlas;
  readonly seats: readonly PublicSeat[];
  readonly forces: Forces;
  readonly knowledge: Knowledge;
  readonly staged: readonly Staged[];
  readonly committed: boolean;
  readonly events: readonly GameEvent[];
  readonly outcome: Outcome | null;
  readonly scenario: string | null;
  readonly goals: readonly TrackGoal[];
  readonly generator: "continents" | "pangaea" | "archipelago" | "highlands" | null;
  readonly script: SeatScript | null;
}

/** The delta from the last View sent, with any refusal of an order or receipt for a link. */
export interface ViewUpdate {
  readonly delta: Readonly<Record<string, unknown>>;
  readonly seating: Seating;
  readonly refusal: NotNow | Unknown | Unable | Impassable | Unbuildable | OverLimit | Lacks | Forbidden | null;
  readonly receipt: OpenedLinkResult | null;
}

/** A seat's Vigil on a Track began, or was `broken`. Sent to every seat. */
export interface Vigil {
  readonly kind: "vigil";
  readonly seat: number;
  readonly track: string;
  readonly broken: boolean;
}

/** A player's file: its name, and its bytes in base64. */
export interface WorkshopFile {
  readonly name: string;
  readonly base64: string;
}

/** The result of examining a player's file. `kind` is None if it is not recognised. */
export interface WorkshopFileInfo {
  readonly kind: "pack" | "map" | "scenario" | "campaign" | "bot" | "player" | "generator" | null;
  readonly name: string;
  readonly hash: string;
  readonly full_hash: string;
  readonly about: string;
  readonly faults: readonly Fault[];
  readonly pack: Pack | null;
  readonly scenario: Scenario | null;
  readonly release: string;
  readonly campaign: Campaign | null;
}

/** A list of players' files. */
export interface WorkshopFiles {
  readonly files: readonly WorkshopFile[];
}

/** A named collection of workshop files. */
export interface WorkshopIndex {
  readonly format: "everylastcity-index";
  readonly name: string;
  readonly works: readonly IndexEntry[];
  readonly version: number;
}

/** An unfinished Installation, and the turns of `work` done on it so far. */
export interface Worksite {
  readonly tile: number;
  readonly what: "road" | "fort" | "watchtower" | "airfield";
  readonly work: number;
}

/** The true map. `surface` and `rivers` hold the low and high byte of each tile's `Ground`. */
export interface World {
  readonly atlas: Atlas;
  readonly surface: string;
  readonly rivers: string;
  readonly sites: readonly Site[];
  readonly homelands: readonly Homeland[];
}
