import { AGE_BANDS } from "../../map/marks/intelligence.ts";
import { PALETTES, SUPPLY, thinned } from "../../map/palette.ts";
import { theme } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "./play.ts";

/** The key to the overlay that is shown, if it needs one. */
export function Legend() {
  const kind = usePlay().chancery.overlay.answer.value?.kind;
  if (kind === "supply") return <SupplyLegend />;
  return kind === "age" ? <AgeLegend /> : null;
}

function SupplyLegend() {
  return (
    <ul class="strip sheet legend" aria-label={words.legend.label}>
      {(["supplied", "extended", "isolated"] as const).map((state) => (
        <li key={state}>
          <span class={state} style={{ color: SUPPLY[state] }} />
          <b>{words.legend[state][0]}</b>
          <small>{words.legend[state][1]}</small>
        </li>
      ))}
    </ul>
  );
}

function AgeLegend() {
  const { label, fresh, span, ago } = words.ageLegend;
  const color = PALETTES[theme.value].stale;
  return (
    <ul class="strip sheet legend" aria-label={label}>
      <li>
        <span style={{ color }} />
        <b>{fresh[0]}</b>
        <small>{fresh[1]}</small>
      </li>
      {AGE_BANDS.map(({ from, depth }, at) => {
        const next = AGE_BANDS[at + 1];
        return (
          <li key={from}>
            <span style={{ color, background: thinned(color, depth) }} />
            <b>{span(from, next ? next.from - 1 : null)}</b>
            <small>{ago}</small>
          </li>
        );
      })}
    </ul>
  );
}
