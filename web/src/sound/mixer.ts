/** The page's audio context, and its two volumes. In a browser without Web Audio, the game is silent. */

import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { preferences } from "../storage/preferences.ts";
import { Synthesizer } from "./synthesizer.ts";

/** A change of volume takes about three times this many seconds, so that it does not click. */
const VOLUME_GLIDE = 0.03;

/** The square of a slider's share is close to how loud it sounds. */
const gainOf = (name: "musicVolume" | "soundVolume") =>
  computed(() => {
    const { sound, [name]: percent } = preferences.value;
    return sound && percent > 0 ? Math.min(1, percent / 100) ** 2 : 0;
  });

export const [musicGain, soundGain] = [gainOf("musicVolume"), gainOf("soundVolume")];

export interface Mixer {
  synthesizer: Synthesizer;
  /** The inputs for sounds and for music. */
  sounds: AudioNode;
  music: AudioNode;
}

export function createMixer(audio: BaseAudioContext): Mixer {
  const volume = (gain: ReadonlySignal<number>) => {
    const node = new GainNode(audio, { gain: gain.peek() });
    effect(() => void node.gain.setTargetAtTime(gain.value, audio.currentTime, VOLUME_GLIDE));
    node.connect(audio.destination);
    return node;
  };
  // The compressor keeps many simultaneous fights from being louder than a few.
  const sounds = audio.createDynamicsCompressor();
  sounds.connect(volume(soundGain));
  return { synthesizer: new Synthesizer(audio), sounds, music: volume(musicGain) };
}

let opened: (Mixer & { audio: AudioContext }) | undefined;

/** Returns the page's mixer, or nothing if the player has not yet touched the page. */
export function openMixer(): typeof opened {
  if (opened || !navigator.userActivation?.hasBeenActive || !("AudioContext" in window))
    return opened;
  const audio = new AudioContext();
  // iOS may resume audio only during a user gesture, and most sounds start after the gesture that
  // caused them.
  for (const kind of ["pointerup", "keydown"]) {
    addEventListener(kind, () => audio.state === "running" || audio.resume().catch(() => {}), true);
  }
  opened = { ...createMixer(audio), audio };
  return opened;
}

/** Fades a node out, and then disconnects it, so that what is scheduled into it is not heard. */
export function fadeOut(node: GainNode, seconds: number): void {
  node.gain.setTargetAtTime(0, node.context.currentTime, seconds / 7);
  setTimeout(() => node.disconnect(), 1000 * seconds);
}
