import { useLayoutEffect, useRef } from "preact/hooks";
import { seatColour } from "../../map/drawing/seat_colours.ts";
import type { Moment } from "../../playback/moments/moment_types.ts";
import type { PlaybackClock } from "../../playback/playback_clock.ts";
import type { GameSession } from "../../session/game_session.ts";
import { momentText } from "../../view/moment_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { panelInsets } from "../game/keep_selection_in_view.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { coarsePointer } from "../responsive_layout.ts";
import { SeatEmblem } from "../widgets/badges.tsx";

/** The room that the camera leaves around a moment's hexes, in map units. */
const MARGINS = { capital: 4.2, pocket: 3.6, landing: 3.2, ending: 2.5 };

export function captionOf(session: GameSession, { mark }: Moment): readonly [string, string] {
  const view = session.view.value;
  return mark.kind === "ending" ? modeUi(session).resultText(view) : momentText(view, mark);
}

/** Names the moment that a playback is showing, and aims the camera at the map above the caption. */
export function MomentCaption({ playback }: { playback: PlaybackClock }) {
  const { session, map } = useGame();
  const element = useRef<HTMLDivElement>(null);
  const moment = playback.moment.value;
  const mapView = map.value;
  useLayoutEffect(() => {
    const canvas = document.querySelector<HTMLCanvasElement>(".game > .map");
    if (!moment || !canvas || !element.current) return;
    const insets = panelInsets(canvas);
    const { top } = element.current.getBoundingClientRect();
    mapView?.setInsets({ ...insets, bottom: canvas.getBoundingClientRect().bottom - top });
    mapView?.glideToShow(moment.tiles, MARGINS[moment.mark.kind]);
    mapView?.setInsets(insets);
    return endMomentOnPress(playback, canvas);
  }, [moment, mapView]);
  if (!moment) return null;
  const [{ kind, side, owner }, [title, sentence]] = [moment.mark, captionOf(session, moment)];
  return (
    <div
      key={title}
      ref={element}
      class="moment"
      data-moment={kind}
      data-side={side}
      aria-hidden="true"
      style={{ "--realm": seatColour(owner) }}
    >
      <p class="moment-title">
        <SeatEmblem seat={owner} />
        <span>{title}</span>
        <SeatEmblem seat={owner} />
      </p>
      <p>{sentence}</p>
      <small>{coarsePointer.value ? words.moments.skipByTouch : words.moments.skipByMouse}</small>
    </div>
  );
}

/** Ends the moment at a press anywhere but on the playback bar, until the result is called. */
function endMomentOnPress(playback: PlaybackClock, canvas: HTMLCanvasElement): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const pressed = (event: Event) => {
    if ((event.target as Element).closest(".playback")) return;
    // The camera has moved, so the press must not reach the map and give an order there.
    if (event.target === canvas) event.stopPropagation();
    addEventListener("pointerup", () => playback.endMoment(), options);
  };
  addEventListener("pointerdown", pressed, options);
  return () => listening.abort();
}
