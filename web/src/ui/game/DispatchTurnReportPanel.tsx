/**
 * The frame around the Dispatch, which is the report on the last turn. It stays empty until that
 * turn's playback has finished.
 */

import { useSignal } from "@preact/signals";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { DispatchFrontPage } from "../dispatch/DispatchFrontPage.tsx";
import { DispatchHeadline } from "../dispatch/DispatchHeadline.tsx";
import { useTurnAdvice } from "../dispatch/use_turn_advice.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { SheetHeightButton, SidePanel } from "../widgets/SidePanel.tsx";
import { useGame, useIsRevealed } from "./game_context.ts";

const { dispatch: say } = words;

/** Returns whether there is a Dispatch to show. */
export function useHasDispatch(): boolean {
  const [revealed, { turn }] = [useIsRevealed("dispatch"), useGame().session.view.value];
  return revealed && turn > 1;
}

/** The Dispatch beside the map, which folds to its headline. */
export function DispatchTurnReportPanel() {
  const open = useSignal(true);
  const [shown, ready] = [useHasDispatch(), useTurnAdvice() !== null];
  if (!shown) return null;
  const toggle = () => {
    open.value = !open.value;
  };
  return (
    <section class="dispatch sheet" aria-label={say.title}>
      <header>
        <button type="button" class="fold" aria-expanded={open.value} onClick={toggle}>
          <Icon name="dispatch" />
          {open.value ? <h2>{say.title}</h2> : <DispatchHeadline />}
          <Icon name="down" />
        </button>
        {open.value && <LastTurnButtons />}
      </header>
      {open.value && ready && (
        <div class="topics zoomed-text">
          <DispatchFrontPage visited={() => {}} />
        </div>
      )}
    </section>
  );
}

/** The Dispatch on a small screen. Its headline in `NewsRow` opens it. */
export function DispatchSheet() {
  const { realmPanel } = useGame();
  return realmPanel.sheet.value === "dispatch" ? <OpenDispatchSheet /> : null;
}

function OpenDispatchSheet() {
  const { realmPanel } = useGame();
  const [tall, ready] = [useSignal(true), useTurnAdvice() !== null];
  const close = () => realmPanel.showSheet(null);
  return (
    <SidePanel label={say.title} class="dispatch-sheet" tall={tall} onClose={close}>
      <header>
        <h2>{say.title}</h2>
        <LastTurnButtons />
        <SheetHeightButton tall={tall} />
        <Button label={words.sheets.closeDispatch} icon="close" look="bare" onClick={close} />
      </header>
      <div class="body topics zoomed-text">{ready && <DispatchFrontPage visited={close} />}</div>
    </SidePanel>
  );
}

function LastTurnButtons() {
  const { lastTurn } = useGame().session;
  return (
    <>
      <Button
        label={words.eventLog.open}
        icon="words"
        look="bare"
        onClick={() => showDialog("chronicle")}
      />
      {lastTurn.turn.value && (
        <Button
          label={words.playback.replay}
          icon="replay"
          look="bare"
          onClick={() => lastTurn.replay()}
        />
      )}
    </>
  );
}
