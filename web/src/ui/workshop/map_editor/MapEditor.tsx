import { computed, effect, untracked, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AppState } from "../../../app/app_state.ts";
import { defaultForm, scenarioSetup } from "../../../app/new_game_form.ts";
import { clamp, tileAt } from "../../../map/geometry.ts";
import { setPackIcons } from "../../../map/icons/unit_and_trait_silhouettes.ts";
import { MapView } from "../../../map/map_view.ts";
import type { Fault, ProgramTrialSetup } from "../../../protocol.ts";
import { words } from "../../../words/all_ui_text.ts";
import { coordinatesOf, sizeOf, tileOf } from "../../../workshop/map_editor/brushes.ts";
import { editorScene } from "../../../workshop/map_editor/editor_scene.ts";
import { type MapEditorModel, PAGES } from "../../../workshop/map_editor/editor_state.ts";
import { isWithin, placeOf } from "../../../workshop/map_editor/script_edits.ts";
import { hexesOf } from "../../../workshop/map_editor/script_state.ts";
import { summaryOf } from "../../../workshop/map_editor/script_text.ts";
import { ZOOM_STEP } from "../../game/MapCanvas.tsx";
import { mapAppearance } from "../../responsive_layout.ts";
import { Button } from "../../widgets/Button.tsx";
import { RadioGroup, Select } from "../../widgets/form_fields.tsx";
import { EditorSaveProblemWarning } from "../EditorSaveProblemWarning.tsx";
import { backToLibrary, openMapEditor, showWorkshopPage } from "../navigation.ts";
import { MapSettings } from "./MapSettings.tsx";
import { MapTools } from "./MapTools.tsx";
import { faultText } from "./ScriptControls.tsx";
import { PickingBanner, ScriptPage } from "./ScriptPage.tsx";

const { mapEditor: say, ranks } = words;
const RANKS = Object.keys(ranks.names) as ProgramTrialSetup["rank"][];
const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function MapEditor({ app, mapEditor }: { app: AppState; mapEditor: MapEditorModel }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const map = useRef<MapView | null>(null);
  const { page, script } = mapEditor;
  const [seat, rank] = [useSignal(0), useSignal(defaultForm().rank)];
  setPackIcons(mapEditor.rules.icons);
  useLayoutEffect(() => {
    const view = mount(canvas.current as HTMLCanvasElement, mapEditor);
    map.current = view.map;
    return view.unmount;
  }, [mapEditor]);
  const { sides, name } = mapEditor.editable.value.scenario;
  const own = Math.min(seat.value, sides.length - 1);
  const faults = mapEditor.check.value?.faults ?? [];
  const fatal = faults.filter((fault) => fault.fatal).length;
  const leave = async () => {
    await mapEditor.flush();
    openMapEditor.value = null;
    if (mapEditor.mission) showWorkshopPage({ page: "campaign", id: mapEditor.doc.id.value });
    else backToLibrary();
  };
  const play = async () => {
    await mapEditor.flush();
    const check = mapEditor.check.value;
    if (!check || check.faults.some((fault) => fault.fatal)) mapEditor.showPage("check");
    else app.start(scenarioSetup(check.scenario, own, rank.value, app.library.packs.value));
  };
  const entryWith = ({ place }: Fault) =>
    script.entries.value.find(({ path }) => isWithin(place, path));
  const visit = (fault: Fault) => {
    const { tile } = fault;
    if (entryWith(fault)) {
      mapEditor.showPage("script");
      script.show(fault.place);
    }
    if (tile === null) return;
    mapEditor.focus.value = tile;
    map.current?.centreOn(tile);
  };
  return (
    <main class="map-editor" aria-busy={!mapEditor.settled.value}>
      <header class="top-bar sheet">
        <Button label={words.workshop.back} icon="back" look="bare" onClick={leave} />
        <h1>{name}</h1>
        {(["undo", "redo"] as const).map((way) => (
          <Button
            key={way}
            label={say[way]}
            icon={way}
            look="bare"
            disabled={mapEditor[way === "undo" ? "past" : "future"].value.length === 0}
            onClick={() => mapEditor[way]()}
          />
        ))}
        <Button label={say.play} creates icon="play" look="primary" onClick={play} />
      </header>
      <div class="editor-canvas">
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the keys itself. */}
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label={words.map.label}
          aria-description={say.help}
        />
        <PickingBanner mapEditor={mapEditor} />
        <div class="zoom sheet roomy">
          {(
            [
              ["zoomIn", "plus", ZOOM_STEP],
              ["zoomOut", "minus", 1 / ZOOM_STEP],
            ] as const
          ).map(([label, icon, factor]) => (
            <Button
              key={label}
              label={words.map[label]}
              icon={icon}
              look="bare"
              onClick={() => map.current?.zoomBy(factor)}
            />
          ))}
        </div>
      </div>
      <section class="palette sheet" aria-label={say.panel}>
        <div class="tabs">
          <RadioGroup
            label={say.panel}
            options={PAGES.map((value) => ({
              value,
              name: value === "check" && fatal ? say.checkOf(fatal) : say.pages[value],
            }))}
            value={page.value}
            onChange={(value) => mapEditor.showPage(value)}
          />
        </div>
        <div key={page.value} class="form zoomed-text">
          <EditorSaveProblemWarning library={app.library} doc={mapEditor.doc} />
          {page.value === "draw" && <MapTools mapEditor={mapEditor} />}
          {page.value === "terms" && <MapSettings mapEditor={mapEditor} />}
          {page.value === "script" && <ScriptPage mapEditor={mapEditor} />}
          {page.value === "check" && (
            <>
              <p class={fatal ? "bad" : "good"} role="status">
                <b>
                  {!mapEditor.check.value ? say.checking : fatal ? say.faults(fatal) : say.playable}
                </b>
              </p>
              <div class="faults">
                {faults.map((fault, number) => {
                  const entry = entryWith(fault);
                  return (
                    <button
                      key={number}
                      type="button"
                      class={fault.fatal ? "bad" : "warn"}
                      onClick={() => visit(fault)}
                    >
                      {entry && <b>{summaryOf(mapEditor, entry)[0]}: </b>}
                      {faultText(fault)}
                    </button>
                  );
                })}
              </div>
              <Select
                label={say.playAs}
                options={sides.map((side, value) => ({
                  value,
                  name: words.setup.playAs(side.name),
                }))}
                value={own}
                onChange={(value) => {
                  seat.value = value;
                }}
              />
              <Select
                label={words.programs.against}
                options={RANKS.map((value) => ({
                  value,
                  name: words.programs.rival(ranks.names[value]),
                }))}
                value={rank.value}
                onChange={(value) => {
                  rank.value = value;
                }}
              />
            </>
          )}
        </div>
      </section>
    </main>
  );
}

function mount(canvas: HTMLCanvasElement, mapEditor: MapEditorModel) {
  const map = new MapView(canvas, {
    tap(_tile, { secondary }, _counter, point) {
      // Use the hex under the point, even if another hex's label covers it.
      const tile = tileAt(sizeOf(mapEditor.editable.value), point);
      if (secondary) mapEditor.focus.value = tile;
      else if (tile !== null) mapEditor.tap(tile, point);
    },
    hover(tile) {
      mapEditor.cursor.value = tile;
    },
    box() {},
    moved() {
      const { x, y, zoom } = map.camera;
      canvas.dataset.camera = [x, y, zoom].join();
    },
  });
  const steer = (event: KeyboardEvent) => {
    const [editable, step] = [mapEditor.editable.value, ARROWS[event.key]];
    const { width, height } = sizeOf(editable);
    const from = mapEditor.cursor.value ?? tileOf(editable, [width >> 1, height >> 1]);
    const [column = 0, row = 0] = coordinatesOf(editable, from);
    if (step) {
      const to = [clamp(column + step[0], 0, width - 1), clamp(row + step[1], 0, height - 1)];
      mapEditor.cursor.value = tileOf(editable, to);
      map.reveal(mapEditor.cursor.value);
    } else if (event.key === "Escape") mapEditor.script.pick();
    else if (event.key === "Enter" || event.key === " ") mapEditor.tap(from);
    else return;
    event.preventDefault();
  };
  const revert = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    const typing = document.querySelector("dialog[open], input[type=text]:focus, textarea:focus");
    if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    mapEditor[key === "y" || event.shiftKey ? "redo" : "undo"]();
  };
  const listening = new AbortController();
  canvas.addEventListener("keydown", steer, listening);
  addEventListener("keydown", revert, listening);
  const scene = editorScene(mapEditor);
  const { script } = mapEditor;
  const isPicking = computed(() => script.picking.value !== null);
  const openPlace = computed(() => placeOf(script.open.value.path));
  const stops = [
    // The keyboard picks with the map's cursor, and then goes back to the form.
    effect(() => {
      if (!isPicking.value) return;
      const from = document.activeElement as HTMLElement | null;
      canvas.focus({ preventScroll: true });
      return () => from?.focus({ preventScroll: true });
    }),
    effect(() => map.setAppearance(mapAppearance.value)),
    effect(() => map.setScene(scene.value)),
    effect(() => map.setPointStrokeListener(mapEditor.dragDraws.value ? mapEditor.stroke : null)),
    effect(() => {
      const [first] = openPlace.value ? hexesOf(script.open.peek()) : [];
      const editable = mapEditor.editable.peek();
      if (first)
        untracked(() => map.reveal(Math.min(tileOf(editable, first), editable.ground.length - 1)));
    }),
  ];
  const unmount = () => {
    listening.abort();
    for (const stop of stops) stop();
    map.dispose();
  };
  return { map, unmount };
}
