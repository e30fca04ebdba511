import type { HexProposal } from "../../input/hex_proposal.ts";
import type { View } from "../../protocol.ts";
import { partiesText } from "../../view/dispatch/fight_text.ts";
import { missedDeadline } from "../../view/missed_deadline.ts";
import { unitListText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "./game_context.ts";

const { orderRisks: say } = words;

/** Says that something which takes `turns`, counting this one, would miss a deadline at a hex. */
export function latenessText(view: View, tile: number, turns: number, gathers: boolean): string {
  const turn = view.turn + turns - 1;
  const missed = missedDeadline(view, tile, turn);
  const text = gathers ? say.lateTogether : say.late;
  if (!missed) return "";
  const { name, role } = missed.objective;
  return text(turn, missed.last, say.objective(name, role === "medal"));
}

/** Warns of a deadline that an order would miss, of Flak, and of troops left on the shore. */
export function OrderRisks({ proposal, gathers }: { proposal: HexProposal; gathers: boolean }) {
  const view = useGame().session.view.value;
  const { tile, plans, gathering, flak, yet_to_board, berths_short, caught_ashore } = proposal;
  const soonest = Math.min(...plans.map(({ stops }) => Math.max(1, stops.length)));
  const guns = flak.flatMap((id) => view.knowledge.contacts[id] ?? []);
  const named = (ids: readonly number[]) =>
    unitListText(
      view,
      ids.flatMap((id) => view.forces.units[id] ?? []),
    );
  const risks = [
    (plans.length > 0 && latenessText(view, tile, soonest, false)) ||
      (gathers && gathering && latenessText(view, tile, gathering.turns, true)),
    guns.length > 0 && say.flak(partiesText(view, guns)),
    yet_to_board.length > 0 && say.yetToBoard(named(yet_to_board)),
    caught_ashore.length > 0 && say.caughtAshore(named(caught_ashore)),
    berths_short > 0 && say.berthsShort(berths_short),
  ].filter(Boolean);
  return risks.length > 0 ? <p class="bad">{risks.join(" ")}</p> : null;
}
