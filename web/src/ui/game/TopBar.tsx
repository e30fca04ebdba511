import type { ComponentChildren } from "preact";
import type { Advice } from "../../protocol.ts";
import { preferences, setPreferences } from "../../storage/preferences.ts";
import { hasVerdict } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { signed } from "../../words/number_format.ts";
import { showDialog, showEconomy, showRules } from "../dialog_state.ts";
import { ListsButton, RealmButton } from "../realm/RealmManagementPanel.tsx";
import { compact } from "../responsive_layout.ts";
import { RaceButton } from "../victory/ScoreBar.tsx";
import { Button } from "../widgets/Button.tsx";
import { Icon, type IconName } from "../widgets/Icon.tsx";
import { Tooltip } from "../widgets/Tooltip.tsx";
import { useGame, useIsRevealed } from "./game_context.ts";
import { CadreTooltip, ManpowerTooltip, WorksTooltip } from "./ResourceTooltips.tsx";

export function TopBar() {
  const { session } = useGame();
  const view = session.view.value;
  const advice = useShownAdvice();
  const [works, realm, { sound }] = [
    useIsRevealed("works"),
    useIsRevealed("realm"),
    preferences.value,
  ];
  return (
    <header class="top-bar sheet">
      <Button label={words.menu.title} icon="menu" look="bare" onClick={() => showDialog("menu")} />
      {advice && works && <ResourceCounters advice={advice} />}
      {compact.value && <RaceButton />}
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
      <button type="button" class="counter" onClick={() => showDialog("victory")}>
        <Icon name="turn" />
        <span class="name">{words.resources.turn}</span>
        <b>
          <span data-turn>{view.outcome ? view.turn - 1 : view.turn}</span>
          {hasVerdict(view) && <small class="roomy">{words.resources.of(view.last_turn)}</small>}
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
          onClick={() => setPreferences({ sound: !sound })}
        />
      </span>
    </header>
  );
}

/** A counter for each resource that the ruleset uses. */
function ResourceCounters({ advice: { economy: ledger, order_board } }: { advice: Advice }) {
  const { terms } = words;
  const { economy } = useGame().session.view.value.rules;
  const idle = order_board.some((entry) => entry.problem === "idle");
  return (
    <>
      <ResourceCounter name={terms.works.name} icon="works" short={idle} content={WorksTooltip}>
        {signed(ledger.works)}
      </ResourceCounter>
      {economy.uses_manpower && (
        <ResourceCounter
          name={terms.manpower.name}
          icon="manpower"
          short={ledger.owed > 0}
          content={ManpowerTooltip}
        >
          {ledger.pool}
          <small>
            <span class="roomy">{words.resources.of(ledger.cap)} · </span>
            {signed(ledger.levy)}
          </small>
        </ResourceCounter>
      )}
      {!compact.value && <CadreCounter />}
    </>
  );
}

export function CadreCounter() {
  const [revealed, ledger] = [useIsRevealed("cadre"), useShownAdvice()?.economy];
  if (!revealed || !ledger?.cadre_price) return null;
  return (
    <ResourceCounter name={words.terms.cadre.name} icon="govern" content={CadreTooltip}>
      {ledger.cadre}
      <small class="roomy">{words.resources.nextCadre(ledger.cadre_price.works)}</small>
    </ResourceCounter>
  );
}

/** During playback the previous figures are shown, because the new ones would reveal the result. */
function useShownAdvice(): Advice | null {
  const { session } = useGame();
  return session.playback.value?.turn.advice ?? session.advice.value;
}

interface ResourceCounterProps {
  name: string;
  icon: IconName;
  short?: boolean;
  content(): ComponentChildren;
  children: ComponentChildren;
}

function ResourceCounter({ name, icon, short, content: Content, children }: ResourceCounterProps) {
  return (
    <Tooltip class={short ? "counter short" : "counter"} content={() => <Content />}>
      <Icon name={short ? "warning" : icon} />
      <span class="name">{name}</span>
      <b>{children}</b>
    </Tooltip>
  );
}
