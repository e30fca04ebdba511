import { chronicleOf } from "../../game/narration.ts";
import { capitalised } from "../../game/phrases.ts";
import { words } from "../../words/words.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay } from "../overlay.ts";
import { usePlay } from "./play.ts";

/** The last Cascade as text. Each line leads to its place. */
export function Chronicle() {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const lines = chronicleOf(view, campaign.lastTurn.value?.before);
  const visit = (tile: number | undefined) => () => {
    closeOverlay();
    if (tile !== undefined) hand.show(tile);
  };
  return (
    <Dialog title={words.chronicle.title(view.turn - 1)} onClose={closeOverlay}>
      {lines.length === 0 && <p class="note">{words.dispatch.quiet}</p>}
      <ol class="chronicle">
        {lines.map(({ text, detail, tile }, number) => (
          <li key={number}>
            <button type="button" onClick={visit(tile)}>
              {capitalised(text)} {detail && <small>{detail}</small>}
            </button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
