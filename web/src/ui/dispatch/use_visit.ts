import type { DispatchLine } from "../../view/dispatch/dispatch_line.ts";
import { useGame } from "../game/game_context.ts";

export type Visit = (line: Pick<DispatchLine, "tile" | "units">) => void;

/** Returns a function that shows a line's place, selects its units, and then calls `visited`. */
export function useVisit(visited: () => void): Visit {
  const { session, selection } = useGame();
  return ({ tile, units: ids = [] }) => {
    const units = ids.flatMap((id) => session.view.value.forces.units[id] ?? []);
    if (tile !== undefined) selection.show(units[0]?.tile ?? tile, ...units);
    visited();
  };
}
