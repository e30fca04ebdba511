/** Renders the game's sounds and music in an `OfflineAudioContext`, at the default volumes. */

import { createMixer, type Mixer } from "../../../web/src/sound/mixer.ts";
import { MOMENT_SOUNDS } from "../../../web/src/sound/moment_sounds.ts";
import { Arranger } from "../../../web/src/sound/music/arranger.ts";
import { type Mood, SCORE } from "../../../web/src/sound/music/score.ts";
import { SOUNDS } from "../../../web/src/sound/sound_definitions.ts";

const SAMPLE_RATE = 44100;
/** A compressor takes this many seconds to settle after it is created. */
const LEAD_IN = 0.3;

async function render(seconds: number, schedule: (mixer: Mixer) => unknown) {
  const audio = new OfflineAudioContext(2, seconds * SAMPLE_RATE, SAMPLE_RATE);
  schedule(createMixer(audio));
  return (await audio.startRendering()).getChannelData(0);
}

function renderSound(name: string): Promise<Float32Array> {
  const moment = MOMENT_SOUNDS[name];
  return render(moment ? 9 : 3, ({ synthesizer, sounds }) => {
    const out = moment ? synthesizer.createHall(sounds) : sounds;
    synthesizer.play(moment ?? SOUNDS[name as keyof typeof SOUNDS], out, LEAD_IN);
  });
}

function renderMusic(mood: Mood, seconds: number): Promise<Float32Array> {
  return render(seconds, ({ synthesizer, music }) => {
    const [arranger, hall] = [new Arranger(), synthesizer.createHall(music)];
    const audio = synthesizer.audio as OfflineAudioContext;
    // As in the game, each bar is scheduled shortly before it is due.
    for (let due = LEAD_IN; due < seconds; ) {
      const [bar, start] = [arranger.nextBar(mood), due];
      audio.suspend(start - LEAD_IN).then(() => {
        synthesizer.play(bar.tones, hall, start);
        audio.resume();
      });
      due += bar.seconds;
    }
  });
}

/** Returns the peak, the mean level and the level at the end, in decibels below full scale. */
function measure(samples: Float32Array) {
  const decibels = (level: number) => 20 * Math.log10(level + 1e-9);
  const peakOf = (part: Float32Array) => part.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  const power = samples.reduce((sum, x) => sum + x * x, 0) / samples.length;
  return {
    peak: decibels(peakOf(samples)),
    mean: decibels(Math.sqrt(power)),
    end: decibels(peakOf(samples.slice(-SAMPLE_RATE / 10))),
  };
}

const names = {
  sounds: Object.keys(SOUNDS),
  moments: Object.keys(MOMENT_SOUNDS),
  moods: Object.keys(SCORE),
};
Object.assign(window, { names, renderSound, renderMusic, measure });
