import type { Box } from "../geometry.ts";
import type { Palette } from "../palette.ts";
import type { Pen } from "../pen.ts";
import type { Survey } from "./survey.ts";

/** The side of a patch, in device pixels. */
export const PATCH = 288;

/** One square of the map while it is being painted. Its pen works in map units. */
export interface Patch {
  pen: Pen;
  survey: Survey;
  palette: Palette;
  /** The part of the map that it shows. */
  box: Box;
  /** Device pixels per map unit. */
  scale: number;
  /** CSS pixels per map unit. */
  zoom: number;
}

/** A line's width in map units: `units`, but never thinner than `pixels` on screen. */
export function nib(patch: Patch, units: number, pixels: number): number {
  return Math.max(units, pixels / patch.zoom);
}
