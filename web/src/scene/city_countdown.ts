/** Chooses the countdown that the map shows for one of the viewer's cities. */

import type { CityMark } from "../map/scene_types.ts";
import type { CityReport } from "../protocol.ts";

/** A revolt or partisan countdown that is longer than this is shown only in the city's panel. */
const MAX_WARNING_TURNS = 8;

/**
 * Returns the most urgent of a city's countdowns. The countdown to integration is shown only if a
 * Cadre is there.
 */
export function countdownOf({ forecast, cadre }: CityReport): CityMark["countdown"] {
  const soon = (turns: number | null) => turns !== null && turns <= MAX_WARNING_TURNS;
  if (soon(forecast.revolt)) return { to: "revolt", turns: forecast.revolt ?? 0 };
  if (soon(forecast.partisan)) return { to: "partisan", turns: forecast.partisan ?? 0 };
  return cadre && forecast.integrated ? { to: "integrated", turns: forecast.integrated } : null;
}
