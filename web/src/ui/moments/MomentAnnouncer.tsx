import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { captionOf } from "./MomentCaption.tsx";

/** A live region that reads a moment's caption to a screen reader. */
export function MomentAnnouncer() {
  const { session } = useGame();
  const moment = session.playback.value?.moment.value;
  return (
    <div id="moment-announcement" class="sr-only" aria-live="assertive" aria-atomic="true">
      {moment && words.moments.spoken(...captionOf(session, moment))}
    </div>
  );
}
