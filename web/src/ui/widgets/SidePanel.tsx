/**
 * A panel beside the map. On a small screen it is a sheet above the End turn bar, with a short and a
 * tall position.
 */

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../../words/all_ui_text.ts";
import { useCloseOnBack } from "../back_button.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "./Button.tsx";
import { followDrag } from "./sheet_drag.ts";

interface Props {
  label: string;
  /** Without it, the sheet has only one position. */
  tall?: Signal<boolean>;
  onClose(): void;
  /** Whether a small screen hides the panel for now, because the player is choosing a hex. */
  aside?: boolean;
  class?: string;
  children: ComponentChildren;
}

export function SidePanel({ label, tall, onClose, aside, class: kind, children }: Props) {
  const element = useRef<HTMLElement>(null);
  const close = useRef(onClose);
  close.current = onClose;
  useLayoutEffect(() => {
    const sheet = compact.value ? element.current : null;
    return sheet ? followDrag(sheet, tall, () => close.current()) : undefined;
  }, [compact.value, tall]);
  useCloseOnBack(true, onClose);
  const position = tall && compact.value && (tall.value ? "tall" : "short");
  const classes = ["selection sheet", kind, position, aside && "hidden-when-compact"];
  return (
    <section ref={element} class={classes.filter(Boolean).join(" ")} aria-label={label}>
      {children}
    </section>
  );
}

/** Moves a sheet to its other position, for a player who does not drag it. */
export function SheetHeightButton({ tall }: { tall: Signal<boolean> }) {
  const toggle = () => {
    tall.value = !tall.value;
  };
  if (!compact.value) return null;
  return (
    <Button
      label={tall.value ? words.sheets.lower : words.sheets.raise}
      icon={tall.value ? "down" : "up"}
      look="bare"
      onClick={toggle}
    />
  );
}
