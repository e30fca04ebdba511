/**
 * Chooses what a turn opens on: a city that was just taken, the last turn's fighting, or else the
 * first unit that needs orders.
 */

import { effect, untracked } from "@preact/signals";
import type { Tile } from "../../map/scene_types.ts";
import type { Advice, View } from "../../protocol.ts";
import { preferences } from "../../storage/preferences.ts";
import { frontPageOf } from "../../view/dispatch/front_page.ts";
import type { GameModels } from "./game_context.ts";

/** A realm with more cities than this is run by policy, so a new one is not asked about. */
const MAX_CITIES_ASKED_ABOUT = 8;

/** Returns a city that the player took last turn, unless its panel would hide other great news. */
function newCity(view: View, advice: Advice): Tile | undefined {
  const { events, forces, seat } = view;
  const taken = events
    .filter((event) => event.kind === "captured")
    .find(({ owner }) => owner === seat);
  if (!taken || Object.keys(forces.cities).length > MAX_CITIES_ASKED_ABOUT) return undefined;
  const { tone, second } = frontPageOf(view, advice).headline;
  return tone === "good" && !second ? taken.city : undefined;
}

function placeOfMainNews(view: View, advice: Advice): Tile | undefined {
  if (!view.events.some(({ kind }) => kind === "fought")) return undefined;
  return frontPageOf(view, advice).headline.tile ?? advice.battles[0]?.hexes[0];
}

/** Acts once in each turn, after its playback, its advice and any cards of a scenario. */
export function beginEachTurn(models: GameModels): () => void {
  const { session, selection, realmPanel, autoEndTurn, lessonRunner } = models;
  let [begun, hadCards] = [0, 0];
  return effect(() => {
    const view = session.view.value;
    const ready = session.takesOrders.value && session.adviceTracker.turn.value === view.turn;
    if (view.turn === begun || !ready || autoEndTurn.running.value) return;
    if (models.cards.unread.value.length > 0) {
      hadCards = view.turn;
      return;
    }
    begun = view.turn;
    untracked(() => {
      const advice = session.advice.value;
      if (selection.focus.value !== null || realmPanel.page.value || realmPanel.sheet.value) return;
      const { cycle } = preferences.value;
      const news = lessonRunner ? null : advice;
      const city = news && cycle ? newCity(view, news) : undefined;
      const tile = city ?? (news ? placeOfMainNews(view, news) : undefined);
      if (city !== undefined) selection.show(city);
      if (tile !== undefined) selection.scrollTarget.value = { tile, centred: true };
      else if (cycle) selection.selectNextUnasked(true);
      // The player has already seen the map, and may be about to click on it.
      if (selection.focus.value === null && hadCards !== view.turn) models.map.value?.returnToMap();
    });
  });
}
