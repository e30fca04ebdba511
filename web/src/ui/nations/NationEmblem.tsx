import type { Nation } from "../../protocol.ts";

/** A hollow ring, which stands for the plain start. */
const NO_NATION =
  "M8 24a16 16 0 1 1 32 0a16 16 0 1 1-32 0zM12 24a12 12 0 1 0 24 0a12 12 0 1 0-24 0z";

/** A nation's emblem, in the colour of the text. With `named`, a screen reader says its name. */
export function NationEmblem({ nation, named }: { nation: Nation | undefined; named?: boolean }) {
  return (
    <svg
      class="nation-emblem"
      viewBox="0 0 48 48"
      role="img"
      aria-label={named ? nation?.name : undefined}
      aria-hidden={!named}
    >
      <path d={nation?.emblem ?? NO_NATION} />
    </svg>
  );
}

/** The emblem that follows a seat's name, or nothing if the seat has no nation. */
export function EmblemAfterName({ nation }: { nation: Nation | undefined }) {
  return nation ? <NationEmblem nation={nation} named /> : null;
}
