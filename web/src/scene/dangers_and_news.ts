/** Converts the advisor's dangers and battles, and last turn's captures, into marks on the map. */

import type { NewsTag, Threat, Tile } from "../map/scene_types.ts";
import type { Advice, BattleLosses, BattleReport, Captured, Danger, View } from "../protocol.ts";
import { battleName } from "../view/battle_text.ts";
import { dangersAt } from "../view/danger_text.ts";
import { words } from "../words/all_ui_text.ts";
import { countdownOf } from "./city_countdown.ts";

/** If more units than this are selected, their threats would hide the map. */
const MAX_SELECTED_WITH_THREATS = 6;

/**
 * Returns the threats to the `chosen` units and to whatever is on `tiles`, and those that an enemy
 * on one of `tiles` makes.
 */
export function threatsOf(
  view: View,
  dangers: readonly Danger[],
  chosen: ReadonlySet<number>,
  tiles: readonly Tile[],
): Threat[] {
  const there = new Set(tiles.flatMap((tile) => dangersAt(view, dangers, tile)));
  const few = chosen.size <= MAX_SELECTED_WITH_THREATS;
  const threats = new Map<string, Threat>();
  for (const danger of dangers) {
    const asked = there.has(danger) || (few && chosen.has(danger.unit ?? -1));
    for (const enemy of danger.enemies) {
      const from = view.knowledge.contacts[enemy]?.tile;
      if (from !== undefined && (asked || tiles.includes(from)))
        threats.set(`${from} ${danger.tile}`, { from, to: danger.tile });
    }
  }
  return [...threats.values()];
}

function battleTag({ battle, latest }: BattleReport): NewsTag {
  const units = ({ destroyed }: BattleLosses) =>
    destroyed.reduce((sum, { count }) => sum + count, 0);
  const detail = words.mapNews.losses(units(latest.own), units(latest.enemy));
  return { kind: "battle", tile: battle.tile, text: battleName(battle), detail };
}

function captureTag(view: View, { city: tile, owner, previous, revolt }: Captured): NewsTag {
  const { mapNews: say } = words;
  const kind = owner === view.seat ? "gained" : previous === view.seat ? "forfeited" : "watched";
  const taker = view.seats[owner]?.name;
  return { kind, tile, text: revolt || !taker ? say.revolted : say[kind](taker) };
}

/**
 * Returns the tags for cities in danger, in unrest or newly taken, and for battles, in that order. A
 * city in danger has no tag for its capture, since the fighting round it needs the room.
 */
export function newsOf(view: View, advice: Advice | null): NewsTag[] {
  const endangered = (advice?.dangers ?? []).flatMap(({ unit, tile, grade }) =>
    unit === null ? [{ kind: grade, tile, text: words.danger.cityTag[grade] }] : [],
  );
  const restless = Object.entries(advice?.cities ?? {}).flatMap(([key, report]) => {
    const countdown = countdownOf(report);
    if (!countdown || countdown.to === "integrated") return [];
    const { to: kind, turns } = countdown;
    return [{ kind, tile: Number(key), text: words.mapNews[kind](turns) }];
  });
  const captures = new Map<Tile, NewsTag>();
  for (const event of view.events)
    if (event.kind === "captured") captures.set(event.city, captureTag(view, event));
  for (const { tile } of endangered) captures.delete(tile);
  const battles = (advice?.battles ?? []).map(battleTag);
  return [...endangered, ...restless, ...captures.values(), ...battles];
}
