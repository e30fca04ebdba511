/** What the game screen's keys do. */

import { formationsOf } from "../../game/troops.ts";
import { prefer, preferences } from "../../storage/preferences.ts";
import { formSelection } from "../command/FormationPage.tsx";
import { overlay, show, showRules } from "../overlay.ts";
import { byKeyboard } from "../screen.ts";
import { type Action, actionOf, chordOf } from "../shortcuts.ts";
import { ZOOM_STEP } from "./MapCanvas.tsx";
import type { Play } from "./play.ts";

const PAN_PIXELS = 140;
const TYPING = "input[type=text]:focus, select:focus";
/** A control that has the focus keeps these, which work it. */
const WORKING = /^(Shift\+)?(Enter| |Arrow.*)$/;

type Deeds<Some extends Action> = Readonly<Record<Some, () => unknown>>;

/** The actions that go on while their key is held. */
function repeating({ steering, map }: Play) {
  const nudge = (columns: number, rows: number) => () => {
    focusMap();
    steering.nudge(columns, rows);
  };
  const pan = (x: number, y: number) => () => map.value?.panBy(x * PAN_PIXELS, y * PAN_PIXELS);
  return {
    left: nudge(-1, 0),
    right: nudge(1, 0),
    up: nudge(0, -1),
    down: nudge(0, 1),
    panLeft: pan(-1, 0),
    panRight: pan(1, 0),
    panUp: pan(0, -1),
    panDown: pan(0, 1),
    zoomIn: () => map.value?.zoomBy(ZOOM_STEP),
    zoomOut: () => map.value?.zoomBy(1 / ZOOM_STEP),
  };
}

function commanding(play: Play): Deeds<Exclude<Action, keyof ReturnType<typeof repeating>>> {
  const { campaign, hand, chancery, steering, lull } = play;
  const formation = (number: number) => () =>
    hand.showFormation(formationsOf(campaign.view.value)[number - 1]?.number ?? -1);
  const seek = (what: "city" | "enemy") => () => {
    focusMap();
    steering.seek(what);
  };
  return {
    confirm: () => (steering.engaged ? steering.confirm() : campaign.endTurn()),
    append: () => steering.confirm(true),
    nextCity: seek("city"),
    nextEnemy: seek("enemy"),
    end: () => campaign.endTurn(),
    playOn: () => campaign.seating.value.mode === "solo" && lull.toggle(),
    next: () => hand.next(),
    allIdle: () => hand.selectIdle(),
    wait: () => (campaign.playback.value ? campaign.playback.value.stop() : hand.wait()),
    go: () => hand.takeAim("go"),
    explore: () => hand.orderAnywhere("explore"),
    defend: () => hand.defend(),
    garrison: () => hand.garrison(),
    hold: () => hand.setStance("hold"),
    line: () => hand.takeAim("line"),
    patrol: () => hand.takeAim("patrol"),
    halt: () => hand.stop(),
    formUp: () =>
      hand.selected.value.length > 1 && hand.formation.value === null
        ? formSelection(play)
        : chancery.toggle("formations"),
    undo: () => campaign.undo(),
    redo: () => campaign.redo(),
    lists: () => show("lists"),
    board: () => chancery.toggle("board"),
    theatres: () => chancery.toggle("theatres"),
    victory: () => show("victory"),
    rules: () => showRules(),
    controls: () => show("controls"),
    mute: () => prefer({ sound: !preferences.value.sound }),
    supply: () => chancery.toggleLens("supply"),
    integration: () => chancery.toggleLens("integration"),
    threat: () => chancery.toggleLens("threat"),
    regions: () => chancery.toggleLens("regions"),
    age: () => chancery.toggleLens("age"),
    formation1: formation(1),
    formation2: formation(2),
    formation3: formation(3),
    formation4: formation(4),
    formation5: formation(5),
    formation6: formation(6),
    formation7: formation(7),
    formation8: formation(8),
    formation9: formation(9),
  };
}

/** Backs out of one thing. With nothing left, it leaves a control for the map. */
function backOut({ campaign, hand, chancery, lull }: Play): void {
  if (lull.running.value) lull.stop();
  else if (campaign.playback.value) campaign.playback.value.stop();
  else if (chancery.page.value) chancery.open(chancery.tool.value ? "theatres" : null);
  else hand.cancel();
  focusMap();
}

export const focusMap = () => document.querySelector<HTMLElement>(".game > .map")?.focus();

/** Listens for keys until the returned function is called. */
export function watchKeys(play: Play): () => void {
  const held: Partial<Deeds<Action>> = repeating(play);
  const once: Partial<Deeds<Action>> = commanding(play);
  const pressed = (event: KeyboardEvent) => {
    if (overlay.value || document.querySelector(`dialog[open], ${TYPING}`)) return;
    const chord = chordOf(event);
    const action = actionOf(chord);
    const onControl = !document.activeElement?.matches("body, .map");
    // The button that took an aim gives the arrows up to the map.
    const aiming = play.hand.aim.value && action && action in held;
    if (onControl && WORKING.test(chord ?? "") && !aiming) return;
    const deed =
      event.key === "Escape"
        ? () => backOut(play)
        : action && (held[action] ?? (event.repeat ? undefined : once[action]));
    if (!deed) return;
    event.preventDefault();
    deed();
  };
  // After a click the keys go back to the map, or Space would press the same button again.
  const clicked = ({ detail }: MouseEvent) => {
    if (detail === 0) return;
    setTimeout(() => document.querySelector<HTMLElement>(`.game :focus:not(${TYPING})`)?.blur());
  };
  // A menu closes if it loses the keys, so it keeps them until the pointer has chosen from it.
  const chosen = () =>
    !byKeyboard.value && document.querySelector<HTMLElement>(".game select:focus")?.blur();
  // A control that goes from the page takes the focus with it, and a screen reader's place.
  const refocus = new MutationObserver(() => {
    const lost = document.activeElement?.matches("body, :disabled");
    if (byKeyboard.value && lost && !document.querySelector("dialog[open]")) focusMap();
  });
  refocus.observe(document.body, { childList: true, subtree: true, attributeFilter: ["disabled"] });
  const listening = new AbortController();
  addEventListener("keydown", pressed, { signal: listening.signal });
  addEventListener("click", clicked, { signal: listening.signal });
  addEventListener("change", chosen, { signal: listening.signal });
  return () => {
    listening.abort();
    refocus.disconnect();
  };
}
