import type { HexProposal } from "../../input/hex_proposal.ts";
import type { ProposedAttack } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { useGame } from "./game_context.ts";

const { sustained: say } = words.preview;

interface Props {
  proposal: HexProposal;
  /** Whether the proposed attack may well fail in its first turn. */
  doubtful: boolean;
}

/** Says how an attack would end, if it is doubtful or other units have the same target. */
export function SustainedAttackNote({ proposal, doubtful }: Props) {
  const { app, session } = useGame();
  const attack = { orders: proposal.orders, target: proposal.tile } as ProposedAttack;
  const answer = useWorkerQuery(
    async () => ({ proposal, ...(await session.workers.game("attack_outlook", attack)) }),
    [proposal],
    app.fail,
  );
  const outlook = answer?.proposal.tile === proposal.tile ? answer.sustained : null;
  if (!outlook || (outlook.others === 0 && (!doubtful || outlook.turns === 1))) return null;
  const { ending, turns, loss, others } = outlook;
  return (
    <p class={ending === "held" ? "warn" : "good"}>
      <b>
        {others > 0 ? say.withOthers(others) : say.keptUp}{" "}
        {ending === "held" ? say.fails(turns) : say.wins(say.endings[ending], turns, loss)}
      </b>
    </p>
  );
}
