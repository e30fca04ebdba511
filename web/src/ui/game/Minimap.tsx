import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../../words/all_ui_text.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { useGame, useIsRevealed } from "./game_context.ts";
import { ZOOM_STEP } from "./MapCanvas.tsx";
import { MapKeyButton } from "./MapKeyDialog.tsx";

const OVERLAYS = Object.keys(words.overlayLabels) as (keyof typeof words.overlayLabels)[];

/** The minimap with its zoom buttons, and the overlay buttons. */
export function Minimap() {
  return (
    <>
      <div class="minimap">
        <ZoomButtons />
        {useIsRevealed("minimap") && <MinimapCanvas />}
        <div class="key sheet">
          <MapKeyButton look="bare" />
        </div>
      </div>
      <OverlayButtons />
    </>
  );
}

export function MinimapCanvas() {
  const { session, map } = useGame();
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const stop = effect(() => map.value?.attachMinimap(element.current));
    return () => {
      stop();
      map.peek()?.attachMinimap(null);
    };
  }, [map]);
  const { width, height } = session.view.value.atlas;
  return (
    <canvas
      ref={element}
      class="sheet"
      role="img"
      aria-label={words.map.minimap}
      style={{ aspectRatio: `${width * Math.sqrt(3)} / ${height * 1.5}` }}
    />
  );
}

export function ZoomButtons() {
  const { map } = useGame();
  const zoom = (factor: number) => () => map.value?.zoomBy(factor);
  return (
    <div class="zoom sheet">
      <Button
        label={words.map.zoomIn}
        shortcut="zoomIn"
        icon="plus"
        look="bare"
        onClick={zoom(ZOOM_STEP)}
      />
      <Button
        label={words.map.zoomOut}
        shortcut="zoomOut"
        icon="minus"
        look="bare"
        onClick={zoom(1 / ZOOM_STEP)}
      />
    </div>
  );
}

/** The overlays that matter so far, or else `all` of them. */
export function OverlayButtons({ all = false }: { all?: boolean }) {
  const { realmPanel, revealed } = useGame();
  const current = realmPanel.overlayName.value;
  const offered = OVERLAYS.filter(
    (each) => all || each === current || revealed.value.includes(each),
  );
  if (offered.length === 0) return null;
  return (
    <div class={compact.value ? "overlay-buttons" : "overlay-buttons sheet"}>
      {offered.map((overlay) => (
        <Button
          key={overlay}
          label={words.overlayLabels[overlay]}
          shortcut={overlay}
          icon={overlay}
          look="bare"
          pressed={current === overlay}
          onClick={() => realmPanel.toggleOverlay(overlay)}
        >
          {words.overlayNames[overlay]}
        </Button>
      ))}
    </div>
  );
}
