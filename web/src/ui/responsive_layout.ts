/** Signals for the layout, the text size and the input device in use. */

import { computed, effect, signal } from "@preact/signals";
import type { MapAppearance } from "../map/scene_renderer.ts";
import { mediaQuerySignal, preferences, reducedMotion, theme } from "../storage/preferences.ts";

/**
 * The smallest window, in ems, that fits panels beside the map. `MIN_SIDE_EMS` is the shortest side
 * that fits the bars.
 */
const FULL_LAYOUT_EMS = { width: 56.25, height: 31.25 };
const MIN_SIDE_EMS = 22.5;
/** In a window larger than this many pixels, the whole interface scales up with the window. */
const LARGE_WINDOW = { width: 1760, height: 990 };
/** Any larger, and the names on the map would hide the terrain. */
const MAX_MAP_TEXT_SCALE = 1.5;

const windowSize = () => ({ width: innerWidth, height: innerHeight });
const size = signal(windowSize());
/** The browser's own text size, in pixels. */
const em = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

const wantedTextScale = computed(() => {
  const { width, height } = size.value;
  return (
    preferences.value.text *
    Math.max(1, Math.min(width / LARGE_WINDOW.width, height / LARGE_WINDOW.height))
  );
});

/**
 * The scale of the whole interface, limited so that the bars fit. Text in panels gets the rest of
 * the wanted size through `--boost`.
 */
const scale = computed(() => {
  const room = Math.min(size.value.width, size.value.height) / (MIN_SIDE_EMS * em);
  return Math.min(wantedTextScale.value, Math.max(1, room));
});

const layout = computed(() => {
  const { width, height } = size.value;
  const [narrow, low] = (["width", "height"] as const).map(
    (side) => size.value[side] < FULL_LAYOUT_EMS[side] * em * scale.value,
  );
  return low && width > height ? "sideways" : narrow || low ? "sheets" : "roomy";
});

/** True on a small screen, where panels are sheets that are shown one at a time. */
export const compact = computed(() => layout.value !== "roomy");
export const coarsePointer = mediaQuerySignal("(pointer: coarse)");
/** True if the player's last input was a key, and false if it was a pointer. */
export const usingKeyboard = signal(false);

export const mapAppearance = computed<MapAppearance>(() => ({
  theme: theme.value,
  reducedMotion: reducedMotion.value,
  textScale: Math.min(MAX_MAP_TEXT_SCALE, wantedTextScale.value),
}));

/** Keeps these signals up to date, and copies them to the root element for the style sheets. */
export function watchScreen(): void {
  const { dataset, style } = document.documentElement;
  addEventListener("resize", () => {
    size.value = windowSize();
  });
  for (const kind of ["keydown", "pointerdown"]) {
    const used = (event: Event) => {
      if ((event as KeyboardEvent).key !== "Shift") usingKeyboard.value = kind === "keydown";
    };
    addEventListener(kind, used, { capture: true });
  }
  effect(() => {
    dataset.theme = theme.value;
    dataset.layout = layout.value;
    dataset.hand = preferences.value.hand;
    dataset.motion = reducedMotion.value ? "reduced" : "full";
    style.fontSize = `${100 * scale.value}%`;
    style.setProperty("--boost", String(wantedTextScale.value / scale.value));
    document.documentElement.classList.toggle(
      "large-text",
      wantedTextScale.value > 1.1 * scale.value,
    );
  });
}
