/** Converts the advisor's dangers and battles, and last turn's captures, into marks on the map. */

import type { NewsTag, Threat, Tile } from "../map/scene_types.ts";
import type { Advice, BattleLosses, BattleReport, Danger, View } from "../protocol.ts";
import { battleName } from "../view/battle_text.ts";
import { dangersAt } from "../view/danger_text.ts";
import { words } from "../words/all_ui_text.ts";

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

/** Returns the tags for cities in danger, cities that changed hands, and battles, in that order. */
export function newsOf(view: View, advice: Advice | null): NewsTag[] {
  const { mapNews: say } = words;
  const captures = new Map<Tile, NewsTag>();
  for (const event of view.events) {
    if (event.kind !== "captured") continue;
    const { city: tile, owner, previous, revolt } = event;
    const text = revolt ? say.revolted : previous === view.seat ? say.lost : say.taken;
    captures.set(tile, { kind: "captured", tile, text, owner });
  }
  const endangered = (advice?.dangers ?? []).flatMap(({ unit, tile, grade }) =>
    unit === null ? [{ kind: grade, tile, text: words.danger.cityTag[grade] }] : [],
  );
  return [...endangered, ...captures.values(), ...(advice?.battles ?? []).map(battleTag)];
}
