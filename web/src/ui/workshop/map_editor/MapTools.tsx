import { TERRAIN_NAMES } from "../../../map/ground/terrain_bit_flags.ts";
import { words } from "../../../words/all_ui_text.ts";
import {
  type MapEditorModel,
  type MapTool,
  SIZED_TOOLS,
  TOOLS,
  type ToolSettings,
} from "../../../workshop/map_editor/editor_state.ts";
import { INSTALLATIONS } from "../../../workshop/map_editor/object_placement.ts";
import { Button } from "../../widgets/Button.tsx";
import { RadioGroup, Select } from "../../widgets/form_fields.tsx";
import type { IconName } from "../../widgets/Icon.tsx";
import { EditHexPanel, GroupSelect, LANDMARKS } from "./EditHexPanel.tsx";

const { mapEditor: say } = words;

const ICONS: Record<MapTool, IconName> = {
  hand: "centre",
  terrain: "brush",
  river: "river",
  works: "road",
  city: "city",
  region: "regions",
  landmark: "flag",
  unit: "clash",
  erase: "remove",
};

/**
 * The map editor's tool buttons, the current tool's options, and the panel for the selected hex.
 */
export function MapTools({ mapEditor }: { mapEditor: MapEditorModel }) {
  const [toolSettings, tile] = [mapEditor.toolSettings.value, mapEditor.focus.value];
  return (
    <>
      <div class="tools">
        {TOOLS.map((tool) => (
          <Button
            key={tool}
            label={say.tools[tool][0]}
            icon={ICONS[tool]}
            look="tile"
            pressed={tool === toolSettings.tool}
            onClick={() => mapEditor.setTool({ tool })}
          />
        ))}
      </div>
      <p class="note">{say.tools[toolSettings.tool][1]}</p>
      <ToolOptions mapEditor={mapEditor} toolSettings={toolSettings} />
      {SIZED_TOOLS.includes(toolSettings.tool) && (
        <RadioGroup
          label={say.brush}
          options={say.brushes.map((name, value) => ({ value, name }))}
          value={toolSettings.radius}
          onChange={(radius) => mapEditor.setTool({ radius })}
        />
      )}
      {tile !== null && (!mapEditor.dragDraws.value || toolSettings.tool === "river") && (
        <EditHexPanel key={tile} mapEditor={mapEditor} tile={tile} />
      )}
    </>
  );
}

function ToolOptions({
  mapEditor,
  toolSettings,
}: {
  mapEditor: MapEditorModel;
  toolSettings: ToolSettings;
}) {
  const [{ land }, editable] = [mapEditor.rules, mapEditor.editable.value];
  const { regions } = editable.fixtures;
  switch (toolSettings.tool) {
    case "terrain":
      return (
        <RadioGroup
          label={say.terrain}
          options={TERRAIN_NAMES.map((key, value) => ({ value, name: land.terrain[key].name }))}
          value={toolSettings.terrain}
          onChange={(terrain) => mapEditor.setTool({ terrain })}
        />
      );
    case "works":
      return (
        <RadioGroup
          label={say.build}
          options={(Object.keys(INSTALLATIONS) as ToolSettings["works"][]).map((value) => ({
            value,
            name: land.installations[value].name,
          }))}
          value={toolSettings.works}
          onChange={(works) => mapEditor.setTool({ works })}
        />
      );
    case "region":
      return regions.length < 2 ? (
        <p class="note">{say.noRegions}</p>
      ) : (
        <Select
          label={say.region}
          options={regions.map(({ name }, value) => ({ value, name }))}
          value={toolSettings.zone}
          onChange={(zone) => mapEditor.setTool({ zone })}
        />
      );
    case "landmark":
      return (
        <RadioGroup
          label={say.landmark}
          options={LANDMARKS.map((value) => ({ value, name: say.landmarks[value] }))}
          value={toolSettings.landmark}
          onChange={(landmark) => mapEditor.setTool({ landmark })}
        />
      );
    case "unit":
      return (
        <div class="pair">
          <Select
            label={say.type}
            options={Object.entries(mapEditor.unitTypes.value).map(([value, { name }]) => ({
              value,
              name,
            }))}
            value={toolSettings.type}
            onChange={(type) => mapEditor.setTool({ type })}
          />
          <Select<number | null>
            label={say.owner}
            options={[
              ...editable.scenario.sides.map(({ name }, value) => ({ value, name })),
              { value: null, name: say.neutral },
            ]}
            value={toolSettings.seat}
            onChange={(seat) => mapEditor.setTool({ seat })}
          />
          <GroupSelect
            mapEditor={mapEditor}
            value={toolSettings.group}
            onChange={(group) => mapEditor.setTool({ group })}
          />
        </div>
      );
    default:
      return null;
  }
}
