import type { Scenario, Side } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { extentOf, redrawn, resized } from "../../workshop/brushes.ts";
import { MOST, withSeats } from "../../workshop/placing.ts";
import type { Studio } from "../../workshop/studio.ts";
import { TrackChoice } from "../front/Stakes.tsx";
import { Emblem } from "../kit/badges.tsx";
import { Choice, Field, NameField, Select, Toggle } from "../kit/fields.tsx";
import { NumberField } from "./NumberField.tsx";

const { editor: say } = words;

/** The core's own limits. */
export const LONGEST_SIDE = 200;
const [LONGEST_ABOUT, LARGEST] = [400, 10_000];

/** Everything about a drawn map that is not on any one hex. */
export function MapTerms({ studio }: { studio: Studio }) {
  const easel = studio.easel.value;
  const [{ scenario }, drawing, extent] = [easel, easel.fixtures, extentOf(easel)];
  const change = (changes: Partial<Scenario>) =>
    studio.change({ ...easel, scenario: { ...scenario, ...changes } });
  const changeSide = (seat: number, changes: Partial<Side>) =>
    change({
      sides: scenario.sides.map((side, n) => (n === seat ? { ...side, ...changes } : side)),
    });
  const opening = scenario.muster ? "map" : "scenario";
  return (
    <>
      <NameField label={say.name} value={scenario.name} onChange={(name) => change({ name })} />
      <Field
        label={say.about}
        value={scenario.about}
        maxLength={LONGEST_ABOUT}
        onInput={(about) => change({ about })}
      />
      <Choice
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
        options={Array.from({ length: MOST.seats - 1 }, (_, n) => ({
          value: n + 2,
          name: say.seatCount(n + 2),
        }))}
        value={scenario.sides.length}
        onChange={(count) => studio.change(withSeats(easel, count))}
      />
      <ul class="roster">
        {scenario.sides.map((side, seat) => (
          <li key={seat}>
            <Emblem seat={seat} />
            <NameField
              label={say.seatName(seat + 1)}
              value={side.name}
              onChange={(name) => changeSide(seat, { name })}
            />
            {!scenario.muster && (
              <NumberField
                label={say.manpower}
                value={side.manpower}
                range={[0, LARGEST]}
                onChange={(manpower) => changeSide(seat, { manpower })}
              />
            )}
          </li>
        ))}
      </ul>
      <div class="figures">
        {(["width", "height"] as const).map((side) => (
          <NumberField
            key={side}
            patient
            label={say[side]}
            value={extent[side]}
            range={[2, LONGEST_SIDE]}
            onChange={(value) => studio.change(resized(easel, { ...extent, [side]: value }))}
          />
        ))}
        <NumberField
          patient
          label={say.lastTurn}
          value={drawing.last_turn}
          range={[1, LARGEST]}
          onChange={(last_turn) => studio.change(redrawn(easel, { last_turn }))}
        />
      </div>
      <Toggle
        label={say.charted}
        value={drawing.charted}
        onChange={(charted) => studio.change(redrawn(easel, { charted }))}
      />
      <Toggle label={say.exile} value={scenario.exile} onChange={(exile) => change({ exile })} />
      <TrackChoice
        chosen={scenario.tracks}
        rules={studio.rules}
        candidates={studio.proof.value?.tracks ?? []}
        onChange={(tracks) => tracks.length > 0 && change({ tracks })}
      />
    </>
  );
}
