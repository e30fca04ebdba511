import type { View } from "../../protocol.ts";
import { objectivesAbout } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";

/** Names the objective that a unit or a Contact is marked for, if there is one. */
export function UnitObjectiveNote({ view, unit }: { view: View; unit: number }) {
  const [objective] = objectivesAbout(view, unit);
  if (!objective) return null;
  const { countsFor, countsForMedal } = words.objectives;
  return (
    <p class="unit-objective note" data-role={objective.role}>
      {(objective.role === "medal" ? countsForMedal : countsFor)(objective.name)}
    </p>
  );
}
