/** Finds the player's flights that anti-aircraft fire stopped in the last turn. */

import type { Fought, Unit, View } from "../protocol.ts";
import { isAtAircraft } from "./dispatch/fight_text.ts";

/** Returns the shot that turned a unit's flight back, if one did. */
export function shotThatTurnedBack({ events }: View, unit: Unit): Fought | undefined {
  const fights = events.filter((event) => event.kind === "fought");
  const shot = fights.findLast((each) => each.defender.id === unit.id && isAtAircraft(each));
  const aim = unit.deeds.find(({ act }) => act === "flew" || act === "attacked");
  if (!shot || !aim) return undefined;
  const flown = events.flatMap((event) =>
    event.kind === "moved" && event.unit === unit.id && event.pace === "fly" ? event.path : [],
  );
  const struck = fights.some(({ attacker, fire }) => attacker.id === unit.id && fire === "strike");
  if (struck || flown.at(-1) !== flown[0]) return undefined;
  // A look at a hex needs only to get there, and any other flight can be stopped over it.
  const looks = aim.act === "flew" && ["Recon", "Strike", "Hunt"].includes(aim.job);
  const stoppedThere = shot.defender.tile === aim.tile && !looks;
  return stoppedThere || !flown.includes(aim.tile) ? shot : undefined;
}
