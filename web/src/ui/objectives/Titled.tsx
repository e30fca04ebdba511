import type { ComponentChildren } from "preact";

/** A heading and its items, or nothing if there are none. */
export function Titled(props: { title: string; note?: string; children: ComponentChildren[] }) {
  if (props.children.length === 0) return null;
  return (
    <div class="titled">
      <h3>
        {props.title} {props.note && <small>{props.note}</small>}
      </h3>
      {props.children}
    </div>
  );
}
