import { MAX_NAME_LENGTH, type NewGameForm, seatsOf } from "../../app/new_game_form.ts";
import { words } from "../../words/all_ui_text.ts";
import { SeatEmblem } from "../widgets/badges.tsx";
import { NameField, RadioGroup, Select } from "../widgets/form_fields.tsx";

const { players: say } = words;
const MODES = Object.keys(say.modes) as (keyof typeof say.modes)[];
const PLAYERS = [
  { value: true, name: say.person },
  { value: false, name: say.computer },
];

/** Chooses whether other people play, in which mode, and in which seats. */
export function HumanPlayersChoice({
  draft,
  change,
}: {
  draft: NewGameForm;
  change(to: Partial<NewGameForm>): void;
}) {
  const seats = seatsOf(draft).map((each, seat) => ({ ...each, seat }));
  return (
    <div class="form tight">
      {draft.mode !== "server" && (
        <RadioGroup
          label={say.label}
          options={MODES.map((value) => ({ value, name: say.modes[value] }))}
          value={draft.mode}
          note={draft.mode === "local" ? undefined : say.about[draft.mode]}
          onChange={(mode) => change({ mode })}
        />
      )}
      {draft.mode === "by_link" && <p class="warn">{say.trust}</p>}
      {draft.mode !== "local" && (
        <ul class="roster">
          {seats.map(({ name, player, seat }) => (
            <li key={seat}>
              <SeatEmblem seat={seat} />
              <NameField
                label={say.realm(seat + 1)}
                value={name}
                onChange={(typed) => {
                  const short = typed.slice(0, MAX_NAME_LENGTH);
                  change(seat ? { names: { ...draft.names, [seat]: short } } : { name: short });
                }}
              />
              {seat === 0 ? (
                <span class="note">{say.you}</span>
              ) : (
                <Select
                  label={say.playedBy(name)}
                  options={PLAYERS}
                  value={player === "human"}
                  onChange={(friend) => change({ friends: { ...draft.friends, [seat]: friend } })}
                />
              )}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
