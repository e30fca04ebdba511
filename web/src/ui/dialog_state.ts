/**
 * Signals that say which dialog is open over the title screen or the game, and functions that open
 * them.
 */

import { signal } from "@preact/signals";
import type { RuleLocation } from "../learn/rulebook_pages.ts";
import type { words } from "../words/all_ui_text.ts";

export type DialogName =
  | "setup"
  | "saves"
  | "career"
  | "settings"
  | "controls"
  | "scenarios"
  | "campaign"
  | "objectives"
  | "economy"
  | "menu"
  | "rules"
  | "victory"
  | "lists"
  | "chronicle"
  | "mapKey"
  | "learn"
  | "open"
  | "workshop"
  | "online"
  | "host"
  | "account"
  | "share"
  | "players"
  | "replay";

export const currentDialog = signal<DialogName | null>(null);
/** The rulebook's open page, and the heading or passage to scroll to. */
export const rulebookLocation = signal<RuleLocation>({ page: "README" });

export function showDialog(next: DialogName | null): void {
  currentDialog.value = next;
}

export const closeDialog = () => showDialog(null);

const GAME_DIALOGS: readonly (DialogName | null)[] = [
  "economy",
  "menu",
  "victory",
  "objectives",
  "lists",
  "chronicle",
  "mapKey",
  "share",
  "players",
  "replay",
];

/** Closes the open dialog if it belongs to a game, so that it does not appear in the next game. */
export function closeGameDialog(): void {
  if (GAME_DIALOGS.includes(currentDialog.peek())) closeDialog();
}

export function showRules(place: RuleLocation = { page: rulebookLocation.value.page }): void {
  rulebookLocation.value = place;
  showDialog("rules");
}

export const economyPage = signal<keyof typeof words.economy.pages>("brakes");

export function showEconomy(page = economyPage.value): void {
  economyPage.value = page;
  showDialog("economy");
}
