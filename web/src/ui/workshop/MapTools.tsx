import { WASHES } from "../../map/ground/codes.ts";
import { words } from "../../words/words.ts";
import { INSTALLATIONS } from "../../workshop/placing.ts";
import { type Kit, SIZED, type Studio, TOOLS, type Tool } from "../../workshop/studio.ts";
import { Button } from "../kit/Button.tsx";
import { Choice, Select } from "../kit/fields.tsx";
import type { IconName } from "../kit/Icon.tsx";
import { HexPanel, LANDMARKS } from "./HexPanel.tsx";

const { editor: say } = words;

const ICONS: Record<Tool, IconName> = {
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

/** The editor's tools, the settings of the one in hand, and what is on the selected hex. */
export function MapTools({ studio }: { studio: Studio }) {
  const [kit, tile] = [studio.kit.value, studio.focus.value];
  return (
    <>
      <div class="tools">
        {TOOLS.map((tool) => (
          <Button
            key={tool}
            label={say.tools[tool][0]}
            icon={ICONS[tool]}
            look="tile"
            pressed={tool === kit.tool}
            onClick={() => studio.take({ tool })}
          />
        ))}
      </div>
      <p class="note">{say.tools[kit.tool][1]}</p>
      <Settings studio={studio} kit={kit} />
      {SIZED.includes(kit.tool) && (
        <Choice
          label={say.brush}
          options={say.brushes.map((name, value) => ({ value, name }))}
          value={kit.radius}
          onChange={(radius) => studio.take({ radius })}
        />
      )}
      {tile !== null && (!studio.draws.value || kit.tool === "river") && (
        <HexPanel key={tile} studio={studio} tile={tile} />
      )}
    </>
  );
}

function Settings({ studio, kit }: { studio: Studio; kit: Kit }) {
  const [{ land, units }, easel] = [studio.rules, studio.easel.value];
  const { regions } = easel.fixtures;
  switch (kit.tool) {
    case "terrain":
      return (
        <Choice
          label={say.terrain}
          options={WASHES.map((key, value) => ({ value, name: land.terrain[key].name }))}
          value={kit.terrain}
          onChange={(terrain) => studio.take({ terrain })}
        />
      );
    case "works":
      return (
        <Choice
          label={say.build}
          options={(Object.keys(INSTALLATIONS) as Kit["works"][]).map((value) => ({
            value,
            name: land.installations[value].name,
          }))}
          value={kit.works}
          onChange={(works) => studio.take({ works })}
        />
      );
    case "region":
      return regions.length < 2 ? (
        <p class="note">{say.noRegions}</p>
      ) : (
        <Select
          label={say.region}
          options={regions.map(({ name }, value) => ({ value, name }))}
          value={kit.zone}
          onChange={(zone) => studio.take({ zone })}
        />
      );
    case "landmark":
      return (
        <Choice
          label={say.landmark}
          options={LANDMARKS.map((value) => ({ value, name: say.landmarks[value] }))}
          value={kit.landmark}
          onChange={(landmark) => studio.take({ landmark })}
        />
      );
    case "unit":
      return (
        <div class="pair">
          <Select
            label={say.type}
            options={Object.entries(units).map(([value, { name }]) => ({ value, name }))}
            value={kit.type}
            onChange={(type) => studio.take({ type })}
          />
          <Select<number | null>
            label={say.owner}
            options={[
              ...easel.scenario.sides.map(({ name }, value) => ({ value, name })),
              { value: null, name: say.neutral },
            ]}
            value={kit.seat}
            onChange={(seat) => studio.take({ seat })}
          />
        </div>
      );
    default:
      return null;
  }
}
