/** The Theatres overlay: each one's area, its name, and the flag at its rally point. */

import { boxAround, centreOf, clamp, gap, middleOf, type Point } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { FONTS, mixed, PIECE, theatreColour, thinned } from "../palette.ts";
import { fill, keyed, letter, line, oval, polygon, star, stroke } from "../pen.ts";
import type { Overlay, Scene } from "../scene.ts";
import type { Sprite } from "../sprites.ts";
import { type Lettering, type Placed, scaledSprite } from "./lettering.ts";
import { onScreen, zoneOf } from "./zones.ts";

type TheatresOverlay = Extract<Overlay, { kind: "theatres" }>;
type Theatre = TheatresOverlay["theatres"][number];

interface Area {
  theatre: Theatre;
  zone: Path2D;
  /** Where its name may go, in map units, the most central first. */
  places: Point[];
}

const MOST_PLACES = 40;

const known = new WeakMap<TheatresOverlay, Area[]>();

/** The chosen one comes last. Theatre 0 is everywhere else, and so has no area to draw. */
function areasOf({ atlas }: Scene, overlay: TheatresOverlay): Area[] {
  const areas =
    known.get(overlay) ??
    overlay.theatres
      .filter(({ number, tiles }) => number !== 0 && tiles.length > 0)
      .sort((a, b) => Number(a.chosen) - Number(b.chosen))
      .map((theatre) => {
        const centres = theatre.tiles.map((tile) => centreOf(atlas, tile));
        const middle = middleOf(boxAround(centres));
        const places = centres.sort((a, b) => gap(a, middle) - gap(b, middle));
        return {
          theatre,
          zone: zoneOf(atlas, theatre.tiles),
          places: places.slice(0, MOST_PLACES),
        };
      });
  known.set(overlay, areas);
  return areas;
}

export function drawTheatreAreas(lens: Lens, scene: Scene, overlay: TheatresOverlay): void {
  const { pen } = lens;
  const width = clamp(lens.zoom * 0.09, 1.6, 3);
  for (const { theatre, zone } of areasOf(scene, overlay)) {
    const [path, colour] = [onScreen(lens, zone), theatreColour(theatre.number)];
    fill(pen, path, thinned(colour, theatre.chosen ? 0.21 : 0.15));
    if (theatre.chosen) {
      stroke(pen, path, PIECE.dark, width * 1.4 + 6);
      stroke(pen, path, PIECE.gold, width * 1.4 + 4);
    } else {
      stroke(pen, path, thinned(PIECE.light, 0.8), width + 2.2);
    }
    stroke(pen, path, colour, theatre.chosen ? width * 1.4 : width);
  }
}

/** Finds room for the flags and the names. A name that has none still shows, in the middle. */
export function placeTheatres(
  lens: Lens,
  scene: Scene,
  overlay: TheatresOverlay,
  lettering: Lettering,
): Placed[] {
  const scale = clamp(0.6 + lens.pieceZoom / 60, 0.75, 1.35);
  const names: Placed[] = [];
  const flags: Placed[] = [];
  const posts = new Set([...scene.cities, ...scene.counters].map(({ tile }) => tile));
  const flying = new Map<number, number>();
  for (const theatre of overlay.theatres) {
    if (theatre.rally === null) continue;
    const { x, y } = lens.centre(theatre.rally);
    // A flag steps aside for a city or a counter, and flags that share a hex fly one above another.
    const aside = posts.has(theatre.rally) ? 0.55 * lens.zoom : 0;
    const below = flying.get(theatre.rally) ?? 0;
    flying.set(theatre.rally, below + 1);
    const at = { x: x - aside, y: y - aside / 2 - below * 19 * scale };
    const sprite = flagSprite(lens, theatre, scale, below === 0);
    lettering.reserve(sprite.box, at);
    flags.unshift({ sprite, at });
  }
  const half = 0.6 * lens.zoom;
  for (const tile of posts) {
    const at = lens.centre(tile);
    if (!lens.sees(at, 200)) continue;
    lettering.reserve({ left: -half, top: -half, right: half, bottom: half }, at);
  }
  for (const { theatre, places } of areasOf(scene, overlay)) {
    const sprite = ribbonSprite(lens, theatre, scale);
    const points = places.map((place) => lens.project(place));
    const at = lettering.find(sprite.box, points) ?? points[0];
    if (at) names.push({ sprite, at });
  }
  return [...names, ...flags];
}

function flagSprite(lens: Lens, theatre: Theatre, scale: number, planted: boolean): Sprite {
  const { number, chosen } = theatre;
  return scaledSprite(lens, `rally ${[number, chosen, planted]}`, scale, () => ({
    box: { left: -8, top: -41, right: 32, bottom: 5 },
    draw(pen) {
      if (planted) keyed(pen, oval(0, 0, 5.5, 2.4), theatreColour(number), PIECE.light, 1);
      const pole = line(0, planted ? 0 : -16, 0, -37);
      const cloth = polygon(1, -36, 26, -36, 20, -28, 26, -20, 1, -20);
      stroke(pen, pole, PIECE.light, 4.2);
      stroke(pen, cloth, PIECE.dark, chosen ? 6.4 : 3.6);
      keyed(pen, cloth, theatreColour(number), chosen ? PIECE.gold : PIECE.light, chosen ? 2.2 : 1);
      stroke(pen, pole, PIECE.dark, 2.2);
      const font = `700 15px ${FONTS.figures}`;
      if (number === 0) fill(pen, star(11, -27.6, 6, 2.5, 5), PIECE.light);
      else letter(pen, String(number), { x: 11, y: -23.6 }, font, PIECE.light);
    },
  }));
}

function ribbonSprite(lens: Lens, { number, name, chosen }: Theatre, scale: number): Sprite {
  return scaledSprite(lens, `theatre ${[number, name, chosen]}`, scale, () => {
    const font = `17px ${FONTS.capitals}`;
    const text = lens.measure(name, font);
    const lead = 7 + 8 * String(number).length;
    const half = (lead + text) / 2 + 15;
    return {
      box: { left: -half - 5, top: -16, right: half + 5, bottom: 16 },
      draw(pen) {
        const colour = mixed(theatreColour(number), PIECE.dark, 0.15);
        const ribbon = new Path2D(`M${-half} -11H${half}l-7 11l7 11H${-half}l7-11z`);
        stroke(pen, ribbon, PIECE.dark, chosen ? 7 : 3.6);
        keyed(pen, ribbon, colour, chosen ? PIECE.gold : PIECE.light, chosen ? 2.5 : 1);
        const figure = { x: (-text - 7) / 2, y: 4.8 };
        letter(pen, String(number), figure, `700 16px ${FONTS.figures}`, PIECE.light);
        const bold = { colour: PIECE.light, width: 0.3 };
        letter(pen, name, { x: lead / 2, y: 5 }, font, PIECE.light, bold);
      },
    };
  });
}
