/** Terms and figures that explain themselves. */

import type { ComponentChildren } from "preact";
import type { Figure } from "../../protocol.ts";
import { signed, times } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { showRules } from "../overlay.ts";
import type { RulePlace } from "../rules/pages.ts";
import { TERM_RULES } from "../rules/passages.ts";
import { Tip } from "./Tip.tsx";

export type TermName = keyof typeof words.terms;

const isTerm = (name: string): name is TermName => name in words.terms;

interface TermProps {
  name: TermName;
  figure?: Figure;
  /** What the figure comes to, if it is not simply the total. */
  sum?: string;
}

/** A word of the game, which opens to its meaning and to the working of `figure`. */
export function Term({ name, figure, sum = words.ledger.total }: TermProps) {
  const term = words.terms[name];
  const content = () => (
    <>
      <h3>{term.name}</h3>
      <p>{term.about}</p>
      {figure && (
        <>
          <Working figure={figure} />
          <Row name={sum} total>
            {figure.total}
          </Row>
        </>
      )}
      <ReadOn place={TERM_RULES[name]} />
    </>
  );
  return (
    <Tip class="term" content={content}>
      {term.name}
    </Tip>
  );
}

/** Opens the rulebook at a place. */
export function ReadOn({ place }: { place: RulePlace }) {
  return (
    <button type="button" class="link" onClick={() => showRules(place)}>
      {words.readRules}
    </button>
  );
}

/** The parts of a figure, a line each. */
export function Working({ figure }: { figure: Figure }) {
  return (
    <>
      {figure.parts
        .filter(({ term, value }) => term !== "base" || value)
        .map(({ term, op, value }) => (
          <Row key={term} name={isTerm(term) ? <Term name={term} /> : words.parts[term]}>
            {op === "times"
              ? times(value)
              : term === "base" || term === "population"
                ? value
                : signed(value)}
          </Row>
        ))}
    </>
  );
}

interface RowProps {
  name: ComponentChildren;
  total?: boolean;
  children: ComponentChildren;
}

/** A name on the left and its number on the right. */
export function Row({ name, total, children }: RowProps) {
  return (
    <div class={total ? "row total" : "row"}>
      <span>{name}</span>
      <b>{children}</b>
    </div>
  );
}

/** One number in a row of them, under its name. */
export function Stat({ name, children }: { name: ComponentChildren; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
