import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { ListsButton, RealmButton } from "../realm/RealmPanel.tsx";
import { compact } from "../screen.ts";
import { ZOOM_STEP } from "./MapCanvas.tsx";
import { usePlay, useShown } from "./play.ts";

const LENSES = Object.keys(words.lenses) as (keyof typeof words.lenses)[];

/** The whole map in small, with the buttons that change how the large one is seen. */
export function Minimap() {
  const { campaign, map } = usePlay();
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => effect(() => map.value?.attachMinimap(element.current)), [map]);
  const { width, height } = campaign.view.value.atlas;
  const zoom = (factor: number) => () => map.value?.zoomBy(factor);
  const overlays = useShown("overlays");
  return (
    <div class="minimap">
      {overlays && (compact.value ? <Rail /> : <Lenses />)}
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
      <canvas
        ref={element}
        class="sheet"
        role="img"
        aria-label={words.map.minimap}
        style={{ aspectRatio: `${width * Math.sqrt(3)} / ${height * 1.5}` }}
      />
    </div>
  );
}

function Lenses() {
  const { chancery } = usePlay();
  return (
    <div class="lenses sheet">
      {LENSES.map((lens) => (
        <Button
          key={lens}
          label={words.lenses[lens]}
          shortcut={lens}
          icon={lens}
          look={compact.value ? "quiet" : "bare"}
          pressed={chancery.lens.value === lens}
          onClick={() => chancery.toggleLens(lens)}
        >
          {!compact.value && words.lensNames[lens]}
        </Button>
      ))}
    </div>
  );
}

/** What a small screen has no room for in its top bar. */
function Rail() {
  const { tray, lens } = usePlay().chancery;
  const realm = useShown("realm");
  const toggle = () => {
    tray.value = !tray.value;
  };
  return (
    <>
      <div class="rail sheet">
        {realm && <RealmButton />}
        {realm && <ListsButton />}
        <Button
          label={words.overlays}
          icon="layers"
          look="tile"
          pressed={tray.value || lens.value !== null}
          onClick={toggle}
        />
      </div>
      {tray.value && <Lenses />}
    </>
  );
}
