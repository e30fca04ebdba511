/** Which page of the workshop is open, and the functions that open the editors. */

import { signal } from "@preact/signals";
import type { AppState } from "../../app/app_state.ts";
import type { Scenario } from "../../protocol.ts";
import type { WorkshopItem } from "../../storage/workshop_db.ts";
import type { BotTrialGame } from "../../workshop/bot_trial_game.ts";
import { MapEditorModel } from "../../workshop/map_editor/editor_state.ts";
import { TextDocument } from "../../workshop/text_document.ts";
import { closeDialog, showDialog } from "../dialog_state.ts";

/** A page about one item, or the dialog that starts a new map. */
type WorkshopPage = ItemPage | "new map";

interface ItemPage {
  page: "text" | "pack" | "campaign" | "program" | "share" | "consent";
  id: string;
  /**
   * The id of the item's second version, if an edit conflict with another tab has made the editor
   * switch to one.
   */
  secondVersion?: string;
}

export const openPage = signal<WorkshopPage | null>(null);
/** The map that is being edited. Its editor replaces the title screen. */
export const openMapEditor = signal<MapEditorModel | null>(null);

/**
 * If the replay being watched is of a trial game: that game's id, the id of the item that played it,
 * and the trial, which that item's page shows again afterwards.
 */
export const watchedTrial = signal<{ game: string; id: string; trial: BotTrialGame } | null>(null);

export function showWorkshopPage(next: WorkshopPage | null): void {
  openPage.value = next;
  showDialog("workshop");
}

export const backToLibrary = () => showWorkshopPage(null);

/** Discards a trial game's replay, and returns to the page of its bot or plug-in. */
export async function leaveTrial(app: AppState): Promise<void> {
  const id = watchedTrial.value?.id ?? "";
  await app.discard();
  showWorkshopPage({ page: "program", id });
}

/**
 * Opens an item's editor. A map that cannot be read or is not drawn is edited as text. So is any map
 * or pack if tomlkit cannot be fetched, because the other editors could not save it. A campaign has its
 * own page, and the map editor opens one `mission` of it.
 */
export async function openEditor(
  app: AppState,
  { id }: WorkshopItem,
  mission?: string,
): Promise<void> {
  const { library } = app;
  const item = await library.latest(id);
  if (!item) return;
  const [{ kind }, scenario] = [item.work, scenarioIn(item, mission)];
  if (kind === "bot" || kind === "player") return showWorkshopPage({ page: "program", id });
  if (kind === "campaign" && !scenario) return showWorkshopPage({ page: "campaign", id });
  const hasEditor = (kind === "pack" || scenario?.drawing) && (await library.loadTomlEditing());
  if (!hasEditor) return showWorkshopPage({ page: "text", id });
  if (!scenario) return showWorkshopPage({ page: "pack", id });
  openMapEditor.value = await loadMapEditor(app, item, scenario, mission);
  openPage.value = null;
  closeDialog();
}

/** Returns an item's map or scenario, or that of one of its missions. */
export const scenarioIn = ({ work }: WorkshopItem, mission?: string) =>
  work.scenario ?? work.campaign?.missions.find(({ key }) => key === mission)?.scenario;

export async function loadMapEditor(
  { library, fail }: AppState,
  item: WorkshopItem,
  scenario: Scenario,
  key?: string,
): Promise<MapEditorModel> {
  const { rules } = await library.ask("ruleset", { packs: library.packs.value });
  const editable = await library.ask("open_map", scenario);
  const doc = await TextDocument.open(item, library, fail);
  const [form, { campaign }] = [await library.ask("script_form", {}), item.work];
  const mission = campaign && key ? { key, campaign } : null;
  return new MapEditorModel({ doc, editable, rules, form, mission }, library, fail);
}
