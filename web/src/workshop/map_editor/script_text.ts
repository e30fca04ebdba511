/** The names of a script's entries, and the keys that its fields can choose from. */

import { words } from "../../words/all_ui_text.ts";
import type { MapEditorModel } from "./editor_state.ts";
import type { RecordName, Reference, ScriptRecords } from "./script_controls.ts";
import type { Fields, ScriptEntry } from "./script_edits.ts";

const { scriptEditor: say } = words;

export interface KeyOption {
  value: string;
  name: string;
}

/** Returns the name of the city on a hex, or else its column and row. */
export const hexName = ({ editable }: MapEditorModel, at: readonly number[]) =>
  editable.value.fixtures.cities.find((city) => city.at.join() === at.join())?.name ??
  at.join(", ");

export const seatName = ({ editable }: MapEditorModel, seat: number) =>
  editable.value.scenario.sides[seat]?.name ?? say.noSuchSeat(seat);

const peopleOf = ({ editable, mission }: MapEditorModel) => ({
  ...mission?.campaign.people,
  ...editable.value.scenario.people,
});

/** Returns an entry's title, and a few words more about it. */
export function summaryOf(editor: MapEditorModel, entry: ScriptEntry): readonly [string, string] {
  const { fixtures, scenario } = editor.editable.value;
  const seat = (number: number | null) => number !== null && seatName(editor, number);
  const texts: { [Name in RecordName]?: (each: ScriptRecords[Name]) => unknown[] } = {
    ScenarioObjective: (each) => [each.name, say.choices[each.role], seat(each.seat)],
    ScenarioEvent: ({ key, turn, when }) => [key, when ? say.choices[when.on] : say.onTurn(turn)],
    SpokenLine: ({ text, who }) => [text, who && (peopleOf(editor)[who]?.name ?? who)],
    DrawnUnit: (each) => [
      `${each.count} ${editor.rules.units[each.type]?.name ?? each.type}`,
      seat(each.seat),
      hexName(editor, each.at),
    ],
    CityChange: (each) => [hexName(editor, each.at), seat(each.seat)],
    RevealedGround: (each) => [hexName(editor, each.at), seat(each.to)],
    UnitGroup: ({ name, veterans }) => {
      const all = [...fixtures.units, ...scenario.events.flatMap(({ units }) => units)];
      const own = all.filter(({ group }) => group === entry.path.at(-1));
      return [
        name,
        say.units(own.reduce((sum, { count }) => sum + count, 0)),
        veterans && say.veterans,
      ];
    },
    Speaker: ({ name, title }) => [name, title],
  };
  const [title = "", ...more] = texts[entry.record]?.(entry.fields as never) ?? [];
  return [String(title), more.filter(Boolean).join(" · ")];
}

/** Returns what a field of `owner` can name. */
export function optionsFor(editor: MapEditorModel, to: Reference, owner: Fields = {}): KeyOption[] {
  const { objectives, events, groups } = editor.editable.value.scenario;
  const inTable = (table: Record<string, { name: string }>) =>
    Object.entries(table).map(([value, { name }]) => ({ value, name }));
  const inList = (list: readonly { key: string; name?: string }[]) =>
    list.map(({ key, name }) => ({ value: key, name: name ?? key }));
  switch (to) {
    case "group":
      return inTable(groups);
    case "person":
      return inTable(peopleOf(editor));
    case "type":
      return inTable(editor.unitTypes.value);
    case "objective":
      return inList(objectives);
    case "waiting":
      return inList(objectives.filter(({ waits }) => waits));
    case "step":
      return inList([...objectives, ...events.filter(({ key }) => key !== owner.key)]);
    case "cause":
      return inList(owner.on === "after" ? events : objectives);
    case "mission": {
      const missions = editor.mission?.campaign.missions ?? [];
      const own = missions.findIndex(({ key }) => key === editor.mission?.key);
      return missions
        .slice(0, own)
        .map(({ key, scenario }) => ({ value: key, name: scenario.name }));
    }
  }
}
