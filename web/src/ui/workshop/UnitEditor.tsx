import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { setPackIcons } from "../../map/icons/unit_and_trait_silhouettes.ts";
import type { Fault, Pack, UnitForm, UnitType } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { errorOf } from "../../workshop/installed_mod_library.ts";
import { mapsUsing } from "../../workshop/map_pack_dependencies.ts";
import type { TextDocument } from "../../workshop/text_document.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { Button } from "../widgets/Button.tsx";
import { Glyph, UnitBadge } from "../widgets/badges.tsx";
import { Checkbox, NameField, RadioGroup, Select, TextField } from "../widgets/form_fields.tsx";
import { ConfirmDeleteDialog } from "./ConfirmDeleteDialog.tsx";
import { NumberField } from "./NumberField.tsx";
import type { ItemPageProps } from "./ShareAndBotConsentDialogs.tsx";
import { UnitCombatOddsTable } from "./UnitCombatOddsTable.tsx";

const { packEditor: say } = words;
const FIGURES = Object.keys(say.figures) as (keyof typeof say.figures)[];
const EXPLAINED = Object.keys(say.meanings) as (keyof typeof say.meanings)[];
const GAITS = Object.keys(say.gaits) as UnitType["gait"][];

/**
 * Edits the unit types of a pack and shows their odds. While the pack has an error, its types
 * can still be edited, and the odds are those of the last valid ruleset.
 */
export function UnitEditor({ app, item, doc }: ItemPageProps & { doc: TextDocument }) {
  const { game } = app.workers.value;
  const { pack } = item.work;
  const loadRules = async (pack: Pack) => {
    const below = await app.library.requiredPacksBelow(item.id);
    const packs = [...below, pack];
    const [own, under] = [
      await game("ruleset", { packs }),
      await game("ruleset", { packs: below }),
    ];
    const form = await game("unit_form", { packs: own.error ? below : packs });
    const valid = !own.error && { packs, form, rules: own.rules };
    const { units } = await game("pack_unit_types", { pack, below });
    return { below, units, valid, base: { packs: below, form, rules: under.rules } };
  };
  const latest = useWorkerQuery(pack && (() => loadRules(pack)), [item.work.full_hash], app.fail);
  const lastValid = useRef(latest?.valid);
  lastValid.current = latest?.valid || lastValid.current;
  /** A name that was typed for the type `key` and refused, because another type has it. */
  const takenName = useSignal<{ key: string; name: string } | null>(null);
  const [chosen, drafts] = [useSignal<string | null>(null), useSignal(new Map<string, UnitType>())];
  const asking = useSignal(false);
  /**
   * The keys of the types that were added since this editor was opened. No map can use them yet.
   */
  const added = useRef(new Set<string>()).current;
  const error = errorOf(item.work);
  if (!pack || latest?.units === null) return <p class="bad">{say.faultElsewhere}</p>;
  if (!latest) return null;

  const { packs, form, rules } = lastValid.current || latest.base;
  const [{ below }, under] = [latest, latest.base.rules];
  setPackIcons(rules.icons);
  const own = Object.keys(pack.changes.units ?? {});
  const types = new Map([...Object.entries({ ...rules.units, ...latest.units }), ...drafts.value]);
  const key = [chosen.value, faultyTypeOf(error), own[0], rules.economy.default_build].find(
    (k) => k && types.has(k),
  );
  const unit = types.get(key ?? "");
  if (!key || !unit) return null;
  const store = (at: string, next: UnitType | null, from?: string) => {
    const changed = new Map(drafts.value);
    for (const gone of [at, from]) changed.delete(gone ?? "");
    drafts.value = next ? changed.set(at, next) : changed;
    chosen.value = next || under.units[at] ? at : rules.economy.default_build;
    const edit = (which: string, to: UnitType | null) =>
      ({ kind: "unit", change: { below, key: which, unit: to } }) as const;
    doc.edit(...(from ? [edit(from, null)] : []), edit(at, next));
  };
  const isTaken = (name: string, except?: string) =>
    [...types].some(
      ([at, type]) => at !== except && type.name.toLowerCase() === name.toLowerCase(),
    );
  const add = () => {
    let name = say.copyOf(unit.name);
    for (let count = 2; isTaken(name); count++) name = say.copyOf(unit.name, count);
    added.add(keyFor(name, types));
    store(keyFor(name, types), { ...unit, name });
  };
  // A type that has just been added takes its key from the first name that it is given.
  const rename = (name: string) => {
    takenName.value = isTaken(name, key) ? { key, name } : null;
    if (takenName.value) return;
    const fresh = added.delete(key);
    store(fresh ? keyFor(name, types) : key, { ...unit, name }, fresh ? key : undefined);
  };
  return (
    <div class="unit-editor">
      <div class="form">
        <div class="buttons">
          <Select
            label={say.type}
            options={[...types].map(([value, { name }]) => ({
              value,
              name: own.includes(value) ? say.marked(name) : name,
            }))}
            value={key}
            onChange={(value) => {
              chosen.value = value;
              takenName.value = null;
            }}
          />
          <Button label={say.add} creates about={say.addAbout} icon="plus" onClick={add} />
          {own.includes(key) && (
            <Button
              label={under.units[key] ? say.revert : say.remove}
              look="quiet"
              onClick={() => {
                asking.value = true;
              }}
            />
          )}
          {asking.value && (
            <ConfirmDeleteDialog
              app={app}
              {...(under.units[key] ? say.reverting(unit.name) : say.removing(unit.name))}
              maps={() => mapsUsing(app.library, item, key)}
              onAnswer={(confirmed) => {
                asking.value = false;
                if (confirmed) store(key, null);
              }}
            />
          )}
        </div>
        <div class="buttons">
          <UnitBadge icon={unit.icon} owner={0} />
          <NameField label={say.name} value={unit.name} onChange={rename} />
        </div>
        {takenName.value?.key === key && (
          <p class="message-box bad" role="alert">
            {say.nameTaken(takenName.value.name, unit.name)}
          </p>
        )}
        {error && (
          <p class="message-box bad" role="alert">
            {words.workshop.fault({ ...error, line: null })}
          </p>
        )}
        <UnitFields
          unit={unit}
          form={form}
          change={(changes) => store(key, { ...unit, ...changes })}
        />
      </div>
      <UnitCombatOddsTable
        app={app}
        packs={packs}
        rules={rules}
        type={key}
        stale={error !== null}
      />
    </div>
  );
}

/** Returns the key of the unit type that a fault is in, if it is in one. */
export const faultyTypeOf = (fault: Fault | null) =>
  /^units\.([^.]+)/.exec(fault?.place ?? "")?.[1];

function keyFor(name: string, taken: ReadonlyMap<string, unknown>): string {
  const letters = name.toLowerCase().replace(/[^a-z\d]+/g, "_");
  const stem = letters.replace(/^[^a-z]+|_$/g, "").slice(0, 30) || "unit";
  const isFree = (key: string) => !taken.has(key) && key !== "industry";
  let key = stem;
  for (let count = 2; !isFree(key); count++) key = `${stem}_${count}`;
  return key;
}

interface UnitFieldsProps {
  unit: UnitType;
  form: UnitForm;
  change(changes: Partial<UnitType>): void;
}

function UnitFields({ unit, form: { limits, abilities, icons }, change }: UnitFieldsProps) {
  const able = (ability: UnitType["abilities"][number], on: boolean) => {
    const others = unit.abilities.filter((each) => each !== ability);
    change({ abilities: on ? [...others, ability] : others });
  };
  return (
    <>
      <div class="figures">
        {FIGURES.map((figure) => (
          <NumberField
            key={figure}
            label={say.figures[figure]}
            value={unit[figure]}
            range={[limits[figure]?.lowest ?? 0, limits[figure]?.highest ?? 0]}
            onChange={(value) => change({ [figure]: value })}
          />
        ))}
      </div>
      <RadioGroup
        label={say.gait}
        options={GAITS.map((value) => ({ value, name: say.gaits[value] }))}
        value={unit.gait}
        onChange={(gait) => change({ gait })}
      />
      <fieldset class="switches">
        <legend>{say.abilitiesTitle}</legend>
        {abilities.map((ability) => (
          <span key={ability} data-about={say.abilities[ability][1]}>
            <Checkbox
              label={say.abilities[ability][0]}
              value={unit.abilities.includes(ability)}
              onChange={(on) => able(ability, on)}
            />
          </span>
        ))}
      </fieldset>
      <details class="glossary">
        <summary>{say.glossary}</summary>
        {[
          ...EXPLAINED.map((each) => [say.figures[each], say.meanings[each]]),
          ...Object.values(say.abilities),
        ].map(([name, meaning]) => (
          <p key={name} class="note">
            <b>{name}</b>: {meaning}
          </p>
        ))}
      </details>
      <Checkbox
        label={say.buildable}
        value={unit.buildable}
        onChange={(buildable) => change({ buildable })}
      />
      <TextField
        label={say.purpose}
        value={unit.purpose}
        maxLength={limits.purpose?.highest}
        onInput={(purpose) => change({ purpose })}
      />
      <fieldset class="switches icons">
        <legend>{say.icon}</legend>
        {icons.map((icon) => (
          <Button
            key={icon}
            label={say.iconName(icon)}
            look="bare"
            pressed={icon === unit.icon}
            onClick={() => change({ icon })}
          >
            <Glyph icon={icon} />
          </Button>
        ))}
      </fieldset>
    </>
  );
}
