/** A hot-seat game: several people share this device, and the game is covered between them. */

import type { Seating, View } from "../../protocol.ts";
import type { SaveDetails } from "./backend_interface.ts";
import { DeviceBackend } from "./device_backend.ts";

export class HotSeatBackend extends DeviceBackend {
  readonly mode = "hot_seat";
  readonly isSinglePlayer = false;
  override readonly sharesScreen = true;

  /** Covers the game until the next player chooses their seat. */
  passDevice(): void {
    this.host.coveredBy.value = this.mode;
  }

  saveDetails(): SaveDetails {
    return hotSeatSaveDetails(this.host.seating.value);
  }

  override mayShowTurnEarly(): boolean {
    return !hasSecrets(this.host.view.peek());
  }

  override onOpen(): void {
    if (hasSecrets(this.host.view.peek())) this.passDevice();
  }

  override onCommitted(before: View, { open }: Seating): void {
    if (hasSecrets(before) && !open) this.passDevice();
  }
}

/** Everyone who shares the device sees the list, so a thumbnail would reveal one seat's View. */
export const hotSeatSaveDetails = ({ open }: Seating): SaveDetails => ({
  namedAfterPeople: true,
  hidesThumbnail: !open,
});

/** Returns whether two or more people must still keep their Views from each other. */
const hasSecrets = ({ seats, outcome }: View) =>
  !outcome && seats.filter(({ player, out }) => player === "human" && !out).length > 1;
