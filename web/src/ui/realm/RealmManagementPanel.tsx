import { useSignal } from "@preact/signals";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { compact } from "../responsive_layout.ts";
import { StaffAiAdviceTab } from "../staff/StaffAiAdviceTab.tsx";
import { Button } from "../widgets/Button.tsx";
import { RadioGroup } from "../widgets/form_fields.tsx";
import { SheetHeightButton, SidePanel } from "../widgets/SidePanel.tsx";
import { FormationListTab } from "./FormationListTab.tsx";
import { OrderBoardCityProblemsTab } from "./OrderBoardCityProblemsTab.tsx";
import { TheatreMapRegionsTab } from "./TheatreMapRegionsTab.tsx";

const { realm: say } = words;
const PAGES = Object.keys(say.pages) as (keyof typeof say.pages)[];

/** The Order Board, the Theatres, the Formations and the Staff's advice, beside the map. */
export function RealmManagementPanel() {
  const { realmPanel } = useGame();
  const page = realmPanel.page.value;
  const tall = useSignal(false);
  if (!page) return null;
  const Page = {
    board: OrderBoardCityProblemsTab,
    theatres: TheatreMapRegionsTab,
    formations: FormationListTab,
    staff: StaffAiAdviceTab,
  }[page];
  return (
    <SidePanel
      label={say.title}
      class="realm-panel"
      tall={tall}
      aside={realmPanel.tool.value !== null}
      onClose={() => realmPanel.open(realmPanel.tool.value ? "theatres" : null)}
    >
      <header class="tabs">
        <RadioGroup
          label={say.title}
          options={PAGES.map((value) => ({ value, name: say.pages[value] }))}
          value={page}
          onChange={(value) => realmPanel.open(value)}
        />
        <SheetHeightButton tall={tall} />
        <Button
          label={words.menu.close}
          icon="close"
          look="bare"
          onClick={() => realmPanel.open(null)}
        />
      </header>
      <div class="body zoomed-text">
        <Page />
      </div>
    </SidePanel>
  );
}

/** Opens the realm panel, and shows the number of entries on the Order Board. */
export function RealmButton() {
  const { session, realmPanel } = useGame();
  const count = session.advice.value?.order_board.length ?? 0;
  const open = realmPanel.page.value !== null;
  return (
    <Button
      label={say.title}
      icon="board"
      shortcut="board"
      look={compact.value ? "tile" : "quiet"}
      pressed={open}
      onClick={() => realmPanel.open(open ? null : "board")}
    >
      {count > 0 && <span class="count">{count}</span>}
    </Button>
  );
}

export function ListsButton() {
  return (
    <Button
      label={words.lists.title}
      about={words.lists.about}
      shortcut="lists"
      icon="list"
      look={compact.value ? "tile" : "quiet"}
      onClick={() => showDialog("lists")}
    />
  );
}
