import type { ComponentChildren } from "preact";
import { cityName, roster, seatName } from "../../game/phrases.ts";
import { trackName } from "../../game/race.ts";
import { inUnits, operationName } from "../../game/reporting.ts";
import type { Operation, Report, View } from "../../protocol.ts";
import { listed } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";

const { staff: say } = words;

interface Props {
  view: View;
  report: Report;
  visit(operation: Operation): void;
  /** What can be done about each Operation, if the Staff is the player's own. */
  action?(operation: Operation, index: number): ComponentChildren;
}

/** A Report, from Strategy down to Tactics. */
export function Briefing({ view, report, visit, action }: Props) {
  const { estimate, strategy, operations, engagements } = report;
  const armies = action ? say.yours : say.armies;
  return (
    <div class="briefing">
      <p>
        <b>{say.aims[strategy.aim]}.</b> {say.track(trackName(view.rules, strategy.track))}
        {strategy.rival !== null && say.against(seatName(view, strategy.rival))}.{" "}
        {armies(inUnits(view, estimate.own), inUnits(view, estimate.rivals))}{" "}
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
                  `: ${say.balance(inUnits(view, operation.might), inUnits(view, operation.need))}`}
              </span>
              <small>
                {roster(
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
