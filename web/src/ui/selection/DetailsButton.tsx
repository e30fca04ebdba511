import type { Signal } from "@preact/signals";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";

/** Shows or hides the rest of the selection's panel. */
export function DetailsButton({ open }: { open: Signal<boolean> }) {
  const toggle = () => {
    open.value = !open.value;
  };
  return <Button label={words.unit.details} look="quiet" pressed={open.value} onClick={toggle} />;
}
