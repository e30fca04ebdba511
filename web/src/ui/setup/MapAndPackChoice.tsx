/** The setup controls that can offer files from the workshop: the packs and the map. */

import type { AppState } from "../../app/app_state.ts";
import type { NewGameForm } from "../../app/new_game_form.ts";
import type { MapSize, Setup, Tier } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { errorOf } from "../../workshop/installed_mod_library.ts";
import { Checkbox, RadioGroup } from "../widgets/form_fields.tsx";
import { tierName } from "./setup_text.ts";

const { setup: say, workshop } = words;
const GENERATORS = Object.keys(say.generators) as Setup["generator"][];

export function PackChoice({ app: { library, fail } }: { app: AppState }) {
  const packs = library.items.value.filter(({ work }) => work.pack && !errorOf(work));
  const told = library.message.value;
  const broken = library.broken.value;
  if (packs.length + broken.length === 0) return null;
  return (
    <fieldset class="switches">
      <legend>{workshop.packs}</legend>
      {packs.map(({ id, work, enabledAt }) => (
        <Checkbox
          key={id}
          label={work.name}
          value={enabledAt !== null}
          onChange={(on) => library.enable(id, on).catch(fail)}
        />
      ))}
      {broken.length > 0 && <p class="warn">{workshop.leftOut(broken)}</p>}
      {told?.bad && (
        <p class="bad" role="alert">
          {told.text}
        </p>
      )}
    </fieldset>
  );
}

interface Props {
  app: AppState;
  draft: NewGameForm;
  /** Empty until Python has loaded. */
  sizes: readonly MapSize[];
  /** The chosen size's figures. */
  tier: Tier | undefined;
  change(changes: Partial<NewGameForm>): void;
}

export function MapChoice({ app: { library }, draft, sizes, tier, change }: Props) {
  const [own, chosen] = [library.enabled("map", "generator"), library.find(draft.land)?.work];
  const names = sizes.length > 0 ? sizes.map((size) => size.tier) : Object.keys(say.tiers);
  const pick = (land: string) =>
    change({ land, tracks: library.find(land)?.work.scenario?.tracks ?? null });
  return (
    <>
      {!chosen?.scenario && (
        <RadioGroup
          label={say.tier}
          options={names.map((value) => ({
            value,
            name: tierName(value),
          }))}
          value={draft.tier}
          note={tier && say.tierAbout(tier.width, tier.height, tier.cities)}
          disabled={sizes.length === 0}
          onChange={(value) => change({ tier: value })}
        />
      )}
      <RadioGroup
        label={say.generator}
        options={GENERATORS.map((value) => ({ value, name: say.generators[value] }))}
        value={chosen ? null : draft.generator}
        note={chosen ? undefined : say.generatorAbout[draft.generator]}
        onChange={(generator) => change({ generator, land: null, ...(chosen && { tracks: null }) })}
      />
      {own.length > 0 && (
        <RadioGroup
          label={workshop.ownMap}
          options={own.map(({ id, work }) => ({ value: id, name: work.name }))}
          value={draft.land}
          note={chosen?.about}
          onChange={pick}
        />
      )}
    </>
  );
}
