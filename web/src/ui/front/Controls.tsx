import { useSignal } from "@preact/signals";
import { prefer, preferences } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay } from "../overlay.ts";
import { ACTIONS, type Action, bindings, chordName, chordOf, rebind } from "../shortcuts.ts";

const { controls: say } = words;

export function Controls() {
  return (
    <Dialog title={words.menu.keys} size="wide" onClose={closeOverlay}>
      <section class="controls">
        <h3>{say.pointer}</h3>
        <dl>
          {say.gestures.map(([input, effect]) => (
            <div key={input}>
              <dt>{input}</dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </section>
      <Keys />
    </Dialog>
  );
}

/** Every key, each as a button that changes it. */
function Keys() {
  const changing = useSignal<Action | null>(null);
  const note = useSignal("");
  const listen = (action: Action | null) => {
    changing.value = action;
    if (action) note.value = say.how;
    else if (note.value === say.how) note.value = "";
  };
  const heard = (action: Action) => (event: KeyboardEvent) => {
    const chord = chordOf(event);
    if (changing.value !== action || (chord === null && event.key !== "Escape")) return;
    event.preventDefault();
    const loser = chord && rebind(action, chord === "Backspace" ? null : chord);
    listen(null);
    if (loser) note.value = say.taken(chordName(chord), say.actions[loser]);
  };
  return (
    <section class="controls keyboard">
      <h3>{say.keyboard}</h3>
      <p class="note" aria-live="polite">
        {note.value || say.about}
      </p>
      <dl>
        {ACTIONS.map((action) => {
          const keys = bindings.value[action].map(chordName).join(say.or) || say.none;
          const shown = changing.value === action ? say.listening : keys;
          return (
            <div key={action}>
              <dt>{say.actions[action]}</dt>
              <dd>
                <button
                  type="button"
                  class="button key"
                  aria-label={say.change(say.actions[action], shown)}
                  aria-pressed={changing.value === action}
                  onClick={() => listen(action)}
                  onKeyDown={heard(action)}
                  onBlur={() => listen(null)}
                >
                  {shown}
                </button>
              </dd>
            </div>
          );
        })}
      </dl>
      <Button
        label={say.reset}
        disabled={Object.keys(preferences.value.keys).length === 0}
        onClick={() => prefer({ keys: {} })}
      />
    </section>
  );
}
