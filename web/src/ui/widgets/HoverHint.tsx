import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { anchorPopover } from "./popover_position.ts";
import { isOutsideOpenTooltip } from "./Tooltip.tsx";

const DELAY_MS = 450;

/**
 * Shows a small hint with the `data-about` and `data-key` attributes of the element that is hovered
 * or has the keyboard's focus.
 */
export function HoverHint() {
  const subject = useSignal<HTMLElement | null>(null);
  const note = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hide = () => {
      clearTimeout(timer);
      subject.value = null;
    };
    const scheduleShow = (event: Event) => {
      const target = event.target as Element;
      const meant =
        event instanceof PointerEvent
          ? event.pointerType === "mouse"
          : target.matches(":focus-visible");
      // A control that has a tooltip takes no hint from an element around it.
      const nearest = meant ? target.closest<HTMLElement>("[data-about], .tip") : null;
      const next = nearest?.matches(".tip") ? null : nearest;
      if (next && next === subject.value) return;
      hide();
      timer = setTimeout(() => {
        if (next?.isConnected && !isOutsideOpenTooltip(next)) subject.value = next;
      }, DELAY_MS);
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const kind of ["pointerover", "focusin"]) addEventListener(kind, scheduleShow, options);
    for (const kind of ["pointerdown", "keydown", "wheel"]) addEventListener(kind, hide, options);
    return () => {
      hide();
      listening.abort();
    };
  }, []);
  const from = subject.value;
  useLayoutEffect(
    () => (from && note.current ? anchorPopover(from, note.current) : undefined),
    [from],
  );
  if (!from) return null;
  return (
    <div ref={note} class="hover-hint" popover="manual" aria-hidden="true">
      {from.dataset.about} {from.dataset.key && <kbd>{from.dataset.key}</kbd>}
    </div>
  );
}
