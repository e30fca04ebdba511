import { useSignal } from "@preact/signals";
import { nationKeyOf, PLAIN } from "../../app/nation_choices.ts";
import type { NationChoices } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { choiceName, NationPicker } from "./NationPicker.tsx";

const { nations: say } = words;

interface Props {
  title: string;
  choices: NationChoices;
  seat: number;
  nation: string | null;
  /** What else a change does. */
  note: string | null;
  /** Makes the change, and resolves to null, or else to why it was not made. */
  choose(nation: string | null): Promise<string | null>;
  onClose(): void;
}

/** Changes the nation of one seat in a game that has been made, but has not begun. */
export function ChooseNationDialog({ title, choices, seat, nation, note, choose, onClose }: Props) {
  const [choice, refusal] = [useSignal(nation ?? PLAIN), useSignal<string | null>(null)];
  const confirm = async () => {
    const chosen = nationKeyOf(choice.value);
    refusal.value = chosen === nation ? null : await choose(chosen);
    if (refusal.value === null) onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <NationPicker
        choices={choices}
        value={choice.value}
        seat={seat}
        onChange={(next) => {
          [choice.value, refusal.value] = [next, null];
        }}
      >
        <p class={refusal.value ? "note bad" : "note"} role="status">
          {refusal.value ?? note}
        </p>
        <Button
          label={
            choice.value === PLAIN ? say.playPlain : say.playAs(choiceName(choices, choice.value))
          }
          look="primary"
          creates
          onClick={confirm}
        />
      </NationPicker>
    </Dialog>
  );
}
