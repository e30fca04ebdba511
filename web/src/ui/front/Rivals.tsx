import { type Draft, takesPrograms } from "../../game/draft.ts";
import type { Strength, Work } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Choice } from "../kit/fields.tsx";

const { ranks: say } = words;
const RANKS = Object.keys(say.names) as Draft["rank"][];
const PERSONALITIES = Object.keys(say.personalities) as Draft["personality"][];

interface Props {
  draft: Draft;
  /** From the weakest. Empty until Python has loaded. */
  strengths: readonly Strength[];
  /** The workshop's bots and AI plug-ins that are enabled. */
  programs: readonly Work[];
  change(changes: Partial<Draft>): void;
}

/** How well the computer plays, with each Rank's measured strength, and in what style. */
export function RivalChoice({ draft, strengths, programs, change }: Props) {
  const index = strengths.findIndex(({ rank }) => rank === draft.rank);
  const [chosen, below] = [strengths[index], strengths[index - 1]];
  const measured =
    chosen && below && say.measured(chosen.wins, chosen.games, say.names[below.rank]);
  const program = takesPrograms(draft) ? draft.program : null;
  return (
    <div class="form rivals">
      <Choice
        label={say.title}
        options={RANKS.map((value) => {
          const elo = strengths.find(({ rank }) => rank === value)?.elo;
          return { value, name: say.names[value], detail: elo === undefined ? "" : say.elo(elo) };
        })}
        value={program ? null : draft.rank}
        note={
          program
            ? undefined
            : [say.about[draft.rank], measured, say.honest].filter(Boolean).join(" ")
        }
        onChange={(rank) => change({ rank, program: null })}
      />
      {programs.length > 0 && (
        <Choice
          label={words.workshop.ownRival}
          options={programs.map((value) => ({ value, name: value.name }))}
          value={programs.find(({ name, hash }) => name === program?.name && hash === program.hash)}
          disabled={!takesPrograms(draft)}
          note={takesPrograms(draft) ? undefined : words.workshop.notByLink}
          onChange={({ name, hash }) => change({ program: { name, hash } })}
        />
      )}
      <Choice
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
