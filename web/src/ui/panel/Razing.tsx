import { useSignal } from "@preact/signals";
import { cityName, refusalText } from "../../game/phrases.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";

const { actions, actionAbout } = words;

/** The question opens at the foot of a panel, which on a small screen is out of sight. */
const reveal = (question: HTMLElement | null) => question?.scrollIntoView({ block: "nearest" });

/** Razing the city that a unit is in. It says what that costs before it can be ordered. */
export function Razing({ unit }: { unit: Unit }) {
  const { campaign, hand } = usePlay();
  const asked = useSignal(false);
  const [view, report] = [campaign.view.value, campaign.advice.value?.units[unit.id]];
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
        <div ref={reveal} class="form tight troubles">
          <p>{actionAbout.raze(raze_unrest, raze_within)}.</p>
          {refusal && <b>{actions.notYet(refusalText(view, refusal))}</b>}
          <Button
            label={actions.razeSure(cityName(view, unit.tile))}
            look="danger"
            disabled={Boolean(refusal)}
            onClick={() => hand.setPosture({ kind: "raze" })}
          />
        </div>
      )}
    </>
  );
}
