import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { type DroppedOrder, RELEASE } from "../../protocol.ts";
import { archiveLoading } from "../../runtime/archive_worker_client.ts";
import type { GameSession } from "../../session/game_session.ts";
import { hasSeenNotice, markNoticeSeen } from "../../storage/seen_notices.ts";
import { refusalText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";

const { upgrades: say } = words;

/** The notices about links and games that come from an earlier release. */
export function UpgradeNotices({ app }: { app: AppState }) {
  const session = app.session.value;
  const isPlaying = session && !session.coveredBy.value && !session.over.value;
  return (
    <>
      <ArchiveProgress />
      <WaitingLinkNotice app={app} />
      {isPlaying && <GameNotices session={session} />}
    </>
  );
}

function ArchiveProgress() {
  const loading = archiveLoading.value;
  if (!loading) return null;
  const { release, progress } = loading;
  return (
    <div class="notice sheet loading" role="status">
      <label>
        {say.loadingArchive(release)}
        <progress value={progress} max={1} />
      </label>
    </div>
  );
}

function WaitingLinkNotice({ app: { incoming } }: { app: AppState }) {
  const waiting = incoming.linkLackingArchive.value;
  if (!waiting) return null;
  return (
    <div class="notice sheet bad" role="alert">
      <Icon name="warning" />
      <p>{waiting.why}</p>
      <Button label={words.failure.retry} onClick={() => incoming.retryLink(waiting.text)} />
      <DismissButton onClick={() => incoming.dismissWaitingLink()} />
    </div>
  );
}

function GameNotices({ session }: { session: GameSession }) {
  const { upgraded_from: from, watching } = session.seating.value;
  const dropped = session.orders.dropped.value;
  const id = `dropped ${dropped[0]?.turn} ${dropped[0]?.seat} ${dropped.length}`;
  return (
    <>
      {from && !watching && <UpgradedNotice key={session.id} game={session.id} from={from} />}
      {dropped.length > 0 && (
        <DroppedOrdersNotice key={session.id + id} id={id} session={session} dropped={dropped} />
      )}
    </>
  );
}

/** It is shown once for each game and upgrade. */
function UpgradedNotice({ game, from }: { game: string; from: string }) {
  const id = `upgraded ${from}`;
  const hidden = useSignal(hasSeenNotice(game, id));
  useEffect(() => markNoticeSeen(game, id), []);
  if (hidden.value) return null;
  const dismiss = () => {
    hidden.value = true;
  };
  return (
    <div class="notice sheet" role="status">
      <p>{say.upgraded(from, RELEASE)}</p>
      <DismissButton onClick={dismiss} />
    </div>
  );
}

/** It stays until it is dismissed or the turn ends, since the player may want to give new orders. */
function DroppedOrdersNotice(props: {
  id: string;
  session: GameSession;
  dropped: readonly DroppedOrder[];
}) {
  const { id, session, dropped } = props;
  const hidden = useSignal(hasSeenNotice(session.id, id));
  if (hidden.value) return null;
  const dismiss = () => {
    markNoticeSeen(session.id, id);
    hidden.value = true;
  };
  const counts = new Map<string, number>();
  for (const { refusal } of dropped) {
    const reason = refusal ? refusalText(session.view.value, refusal) : say.unreadableOrder;
    counts.set(reason, (counts.get(reason) ?? 0) + 1);
  }
  return (
    <div class="notice sheet warn" role="alert">
      <Icon name="warning" />
      <div>
        <p>{say.dropped(dropped.length)}</p>
        <ul>
          {[...counts].map(([reason, count]) => (
            <li key={reason}>{say.repeated(reason, count)}</li>
          ))}
        </ul>
      </div>
      <DismissButton onClick={dismiss} />
    </div>
  );
}

const DismissButton = ({ onClick }: { onClick(): void }) => (
  <Button label={words.notices.dismiss} icon="close" look="bare" onClick={onClick} />
);
