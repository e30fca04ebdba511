import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { regionAt } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { useCloseOnBack } from "../back_button.ts";
import { useGame } from "../game/game_context.ts";
import { SelectionWarning } from "../game/Warnings.tsx";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { SidePanel } from "../widgets/SidePanel.tsx";
import { CityPanel } from "./city/CityPanel.tsx";
import { DetailsButton } from "./DetailsButton.tsx";
import { HexDetails, HexName } from "./HexInfo.tsx";
import { UnitStackPicker } from "./UnitStackPicker.tsx";
import { EnemyUnitCard } from "./unit/EnemyUnitCard.tsx";
import { UnitPanel } from "./unit/UnitPanel.tsx";

/**
 * The panel for the selected hex. It shows the selected units, or else the hex's city and any
 * enemies on it.
 */
export function SelectionPanel() {
  const { session, selection, realmPanel } = useGame();
  const [view, tile, selected] = [
    session.view.value,
    selection.focus.value,
    selection.selected.value,
  ];
  const tall = useSignal(false);
  const picking = selection.pinned.value !== null || selection.aim.value || selection.mode.value;
  // A new selection starts in the short position, so that the map stays in view.
  useLayoutEffect(() => {
    if (compact.value) tall.value = false;
  }, [tile, selection.mode.value === "stacking"]);
  useCloseOnBack(Boolean(picking), () => selection.cancel());
  if (tile === null || session.playback.value) return null;
  const city = view.forces.cities[tile];
  const contacts = Object.values(view.knowledge.contacts).filter((each) => each.tile === tile);
  const aside = Boolean(
    selection.pinned.value !== null ||
      selection.aim.value ||
      selection.mode.value === "gathering" ||
      realmPanel.sheet.value,
  );
  const clear = () => selection.clear();
  return (
    <SidePanel label={words.unit.panel} tall={tall} aside={aside} onClose={clear}>
      {compact.value && selected.length > 0 ? (
        <h2 class="sr-only">{words.unit.panel}</h2>
      ) : (
        <header>
          {selected.every((unit) => unit.tile === tile) ? (
            <HexName tile={tile} region={regionAt(view, tile)} />
          ) : (
            <h2 class="place">
              {selection.formation.value === null ? words.unit.group : words.unitTabs.formation}
            </h2>
          )}
          {compact.value && (tile in view.knowledge.cities || contacts.length > 0) && (
            <DetailsButton open={tall} />
          )}
          <Button label={words.unit.clear} icon="close" look="bare" onClick={clear} />
        </header>
      )}
      <div class="body zoomed-text">
        <UnitStackPicker tile={tile} />
        <SelectionWarning />
        {selected.length > 0 ? (
          <UnitPanel units={selected} unfolded={tall} />
        ) : (
          <>
            {city ? (
              <CityPanel city={city} brief={compact.value && !tall.value} />
            ) : (
              <HexDetails tile={tile} />
            )}
            {contacts.map((contact) => (
              <EnemyUnitCard key={contact.id} contact={contact} />
            ))}
          </>
        )}
      </div>
    </SidePanel>
  );
}
