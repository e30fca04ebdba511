/**
 * Game terms with tooltips that define them, and the rows that break a number down into its parts.
 */

import type { ComponentChildren } from "preact";
import type { RuleLocation } from "../../learn/rulebook_pages.ts";
import type { Figure } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { multiplier, signed } from "../../words/number_format.ts";
import { showRules } from "../dialog_state.ts";
import { TERM_RULES } from "../rulebook/search.ts";
import { Tooltip } from "./Tooltip.tsx";

export type TermName = keyof typeof words.terms;

const isTerm = (name: string): name is TermName => name in words.terms;

interface GameTermProps {
  name: TermName;
  figure?: Figure;
  /** The label of the total row. The default is "Total". */
  sum?: string;
  /** What the term means for the thing that is shown, after its definition. */
  note?: string;
}

/**
 * A game term. Its tooltip has its definition and, if `figure` is given, the parts of that number.
 */
export function GameTerm({ name, figure, note, sum = words.resources.total }: GameTermProps) {
  const term = words.terms[name];
  const content = () => (
    <>
      <h3>{term.name}</h3>
      <p>{term.about}</p>
      {note && <p>{note}</p>}
      {figure && (
        <>
          <FigureBreakdown figure={figure} />
          <ValueRow name={sum} total>
            {figure.total}
          </ValueRow>
        </>
      )}
      <RulebookLink place={TERM_RULES[name]} />
    </>
  );
  return (
    <Tooltip class="term" content={content}>
      {term.name}
    </Tooltip>
  );
}

/** A link that opens the rulebook at a page or passage. */
export function RulebookLink({ place }: { place: RuleLocation }) {
  return (
    <button type="button" class="link" onClick={() => showRules(place)}>
      {words.readRules}
    </button>
  );
}

/** Lists the parts of a Figure, one on each row. */
export function FigureBreakdown({ figure }: { figure: Figure }) {
  return (
    <>
      {figure.parts
        .filter(({ term, value }) => term !== "base" || value)
        .map(({ term, op, value }) => (
          <ValueRow
            key={term}
            name={isTerm(term) ? <GameTerm name={term} /> : words.figureParts[term]}
          >
            {op === "times"
              ? multiplier(value)
              : term === "base" || term === "population"
                ? value
                : signed(value)}
          </ValueRow>
        ))}
    </>
  );
}

interface ValueRowProps {
  name: ComponentChildren;
  total?: boolean;
  children: ComponentChildren;
}

/** A name on the left and its number on the right. */
export function ValueRow({ name, total, children }: ValueRowProps) {
  return (
    <div class={total ? "row total" : "row"}>
      <span>{name}</span>
      <b>{children}</b>
    </div>
  );
}

/** One labelled number in a row of statistics. */
export function Stat({ name, children }: { name: ComponentChildren; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
