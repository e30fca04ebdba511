import type { LastOrdered } from "../../input/map_selection.ts";
import { preferences } from "../../storage/preferences.ts";
import { jobText, locationText, selectionName } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { Icon } from "../widgets/Icon.tsx";
import { useGame } from "./game_context.ts";

const { lastOrder: say } = words;

/** Shows the order that was just given, and which units are selected now. */
export function LastOrderNotice({
  receipt: { units: ids, formation, waits },
}: {
  receipt: LastOrdered;
}) {
  const { session, selection } = useGame();
  const [view, selected] = [session.view.value, selection.selected.value];
  const units = ids.flatMap((id) => view.forces.units[id] ?? []);
  const posture =
    view.forces.formations[formation ?? -1]?.tasks[0]?.posture ??
    units.find((unit) => unit.posture)?.posture;
  const job = waits ? say.waits : posture ? jobText(view, posture) : words.unit.holding;
  const idle = selection.idle.value.length;
  const next = selectionName(view, selected, selection.formation.value);
  return (
    <div class="strip sheet receipt" role="status" aria-label={say.label}>
      <Icon name="check" />
      <div>
        <p>{say.given(selectionName(view, units, formation), job)}</p>
        <b>
          {selected[0]
            ? say.now(words.events.unitAt(next, locationText(view, selected[0].tile)))
            : idle > 0 && preferences.value.cycle
              ? say.elsewhere(idle)
              : say.nobody}
        </b>
      </div>
    </div>
  );
}
