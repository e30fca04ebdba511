/** Plays the music, and a sound for each event of a game. No information is given by sound alone. */

import { computed, effect, type ReadonlySignal } from "@preact/signals";
import type { MapSelection } from "../input/map_selection.ts";
import type { GameEvent } from "../protocol.ts";
import type { GameSession } from "../session/game_session.ts";
import { moodOf } from "../sound/music/mood_of_war.ts";
import { playMusic } from "../sound/music/play_music.ts";
import type { Mood } from "../sound/music/score.ts";
import { playMomentSound, playSound } from "../sound/play_sound.ts";
import type { SoundName } from "../sound/sound_definitions.ts";

function soundFor(event: GameEvent, seat: number): SoundName | null {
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

/** Plays the sounds of a game until the returned function is called. */
export function playGameSounds(session: GameSession, selection: MapSelection): () => void {
  const { view, playback, orders, resolving, advice } = session;
  const moment = computed(() => playback.value?.moment.value);
  let lastMood: Mood | undefined;
  const mood = computed(() => {
    // During playback the music follows the previous View, because the new one has the result.
    lastMood = moodOf(playback.value?.turn.before ?? view.value, lastMood);
    return lastMood;
  });
  const threatCount = computed(() => advice.value?.race.rival_vigils.length);
  const stops = [
    onChange(
      selection.focus,
      (tile) => tile !== null && !selection.lastOrdered.peek() && playSound("select"),
    ),
    onChange(view, (now, before) => {
      const given = now.turn === before.turn ? now.staged.length - before.staged.length : 0;
      if (given) playSound(given > 0 ? "order" : "undo");
    }),
    onChange(orders.refusal, (why) => why && playSound("refusal")),
    onChange(resolving, (now) => now && playSound("turn")),
    onChange(threatCount, (now = 0, before = now) => now > before && playSound("alarm")),
    playMusic(
      mood,
      computed(() => Boolean(moment.value)),
    ),
    effect(() => (moment.value ? playMomentSound(moment.value.mark) : undefined)),
    effect(() => {
      const playing = playback.value;
      if (!playing) return;
      return onChange(playing.time, (now, before) => {
        // Skipping to the end of the game passes many events at once.
        if (playing.moment.peek()?.mark.kind === "ending") return;
        for (const { event, start } of playing.timedEvents) {
          const name = start >= before && start < now && soundFor(event, view.peek().seat);
          if (name && !playing.moments.some((each) => each.event === event)) playSound(name);
        }
      });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
