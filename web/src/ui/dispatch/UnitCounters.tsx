import type { DestroyedUnits, ObservedUnit } from "../../protocol.ts";
import { groupBy } from "../../view/dispatch/dispatch_line.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { UnitBadge } from "../widgets/badges.tsx";

interface UnitCountersProps {
  /** The units that took part, including those that were `destroyed`. */
  units?: readonly ObservedUnit[];
  destroyed: readonly DestroyedUnits[];
  /** The number of counters that there is room for. */
  room?: number;
}

/** A row of counters, one for each type of unit. Destroyed units come first, and are struck out. */
export function UnitCounters({ units = [], destroyed, room = Infinity }: UnitCountersProps) {
  const { rules } = useGame().session.view.value;
  const left = groupBy(units, ({ owner, type }) => `${owner} ${type}`).map((alike) => {
    const [{ owner, type }] = alike;
    const gone = destroyed.find((each) => each.owner === owner && each.type === type)?.count ?? 0;
    return { owner, type, count: alike.length - gone, struck: false };
  });
  const all = [
    ...destroyed.map((each) => ({ ...each, struck: true })),
    ...left.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
  ];
  const shown = all.length > room ? all.slice(0, room - 1) : all;
  const hidden = all.slice(shown.length).reduce((sum, { count }) => sum + count, 0);
  return (
    <span class="unit-counters" aria-hidden="true">
      {shown.map(({ owner, type, count, struck }, index) => (
        <span key={index} class="unit-counter" data-destroyed={struck}>
          <UnitBadge icon={rules.units[type ?? ""]?.icon ?? null} owner={owner} />
          {count > 1 && <b>{count}</b>}
        </span>
      ))}
      {hidden > 0 && <small>{words.dispatch.plus(hidden)}</small>}
    </span>
  );
}
