import { computed, effect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { liveSceneOf } from "../../app/live_map_scene.ts";
import { type Camera, MapView } from "../../map/map_view.ts";
import type { Scene, Tile } from "../../map/scene_types.ts";
import { readStored, writeStored } from "../../storage/preferences.ts";
import { hasScriptToShow } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { compact, mapAppearance } from "../responsive_layout.ts";
import { type GameModels, useGame } from "./game_context.ts";
import { keepSelectionInView, panelInsets, showIfHidden } from "./keep_selection_in_view.ts";
import { missionOpeningCamera } from "./mission_opening_view.ts";

export const ZOOM_STEP = 1.4;

/**
 * The main map. Once the game is over, `revealedScene` is the map without fog, which replaces the
 * player's own.
 */
export function MapCanvas({ revealedScene }: { revealedScene: Scene | null }) {
  const models = useGame();
  const element = useRef<HTMLCanvasElement>(null);
  const scene = useMemo(
    () => liveSceneOf(models.session, models.selection, models.realmPanel),
    [models],
  );
  useLayoutEffect(
    () => mountMap(element.current as HTMLCanvasElement, models, scene.peek()),
    [models],
  );
  useLayoutEffect(
    () =>
      effect(() => {
        const { counters, focus, cursor } = scene.value;
        const seen = () => counters.filter((counter) => counter.age === 0);
        models.map.value?.setScene(
          revealedScene ? { ...revealedScene, counters: seen(), focus, cursor } : scene.value,
        );
      }),
    [scene, revealedScene],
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

function mountMap(canvas: HTMLCanvasElement, models: GameModels, first: Scene): () => void {
  const { session, selection, realmPanel } = models;
  const [key, { seat }] = [`cameras ${session.id}`, session.view.value];
  const cameras = readStored<Record<number, Camera>>("localStorage", key);
  const map = new MapView(canvas, {
    tap(tile, detail, counter) {
      models.autoEndTurn.stop();
      realmPanel.showSheet(null);
      if (!realmPanel.tap(tile)) selection.tap(tile, detail, counter);
    },
    flag(formation, { secondary, touch }) {
      // After a job's button, a finger may need the hex under a flag. It confirms the order first.
      const ordering = touch && selection.aim.value !== null;
      const free = !secondary && !realmPanel.tool.value && !ordering;
      if (free) selection.pickFormation(formation);
      return free;
    },
    box: (tiles) => realmPanel.box(tiles) || selection.box(tiles),
    hover: (tile, counter) => selection.hover(tile, counter),
    insets: () => panelInsets(canvas),
    moved() {
      const { x, y, zoom } = map.camera;
      canvas.dataset.camera = [x, y, zoom].join();
      models.camera.value = map.camera;
      writeStored("localStorage", key, { ...cameras, [seat]: map.camera });
    },
  });
  const camera = cameras?.[seat];
  map.setScene(first);
  const { forces, knowledge } = session.view.value;
  // A lesson starts with all known cities in view, not only the player's.
  const { cities } = models.lessonRunner ? knowledge : forces;
  const frame = () => {
    // In a lesson the selection panel is short, so the map can use the space below it.
    map.setInsets({ ...panelInsets(canvas), ...(models.lessonRunner && { left: 0 }) });
    if (camera) map.camera = camera;
    else if (hasScriptToShow(session.view.value)) {
      const size = { width: canvas.clientWidth, height: canvas.clientHeight };
      // On a large screen the first cards are short, so the map can use the space below them.
      const insets = { ...panelInsets(canvas), ...(!compact.peek() && { left: 0 }) };
      map.setInsets(insets);
      map.camera = missionOpeningCamera(session.view.value, { ...size, insets }, !compact.peek());
    } else map.fit([...forces.homeland, ...Object.keys(cities).map(Number)]);
    const news = selection.scrollTarget.peek();
    if (news?.centred) map.centreOn(news.tile, false);
  };
  frame();
  // `reframe` and `reveal` wait one frame, so that the panels over the map have their new size.
  let request = 0;
  const advised = computed(() => session.adviceTracker.turn.value > 0);
  const reframe = () => {
    if (advised.value && !camera) request = requestAnimationFrame(frame);
  };
  const reveal = (tile: Tile | null | undefined) => {
    if (tile === null || tile === undefined) return;
    request = requestAnimationFrame(() => showIfHidden(canvas, map, tile));
  };
  const stops = [
    effect(() => map.setAppearance(mapAppearance.value)),
    effect(reframe),
    effect(() =>
      map.setBoxing(realmPanel.tool.value?.sets === "draw" || selection.mode.value === "gathering"),
    ),
    effect(() =>
      map.setTileStrokeListener(selection.targeting.drawing.value ? selection.trace : null),
    ),
    keepSelectionInView(canvas, map, models),
    effect(() => reveal(session.playback.value?.firstFight.value)),
  ];
  models.map.value = map;
  return () => {
    for (const stop of stops) stop();
    cancelAnimationFrame(request);
    models.map.value = null;
    map.dispose();
  };
}
