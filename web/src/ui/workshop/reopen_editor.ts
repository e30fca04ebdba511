/** Notes which of the workshop's editors is open in this tab, and opens it again after a reload. */

import { computed, effect } from "@preact/signals";
import type { AppState } from "../../app/app_state.ts";
import { readStored, writeStored } from "../../storage/preferences.ts";
import { currentDialog } from "../dialog_state.ts";
import { loadMapEditor, openEditor, openMapEditor, openPage, scenarioIn } from "./navigation.ts";

const KEY = "open editor";
const MISSION_KEY = "open mission";

/** The id of the item that is being edited. */
const editedItem = computed(() => {
  const open = openPage.value;
  const inDialog =
    open && open !== "new map" && ["text", "pack", "campaign", "program"].includes(open.page);
  return openMapEditor.value?.doc.id.value ?? (inDialog ? (open.secondVersion ?? open.id) : null);
});

export function reopenEditorAfterReload(app: AppState): void {
  const id = readStored<string>("sessionStorage", KEY);
  const mission = readStored<string>("sessionStorage", MISSION_KEY) ?? undefined;
  const keepNoting = () =>
    effect(() => {
      writeStored("sessionStorage", KEY, editedItem.value);
      writeStored("sessionStorage", MISSION_KEY, openMapEditor.value?.mission?.key ?? null);
    });
  // A link in the address is what the player came for.
  if (id && location.hash.length <= 1) reopen(app, id, mission).catch(app.fail).finally(keepNoting);
  else keepNoting();
}

async function reopen(app: AppState, id: string, mission?: string): Promise<void> {
  // A game that was begun with Play now opens again too, and its menu leads back to the editor.
  const isUnderGame = app.opening.value;
  await app.workers.value.ready;
  const item = await app.library.latest(id);
  if (!item) return;
  const scenario = scenarioIn(item, mission);
  if (isUnderGame) {
    if (!scenario?.drawing || !(await app.library.loadTomlEditing())) return;
    openMapEditor.value = await loadMapEditor(app, item, scenario, mission);
    return;
  }
  const hasMovedOn = currentDialog.value || app.opening.value || app.session.value;
  if (!hasMovedOn) await openEditor(app, item, mission);
}
