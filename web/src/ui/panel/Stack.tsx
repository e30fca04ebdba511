import { typeName } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import { fights } from "../../game/troops.ts";
import type { Tile } from "../../map/scene.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button, cued } from "../kit/Button.tsx";
import { Meter, UnitBadge } from "../kit/badges.tsx";
import { Icon } from "../kit/Icon.tsx";

/** The player's city and units on a hex, and any other selected units. Cargo is with its ship. */
export function Stack({ tile }: { tile: Tile }) {
  const { campaign, hand } = usePlay();
  const [view, selected] = [campaign.view.value, hand.selected.value];
  const scattered = selected.some((unit) => unit.tile !== tile);
  const city = scattered ? undefined : view.forces.cities[tile];
  const here = scattered ? [] : hand.unitsAt(tile);
  const units = [...new Set([...here, ...selected])];
  if (units.length === 0 || (!city && units.length === 1 && selected.length === 1)) return null;
  const fighters = here.filter((unit) => fights(view.rules.units[unit.type]));
  const loose = units.filter((unit) => !units.some((ship) => ship.id === unit.aboard));
  return (
    <div class="stack">
      {city && (
        <button
          type="button"
          class={cued.value === words.city.show(city.name) ? "chip cued" : "chip"}
          aria-label={words.city.show(city.name)}
          data-about={words.city.show(city.name)}
          aria-pressed={selected.length === 0}
          onClick={() => hand.select([], tile)}
        >
          <Icon name="city" />
          <small aria-hidden="true">{words.lists.columns.city}</small>
        </button>
      )}
      {loose.map((unit) => {
        const cargo = units.filter((each) => each.aboard === unit.id);
        if (cargo.length === 0) return <Chip key={unit.id} unit={unit} />;
        return (
          <fieldset
            key={unit.id}
            class="hold"
            aria-label={words.unit.aboard(typeName(view, unit.type))}
          >
            {[unit, ...cargo].map((each) => (
              <Chip key={each.id} unit={each} />
            ))}
          </fieldset>
        );
      })}
      {fighters.length > 1 && fighters.some((unit) => !selected.includes(unit)) && (
        <Button label={words.unit.all} look="quiet" onClick={() => hand.select(fighters)} />
      )}
    </div>
  );
}

function Chip({ unit }: { unit: Unit }) {
  const { campaign, hand } = usePlay();
  const [view, selected] = [campaign.view.value, hand.selected.value];
  const choose = (event: MouseEvent) => {
    const thinning = selected.length > 1 && hand.formation.value === null;
    if (event.shiftKey || thinning) hand.toggle(unit);
    else hand.show(unit.tile, unit);
  };
  return (
    <button
      type="button"
      class={hand.idle.value.includes(unit) ? "chip idle" : "chip"}
      aria-label={typeName(view, unit.type)}
      data-about={typeName(view, unit.type)}
      aria-pressed={selected.includes(unit)}
      onClick={choose}
    >
      <UnitBadge icon={iconOf(view.rules, unit.type)} owner={unit.owner} />
      <Meter share={unit.strength / 100} tone="good" />
    </button>
  );
}
