/** The game screen's keys. */

import { formationsOf } from "../../game/troops.ts";
import { formSelection } from "../command/FormationPage.tsx";
import { overlay, show } from "../overlay.ts";
import { ZOOM_STEP } from "./MapCanvas.tsx";
import type { Play } from "./play.ts";

const PAN_PIXELS = 140;
const TYPING = "input[type=text]:focus, select:focus";

type Bindings = Readonly<Record<string, (event: KeyboardEvent) => unknown>>;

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

/** While an aim is in hand, the arrows choose a hex. */
function aimingKeys({ hand }: Play): Bindings {
  return {
    arrowleft: () => hand.nudge(-1, 0),
    arrowright: () => hand.nudge(1, 0),
    arrowup: () => hand.nudge(0, -1),
    arrowdown: () => hand.nudge(0, 1),
  };
}

function formationKeys(play: Play): Bindings {
  const { campaign, hand, chancery } = play;
  const choose = (index: number) => () =>
    hand.showFormation(formationsOf(campaign.view.value)[index]?.number ?? -1);
  return {
    ...Object.fromEntries([..."123456789"].map((digit, index) => [digit, choose(index)])),
    f: () =>
      hand.selected.value.length > 1 && hand.formation.value === null
        ? formSelection(play)
        : chancery.toggle("formations"),
  };
}

function orderKeys({ campaign, hand, chancery }: Play): Bindings {
  const unlessPlaying = (action: () => void) => () => {
    if (campaign.playback.value) campaign.playback.value.stop();
    else action();
  };
  return {
    enter: ({ shiftKey }) => (hand.aim.value ? hand.confirm(shiftKey) : campaign.endTurn()),
    escape: unlessPlaying(() =>
      chancery.page.value ? chancery.open(chancery.tool.value ? "theatres" : null) : hand.cancel(),
    ),
    " ": unlessPlaying(() => hand.wait()),
    n: () => hand.next(),
    a: () => hand.selectIdle(),
    m: () => hand.takeAim("go"),
    e: () => hand.orderAnywhere("explore"),
    d: () => hand.defend(),
    l: () => hand.takeAim("line"),
    p: () => hand.takeAim("patrol"),
    x: () => hand.stop(),
    g: () => hand.garrison(),
    b: () => chancery.toggle("board"),
    t: () => chancery.toggle("theatres"),
    s: () => chancery.toggleLens("supply"),
    i: () => chancery.toggleLens("integration"),
    k: () => chancery.toggleLens("age"),
    v: () => show("victory"),
    h: () => hand.setStance("hold"),
    "control z": () => campaign.undo(),
    "control y": () => campaign.redo(),
    "control shift z": () => campaign.redo(),
  };
}

/** Listens for keys until the returned function is called. */
export function watchKeys(play: Play): () => void {
  const [panning, aiming] = [cameraKeys(play), aimingKeys(play)];
  const single = { ...formationKeys(play), ...orderKeys(play) };
  const pressed = (event: KeyboardEvent) => {
    if (event.altKey || overlay.value || document.querySelector(`dialog[open], ${TYPING}`)) return;
    const control = event.ctrlKey || event.metaKey;
    const prefix = control ? `control ${event.shiftKey ? "shift " : ""}` : "";
    const key = prefix + event.key.toLowerCase();
    const repeating = play.hand.aim.value ? { ...panning, ...aiming } : panning;
    // The button that took an aim gives the keys up to the map.
    if (play.hand.aim.value && key in aiming)
      document.querySelector<HTMLElement>("button:focus")?.blur();
    // A control that was reached by keyboard keeps the keys that work it.
    const working = key === "enter" || key === " " || key.startsWith("arrow");
    if (working && document.activeElement !== document.body) return;
    const action = repeating[key] ?? (event.repeat ? undefined : single[key]);
    if (!action) return;
    event.preventDefault();
    action(event);
  };
  // After a click the keys go back to the map, or Space would press the same button again.
  const clicked = ({ detail }: MouseEvent) => {
    if (detail === 0) return;
    setTimeout(() => document.querySelector<HTMLElement>(`.game :focus:not(${TYPING})`)?.blur());
  };
  // A menu closes if it loses the keys, so it keeps them until the pointer has chosen from it.
  let byPointer = false;
  const chosen = () =>
    byPointer && document.querySelector<HTMLElement>(".game select:focus")?.blur();
  const listening = new AbortController();
  addEventListener("keydown", pressed, { signal: listening.signal });
  addEventListener("click", clicked, { signal: listening.signal });
  for (const kind of ["pointerdown", "keydown"]) {
    const used = () => {
      byPointer = kind === "pointerdown";
    };
    addEventListener(kind, used, { signal: listening.signal });
  }
  addEventListener("change", chosen, { signal: listening.signal });
  return () => listening.abort();
}
