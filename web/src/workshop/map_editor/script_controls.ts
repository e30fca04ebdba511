/**
 * The control with which the map editor shows each field of a script, in order. The fields' limits,
 * choices and defaults come from the core, as a `ScriptForm`.
 */

import type {
  CityChange,
  DrawnUnit,
  EventTrigger,
  RevealedGround,
  Scenario,
  ScenarioEvent,
  ScenarioObjective,
  Speaker,
  SpokenLine,
  UnitGroup,
} from "../../protocol.ts";

type ScriptParts = "objectives" | "events" | "groups" | "people";
type SpokenParts = "briefing" | "after_victory" | "after_defeat";

export interface ScriptRecords {
  Scenario: Pick<Scenario, ScriptParts | SpokenParts>;
  ScenarioObjective: ScenarioObjective;
  ScenarioEvent: ScenarioEvent;
  EventTrigger: EventTrigger;
  SpokenLine: SpokenLine;
  DrawnUnit: DrawnUnit;
  CityChange: CityChange;
  RevealedGround: RevealedGround;
  UnitGroup: UnitGroup;
  Speaker: Speaker;
}
export type RecordName = keyof ScriptRecords;

/**
 * What a field may name by its key. A `step` is an objective or an event, and a trigger's `cause`
 * is one or the other, according to its kind.
 */
export const REFERENCES = [
  "group",
  "person",
  "type",
  "mission",
  "objective",
  "waiting",
  "step",
  "cause",
] as const;
export type Reference = (typeof REFERENCES)[number];

/** A record's name stands for a list of such records, except that a trigger stands alone. */
export type Control =
  | ("text" | "number" | "flag" | "choice" | "seat" | "hex" | "hexes" | "key")
  | Reference
  | RecordName;

export const CONTROLS: { [Name in RecordName]: Record<keyof ScriptRecords[Name], Control> } = {
  Scenario: {
    objectives: "ScenarioObjective",
    events: "ScenarioEvent",
    groups: "UnitGroup",
    people: "Speaker",
    briefing: "SpokenLine",
    after_victory: "SpokenLine",
    after_defeat: "SpokenLine",
  },
  ScenarioObjective: {
    name: "text",
    do: "choice",
    at: "hexes",
    role: "choice",
    seat: "seat",
    group: "group",
    types: "type",
    count: "number",
    level: "number",
    within: "number",
    turns: "number",
    last_turn: "number",
    waits: "flag",
    key: "key",
  },
  ScenarioEvent: {
    key: "key",
    when: "EventTrigger",
    turn: "number",
    delay: "number",
    if_won: "mission",
    warning: "text",
    notice: "number",
    marks: "hexes",
    say: "SpokenLine",
    units: "DrawnUnit",
    cities: "CityChange",
    reveal: "RevealedGround",
    set: "waiting",
    complete: "objective",
    fail: "objective",
    cancel: "step",
  },
  EventTrigger: {
    on: "choice",
    seat: "seat",
    at: "hexes",
    key: "cause",
    group: "group",
    types: "type",
    count: "number",
    within: "number",
  },
  SpokenLine: { text: "text", who: "person", to: "seat", at: "hex", if_won: "mission" },
  DrawnUnit: {
    at: "hex",
    type: "type",
    seat: "seat",
    group: "group",
    count: "number",
    strength: "number",
    clashes: "number",
    dug_in: "flag",
  },
  CityChange: { at: "hex", seat: "seat", unrest: "number" },
  RevealedGround: { at: "hex", to: "seat", within: "number" },
  UnitGroup: { name: "text", veterans: "flag", formation: "flag" },
  Speaker: { name: "text", title: "text", seat: "seat" },
};

export const controlsOf = (record: RecordName) =>
  Object.entries(CONTROLS[record]) as [string, Control][];

export const isRecord = (control: Control): control is RecordName => control in CONTROLS;

export const isReference = (control: Control): control is Reference =>
  REFERENCES.includes(control as Reference);
