import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { nationKeyOf, PLAIN, RANDOM } from "../../app/nation_choices.ts";
import type { NationChoices } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { Icon } from "../widgets/Icon.tsx";
import { NationCard } from "./NationCard.tsx";
import { NationEmblem } from "./NationEmblem.tsx";
import { NationSheet } from "./NationSheet.tsx";

const { nations: say } = words;

/** Returns the name of a nation's key, of `PLAIN` or of `RANDOM`. */
export const choiceName = (choices: NationChoices | null, choice: string) =>
  choice === RANDOM
    ? say.random
    : choice === PLAIN
      ? say.plain
      : (choices?.nations[choice]?.name ?? "");

export function ChoiceEmblem({
  choices,
  choice,
}: {
  choices: NationChoices | null;
  choice: string;
}) {
  return choice === RANDOM ? (
    <Icon name="dice" />
  ) : (
    <NationEmblem nation={choices?.nations[choice]} />
  );
}

interface Props {
  choices: NationChoices;
  /** A nation's key, `PLAIN` or `RANDOM`. It is null if the seats that it is for differ. */
  value: string | null;
  seat: number;
  /** Whether the choice can be left to chance. */
  random?: boolean;
  onChange(choice: string): void;
  /** The controls above the tiles. */
  heading?: ComponentChildren;
  /** The buttons, which stay in sight under the card. */
  children: ComponentChildren;
}

/** A tile for each nation, and the card of the one that is chosen. It fills a dialog. */
export function NationPicker({ choices, value, seat, random, onChange, heading, children }: Props) {
  const group = useId();
  const offered = [...Object.keys(choices.nations), PLAIN, ...(random ? [RANDOM] : [])];
  return (
    <NationSheet buttons={children}>
      {heading}
      <div class="nation-tiles" role="radiogroup" aria-label={say.title}>
        {offered.map((choice) => (
          <label key={choice} class="choice-card">
            <input
              type="radio"
              name={group}
              checked={choice === value}
              onChange={() => onChange(choice)}
            />
            <ChoiceEmblem choices={choices} choice={choice} />
            <span>{choiceName(choices, choice)}</span>
          </label>
        ))}
      </div>
      {value === null && <p>{say.mixedAbout}</p>}
      {value === RANDOM && <p>{say.randomAbout}</p>}
      {value !== null && value !== RANDOM && (
        <NationCard choices={choices} nation={nationKeyOf(value)} seat={seat} />
      )}
    </NationSheet>
  );
}
