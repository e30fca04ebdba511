/** How the interface fits this screen, its text size, and what the player is working it with. */

import { computed, effect, signal } from "@preact/signals";
import type { Look } from "../map/view.ts";
import { calm, media, preferences, theme } from "../storage/preferences.ts";

/** In ems of the interface: the least room for panels beside the map, and for the bars round it. */
const ROOMY = { width: 56.25, height: 31.25 };
const LEAST_SIDE = 22.5;
/** On a window larger than this many pixels, the whole interface grows with it. */
const LARGE = { width: 1760, height: 990 };
/** Beyond this, the names on the map would hide it. */
const LARGEST_LETTERING = 1.5;

const measured = () => ({ width: innerWidth, height: innerHeight });
const size = signal(measured());
/** The browser's own text size, in pixels. */
const em = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

const wanted = computed(() => {
  const { width, height } = size.value;
  return preferences.value.text * Math.max(1, Math.min(width / LARGE.width, height / LARGE.height));
});

/** The bars grow only while they fit. What is read inside panels grows the rest of the way. */
const scale = computed(() => {
  const room = Math.min(size.value.width, size.value.height) / (LEAST_SIDE * em);
  return Math.min(wanted.value, Math.max(1, room));
});

const layout = computed(() => {
  const { width, height } = size.value;
  const [narrow, low] = (["width", "height"] as const).map(
    (side) => size.value[side] < ROOMY[side] * em * scale.value,
  );
  return low && width > height ? "sideways" : narrow || low ? "sheets" : "roomy";
});

/** Whether panels are sheets that take turns, for want of room. */
export const compact = computed(() => layout.value !== "roomy");
export const coarse = media("(pointer: coarse)");
/** Whether the player last worked the game with a key, and not with a pointer. */
export const byKeyboard = signal(false);

export const look = computed<Look>(() => ({
  theme: theme.value,
  calm: calm.value,
  lettering: Math.min(LARGEST_LETTERING, wanted.value),
}));

/** Keeps all of this current, and tells the style sheets. */
export function watchScreen(): void {
  const { dataset, style } = document.documentElement;
  addEventListener("resize", () => {
    size.value = measured();
  });
  for (const kind of ["keydown", "pointerdown"]) {
    const used = (event: Event) => {
      if ((event as KeyboardEvent).key !== "Shift") byKeyboard.value = kind === "keydown";
    };
    addEventListener(kind, used, { capture: true });
  }
  effect(() => {
    dataset.theme = theme.value;
    dataset.layout = layout.value;
    dataset.motion = calm.value ? "reduced" : "full";
    style.fontSize = `${100 * scale.value}%`;
    style.setProperty("--boost", String(wanted.value / scale.value));
    document.documentElement.classList.toggle("boosted", wanted.value > 1.1 * scale.value);
  });
}
