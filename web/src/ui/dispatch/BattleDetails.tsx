import type { BattleReport } from "../../protocol.ts";
import { battleLines, destroyedCount, destroyedText } from "../../view/battle_text.ts";
import type { JudgedBattle } from "../../view/dispatch/battle_verdict.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { BattleCard, SIDES, sideColour } from "./BattleCard.tsx";
import { NewsLines } from "./NewsList.tsx";
import { UnitCounters } from "./UnitCounters.tsx";
import type { Visit } from "./use_visit.ts";

const { battles: say } = words;

/** All that is known of one battle: its card, its course so far, and the last turn line by line. */
export function BattleDetails({ report, visit }: { report: JudgedBattle; visit: Visit }) {
  const view = useGame().session.view.value;
  const { recent, total } = report.battle;
  const lasting = recent.length > 1;
  return (
    <>
      <div class="battle-overview">
        <BattleCard report={report} named={false} />
      </div>
      {lasting && <LossesByTurn report={report} />}
      {lasting && SIDES.some((side) => total[side].destroyed.length > 0) && (
        <div class="news-topic">
          <h4>{say.destroyedInAll}</h4>
          <div class="battle-card">
            {SIDES.map((side) => (
              <span key={side} class="battle-side" data-side={side}>
                <small>
                  {say.lost(say.sides[side])} {destroyedCount(total[side]) || say.none}
                  <span class="sr-only"> {destroyedText(view, total[side])}</span>
                </small>
                <UnitCounters destroyed={total[side].destroyed} />
              </span>
            ))}
          </div>
        </div>
      )}
      <div class="news-topic">
        <h4>{say.lastTurn}</h4>
        <NewsLines lines={battleLines(view, report)} visit={visit} />
      </div>
    </>
  );
}

/** A pair of columns for each recent turn: the player's losses, and then the enemy's. */
function LossesByTurn({ report }: { report: BattleReport }) {
  const view = useGame().session.view.value;
  const { recent } = report.battle;
  const most = Math.max(1, ...recent.flatMap(({ own, enemy }) => [own, enemy]));
  return (
    <div class="news-topic">
      <h4>{say.byTurn}</h4>
      <ul class="losses-by-turn">
        {recent.map((each) => (
          <li key={each.turn}>
            <span class="sr-only">{say.turnLosses(each.turn, each.own, each.enemy)}</span>
            {SIDES.map((side) => (
              <span
                key={side}
                class="loss-column"
                aria-hidden="true"
                style={{ "--side": sideColour(view, report, side), "--share": each[side] / most }}
              >
                {each[side]}
              </span>
            ))}
            <small aria-hidden="true">{words.end.turn(each.turn)}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}
