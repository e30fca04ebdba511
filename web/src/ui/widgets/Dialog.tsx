import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../../words/all_ui_text.ts";
import { useCloseOnBack } from "../back_button.ts";
import { DialogMessageArea } from "./AboveDialogs.tsx";
import { Button } from "./Button.tsx";

const TEXT_FIELD =
  "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=search], [type=file])";

interface Props {
  title: string;
  /** Without it, the player cannot close the dialog. */
  onClose?(): void;
  size?: "narrow" | "wide";
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, size = "narrow", children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // Once the player has typed something, a click on the backdrop does not close the dialog.
  const typedIn = useRef(false);
  const pressedBeside = useRef(false);
  useCloseOnBack(true, onClose);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    (dialog?.querySelector<HTMLElement>("[autofocus]") ?? dialog)?.focus();
    return () => dialog?.close();
  }, []);
  // Browsers close a dialog on a second Escape even if `cancel` is prevented, so it is reopened.
  const closed = () => element.current?.isConnected && element.current.showModal();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it, by way of `onCancel`.
    <dialog
      ref={element}
      class={`dialog sheet ${size}`}
      tabIndex={-1}
      aria-labelledby={heading}
      onCancel={(event) => {
        if (event.target !== element.current) return;
        event.preventDefault();
        onClose?.();
      }}
      onClose={closed}
      onInput={({ target }) => {
        typedIn.current ||= (target as Element).matches(TEXT_FIELD);
      }}
      onPointerDown={({ target }) => {
        pressedBeside.current = target === element.current;
      }}
      // Closing on pointerdown would let the tap's click reach the element under the dialog.
      onClick={({ target }) => {
        if (target === element.current && pressedBeside.current && !typedIn.current) onClose?.();
      }}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        {onClose && <Button label={words.menu.close} icon="close" look="bare" onClick={onClose} />}
      </header>
      <DialogMessageArea />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it. */}
      <div class="body zoomed-text" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
