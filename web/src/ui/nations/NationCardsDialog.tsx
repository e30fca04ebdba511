import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { NationChoices, PublicSeat } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { RadioGroup } from "../widgets/form_fields.tsx";
import { NationCard } from "./NationCard.tsx";
import { NationSheet } from "./NationSheet.tsx";

const { nations: say } = words;

interface Props {
  choices: NationChoices;
  seats: readonly Pick<PublicSeat, "name" | "nation">[];
  /** The player's seat, and the one whose card is shown first. */
  own: number | null;
  first: number;
  onClose(): void;
  /** The buttons under the card. */
  children?: ComponentChildren;
}

/** Shows the card of any seat of a game. */
export function NationCardsDialog({ choices, seats, own, first, onClose, children }: Props) {
  const shown = useSignal(first);
  return (
    <Dialog title={say.title} onClose={onClose}>
      <NationSheet buttons={children}>
        <RadioGroup
          label={say.seat}
          options={seats.map(({ name }, value) => ({
            value,
            name: value === own ? say.own(name) : name,
          }))}
          value={shown.value}
          onChange={(seat) => {
            shown.value = seat;
          }}
        />
        <NationCard
          choices={choices}
          nation={seats[shown.value]?.nation ?? null}
          seat={shown.value}
        />
      </NationSheet>
    </Dialog>
  );
}
