import { useSignal } from "@preact/signals";
import { capitalised, statusText, typeName, whereabouts } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import { isMobile } from "../../game/troops.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Glyph } from "../kit/badges.tsx";
import { distanceColumn, visit } from "./places.ts";
import { type Column, Table } from "./Table.tsx";

const { lists: say, terms } = words;

export function Units() {
  const play = usePlay();
  const [view, idle] = [play.campaign.view.value, play.hand.idle.value];
  const ticks = useSignal<readonly number[]>(play.hand.selected.peek().map(({ id }) => id));
  const units = Object.values(view.forces.units).filter((unit) => isMobile(view.rules, unit));
  const ticked = units.filter(({ id }) => ticks.value.includes(id));
  const doing = (unit: Unit) => statusText(view, unit, idle.includes(unit));
  const columns: Column<Unit>[] = [
    {
      name: say.columns.unit,
      value: ({ type }) => typeName(view, type),
      cell: ({ type }) => (
        <>
          <Glyph icon={iconOf(view.rules, type)} />
          {typeName(view, type)}
        </>
      ),
    },
    {
      name: say.columns.job,
      // Those that need orders sort first.
      value: (unit) => (idle.includes(unit) ? "" : doing(unit)),
      cell: doing,
      amiss: (unit) => idle.includes(unit),
    },
    { name: terms.strength.name, value: ({ strength }) => strength, minor: true },
    { name: terms.disorder.name, value: ({ disorder }) => disorder, minor: true },
    {
      name: terms.supply.name,
      value: ({ supply }) => view.rules.supply.states[supply].name,
      amiss: ({ supply }) => supply === "isolated",
      minor: true,
    },
    {
      name: say.columns.formation,
      value: ({ formation }) => view.forces.formations[formation ?? -1]?.name ?? "",
      minor: true,
    },
    {
      name: say.columns.place,
      value: ({ tile }) => capitalised(whereabouts(view, tile)),
      minor: true,
    },
    distanceColumn(play),
  ];
  return (
    <>
      <Table
        label={say.pages.units}
        rows={units}
        columns={columns}
        keyOf={({ id }) => id}
        visit={(unit) => visit(play, unit.tile, unit)}
        ticks={ticks}
      />
      <div class="buttons">
        <Button
          label={say.select}
          look="primary"
          disabled={ticked.length === 0}
          onClick={() => ticked[0] && visit(play, ticked[0].tile, ...ticked)}
        />
        <Button
          label={say.selectIdle}
          disabled={idle.length === 0}
          onClick={() => {
            ticks.value = idle.map(({ id }) => id);
          }}
        />
        <p class="note">{say.ticked(ticked.length)}</p>
      </div>
    </>
  );
}
