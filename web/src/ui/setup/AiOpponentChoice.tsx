import { allowsPrograms, type NewGameForm } from "../../app/new_game_form.ts";
import type { RankRating, WorkshopFileInfo } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { RadioGroup } from "../widgets/form_fields.tsx";

const { ranks: say } = words;
const RANKS = Object.keys(say.names) as NewGameForm["rank"][];
const PERSONALITIES = Object.keys(say.personalities) as NewGameForm["personality"][];

interface Props {
  draft: NewGameForm;
  /** Each Rank's measured strength, weakest first. Empty until Python has loaded. */
  strengths: readonly RankRating[];
  /** The workshop's bots and AI plug-ins that are enabled. */
  programs: readonly WorkshopFileInfo[];
  change(changes: Partial<NewGameForm>): void;
}

/**
 * Chooses the AI's Rank or a program from the workshop, and its personality. It says whom the
 * chosen Rank suits and how it plays.
 */
export function AiOpponentChoice({ draft, strengths, programs, change }: Props) {
  const index = strengths.findIndex(({ rank }) => rank === draft.rank);
  const [chosen, below] = [strengths[index], strengths[index - 1]];
  const measured =
    chosen && below && say.measured(chosen.wins, chosen.games, say.names[below.rank]);
  const program = allowsPrograms(draft) ? draft.program : null;
  return (
    <div class="form rivals">
      <RadioGroup
        label={say.title}
        options={RANKS.map((value) => ({ value, name: say.names[value] }))}
        value={program ? null : draft.rank}
        note={
          program
            ? undefined
            : [...say.about[draft.rank], measured, say.honest].filter(Boolean).join(" ")
        }
        onChange={(rank) => change({ rank, rankIsChosen: true, program: null })}
      />
      {programs.length > 0 && (
        <RadioGroup
          label={words.workshop.ownRival}
          options={programs.map((value) => ({ value, name: value.name }))}
          value={programs.find(({ name, hash }) => name === program?.name && hash === program.hash)}
          disabled={!allowsPrograms(draft)}
          note={allowsPrograms(draft) ? undefined : words.workshop.notByLink}
          onChange={({ name, hash }) => change({ program: { name, hash } })}
        />
      )}
      <RadioGroup
        label={say.personality}
        options={PERSONALITIES.map((value) => ({ value, name: say.personalities[value][0] }))}
        value={draft.personality}
        disabled={program !== null}
        note={say.personalities[draft.personality][1]}
        onChange={(personality) => change({ personality })}
      />
    </div>
  );
}
