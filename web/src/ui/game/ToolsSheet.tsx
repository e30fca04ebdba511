/** On a small screen, the controls that a desk has in its top bar and beside its minimap. */

import { isMission } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { showDialog, showEconomy } from "../dialog_state.ts";
import { ListsButton, RealmButton } from "../realm/RealmManagementPanel.tsx";
import { Button } from "../widgets/Button.tsx";
import { SidePanel } from "../widgets/SidePanel.tsx";
import { useGame, useIsRevealed } from "./game_context.ts";
import { MapKeyButton } from "./MapKeyDialog.tsx";
import { MinimapCanvas, OverlayButtons, ZoomButtons } from "./Minimap.tsx";
import { CadreCounter } from "./TopBar.tsx";
import { RedoButton } from "./UndoButtons.tsx";

const { tools: say } = words;

export function ToolsButton() {
  const { session, realmPanel } = useGame();
  const open = realmPanel.sheet.value === "tools";
  const problems = useIsRevealed("realm") ? (session.advice.value?.order_board.length ?? 0) : 0;
  return (
    <Button
      label={say.title}
      about={say.about}
      icon="layers"
      look="tile"
      pressed={open}
      onClick={() => realmPanel.showSheet(open ? null : "tools")}
    >
      {problems > 0 && <span class="count">{problems}</span>}
    </Button>
  );
}

export function ToolsSheet() {
  const { session, realmPanel, lessonRunner } = useGame();
  // The player has asked for the tools, so only a lesson holds any back.
  const realm = useIsRevealed("realm") || !lessonRunner;
  if (realmPanel.sheet.value !== "tools") return null;
  return (
    <SidePanel label={say.title} class="tools-sheet" onClose={() => realmPanel.showSheet(null)}>
      <div class="body">
        <div class="map-tools">
          <CadreCounter />
          <MinimapCanvas />
          <ZoomButtons />
        </div>
        <OverlayButtons all={!lessonRunner} />
        <div class="jobs">
          {realm && <RealmButton />}
          {realm && <ListsButton />}
          {realm && (
            <Button
              label={words.economy.title}
              icon="economy"
              look="tile"
              onClick={() => showEconomy()}
            />
          )}
          <Button
            label={isMission(session.view.value) ? words.objectives.title : words.race.title}
            icon="standing"
            look="tile"
            onClick={() => showDialog("victory")}
          />
          <MapKeyButton look="tile" />
          <RedoButton look="tile" />
        </div>
      </div>
    </SidePanel>
  );
}
