import { effect, untracked } from "@preact/signals";
import type { Camera } from "../../map/camera.ts";
import type { GameModels } from "../game/game_context.ts";

/** Puts the camera back after each moment but the end of the game, until the result is called. */
export function returnCameraAfterMoments({ session, map }: GameModels): () => void {
  let home: Camera | undefined;
  return effect(() => {
    const moment = session.playback.value?.moment.value;
    untracked(() => {
      if (moment) {
        home = moment.mark.kind === "ending" ? undefined : (home ?? map.value?.goal);
      } else if (home) {
        map.value?.glideTo(home);
        home = undefined;
      }
    });
  });
}
