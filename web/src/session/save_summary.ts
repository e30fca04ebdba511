/** Builds the open game's entry in the list of saved games. */

import { thumbnailOf } from "../map/minimap.ts";
import type { Seating, View } from "../protocol.ts";
import { staticSceneOf } from "../scene/unit_and_city_marks.ts";
import type { SaveSummary } from "../storage/saves_db.ts";
import { words } from "../words/all_ui_text.ts";
import type { SaveDetails } from "./backends/backend_interface.ts";

export class SaveSummaryBuilder {
  readonly #id: string;
  readonly #name: string | undefined;
  #thumbnail: { turn: number; image: ImageData } | null = null;

  constructor(id: string, name: string | undefined) {
    this.#id = id;
    this.#name = name;
  }

  build(view: View, seating: Seating, details: SaveDetails): SaveSummary {
    const { turn, seats, forces, knowledge, outcome, script } = view;
    const { open, gauntlet, result } = seating;
    const people = seats.flatMap(({ name, player }) => (player === "human" ? name : []));
    const title = script?.key ? view.scenario : null;
    return {
      id: this.#id,
      name:
        this.#name ??
        title ??
        (details.namedAfterPeople ? words.players.between(people) : undefined),
      place: knowledge.cities[forces.homeland[0] ?? -1]?.name ?? "",
      seats: seats.length,
      turn,
      over: outcome !== null || open,
      savedAt: Date.now(),
      thumbnail: details.hidesThumbnail ? undefined : this.#thumbnailFor(view),
      post: details.post,
      mission: script?.key ? { key: script.key, campaign: script.campaign } : undefined,
      daily: typeof gauntlet?.day === "number" ? { day: gauntlet.day, result } : undefined,
    };
  }

  #thumbnailFor(view: View): ImageData {
    if (this.#thumbnail?.turn !== view.turn) {
      this.#thumbnail = { turn: view.turn, image: thumbnailOf(staticSceneOf(view)) };
    }
    return this.#thumbnail.image;
  }
}
