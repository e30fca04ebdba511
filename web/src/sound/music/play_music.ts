/** Plays the music, by scheduling each bar on the audio clock shortly before it is due. */

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { fadeOut, type Mixer, musicGain, openMixer } from "../mixer.ts";
import { Arranger } from "./arranger.ts";
import type { Mood } from "./score.ts";

/** A bar is scheduled this many seconds ahead, so that a busy page does not delay it. */
const LOOKAHEAD = 1;
const CHECK_MS = 300;
const START_DELAY = 0.1;
const FADE_SECONDS = 0.8;
/** The share of its volume that the music keeps while it gives way to a moment. */
const DUCKED = 0.12;

/** It outlives a game's screen, so that the music does not begin with the same passage each time. */
const arranger = new Arranger();
let hall: AudioNode | undefined;

/**
 * Plays music in the present `mood` until the returned function is called. It is silent, and does no
 * work, before the player's first gesture, in a hidden tab, and at no volume.
 */
export function playMusic(mood: ReadonlySignal<Mood>, givesWay: ReadonlySignal<boolean>) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const [hidden, gestures] = [signal(document.hidden), signal(0)];
  const noteHidden = () => {
    hidden.value = document.hidden;
  };
  document.addEventListener("visibilitychange", noteHidden, options);
  for (const kind of ["pointerup", "keydown"])
    addEventListener(kind, () => gestures.value++, options);
  const isWanted = computed(() => musicGain.value > 0 && !hidden.value);
  const stop = effect(() => {
    if (!isWanted.value) return;
    const mixer = openMixer();
    // Reading `gestures` makes the next gesture try again.
    if (!mixer) return void gestures.value;
    if (mixer.audio.state !== "running") mixer.audio.resume().catch(() => {});
    return scheduleBars(mixer, mood, givesWay);
  });
  return () => {
    listening.abort();
    stop();
  };
}

function scheduleBars(
  { synthesizer, music }: Mixer,
  mood: ReadonlySignal<Mood>,
  givesWay: ReadonlySignal<boolean>,
): () => void {
  const { audio } = synthesizer;
  const out = new GainNode(audio);
  let due = 0;
  const schedule = () => {
    // An interrupted context's clock stands still, so the music goes on from the same bar.
    if (audio.state !== "running" || due > audio.currentTime + LOOKAHEAD) return;
    hall ??= synthesizer.createHall(music);
    out.connect(hall);
    due = Math.max(due, audio.currentTime + START_DELAY);
    const { tones, seconds } = arranger.nextBar(mood.peek());
    synthesizer.play(tones, out, due);
    due += seconds;
  };
  arranger.restart();
  const timer = setInterval(schedule, CHECK_MS);
  const stopDucking = givesWay.subscribe((ducks) =>
    out.gain.setTargetAtTime(ducks ? DUCKED : 1, audio.currentTime, ducks ? 0.1 : 0.8),
  );
  return () => {
    clearInterval(timer);
    stopDucking();
    fadeOut(out, FADE_SECONDS);
  };
}
