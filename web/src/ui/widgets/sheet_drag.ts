/** Makes a sheet follow a finger up and down, and settle in a position when it is let go. */

import type { Signal } from "@preact/signals";

/** A touch that moves less than this many pixels is a tap. */
const TAP_PIXELS = 8;
/** A drag of this many pixels moves the sheet by one position. */
const STEP_PIXELS = 36;
/** A sheet that is dragged lower than this closes, even from the tall position. */
const CLOSING_HEIGHT = 72;

/** Returns whether moving a finger by `dy` on `target` should scroll the sheet's contents. */
function scrollsContents(sheet: Element, target: Element, dy: number, isTall: boolean): boolean {
  for (let each: Element | null = target; each && each !== sheet; each = each.parentElement) {
    if (dy > 0 ? each.scrollTop > 0 : isTall && each.scrollHeight > each.clientHeight + 1) {
      if (getComputedStyle(each).overflowY === "auto") return true;
    }
  }
  return false;
}

/** Listens until the returned function is called. Without `tall`, a drag can only close the sheet. */
export function followDrag(
  sheet: HTMLElement,
  tall: Signal<boolean> | undefined,
  close: () => void,
): () => void {
  let start: { x: number; y: number; height: number; wasTall: boolean } | null = null;
  let dragged: number | null = null;

  const began = ({ touches: [touch] }: TouchEvent) => {
    if (!touch || dragged !== null) return;
    const wasTall = tall?.peek() ?? true;
    start = { x: touch.clientX, y: touch.clientY, height: sheet.offsetHeight, wasTall };
  };
  const moved = (event: TouchEvent) => {
    const [touch] = event.touches;
    if (!start || !touch) return;
    const [dx, dy] = [touch.clientX - start.x, touch.clientY - start.y];
    if (dragged === null) {
      const target = event.target as Element;
      if (Math.abs(dx) > Math.abs(dy) || scrollsContents(sheet, target, dy, start.wasTall)) {
        if (Math.hypot(dx, dy) >= TAP_PIXELS) start = null;
        return;
      }
      if (Math.abs(dy) < TAP_PIXELS) return;
    }
    if (event.cancelable) event.preventDefault();
    dragged = dy;
    sheet.dataset.dragged = "";
    sheet.style.height = `${Math.max(0, start.height - dy)}px`;
    if (tall && dy < 0) tall.value = true;
  };
  const ended = () => {
    const [from, dy] = [start, dragged];
    start = dragged = null;
    delete sheet.dataset.dragged;
    sheet.style.height = "";
    if (!from || dy === null) return;
    const lowered = dy > STEP_PIXELS;
    if (lowered && (!tall || !from.wasTall || from.height - dy < CLOSING_HEIGHT)) close();
    else if (tall) tall.value = from.wasTall ? !lowered : dy < -STEP_PIXELS;
  };

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  // A touch's events go to the element that it began on, even after a change of position has
  // removed that element from the sheet.
  sheet.addEventListener(
    "touchstart",
    (event) => {
      began(event);
      const target = event.target as HTMLElement;
      target.addEventListener("touchmove", moved, options);
      target.addEventListener("touchend", ended, options);
      target.addEventListener("touchcancel", ended, options);
    },
    options,
  );
  return () => listening.abort();
}
