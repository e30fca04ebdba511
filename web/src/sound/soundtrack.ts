/** Which sound goes with what happens in a game. Nothing is told by sound alone. */

import { computed, effect, type ReadonlySignal } from "@preact/signals";
import type { Campaign } from "../game/campaign.ts";
import type { Hand } from "../game/hand.ts";
import type { GameEvent } from "../protocol.ts";
import { sound } from "./speaker.ts";
import type { Voice } from "./voices.ts";

function voiceOf(event: GameEvent, seat: number): Voice | null {
  switch (event.kind) {
    case "moved":
      return event.pace === "fly" ? "flight" : "march";
    case "fought":
      return event.fire === "attack" ? "clash" : "gun";
    case "lost":
      return "loss";
    case "captured":
      return event.owner === seat ? "gain" : event.previous === seat ? "setback" : null;
    default:
      return null;
  }
}

/** Calls `changed` whenever a signal takes a new value. */
function onChange<T>(source: ReadonlySignal<T>, changed: (now: T, before: T) => unknown) {
  let before = source.peek();
  return source.subscribe((now) => {
    if (now !== before) changed(now, before);
    before = now;
  });
}

/** Sounds a game until the returned function is called. */
export function accompany(campaign: Campaign, hand: Hand): () => void {
  const { view, playback, refusal, resolving, over, advice } = campaign;
  const ending = computed(() => over.value && !playback.value);
  const perils = computed(() => advice.value?.race.threats.length);
  const stops = [
    onChange(hand.focus, (tile) => tile !== null && !hand.receipt.peek() && sound("select")),
    onChange(view, (now, before) => {
      const given = now.turn === before.turn ? now.staged.length - before.staged.length : 0;
      if (given) sound(given > 0 ? "order" : "undo");
    }),
    onChange(refusal, (why) => why && sound("refusal")),
    onChange(resolving, (now) => now && sound("turn")),
    onChange(perils, (now = 0, before = now) => now > before && sound("alarm")),
    onChange(ending, (ended) => {
      const { outcome, seat } = view.peek();
      if (ended) sound(outcome?.winner === seat ? "victory" : "defeat");
    }),
    effect(() => {
      const playing = playback.value;
      if (!playing) return;
      return onChange(playing.time, (now, before) => {
        for (const { event, start } of playing.beats) {
          const voice = start >= before && start < now && voiceOf(event, view.peek().seat);
          if (voice) sound(voice);
        }
      });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
