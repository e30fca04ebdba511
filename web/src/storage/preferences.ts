/**
 * The player's preferences, and helpers for local and session storage that do nothing if the
 * browser blocks it.
 */

import { computed, signal } from "@preact/signals";
import type { Theme } from "../map/drawing/palette.ts";

type WebStorageName = "localStorage" | "sessionStorage";

export function readStored<T>(store: WebStorageName, key: string): T | null {
  try {
    return JSON.parse(window[store].getItem(`everylastcity ${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function writeStored(store: WebStorageName, key: string, value: unknown): void {
  try {
    if (value === null) window[store].removeItem(`everylastcity ${key}`);
    else window[store].setItem(`everylastcity ${key}`, JSON.stringify(value));
  } catch {
    // Losing a preference is not worth interrupting the player for.
  }
}

export interface Preferences {
  theme: Theme | "system";
  /** The speed of a turn's playback, as a multiple of normal speed. */
  speed: number;
  /** Whether giving an order selects the next unit that needs one. */
  cycle: boolean;
  hints: boolean;
  /** Whether every control is shown at once, instead of when it first matters. */
  allControls: boolean;
  /** The side of a small screen that has End turn. */
  hand: "left" | "right";
  /**
   * Whether the first-game checklist is shown. False once it is dismissed or all its steps are
   * done.
   */
  coach: boolean;
  coached: readonly string[];
  /** False silences both the sounds and the music. */
  sound: boolean;
  /** From 0 to 100. */
  musicVolume: number;
  soundVolume: number;
  motion: "system" | "reduced" | "full";
  /** The size of text, as a multiple of the normal size. */
  text: number;
  /** By action, the keys that the player has chosen instead of the defaults. */
  keys: Readonly<Record<string, readonly string[]>>;
  /** The lessons that have been won. */
  learnt: readonly string[];
}

export const SPEEDS = [0.5, 1, 2, 4];
export const TEXT_SIZES = [1, 1.25, 1.5, 2];

const DEFAULTS: Preferences = {
  theme: "system",
  speed: 1,
  cycle: true,
  hints: true,
  allControls: false,
  hand: "right",
  coach: true,
  coached: [],
  sound: true,
  musicVolume: 70,
  soundVolume: 100,
  motion: "system",
  text: 1,
  keys: {},
  learnt: [],
};

const stored = () => ({
  ...DEFAULTS,
  ...readStored<Partial<Preferences>>("localStorage", "preferences"),
});

export const preferences = signal<Preferences>(stored());

// Every change writes all preferences, so a tab must load any that another tab has changed.
addEventListener("storage", ({ key }) => {
  if (key === "everylastcity preferences") preferences.value = stored();
});

export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  writeStored("localStorage", "preferences", preferences.value);
}

/** A signal that follows a media query. */
export function mediaQuerySignal(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const systemIsDark = mediaQuerySignal("(prefers-color-scheme: dark)");

export const theme = computed<Theme>(() => {
  const chosen = preferences.value.theme;
  if (chosen === "light" || chosen === "dark") return chosen;
  return systemIsDark.value ? "dark" : "light";
});

const systemReducesMotion = mediaQuerySignal("(prefers-reduced-motion: reduce)");

/** Whether the player has asked for reduced motion. */
export const reducedMotion = computed(() => {
  const { motion } = preferences.value;
  return motion === "system" ? systemReducesMotion.value : motion === "reduced";
});
