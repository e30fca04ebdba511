/** The captions of moments. */

import type { MomentMark } from "../map/scene_types.ts";
import type { View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { cityName, locationText, seatName } from "./names_and_descriptions.ts";

/** Returns a moment's title and a sentence. The end of the game has the end screen's words. */
export function momentText(
  view: View,
  mark: Exclude<MomentMark, { kind: "ending" }>,
): readonly [string, string] {
  const { capital, pocket, landing } = words.moments;
  const [realm, where] = [seatName(view, mark.owner), locationText(view, mark.at)];
  switch (mark.kind) {
    case "capital": {
      const [city, loser] = [cityName(view, mark.at), seatName(view, mark.previous)];
      if (mark.regained) {
        return mark.side === "won"
          ? [capital.freed(city), capital.youRegained]
          : [capital.retaken(city), capital.othersRegained(realm)];
      }
      if (mark.side === "won") return [capital.taken(city), capital.youTook(loser)];
      const how = mark.side === "lost" ? capital.youLost(realm) : capital.othersTook(realm, loser);
      return [capital.falls(city), how];
    }
    case "pocket": {
      const count = mark.prisoners.length;
      return mark.side === "won"
        ? [pocket.won, pocket.youTook(count, seatName(view, mark.previous), where)]
        : [pocket.lost, pocket.youLost(count, realm, where)];
    }
    case "landing":
      return mark.side === "won"
        ? [landing.won, landing.youLanded(mark.troops, where)]
        : [landing.lost, landing.othersLanded(mark.troops, realm, where)];
  }
}
