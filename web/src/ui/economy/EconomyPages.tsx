import { words } from "../../words/words.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { Choice } from "../kit/fields.tsx";
import { closeOverlay, economyPage, showEconomy } from "../overlay.ts";
import { Brakes } from "./Brakes.tsx";
import { Defaults } from "./Defaults.tsx";
import { Doctrines } from "./Doctrines.tsx";
import { Guide } from "./Guide.tsx";

const PAGES = { brakes: Brakes, guide: Guide, doctrines: Doctrines, defaults: Defaults };
const NAMES = Object.keys(PAGES) as (keyof typeof PAGES)[];

export function EconomyPages() {
  const Page = PAGES[economyPage.value];
  return (
    <Dialog title={words.economy.title} size="wide" onClose={closeOverlay}>
      <div class="form economy">
        <div class="tabs">
          <Choice
            label={words.economy.title}
            options={NAMES.map((value) => ({ value, name: words.economy.pages[value] }))}
            value={economyPage.value}
            onChange={showEconomy}
          />
        </div>
        <Page />
      </div>
    </Dialog>
  );
}
