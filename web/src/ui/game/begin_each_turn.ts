/** Chooses what a turn opens on: the last turn's fighting, or else the first unit that needs orders. */

import { effect, untracked } from "@preact/signals";
import type { Tile } from "../../map/scene_types.ts";
import type { Advice, View } from "../../protocol.ts";
import { preferences } from "../../storage/preferences.ts";
import { frontPageOf } from "../../view/dispatch/front_page.ts";
import type { GameModels } from "./game_context.ts";

/** Returns whether the last turn had fighting that the player saw. */
export const sawFighting = ({ events }: View) => events.some(({ kind }) => kind === "fought");

function placeOfMainNews(view: View, advice: Advice): Tile | undefined {
  if (!sawFighting(view)) return undefined;
  return frontPageOf(view, advice).headline.tile ?? advice.battles[0]?.hexes[0];
}

/** Acts once in each turn, when its playback has finished and its advice has arrived. */
export function beginEachTurn(models: GameModels): () => void {
  const { session, selection, realmPanel, autoEndTurn, lessonRunner } = models;
  let begun = 0;
  return effect(() => {
    const view = session.view.value;
    const ready = session.takesOrders.value && session.adviceTracker.turn.value === view.turn;
    if (view.turn === begun || !ready || autoEndTurn.running.value) return;
    begun = view.turn;
    untracked(() => {
      const advice = session.advice.value;
      if (selection.focus.value !== null || realmPanel.page.value || realmPanel.sheet.value) return;
      const tile = advice && !lessonRunner ? placeOfMainNews(view, advice) : undefined;
      if (tile !== undefined) selection.scrollTarget.value = { tile, centred: true };
      else if (preferences.value.cycle) selection.next();
    });
  });
}
