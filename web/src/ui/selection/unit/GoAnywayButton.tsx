import { changeSanctions } from "../../../input/unit_order_builders.ts";
import type { Reason } from "../../../protocol.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Button } from "../../widgets/Button.tsx";
import type { UnitsProps } from "./tab_props.ts";

const WAITS: readonly (Reason | null | undefined)[] = ["enemy_reach", "aircraft_reach"];

/** Sends on the units that are keeping out of the enemy's reach, or are about to. */
export function GoAnywayButton({ units }: UnitsProps) {
  const { session } = useGame();
  const plans = session.advice.value?.plans ?? [];
  const waiting = units.filter(
    ({ id, status, posture, sanctions }) =>
      posture &&
      !sanctions.muted.includes("contact") &&
      (WAITS.includes(status) ||
        WAITS.includes(plans.find(({ unit }) => unit === id)?.stop_reason)),
  );
  if (waiting.length === 0) return null;
  const orders = changeSanctions(waiting, (each) => ({
    ...each,
    muted: [...each.muted, "contact"],
  }));
  return (
    <>
      {!waiting.some(({ status }) => WAITS.includes(status)) && (
        <p class="warn">{words.actions.willWait}</p>
      )}
      <Button
        label={words.actions.goAnyway}
        about={words.actionAbout.goAnyway}
        onClick={() => session.give(orders)}
      />
    </>
  );
}
