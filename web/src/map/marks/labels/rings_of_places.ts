/** The places, in rings round a point, in which a label looks for room. */

import type { FrameContext } from "../../drawing/frame_context.ts";
import { type Box, clamp, type Point } from "../../geometry.ts";

/** The directions in which a label looks, the best first. */
const WAYS = [
  [0, -1],
  [0, 1],
  [-0.7, -0.8],
  [0.7, -0.8],
  [-1, 0],
  [1, 0],
  [-0.7, 0.8],
  [0.7, 0.8],
] as const;

/** Returns places for a label in rings round a point, each ring at one of `distances` in pixels. */
export const ringsRound = (about: Point, face: Box, distances: readonly number[]) =>
  distances.flatMap((away) =>
    WAYS.map(([east, south]) => ({
      x: about.x + east * (away + face.right),
      y: about.y + south * away + Math.sign(south) * face.bottom,
    })),
  );

/** Returns the distances of the first `count` rings. */
export const ringsOut = ({ zoom }: FrameContext, count: number) =>
  Array.from({ length: count }, (_, ring) => (ring + 1) * clamp(0.9 * zoom, 14, 30));
