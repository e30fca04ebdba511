import { useSignal } from "@preact/signals";
import type { RivalVigil, View } from "../../protocol.ts";
import { seatName } from "../../view/names_and_descriptions.ts";
import { hasScriptToShow, isMission } from "../../view/objectives.ts";
import { hasVerdict, trackName } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { useGame, useIsRevealed } from "../game/game_context.ts";
import { ObjectiveBar, ObjectivesButton } from "../objectives/ObjectiveBar.tsx";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { SeatEmblem } from "../widgets/badges.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { Scoreboard } from "./Scoreboard.tsx";

const { race, vigil: say } = words;

/** The Verdict is announced this many turns ahead. */
const VERDICT_NOTICE_TURNS = 8;

/** The area under the top bar: the race or a mission's objectives, and the most urgent countdown. */
export function ScoreBar() {
  const { session } = useGame();
  // During playback the previous figures are shown, because the new ones would reveal the result.
  const playing = session.playback.value?.turn;
  const view = playing?.before ?? session.view.value;
  const revealed = useIsRevealed("race");
  if (!revealed) return null;
  const mission = isMission(view);
  const [threat] = (playing?.advice ?? session.advice.value)?.race.rival_vigils ?? [];
  return (
    <section class="race" aria-label={mission ? words.objectives.title : race.label}>
      {!compact.value && !mission && <RaceButton />}
      {hasScriptToShow(view) && <ObjectiveBar />}
      {!session.over.value && <CountdownBanner view={view} threat={threat} />}
      <VigilWarningDialog />
    </section>
  );
}

/** Each realm's bar in the race. It opens the Victory dialog. A small screen has it in the top bar. */
export function RaceButton() {
  const { session } = useGame();
  if (!useIsRevealed("race")) return null;
  if (isMission(session.view.value)) return <ObjectivesButton />;
  return (
    <button
      type="button"
      class={compact.value ? "race-button" : "race-button sheet"}
      data-about={race.about}
      onClick={() => showDialog("victory")}
    >
      <Scoreboard view={session.playback.value?.turn.before ?? session.view.value} marksOwn />
    </button>
  );
}

function CountdownBanner({ view, threat }: { view: View; threat: RivalVigil | undefined }) {
  const showTargets = useShowTargets();
  const own = view.seats[view.seat];
  const [vigil] = (own?.tracks ?? [])
    .filter(({ left }) => left)
    .sort((a, b) => (a.left ?? 0) - (b.left ?? 0));
  if (own?.exile) return <p class="banner sheet danger">{say.exile(own.exile)}</p>;
  if (vigil?.left && (!threat || vigil.left < threat.left)) {
    return (
      <p class="banner sheet hopeful">
        <Icon name="standing" />
        <span>
          <b>{say.own(trackName(view.rules, vigil.name), vigil.left)}</b>{" "}
          {say.spare(vigil.have - vigil.need)}
        </span>
      </p>
    );
  }
  if (!threat) return <VerdictBanner view={view} />;
  return (
    <button type="button" class="banner sheet danger" onClick={() => showTargets(threat)}>
      <Icon name="warning" />
      <ThreatText view={view} threat={threat} />
    </button>
  );
}

function VerdictBanner({ view }: { view: View }) {
  const left = view.last_turn - view.turn + 1;
  if (!hasVerdict(view) || isMission(view) || left > VERDICT_NOTICE_TURNS) return null;
  const own = view.seats[view.seat]?.standing ?? 0;
  const best = Math.max(...view.seats.map(({ standing }, n) => (n === view.seat ? 0 : standing)));
  return (
    <p class={`banner sheet ${own > best ? "hopeful" : "danger"}`}>
      <Icon name="standing" />
      <span>
        <b>{say.verdict(left)}</b> {say.standings(own, best)}
      </span>
    </p>
  );
}

function ThreatText({ view, threat }: { view: View; threat: RivalVigil }) {
  const { seat, track, left, measure, margin } = threat;
  return (
    <span>
      <b>{say.rival(seatName(view, seat), trackName(view.rules, track), left)}</b>{" "}
      {say.breaks[measure](margin)}.
    </span>
  );
}

/** Returns a function that moves the map to the places where a rival's Vigil can be broken. */
function useShowTargets(): (threat: RivalVigil) => void {
  const { selection, map } = useGame();
  return ({ targets }) => {
    selection.clear();
    map.value?.fit(targets, false);
  };
}

/** A dialog that opens once, on the turn when a rival's Vigil begins. */
function VigilWarningDialog() {
  const { session } = useGame();
  const showTargets = useShowTargets();
  const noted = useSignal(0);
  const view = session.view.value;
  const ready = session.takesOrders.value && session.adviceTracker.turn.value === view.turn;
  const threats = session.advice.value?.race.rival_vigils ?? [];
  // A seat's new Vigil is not announced if it already has one that ends sooner.
  const fresh = threats.filter(
    ({ seat, track, left }) =>
      view.events.some((e) => e.kind === "vigil" && e.seat === seat && e.track === track) &&
      !threats.some((other) => other.seat === seat && other.left < left),
  );
  const [first] = fresh;
  if (!ready || !first || noted.value === view.turn) return null;
  const close = () => {
    noted.value = view.turn;
  };
  const look = () => {
    close();
    showTargets(first);
  };
  return (
    <Dialog title={say.warning} onClose={close}>
      <div class="form warning">
        {fresh.map((threat) => (
          <p key={`${threat.seat} ${threat.track}`} class="vigil-threat">
            <SeatEmblem seat={threat.seat} />
            <ThreatText view={view} threat={threat} />
          </p>
        ))}
        <p>{say.explained}</p>
        <div class="buttons">
          {first.targets.length > 0 && <Button label={say.show} look="primary" onClick={look} />}
          <Button label={say.noted} onClick={close} />
        </div>
      </div>
    </Dialog>
  );
}
