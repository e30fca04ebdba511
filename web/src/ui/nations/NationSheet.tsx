import type { ComponentChildren } from "preact";

interface Props {
  children: ComponentChildren;
  buttons: ComponentChildren;
}

/** The body of a dialog with a nation's card. Its `buttons` stay in sight while the rest scrolls. */
export function NationSheet({ children, buttons }: Props) {
  return (
    <div class="nation-sheet">
      <div>{children}</div>
      {buttons && <footer>{buttons}</footer>}
    </div>
  );
}
