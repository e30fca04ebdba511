/** The typefaces, which a canvas uses only if they have already been loaded. */

import "@fontsource/alegreya-sans/latin-400.css";
import "@fontsource/alegreya-sans/latin-400-italic.css";
import "@fontsource/alegreya-sans/latin-500.css";
import "@fontsource/alegreya-sans/latin-700.css";
import "@fontsource/im-fell-english/latin-400.css";
import "@fontsource/im-fell-english/latin-400-italic.css";
import "@fontsource/im-fell-english-sc/latin-400.css";
import { FONTS } from "../map/palette.ts";

const FACES = [
  `1em ${FONTS.names}`,
  `italic 1em ${FONTS.names}`,
  `1em ${FONTS.capitals}`,
  `700 1em ${FONTS.figures}`,
];

/** Settles even if a font does not arrive: the map is then lettered in the fallback. */
export const fontsLoaded = Promise.allSettled(FACES.map((face) => document.fonts.load(face)));
