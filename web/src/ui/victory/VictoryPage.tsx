import { useSignal } from "@preact/signals";
import { refusalText } from "../../game/phrases.ts";
import { trackName, trackRules, ULTIMATUM, VERDICT } from "../../game/race.ts";
import type { EbbStep, View } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { useHolders, usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem, Meter } from "../kit/badges.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Scrolls } from "../kit/Scrolls.tsx";
import { closeOverlay, showRules } from "../overlay.ts";
import { compact } from "../screen.ts";
import { handicapsText } from "./Review.tsx";
import { plightOf, Score } from "./Scoreboard.tsx";

const { race: say } = words;

/** Every seat on every Track, the Ebb's schedule, and the two ways to hasten the end. */
export function VictoryPage() {
  const { campaign } = usePlay();
  const playing = campaign.playback.value?.cascade;
  const view = playing?.before ?? campaign.view.value;
  const ebb = campaign.advice.value?.race.ebb ?? [];
  return (
    <Dialog title={say.title} size="wide" onClose={closeOverlay}>
      <div class="form victory">
        <Tracks view={view} />
        <p class="note">
          {say.ties} {handicapsText(view.seats)}{" "}
          <button type="button" class="link" onClick={() => showRules({ page: "victory" })}>
            {words.readRules}
          </button>
        </p>
        {ebb.length > 0 && <Ebb view={view} steps={ebb} />}
        {campaign.takesOrders.value && <Endgame view={view} />}
      </div>
    </Dialog>
  );
}

function Tracks({ view }: { view: View }) {
  const { seats, rules } = view;
  const holderOf = useHolders();
  const crowded = compact.value && seats.length > 2;
  const figure = (name: "standing" | "tenure") => (
    <tr>
      <th scope="row">
        {say[name]}
        <small class={crowded ? "unseen" : undefined}>{words.terms[name].about}</small>
      </th>
      {seats.map((seat, number) => (
        <td key={number}>
          <b>{seat[name]}</b>
        </td>
      ))}
    </tr>
  );
  return (
    <Scrolls label={words.race.label}>
      <table class="tracks" style={{ "--seats": seats.length }}>
        <thead>
          <tr>
            <th>{say.track}</th>
            {seats.map((seat, number) => (
              <th key={number} scope="col">
                <Emblem seat={number} />{" "}
                <span class={crowded ? "unseen" : undefined}>{seat.name}</span>
                {number !== view.seat && <small class="holder">{holderOf(number)}</small>}
                <small>{plightOf(seat) ?? (number === view.seat && say.you)}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {seats[0]?.tracks.map(({ name, have, need }, index) => (
            <tr key={name}>
              <th scope="row">
                {trackName(rules, name)}
                <small class={crowded ? "unseen" : undefined}>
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
                  <Cell key={number} view={view} seat={number} index={index} />
                ))
              )}
            </tr>
          ))}
          {figure("standing")}
          {figure("tenure")}
        </tbody>
      </table>
    </Scrolls>
  );
}

function Cell({ view, seat, index }: { view: View; seat: number; index: number }) {
  const track = view.seats[seat]?.tracks[index];
  if (!track || view.seats[seat]?.out) return <td />;
  return (
    <td>
      <Score track={track} view={view} seat={seat} />
      <Meter share={track.have / track.need} seat={seat} />
    </td>
  );
}

function Ebb({ view, steps }: { view: View; steps: readonly EbbStep[] }) {
  const now = steps.findLast(({ turn }) => turn < view.turn);
  const current = (step: EbbStep | undefined) => step === now || undefined;
  return (
    <Scrolls label={say.ebb}>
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
    </Scrolls>
  );
}

function Endgame({ view }: { view: View }) {
  const { campaign } = usePlay();
  const doubting = useSignal(false);
  const doubt = (value: boolean) => () => {
    doubting.value = value;
  };
  const bar = campaign.advice.value?.race.bar_to_ultimatum;
  const concede = async () => {
    closeOverlay();
    if (await campaign.give([{ kind: "concede" }])) campaign.endTurn();
  };
  if (doubting.value) {
    return (
      <div class="buttons">
        {/* The harmless answer is the one under the pointer, in case of a double click. */}
        <Button label={say.playOn} icon="back" onClick={doubt(false)} />
        <Button label={say.concedeSure} look="danger" onClick={concede} />
        <p class="note">{say.concedeAbout}</p>
      </div>
    );
  }
  return (
    <div class="buttons">
      <Button label={say.concede} icon="flag" onClick={doubt(true)} />
      {view.seats[view.seat]?.tracks.some(({ name }) => name === ULTIMATUM) && (
        <>
          <Button
            label={say.issue}
            icon="standing"
            look={bar ? "plain" : "primary"}
            disabled={bar !== null}
            onClick={() => campaign.give([{ kind: "issue_ultimatum" }])}
          />
          {bar && <p class="note">{refusalText(view, bar)}</p>}
        </>
      )}
    </div>
  );
}
