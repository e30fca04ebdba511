import type { DispatchItem } from "../../protocol.ts";
import type { IconName } from "../widgets/Icon.tsx";

export const TOPIC_STYLES: Record<
  DispatchItem["topic"],
  readonly [IconName, "bad" | "good" | "plain"]
> = {
  vigil: ["standing", "bad"],
  ebb: ["turn", "plain"],
  seat_out: ["standing", "plain"],
  city_lost: ["city", "bad"],
  unit_lost: ["clash", "bad"],
  city_taken: ["city", "good"],
  cut_off: ["supply", "bad"],
  upgraded: ["works", "good"],
  attacked: ["defend", "bad"],
  enemy_destroyed: ["clash", "good"],
  attacks: ["clash", "plain"],
  held_up: ["halt", "plain"],
  reacted: ["warning", "plain"],
  landed: ["invade", "good"],
  installed: ["works", "good"],
  made_room: ["halt", "plain"],
  boarded: ["ferry", "plain"],
  sighted: ["sighted", "plain"],
  city_fell: ["city", "plain"],
  others_lost: ["clash", "plain"],
  discovered: ["explore", "plain"],
  integrated: ["standing", "good"],
  built: ["works", "plain"],
  finished: ["check", "plain"],
};
