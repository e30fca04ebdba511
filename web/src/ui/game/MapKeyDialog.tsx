import { useMemo } from "preact/hooks";
import { mapKeyArea, mapKeyScenes, objectiveKeyScenes } from "../../scene/map_key_scenes.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, showDialog, showRules } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";
import { useGame } from "./game_context.ts";

const { mapKey: say } = words;

export function MapKeyButton({ look }: { look?: "bare" | "tile" }) {
  return (
    <Button label={say.title} icon="question" look={look} onClick={() => showDialog("mapKey")} />
  );
}

/** Explains the commonest marks. The map's own code draws each of them. */
export function MapKeyDialog() {
  const { seat, script } = useGame().session.view.value;
  const entries = useMemo(
    () =>
      Object.entries({
        ...(script?.objectives.length ? objectiveKeyScenes(seat) : {}),
        ...mapKeyScenes(seat, seat === 0 ? 1 : 0),
      }).map(([key, scene]) => {
        const texts = { ...words.objectives.mapKey, ...say.entries };
        const [name, meaning] = texts[key as keyof typeof texts];
        return { name, meaning, scene, area: mapKeyArea(scene) };
      }),
    [seat],
  );
  return (
    <Dialog title={say.title} size="wide" onClose={closeDialog}>
      <ul class="map-key">
        {entries.map(({ name, meaning, scene, area }) => (
          <li key={name}>
            <StaticMapPicture scene={scene} fit={area} />
            <p>
              <b>{name}</b> {meaning}
            </p>
          </li>
        ))}
      </ul>
      <Button
        label={say.more}
        icon="book"
        look="quiet"
        onClick={() => showRules({ page: "playing", anchor: "reading-the-map" })}
      />
    </Dialog>
  );
}
