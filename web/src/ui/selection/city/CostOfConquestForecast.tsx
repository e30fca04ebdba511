/**
 * The Cost of Conquest: what a city would give and cost if captured. Each estimate states its
 * assumption.
 */

import type { ComponentChildren } from "preact";
import type { Tile } from "../../../map/scene_types.ts";
import { words } from "../../../words/all_ui_text.ts";
import { multiplier, signed } from "../../../words/number_format.ts";
import { useGame } from "../../game/game_context.ts";
import { useWorkerQuery } from "../../use_worker_query.ts";
import { GameTerm, ValueRow } from "../../widgets/term_tooltips.tsx";

const { conquest: say } = words;

function useConquest(tile: Tile) {
  const { session } = useGame();
  const ask = async () => ({
    tile,
    ...(await session.workers.game("cost_of_conquest", { city: tile })),
  });
  const answer = useWorkerQuery(ask, [session.view.value, tile], session.fail);
  return answer?.tile === tile ? answer.lines : null;
}

export function ConquestSummary({ tile }: { tile: Tile }) {
  const lines = useConquest(tile);
  return (
    lines && (
      <p class="note fine">{say.brief(lines.works.total, lines.unrest.total, lines.garrison)}</p>
    )
  );
}

export function CostOfConquestForecast({ tile }: { tile: Tile }) {
  const { rules, forces } = useGame().session.view.value;
  const lines = useConquest(tile);
  if (!lines) return null;
  const { garrison, cadre_price: cadre } = lines;
  const { foot_points, garrison_ends_at } = rules.occupation;
  const guards = Math.ceil(garrison / Math.max(1, foot_points));
  return (
    <section class="conquest" aria-label={say.title}>
      <ValueRow name={<GameTerm name="walls" figure={lines.walls} />}>
        {multiplier(lines.walls.total)}
      </ValueRow>
      <h3>
        {say.title} <small>{say.age(lines.age)}</small>
      </h3>
      <CostRow name={say.yield} note={say.yieldIf(lines.integration)}>
        {say.yieldIs(lines.works.total)}
      </CostRow>
      <CostRow name={say.unrest} note={forces.claims.includes(tile) && say.claimed}>
        {lines.unrest.total}
      </CostRow>
      <CostRow
        name={say.garrison}
        note={garrison > 0 && say.garrisonIf(guards, rules.economy.settled_at, garrison_ends_at)}
      >
        {say.garrisonIs(garrison)}
      </CostRow>
      <CostRow
        name={say.integrationTime}
        note={lines.turns !== 0 && say.integrationTimeIf(rules.supply.states[lines.supply].name)}
      >
        {say.integrationTimeIs(lines.turns)}
      </CostRow>
      {cadre && <CostRow name={say.cadre}>{words.city.price(cadre.works, cadre.manpower)}</CostRow>}
      {rules.economy.uses_manpower && (
        <CostRow name={say.levy} note={say.levyIf(lines.first_levy)}>
          {say.levyIs(lines.levy)}
        </CostRow>
      )}
      <CostRow name={<GameTerm name="damage" />} note={say.damageIf}>
        {signed(lines.damage)}
      </CostRow>
    </section>
  );
}

function CostRow(props: {
  name: ComponentChildren;
  note?: string | false;
  children: ComponentChildren;
}) {
  return (
    <div class="line">
      <ValueRow name={props.name}>{props.children}</ValueRow>
      {props.note && <p class="note">{props.note}</p>}
    </div>
  );
}
