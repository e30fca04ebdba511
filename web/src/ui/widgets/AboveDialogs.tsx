/** Shows a message in the topmost dialog, since a dialog dims and disables all that is behind it. */

import { signal } from "@preact/signals";
import { type ComponentChildren, createPortal } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The message area of each open dialog, in the order that they were opened. */
const areas = signal<readonly HTMLElement[]>([]);

/** The place in a dialog where `AboveDialogs` puts its children. */
export function DialogMessageArea() {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const area = element.current as HTMLElement;
    areas.value = [...areas.peek(), area];
    return () => {
      areas.value = areas.peek().filter((each) => each !== area);
    };
  }, []);
  return <div ref={element} class="dialog-messages" />;
}

/** Renders its children in place, or in the topmost dialog while there is one. */
export function AboveDialogs({ children }: { children: ComponentChildren }) {
  const area = areas.value.at(-1);
  return <>{area ? createPortal(children, area) : children}</>;
}
