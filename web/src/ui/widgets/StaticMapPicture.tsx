import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../../map/scene_types.ts";
import { drawStaticPicture, type PictureFit } from "../../map/static_picture.ts";
import { theme } from "../../storage/preferences.ts";
import { fontsLoaded } from "../fonts.ts";

/** During a resize, the map is redrawn only after the size has been unchanged for this long. */
const RESIZE_DEBOUNCE_MS = 120;
/** Drawing yields to the event loop after this long, so that the page stays responsive. */
const DRAW_SLICE_MS = 12;

/** A non-interactive picture of a whole map, or of one area. */
export function StaticMapPicture(props: { scene: Scene; fit: PictureFit; label?: string }) {
  const { scene, fit, label } = props;
  const element = useRef<HTMLCanvasElement>(null);
  const light = theme.value;
  useLayoutEffect(() => {
    const canvas = element.current;
    if (!canvas) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wait = 0;
    const advance = (steps: Iterator<void>) => {
      const deadline = performance.now() + DRAW_SLICE_MS;
      let done = false;
      while (!done && performance.now() < deadline) done = steps.next().done === true;
      if (done) canvas.dataset.drawn = "";
      else timer = setTimeout(advance, 0, steps);
    };
    const resizes = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(() => advance(drawStaticPicture(canvas, scene, light, fit)), wait);
      wait = RESIZE_DEBOUNCE_MS;
    });
    let wanted = true;
    fontsLoaded.then(() => wanted && resizes.observe(canvas));
    return () => {
      wanted = false;
      resizes.disconnect();
      clearTimeout(timer);
    };
  }, [scene, fit, light]);
  return <canvas ref={element} class="chart" role="img" aria-label={label} aria-hidden={!label} />;
}
