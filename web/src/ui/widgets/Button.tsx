import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { words } from "../../words/all_ui_text.ts";
import { keyFor, type ShortcutAction } from "../keyboard_shortcuts.ts";
import { Icon, type IconName } from "./Icon.tsx";

/** The label of the button that a lesson is highlighting, if any. */
export const highlightedLabel = signal<string | null>(null);

/** The usual limit for a double click on Windows and macOS. */
const DOUBLE_PRESS_MS = 500;

interface Props {
  label: string;
  onClick(): unknown;
  icon?: IconName;
  /**
   * "bare" shows only the icon. The label is then used for the hover hint and for screen readers.
   */
  look?: "plain" | "primary" | "danger" | "quiet" | "bare" | "tile";
  about?: string;
  /** The keyboard shortcut that does the same as the button. */
  shortcut?: ShortcutAction;
  disabled?: boolean;
  pressed?: boolean;
  /** Whether the second press of a double click or tap is ignored. */
  ignoreDoubleClick?: boolean;
  /**
   * For a button that makes something, such as a game or a file. It ignores the second click of a
   * double click, and any press while the promise that `onClick` returned is pending.
   */
  creates?: boolean;
  /**
   * Shown after the label. It becomes part of the accessible name, which must include all visible
   * text.
   */
  children?: ComponentChildren;
}

export function Button(props: Props) {
  const {
    label,
    icon,
    look = "plain",
    about,
    shortcut,
    pressed,
    ignoreDoubleClick,
    creates,
    children,
    onClick,
    ...rest
  } = props;
  const lastPress = useRef(-DOUBLE_PRESS_MS);
  const working = useRef(false);
  const create = async () => {
    working.current = true;
    try {
      await onClick();
    } finally {
      working.current = false;
    }
  };
  const press = (event: MouseEvent) => {
    if (creates) {
      if (event.detail < 2 && !working.current) create();
      return;
    }
    // `detail` is 0 for a click that comes from the keyboard.
    if (
      ignoreDoubleClick &&
      event.detail > 0 &&
      event.timeStamp - lastPress.current < DOUBLE_PRESS_MS
    )
      return;
    lastPress.current = event.timeStamp;
    onClick();
  };
  const key = shortcut && keyFor(shortcut);
  return (
    <button
      type="button"
      class={`button ${look}${highlightedLabel.value === label ? " cued" : ""}`}
      aria-label={children && look !== "bare" ? undefined : label}
      aria-pressed={pressed}
      aria-description={about}
      data-about={about ?? (look === "bare" || key ? label : undefined)}
      data-key={key}
      onClick={press}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {look !== "bare" && <span class="label">{label}</span>}
      {children && look !== "bare" && <span class="sr-only">{words.comma}</span>}
      {children}
    </button>
  );
}
