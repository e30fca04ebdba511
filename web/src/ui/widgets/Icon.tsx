/** Line icons, each a stroked path in a 24 x 24 box. */

import type { ButtonName } from "../../view/posture_definition_type.ts";
import { POSTURE_BUTTONS } from "../../view/posture_definitions.ts";

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7",
  up: "M6 15l6-6l6 6",
  down: "M6 9l6 6l6-6",
  back: "M14 5l-7 7l7 7",
  rise: "M6 18L18 6M9 6h9v9",
  fall: "M6 6l12 12M18 9v9H9",
  forward: "M10 5l7 7l-7 7",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  redo: "M16 5l4 4l-4 4M20 9H10a5 5 0 0 0 0 10h3",
  repeat: "M17 3l3 3l-3 3M20 6H8a4 4 0 0 0-4 4v1M7 21l-3-3l3-3M4 18h12a4 4 0 0 0 4-4v-1",
  review: "M3 4v16h18M6 15l4-6l4 4l6-8",
  replay: "M4 4v5h5M4.6 9A8 8 0 1 1 4 13",
  play: "M8 5l11 7l-11 7z",
  pause: "M8.5 5v14M15.5 5v14",
  step: "M6 6l9 6l-9 6zM18 6v12",
  skip: "M4 6l7 6l-7 6zM13 6l7 6l-7 6z",
  works: "M3 7h14c0 3 2 3 4 3c-1 2-3 3-6 3v2l2 4H7l2-4v-2C6 13 3 11 3 7z",
  manpower:
    "M9 5a3 3 0 1 1 0 6a3 3 0 1 1 0-6M3 20a6 6 0 0 1 12 0M15.5 5.2a3 3 0 0 1 0 5.6M17.5 14.5a6 6 0 0 1 3.5 5.5",
  standing: "M4 18L3 7l5 4l4-6l4 6l5-4l-1 11zM4 21h16",
  turn: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9",
  city: "M4 21V5h3v3h3.5V5h3v3H17V5h3v16zM10 21v-4a2 2 0 0 1 4 0v4",
  book: "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5c2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5v14",
  dispatch: "M3 6h18v13H3zM3 7l9 7l9-7",
  wait: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M12 7v5l3 2",
  halt: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M5.6 5.6l12.8 12.8",
  join: "M6 20c0-6 6-5 6-11c0 6 6 5 6 11M12 9V4M8.5 7L12 3.5L15.5 7",
  split: "M12 21v-6c0-5-6-5-6-11M12 15c0-5 6-5 6-11M3 7l3-3.5L9 7M15 7l3-3.5L21 7",
  disband: "M4 11l8-7l8 7M6 10v10h12V10",
  clash: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  sighted: "M2 12c5-8 15-8 20 0c-5 8-15 8-20 0M12 9.5a2.5 2.5 0 1 1 0 5a2.5 2.5 0 1 1 0-5",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.2",
  question: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.1 .7-1.8 1.4-1.8 2.8M12 18.5v.1",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0C18 12 15 13 15 15z",
  export: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M4 17v3h16v-3",
  open: "M3 19V5h6l2 2.5h8V11M3 19l3-8h16l-3 8z",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  keys: "M2 7h20v11H2zM6 11h.2M10 11h.2M14 11h.2M18 11h.2M8 14.5h8",
  board: "M8 4H5v17h14V4h-3M8 2.5h8V6H8zM8.5 11h7M8.5 15.5h5",
  supply: "M3 8l9-4l9 4v9l-9 4l-9-4zM3 8l9 4l9-4M12 12v9",
  integration: "M12 3a9 9 0 1 1-9 9M12 8a4 4 0 1 1 0 8a4 4 0 1 1 0-8M3.5 8.5l.2-.4M6.5 4.8l.3-.2",
  age: "M12 3a9 9 0 1 1 0 18M12 7v5l3 2M8.3 3.8l-.3.2M4.9 6.5l-.2.3M3.1 10.6v.4M3.6 15.2l.2.3M6.3 19l.3.2",
  economy: "M12 4v16M7 20h10M4 7h16M4 7l-2.5 7h5zM20 7l-2.5 7h5z",
  raze: "M12 2c1 5 6 7 6 13a6 6 0 0 1-12 0c0-3 2-4 2.5-6c1 1 1.5 2 1.5 3c2-3 2-6 2-10z",
  shield: "M12 3l8 3v6c0 5-4 8-8 9.5C8 20 4 17 4 12V6z",
  arrow: "M4 12h15M13 5.5l6.5 6.5l-6.5 6.5",
  flag: "M6 21V4M6 5h12l-3 4l3 4H6",
  draw: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
  centre: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M12 9v6M9 12h6",
  more: "M5 12h.2M12 12h.2M19 12h.2M4.5 12a.6.6 0 1 1 0 .1M11.5 12a.6.6 0 1 1 0 .1M18.5 12a.6.6 0 1 1 0 .1",
  threat: "M12 3v4M12 17v4M3 12h4M17 12h4M12 6a6 6 0 1 1 0 12a6 6 0 1 1 0-12M12 11.8v.4",
  regions: "M3 6l6-2l6 2l6-2v14l-6 2l-6-2l-6 2zM9 4v14M15 6v14",
  layers: "M12 4l9 5l-9 5l-9-5zM3 14l9 5l9-5",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.2M4.5 12h.2M4.5 18h.2",
  words: "M4 5h16v12h-9l-4 4v-4H4zM8 9h8M8 13h5",
  sound: "M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  mute: "M4 9.5h3.5L12 5v14l-4.5-4.5H4zM16 9.5l5 5M21 9.5l-5 5",
  install: "M7 3h10v18H7zM12 7v7M9.5 11.5L12 14l2.5-2.5M11 18h2",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4l4 4M7 11H5v10h14V11h-2",
  code: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v2M14 20h2M20 20h.2",
  clock: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M12 7v5l3 2",
  online: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
  sun: "M12 8a4 4 0 1 1 0 8a4 4 0 1 1 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
  brush: "M20 4l-9 9M11 13c-3-2-5 1-5 3s-1 3-3 4c5 1 11-1 8-7",
  river: "M8 3c-5 6 5 8 0 18M15 3c-5 6 7 8 2 18",
  workshop: "M14 3l7 7l-3 3l-7-7zM13 10L3 20l1.5 1.5l10-10",
  rosette:
    "M12 3a6 6 0 1 1 0 12a6 6 0 1 1 0-12M8.5 14L7 21l5-2.5l5 2.5l-1.5-7M12 7a2 2 0 1 1 0 4a2 2 0 1 1 0-4",
  dice: "M4 4h16v16H4zM8.5 8.5h.2M15.5 8.5h.2M12 12h.2M8.5 15.5h.2M15.5 15.5h.2",
};

/** The icon of any Posture's button can be used too. */
export type IconName = keyof typeof PATHS | ButtonName;

const isButton = (name: IconName): name is ButtonName => name in POSTURE_BUTTONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={isButton(name) ? POSTURE_BUTTONS[name].icon : PATHS[name]} />
    </svg>
  );
}
