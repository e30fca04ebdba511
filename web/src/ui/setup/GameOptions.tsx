/** Everything in the New game dialog that is under More options. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { AppState } from "../../app/app_state.ts";
import * as drafts from "../../app/new_game_form.ts";
import type { MapSize, Ruleset } from "../../protocol.ts";
import { victoryMarksOf } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { Button } from "../widgets/Button.tsx";
import { Checkbox, RadioGroup, TextField } from "../widgets/form_fields.tsx";
import { AiOpponentChoice } from "./AiOpponentChoice.tsx";
import { HumanPlayersChoice } from "./HumanPlayersChoice.tsx";
import { MapChoice, PackChoice } from "./MapAndPackChoice.tsx";
import { MapPreview } from "./MapPreview.tsx";
import type { SetupPreviewState } from "./use_setup_preview.ts";
import { HandicapChoice, TrackChoice } from "./VictoryAndHandicapChoice.tsx";

const { setup: say, newGame } = words;

/** Whether the player wants the map kept a surprise. It lasts from one game to the next. */
const mapIsHidden = signal(false);

interface Props {
  app: AppState;
  draft: drafts.NewGameForm;
  /** Undefined until Python has loaded. */
  rules: Ruleset | undefined;
  /** Empty until Python has loaded. */
  sizes: readonly MapSize[];
  preview: SetupPreviewState;
  change(changes: Partial<drafts.NewGameForm>): void;
}

export function GameOptions({ lobbyFields, ...props }: Props & { lobbyFields: ComponentChildren }) {
  const { sections } = newGame;
  return (
    <div class="game-options">
      {lobbyFields && (
        <Section title={sections.lobby}>
          <div class="form">{lobbyFields}</div>
        </Section>
      )}
      <Section title={sections.players}>
        <PlayerOptions {...props} />
      </Section>
      <Section title={sections.map}>
        <MapOptions {...props} />
      </Section>
      <Section title={sections.rules}>
        <RuleOptions {...props} />
      </Section>
    </div>
  );
}

/** A titled part of the options. On a wide screen its two children stand side by side. */
function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section>
      <h4>{title}</h4>
      {children}
    </section>
  );
}

function PlayerOptions({ app, draft, sizes, change }: Props) {
  const workers = app.workers.value;
  const ranks = useWorkerQuery(() => workers.game("rank_strengths", {}), [workers], app.fail);
  const drawnFor = app.library.find(draft.land)?.work.scenario?.sides.length;
  const mostRivals = Math.max(draft.rivals, ...sizes.map(({ most_seats }) => most_seats - 1));
  return (
    <>
      <div class="form">
        <RadioGroup
          label={say.rivals}
          options={Array.from({ length: mostRivals }, (_, n) => ({
            value: n + 1,
            name: `${n + 1}`,
          }))}
          value={draft.rivals}
          disabled={drawnFor !== undefined || sizes.length === 0}
          note={drawnFor === undefined ? undefined : newGame.drawnFor(drawnFor)}
          onChange={(rivals) => change({ rivals })}
        />
        <HumanPlayersChoice draft={draft} change={change} />
        {draft.mode === "local" && (
          <TextField
            label={say.name}
            value={draft.name}
            placeholder={words.seatNames[0]}
            maxLength={drafts.MAX_NAME_LENGTH}
            onInput={(name) => change({ name })}
          />
        )}
      </div>
      {drafts.seatsOf(draft).some(({ player }) => player !== "human") && (
        <AiOpponentChoice
          draft={draft}
          strengths={ranks?.strengths ?? []}
          programs={app.library.enabled("bot", "player").map(({ work }) => work)}
          change={change}
        />
      )}
    </>
  );
}

function MapOptions({ app, draft, rules, sizes, preview, change }: Props) {
  const tracks = draft.tracks ?? rules?.victory.usual ?? [];
  const goals = preview.tracks.map(({ goal }) => goal).filter((g) => tracks.includes(g.track));
  const secret = draft.mode === "server" || draft.mode === "by_link";
  return (
    <>
      <div class="form">
        <MapChoice
          app={app}
          draft={draft}
          sizes={sizes}
          tier={rules?.maps.tiers[draft.tier]}
          change={change}
        />
        <Checkbox
          label={say.mirrored}
          value={draft.mirrored && draft.rivals === 1 && !draft.land}
          disabled={draft.rivals !== 1 || draft.land !== null}
          onChange={(mirrored) => change({ mirrored })}
        />
        {draft.mode !== "server" && (
          <TextField
            label={say.seed}
            value={draft.seed}
            inputMode="numeric"
            error={faultOf(draft, "seed")}
            onInput={(seed) => change({ seed })}
          />
        )}
      </div>
      <div class="form tight">
        <MapPreview
          world={preview.world}
          victoryMarkers={rules ? victoryMarksOf({ rules, goals }, []) : []}
          stale={preview.stale}
          progress={app.workers.value.mapProgress.staff}
          hidden={secret || mapIsHidden.value}
        />
        {draft.mode === "server" && <p class="note">{words.room.unseen}</p>}
        {!secret && (
          <div class="buttons spread">
            <Checkbox
              label={say.hide}
              value={mapIsHidden.value}
              onChange={(value) => {
                mapIsHidden.value = value;
              }}
            />
            <Button
              label={say.reroll}
              icon="dice"
              onClick={() => change({ seed: drafts.randomSeed() })}
            />
          </div>
        )}
      </div>
    </>
  );
}

function RuleOptions({ app, draft, rules, preview, change }: Props) {
  const map = app.library.find(draft.land)?.work.scenario?.drawing ?? rules?.maps.tiers[draft.tier];
  return (
    <>
      {rules && (
        <TrackChoice
          chosen={draft.tracks ?? rules.victory.usual}
          onChange={(tracks) => change({ tracks })}
          rules={rules}
          candidates={preview.tracks}
        />
      )}
      <div class="form">
        <TextField
          label={say.lastTurn}
          value={draft.lastTurn}
          placeholder={map && String(map.last_turn)}
          inputMode="numeric"
          error={faultOf(draft, "lastTurn")}
          onInput={(lastTurn) => change({ lastTurn })}
        />
        <Checkbox
          label={say.simplified}
          value={draft.simplified}
          onChange={(simplified) => change({ simplified })}
        />
        <PackChoice app={app} />
        <HandicapChoice draft={draft} change={change} />
      </div>
    </>
  );
}

function faultOf(draft: drafts.NewGameForm, field: keyof typeof drafts.RANGES): string | null {
  const [least, most] = drafts.RANGES[field];
  return drafts.invalidFields(draft).includes(field) ? say.faults[field](least, most) : null;
}
