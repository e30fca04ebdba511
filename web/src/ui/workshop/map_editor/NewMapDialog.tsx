import { useSignal } from "@preact/signals";
import type { AppState } from "../../../app/app_state.ts";
import { defaultForm, setupOf } from "../../../app/new_game_form.ts";
import { boundsOf, centreOf, middleOf } from "../../../map/geometry.ts";
import { OCEAN, PLAINS } from "../../../map/ground/terrain_bit_flags.ts";
import type { EditableMap, Setup } from "../../../protocol.ts";
import { words } from "../../../words/all_ui_text.ts";
import { paintTerrain, sizeOf, withFixtures } from "../../../workshop/map_editor/brushes.ts";
import { sideFor } from "../../../workshop/map_editor/object_placement.ts";
import { tierName } from "../../setup/setup_text.ts";
import { useWorkerQuery } from "../../use_worker_query.ts";
import { Button } from "../../widgets/Button.tsx";
import { Dialog } from "../../widgets/Dialog.tsx";
import { RadioGroup } from "../../widgets/form_fields.tsx";
import { backToLibrary, openEditor } from "../navigation.ts";
import { MAX_MAP_SIDE } from "./MapSettings.tsx";

const { mapEditor: say, setup } = words;
const STARTS = Object.keys(say.starts) as (keyof typeof say.starts)[];
const GENERATORS = Object.keys(setup.generators) as Setup["generator"][];
/** The share of the map's width and height that the starting island covers. */
const ISLAND = 0.72;

export function NewMapDialog({ app }: { app: AppState }) {
  const [{ library }, { game }] = [app, app.workers.value];
  const packs = library.packs.value;
  const rules = useWorkerQuery(() => game("ruleset", { packs }), [packs], app.fail)?.rules;
  const sizes = useWorkerQuery(() => game("map_sizes", { packs }), [packs], app.fail)?.sizes;
  const terms = useSignal({ ...defaultForm(), start: "island" as (typeof STARTS)[number] });
  const [busy, refusal] = [useSignal(false), useSignal<string | null>(null)];
  const { start, tier, generator } = terms.value;
  const change = (changes: Partial<typeof terms.value>) => {
    terms.value = { ...terms.value, ...changes };
  };
  const tiers = rules?.maps.tiers ?? {};
  const size = tiers[tier];
  const begin = async () => {
    if (!(await library.loadTomlEditing())) {
      refusal.value = words.workshop.editorUnloaded;
      return;
    }
    const { scenario, error } = await game("generate_drawn_map", {
      ...(setupOf(terms.value) as Setup),
      packs,
    });
    refusal.value = error;
    if (!scenario) return;
    const made = await game("open_map", {
      ...scenario,
      name: library.unusedName(words.workshop.untitled.map, " "),
      sides: scenario.sides.map((_, seat) => sideFor(seat)),
    });
    const editable = start === "made" ? made : cleared(made, start === "island");
    const { text } = await game("change_map", { editable, text: "", mission: null });
    await openEditor(app, await library.create(`${editable.scenario.name}.toml`, text));
  };
  const go = () => {
    busy.value = true;
    begin()
      .catch(app.fail)
      .finally(() => {
        busy.value = false;
      });
  };
  return (
    <Dialog title={words.workshop.make.map} onClose={backToLibrary}>
      <div class="form">
        <RadioGroup
          label={say.from}
          options={STARTS.map((value) => ({ value, name: say.starts[value] }))}
          value={start}
          onChange={(value) => change({ start: value })}
        />
        <RadioGroup
          label={setup.tier}
          options={(sizes ?? [])
            .map((each) => each.tier)
            .filter(
              (key) => Math.max(tiers[key]?.width ?? 0, tiers[key]?.height ?? 0) <= MAX_MAP_SIDE,
            )
            .map((value) => ({ value, name: tierName(value) }))}
          value={tier}
          note={size && say.extent(size.width, size.height)}
          onChange={(value) => change({ tier: value })}
        />
        {start === "made" && (
          <RadioGroup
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

/** Returns the map with only Ocean on it, and with `island` an oval of Plains too. */
function cleared(editable: EditableMap, island: boolean): EditableMap {
  const [extent, none] = [sizeOf(editable), { cities: [], regions: [], landmarks: [] }];
  const middle = middleOf(boundsOf(extent));
  const sea = {
    ...editable,
    ground: editable.ground.map(() => OCEAN),
    zones: editable.zones.map(() => 0),
  };
  const land = [...editable.ground.keys()].filter((tile) => {
    const { x, y } = centreOf(extent, tile);
    return island && Math.hypot(x / middle.x - 1, y / middle.y - 1) < ISLAND;
  });
  return paintTerrain(withFixtures(sea, none), land, PLAINS);
}
