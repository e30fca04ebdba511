import { words } from "../../words/all_ui_text.ts";

export type MedalLook = "won" | "open" | "lost";

/** A medal: gold when it is won, grey while it is not, and struck through when it is lost. */
export function Medal({ look }: { look: MedalLook }) {
  return (
    <svg class={`medal ${look}`} viewBox="0 0 24 24" aria-hidden="true">
      <path class="ribbon" d="M3.5 1h6L12 5.5L14.5 1h6L15 10.5H9z" />
      <circle cx="12" cy="16" r="7" />
      {look !== "lost" && (
        <path
          class="star"
          d="M12 11.8l1.2 2.7l2.9.3l-2.2 1.9l.7 2.9l-2.6-1.5l-2.6 1.5l.7-2.9l-2.2-1.9l2.9-.3z"
        />
      )}
      {look === "lost" && <path d="M3 22L21 4" />}
    </svg>
  );
}

/** A small row of medals, with their count for a screen reader. */
export function MedalRow({ looks }: { looks: readonly MedalLook[] }) {
  if (looks.length === 0) return null;
  const won = looks.filter((look) => look === "won").length;
  return (
    <span class="medal-row" role="img" aria-label={words.objectives.medalCount(won, looks.length)}>
      {looks.map((look, index) => (
        <Medal key={index} look={look} />
      ))}
    </span>
  );
}
