import { cityName, whereabouts } from "../../game/phrases.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Icon } from "../kit/Icon.tsx";
import { usePlay } from "./play.ts";

const { turn: say } = words;

export function TurnBar({ showResult }: { showResult(): void }) {
  const { campaign, hand } = usePlay();
  if (campaign.over.value) {
    return (
      <div class="turn-bar sheet">
        <Button label={say.result} look="primary" onClick={showResult} />
      </div>
    );
  }
  const idle = hand.idle.value.length;
  const closed = !campaign.takesOrders.value;
  return (
    <div class="turn-bar sheet">
      <Alerts />
      <div class="tools">
        <Button
          label={say.undo}
          icon="undo"
          look="bare"
          disabled={closed || campaign.view.value.staged.length === 0}
          onClick={() => campaign.undo()}
        />
        <Button
          label={say.redo}
          icon="redo"
          look="bare"
          disabled={closed || campaign.undone.value.length === 0}
          onClick={() => campaign.redo()}
        />
        <Button
          label={say.next}
          about={say.nextAbout}
          disabled={idle === 0}
          onClick={() => hand.next()}
        >
          <span class="count">{idle}</span>
        </Button>
        <Button
          label={say.allIdle}
          about={say.allIdleAbout}
          disabled={idle === 0}
          onClick={() => hand.selectIdle()}
        />
      </div>
      <Button
        label={say.end}
        look={idle === 0 ? "primary" : "plain"}
        disabled={campaign.resolving.value}
        onClick={() => campaign.endTurn()}
      />
    </div>
  );
}

/** Likely mistakes. They are in sight beside End turn, and never stand in its way. */
function Alerts() {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const alerts = campaign.advice.value?.alerts ?? [];
  if (alerts.length === 0) return null;
  return (
    <ul class="alerts">
      {alerts.map(({ about, tile }) => (
        <li key={`${about} ${tile}`}>
          <button type="button" onClick={() => hand.show(tile)}>
            <Icon name="warning" />
            {words.alerts[about]((about === "cadre_exposed" ? whereabouts : cityName)(view, tile))}
          </button>
        </li>
      ))}
    </ul>
  );
}
