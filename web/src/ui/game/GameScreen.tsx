import { effect, signal, untracked, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { playGameSounds } from "../../app/game_sounds.ts";
import { KeyboardCursor } from "../../input/keyboard_cursor.ts";
import { MapSelection } from "../../input/map_selection.ts";
import { LessonRunner, lessonOf } from "../../learn/lesson_runner.ts";
import { revealedControls } from "../../learn/revealed_controls.ts";
import { RealmPanelState } from "../../realm/realm_panel_state.ts";
import { gameOverScene } from "../../scene/game_over_scene.ts";
import type { GameSession } from "../../session/game_session.ts";
import { ScriptCardReader } from "../../session/script_card_reader.ts";
import { QuietTurnSkipper } from "../../session/skip_quiet_turns.ts";
import { isMission } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { useCloseOnBack } from "../back_button.ts";
import { closeDialog, currentDialog } from "../dialog_state.ts";
import { EconomyDialog } from "../economy/EconomyDialog.tsx";
import { EndScreen } from "../game_over/EndScreen.tsx";
import { ResultOnlyEndScreen } from "../game_over/ResultOnlyEndScreen.tsx";
import { HexHighlight, LessonCard } from "../learn/LessonCard.tsx";
import { CityAndUnitListsDialog } from "../lists/CityAndUnitListsDialog.tsx";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { MomentAnnouncer } from "../moments/MomentAnnouncer.tsx";
import { returnCameraAfterMoments } from "../moments/return_camera.ts";
import { NationCards } from "../nations/NationsInGame.tsx";
import { ObjectivesDialog } from "../objectives/ObjectivesDialog.tsx";
import { ScriptCardPanel } from "../objectives/ScriptCardPanel.tsx";
import { RealmManagementPanel } from "../realm/RealmManagementPanel.tsx";
import { ReplayScreen } from "../replay/ReplayScreen.tsx";
import { coarsePointer, compact } from "../responsive_layout.ts";
import { SelectionPanel } from "../selection/SelectionPanel.tsx";
import { useWorkerQuery } from "../use_worker_query.ts";
import { ScoreBar } from "../victory/ScoreBar.tsx";
import { VictoryDialog } from "../victory/VictoryDialog.tsx";
import { beginEachTurn } from "./begin_each_turn.ts";
import { DangerPointer } from "./DangerPointer.tsx";
import { DispatchSheet, DispatchTurnReportPanel } from "./DispatchTurnReportPanel.tsx";
import { EndTurnBar } from "./EndTurnBar.tsx";
import { EventLogDialog } from "./EventLogDialog.tsx";
import { GameContext, type GameModels } from "./game_context.ts";
import { watchKeys } from "./key_handlers.ts";
import { MapCanvas } from "./MapCanvas.tsx";
import { MapKeyDialog } from "./MapKeyDialog.tsx";
import { MapMessageArea } from "./MapMessageArea.tsx";
import { Minimap } from "./Minimap.tsx";
import { NewsRow } from "./NewsRow.tsx";
import { ScreenReaderAnnouncer } from "./ScreenReaderAnnouncer.tsx";
import { ToolsSheet } from "./ToolsSheet.tsx";
import { TopBar } from "./TopBar.tsx";

export function GameScreen({ app, session }: { app: AppState; session: GameSession }) {
  const models = useMemo<GameModels>(() => {
    const selection = new MapSelection(session);
    const [realmPanel, autoEndTurn] = [
      new RealmPanelState(session, selection),
      new QuietTurnSkipper(session),
    ];
    const [lessonModels, lesson] = [
      { session, selection, realmPanel, autoEndTurn },
      lessonOf(session),
    ];
    const lessonRunner = lesson
      ? new LessonRunner(lesson, { ...lessonModels, compact, coarse: coarsePointer })
      : null;
    return {
      ...lessonModels,
      app,
      keyboardCursor: new KeyboardCursor(session, selection, realmPanel),
      cards: new ScriptCardReader(session),
      lessonRunner,
      revealed: revealedControls(session, lessonRunner),
      map: signal(null),
      camera: signal(null),
    };
  }, [session]);
  useLayoutEffect(() => {
    const stops = [
      watchKeys(models),
      returnCameraAfterMoments(models),
      beginEachTurn(models),
      effect(
        () => void (session.view.value.committed && untracked(() => models.selection.clear())),
      ),
      playGameSounds(session, models.selection),
      ...[models.selection, models.realmPanel, models.autoEndTurn, models.lessonRunner].map(
        (model) => () => model?.dispose(),
      ),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [models]);

  const ended = session.over.value && session.seating.value.open && !session.playback.value;
  const ask = () => session.backend.peek().battleReport();
  const report = useWorkerQuery(ended ? ask : null, [ended], session.fail);
  const revealedScene = useMemo(
    () => report && gameOverScene(report, session.view.value, session.lastTurn.turn.value?.before),
    [report],
  );
  const browsing = useSignal(false);
  const browse = (value: boolean) => () => {
    browsing.value = value;
  };
  useCloseOnBack(currentDialog.value === "replay" && !session.reviewing, closeDialog);
  if (currentDialog.value === "replay") {
    return <ReplayScreen app={app} session={session} fullGround={revealedScene?.ground ?? null} />;
  }
  const lessonRunner = session.over.value ? null : models.lessonRunner;
  const [{ script }, mission] = [session.view.value, isMission(session.view.value)];
  const modeDialog = modeUi(session).dialog?.();
  return (
    <GameContext.Provider value={models}>
      <main class="game" data-save={session.store.status}>
        <h1 class="sr-only">{words.title}</h1>
        <MapCanvas revealedScene={revealedScene} />
        {lessonRunner && <HexHighlight lessonRunner={lessonRunner} />}
        {!lessonRunner && <DangerPointer />}
        <ScreenReaderAnnouncer />
        <MomentAnnouncer />
        {lessonRunner && <LessonCard lessonRunner={lessonRunner} />}
        {script && <ScriptCardPanel />}
        <SelectionPanel />
        <RealmManagementPanel />
        <MapMessageArea />
        <EndTurnBar showResult={browse(false)} />
        {compact.value ? <NewsRow /> : <DispatchTurnReportPanel />}
        {compact.value && <DispatchSheet />}
        <TopBar />
        <ScoreBar />
        {compact.value ? <ToolsSheet /> : <Minimap />}
      </main>
      {currentDialog.value === "lists" && <CityAndUnitListsDialog />}
      {currentDialog.value === "chronicle" && <EventLogDialog />}
      {currentDialog.value === "mapKey" && <MapKeyDialog />}
      {currentDialog.value === "economy" && <EconomyDialog />}
      {currentDialog.value === "victory" && !mission && <VictoryDialog />}
      {(currentDialog.value === "objectives" || (currentDialog.value === "victory" && mission)) && (
        <ObjectivesDialog />
      )}
      {modeDialog}
      <NationCards
        screenIsClear={
          !modeDialog && !currentDialog.value && models.cards.unread.value.length === 0
        }
      />
      {!browsing.value && !modeDialog && <ResultOnlyEndScreen onClose={browse(true)} />}
      {report && revealedScene && !browsing.value && !modeDialog && (
        <EndScreen report={report} scene={revealedScene} onClose={browse(true)} />
      )}
    </GameContext.Provider>
  );
}
