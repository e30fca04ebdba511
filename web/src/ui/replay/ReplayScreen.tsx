import { effect, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { MapView } from "../../map/map_view.ts";
import type { Scene } from "../../map/scene_types.ts";
import type { GameEvent, View } from "../../protocol.ts";
import { ReplayModel } from "../../replay/replay_model.ts";
import type { GameSession } from "../../session/game_session.ts";
import { capitalised, seatName } from "../../view/names_and_descriptions.ts";
import { isMission } from "../../view/objectives.ts";
import { dispatchLinesOf } from "../../view/turn_report_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { panelInsets } from "../game/keep_selection_in_view.ts";
import { ZOOM_STEP } from "../game/MapCanvas.tsx";
import { ShareChallengeOrReplayDialog } from "../multiplayer/ShareChallengeOrReplayDialog.tsx";
import { ReplayObjectives } from "../objectives/ReplayObjectives.tsx";
import { compact, mapAppearance } from "../responsive_layout.ts";
import { StaffAiPlanReport } from "../staff/StaffAiPlanReport.tsx";
import { GameSettingsSummary } from "../victory/GameSettingsSummary.tsx";
import { Scoreboard } from "../victory/Scoreboard.tsx";
import { Button } from "../widgets/Button.tsx";
import { Select } from "../widgets/form_fields.tsx";
import { leaveTrial, watchedTrial } from "../workshop/navigation.ts";
import { takeOpeningTurn } from "./opening_turn.ts";

const { replay: say } = words;
const MAJOR_EVENTS: readonly GameEvent["kind"][] = [
  "captured",
  "razed",
  "vigil",
  "exiled",
  "seat_out",
];

interface Props {
  app: AppState;
  session: GameSession;
  /** The ground of the whole map, or null while the fog still applies to the player. */
  fullGround: Scene["ground"] | null;
}

/** The replay of the game's earlier turns. It replaces the game screen. */
export function ReplayScreen({ app, session, fullGround }: Props) {
  const now = session.view.value;
  const openingTurn = useMemo(takeOpeningTurn, []);
  const model = useMemo(() => {
    const made = new ReplayModel(session.backend.peek().recall, now, fullGround, session.fail);
    if (openingTurn !== null) made.seek(openingTurn);
    return made;
  }, [session, now.turn, fullGround]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const map = useRef<MapView | null>(null);
  useLayoutEffect(() => {
    const view = mountReplayMap(canvas.current as HTMLCanvasElement, model);
    map.current = view.map;
    return view.unmount;
  }, [model]);
  const whole = session.backend.value.hasFullGame && !session.seating.value.fog;
  const sharing = useSignal(false);
  const share = (value: boolean) => () => {
    model.pause();
    sharing.value = value;
  };
  const viewpoints = [
    { value: null, name: say.all },
    ...now.seats.map(({ name }, value) => ({ value, name })),
  ];
  return (
    <main class="replay">
      <canvas ref={canvas} class="map" role="img" aria-label={words.map.label} />
      <header class="top-bar sheet">
        {watchedTrial.value?.game === session.id ? (
          <Button
            label={words.workshop.back}
            icon="back"
            look="bare"
            onClick={() => leaveTrial(app)}
          />
        ) : (
          <Button label={say.leave} icon="back" look="bare" onClick={closeDialog} />
        )}
        <h1>{say.title}</h1>
        <GameSettingsSummary view={now} />
        {whole && (
          <Button label={words.share.title} icon="share" look="bare" onClick={share(true)} />
        )}
        {fullGround && (
          <Select
            label={say.seenBy}
            options={viewpoints}
            value={model.viewpoint.value}
            onChange={(seat) => model.setViewpoint(seat)}
          />
        )}
      </header>
      <ReplayScores model={model} visit={(tile) => map.current?.centreOn(tile)} />
      <AiReportPanel model={model} visit={(tile) => map.current?.centreOn(tile)} />
      <div class="zoom sheet roomy">
        <Button
          label={words.map.zoomIn}
          icon="plus"
          look="bare"
          onClick={() => map.current?.zoomBy(ZOOM_STEP)}
        />
        <Button
          label={words.map.zoomOut}
          icon="minus"
          look="bare"
          onClick={() => map.current?.zoomBy(1 / ZOOM_STEP)}
        />
      </div>
      <ReplayControls
        model={model}
        seat={now.seat}
        fogged={!fullGround}
        fork={whole ? (turn) => app.fork(turn) : null}
      />
      {sharing.value && (
        <ShareChallengeOrReplayDialog
          session={session}
          played={model.turn.value}
          onClose={share(false)}
        />
      )}
    </main>
  );
}

function mountReplayMap(canvas: HTMLCanvasElement, model: ReplayModel) {
  const ignore = () => {};
  const map = new MapView(canvas, { tap: ignore, box: ignore, hover: ignore, moved: ignore });
  let framed = false;
  const onKey = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const busy = document.querySelector("dialog[open], input:focus, select:focus");
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) {
      // Otherwise the same Escape would also close the end screen, which opens when the replay
      // closes.
      event.preventDefault();
      closeDialog();
    } else if (step && !busy) model.seek(model.turn.value + step);
  };
  addEventListener("keydown", onKey);
  const stops = [
    effect(() => map.setAppearance(mapAppearance.value)),
    effect(() => {
      const scene = model.scene.value;
      if (!scene) return;
      map.setScene(scene);
      if (framed) return;
      framed = true;
      map.setInsets(panelInsets(canvas));
      map.fit(
        scene.cities.map(({ tile }) => tile),
        false,
      );
    }),
  ];
  const unmount = () => {
    removeEventListener("keydown", onKey);
    for (const stop of stops) stop();
    model.dispose();
    map.dispose();
  };
  return { map, unmount };
}

/** The scores after the displayed turn, and that turn's major events. */
function ReplayScores({ model, visit }: { model: ReplayModel; visit(tile: number): void }) {
  const [view, error] = [model.view.value, model.loaded.answer.value?.error];
  return (
    <section class="race" aria-label={words.race.label}>
      {error && <p class="banner sheet danger">{say.damaged(error)}</p>}
      {view && !isMission(view) && (
        <div class="sheet">
          <Scoreboard view={view} />
        </div>
      )}
      {view && <ReplayObjectives view={view} visit={visit} />}
      {view && <MajorEvents view={view} visit={visit} />}
    </section>
  );
}

/** Shows what an AI seat believed and planned on the displayed turn. */
function AiReportPanel({ model, visit }: { model: ReplayModel; visit(tile: number): void }) {
  const [view, report] = [model.view.value, model.report.value];
  if (!view || !report) return null;
  return (
    <details class="ai-report sheet" open={!compact.peek()}>
      <summary>{words.staff.reportOf(seatName(view, view.seat))}</summary>
      <StaffAiPlanReport view={view} report={report} visit={({ place }) => visit(place)} />
    </details>
  );
}

function MajorEvents({ view, visit }: { view: View; visit(tile: number): void }) {
  const lines = dispatchLinesOf(
    view,
    view.events.filter(({ kind }) => MAJOR_EVENTS.includes(kind)),
  );
  if (lines.length === 0) return null;
  return (
    <div class="news sheet">
      {lines.map(({ text, tile }) => (
        <button key={text} type="button" onClick={() => tile !== undefined && visit(tile)}>
          {capitalised(text)}
        </button>
      ))}
    </div>
  );
}

interface ReplayControlsProps {
  model: ReplayModel;
  seat: number;
  fogged: boolean;
  fork: ((turn: number) => void) | null;
}

function ReplayControls({ model, seat, fogged, fork }: ReplayControlsProps) {
  const [turn, view, playing] = [model.turn.value, model.view.value, model.playing.value];
  const shown = view && view.turn - 1;
  const playable = view !== null && !view.outcome && !view.seats[seat]?.out;
  const playOn = () => {
    closeDialog();
    fork?.(turn);
  };
  return (
    <section class="replay-controls sheet" aria-label={say.label} data-shown={shown}>
      <div class="keys">
        <Button
          label={say.earlier}
          icon="back"
          look="bare"
          disabled={turn === 0}
          onClick={() => model.seek(turn - 1)}
        />
        <Button
          label={playing ? say.pause : say.play}
          icon={playing ? "pause" : "play"}
          look="bare"
          onClick={() => (playing ? model.pause() : model.play())}
        />
        <Button
          label={say.later}
          icon="forward"
          look="bare"
          disabled={turn === model.lastTurn}
          onClick={() => model.seek(turn + 1)}
        />
        <output>{turn ? say.after(turn, model.lastTurn) : say.opening}</output>
      </div>
      <input
        type="range"
        class="slider"
        aria-label={say.turn}
        min={0}
        max={model.lastTurn}
        value={turn}
        onInput={(event) => model.seek(event.currentTarget.valueAsNumber)}
      />
      {fork && (
        <Button
          label={say.fork}
          creates
          about={say.forkAbout}
          disabled={!playable}
          onClick={playOn}
        />
      )}
      {fogged && <p class="note">{say.fogged}</p>}
      {model.viewpoint.value === null && <p class="note roomy">{words.staff.hint}</p>}
    </section>
  );
}
