import { regionAt } from "../../game/phrases.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { compact } from "../screen.ts";
import { CityPanel } from "./CityPanel.tsx";
import { ContactCard } from "./ContactCard.tsx";
import { GroundFacts, PlaceName } from "./Place.tsx";
import { Stack } from "./Stack.tsx";
import { UnitPanel } from "./UnitPanel.tsx";

/** The selected hex and what is on it: the selected units, or else its city and any enemies. */
export function Selection() {
  const { campaign, hand } = usePlay();
  const [view, tile, selected] = [campaign.view.value, hand.focus.value, hand.selected.value];
  if (tile === null || campaign.playback.value) return null;
  const city = view.forces.cities[tile];
  const contacts = Object.values(view.knowledge.contacts).filter((each) => each.tile === tile);
  const pointing = hand.pinned.value !== null || hand.aim.value || hand.mode.value === "gathering";
  return (
    <section
      class={pointing ? "selection sheet yields" : "selection sheet"}
      aria-label={words.unit.panel}
    >
      {compact.value && selected.length > 0 ? (
        <h2 class="unseen">{words.unit.panel}</h2>
      ) : (
        <header>
          {selected.every((unit) => unit.tile === tile) ? (
            <PlaceName tile={tile} region={regionAt(view, tile)} />
          ) : (
            <h2 class="place">
              {hand.formation.value === null ? words.unit.group : words.pages.formation}
            </h2>
          )}
          <Button label={words.unit.clear} icon="close" look="bare" onClick={() => hand.clear()} />
        </header>
      )}
      <div class="body reading">
        <Stack tile={tile} />
        {selected.length > 0 ? (
          <UnitPanel units={selected} />
        ) : (
          <>
            {city ? <CityPanel city={city} /> : <GroundFacts tile={tile} />}
            {contacts.map((contact) => (
              <ContactCard key={contact.id} contact={contact} />
            ))}
          </>
        )}
      </div>
    </section>
  );
}
