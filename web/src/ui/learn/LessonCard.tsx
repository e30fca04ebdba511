import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Cue } from "../../learn/steps.ts";
import type { Tutor } from "../../learn/tutor.ts";
import { listed } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button, cued } from "../kit/Button.tsx";
import { ReadOn } from "../kit/explain.tsx";
import { Icon } from "../kit/Icon.tsx";
import { byKeyboard, coarse, compact } from "../screen.ts";
import { keyFor } from "../shortcuts.ts";

const { lessons: say } = words;

const pressOf = (cue: Cue | null) =>
  cue === "read" ? say.read : cue && "press" in cue ? cue.press : null;
const hexOf = (cue: Cue | null) => (cue && cue !== "read" && "tile" in cue ? cue : null);

/** The step that a lesson is at, and the one thing to do next. */
export function LessonCard({ tutor }: { tutor: Tutor }) {
  const { campaign, hand } = usePlay();
  const [step, number, cue] = [tutor.step.value, tutor.reached.value, tutor.cue.value];
  const [heading, text] = step.words;
  const [press, hex] = [pressOf(cue), hexOf(cue)];
  useLayoutEffect(() => {
    cued.value = press;
    if (press)
      requestAnimationFrame(() =>
        document.querySelector(".cued")?.scrollIntoView({ block: "nearest" }),
      );
    return () => {
      cued.value = null;
    };
  }, [press]);
  useLayoutEffect(() => {
    if (hex) hand.attention.value = { tile: hex.tile };
  }, [hex?.tile, hand.selected.value.length]);
  // On a small screen the text gives way to an order's card, and can be folded away.
  const folded = useSignal<number | null>(null);
  const crowded = compact.value && hand.pinned.value !== null;
  const open = folded.value !== number && !crowded;
  const fold = () => {
    folded.value = open ? number : null;
  };
  return (
    <section class="lesson sheet" aria-label={say.label}>
      <div aria-live="polite">
        <h2>
          <button type="button" class="fold" aria-expanded={open} onClick={fold}>
            <span>{heading}</span>
            <small>{say.progress(number + 1, tutor.lesson.steps.length)}</small>
            <Icon name="down" />
          </button>
        </h2>
        {open && (
          <p class="reading">
            {text} <ReadOn place={step.rule} />
          </p>
        )}
      </div>
      <div class="cue reading">
        <p role="log" aria-label={say.instruction} aria-atomic="true">
          {press ? (
            <>
              {say.press} <b>{press}</b>
            </>
          ) : hex ? (
            <Pointing {...hex} />
          ) : (
            !campaign.takesOrders.value && <span class="note">{say.watch}</span>
          )}
        </p>
        {cue === "read" && (
          <Button label={say.read} look="primary" onClick={() => tutor.advance()} />
        )}
      </div>
    </section>
  );
}

/** How to choose a hex, with whatever the player is using. */
function Pointing({ tile, name }: { tile: number; name: string }) {
  const { campaign, steering } = usePlay();
  if (!byKeyboard.value) {
    return (
      <>
        {coarse.value ? say.tap : say.click} <b>{name}</b>
      </>
    );
  }
  const [{ width }, { at }] = [campaign.view.value.atlas, steering];
  const [across, down] = [
    (tile % width) - (at % width),
    Math.floor(tile / width) - Math.floor(at / width),
  ];
  const moves = [
    across && say.moves[across < 0 ? "left" : "right"](Math.abs(across)),
    down && say.moves[down < 0 ? "up" : "down"](Math.abs(down)),
  ].flatMap((move) => move || []);
  const key = keyFor("confirm") ?? words.controls.none;
  return <>{moves.length > 0 ? say.steer(listed(moves), name) : say.confirm(key, name)}</>;
}

/** A ring round the hex that the lesson names. */
export function Beacon({ tutor }: { tutor: Tutor }) {
  const { map, camera } = usePlay();
  const [hex, zoom] = [hexOf(tutor.cue.value), camera.value?.zoom];
  const at = hex && map.value?.screenPoint(hex.tile);
  if (!at || !zoom) return null;
  const style = { left: `${at.x}px`, top: `${at.y}px`, width: `${Math.max(56, 4 * zoom)}px` };
  // The ring is open below, where a city has its name.
  const ring = "M-21 11A24 24 0 1 1 21 11";
  return (
    <svg class="beacon" viewBox="-50 -50 100 100" style={style} aria-hidden="true">
      <path class="edge" d={ring} />
      <path class="ring" d={ring} />
      <path class="arrow" d="M0-27l-10-11h5v-9h10v9h5z" />
    </svg>
  );
}
