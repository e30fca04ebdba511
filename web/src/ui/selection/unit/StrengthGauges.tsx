/** The strength, disorder and status labels of a unit, whether it is the player's or an enemy's. */

import type { ContactDetail, Ruleset } from "../../../protocol.ts";
import { words } from "../../../words/all_ui_text.ts";
import { Meter } from "../../widgets/badges.tsx";
import { GameTerm } from "../../widgets/term_tooltips.tsx";

type UnitCondition = Omit<ContactDetail, "grade">;

export const conditionLabels = (rules: Ruleset, unit: UnitCondition, grade: number) => [
  (unit.stance || grade > 0) &&
    words.unit.grade(rules.clash.grades[grade]?.name ?? "", unit.stance !== null),
  unit.detachment && words.unit.detachment,
  unit.dug_in && words.unit.dugIn,
  unit.supply !== "supplied" && rules.supply.states[unit.supply].name,
  unit.routed && words.unit.routed,
];

export function StrengthGauges({ unit, breaksAt }: { unit: UnitCondition; breaksAt?: number }) {
  const breaking = breaksAt ? words.unit.breaksAt(breaksAt) : undefined;
  return (
    <div class="gauges">
      <div class="gauge">
        <GameTerm name="strength" />
        <b>{unit.strength}</b>
        <Meter share={unit.strength / 100} tone="good" />
      </div>
      <div class="gauge" data-about={breaking}>
        <GameTerm name="disorder" note={breaking} />
        <b>{unit.disorder}</b>
        <Meter share={unit.disorder / 100} mark={breaksAt && breaksAt / 100} tone="warn" />
      </div>
    </div>
  );
}
