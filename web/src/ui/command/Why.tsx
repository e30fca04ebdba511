import { roster, statusText } from "../../game/phrases.ts";
import { accountOf } from "../../game/reasons.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import type { Subject } from "./subject.ts";

/** One unit's account of itself, or what each part of a group is doing. */
export function Why({ units }: Subject) {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const isIdle = (unit: Unit) => campaign.advice.value?.units[unit.id]?.needs_orders ?? false;
  if (units.length === 1 && units[0]) {
    const account = accountOf(view, units[0], isIdle(units[0]));
    return (
      <dl class="account">
        {(["last", "now"] as const).map(
          (when) =>
            account[when].length > 0 && (
              <div key={when}>
                <dt>{words.why[when]}</dt>
                <dd>{account[when].join(" ")}</dd>
              </div>
            ),
        )}
      </dl>
    );
  }
  const statuses = units.map((unit) => statusText(view, unit, isIdle(unit)));
  return (
    <div class="entries">
      {[...new Set(statuses)].map((status) => {
        const alike = units.filter((_, index) => statuses[index] === status);
        const visit = () => alike[0] && hand.show(alike[0].tile, ...alike);
        return (
          <button key={status} type="button" onClick={visit}>
            <b>{roster(view, alike)}</b>
            <small class={alike.some(isIdle) ? "warn" : undefined}>{status}</small>
          </button>
        );
      })}
    </div>
  );
}
