/** Each seat's colour, and its emblem for players who cannot rely on colour. */

interface SeatStyle {
  colour: string;
  /** A brighter colour for tinting territory, if `colour` would make the ground look muddy. */
  tint?: string;
  /** Whether land that is tinted with it could be taken for water. */
  likeWater?: true;
  /** Whether the colour is so light that it needs dark text. */
  pale?: true;
  emblem: string;
}

/** The seats that are used most come first, and differ in lightness as well as in hue. */
const SEAT_STYLES: readonly SeatStyle[] = [
  {
    colour: "#235ba8",
    tint: "#3d78ff",
    likeWater: true,
    emblem: "M12 2.5a9.5 9.5 0 1 1 0 19a9.5 9.5 0 1 1 0-19z",
  },
  { colour: "#c23a2b", tint: "#e0403c", emblem: "M12 .5L22.5 12L12 23.5L1.5 12z" },
  { colour: "#f0bf35", pale: true, emblem: "M12 1.5L23 20.5H1z" },
  { colour: "#33353d", emblem: "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z" },
  { colour: "#7cc7ee", likeWater: true, pale: true, emblem: "M3.5 3.5h17v17h-17z" },
  { colour: "#12866f", likeWater: true, emblem: "M12 2l10 9v11l-10-9l-10 9V11z" },
  { colour: "#ec9cc2", pale: true, emblem: "M16 2a10.5 10.5 0 1 0 6 15A8.5 8.5 0 0 1 16 2z" },
  { colour: "#ee8426", pale: true, emblem: "M3 2h18l-6.5 10L21 22H3l6.5-10z" },
  { colour: "#8655b8", emblem: "M12 0l3.5 8.5L24 12l-8.5 3.5L12 24l-3.5-8.5L0 12l8.5-3.5z" },
  { colour: "#77502b", emblem: "M2 4h20v6H2zM2 14h20v6H2z" },
  { colour: "#b9d957", pale: true, emblem: "M16 0L3 14h7l-2 10L21 9h-7z" },
  { colour: "#741a48", tint: "#a01e66", emblem: "M2 4l5.5 6L12 3l4.5 7L22 4v16H2z" },
];

const NO_SEAT: SeatStyle = {
  colour: "#b3aa98",
  pale: true,
  emblem: "M12 4a8 8 0 1 1 0 16a8 8 0 1 1 0-16zm0 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8z",
};

const styleOf = (seat: number) => SEAT_STYLES[seat] ?? NO_SEAT;

/** The seat's colour as `#rrggbb`. `NEUTRAL` has one too. */
export function seatColour(seat: number): string {
  return styleOf(seat).colour;
}

/** The seat's colour for tinting territory. */
export function seatTint(seat: number): string {
  return styleOf(seat).tint ?? seatColour(seat);
}

export const isTintLikeWater = (seat: number): boolean => styleOf(seat).likeWater ?? false;

/** A colour for text and silhouettes that is legible on the seat's colour. */
export function seatInk(seat: number): string {
  return styleOf(seat).pale ? "#241d16" : "#fff8e7";
}

/** The seat's emblem: an SVG path to be filled, in a 24 x 24 box. */
export function seatEmblem(seat: number): string {
  return styleOf(seat).emblem;
}
