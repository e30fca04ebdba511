import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { floatBy } from "./floating.ts";

const DELAY_MS = 450;

/** Shows the `data-about` and `data-key` of whatever the mouse rests on, or the keyboard reaches. */
export function Whisper() {
  const subject = useSignal<HTMLElement | null>(null);
  const note = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hush = () => {
      clearTimeout(timer);
      subject.value = null;
    };
    const attend = (event: Event) => {
      const target = event.target as Element;
      const meant =
        event instanceof PointerEvent
          ? event.pointerType === "mouse"
          : target.matches(":focus-visible");
      const next = meant ? target.closest<HTMLElement>("[data-about]") : null;
      if (next && next === subject.value) return;
      hush();
      timer = setTimeout(() => {
        if (next?.isConnected) subject.value = next;
      }, DELAY_MS);
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const kind of ["pointerover", "focusin"]) addEventListener(kind, attend, options);
    for (const kind of ["pointerdown", "keydown", "wheel"]) addEventListener(kind, hush, options);
    return () => {
      hush();
      listening.abort();
    };
  }, []);
  const from = subject.value;
  useLayoutEffect(() => (from && note.current ? floatBy(from, note.current) : undefined), [from]);
  if (!from) return null;
  return (
    <div ref={note} class="whisper" popover="manual" aria-hidden="true">
      {from.dataset.about} {from.dataset.key && <kbd>{from.dataset.key}</kbd>}
    </div>
  );
}
