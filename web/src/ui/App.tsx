import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import type { AppState } from "../app/app_state.ts";
import { recordScenarioEnding } from "../app/scenario_games.ts";
import type { GameSession } from "../session/game_session.ts";
import { useCloseOnBack } from "./back_button.ts";
import { CampaignDialog } from "./campaign/CampaignDialog.tsx";
import { ScenariosDialog } from "./campaign/ScenariosDialog.tsx";
import { BackupReportDialog } from "./career/BackupReportDialog.tsx";
import { CareerDialog } from "./career/CareerDialog.tsx";
import { closeDialog, closeGameDialog, currentDialog, showDialog } from "./dialog_state.ts";
import { GameMenu } from "./game/GameMenu.tsx";
import { GameScreen } from "./game/GameScreen.tsx";
import { LessonListDialog } from "./learn/LessonListDialog.tsx";
import { modeUi } from "./modes/ui_for_current_mode.ts";
import { AcceptChallengeDialog } from "./multiplayer/AcceptChallengeDialog.tsx";
import { ChangePlayersDialog } from "./multiplayer/ChangePlayersDialog.tsx";
import { ShareChallengeOrReplayDialog } from "./multiplayer/ShareChallengeOrReplayDialog.tsx";
import { CrashDialog } from "./notices/CrashDialog.tsx";
import { GlobalNotices } from "./notices/GlobalNotices.tsx";
import { UnsavedGameDialog } from "./notices/UnsavedGameDialog.tsx";
import { AccountDialog } from "./online/AccountDialog.tsx";
import { OnlineGamesDialog } from "./online/OnlineGamesDialog.tsx";
import { RoomDialog } from "./online/RoomDialog.tsx";
import { RulebookDialog } from "./rulebook/RulebookDialog.tsx";
import { KeyboardShortcutsDialog } from "./settings/KeyboardShortcutsDialog.tsx";
import { SettingsDialog } from "./settings/SettingsDialog.tsx";
import { NewGameDialog } from "./setup/NewGameDialog.tsx";
import { OpenFileOrLinkDialog } from "./title/OpenFileOrLinkDialog.tsx";
import { SavedGamesDialog } from "./title/SavedGamesDialog.tsx";
import { TitleScreen } from "./title/TitleScreen.tsx";
import { HoverHint } from "./widgets/HoverHint.tsx";
import { MapEditor } from "./workshop/map_editor/MapEditor.tsx";
import { openMapEditor } from "./workshop/navigation.ts";
import { Workshop } from "./workshop/Workshop.tsx";

export function App({ app }: { app: AppState }) {
  const [crashed, resetError] = useErrorBoundary(app.fail);
  const session = app.session.value;
  const failure = app.failure.value;
  const unsaved = app.leaveUnsavedPrompt.value;
  const challenge = app.incoming.challenge.value;
  const [editing, imports] = [openMapEditor.value, app.incoming.workshopImports.value];
  useLayoutEffect(() => {
    if (imports > 0) showDialog("workshop");
    else if (currentDialog.value === "workshop") closeDialog();
  }, [imports]);
  const { account } = app;
  const invitation = account.invitation.value;
  useLayoutEffect(() => {
    if (invitation) showDialog("online");
  }, [invitation]);
  const room = account.rooms.value.get(account.openRoomId.value ?? "");
  useCloseOnBack(session !== null, () => app.leave(), true);
  const retry = () => {
    app.retry();
    resetError();
  };
  return (
    <>
      <div class="screen">
        {!crashed && session && <CurrentGame key={session.id} app={app} session={session} />}
        {!crashed && !session && !editing && <TitleScreen app={app} />}
        {!crashed && !session && editing && <MapEditor app={app} mapEditor={editing} />}
      </div>
      {failure && <CrashDialog app={app} error={failure} retry={retry} />}
      {!failure && room && <RoomDialog key={room.id} app={app} room={room} />}
      {!failure && !room && <CurrentDialog app={app} />}
      {challenge && !failure && <AcceptChallengeDialog app={app} challenge={challenge} />}
      <BackupReportDialog backups={app.backups} />
      {unsaved && <UnsavedGameDialog app={app} answer={unsaved} />}
      <GlobalNotices app={app} />
      <HoverHint />
    </>
  );
}

function CurrentGame({ app, session }: { app: AppState; session: GameSession }) {
  const { coveredBy, viewEpoch, reviewing } = session;
  useLayoutEffect(() => {
    if (reviewing) showDialog("replay");
    return closeGameDialog;
  }, []);
  useLayoutEffect(() => recordScenarioEnding(app, session), []);
  if (coveredBy.value)
    return <>{modeUi(session, session.backendFor(coveredBy.value)).cover?.(app)}</>;
  return <GameScreen key={viewEpoch.value} app={app} session={session} />;
}

function CurrentDialog({ app }: { app: AppState }) {
  const session = app.session.value;
  switch (currentDialog.value) {
    case "setup":
      return <NewGameDialog app={app} />;
    case "host":
      return <NewGameDialog app={app} online />;
    case "online":
      return <OnlineGamesDialog app={app} />;
    case "account": {
      const profile = app.account.profile.value;
      return profile ? (
        <AccountDialog app={app} profile={profile} />
      ) : (
        <OnlineGamesDialog app={app} />
      );
    }
    case "saves":
      return <SavedGamesDialog app={app} />;
    case "career":
      return <CareerDialog app={app} />;
    case "settings":
      return <SettingsDialog />;
    case "controls":
      return <KeyboardShortcutsDialog />;
    case "menu":
      return session && <GameMenu app={app} session={session} />;
    case "rules":
      return <RulebookDialog app={app} />;
    case "scenarios":
      return <ScenariosDialog app={app} />;
    case "campaign":
      return <CampaignDialog app={app} />;
    case "learn":
      return <LessonListDialog app={app} />;
    case "open":
      return <OpenFileOrLinkDialog app={app} />;
    case "workshop":
      return <Workshop app={app} />;
    case "share":
      return session && <ShareChallengeOrReplayDialog session={session} onClose={closeDialog} />;
    case "players":
      return session && <ChangePlayersDialog app={app} session={session} />;
    // GameScreen renders these dialogs, because they need the game's context.
    case "economy":
    case "victory":
    case "objectives":
    case "lists":
    case "chronicle":
    case "mapKey":
    case "replay":
    case null:
      return null;
  }
}
