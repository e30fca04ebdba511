import { operationName } from "../../game/reporting.ts";
import type { Operation, Staged } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Briefing } from "./Briefing.tsx";

const { staff: say } = words;

/** What the Staff would do in the player's place, to be adopted in part or whole. */
export function Advice() {
  const { campaign, chancery, map } = usePlay();
  const [view, counsel] = [campaign.view.value, chancery.counsel.answer.value];
  if (!counsel || counsel.report.turn !== view.turn) return <p class="note">{say.thinking}</p>;
  const { report, orders, by_operation } = counsel;
  const visit = ({ place }: Operation) => map.value?.centreOn(place);
  const offer = (some: readonly Staged[] = []) => ({
    disabled: some.length === 0 || !campaign.takesOrders.value,
    onClick: () => campaign.give(some),
  });
  const action = (operation: Operation, index: number) => {
    const label = say.adopt(operationName(view, operation));
    return <Button label={label} icon="check" look="bare" {...offer(by_operation[index])} />;
  };
  return (
    <>
      <Button label={say.adoptAll} about={say.adoptAllAbout} {...offer(orders)} />
      <Briefing view={view} report={report} visit={visit} action={action} />
      <p class="note">{say.about}</p>
    </>
  );
}
