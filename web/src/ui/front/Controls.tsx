import { words } from "../../words/words.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay } from "../overlay.ts";

export function Controls() {
  const { controls } = words;
  return (
    <Dialog title={words.menu.keys} onClose={closeOverlay}>
      <List heading={controls.pointer} entries={controls.gestures} />
      <List heading={controls.keyboard} entries={controls.keys} />
    </Dialog>
  );
}

function List(props: { heading: string; entries: readonly (readonly [string, string])[] }) {
  return (
    <section class="controls">
      <h3>{props.heading}</h3>
      <dl>
        {props.entries.map(([input, effect]) => (
          <div key={input}>
            <dt>{input}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
