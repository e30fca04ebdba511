import { useSignal } from "@preact/signals";
import { nationChanges, nationChoice, PLAIN, RANDOM } from "../../app/nation_choices.ts";
import { type NewGameForm, seatsOf } from "../../app/new_game_form.ts";
import type { NationChoices } from "../../protocol.ts";
import { commonValue } from "../../view/unit_queries.ts";
import { words } from "../../words/all_ui_text.ts";
import { ChoiceEmblem, choiceName, NationPicker } from "../nations/NationPicker.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { RadioGroup } from "../widgets/form_fields.tsx";

const { nations: say } = words;
type Whose = number | "rivals";

interface Props {
  draft: NewGameForm;
  /** Null until Python has loaded. */
  choices: NationChoices | null;
  change(to: Partial<NewGameForm>): void;
}

/** Two buttons, for the player's nation and the rivals', and the dialog that chooses any seat's. */
export function NationChoice({ draft, choices, change }: Props) {
  const whose = useSignal<Whose | null>(null);
  if (choices && Object.keys(choices.nations).length === 0) return null;
  const seats = seatsOf(draft).map(({ name }, seat) => ({ name, seat }));
  const rivals = seats.slice(1);
  const choiceOf = (who: Whose) =>
    who === "rivals"
      ? (commonValue(rivals.map(({ seat }) => nationChoice(draft, seat))) ?? null)
      : nationChoice(draft, who);
  const show = (who: Whose | null) => {
    whose.value = who;
  };
  const opener = (who: Whose, label: string) => {
    const choice = choiceOf(who);
    return (
      <button type="button" class="button" disabled={!choices} onClick={() => show(who)}>
        <ChoiceEmblem choices={choices} choice={choice ?? RANDOM} />
        <span>
          <small>{label}</small>
          <span class="sr-only">{words.comma}</span>
          {choice === null ? say.mixed : choiceName(choices, choice)}
        </span>
      </button>
    );
  };
  const [who, many] = [whose.value, rivals.length > 1];
  const options: { value: Whose; name: string }[] = [
    { value: 0, name: say.you },
    { value: "rivals", name: many ? say.everyRival : (rivals[0]?.name ?? "") },
    ...(many ? rivals.map(({ name, seat }) => ({ value: seat, name })) : []),
  ];
  const anyChosen = seats.some(({ seat }) => nationChoice(draft, seat) !== PLAIN);
  const note = { by_link: anyChosen && say.guestsChoose, server: say.playersChoose };
  return (
    <>
      <fieldset class="nation-choice" aria-label={say.title}>
        {opener(0, say.yours)}
        {opener("rivals", say.rivals(rivals.length))}
      </fieldset>
      {who !== null && choices && (
        <Dialog title={say.choose} onClose={() => show(null)}>
          <NationPicker
            choices={choices}
            value={choiceOf(who)}
            seat={who === "rivals" ? 1 : who}
            random
            onChange={(choice) => change(nationChanges(draft, who, choice))}
            heading={<RadioGroup label={say.seat} options={options} value={who} onChange={show} />}
          >
            <p class="note">{note[draft.mode as keyof typeof note]}</p>
            <Button label={say.done} look="primary" onClick={() => show(null)} />
          </NationPicker>
        </Dialog>
      )}
    </>
  );
}
