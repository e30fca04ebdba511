/**
 * Ignores the second click of a double click if the first has replaced its button with another
 * control, as a button that opens or closes a dialog does.
 */
export function ignoreStrayDoubleClicks(): void {
  let first: Element | null = null;
  const clicked = (event: MouseEvent) => {
    const target = event.target as Element;
    const isMouse = (event as PointerEvent).pointerType === "mouse";
    if (event.detail === 1) first = target.closest("button");
    else if (isMouse && event.detail === 2 && first && !first.contains(target)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", clicked, { capture: true });
}
