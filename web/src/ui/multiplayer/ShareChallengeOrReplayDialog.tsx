import { useSignal } from "@preact/signals";
import type { GameSession } from "../../session/game_session.ts";
import { aboutResult } from "../../view/challenge_result_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { RadioGroup } from "../widgets/form_fields.tsx";
import { ActionBlockedByFogNote } from "./ActionBlockedByFogNote.tsx";
import { GameLinkBox } from "./ShareLinkBox.tsx";

const { share: say } = words;
type ShareKind = keyof typeof say.kinds;

interface Props {
  session: GameSession;
  /** If set, the position to share is the one after this many turns, not the current one. */
  played?: number;
  onClose(): void;
}

export function ShareChallengeOrReplayDialog({ session, played, onClose }: Props) {
  const { result, fog } = session.seating.value;
  const over = session.over.value;
  const chosen = useSignal<ShareKind>(played === undefined ? "challenge" : "position");
  const kind = chosen.value;
  if (fog) {
    return (
      <Dialog title={say.title} onClose={onClose}>
        <ActionBlockedByFogNote session={session} about={words.fog.share} onLeave={onClose} />
      </Dialog>
    );
  }
  const options = (Object.keys(say.kinds) as ShareKind[])
    .filter((each) => each !== "position" || !over || played !== undefined)
    .map((value) => ({ value, name: say.kinds[value] }));
  const record = result
    ? aboutResult(say.toBeat, result)
    : over || !session.backend.value.isSinglePlayer
      ? say.noRecord
      : say.unfinished;
  return (
    <Dialog title={say.title} onClose={onClose}>
      <div class="form">
        <div class="tabs">
          <RadioGroup
            label={say.title}
            options={options}
            value={kind}
            onChange={(value) => {
              chosen.value = value;
            }}
          />
        </div>
        <p>
          {say.about[kind]} {kind === "challenge" && record}
        </p>
        <GameLinkBox
          session={session}
          request={{ kind, played: kind === "position" ? (played ?? null) : null, guest: null }}
          name={say.kinds[kind]}
        />
      </div>
    </Dialog>
  );
}
