import type { Decision } from "../../view/dispatch/decisions.ts";
import { useGame } from "../game/game_context.ts";
import { UnitBadge } from "../widgets/badges.tsx";
import { Icon } from "../widgets/Icon.tsx";
import type { Visit } from "./use_visit.ts";

interface DecisionRowProps {
  decision: Decision;
  visit: Visit;
  withRemedy?: boolean;
}

/** Something that needs a decision. Pressing it shows the place, and selects the units. */
export function DecisionRow({ decision, visit, withRemedy }: DecisionRowProps) {
  const { rules, seat } = useGame().session.view.value;
  const { text, detail, remedy, urgent, unitType } = decision;
  const icon = rules.units[unitType ?? ""]?.icon;
  return (
    <button type="button" class="decision" data-urgent={urgent} onClick={() => visit(decision)}>
      {icon ? <UnitBadge icon={icon} owner={seat} /> : <Icon name={urgent ? "warning" : "city"} />}
      <span>
        <b>{text}</b> {detail && <small>{detail}</small>}{" "}
        {withRemedy && remedy && <small>{remedy}</small>}
      </span>
    </button>
  );
}
