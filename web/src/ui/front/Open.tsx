import type { Shell } from "../../game/shell.ts";
import { words } from "../../words/words.ts";
import { Inbox } from "../company/Inbox.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay } from "../overlay.ts";

export function Open({ shell: { arrivals } }: { shell: Shell }) {
  return (
    <Dialog title={words.menu.open} onClose={closeOverlay}>
      <div class="form">
        <p>{words.opening.note}</p>
        <Inbox
          action={words.opening.open}
          onText={(text) => {
            closeOverlay();
            arrivals.open(text);
          }}
          onFile={(file) => {
            closeOverlay();
            arrivals.openFile(file);
          }}
        />
      </div>
    </Dialog>
  );
}
