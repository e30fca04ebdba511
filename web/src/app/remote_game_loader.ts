/** Loads the player's seat in a server's game into the game worker. */

import { ServerError } from "../online/http_client.ts";
import { canFollow, fetchSeat, sameOrders, whyStale } from "../online/order_outbox.ts";
import { RemoteGame } from "../online/remote_game.ts";
import type { ServerAccount } from "../online/server_account.ts";
import { type Room, RULES_VERSION } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import type { GameLoader } from "./game_loaders.ts";

/**
 * Returns a loader that opens the player's seat in a room, with any orders that have not reached
 * the server.
 */
export function remoteGameLoader(account: ServerAccount, id: string): GameLoader {
  return async (workers) => {
    try {
      await account.restore();
      await account.outbox.send(id);
      const room = account.storeRoom(await account.call<Room>("GET", `games/${id}`));
      if (room.seat === null) return words.online.seatless;
      if (room.halted) {
        account.openRoomId.value = id;
        return words.online.haltedGame(room.name);
      }
      const onServer = await fetchSeat(account, id, room.seat);
      const kept = account.outbox.read(id);
      // Only the server can bring orders from other rules up to date.
      if (kept && kept.rulesVersion !== RULES_VERSION) return words.online.waiting([room.name]);
      const unsent = kept && canFollow(kept, onServer) ? kept : null;
      if (kept && !unsent && !(kept.turn === onServer.view.turn && sameOrders(kept, onServer))) {
        account.outbox.giveUp(id, kept, whyStale(kept, onServer));
      }
      const { orders, committed } = unsent ?? onServer;
      const { view, upgraded_from, dropped } = onServer;
      const seat = { view, orders, committed, upgraded_from, dropped, open: room.phase === "over" };
      const opened = await workers.game("open_remote", seat);
      return {
        opened,
        name: room.name,
        remoteGame: new RemoteGame(account, room, onServer, unsent),
      };
    } catch (error) {
      if (error instanceof ServerError) return error.message;
      throw error;
    }
  };
}
