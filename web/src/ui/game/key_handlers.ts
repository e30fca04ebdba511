/** The keyboard handlers of the game screen. */

import { preferences, setPreferences } from "../../storage/preferences.ts";
import { formationsOf } from "../../view/unit_queries.ts";
import { currentDialog, showDialog, showRules } from "../dialog_state.ts";
import { actionOf, chordOf, type ShortcutAction } from "../keyboard_shortcuts.ts";
import { usingKeyboard } from "../responsive_layout.ts";
import { makeFormationOfSelection } from "../selection/unit/FormationTab.tsx";
import type { GameModels } from "./game_context.ts";
import { ZOOM_STEP } from "./MapCanvas.tsx";

const PAN_PIXELS = 140;
const FOCUSED_TEXT_INPUT = "input[type=text]:focus, select:focus";
/**
 * The keys that operate a focused control, and so are not taken as shortcuts while one has the
 * focus.
 */
const CONTROL_KEYS = /^(Shift\+)?(Enter| |Arrow.*)$/;

type KeyHandlers<Some extends ShortcutAction> = Readonly<Record<Some, () => unknown>>;

/** Returns the handlers of the shortcuts that repeat while their key is held. */
function repeatingHandlers({ keyboardCursor, map }: GameModels) {
  const nudge = (columns: number, rows: number) => () => {
    focusMap();
    keyboardCursor.moveBy(columns, rows);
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

function oneShotHandlers(
  models: GameModels,
): KeyHandlers<Exclude<ShortcutAction, keyof ReturnType<typeof repeatingHandlers>>> {
  const { session, selection, realmPanel, keyboardCursor, autoEndTurn } = models;
  const formation = (number: number) => () =>
    selection.showFormation(formationsOf(session.view.value)[number - 1]?.number ?? -1);
  const seek = (what: "city" | "enemy") => () => {
    focusMap();
    keyboardCursor.jumpToNext(what);
  };
  return {
    confirm() {
      // Somebody who presses Enter to get past a message does not mean to end the turn.
      if (models.cards.unread.value.length > 0) models.cards.dismiss();
      else if (keyboardCursor.hasTarget) keyboardCursor.confirm();
      else session.endTurn();
    },
    append: () => keyboardCursor.confirm(true),
    nextCity: seek("city"),
    nextEnemy: seek("enemy"),
    end: () => session.endTurn(),
    playOn: () => session.backend.value.isSinglePlayer && autoEndTurn.toggle(),
    next: () => selection.next(),
    allIdle: () => selection.selectIdle(),
    wait: () => (session.playback.value ? session.playback.value.stop() : selection.wait()),
    go: () => selection.toggleAim("go"),
    explore: () => selection.orderAnywhere("explore"),
    defend: () => selection.jobs.defend(),
    garrison: () => selection.jobs.garrison(),
    hold: () => selection.jobs.setStance("hold"),
    line: () => selection.toggleAim("line"),
    patrol: () => selection.toggleAim("patrol"),
    halt: () => selection.jobs.stop(),
    formUp: () =>
      selection.selected.value.length > 1 && selection.formation.value === null
        ? makeFormationOfSelection(models)
        : realmPanel.toggle("formations"),
    undo: () => session.orders.undo(),
    redo: () => session.orders.redo(),
    lists: () => showDialog("lists"),
    board: () => realmPanel.toggle("board"),
    theatres: () => realmPanel.toggle("theatres"),
    victory: () => showDialog("victory"),
    rules: () => showRules(),
    controls: () => showDialog("controls"),
    mute: () => setPreferences({ sound: !preferences.value.sound }),
    supply: () => realmPanel.toggleOverlay("supply"),
    integration: () => realmPanel.toggleOverlay("integration"),
    threat: () => realmPanel.toggleOverlay("threat"),
    regions: () => realmPanel.toggleOverlay("regions"),
    age: () => realmPanel.toggleOverlay("age"),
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

/** Cancels the most recent mode, panel or selection, and moves the focus to the map. */
function handleEscape(models: GameModels): void {
  const { session, selection, realmPanel, autoEndTurn, cards } = models;
  if (autoEndTurn.running.value) autoEndTurn.stop();
  else if (session.playback.value) session.playback.value.stop();
  else if (realmPanel.sheet.value) realmPanel.showSheet(null);
  else if (realmPanel.page.value) realmPanel.open(realmPanel.tool.value ? "theatres" : null);
  else if (cards.unread.value.length > 0) cards.dismiss(cards.unread.value.length);
  else selection.cancel();
  focusMap();
}

export const focusMap = () => document.querySelector<HTMLElement>(".game > .map")?.focus();

/** Listens for keys until the returned function is called. */
export function watchKeys(models: GameModels): () => void {
  const held: Partial<KeyHandlers<ShortcutAction>> = repeatingHandlers(models);
  const once: Partial<KeyHandlers<ShortcutAction>> = oneShotHandlers(models);
  const pressed = (event: KeyboardEvent) => {
    if (currentDialog.value || document.querySelector(`dialog[open], ${FOCUSED_TEXT_INPUT}`))
      return;
    const chord = chordOf(event);
    const action = actionOf(chord);
    const onControl = !document.activeElement?.matches("body, .map");
    // After a Posture button is pressed, the arrow keys move the map cursor although the button has
    // the focus.
    const aiming = models.selection.aim.value && action && action in held;
    if (onControl && CONTROL_KEYS.test(chord ?? "") && !aiming) return;
    const handler =
      event.key === "Escape"
        ? () => handleEscape(models)
        : action && (held[action] ?? (event.repeat ? undefined : once[action]));
    if (!handler) return;
    event.preventDefault();
    handler();
  };
  // A clicked button loses the focus, because otherwise Space would press it again.
  const clicked = ({ detail }: MouseEvent) => {
    if (detail === 0) return;
    setTimeout(() =>
      document.querySelector<HTMLElement>(`.game :focus:not(${FOCUSED_TEXT_INPUT})`)?.blur(),
    );
  };
  // A `select` closes when it loses the focus, so it keeps the focus until an option has been
  // clicked.
  const chosen = () =>
    !usingKeyboard.value && document.querySelector<HTMLElement>(".game select:focus")?.blur();
  // When a focused control is removed or disabled, a screen reader loses its position. The focus
  // then moves to the map.
  const refocus = new MutationObserver(() => {
    const lost = document.activeElement?.matches("body, :disabled");
    if (usingKeyboard.value && lost && !document.querySelector("dialog[open]")) focusMap();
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
