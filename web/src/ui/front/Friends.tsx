import { type Draft, isFriendless, LONGEST_NAME, seatsOf } from "../../game/draft.ts";
import { words } from "../../words/words.ts";
import { Emblem } from "../kit/badges.tsx";
import { Choice, NameField, Select } from "../kit/fields.tsx";

const { company: say } = words;
const MODES = Object.keys(say.modes) as (keyof typeof say.modes)[];
const PLAYERS = [
  { value: true, name: say.person },
  { value: false, name: say.computer },
];

/** Whether other people play, how, and in which seats. */
export function FriendChoice({
  draft,
  change,
}: {
  draft: Draft;
  change(to: Partial<Draft>): void;
}) {
  const seats = seatsOf(draft).map((each, seat) => ({ ...each, seat }));
  return (
    <div class="form tight">
      {draft.mode !== "server" && (
        <Choice
          label={say.label}
          options={MODES.map((value) => ({ value, name: say.modes[value] }))}
          value={draft.mode}
          note={draft.mode === "solo" ? undefined : say.about[draft.mode]}
          onChange={(mode) => change({ mode })}
        />
      )}
      {draft.mode === "post" && <p class="warn">{say.trust}</p>}
      {draft.mode !== "solo" && (
        <ul class="roster">
          {seats.map(({ name, player, seat }) => (
            <li key={seat}>
              <Emblem seat={seat} />
              <NameField
                label={say.realm(seat + 1)}
                value={name}
                onChange={(typed) => {
                  const short = typed.slice(0, LONGEST_NAME);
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
      {isFriendless(draft) && (
        <p class="bad" role="alert">
          {say.nobody}
        </p>
      )}
    </div>
  );
}
