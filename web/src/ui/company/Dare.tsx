import { trackName } from "../../game/race.ts";
import type { Shell } from "../../game/shell.ts";
import type { Challenge } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay } from "../overlay.ts";
import { handicapsText, playersText } from "../victory/Review.tsx";

const { challenge: say } = words;
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** A challenge's terms, before it is accepted. */
export function Dare({ shell, challenge }: { shell: Shell; challenge: Challenge }) {
  const { setup, gauntlet } = challenge;
  const { packs } = setup;
  const workers = shell.workers.value;
  const rules = useAnswer(
    () => workers.game("ruleset", { packs }),
    [workers, packs],
    shell.fail,
  )?.rules;
  const sizes: Partial<Record<string, string>> = words.setup.tiers;
  const tracks = rules && (setup.tracks ?? rules.victory.usual).map((key) => trackName(rules, key));
  const close = () => {
    shell.arrivals.challenge.value = null;
  };
  const enter = (how: () => void) => () => {
    close();
    closeOverlay();
    how();
  };
  const tries = (shell.games.value ?? []).filter(({ daily }) => daily?.day === gauntlet.day);
  const unfinished = tries.find(({ over }) => !over);
  return (
    <Dialog title={gauntlet.day === null ? say.title : say.daily} onClose={close}>
      <div class="form dare">
        {gauntlet.to_beat && <p class="lead">{say.dared(gauntlet.to_beat)}</p>}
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
        <p class="note">
          {playersText(setup.seats)} {tracks && words.review.tracks(tracks)}{" "}
          {handicapsText(setup.seats)}{" "}
          {packs.length > 0 && `${words.workshop.with(packs.map(({ name }) => name))}.`}
        </p>
        {tries.map(({ id, daily }) => daily?.result && <p key={id}>{say.tried(daily.result)}</p>)}
        {unfinished && (
          <Button
            label={say.carryOn(unfinished.turn)}
            look="primary"
            onClick={enter(() => shell.resume(unfinished.id))}
          />
        )}
        <Button
          label={tries.length > 0 ? say.again : say.accept}
          look={unfinished ? "plain" : "primary"}
          onClick={enter(() => shell.start(setup, { gauntlet }))}
        />
      </div>
    </Dialog>
  );
}
