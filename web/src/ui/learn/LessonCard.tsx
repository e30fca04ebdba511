import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { LessonRunner } from "../../learn/lesson_runner.ts";
import type { ControlCue, Cue } from "../../learn/step_types.ts";
import { words } from "../../words/all_ui_text.ts";
import { listed } from "../../words/number_format.ts";
import { useGame } from "../game/game_context.ts";
import { keyFor } from "../keyboard_shortcuts.ts";
import { coarsePointer, compact, usingKeyboard } from "../responsive_layout.ts";
import { Button, highlightedLabel } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { RulebookLink } from "../widgets/term_tooltips.tsx";

const { lessons: say } = words;

const controlOf = (cue: Cue | null): ControlCue | null =>
  cue === "read" ? { press: say.read } : cue && "press" in cue ? cue : null;
const hexOf = (cue: Cue | null) => (cue && cue !== "read" && "tile" in cue ? cue : null);

/** Shows the lesson's current step and the player's next action. */
export function LessonCard({ lessonRunner }: { lessonRunner: LessonRunner }) {
  const { session, selection } = useGame();
  const [step, number, cue] = [
    lessonRunner.step.value,
    lessonRunner.stepIndex.value,
    lessonRunner.cue.value,
  ];
  const [heading, text] = step.words;
  const [control, hex] = [controlOf(cue), hexOf(cue)];
  const press = control?.press ?? null;
  useLayoutEffect(() => {
    highlightedLabel.value = press;
    if (press)
      requestAnimationFrame(() =>
        document.querySelector(".cued")?.scrollIntoView({ block: "nearest" }),
      );
    return () => {
      highlightedLabel.value = null;
    };
  }, [press]);
  useLayoutEffect(() => {
    if (hex) selection.scrollTarget.value = { tile: hex.tile };
  }, [hex?.tile, selection.selected.value.length]);
  // On a small screen the text is hidden while an order preview is pinned. The player can also
  // collapse it.
  const folded = useSignal<number | null>(null);
  const crowded = compact.value && selection.pinned.value !== null;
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
            <small>{say.progress(number + 1, lessonRunner.lesson.steps.length)}</small>
            <Icon name="down" />
          </button>
        </h2>
        {open && (
          <p class="zoomed-text">
            {text} <RulebookLink place={step.rule} />
          </p>
        )}
      </div>
      <div class="cue zoomed-text">
        <p role="log" aria-label={say.instruction} aria-atomic="true">
          {control ? (
            <ControlInstruction {...control} />
          ) : hex ? (
            <HexInstruction {...hex} />
          ) : (
            !session.takesOrders.value && <span class="note">{say.watch}</span>
          )}
        </p>
        {cue === "read" && (
          <Button label={say.read} look="primary" onClick={() => lessonRunner.advance()} />
        )}
      </div>
    </section>
  );
}

/** Names a control by what can be seen on it: its words, or else its icon. */
function ControlInstruction({ press, reads = press, icon }: ControlCue) {
  return (
    <>
      {say.press}{" "}
      <b>
        {icon && <Icon name={icon} />}
        <span class={icon && "sr-only"}>{reads}</span>
      </b>
    </>
  );
}

/** Tells the player how to choose a hex with the mouse, touch or keyboard, whichever is in use. */
function HexInstruction({ tile, name }: { tile: number; name: string }) {
  const { session, keyboardCursor } = useGame();
  if (!usingKeyboard.value) {
    return (
      <>
        {coarsePointer.value ? say.tap : say.click} <b>{name}</b>
      </>
    );
  }
  const [{ width }, { at }] = [session.view.value.atlas, keyboardCursor];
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

/** Draws a ring around the hex that the lesson asks the player to choose. */
export function HexHighlight({ lessonRunner }: { lessonRunner: LessonRunner }) {
  const hex = hexOf(lessonRunner.cue.value);
  return hex && <HexRing tile={hex.tile} />;
}

/** A ring and an arrow over the map, which follow a hex. */
export function HexRing({ tile }: { tile: number }) {
  const { map, camera } = useGame();
  const [at, zoom] = [map.value?.screenPoint(tile), camera.value?.zoom];
  if (!at || !zoom) return null;
  const style = { left: `${at.x}px`, top: `${at.y}px`, width: `${Math.max(56, 4 * zoom)}px` };
  // The ring is open at the bottom, where a city's name is drawn.
  const ring = "M-21 11A24 24 0 1 1 21 11";
  return (
    <svg class="hex-highlight" viewBox="-50 -50 100 100" style={style} aria-hidden="true">
      <path class="edge" d={ring} />
      <path class="ring" d={ring} />
      <path class="arrow" d="M0-27l-10-11h5v-9h10v9h5z" />
    </svg>
  );
}
