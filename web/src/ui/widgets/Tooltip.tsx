import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { anchorPopover } from "./popover_position.ts";

interface Props {
  class: string;
  label?: string;
  /** Called only while the tooltip is open. The content may contain further tooltips. */
  content(): ComponentChildren;
  children: ComponentChildren;
}

/**
 * How long the mouse must stay over the button before the tooltip opens, and away from it before it
 * closes.
 */
const HOVER_DELAY_MS = { hovered: 180, shut: 450 };

/** The bubble of each open tooltip, with the function that shuts it. */
const openTooltips = new Map<HTMLElement, () => void>();

/** Returns whether a tooltip is open that `element` is not a part of. */
export const isOutsideOpenTooltip = (element: Element) =>
  [...openTooltips.keys()].some((bubble) => !bubble.contains(element));

/** A button with a tooltip that opens on hover. A click, a tap or Enter keeps the tooltip open. */
export function Tooltip({ class: look, label, content, children }: Props) {
  const state = useSignal<"shut" | "hovered" | "pinned">("shut");
  const anchor = useRef<HTMLSpanElement>(null);
  const bubble = useRef<HTMLDivElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const open = state.value !== "shut";

  useLayoutEffect(() => {
    const [from, tip] = [anchor.current, bubble.current];
    if (!from || !tip) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const shut = (event: Event) => {
      if (event instanceof KeyboardEvent) event.stopPropagation();
      state.value = "shut";
    };
    addEventListener("pointerdown", (e) => from.contains(e.target as Node) || shut(e), options);
    addEventListener("keydown", (e) => e.key === "Escape" && shut(e), options);
    tip.addEventListener("click", (e) => (e.target as Element).matches(".link") && shut(e), {
      signal: listening.signal,
    });
    // Only a tooltip that this one is nested in stays open.
    for (const [other, shutOther] of openTooltips) if (!other.contains(from)) shutOther();
    openTooltips.set(tip, () => {
      state.value = "shut";
    });
    const stop = anchorPopover(from, tip);
    return () => {
      openTooltips.delete(tip);
      listening.abort();
      stop();
    };
  }, [open]);

  const hover = (next: "shut" | "hovered") => (event: PointerEvent) => {
    if (event.pointerType !== "mouse") return;
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      if (state.value !== "pinned") state.value = next;
    }, HOVER_DELAY_MS[next]);
  };
  const pin = () => {
    clearTimeout(timer.current);
    state.value = state.value === "pinned" ? "shut" : "pinned";
  };
  return (
    <span ref={anchor} class="tip" onPointerEnter={hover("hovered")} onPointerLeave={hover("shut")}>
      <button type="button" class={look} aria-label={label} aria-expanded={open} onClick={pin}>
        {children}
      </button>
      {open && (
        <div ref={bubble} class="tooltip-popover sheet" popover="manual">
          <div class="zoomed-text">{content()}</div>
        </div>
      )}
    </span>
  );
}
