/** A local game: one person plays on this device. */

import type { SaveDetails } from "./backend_interface.ts";
import { DeviceBackend } from "./device_backend.ts";

export const LOCAL_SAVE_DETAILS: SaveDetails = { namedAfterPeople: false };

export class LocalBackend extends DeviceBackend {
  readonly mode = "local";
  readonly isSinglePlayer = true;

  saveDetails(): SaveDetails {
    return LOCAL_SAVE_DETAILS;
  }
}
