import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { rivalRank } from "../../app/scenario_games.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, showDialog } from "../dialog_state.ts";
import { LobbyOptionFields, openLobby, useLobbyOptions } from "../online/LobbyOptions.tsx";
import { ServerErrorMessage } from "../online/room_status_and_controls.tsx";
import { Button } from "../widgets/Button.tsx";
import { RadioGroup } from "../widgets/form_fields.tsx";
import { BriefingObjectives, factsOf, OpeningPicture, RankChoice, RankNote } from "./Briefing.tsx";
import { ContinueButton } from "./ContinueButton.tsx";
import { type OfferedScenario, playableSeats, setupOfOffered } from "./offered_scenarios.ts";
import { unfinishedGame } from "./unfinished_game.ts";
import { useOpening } from "./use_opening.ts";

const { scenarios: say } = words;

type Way = keyof typeof say.ways;
const WAYS = Object.keys(say.ways) as Way[];

/** One scenario: its map and objectives, and the choice of side and of rival. */
export function ScenarioBriefing(props: { app: AppState; offered: OfferedScenario; back(): void }) {
  const { app, offered, back } = props;
  const { key, scenario } = offered;
  const { account } = app;
  const [seats, forTwo] = [playableSeats(scenario), scenario.kind === "two_people"];
  const [side, way] = [useSignal(seats[0] ?? 0), useSignal<Way>(forTwo ? "hot_seat" : "local")];
  const alone = way.value === "local";
  // Whoever starts a game with other people has its first seat.
  const [seat, rank] = [alone ? side.value : 0, rivalRank(app)];
  const setup = useMemo(() => setupOfOffered(offered, seat, rank), [offered, seat, rank]);
  const opening = useOpening(app, setup, seat);
  const lobbyOptions = useLobbyOptions(account);
  const [progress, saved] = [app.career.progressIn(key, null), unfinishedGame(app, key, null)];
  const signedOut = way.value === "server" && !account.token.value;
  const start = () => {
    if (signedOut) return showDialog("online");
    const people = setup.seats.map((each) => ({ ...each, player: "human" as const }));
    const played = alone ? setup : { ...setup, seats: people };
    if (way.value === "server") return openLobby(account, lobbyOptions.value, played);
    closeDialog();
    return app.start(played, { byLink: way.value === "by_link" });
  };
  const labels: Record<Way, string> = {
    local: words.setup.playAs(scenario.sides[seat]?.name ?? ""),
    hot_seat: say.start,
    by_link: say.start,
    server: signedOut ? words.online.title : words.room.create,
  };
  return (
    <div class="campaign single">
      <div class="war">
        <Button label={say.back} icon="back" look="quiet" onClick={back} />
        <OpeningPicture key={seat} opening={opening} label={say.map(scenario.name)} />
      </div>
      <section class="briefing" aria-label={words.objectives.briefing}>
        <div class="form">
          <header>
            <small>{[say.kinds[scenario.kind], ...factsOf(scenario, progress)].join(" · ")}</small>
            <h3>{scenario.name}</h3>
            <p>{scenario.about}</p>
          </header>
          {forTwo && (
            <RadioGroup
              label={say.rival}
              options={WAYS.map((value) => ({ value, name: say.ways[value] }))}
              value={way.value}
              note={
                signedOut
                  ? say.signIn
                  : alone
                    ? undefined
                    : say.firstSide(setup.seats[0]?.name ?? "")
              }
              onChange={(value) => {
                way.value = value;
              }}
            />
          )}
          {way.value === "by_link" && <p class="warn">{words.players.trust}</p>}
          {alone && seats.length > 1 && (
            <RadioGroup
              label={say.side}
              options={seats.map((value) => ({ value, name: scenario.sides[value]?.name ?? "" }))}
              value={seat}
              onChange={(value) => {
                side.value = value;
              }}
            />
          )}
          <BriefingObjectives opening={opening} progress={progress} />
          {alone && <RankNote app={app} scenario={scenario} />}
          {way.value === "server" && !signedOut && <LobbyOptionFields options={lobbyOptions} />}
          {way.value === "server" && <ServerErrorMessage account={account} />}
        </div>
        <div class="buttons launch-bar">
          {alone && <RankChoice app={app} scenario={scenario} />}
          <Button
            label={labels[way.value]}
            look={saved ? "plain" : "primary"}
            creates
            onClick={start}
          />
          {saved && <ContinueButton app={app} saved={saved} />}
        </div>
      </section>
    </div>
  );
}
