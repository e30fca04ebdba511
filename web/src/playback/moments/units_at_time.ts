import type { Counter } from "../../map/scene_types.ts";
import { AnimationFrames, type ResolvedTurn } from "../animation_frames.ts";
import type { TimedEvent } from "../timed_event.ts";

/** Returns the units that the viewer can see at a time in the playback. */
export function unitsAtTime(
  turn: ResolvedTurn,
  timedEvents: readonly TimedEvent[],
  time: number,
): Counter[] {
  return new AnimationFrames(turn, timedEvents).at(time).counters.filter(({ age }) => age === 0);
}
