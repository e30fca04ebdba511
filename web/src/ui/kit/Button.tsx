import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon.tsx";

interface Props {
  label: string;
  onClick(): void;
  icon?: IconName;
  /** "bare" shows only the icon, and keeps the label for tooltips and screen readers. */
  look?: "plain" | "primary" | "danger" | "quiet" | "bare" | "tile";
  about?: string;
  disabled?: boolean;
  pressed?: boolean;
  /** Shown after the label, and not part of the button's name. */
  children?: ComponentChildren;
}

export function Button({ label, icon, look = "plain", about, pressed, children, ...rest }: Props) {
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-pressed={pressed}
      title={about ?? (look === "bare" ? label : undefined)}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {look !== "bare" && <span class="label">{label}</span>}
      {children}
    </button>
  );
}
