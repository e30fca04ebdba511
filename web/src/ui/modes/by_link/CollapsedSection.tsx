import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

/** A section that is collapsed at first. Its contents are rendered only while it is open. */
export function CollapsedSection(props: { title: string; children: ComponentChildren }) {
  const open = useSignal(false);
  return (
    <details
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>{props.title}</summary>
      {open.value && <div class="form tight">{props.children}</div>}
    </details>
  );
}
