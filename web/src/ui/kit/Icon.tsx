/** Line icons, each a stroked path in a 24 x 24 box. */

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7",
  down: "M6 9l6 6l6-6",
  back: "M14 5l-7 7l7 7",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  redo: "M16 5l4 4l-4 4M20 9H10a5 5 0 0 0 0 10h3",
  repeat: "M17 3l3 3l-3 3M20 6H8a4 4 0 0 0-4 4v1M7 21l-3-3l3-3M4 18h12a4 4 0 0 0 4-4v-1",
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
  go: "M4 19c0-8 5-11 15-11M15 3.5L20 8l-5 4.5",
  explore: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M16 8l-2.5 5.5L8 16l2.5-5.5z",
  defend: "M12 3l8 3v6c0 4-3 7.5-8 9c-5-1.5-8-5-8-9V6z",
  wait: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M12 7v5l3 2",
  halt: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M5.6 5.6l12.8 12.8",
  join: "M6 20c0-6 6-5 6-11c0 6 6 5 6 11M12 9V4M8.5 7L12 3.5L15.5 7",
  split: "M12 21v-6c0-5-6-5-6-11M12 15c0-5 6-5 6-11M3 7l3-3.5L9 7M15 7l3-3.5L21 7",
  disband: "M4 11l8-7l8 7M6 10v10h12V10",
  clash: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  sighted: "M2 12c5-8 15-8 20 0c-5 8-15 8-20 0M12 9.5a2.5 2.5 0 1 1 0 5a2.5 2.5 0 1 1 0-5",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.2",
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
  govern: "M12 2v20M6 5h12v10l-6 3l-6-3zM9.5 10h5",
  garrison: "M6 21V4h3v3h2V4h2v3h2V4h3v17zM4 21h16M12 12v3",
  extend: "M2 9l6-3l6 3v7l-6 3l-6-3zM16 12.5h6M19.5 10l2.5 2.5l-2.5 2.5",
  raze: "M12 2c1 5 6 7 6 13a6 6 0 0 1-12 0c0-3 2-4 2.5-6c1 1 1.5 2 1.5 3c2-3 2-6 2-10z",
  flag: "M6 21V4M6 5h12l-3 4l3 4H6",
  draw: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
  centre: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M12 9v6M9 12h6",
  dice: "M4 4h16v16H4zM8.5 8.5h.2M15.5 8.5h.2M12 12h.2M8.5 15.5h.2M15.5 15.5h.2",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
