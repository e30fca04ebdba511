/** What the list of saved games is told of a game in play. */

import { thumbnailOf } from "../map/minimap.ts";
import type { Seating, View } from "../protocol.ts";
import type { Summary } from "../storage/shelf.ts";
import { words } from "../words/words.ts";
import { unsent } from "./correspondence.ts";
import { stillOf } from "./pieces.ts";

export class Summariser {
  readonly #id: string;
  readonly #name: string | undefined;
  #thumbnail: { turn: number; image: ImageData } | null = null;

  constructor(id: string, name: string | undefined) {
    this.#id = id;
    this.#name = name;
  }

  of(view: View, seating: Seating): Summary {
    const { turn, seat, seats, forces, knowledge, outcome } = view;
    const { mode, mail, awaited, open, gauntlet, result } = seating;
    const people = seats.flatMap(({ name, player }) => (player === "human" ? name : []));
    const waiting = view.committed && awaited.length > 0 && unsent(seating).length === 0;
    return {
      id: this.#id,
      name: this.#name ?? (mode === "solo" ? undefined : words.company.between(people)),
      place: knowledge.cities[forces.homeland[0] ?? -1]?.name ?? "",
      seats: seats.length,
      turn,
      over: outcome !== null || open,
      savedAt: Date.now(),
      // Everybody who shares the device sees the list.
      thumbnail: mode === "hot_seat" && !open ? undefined : this.#picture(view),
      post: mail ? { game: mail.game, attempt: mail.attempt, seat, waiting } : undefined,
      daily: typeof gauntlet?.day === "number" ? { day: gauntlet.day, result } : undefined,
    };
  }

  #picture(view: View): ImageData {
    if (this.#thumbnail?.turn !== view.turn) {
      this.#thumbnail = { turn: view.turn, image: thumbnailOf(stillOf(view)) };
    }
    return this.#thumbnail.image;
  }
}
