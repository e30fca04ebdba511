/** The state of a unit, whoever's it is. */

import type { Detail, Ruleset } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Meter } from "../kit/badges.tsx";
import { Term } from "../kit/explain.tsx";

type Known = Omit<Detail, "grade">;

export const marksOf = (rules: Ruleset, unit: Known, grade: number) => [
  (unit.stance || grade > 0) &&
    words.unit.grade(rules.clash.grades[grade]?.name ?? "", unit.stance !== null),
  unit.detachment && words.unit.detachment,
  unit.dug_in && words.unit.dugIn,
  unit.supply !== "supplied" && rules.supply.states[unit.supply].name,
  unit.routed && words.unit.routed,
];

export function Condition({ unit, breaksAt }: { unit: Known; breaksAt?: number }) {
  return (
    <div class="gauges">
      <div class="gauge">
        <Term name="strength" />
        <b>{unit.strength}</b>
        <Meter share={unit.strength / 100} tone="good" />
      </div>
      <div class="gauge" data-about={breaksAt ? words.unit.breaksAt(breaksAt) : undefined}>
        <Term name="disorder" />
        <b>{unit.disorder}</b>
        <Meter share={unit.disorder / 100} mark={breaksAt && breaksAt / 100} tone="warn" />
      </div>
    </div>
  );
}
