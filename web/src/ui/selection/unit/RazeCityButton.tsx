import { useSignal } from "@preact/signals";
import type { Unit } from "../../../protocol.ts";
import { cityName, refusalText } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Button } from "../../widgets/Button.tsx";

const { actions, actionAbout } = words;

/**
 * Scrolls to the confirmation, which opens at the bottom of the panel and may be out of view on a
 * small screen.
 */
const reveal = (question: HTMLElement | null) => question?.scrollIntoView({ block: "nearest" });

/**
 * The button that razes the city that a unit is in. It shows the cost and asks for confirmation.
 */
export function RazeCityButton({ unit }: { unit: Unit }) {
  const { session, selection } = useGame();
  const asked = useSignal(false);
  const [view, report] = [session.view.value, session.advice.value?.units[unit.id]];
  const refusal = report?.raze_refusal;
  if (!report || (refusal && refusal.kind !== "lacks") || unit.posture?.kind === "raze")
    return null;
  const { raze_unrest, raze_within } = view.rules.occupation;
  const toggle = () => {
    asked.value = !asked.value;
  };
  return (
    <>
      <Button
        label={actions.raze}
        icon="raze"
        look="quiet"
        pressed={asked.value}
        onClick={toggle}
      />
      {asked.value && (
        <div ref={reveal} class="form tight warning-box">
          <p>{actionAbout.raze(raze_unrest, raze_within)}.</p>
          {refusal && <b>{actions.notYet(refusalText(view, refusal))}</b>}
          <Button
            label={actions.razeSure(cityName(view, unit.tile))}
            look="danger"
            disabled={Boolean(refusal)}
            onClick={() => selection.jobs.setPosture({ kind: "raze" })}
          />
        </div>
      )}
    </>
  );
}
