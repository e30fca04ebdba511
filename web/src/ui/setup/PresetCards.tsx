import { useId } from "preact/hooks";
import {
  type NewGameForm,
  parseNumberField,
  presetChanges,
  presetOf,
} from "../../app/new_game_form.ts";
import {
  lengthOf,
  minutesOf,
  PRESET_NAMES,
  type PresetName,
  sampleMapOf,
} from "../../app/presets/presets.ts";
import type { Scene } from "../../map/scene_types.ts";
import { words } from "../../words/all_ui_text.ts";
import { Icon } from "../widgets/Icon.tsx";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";
import { sceneOfNewMap } from "./MapPreview.tsx";
import { rivalsText } from "./setup_text.ts";

const { newGame: say } = words;

interface Props {
  draft: NewGameForm;
  change(changes: Partial<NewGameForm>): void;
}

/** The presets as a radio group of cards, each with a map, a length and a rival. */
export function PresetCards({ draft, change }: Props) {
  const group = useId();
  return (
    <div
      class="preset-cards"
      role="radiogroup"
      aria-label={say.presets}
      style={{ "--half": Math.ceil(PRESET_NAMES.length / 2) }}
    >
      {PRESET_NAMES.map((preset) => (
        <PresetCard key={preset} preset={preset} group={group} draft={draft} change={change} />
      ))}
    </div>
  );
}

function PresetCard(props: Props & { preset: PresetName; group: string }) {
  const { preset, group, draft, change } = props;
  const [[name, about], details] = [say.preset[preset], useId()];
  const [changes, chosen] = [presetChanges(draft, preset), presetOf(draft) === preset];
  const { usual, lastTurn } = lengthOf(preset);
  const limit = parseNumberField(draft, "lastTurn") ?? lastTurn;
  const turns = usual === null || limit <= usual ? say.limit(limit) : say.length(usual);
  const minutes = limit === lastTurn && minutesOf(preset);
  return (
    <label class="choice-card preset-card">
      <input
        type="radio"
        name={group}
        aria-label={name}
        aria-describedby={details}
        checked={chosen}
        onChange={() => change(changes)}
      />
      <span class="picture">
        <StaticMapPicture scene={sampleSceneOf(preset)} fit="cover" />
        <span class="tick">
          <Icon name="check" />
        </span>
      </span>
      <b class="name">{name}</b>
      <span id={details} class="details">
        <small class="about">{about}</small>{" "}
        <span>
          <Icon name="clock" />
          {minutes ? say.minutes(minutes) : turns}
        </span>{" "}
        <span>
          <Icon name="clash" />
          {rivalsText(chosen ? draft : { ...draft, ...changes })}
        </span>
      </span>
    </label>
  );
}

const sampleScenes = new Map<PresetName, Scene>();

/** Returns a preset's sample map with its capitals and no names, for which a card has no room. */
function sampleSceneOf(preset: PresetName): Scene {
  let scene = sampleScenes.get(preset);
  if (!scene) {
    const whole = sceneOfNewMap(sampleMapOf(preset));
    const unnamed = <T,>(place: T) => ({ ...place, name: "" });
    scene = {
      ...whole,
      atlas: { ...whole.atlas, regions: whole.atlas.regions.map(unnamed), landmarks: [] },
      cities: whole.cities.filter(({ capital }) => capital).map(unnamed),
    };
    sampleScenes.set(preset, scene);
  }
  return scene;
}
