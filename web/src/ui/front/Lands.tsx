/** The parts of a setup that the workshop adds to: its packs, and the land. */

import { bySize, type Draft } from "../../game/draft.ts";
import type { Shell } from "../../game/shell.ts";
import type { Setup, Tier } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { errorOf } from "../../workshop/library.ts";
import { Choice, Toggle } from "../kit/fields.tsx";

const { setup: say, workshop } = words;
const GENERATORS = Object.keys(say.generators) as Setup["generator"][];

/** A pack may add a tier that has no name of the game's. */
export const tierName = (key: string) =>
  Object.hasOwn(say.tiers, key) ? say.tiers[key as keyof typeof say.tiers] : key;

export function PackChoice({ shell: { library, fail } }: { shell: Shell }) {
  const packs = library.items.value.filter(({ work }) => work.pack && !errorOf(work));
  const told = library.told.value;
  const broken = library.broken.value;
  if (packs.length + broken.length === 0) return null;
  return (
    <fieldset class="switches">
      <legend>{workshop.packs}</legend>
      {packs.map(({ id, work, enabledAt }) => (
        <Toggle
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
  shell: Shell;
  draft: Draft;
  tiers: Readonly<Record<string, Tier>>;
  change(changes: Partial<Draft>): void;
}

export function LandChoice({ shell: { library }, draft, tiers, change }: Props) {
  const [own, chosen] = [library.enabled("map", "generator"), library.find(draft.land)?.work];
  const tier = tiers[draft.tier];
  const pick = (land: string) =>
    change({ land, tracks: library.find(land)?.work.scenario?.tracks ?? null });
  return (
    <>
      {!chosen?.scenario && (
        <Choice
          label={say.tier}
          options={(tier ? bySize(tiers) : Object.keys(say.tiers)).map((value) => ({
            value,
            name: tierName(value),
          }))}
          value={draft.tier}
          note={tier && say.tierAbout(tier.width, tier.height, tier.cities)}
          disabled={!tier}
          onChange={(value) => change({ tier: value })}
        />
      )}
      <Choice
        label={say.generator}
        options={GENERATORS.map((value) => ({ value, name: say.generators[value] }))}
        value={chosen ? null : draft.generator}
        note={chosen ? undefined : say.generatorAbout[draft.generator]}
        onChange={(generator) => change({ generator, land: null, ...(chosen && { tracks: null }) })}
      />
      {own.length > 0 && (
        <Choice
          label={workshop.ownLand}
          options={own.map(({ id, work }) => ({ value: id, name: work.name }))}
          value={draft.land}
          note={chosen?.about}
          onChange={pick}
        />
      )}
    </>
  );
}
