import { useSignal } from "@preact/signals";
import type { EbbStep, View } from "../../protocol.ts";
import { refusalText } from "../../view/names_and_descriptions.ts";
import {
  ownNearestTrack,
  trackName,
  trackRules,
  ULTIMATUM,
  VERDICT,
} from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, showRules } from "../dialog_state.ts";
import { useGame, usePlayerNames } from "../game/game_context.ts";
import { NationsRow } from "../nations/NationsInGame.tsx";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Meter, SeatEmblem } from "../widgets/badges.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { ScrollBox } from "../widgets/ScrollBox.tsx";
import { handicapsText } from "./GameSettingsSummary.tsx";
import { outOrExileText, TrackScore } from "./Scoreboard.tsx";

const { race: say } = words;

/**
 * Shows every seat's score on every Track, the Ebb's schedule, and the buttons to concede or issue
 * an Ultimatum.
 */
export function VictoryDialog() {
  const { session } = useGame();
  const playing = session.playback.value?.turn;
  const view = playing?.before ?? session.view.value;
  const ebb = session.advice.value?.race.ebb ?? [];
  return (
    <Dialog title={say.title} size="wide" onClose={closeDialog}>
      <div class="form victory">
        <OwnBarExplained view={view} />
        <TrackTable view={view} />
        <p class="note">
          {say.ties} {handicapsText(view.seats)}{" "}
          <button type="button" class="link" onClick={() => showRules({ page: "victory" })}>
            {words.readRules}
          </button>
        </p>
        {ebb.length > 0 && <EbbSchedule view={view} steps={ebb} />}
        {session.takesOrders.value && <ConcedeAndUltimatum view={view} />}
      </div>
    </Dialog>
  );
}

/** Says what the player's bar at the top of the screen counts. */
function OwnBarExplained({ view }: { view: View }) {
  const nearest = ownNearestTrack(view);
  if (!nearest) return null;
  const { rules } = nearest;
  const need = words.trackChoice.amounts[rules.measure](nearest.need);
  return (
    <p>
      <b>{say.yourBar(rules.name, nearest.have, need)}</b>{" "}
      {rules.measure === "standing" && say.standingFrom} {say.anyOne}
    </p>
  );
}

function TrackTable({ view }: { view: View }) {
  const { seats, rules } = view;
  const holderOf = usePlayerNames();
  const crowded = compact.value && seats.length > 2;
  const figure = (name: "standing" | "tenure") => (
    <tr>
      <th scope="row">
        {say[name]}
        <small class={crowded ? "sr-only" : undefined}>{words.terms[name].about}</small>
      </th>
      {seats.map((seat, number) => (
        <td key={number}>
          <b>{seat[name]}</b>
        </td>
      ))}
    </tr>
  );
  return (
    <ScrollBox label={words.race.label}>
      <table class="tracks" style={{ "--seats": seats.length }}>
        <thead>
          <tr>
            <th>{say.track}</th>
            {seats.map((seat, number) => (
              <th key={number} scope="col">
                <SeatEmblem seat={number} />{" "}
                <span class={crowded ? "sr-only" : undefined}>{seat.name}</span>
                {number !== view.seat && <small class="holder">{holderOf(number)}</small>}
                <small>{outOrExileText(seat) ?? (number === view.seat && say.you)}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <NationsRow view={view} short={crowded} />
          {seats[0]?.tracks.map(({ name, have, need }, index) => (
            <tr key={name}>
              <th scope="row">
                {trackName(rules, name)}
                <small class={crowded ? "sr-only" : undefined}>
                  {trackRules(rules, name)?.about} {say.vigil(trackRules(rules, name)?.vigil ?? 0)}
                </small>
              </th>
              {name === VERDICT ? (
                <td colSpan={seats.length}>
                  <b>{say.played(have, need)}</b> <small>{say.verdictIn(need - have)}</small>
                  <Meter share={have / need} />
                </td>
              ) : (
                seats.map((_, number) => (
                  <TrackCell key={number} view={view} seat={number} index={index} />
                ))
              )}
            </tr>
          ))}
          {figure("standing")}
          {figure("tenure")}
        </tbody>
      </table>
    </ScrollBox>
  );
}

function TrackCell({ view, seat, index }: { view: View; seat: number; index: number }) {
  const track = view.seats[seat]?.tracks[index];
  if (!track || view.seats[seat]?.out) return <td />;
  return (
    <td>
      <TrackScore track={track} view={view} seat={seat} />
      <Meter share={track.have / track.need} seat={seat} />
    </td>
  );
}

function EbbSchedule({ view, steps }: { view: View; steps: readonly EbbStep[] }) {
  const now = steps.findLast(({ turn }) => turn < view.turn);
  const current = (step: EbbStep | undefined) => step === now || undefined;
  return (
    <ScrollBox label={say.ebb}>
      <h3>{say.ebb}</h3>
      <p class="note">{say.ebbAbout}</p>
      <table class="ebb">
        <thead>
          <tr>
            <th>{say.ebbTurn}</th>
            <th aria-current={current(undefined)}>{say.atFirst}</th>
            {steps.map((step) => (
              <th key={step.turn} aria-current={current(step)}>
                {step.turn}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.goals.map(
            ({ track, need }, index) =>
              steps.some(({ needs }) => needs[index] !== need) && (
                <tr key={track}>
                  <th scope="row">{trackName(view.rules, track)}</th>
                  <td>{need}</td>
                  {steps.map(({ turn, needs }) => (
                    <td key={turn}>{needs[index]}</td>
                  ))}
                </tr>
              ),
          )}
        </tbody>
      </table>
    </ScrollBox>
  );
}

export function ConcedeAndUltimatum({ view }: { view: View }) {
  const { session } = useGame();
  const confirming = useSignal(false);
  const setConfirming = (value: boolean) => () => {
    confirming.value = value;
  };
  const refusal = session.advice.value?.race.ultimatum_refusal;
  const concede = async () => {
    closeDialog();
    if (await session.give([{ kind: "concede" }])) session.endTurn();
  };
  if (confirming.value) {
    return (
      <div class="buttons">
        {/* The safe answer appears under the pointer, in case of a double click. */}
        <Button label={say.playOn} icon="back" onClick={setConfirming(false)} />
        <Button label={say.concedeSure} look="danger" onClick={concede} />
        <p class="note">{say.concedeAbout}</p>
      </div>
    );
  }
  return (
    <div class="buttons">
      <Button label={say.concede} icon="flag" onClick={setConfirming(true)} />
      {view.seats[view.seat]?.tracks.some(({ name }) => name === ULTIMATUM) && (
        <>
          <Button
            label={say.issue}
            icon="standing"
            look={refusal ? "plain" : "primary"}
            disabled={refusal !== null}
            onClick={() => session.give([{ kind: "issue_ultimatum" }])}
          />
          {refusal && <p class="note">{refusalText(view, refusal)}</p>}
        </>
      )}
    </div>
  );
}
