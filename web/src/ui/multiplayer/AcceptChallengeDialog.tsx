import type { AppState } from "../../app/app_state.ts";
import type { Challenge } from "../../protocol.ts";
import { aboutResult } from "../../view/challenge_result_text.ts";
import { trackName } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { handicapsText, playersText } from "../victory/GameSettingsSummary.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

const { challenge: say } = words;
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** Shows a challenge's settings, and lets the player accept it. */
export function AcceptChallengeDialog({ app, challenge }: { app: AppState; challenge: Challenge }) {
  const { setup, gauntlet } = challenge;
  const { packs } = setup;
  const workers = app.workers.value;
  const rules = useWorkerQuery(
    () => workers.game("ruleset", { packs }),
    [workers, packs],
    app.fail,
  )?.rules;
  const length = useWorkerQuery(
    () => workers.game("challenge_length", setup),
    [workers, setup],
    app.fail,
  );
  const sizes: Partial<Record<string, string>> = words.setup.tiers;
  const tracks = rules && (setup.tracks ?? rules.victory.usual).map((key) => trackName(rules, key));
  const nations = setup.seats.flatMap(({ name, nation }) => {
    const played = nation && rules?.nations[nation];
    return played ? words.nations.plays(name, played.name) : [];
  });
  const close = () => {
    app.incoming.challenge.value = null;
  };
  const enter = (how: () => void) => () => {
    close();
    closeDialog();
    how();
  };
  const tries = (app.savedGames.list.value ?? []).filter(
    ({ daily }) => daily?.day === gauntlet.day,
  );
  const unfinished = tries.find(({ over }) => !over);
  return (
    <Dialog title={gauntlet.day === null ? say.title : say.daily} onClose={close}>
      <div class="form challenge-terms">
        {gauntlet.to_beat && <p class="lead">{aboutResult(say.toBeat, gauntlet.to_beat)}</p>}
        <p class={gauntlet.to_beat ? undefined : "lead"}>
          {gauntlet.day === null
            ? say.open
            : say.day(DATE.format(Date.UTC(1970, 0, 1 + gauntlet.day)))}
        </p>
        <p>
          <b>
            {setup.scenario?.name ??
              say.terms(sizes[setup.tier] ?? setup.tier, words.setup.generators[setup.generator])}
          </b>
        </p>
        {length && (
          <p>{length.last_turn === null ? say.endless : say.lastTurn(length.last_turn)}</p>
        )}
        {nations.length > 0 && <p>{nations.join(" ")}</p>}
        <p class="note">
          {playersText(setup.seats)} {tracks && words.gameSummary.tracks(tracks)}{" "}
          {handicapsText(setup.seats)}{" "}
          {packs.length > 0 && `${words.workshop.with(packs.map(({ name }) => name))}.`}
        </p>
        {tries.map(
          ({ id, daily }) =>
            daily?.result && <p key={id}>{aboutResult(say.tried, daily.result)}</p>,
        )}
        {unfinished && (
          <Button
            label={say.carryOn(unfinished.turn)}
            look="primary"
            onClick={enter(() => app.resume(unfinished.id))}
          />
        )}
        <Button
          label={tries.length > 0 ? say.again : say.accept}
          look={unfinished ? "plain" : "primary"}
          onClick={enter(() => app.start(setup, { gauntlet }))}
        />
      </div>
    </Dialog>
  );
}
