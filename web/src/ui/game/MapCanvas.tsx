import { computed, effect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { sceneOf } from "../../game/scenery.ts";
import { NO_INSETS } from "../../map/camera.ts";
import type { Scene, Tile } from "../../map/scene.ts";
import { type Camera, type Insets, MapView } from "../../map/view.ts";
import { recall, remember } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { look } from "../screen.ts";
import { type Play, usePlay } from "./play.ts";

export const ZOOM_STEP = 1.4;

/** The map. `laidOpen` is the true one, which replaces the player's once the game is over. */
export function MapCanvas({ laidOpen }: { laidOpen: Scene | null }) {
  const play = usePlay();
  const element = useRef<HTMLCanvasElement>(null);
  const scene = useMemo(() => sceneOf(play.campaign, play.hand, play.chancery), [play]);
  useLayoutEffect(() => mount(element.current as HTMLCanvasElement, play, scene.peek()), [play]);
  useLayoutEffect(
    () =>
      effect(() => {
        const { counters, focus, cursor } = scene.value;
        const seen = () => counters.filter((counter) => counter.age === 0);
        play.map.value?.setScene(
          laidOpen ? { ...laidOpen, counters: seen(), focus, cursor } : scene.value,
        );
      }),
    [scene, laidOpen],
  );
  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: the map takes the keys itself.
    <canvas
      ref={element}
      class="map"
      role="application"
      tabIndex={0}
      aria-label={words.map.label}
      aria-describedby="map-help"
    />
  );
}

function mount(canvas: HTMLCanvasElement, play: Play, first: Scene): () => void {
  const { campaign, hand, chancery } = play;
  const [key, { seat }] = [`cameras ${campaign.id}`, campaign.view.value];
  const cameras = recall<Record<number, Camera>>("localStorage", key);
  const map = new MapView(canvas, {
    tap(tile, detail, counter) {
      play.lull.stop();
      if (!chancery.tap(tile)) hand.tap(tile, detail, counter);
    },
    flag(formation, { secondary }) {
      // With units in hand, the hex under a flag must still take orders.
      const free = !secondary && !chancery.tool.value && hand.selected.value.length === 0;
      if (free) hand.showFormation(formation);
      return free;
    },
    box: (tiles) => chancery.box(tiles) || hand.box(tiles),
    hover: (tile, counter) => hand.hover(tile, counter),
    moved() {
      const { x, y, zoom } = map.camera;
      canvas.dataset.camera = [x, y, zoom].join();
      play.camera.value = map.camera;
      remember("localStorage", key, { ...cameras, [seat]: map.camera });
    },
  });
  const camera = cameras?.[seat];
  map.setScene(first);
  const { forces, knowledge } = campaign.view.value;
  // A lesson opens on the whole of its problem.
  const { cities } = play.tutor ? knowledge : forces;
  const frame = () => {
    // A lesson's panel is short, and its map lies below that.
    map.setInsets({ ...insetsOver(canvas), ...(play.tutor && { left: 0 }) });
    if (camera) map.camera = camera;
    else map.fit([...forces.homeland, ...Object.keys(cities).map(Number)]);
  };
  frame();
  // Each of these waits a frame, by when the panels that cover the map have their new size.
  let request = 0;
  const advised = computed(() => campaign.advised.value > 0);
  const reframe = () => {
    if (advised.value && !camera) request = requestAnimationFrame(frame);
  };
  const reveal = (tile: Tile | null | undefined) => {
    if (tile === null || tile === undefined) return;
    request = requestAnimationFrame(() => {
      map.setInsets(insetsOver(canvas));
      map.reveal(tile);
    });
  };
  const stops = [
    effect(() => map.setLook(look.value)),
    effect(reframe),
    effect(() =>
      map.setBoxing(chancery.tool.value?.sets === "draw" || hand.mode.value === "gathering"),
    ),
    effect(() => map.setTracer(hand.aiming.drawing.value ? hand.trace : null)),
    effect(() => reveal(hand.attention.value?.tile)),
    effect(() => reveal(hand.proposal.answer.value && hand.pinned.value)),
    effect(() => reveal(campaign.playback.value?.highlight.value)),
  ];
  play.map.value = map;
  return () => {
    for (const stop of stops) stop();
    cancelAnimationFrame(request);
    play.map.value = null;
    map.dispose();
  };
}

/** How far the panels cover each side of the map. A panel's `--covers` style names its side. */
export function insetsOver(canvas: HTMLCanvasElement): Insets {
  const whole = canvas.getBoundingClientRect();
  const insets = { ...NO_INSETS };
  for (const panel of canvas.parentElement?.children ?? []) {
    const side = getComputedStyle(panel).getPropertyValue("--covers").trim() as keyof Insets;
    const box = panel.getBoundingClientRect();
    if (!(side in insets) || box.height === 0) continue;
    const depths = {
      top: box.bottom - whole.top,
      right: whole.right - box.left,
      bottom: whole.bottom - box.top,
      left: box.right - whole.left,
    };
    insets[side] = Math.max(insets[side], depths[side]);
  }
  return insets;
}
