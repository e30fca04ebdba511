import { signal } from "@preact/signals";
import { destination } from "../../game/phrases.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { Choice } from "../kit/fields.tsx";
import { closeOverlay } from "../overlay.ts";
import { Abroad, Contacts } from "./Abroad.tsx";
import { Cities } from "./Cities.tsx";
import { Units } from "./Units.tsx";

const { lists: say } = words;
const PAGES = { cities: Cities, units: Units, abroad: Abroad, contacts: Contacts };
const NAMES = Object.keys(PAGES) as (keyof typeof PAGES)[];

const page = signal<keyof typeof PAGES>("cities");

/** All that is on the map, as tables. */
export function Lists() {
  const { campaign, hand, steering } = usePlay();
  const Page = PAGES[page.value];
  const origin =
    hand.selected.value.length > 0
      ? say.selection
      : destination(campaign.view.value, steering.origin);
  return (
    <Dialog title={say.title} size="wide" onClose={closeOverlay}>
      <div class="form lists">
        <div class="tabs">
          <Choice
            label={say.title}
            options={NAMES.map((value) => ({ value, name: say.pages[value] }))}
            value={page.value}
            onChange={(value) => {
              page.value = value;
            }}
          />
        </div>
        <Page />
        <p class="note">{say.origin(origin)}</p>
      </div>
    </Dialog>
  );
}
