import { useSignal } from "@preact/signals";
import { seatName } from "../../game/phrases.ts";
import { hasVerdict, trackName } from "../../game/race.ts";
import type { Threat, View } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem } from "../kit/badges.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Icon } from "../kit/Icon.tsx";
import { show } from "../overlay.ts";
import { Scoreboard } from "./Scoreboard.tsx";

const { race, vigil: say } = words;

/** The Verdict is announced this many turns ahead. */
const VERDICT_NOTICE = 8;

/** The strip under the top bar: the scores, and the one countdown that matters most. */
export function Race() {
  const { campaign } = usePlay();
  // While a turn plays out, its new figures would give the ending away.
  const playing = campaign.playback.value?.cascade;
  const view = playing?.before ?? campaign.view.value;
  const [threat] = (playing?.advice ?? campaign.advice.value)?.race.threats ?? [];
  return (
    <section class="race" aria-label={race.label}>
      <button type="button" class="sheet" data-about={race.about} onClick={() => show("victory")}>
        <Scoreboard view={view} />
      </button>
      {!campaign.over.value && <Countdown view={view} threat={threat} />}
      <Warning />
    </section>
  );
}

function Countdown({ view, threat }: { view: View; threat: Threat | undefined }) {
  const showTargets = useTargets();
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
  if (!threat) return <Verdict view={view} />;
  return (
    <button type="button" class="banner sheet danger" onClick={() => showTargets(threat)}>
      <Icon name="warning" />
      <Peril view={view} threat={threat} />
    </button>
  );
}

function Verdict({ view }: { view: View }) {
  const left = view.last_turn - view.turn + 1;
  if (!hasVerdict(view) || left > VERDICT_NOTICE) return null;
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

function Peril({ view, threat }: { view: View; threat: Threat }) {
  const { seat, track, left, measure, margin } = threat;
  return (
    <span>
      <b>{say.rival(seatName(view, seat), trackName(view.rules, track), left)}</b>{" "}
      {say.breaks[measure](margin)}.
    </span>
  );
}

/** Brings the places at which a Vigil can be broken into view. */
function useTargets(): (threat: Threat) => void {
  const { hand, map } = usePlay();
  return ({ targets }) => {
    hand.clear();
    map.value?.fit(targets, false);
  };
}

/** Stops the player once, on the turn that a rival's Vigil begins. */
function Warning() {
  const { campaign } = usePlay();
  const showTargets = useTargets();
  const noted = useSignal(0);
  const view = campaign.view.value;
  const ready = campaign.takesOrders.value && campaign.advised.value === view.turn;
  const threats = campaign.advice.value?.race.threats ?? [];
  // A seat's second Vigil is no news while its first would end sooner.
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
          <p key={`${threat.seat} ${threat.track}`} class="peril">
            <Emblem seat={threat.seat} />
            <Peril view={view} threat={threat} />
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
