import type { ComponentChildren } from "preact";
import { seatColour, seatInk } from "../../map/drawing/seat_colours.ts";
import { NEUTRAL } from "../../map/scene_types.ts";
import type { ScriptMessage, Speaker } from "../../protocol.ts";

/** The outlines of a signet, in a box of 48. A speaker always has the same one. */
const SIGNETS = [
  "M24 2a22 22 0 1 1 0 44a22 22 0 1 1 0-44z",
  "M15 3h18l12 12v18L33 45H15L3 33V15z",
  "M5 4h38v22c0 11-10 17-19 20C15 43 5 37 5 26z",
  "M24 1l20 11.5v23L24 47L4 35.5v-23z",
  "M10 4h28a6 6 0 0 0 6 6v28a6 6 0 0 0-6 6H10a6 6 0 0 0-6-6V10a6 6 0 0 0 6-6z",
  "M5 45V21a19 19 0 0 1 38 0v24z",
  "M24 2c5 0 8 3 9 6c4 0 7 3 7 7c3 1 6 4 6 9s-3 8-6 9c0 4-3 7-7 7c-1 3-4 6-9 6s-8-3-9-6c-4 0-7-3-7-7c-3-1-6-4-6-9s3-8 6-9c0-4 3-7 7-7c1-3 4-6 9-6z",
];

/** A speaker's initials on a signet in the colour of their seat. */
function Monogram({ speaker: { name, seat } }: { speaker: Speaker }) {
  const initials = name.split(/\s+/).map((word) => [...word][0] ?? "");
  const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  const [outline, ink] = [SIGNETS[sum % SIGNETS.length], seatInk(seat ?? NEUTRAL)];
  return (
    <svg class="monogram" viewBox="0 0 48 48" aria-hidden="true">
      <path class="signet" d={outline} fill={seatColour(seat ?? NEUTRAL)} />
      <path d={outline} fill="none" stroke={ink} transform="matrix(.84 0 0 .84 3.84 3.84)" />
      <text x="24" y="30" fill={ink}>
        {[initials[0], initials.slice(1).at(-1)].join("").toUpperCase()}
      </text>
    </svg>
  );
}

/** Something that was said, with its speaker. `children` follow the text. */
export function SpokenLine(props: { message: ScriptMessage; children?: ComponentChildren }) {
  const { speaker, text } = props.message;
  return (
    <div class={speaker ? "spoken" : "spoken narrated"}>
      {speaker && <Monogram speaker={speaker} />}
      {speaker && (
        <p class="speaker">
          <b>{speaker.name}</b> <small>{speaker.title}</small>
        </p>
      )}
      <p class="said">
        {text} {props.children}
      </p>
    </div>
  );
}
