/** "Play again", which keeps the terms of the game that has ended. */

import type { AppState } from "../../app/app_state.ts";
import { formFromSetup, withFinalPlayers } from "../../app/form_from_setup.ts";
import type { Setup } from "../../protocol.ts";
import type { GameSession } from "../../session/game_session.ts";
import { showDialog } from "../dialog_state.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { fillNewGameForm } from "../setup/NewGameDialog.tsx";

/**
 * A challenge is offered again, and a scenario or a drawn map on this device starts again at once.
 * Any other game fills in the New game dialog, with a new map.
 */
export async function playAgain(app: AppState, session: GameSession, began: Setup): Promise<void> {
  const [view, { gauntlet, mode }] = [session.view.value, session.seating.value];
  const [setup, dialog] = [withFinalPlayers(began, view), modeUi(session).playAgainDialog];
  if (!gauntlet && setup.scenario && !session.backend.value.hasRemotePlayers) {
    return app.start(setup);
  }
  if (!(await app.leave())) return;
  if (gauntlet) {
    app.incoming.challenge.value = { setup: began, gauntlet };
    return;
  }
  const drawn = app.library
    .enabled("map")
    .find(({ work }) => setup.scenario && work.scenario?.name === setup.scenario.name);
  fillNewGameForm({ ...formFromSetup(setup, view.seat, mode), land: drawn?.id ?? null });
  showDialog(dialog);
}
