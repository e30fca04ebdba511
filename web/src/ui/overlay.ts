/** Which dialog is open over the title or the game. */

import { signal } from "@preact/signals";
import type { words } from "../words/words.ts";
import type { RulePage } from "./rules/pages.ts";

type Overlay =
  | "setup"
  | "saves"
  | "settings"
  | "controls"
  | "scenarios"
  | "economy"
  | "menu"
  | "rules"
  | "victory"
  | "replay";

export const overlay = signal<Overlay | null>(null);
export const rulePage = signal<RulePage>("README");

export function show(next: Overlay | null): void {
  overlay.value = next;
}

export const closeOverlay = () => show(null);

export function showRules(page: RulePage = rulePage.value): void {
  rulePage.value = page;
  show("rules");
}

export const economyPage = signal<keyof typeof words.economy.pages>("brakes");

export function showEconomy(page = economyPage.value): void {
  economyPage.value = page;
  show("economy");
}
