import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { FRONT_PAGE_ROWS } from "../../view/dispatch/front_page.ts";
import { coarsePointer } from "../responsive_layout.ts";

/** Returns the nearest box around an element that scrolls when its contents are too high. */
function scrollingBox(element: HTMLElement | null): HTMLElement | null {
  let box = element?.parentElement ?? null;
  while (box && getComputedStyle(box).overflowY !== "auto") box = box.parentElement;
  return box;
}

/**
 * Returns the number of rows that the front page has room for. It starts at the most, and gives up
 * one at a time, before anything is painted, until the box around `page` no longer scrolls.
 */
export function useRowsThatFit(page: RefObject<HTMLElement | null>): number {
  const most = FRONT_PAGE_ROWS[coarsePointer.value ? "touch" : "mouse"];
  const [dropped, setDropped] = useState(0);
  const rows = Math.max(FRONT_PAGE_ROWS.least, most - dropped);
  const fittedHeight = useRef(0);
  const shrinkToFit = () => {
    const box = scrollingBox(page.current);
    fittedHeight.current = box?.clientHeight ?? 0;
    const overflows = box && box.scrollHeight > box.clientHeight;
    if (overflows && rows > FRONT_PAGE_ROWS.least) setDropped(dropped + 1);
  };
  useLayoutEffect(shrinkToFit);
  useEffect(() => {
    const box = scrollingBox(page.current);
    const startAgain = () => setDropped(0);
    const observer = new ResizeObserver(() => {
      if (box && box.clientHeight > fittedHeight.current) startAgain();
      else shrinkToFit();
    });
    if (box) observer.observe(box);
    addEventListener("resize", startAgain);
    return () => {
      observer.disconnect();
      removeEventListener("resize", startAgain);
    };
  }, [dropped, most]);
  return rows;
}
