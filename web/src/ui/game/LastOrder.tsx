import type { Receipt } from "../../game/hand.ts";
import { jobText, selectionName, whereabouts } from "../../game/phrases.ts";
import { words } from "../../words/words.ts";
import { Icon } from "../kit/Icon.tsx";
import { usePlay } from "./play.ts";

const { receipt: say } = words;

/** What was just ordered, and whom the next click would order. */
export function LastOrder({ receipt: { units: ids, formation, waits } }: { receipt: Receipt }) {
  const { campaign, hand } = usePlay();
  const [view, selected] = [campaign.view.value, hand.selected.value];
  const units = ids.flatMap((id) => view.forces.units[id] ?? []);
  const posture =
    view.forces.formations[formation ?? -1]?.tasks[0]?.posture ??
    units.find((unit) => unit.posture)?.posture;
  const job = waits ? say.waits : posture ? jobText(view, posture) : words.unit.holding;
  const next = selectionName(view, selected, hand.formation.value);
  return (
    <div class="strip sheet receipt" role="status" aria-label={say.label}>
      <Icon name="check" />
      <div>
        <p>{say.given(selectionName(view, units, formation), job)}</p>
        <b>
          {selected[0]
            ? say.now(words.events.unitAt(next, whereabouts(view, selected[0].tile)))
            : say.nobody}
        </b>
      </div>
    </div>
  );
}
