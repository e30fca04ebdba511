/** Places a label at the edge of an area, on the way to a point outside it. */

import { type Box, clamp, type Point, type Size } from "./geometry.ts";

/** Returns the label's box: inside `area`, and as near to `target` as it can be. */
export function pointerBox(area: Box, { width, height }: Size, target: Point): Box {
  const left = clamp(target.x - width / 2, area.left, Math.max(area.left, area.right - width));
  const top = clamp(target.y - height / 2, area.top, Math.max(area.top, area.bottom - height));
  return { left, top, right: left + width, bottom: top + height };
}
