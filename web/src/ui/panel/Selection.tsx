import { regionAt, typeName } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import type { Tile } from "../../map/scene.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { compact, usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Meter, UnitBadge } from "../kit/badges.tsx";
import { Icon } from "../kit/Icon.tsx";
import { CityPanel } from "./CityPanel.tsx";
import { ContactCard } from "./ContactCard.tsx";
import { GroundFacts, PlaceName } from "./Place.tsx";
import { UnitPanel } from "./UnitPanel.tsx";

/** The selected hex and what is on it: the selected units, or else its city and any enemies. */
export function Selection() {
  const { campaign, hand } = usePlay();
  const [view, tile, selected] = [campaign.view.value, hand.focus.value, hand.selected.value];
  if (tile === null || campaign.playback.value) return null;
  const city = view.forces.cities[tile];
  const contacts = Object.values(view.knowledge.contacts).filter((each) => each.tile === tile);
  return (
    <section
      class={hand.pinned.value === null ? "selection sheet" : "selection sheet yields"}
      aria-label={words.unit.panel}
    >
      {!(compact.value && selected.length > 0) && (
        <header>
          {selected.every((unit) => unit.tile === tile) ? (
            <PlaceName tile={tile} region={regionAt(view, tile)} />
          ) : (
            <h2 class="place">{words.unit.group}</h2>
          )}
          <Button label={words.unit.clear} icon="close" look="bare" onClick={() => hand.clear()} />
        </header>
      )}
      <div class="body">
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

/** The player's city and units on a hex, and any other selected units, to choose among. */
function Stack({ tile }: { tile: Tile }) {
  const { campaign, hand } = usePlay();
  const [view, selected] = [campaign.view.value, hand.selected.value];
  const scattered = selected.some((unit) => unit.tile !== tile);
  const city = scattered ? undefined : view.forces.cities[tile];
  const here = scattered ? [] : hand.unitsAt(tile);
  const units = [...new Set([...here, ...selected])];
  if (units.length === 0 || (!city && units.length === 1 && selected.length === 1)) return null;
  const choose = (unit: Unit) => (event: MouseEvent) => {
    if (event.shiftKey || selected.length > 1) hand.toggle(unit);
    else hand.select([unit]);
  };
  const fighters = here.filter((unit) => unit.stance);
  return (
    <div class="stack">
      {city && (
        <button
          type="button"
          class="chip"
          aria-label={words.city.show(city.name)}
          title={words.city.show(city.name)}
          aria-pressed={selected.length === 0}
          onClick={() => hand.select([], tile)}
        >
          <Icon name="city" />
        </button>
      )}
      {units.map((unit) => (
        <button
          key={unit.id}
          type="button"
          class={hand.idle.value.includes(unit) ? "chip idle" : "chip"}
          aria-label={typeName(view, unit.type)}
          title={typeName(view, unit.type)}
          aria-pressed={selected.includes(unit)}
          onClick={choose(unit)}
        >
          <UnitBadge icon={iconOf(view.rules, unit.type)} owner={unit.owner} />
          <Meter share={unit.strength / 100} tone="good" />
        </button>
      ))}
      {fighters.length > 1 && fighters.some((unit) => !selected.includes(unit)) && (
        <Button label={words.unit.all} look="quiet" onClick={() => hand.select(fighters)} />
      )}
    </div>
  );
}
