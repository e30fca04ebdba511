/** The game screen's keys. */

import { ZOOM_STEP } from "./MapCanvas.tsx";
import type { Play } from "./play.ts";

const PAN_PIXELS = 140;
const TYPING = "input[type=text]:focus";

type Bindings = Readonly<Record<string, () => unknown>>;

function cameraKeys({ map }: Play): Bindings {
  return {
    arrowleft: () => map.value?.panBy(-PAN_PIXELS, 0),
    arrowright: () => map.value?.panBy(PAN_PIXELS, 0),
    arrowup: () => map.value?.panBy(0, -PAN_PIXELS),
    arrowdown: () => map.value?.panBy(0, PAN_PIXELS),
    "+": () => map.value?.zoomBy(ZOOM_STEP),
    "=": () => map.value?.zoomBy(ZOOM_STEP),
    "-": () => map.value?.zoomBy(1 / ZOOM_STEP),
  };
}

function orderKeys({ campaign, hand, chancery }: Play): Bindings {
  const unlessPlaying = (action: () => void) => () => {
    if (campaign.playback.value) campaign.playback.value.stop();
    else action();
  };
  return {
    enter: () => campaign.endTurn(),
    escape: unlessPlaying(() =>
      chancery.page.value ? chancery.open(chancery.tool.value ? "theatres" : null) : hand.cancel(),
    ),
    " ": unlessPlaying(() => hand.wait()),
    n: () => hand.next(),
    a: () => hand.selectIdle(),
    m: () => hand.takeAim("go"),
    e: () => hand.setPosture({ kind: "explore" }),
    d: () => hand.defendHere(),
    g: () => hand.garrison(),
    b: () => chancery.toggle("board"),
    t: () => chancery.toggle("theatres"),
    s: () => chancery.toggleLens("supply"),
    i: () => chancery.toggleLens("integration"),
    h: () => hand.setStance("hold"),
    "control z": () => campaign.undo(),
    "control y": () => campaign.redo(),
    "control shift z": () => campaign.redo(),
  };
}

/** Listens for keys until the returned function is called. */
export function watchKeys(play: Play): () => void {
  const [repeating, single] = [cameraKeys(play), orderKeys(play)];
  const pressed = (event: KeyboardEvent) => {
    if (event.altKey || document.querySelector(`dialog[open], ${TYPING}`)) return;
    const control = event.ctrlKey || event.metaKey;
    const prefix = control ? `control ${event.shiftKey ? "shift " : ""}` : "";
    const key = prefix + event.key.toLowerCase();
    // A control that was reached by keyboard keeps the keys that work it.
    const working = key === "enter" || key === " " || key.startsWith("arrow");
    if (working && document.activeElement !== document.body) return;
    const action = repeating[key] ?? (event.repeat ? undefined : single[key]);
    if (!action) return;
    event.preventDefault();
    action();
  };
  // After a click the keys go back to the map, or Space would press the same button again.
  const clicked = ({ detail }: MouseEvent) => {
    if (detail === 0) return;
    setTimeout(() => document.querySelector<HTMLElement>(`.game :focus:not(${TYPING})`)?.blur());
  };
  const listening = new AbortController();
  addEventListener("keydown", pressed, { signal: listening.signal });
  addEventListener("click", clicked, { signal: listening.signal });
  return () => listening.abort();
}
