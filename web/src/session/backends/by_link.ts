/** A game by link: each person's device holds the whole game, and they send their turns as links. */

import type { Seating, View } from "../../protocol.ts";
import type { SaveDetails } from "./backend_interface.ts";
import { DeviceBackend } from "./device_backend.ts";
import { LinkExchange } from "./link_exchange.ts";
import { linkGameSummary } from "./link_game_summary.ts";

export class ByLinkBackend extends DeviceBackend {
  readonly mode = "by_link";
  readonly isSinglePlayer = false;
  /** The other players may go on with this game, so its save must stay as it is. */
  override readonly changesPlayersInCopy = true;
  override readonly hasRemotePlayers = true;
  readonly links = new LinkExchange(this.host);

  saveDetails(): SaveDetails {
    return byLinkSaveDetails(this.host.view.value, this.host.seating.value);
  }

  /** A rollback after a dispute starts a new attempt, and a guest's choice of nation a new start. */
  override isJump(view: View, seating: Seating): boolean {
    if (view.forces.nation !== this.host.view.peek().forces.nation) return true;
    return attemptOf(seating) > attemptOf(this.host.seating.peek());
  }

  override onOpen({ fromOwnSave }: { fromOwnSave: boolean }): void {
    if (!fromOwnSave || this.links.needsDialog) this.links.show();
  }

  override onCommitted(): void {
    this.links.show();
  }

  override onPlayersChanged(): void {
    this.links.show();
  }
}

export const byLinkSaveDetails = (view: View, seating: Seating): SaveDetails => ({
  namedAfterPeople: true,
  post: linkGameSummary(view, seating),
});

const attemptOf = ({ by_link }: Seating) => by_link?.attempt ?? 0;
