import type { Scenario, ScenarioSide } from "../../../protocol.ts";
import { words } from "../../../words/all_ui_text.ts";
import { resized, sizeOf, withFixtures } from "../../../workshop/map_editor/brushes.ts";
import type { MapEditorModel } from "../../../workshop/map_editor/editor_state.ts";
import { MAP_LIMITS, withSeats } from "../../../workshop/map_editor/object_placement.ts";
import { TrackChoice } from "../../setup/VictoryAndHandicapChoice.tsx";
import { SeatEmblem } from "../../widgets/badges.tsx";
import { Checkbox, NameField, RadioGroup, Select, TextField } from "../../widgets/form_fields.tsx";
import { NumberField } from "../NumberField.tsx";

const { mapEditor: say } = words;

/** These limits are copies of the core's. */
export const MAX_MAP_SIDE = 200;
const [MAX_ABOUT_LENGTH, MAX_NUMBER] = [400, 10_000];
const SIDE_SWITCHES = ["reflexes", "militia"] as const;
const KINDS = Object.keys(say.kinds) as Scenario["kind"][];

/** The map editor's settings for the whole map: its name, seats, size and Tracks. */
export function MapSettings({ mapEditor }: { mapEditor: MapEditorModel }) {
  const editable = mapEditor.editable.value;
  const [{ scenario }, drawing, extent] = [editable, editable.fixtures, sizeOf(editable)];
  const change = (changes: Partial<Scenario>) =>
    mapEditor.change({ ...editable, scenario: { ...scenario, ...changes } });
  const changeSide = (seat: number, changes: Partial<ScenarioSide>) =>
    change({
      sides: scenario.sides.map((side, n) => (n === seat ? { ...side, ...changes } : side)),
    });
  const nations = Object.entries(mapEditor.rules.nations).map(([value, { name }]) => ({
    value,
    name,
  }));
  const opening = scenario.muster ? "map" : "scenario";
  return (
    <>
      <NameField label={say.name} value={scenario.name} onChange={(name) => change({ name })} />
      <TextField
        label={say.about}
        value={scenario.about}
        maxLength={MAX_ABOUT_LENGTH}
        onInput={(about) =>
          mapEditor.changeByTyping({ ...editable, scenario: { ...scenario, about } }, "about")
        }
      />
      <RadioGroup
        label={say.opening}
        options={(["map", "scenario"] as const).map((value) => ({
          value,
          name: say.openings[value],
        }))}
        value={opening}
        note={say.openingAbout[opening]}
        onChange={(value) => change({ muster: value === "map" })}
      />
      <Select
        label={say.seats}
        options={Array.from({ length: MAP_LIMITS.seats - 1 }, (_, n) => ({
          value: n + 2,
          name: say.seatCount(n + 2),
        }))}
        value={scenario.sides.length}
        onChange={(count) => mapEditor.change(withSeats(editable, count))}
      />
      <ul class="roster">
        {scenario.sides.map((side, seat) => (
          <li key={seat}>
            <SeatEmblem seat={seat} />
            <NameField
              label={say.seatName(seat + 1)}
              value={side.name}
              onChange={(name) => changeSide(seat, { name })}
            />
            {!scenario.muster && (
              <NumberField
                label={say.manpower}
                value={side.manpower}
                range={[0, MAX_NUMBER]}
                onChange={(manpower) => changeSide(seat, { manpower })}
              />
            )}
            <Select<string | null>
              label={say.nationOf(seat + 1)}
              options={[{ value: null, name: say.anyNation }, ...nations]}
              value={side.nation}
              onChange={(nation) => changeSide(seat, { nation })}
            />
            {(scenario.muster ? [] : SIDE_SWITCHES).map((name) => (
              <Checkbox
                key={name}
                label={say.sideSwitches[name](seat + 1)}
                value={side[name]}
                onChange={(on) => changeSide(seat, { [name]: on })}
              />
            ))}
          </li>
        ))}
      </ul>
      <div class="figures">
        {(["width", "height"] as const).map((side) => (
          <NumberField
            key={side}
            commitOnBlur
            label={say[side]}
            value={extent[side]}
            range={[2, MAX_MAP_SIDE]}
            onChange={(value) => mapEditor.change(resized(editable, { ...extent, [side]: value }))}
          />
        ))}
        <NumberField
          commitOnBlur
          label={say.lastTurn}
          value={drawing.last_turn}
          range={[1, MAX_NUMBER]}
          onChange={(last_turn) => mapEditor.change(withFixtures(editable, { last_turn }))}
        />
        <NumberField
          label={say.minutes}
          value={scenario.minutes}
          range={[1, MAX_NUMBER]}
          blank={words.scriptEditor.none}
          onChange={(minutes) => change({ minutes })}
        />
      </div>
      <Checkbox
        label={say.charted}
        value={drawing.charted}
        onChange={(charted) => mapEditor.change(withFixtures(editable, { charted }))}
      />
      <Checkbox label={say.exile} value={scenario.exile} onChange={(exile) => change({ exile })} />
      <Checkbox label={say.luck} value={scenario.luck} onChange={(luck) => change({ luck })} />
      {!scenario.muster && (
        <RadioGroup
          label={say.kind}
          options={KINDS.map((value) => ({ value, name: say.kinds[value] }))}
          value={scenario.kind}
          onChange={(kind) => change({ kind })}
        />
      )}
      <TrackChoice
        chosen={scenario.tracks}
        rules={mapEditor.rules}
        candidates={mapEditor.check.value?.tracks ?? []}
        onChange={(tracks) => tracks.length > 0 && change({ tracks })}
      />
    </>
  );
}
