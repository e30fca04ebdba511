import { useRef } from "preact/hooks";
import type { Shell } from "../../game/shell.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { closeOverlay } from "../overlay.ts";

/** Asks for a save file, and opens it. */
export function OpenFile({ shell, look }: { shell: Shell; look?: "quiet" }) {
  const input = useRef<HTMLInputElement>(null);
  const chosen = (element: HTMLInputElement) => {
    const file = element.files?.[0];
    if (file) shell.openFile(file);
    // Or choosing the same file again would not count as a change.
    element.value = "";
    closeOverlay();
  };
  const choose = () => input.current?.click();
  return (
    <>
      <Button label={words.menu.open} icon="open" look={look} onClick={choose} />
      <input ref={input} type="file" hidden onChange={(event) => chosen(event.currentTarget)} />
    </>
  );
}
