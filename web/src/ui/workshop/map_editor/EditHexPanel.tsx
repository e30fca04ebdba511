import { TERRAIN, TERRAIN_NAMES } from "../../../map/ground/terrain_bit_flags.ts";
import { NEUTRAL, type Tile } from "../../../map/scene_types.ts";
import type { DrawnCity, DrawnLandmark } from "../../../protocol.ts";
import { iconOf } from "../../../scene/unit_and_city_marks.ts";
import { words } from "../../../words/all_ui_text.ts";
import { coordinatesOf, hasRiver, setRivers } from "../../../workshop/map_editor/brushes.ts";
import type { MapEditorModel } from "../../../workshop/map_editor/editor_state.ts";
import {
  changeCity,
  changeObject,
  MAP_LIMITS,
  objectsAt,
  withRegion,
} from "../../../workshop/map_editor/object_placement.ts";
import { optionsFor } from "../../../workshop/map_editor/script_text.ts";
import { Button } from "../../widgets/Button.tsx";
import { UnitBadge } from "../../widgets/badges.tsx";
import { Checkbox, NameField, RadioGroup, Select } from "../../widgets/form_fields.tsx";
import { NumberField } from "../NumberField.tsx";

const { mapEditor: say } = words;

export const LANDMARKS = Object.keys(say.landmarks) as DrawnLandmark["type"][];
const SIZES = ["town", "city", "metropolis"] as const;
const MAX_TRAITS = 3;

/** The map editor's panel for changing or removing the things on one hex. */
export function EditHexPanel({ mapEditor, tile }: { mapEditor: MapEditorModel; tile: Tile }) {
  const [{ rules }, editable] = [mapEditor, mapEditor.editable.value];
  const terrain = TERRAIN_NAMES[(editable.ground[tile] ?? 0) & TERRAIN] ?? "ocean";
  const [city] = objectsAt(editable, "cities", tile);
  const remove = (name: string, change: () => void) => (
    <Button label={say.remove(name)} icon="remove" look="bare" onClick={change} />
  );
  return (
    <section class="form tight hex" aria-label={say.selected}>
      <h2>{say.hex(rules.land.terrain[terrain].name, coordinatesOf(editable, tile))}</h2>
      {mapEditor.toolSettings.value.tool === "river" && (
        <fieldset class="switches">
          <legend>{say.rivers}</legend>
          {say.sides.map((name, side) => (
            <Checkbox
              key={name}
              label={name}
              value={hasRiver(editable, [tile, side])}
              onChange={(on) => mapEditor.change(setRivers(editable, [[tile, side]], on))}
            />
          ))}
        </fieldset>
      )}
      {objectsAt(editable, "units", tile).map((unit, number) => {
        const name = rules.units[unit.type]?.name ?? unit.type;
        const change = (changes: Partial<typeof unit> | null) =>
          mapEditor.change(changeObject(editable, "units", unit, changes));
        return (
          <div key={number} class="form tight">
            <div class="buttons">
              <UnitBadge icon={iconOf(rules, unit.type)} owner={unit.seat ?? NEUTRAL} />
              <Select
                label={say.count(name)}
                options={Array.from({ length: MAP_LIMITS.count }, (_, n) => ({
                  value: n + 1,
                  name: `${n + 1} ${name}`,
                }))}
                value={unit.count}
                onChange={(count) => change({ count })}
              />
              <Checkbox
                label={say.dugIn}
                value={unit.dug_in}
                onChange={(on) => change({ dug_in: on })}
              />
              {remove(name, () => change(null))}
            </div>
            <div class="pair">
              <NumberField
                label={say.strength}
                value={unit.strength}
                range={[1, 100]}
                onChange={(strength) => change({ strength })}
              />
              <NumberField
                label={say.clashes}
                value={unit.clashes}
                range={[0, MAP_LIMITS.clashes]}
                onChange={(clashes) => change({ clashes })}
              />
            </div>
            <GroupSelect
              mapEditor={mapEditor}
              value={unit.group}
              onChange={(group) => change({ group })}
            />
          </div>
        );
      })}
      {objectsAt(editable, "landmarks", tile).map((mark, number) => (
        <div key={number} class="buttons">
          <NameField
            label={say.landmarkName}
            value={mark.name}
            onChange={(name) =>
              mapEditor.change(changeObject(editable, "landmarks", mark, { name }))
            }
          />
          {remove(mark.name, () =>
            mapEditor.change(changeObject(editable, "landmarks", mark, null)),
          )}
        </div>
      ))}
      {city && <CityFields mapEditor={mapEditor} tile={tile} city={city} />}
    </section>
  );
}

interface GroupSelectProps {
  mapEditor: MapEditorModel;
  value: string | null;
  onChange(group: string | null): void;
}

/** Chooses one of the script's groups, if it has any. */
export function GroupSelect({ mapEditor, value, onChange }: GroupSelectProps) {
  const options = [{ value: null, name: say.noGroup }, ...optionsFor(mapEditor, "group")];
  if (options.length === 1 && value === null) return null;
  return (
    <Select<string | null> label={say.group} options={options} value={value} onChange={onChange} />
  );
}

function CityFields({
  mapEditor,
  tile,
  city,
}: {
  mapEditor: MapEditorModel;
  tile: Tile;
  city: DrawnCity;
}) {
  const [{ rules }, editable] = [mapEditor, mapEditor.editable.value];
  const [region] = objectsAt(editable, "regions", tile);
  const change = (changes: Partial<DrawnCity>) =>
    mapEditor.change(changeCity(editable, city, changes));
  const seats = (none: string, named: (seat: string) => string) => [
    { value: null, name: none },
    ...editable.scenario.sides.map(({ name }, value) => ({ value, name: named(name) })),
  ];
  const headless = () => (region ? changeObject(editable, "regions", region, null) : editable);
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
          onClick={() => mapEditor.change(changeObject(headless(), "cities", city, null))}
        />
      </div>
      <RadioGroup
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
        <Checkbox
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
      <NumberField
        label={say.industry}
        value={city.industry}
        range={[1, rules.economy.industry.length]}
        onChange={(industry) => change({ industry })}
      />
      <Select<string | null>
        label={say.builds}
        options={[
          { value: null, name: say.buildsNothing },
          ...Object.entries(mapEditor.unitTypes.value)
            .filter(
              ([key, { buildable, abilities }]) =>
                key === city.builds || (buildable && abilities.includes("combat")),
            )
            .map(([value, { name }]) => ({ value, name: say.buildsType(name) })),
        ]}
        value={city.builds}
        onChange={(builds) => change({ builds })}
      />
      <Checkbox
        label={say.heads}
        value={region !== undefined}
        onChange={(on) => mapEditor.change(on ? withRegion(editable, rules, tile) : headless())}
      />
      {region && (
        <NameField
          label={say.regionName}
          value={region.name}
          onChange={(name) => mapEditor.change(changeObject(editable, "regions", region, { name }))}
        />
      )}
      <fieldset class="switches">
        <legend>{say.traits}</legend>
        {[...new Set([...Object.keys(rules.traits), ...city.traits])].map((trait) => (
          <Checkbox
            key={trait}
            label={rules.traits[trait]?.name ?? trait}
            value={city.traits.includes(trait)}
            disabled={city.traits.length >= MAX_TRAITS && !city.traits.includes(trait)}
            onChange={(on) => mark(trait, on)}
          />
        ))}
      </fieldset>
    </>
  );
}
