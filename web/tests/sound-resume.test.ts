import "./browser-stubs.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { signal } from "@preact/signals";
import { playMusic } from "../src/sound/music/play_music.ts";
import { playSound } from "../src/sound/play_sound.ts";
import { SOUNDS, type SoundName } from "../src/sound/sound_definitions.ts";
import { preferences } from "../src/storage/preferences.ts";

/**
 * A fake AudioContext that behaves as on iOS: it is "interrupted" when the page is left, until it
 * is resumed.
 */
class Context {
  static latest: Context;
  state = "running";
  /** While false, as during a call or without a gesture, a request to resume is left pending. */
  mayResume = true;
  heard = 0;
  sampleRate = 8;
  currentTime = 0;
  /**
   * The sources that were started while the context was not running. They are heard when it
   * resumes.
   */
  waiting = 0;
  readonly #requests: (() => void)[] = [];

  constructor() {
    Context.latest = this;
  }
  createDynamicsCompressor = () => new Node(this);
  createBuffer = () => ({ length: 8, getChannelData: () => new Float32Array(8) });
  async resume() {
    const resumed = new Promise<void>((resolve) => this.#requests.push(resolve));
    if (!this.mayResume) return resumed;
    await null;
    this.state = "running";
    this.heard += this.waiting;
    this.waiting = 0;
    for (const resolve of this.#requests.splice(0)) resolve();
  }
}

const parameter = {
  setValueAtTime: () => parameter,
  setTargetAtTime: () => parameter,
  setValueCurveAtTime: () => parameter,
  linearRampToValueAtTime: () => parameter,
  exponentialRampToValueAtTime: () => parameter,
};

class Node {
  gain = parameter;
  frequency = parameter;
  detune = parameter;
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }
  connect = (next: Node) => next;
  start() {
    this.#context[this.#context.state === "running" ? "heard" : "waiting"]++;
  }
  stop() {}
  disconnect() {}
  get context() {
    return this.#context;
  }
}

let now = 0;
const page = new EventTarget();
Object.defineProperty(globalThis, "navigator", {
  value: { userActivation: { hasBeenActive: true } },
});
Object.assign(globalThis, {
  window: globalThis,
  addEventListener: page.addEventListener.bind(page),
  AudioContext: Context,
  document: Object.assign(new EventTarget(), { hidden: false }),
  GainNode: Node,
  ConvolverNode: Node,
  PeriodicWave: Node,
  OscillatorNode: Node,
  BiquadFilterNode: Node,
  AudioBufferSourceNode: Node,
});
performance.now = () => now;
preferences.value = { ...preferences.value, sound: true };

const voice = Object.keys(SOUNDS)[0] as SoundName;
const strokes = SOUNDS[voice].length;

/**
 * Returns how many sources are heard when `action` runs, five seconds after the previous action.
 */
async function heardFrom(action: () => void): Promise<number> {
  const before = Context.latest?.heard ?? 0;
  now += 5000;
  action();
  await settle();
  return Context.latest.heard - before;
}

test("sound goes on after the player has been in another app", async () => {
  assert.equal(await heardFrom(() => playSound(voice)), strokes);
  for (const state of ["interrupted", "suspended"]) {
    Context.latest.state = state;
    assert.equal(await heardFrom(() => playSound(voice)), strokes, state);
  }
});

test("a touch brings sound back, without the sounds that were missed meanwhile", async () => {
  Object.assign(Context.latest, { state: "interrupted", mayResume: false });
  assert.equal(await heardFrom(() => playSound(voice)), 0);
  Context.latest.mayResume = true;
  assert.equal(await heardFrom(() => page.dispatchEvent(new Event("pointerup"))), 0);
  assert.equal(Context.latest.state, "running");
});

test("music waits out an interruption, and stops when the tab is hidden or muted", async (t) => {
  t.mock.timers.enable({ apis: ["setInterval", "setTimeout"] });
  const audio = Context.latest;
  const stop = playMusic(signal("peace"), signal(false));
  const heardInABar = () =>
    heardFrom(() => {
      if (audio.state === "running") audio.currentTime += 3;
      t.mock.timers.tick(3000);
    });
  const setHidden = (hidden: boolean) =>
    Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
  assert.ok(await heardInABar());

  audio.state = "interrupted";
  assert.equal((await heardInABar()) + audio.waiting, 0);
  await heardFrom(() => page.dispatchEvent(new Event("pointerup")));
  assert.ok(await heardInABar());

  setHidden(true);
  assert.equal(await heardInABar(), 0);
  setHidden(false);
  assert.ok(await heardInABar());

  const usual = preferences.value;
  for (const silent of [{ sound: false }, { musicVolume: 0 }]) {
    preferences.value = { ...usual, ...silent };
    assert.equal(await heardInABar(), 0);
  }
  preferences.value = { ...usual, soundVolume: 0 };
  assert.equal(await heardFrom(() => playSound(voice)), 0);
  assert.ok(await heardInABar());
  stop();
  assert.equal(await heardInABar(), 0);
});
