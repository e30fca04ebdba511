import type { ComponentChildren } from "preact";
import type { Operation, Report, View } from "../../protocol.ts";
import { mightInUnits, operationName } from "../../view/ai_plan_text_and_marks.ts";
import { cityName, seatName, unitListText } from "../../view/names_and_descriptions.ts";
import { trackName } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { listed } from "../../words/number_format.ts";

const { staff: say } = words;

interface Props {
  view: View;
  report: Report;
  visit(operation: Operation): void;
  /** Renders a button for each Operation. It is given only when the Staff advises the player. */
  action?(operation: Operation, index: number): ComponentChildren;
}

/** Displays a Staff Report: its Strategy, Operations and planned attacks. */
export function StaffAiPlanReport({ view, report, visit, action }: Props) {
  const { estimate, strategy, operations, engagements } = report;
  const armies = action ? say.yours : say.armies;
  return (
    <div class="staff-report">
      <p>
        <b>{say.aims[strategy.aim]}.</b> {say.track(trackName(view.rules, strategy.track))}
        {strategy.rival !== null && say.against(seatName(view, strategy.rival))}.{" "}
        {armies(mightInUnits(view, estimate.own), mightInUnits(view, estimate.rivals))}{" "}
        {estimate.chance !== null && `${say.chance(estimate.chance, action !== undefined)} `}
        {engagements.length > 0 && say.attacks(engagements.length)}
      </p>
      {operations.length === 0 && <p class="note">{say.none}</p>}
      <ul class="entries">
        {operations.map((operation, index) => (
          <li key={index}>
            <button type="button" onClick={() => visit(operation)}>
              <b>{operationName(view, operation)}</b>
              <span>
                {say.stages[operation.stage]}
                {operation.need > 0 &&
                  `: ${say.balance(mightInUnits(view, operation.might), mightInUnits(view, operation.need))}`}
              </span>
              <small>
                {unitListText(
                  view,
                  operation.units.flatMap((id) => view.forces.units[id] ?? []),
                )}
              </small>
            </button>
            {action?.(operation, index)}
          </li>
        ))}
      </ul>
      <p class="note">
        {estimate.stale.length > 0 &&
          say.stale(listed(estimate.stale.map((tile) => cityName(view, tile))))}{" "}
        {estimate.beliefs.length > 0 && say.legend}
      </p>
    </div>
  );
}
