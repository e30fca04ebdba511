/** Starts the rematch of a game against people, or goes to it if it has been started. */

import { gameIdOfRoom } from "../online/order_outbox.ts";
import type { GameSession } from "../session/game_session.ts";
import { listGames } from "../storage/saves_db.ts";
import { canSign, newKeys } from "../storage/signing_keys.ts";
import { words } from "../words/all_ui_text.ts";
import { applyDelta } from "../worker_client/apply_view_delta.ts";
import type { AppState } from "./app_state.ts";
import { furthestCopy } from "./choose_link_game_copy.ts";

/** Opens the player's seat of the rematch, which then asks them to send the invitations. */
export async function startRematchByLink(app: AppState, finished: GameSession): Promise<void> {
  const { game: id, setup, secret, seat } = await finished.workers.game("rematch_by_link", {});
  const held = furthestCopy(await listGames().catch(() => []), id);
  if (held) return void (await app.switchTo(held.id));
  await app.openInstead(async ({ game }) => {
    if (!canSign()) return words.byLink.insecure;
    const { view, error } = await game("start", { setup, secret, gauntlet: null });
    if (!view) return words.trackChoice.refused(error ?? "");
    const seated = applyDelta(view, (await game("switch_seat", { seat })).delta);
    const { delta, seating } = await game("set_players", {
      players: setup.seats.map(({ player }) => player),
      by_link: { game: id, pair: await newKeys() },
    });
    return { opened: { view: applyDelta(seated, delta), seating, error: null } };
  });
}

/** Takes the player's seat in a room's rematch. Shows the game if all are in, or else its lobby. */
export async function joinRematchOnServer(app: AppState, finishedRoom: string): Promise<void> {
  const { account } = app;
  const room = await account.roomRequest("POST", `games/${finishedRoom}/rematch`);
  if (!room) {
    // The room's own dialog shows the server's errors.
    if (!account.openRoomId.value) app.notice.value = account.error.value;
    return;
  }
  const isPlayed = room.phase === "playing";
  account.openRoomId.value = isPlayed ? null : room.id;
  if (isPlayed) await app.switchTo(gameIdOfRoom(room.id));
}
