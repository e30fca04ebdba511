import { autoUpdate, computePosition, flip, offset, shift } from "@floating-ui/dom";

/** Opens a popover, and keeps it on screen by `anchor` until the returned function is called. */
export function floatBy(anchor: Element, popover: HTMLElement): () => void {
  if (!popover.matches(":popover-open")) popover.showPopover();
  return autoUpdate(anchor, popover, async () => {
    const middleware = [offset(6), flip(), shift({ padding: 8, crossAxis: true })];
    const { x, y } = await computePosition(anchor, popover, { strategy: "fixed", middleware });
    popover.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });
}
