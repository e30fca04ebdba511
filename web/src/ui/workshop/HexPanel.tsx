import { iconOf } from "../../game/pieces.ts";
import { TERRAIN, WASHES } from "../../map/ground/codes.ts";
import { NEUTRAL, type Tile } from "../../map/scene.ts";
import type { DrawnCity, DrawnLandmark } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { hasRiver, placeOf, watered } from "../../workshop/brushes.ts";
import { amended, amendedCity, at, MOST, withRegion } from "../../workshop/placing.ts";
import type { Studio } from "../../workshop/studio.ts";
import { Button } from "../kit/Button.tsx";
import { UnitBadge } from "../kit/badges.tsx";
import { Choice, NameField, Select, Toggle } from "../kit/fields.tsx";
import { NumberField } from "./NumberField.tsx";

const { editor: say } = words;

export const LANDMARKS = Object.keys(say.landmarks) as DrawnLandmark["type"][];
const SIZES = ["town", "city", "metropolis"] as const;
const MOST_TRAITS = 3;

/** Everything on one hex of the map editor, to be changed or taken away. */
export function HexPanel({ studio, tile }: { studio: Studio; tile: Tile }) {
  const [{ rules }, easel] = [studio, studio.easel.value];
  const terrain = WASHES[(easel.ground[tile] ?? 0) & TERRAIN] ?? "ocean";
  const [city] = at(easel, "cities", tile);
  const remove = (name: string, change: () => void) => (
    <Button label={say.remove(name)} icon="remove" look="bare" onClick={change} />
  );
  return (
    <section class="form tight hex" aria-label={say.selected}>
      <h2>{say.hex(rules.land.terrain[terrain].name, placeOf(easel, tile))}</h2>
      {studio.kit.value.tool === "river" && (
        <fieldset class="switches">
          <legend>{say.rivers}</legend>
          {say.sides.map((name, side) => (
            <Toggle
              key={name}
              label={name}
              value={hasRiver(easel, [tile, side])}
              onChange={(on) => studio.change(watered(easel, [[tile, side]], on))}
            />
          ))}
        </fieldset>
      )}
      {at(easel, "units", tile).map((unit, number) => {
        const name = rules.units[unit.type]?.name ?? unit.type;
        const change = (changes: Partial<typeof unit> | null) =>
          studio.change(amended(easel, "units", unit, changes));
        return (
          <div key={number} class="buttons">
            <UnitBadge icon={iconOf(rules, unit.type)} owner={unit.seat ?? NEUTRAL} />
            <Select
              label={say.count(name)}
              options={Array.from({ length: MOST.count }, (_, n) => ({
                value: n + 1,
                name: `${n + 1} ${name}`,
              }))}
              value={unit.count}
              onChange={(count) => change({ count })}
            />
            <Toggle
              label={say.dugIn}
              value={unit.dug_in}
              onChange={(on) => change({ dug_in: on })}
            />
            {remove(name, () => change(null))}
          </div>
        );
      })}
      {at(easel, "landmarks", tile).map((mark, number) => (
        <div key={number} class="buttons">
          <NameField
            label={say.landmarkName}
            value={mark.name}
            onChange={(name) => studio.change(amended(easel, "landmarks", mark, { name }))}
          />
          {remove(mark.name, () => studio.change(amended(easel, "landmarks", mark, null)))}
        </div>
      ))}
      {city && <City studio={studio} tile={tile} city={city} />}
    </section>
  );
}

function City({ studio, tile, city }: { studio: Studio; tile: Tile; city: DrawnCity }) {
  const [{ rules }, easel] = [studio, studio.easel.value];
  const [region] = at(easel, "regions", tile);
  const change = (changes: Partial<DrawnCity>) => studio.change(amendedCity(easel, city, changes));
  const seats = (none: string, named: (seat: string) => string) => [
    { value: null, name: none },
    ...easel.scenario.sides.map(({ name }, value) => ({ value, name: named(name) })),
  ];
  const headless = () => (region ? amended(easel, "regions", region, null) : easel);
  const mark = (trait: string, on: boolean) => {
    const others = city.traits.filter((each) => each !== trait);
    change({ traits: on ? [...others, trait].sort() : others });
  };
  return (
    <>
      <div class="buttons">
        <NameField label={say.cityName} value={city.name} onChange={(name) => change({ name })} />
        <Button
          label={say.remove(city.name)}
          icon="remove"
          look="bare"
          onClick={() => studio.change(amended(headless(), "cities", city, null))}
        />
      </div>
      <Choice
        label={say.size}
        options={SIZES.map((value) => ({ value, name: rules.economy.cities[value].name }))}
        value={city.size}
        onChange={(size) => change({ size })}
      />
      <Select<number | null>
        label={say.homeland}
        options={seats(say.noHomeland, say.homeOf)}
        value={city.homeland}
        onChange={(homeland) => change({ homeland })}
      />
      {city.homeland !== null && (
        <Toggle
          label={say.capital}
          value={city.capital}
          onChange={(capital) => change({ capital })}
        />
      )}
      <Select<number | null>
        label={say.holder}
        options={seats(say.usualHolder(city.capital), say.heldBy)}
        value={city.seat}
        onChange={(seat) => change({ seat })}
      />
      {city.seat !== null && (
        <div class="pair">
          {(["integration", "unrest"] as const).map((figure) => (
            <NumberField
              key={figure}
              label={say[figure]}
              value={city[figure]}
              range={[0, 100]}
              onChange={(value) => change({ [figure]: value })}
            />
          ))}
        </div>
      )}
      <Toggle
        label={say.heads}
        value={region !== undefined}
        onChange={(on) => studio.change(on ? withRegion(easel, rules, tile) : headless())}
      />
      {region && (
        <NameField
          label={say.regionName}
          value={region.name}
          onChange={(name) => studio.change(amended(easel, "regions", region, { name }))}
        />
      )}
      <fieldset class="switches">
        <legend>{say.traits}</legend>
        {[...new Set([...Object.keys(rules.traits), ...city.traits])].map((trait) => (
          <Toggle
            key={trait}
            label={rules.traits[trait]?.name ?? trait}
            value={city.traits.includes(trait)}
            disabled={city.traits.length >= MOST_TRAITS && !city.traits.includes(trait)}
            onChange={(on) => mark(trait, on)}
          />
        ))}
      </fieldset>
    </>
  );
}
