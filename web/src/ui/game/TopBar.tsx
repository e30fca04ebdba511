import type { ComponentChildren } from "preact";
import { hasVerdict } from "../../game/race.ts";
import type { Advice } from "../../protocol.ts";
import { prefer, preferences } from "../../storage/preferences.ts";
import { signed } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Icon, type IconName } from "../kit/Icon.tsx";
import { Tip } from "../kit/Tip.tsx";
import { show, showEconomy, showRules } from "../overlay.ts";
import { ListsButton, RealmButton } from "../realm/RealmPanel.tsx";
import { compact } from "../screen.ts";
import { CadreTip, ManpowerTip, WorksTip } from "./ledger.tsx";
import { usePlay, useShown } from "./play.ts";

export function TopBar() {
  const { campaign } = usePlay();
  const view = campaign.view.value;
  // While a turn plays out, its new figures would give the ending away.
  const advice = campaign.playback.value?.cascade.advice ?? campaign.advice.value;
  const [works, realm, { sound }] = [useShown("works"), useShown("realm"), preferences.value];
  return (
    <header class="top-bar sheet">
      <Button label={words.menu.title} icon="menu" look="bare" onClick={() => show("menu")} />
      {advice && works && <Resources advice={advice} />}
      <span class="roomy gap">
        {realm && !compact.value && (
          <>
            <RealmButton />
            <ListsButton />
            <Button
              label={words.economy.title}
              icon="economy"
              look="quiet"
              onClick={() => showEconomy()}
            />
          </>
        )}
      </span>
      <button type="button" class="counter" onClick={() => show("victory")}>
        <Icon name="turn" />
        <span class="name">{words.ledger.turn}</span>
        <b>
          <span data-turn>{view.outcome ? view.turn - 1 : view.turn}</span>
          {hasVerdict(view) && <small>{words.ledger.of(view.last_turn)}</small>}
        </b>
      </button>
      <span class="roomy">
        <Button
          label={words.menu.rules}
          shortcut="rules"
          icon="book"
          look="quiet"
          onClick={() => showRules()}
        />
        <Button
          label={words.settings.mute}
          shortcut="mute"
          icon={sound ? "sound" : "mute"}
          look="bare"
          pressed={!sound}
          onClick={() => prefer({ sound: !sound })}
        />
      </span>
    </header>
  );
}

/** A counter for each resource that the ruleset uses. */
function Resources({ advice: { ledger, board } }: { advice: Advice }) {
  const { terms } = words;
  const { economy } = usePlay().campaign.view.value.rules;
  const cadre = useShown("cadre");
  const idle = board.some((entry) => entry.matter === "idle");
  return (
    <>
      <Counter name={terms.works.name} icon="works" short={idle} content={WorksTip}>
        {ledger.works}
      </Counter>
      {economy.uses_manpower && (
        <Counter
          name={terms.manpower.name}
          icon="manpower"
          short={ledger.owed > 0}
          content={ManpowerTip}
        >
          {ledger.pool}
          <small>
            <span class="roomy">{words.ledger.of(ledger.cap)} · </span>
            {signed(ledger.levy)}
          </small>
        </Counter>
      )}
      {cadre && ledger.cadre_price && (
        <Counter name={terms.cadre.name} icon="govern" content={CadreTip}>
          {ledger.cadre}
          <small class="roomy">{words.ledger.nextCadre(ledger.cadre_price.works)}</small>
        </Counter>
      )}
    </>
  );
}

interface CounterProps {
  name: string;
  icon: IconName;
  short?: boolean;
  content(): ComponentChildren;
  children: ComponentChildren;
}

function Counter({ name, icon, short, content: Content, children }: CounterProps) {
  return (
    <Tip class={short ? "counter short" : "counter"} content={() => <Content />}>
      <Icon name={short ? "warning" : icon} />
      <span class="name">{name}</span>
      <b>{children}</b>
    </Tip>
  );
}
