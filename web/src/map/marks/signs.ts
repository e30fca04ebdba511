/** Small round signs: for what is to be done on a hex, and for an Installation that is begun. */

import { clamp, type Point } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { PIECE } from "../palette.ts";
import { circle, glyph, keyed, stroke } from "../pen.ts";
import type { Scene, Tile } from "../scene.ts";
import { silhouette } from "../silhouettes.ts";
import type { Sprite } from "../sprites.ts";
import { scaledSprite } from "./lettering.ts";

/** Further off than this, signs are left out. */
export const SIGN_ZOOM = 11;

/** A silhouette on a disc, inside a ring that shows how much is `done` if that is given. */
export function signSprite(lens: Lens, icon: string, colour: string, done?: number): Sprite {
  const scale = clamp(0.3 + lens.pieceZoom / 54, 0.6, 1.4);
  return scaledSprite(lens, `round sign ${[icon, colour, done]}`, scale, () => ({
    box: { left: -15, top: -15, right: 15, bottom: 15 },
    draw(pen) {
      if (done !== undefined) {
        keyed(pen, circle(0, 0, 13), "#5c5148", PIECE.dark, 1);
        const arc = new Path2D();
        arc.arc(0, 0, 11.3, -Math.PI / 2, (2 * done - 0.5) * Math.PI);
        pen.lineCap = "butt";
        stroke(pen, arc, PIECE.good, 3.2);
      }
      keyed(pen, circle(0, 0, 8.8), colour, PIECE.dark, 1);
      glyph(pen, silhouette(icon), { x: 0, y: 0 }, 13.5, PIECE.dark);
    },
  }));
}

/** Where a hex's sign goes: in its middle, or on its shoulder if something stands there. */
export function signposts(lens: Lens, scene: Scene): (tile: Tile) => Point {
  const taken = new Set([...scene.counters, ...scene.cities].map(({ tile }) => tile));
  return (tile) => {
    const { x, y } = lens.centre(tile);
    return taken.has(tile) ? { x: x - 0.62 * lens.zoom, y: y - 0.66 * lens.zoom } : { x, y };
  };
}

export function drawWorksites(lens: Lens, scene: Scene): void {
  if (lens.zoom < SIGN_ZOOM || !scene.worksites?.length) return;
  const postOf = signposts(lens, scene);
  for (const { tile, what, done } of scene.worksites) {
    lens.stamp(signSprite(lens, what, PIECE.light, done), postOf(tile));
  }
}
