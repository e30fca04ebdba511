/** Turns tones into Web Audio nodes, in any audio context. Times are in seconds. */

/** The strength of each harmonic, from the first, in the waves that Web Audio does not have. */
const HARMONICS = {
  flute: [1, 0.22, 0.1, 0.03, 0.012],
  reed: [1, 0.08, 0.48, 0.08, 0.2, 0.04, 0.07, 0.02],
  brass: [1, 0.8, 0.6, 0.45, 0.32, 0.22, 0.15, 0.1, 0.06, 0.03],
  string: [1, 0.5, 0.3, 0.18, 0.11, 0.07, 0.04, 0.02, 0.01],
};

/** A tone or a band of noise. Its frequency slides from `hertz` to `to`. */
export interface Tone {
  wave: Exclude<OscillatorType, "custom"> | keyof typeof HARMONICS | "noise";
  hertz: number;
  to?: number;
  at?: number;
  length: number;
  gain: number;
  /** A held tone swells, lasts for its length, and then fades. Any other fades from its start. */
  held?: { attack: number; release: number };
  /** The highest harmonic that is let through, once the tone has swelled. It starts duller. */
  brightness?: number;
  /** The depth of the vibrato, in cents. */
  vibrato?: number;
}

const ATTACK_SECONDS = 0.005;
/** A tone ends at this share of its gain. */
const SILENCE = 0.001;
/** A held tone sinks to this share of its gain before it is released. */
const SUSTAIN = 0.75;
const VIBRATO = { hertz: 5, points: 40, onset: 0.6 };
const HALL = { seconds: 1.6, delay: 0.02, share: 0.5 };

export class Synthesizer {
  readonly audio: BaseAudioContext;
  readonly #noise: AudioBuffer;
  readonly #waves = new Map<string, PeriodicWave>();
  #echo: AudioBuffer | undefined;

  constructor(audio: BaseAudioContext) {
    this.audio = audio;
    this.#noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    const samples = this.#noise.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = 2 * Math.random() - 1;
  }

  /** Plays `tones` into `out`. Their times count from `time` on the context's clock. */
  play(tones: readonly Tone[], out: AudioNode, time: number): void {
    for (const tone of tones) this.#playTone(tone, out, time + (tone.at ?? 0));
  }

  /** Returns a node whose input reaches `out` with the echo of a hall. */
  createHall(out: AudioNode): AudioNode {
    const { audio } = this;
    this.#echo ??= this.#createEcho();
    const input = new GainNode(audio);
    input.connect(out);
    input
      .connect(new ConvolverNode(audio, { buffer: this.#echo }))
      .connect(new GainNode(audio, { gain: HALL.share }))
      .connect(out);
    return input;
  }

  /** Returns noise that dies away and grows duller, different for each ear. */
  #createEcho(): AudioBuffer {
    const { sampleRate } = this.audio;
    const echo = this.audio.createBuffer(2, Math.round(HALL.seconds * sampleRate), sampleRate);
    const fading = SILENCE ** (1 / echo.length);
    for (const ear of [0, 1]) {
      const samples = echo.getChannelData(ear);
      let [smoothed, level] = [0, 1];
      for (let at = Math.round(HALL.delay * sampleRate); at < samples.length; at++) {
        smoothed += (0.08 + 0.25 * level) * (2 * Math.random() - 1 - smoothed);
        level *= fading;
        samples[at] = smoothed * level;
      }
    }
    return echo;
  }

  #playTone(tone: Tone, out: AudioNode, start: number): void {
    const { audio } = this;
    const { hertz, length, gain, held, brightness } = tone;
    const swelled = start + Math.min(held?.attack ?? ATTACK_SECONDS, 0.8 * length);
    const silent = start + length + (held?.release ?? length);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, swelled);
    if (held) envelope.gain.linearRampToValueAtTime(SUSTAIN * gain, start + length);
    envelope.gain.exponentialRampToValueAtTime(SILENCE * gain, silent);
    const [source, pitched] = this.#createSource(tone, start);
    if (tone.to) {
      pitched.frequency
        .setValueAtTime(hertz, start)
        .exponentialRampToValueAtTime(tone.to, start + length);
    }
    let shaped: AudioNode = pitched;
    if (brightness) {
      const filter = new BiquadFilterNode(audio, { type: "lowpass", frequency: hertz, Q: -3 });
      filter.frequency
        .setValueAtTime(hertz, start)
        .linearRampToValueAtTime(brightness * hertz, swelled + 0.03);
      shaped = pitched.connect(filter);
    }
    shaped.connect(envelope).connect(out);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(silent);
  }

  /** Returns the node that starts a tone, and the node that gives it its pitch. */
  #createSource(
    { wave, hertz: frequency, length, vibrato }: Tone,
    start: number,
  ): [AudioScheduledSourceNode, OscillatorNode | BiquadFilterNode] {
    const { audio } = this;
    if (wave === "noise") {
      const noise = new AudioBufferSourceNode(audio, { buffer: this.#noise, loop: true });
      const band = new BiquadFilterNode(audio, { type: "bandpass", frequency });
      noise.connect(band);
      return [noise, band];
    }
    const shape = isOwnWave(wave) ? { periodicWave: this.#waveOf(wave) } : { type: wave };
    const oscillator = new OscillatorNode(audio, { ...shape, frequency });
    if (vibrato && length > VIBRATO.onset) {
      const curve = Float32Array.from({ length: Math.ceil(VIBRATO.points * length) }, (_, at) => {
        const time = at / VIBRATO.points;
        const depth = vibrato * Math.min(1, time / VIBRATO.onset) ** 2;
        return depth * Math.sin(2 * Math.PI * VIBRATO.hertz * time);
      });
      oscillator.detune.setValueCurveAtTime(curve, start, length);
    }
    return [oscillator, oscillator];
  }

  #waveOf(name: keyof typeof HARMONICS): PeriodicWave {
    const wave =
      this.#waves.get(name) ?? new PeriodicWave(this.audio, { imag: [0, ...HARMONICS[name]] });
    this.#waves.set(name, wave);
    return wave;
  }
}

const isOwnWave = (wave: string): wave is keyof typeof HARMONICS => wave in HARMONICS;
