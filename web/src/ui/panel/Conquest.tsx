/** The Cost of Conquest. Each line that is not exact says what it assumed. */

import type { ComponentChildren } from "preact";
import type { Tile } from "../../map/scene.ts";
import { signed, times } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { usePlay } from "../game/play.ts";
import { Row, Term } from "../kit/explain.tsx";

const { conquest: say } = words;

function useConquest(tile: Tile) {
  const { campaign } = usePlay();
  const ask = async () => ({ tile, ...(await campaign.workers.game("conquest", { city: tile })) });
  const answer = useAnswer(ask, [campaign.view.value, tile], campaign.fail);
  return answer?.tile === tile ? answer.lines : null;
}

export function ConquestInBrief({ tile }: { tile: Tile }) {
  const lines = useConquest(tile);
  return (
    lines && <p class="note">{say.brief(lines.works.total, lines.unrest.total, lines.garrison)}</p>
  );
}

export function CostOfConquest({ tile }: { tile: Tile }) {
  const { rules, forces } = usePlay().campaign.view.value;
  const lines = useConquest(tile);
  if (!lines) return null;
  const { garrison, cadre_price: cadre } = lines;
  const { foot_points, garrison_ends_at } = rules.occupation;
  const guards = Math.ceil(garrison / Math.max(1, foot_points));
  return (
    <section class="conquest" aria-label={say.title}>
      <Row name={<Term name="walls" figure={lines.walls} />}>{times(lines.walls.total)}</Row>
      <h3>
        {say.title} <small>{say.age(lines.age)}</small>
      </h3>
      <Line name={say.yield} note={say.yieldIf(lines.integration)}>
        {say.yieldIs(lines.works.total)}
      </Line>
      <Line name={say.unrest} note={forces.claims.includes(tile) && say.claimed}>
        {lines.unrest.total}
      </Line>
      <Line
        name={say.garrison}
        note={garrison > 0 && say.garrisonIf(guards, rules.economy.settled_at, garrison_ends_at)}
      >
        {say.garrisonIs(garrison)}
      </Line>
      <Line
        name={say.digest}
        note={lines.turns !== 0 && say.digestIf(rules.supply.states[lines.supply].name)}
      >
        {say.digestIs(lines.turns)}
      </Line>
      {cadre && <Line name={say.cadre}>{words.city.price(cadre.works, cadre.manpower)}</Line>}
      {rules.economy.uses_manpower && (
        <Line name={say.levy} note={say.levyIf(lines.first_levy)}>
          {say.levyIs(lines.levy)}
        </Line>
      )}
      <Line name={<Term name="damage" />} note={say.damageIf}>
        {signed(lines.damage)}
      </Line>
    </section>
  );
}

function Line(props: {
  name: ComponentChildren;
  note?: string | false;
  children: ComponentChildren;
}) {
  return (
    <div class="line">
      <Row name={props.name}>{props.children}</Row>
      {props.note && <p class="note">{props.note}</p>}
    </div>
  );
}
