import { useSignal } from "@preact/signals";
import { bySize, freshDraft, setupOf } from "../../game/draft.ts";
import type { Shell } from "../../game/shell.ts";
import { boundsOf, centreOf, middleOf } from "../../map/geometry.ts";
import { OCEAN, PLAINS } from "../../map/ground/codes.ts";
import type { Easel, Setup } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { extentOf, painted, redrawn } from "../../workshop/brushes.ts";
import { sideFor } from "../../workshop/placing.ts";
import { useAnswer } from "../answers.ts";
import { tierName } from "../front/Lands.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Choice } from "../kit/fields.tsx";
import { edit, leaveBench } from "./bench.ts";
import { LONGEST_SIDE } from "./MapTerms.tsx";

const { editor: say, setup } = words;
const STARTS = Object.keys(say.starts) as (keyof typeof say.starts)[];
const GENERATORS = Object.keys(setup.generators) as Setup["generator"][];
/** How much of a map's width and height its bare island takes. */
const ISLAND = 0.72;

export function NewMap({ shell }: { shell: Shell }) {
  const [{ library }, { game }] = [shell, shell.workers.value];
  const packs = library.packs.value;
  const rules = useAnswer(() => game("ruleset", { packs }), [packs], shell.fail)?.rules;
  const terms = useSignal({ ...freshDraft(), start: "island" as (typeof STARTS)[number] });
  const [busy, refusal] = [useSignal(false), useSignal<string | null>(null)];
  const { start, tier, generator } = terms.value;
  const change = (changes: Partial<typeof terms.value>) => {
    terms.value = { ...terms.value, ...changes };
  };
  const tiers = rules?.maps.tiers ?? {};
  const size = tiers[tier];
  const begin = async () => {
    const { scenario, error } = await game("trace", { ...(setupOf(terms.value) as Setup), packs });
    refusal.value = error;
    if (!scenario) return;
    const made = await game("easel", {
      ...scenario,
      name: library.unusedName(words.workshop.untitled.map, " "),
      sides: scenario.sides.map((_, seat) => sideFor(seat)),
    });
    const easel = start === "made" ? made : cleared(made, start === "island");
    const { text } = await game("proof", { easel, packs });
    await edit(shell, await library.create(`${easel.scenario.name}.toml`, text));
  };
  const go = () => {
    busy.value = true;
    begin()
      .catch(shell.fail)
      .finally(() => {
        busy.value = false;
      });
  };
  return (
    <Dialog title={words.workshop.make.map} onClose={leaveBench}>
      <div class="form">
        <Choice
          label={say.from}
          options={STARTS.map((value) => ({ value, name: say.starts[value] }))}
          value={start}
          onChange={(value) => change({ start: value })}
        />
        <Choice
          label={setup.tier}
          options={bySize(tiers)
            .filter(
              (key) => Math.max(tiers[key]?.width ?? 0, tiers[key]?.height ?? 0) <= LONGEST_SIDE,
            )
            .map((value) => ({ value, name: tierName(value) }))}
          value={tier}
          note={size && say.extent(size.width, size.height)}
          onChange={(value) => change({ tier: value })}
        />
        {start === "made" && (
          <Choice
            label={setup.generator}
            options={GENERATORS.map((value) => ({ value, name: setup.generators[value] }))}
            value={generator}
            onChange={(value) => change({ generator: value })}
          />
        )}
        {refusal.value && <p class="bad">{refusal.value}</p>}
        <Button label={say.begin} look="primary" disabled={!rules || busy.value} onClick={go} />
      </div>
    </Dialog>
  );
}

/** With nothing on it but Ocean, and perhaps an oval of Plains. */
function cleared(easel: Easel, island: boolean): Easel {
  const [extent, none] = [extentOf(easel), { cities: [], regions: [], landmarks: [] }];
  const middle = middleOf(boundsOf(extent));
  const sea = { ...easel, ground: easel.ground.map(() => OCEAN), zones: easel.zones.map(() => 0) };
  const land = [...easel.ground.keys()].filter((tile) => {
    const { x, y } = centreOf(extent, tile);
    return island && Math.hypot(x / middle.x - 1, y / middle.y - 1) < ISLAND;
  });
  return painted(redrawn(sea, none), land, PLAINS);
}
