/** A pocket surrenders: two arrows close around it, the ring tightens, and white flags go up. */

import {
  circle,
  fillOutlined,
  flatCoordinates,
  line,
  polygon,
  stroke,
  withSavedState,
} from "../../../drawing/canvas.ts";
import { PIECE, withOpacity } from "../../../drawing/palette.ts";
import { seatColour } from "../../../drawing/seat_colours.ts";
import {
  boxAround,
  clamp,
  middleOf,
  type Point,
  pointDistance,
  smoothstep,
} from "../../../geometry.ts";
import { drawPlantedFlag } from "../flags.ts";
import {
  drawFrontArc,
  drawSpotlight,
  faded,
  type MarkOf,
  type MomentStage,
} from "./moment_stage.ts";

/** The progress at which the arrows meet. */
const CLOSED = 0.4;
const MAX_FLAGS = 12;
/** Where the flags of the first, second and third prisoner in one hex stand. */
const FLAG_SPOTS = [
  { x: -0.2, y: 0.15 },
  { x: -0.75, y: 0.55 },
  { x: 0.35, y: 0.65 },
];

export function drawPocket(stage: MomentStage, mark: MarkOf<"pocket">): void {
  const { ctx, progress, wind } = stage;
  const points = mark.prisoners.map(stage.centre);
  const middle = middleOf(boxAround(points));
  const inner = 1.45 + Math.max(...points.map((point) => pointDistance(point, middle)));
  const radius = inner + 1.1 * smoothstep(progress, 0.66, CLOSED);
  drawSpotlight(stage, mark.side, middle, radius + 0.4);
  faded(ctx, smoothstep(progress, CLOSED - 0.03, CLOSED + 0.08), () => {
    withSavedState(ctx, () => {
      ctx.clip(circle(middle.x, middle.y, radius));
      const hatching = new Path2D();
      for (let x = -2 * radius; x < 2 * radius; x += 0.36)
        hatching.addPath(
          line(middle.x + x - radius, middle.y + radius, middle.x + x + radius, middle.y - radius),
        );
      stroke(ctx, hatching, withOpacity(seatColour(mark.owner), 0.35), 0.07);
    });
    drawFrontArc(ctx, mark.owner, { ...middle, radius, from: 0, to: 2 * Math.PI }, -0.34);
  });
  faded(ctx, smoothstep(progress, 0.04, 0.1) * smoothstep(progress, 0.56, CLOSED + 0.04), () => {
    const sweep = 0.5 + (Math.PI - 0.62) * smoothstep(progress, 0.06, CLOSED);
    for (const way of [-1, 1]) {
      const arrow = curvedArrow(middle, inner + 1.1, Math.PI / 2 + way * 0.12, way * sweep);
      fillOutlined(ctx, arrow, seatColour(mark.owner), PIECE.light, 0.05);
    }
  });
  const flags = points.slice(0, MAX_FLAGS).flatMap(({ x, y }, at) => {
    const before = mark.prisoners.slice(0, at).filter((tile) => tile === mark.prisoners[at]);
    const spot = FLAG_SPOTS[before.length];
    return spot ? { x: x + spot.x, y: y + spot.y, size: 1.3 } : [];
  });
  flags
    .sort((a, b) => a.y - b.y)
    .forEach((flag, at) => {
      const raised = (progress - 0.5 - (0.14 * at) / flags.length) / 0.16;
      drawPlantedFlag(ctx, "white", flag, clamp(raised, 0, 1), wind + at);
    });
}

/** Returns an arrow that widens along a circle, from the angle `from` through `sweep`. */
function curvedArrow({ x, y }: Point, radius: number, from: number, sweep: number): Path2D {
  const neck = 1 - Math.min(0.6, 0.85 / (radius * Math.abs(sweep)));
  const point = (share: number, out: number) => ({
    x: x + (radius + out) * Math.cos(from + sweep * share),
    y: y + (radius + out) * Math.sin(from + sweep * share),
  });
  const edge = (side: number) => [
    ...Array.from({ length: 21 }, (_, n) => point((neck * n) / 20, side * (0.05 + 0.011 * n))),
    point(neck, side * 0.56),
  ];
  return polygon(...flatCoordinates([...edge(1), point(1, 0), ...edge(-1).reverse()]));
}
