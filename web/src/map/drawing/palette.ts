/** The map's colours, for the light and dark themes. Colours are `#rrggbb`. */

export type Theme = "light" | "dark";
export type Rgb = readonly [number, number, number];

const LIGHT = {
  desk: "#cdbd9a",
  paper: "#eee2c4",
  /** The translucent fog over explored ground that is out of sight. */
  veil: "#d5cab2",
  /** What land is bleached with before it is tinted for a realm. */
  bleach: "#f6f8ff",
  ink: "#3b2e20",
  faintInk: "#7c6546",
  halo: "#f7efd8",
  border: "#8a4f45",
  ocean: "#72a5b3",
  shallows: "#96c2c3",
  surf: "#d6e8d5",
  ripple: "#376f80",
  coast: "#35423f",
  river: "#7fb9cc",
  bank: "#35647a",
  sand: "#f1e0ac",
  plains: "#e0d696",
  meadow: "#bbc77f",
  forest: "#8fae6a",
  hills: "#d8bd7e",
  marsh: "#a2bba0",
  mountains: "#bca88c",
  road: "#8a5230",
  verge: "#f6e9c2",
  outline: "#3b2e20",
  leaf: "#86ab58",
  leafLit: "#b9cd74",
  needle: "#5a8a58",
  leafShade: "#2f5238",
  slope: "#e8d197",
  slopeShade: "#94703f",
  rock: "#e6d8ba",
  rockShade: "#7d7070",
  snow: "#fffdf4",
  reed: "#3f5f47",
  wall: "#fbf1d8",
  wallShade: "#c9b492",
  window: "#4a3a2a",
  plate: "#fbf4df",
  reach: "#fffbe6",
  reachEdge: "#4a3a22",
  sky: "#14688f",
  fire: "#d92f22",
  doubt: "#9c2a3c",
  stale: "#4b3166",
  runway: "#8f8a80",
};

export type Palette = Readonly<typeof LIGHT>;

const DARK: Palette = {
  desk: "#101318",
  paper: "#292826",
  veil: "#23262b",
  bleach: "#292826",
  ink: "#f0e4c6",
  faintInk: "#b3a586",
  halo: "#171b21",
  border: "#c99a7c",
  ocean: "#193b52",
  shallows: "#235063",
  surf: "#3b747e",
  ripple: "#86bcc4",
  coast: "#cfc9a4",
  river: "#5fa3bd",
  bank: "#17323f",
  sand: "#85805a",
  plains: "#73784d",
  meadow: "#59714a",
  forest: "#345239",
  hills: "#766946",
  marsh: "#41605a",
  mountains: "#5d5853",
  road: "#e0c48c",
  verge: "#33301f",
  outline: "#15171a",
  leaf: "#487650",
  leafLit: "#789a5f",
  needle: "#376852",
  leafShade: "#10271f",
  slope: "#9a8a5c",
  slopeShade: "#3a3226",
  rock: "#a39e94",
  rockShade: "#33374a",
  snow: "#e4e9ee",
  reed: "#a4bd92",
  wall: "#d5cbb4",
  wallShade: "#857e78",
  window: "#ffc94d",
  plate: "#1d2128",
  reach: "#d9e2c0",
  reachEdge: "#f0e4c6",
  sky: "#9fe3ff",
  fire: "#ff8468",
  doubt: "#ff9aa2",
  stale: "#a884e0",
  runway: "#6d7078",
};

export const PALETTES: Readonly<Record<Theme, Palette>> = { light: LIGHT, dark: DARK };

/** The colours of counters and other marks, which are the same in both themes. */
export const PIECE = {
  dark: "#211a14",
  light: "#fff8e7",
  gold: "#ffcf4a",
  silver: "#d9dde2",
  amber: "#f59a23",
  danger: "#d92f22",
  good: "#8fd862",
  earth: "#b98d55",
  foam: "#e4f6f8",
  deep: "#123f57",
  sky: "#bfeaff",
} as const;

export const strengthColour = (strength: number) =>
  strength > 66 ? PIECE.good : strength > 33 ? PIECE.gold : "#ff6a4d";

export const SUPPLY = { supplied: "#1fa055", extended: "#f58a14", isolated: PIECE.danger } as const;

/**
 * The colours of Theatres: dark enough for light text, and different from the first seats' blue and
 * red.
 */
const THEATRES = ["#8244c4", "#0b8585", "#b85c0c", "#bf3585", "#55801a", "#4a5fc9"];

/** Theatre 0, which is everywhere else, is grey. */
export function theatreColour(number: number): string {
  return THEATRES[(number - 1) % THEATRES.length] ?? "#6b6459";
}

/** The colours of Formations: light enough for dark text, and visible on any seat's counters. */
const FORMATIONS = [
  "#ffe08a",
  "#a8e6a1",
  "#f4f1e4",
  "#b5dcff",
  "#e2bcff",
  "#8fe8dc",
  "#ffc680",
  "#ffc2e0",
  "#dbe87a",
  "#c4c6ff",
  "#e6cfa8",
  "#cfd8dc",
];

export function formationColour(number: number): string {
  return FORMATIONS[number % FORMATIONS.length] as string;
}

export const FONTS = {
  names: '"IM Fell English", Georgia, serif',
  capitals: '"IM Fell English SC", Georgia, serif',
  figures: '"Alegreya Sans", system-ui, sans-serif',
} as const;

export function rgb(colour: string): Rgb {
  const value = Number.parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mixed(a: string, b: string, share: number): string {
  const to = rgb(b);
  const channels = rgb(a).map((from, at) => from + ((to[at] as number) - from) * share);
  return `#${channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

export function withOpacity(colour: string, opacity: number): string {
  return `rgba(${rgb(colour).join(",")},${opacity})`;
}
