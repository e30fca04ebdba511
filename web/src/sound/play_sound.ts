/** Plays the game's sounds. */

import type { MomentMark } from "../map/scene_types.ts";
import { fadeOut, type Mixer, openMixer, soundGain } from "./mixer.ts";
import { soundOfMoment } from "./moment_sounds.ts";
import { SOUNDS, type SoundName } from "./sound_definitions.ts";

/**
 * The same sound is not played twice within this many milliseconds, however many units cause it.
 */
const MIN_REPEAT_MS = 140;
/** A sound is dropped if the browser takes longer than this to resume audio. */
const MAX_DELAY_MS = 500;
const MOMENT_FADE_SECONDS = 1.5;

const nextAllowedAt = new Map<SoundName, number>();
let hall: AudioNode | undefined;

export function playSound(name: SoundName): void {
  const now = performance.now();
  if (now < (nextAllowedAt.get(name) ?? 0)) return;
  nextAllowedAt.set(name, now + MIN_REPEAT_MS);
  whenAudible(({ synthesizer, sounds }) =>
    synthesizer.play(SOUNDS[name], sounds, synthesizer.audio.currentTime),
  );
}

/** Plays a moment's sound, and returns a function that fades it out. */
export function playMomentSound(mark: MomentMark): () => void {
  let [out, ended] = [undefined as GainNode | undefined, false];
  whenAudible(({ synthesizer, sounds }) => {
    if (ended) return;
    hall ??= synthesizer.createHall(sounds);
    out = new GainNode(synthesizer.audio);
    out.connect(hall);
    synthesizer.play(soundOfMoment(mark), out, synthesizer.audio.currentTime);
  });
  return () => {
    ended = true;
    if (out) fadeOut(out, MOMENT_FADE_SECONDS);
  };
}

function whenAudible(play: (mixer: Mixer) => void): void {
  const mixer = soundGain.peek() > 0 && openMixer();
  if (!mixer) return;
  const asked = performance.now();
  const playIfTimely = () => performance.now() - asked <= MAX_DELAY_MS && play(mixer);
  // Besides "suspended" there is "interrupted", which iOS sets when the player leaves the page.
  if (mixer.audio.state === "running") play(mixer);
  else mixer.audio.resume().then(playIfTimely, () => {});
}
