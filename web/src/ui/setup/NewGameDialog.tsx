import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import * as drafts from "../../app/new_game_form.ts";
import type { MapResult, RankRating, Setup, Tier } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { trackName, victoryMarksOf } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, showDialog } from "../dialog_state.ts";
import { LobbyOptionFields, openLobby, useLobbyOptions } from "../online/LobbyOptions.tsx";
import { ServerErrorMessage } from "../online/room_status_and_controls.tsx";
import { useWorkerQuery } from "../use_worker_query.ts";
import { handicapsText } from "../victory/GameSettingsSummary.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Checkbox, RadioGroup, TextField } from "../widgets/form_fields.tsx";
import { AiOpponentChoice } from "./AiOpponentChoice.tsx";
import { HumanPlayersChoice } from "./HumanPlayersChoice.tsx";
import { MapChoice, PackChoice } from "./MapAndPackChoice.tsx";
import { MapPreview } from "./MapPreview.tsx";
import { HandicapChoice, TrackChoice } from "./VictoryAndHandicapChoice.tsx";

const { setup: say } = words;
const PRESETS = Object.keys(drafts.PRESETS) as (keyof typeof drafts.PRESETS)[];

/**
 * Creates a form's state. It lives outside the dialog, so closing the dialog loses nothing.
 * Starting a game resets it.
 */
function formFor(mode: drafts.NewGameForm["mode"]) {
  const fresh = () => ({ ...drafts.defaultForm(), mode });
  const [draft, hidden] = [signal<drafts.NewGameForm>(fresh()), signal(false)];
  const reset = () => {
    draft.value = fresh();
  };
  return { draft, hidden, reset };
}

const FORMS = { local: formFor("local"), online: formFor("server") };

/** Replaces the values of the form for the `draft`'s way of playing. */
export function fillNewGameForm(draft: drafts.NewGameForm): void {
  FORMS[draft.mode === "server" ? "online" : "local"].draft.value = draft;
}

/** The dialog that sets up a new game, on this device or, with `online`, on the server. */
export function NewGameDialog({ app, online = false }: { app: AppState; online?: boolean }) {
  const form = FORMS[online ? "online" : "local"];
  const { draft, hidden } = form;
  const lobbyOptions = useLobbyOptions(app.account);
  const workers = app.workers.value;
  const { library } = app;
  const packs = library.packs.value;
  const rules = useWorkerQuery(
    () => workers.game("ruleset", { packs }),
    [workers, packs],
    app.fail,
  )?.rules;
  const ranks = useWorkerQuery(() => workers.game("rank_strengths", {}), [workers], app.fail);
  const drafted = drafts.setupOf(draft.value);
  const setup = drafted && { ...drafted, packs };
  const land = library.find(draft.value.land);
  const change = (changes: Partial<drafts.NewGameForm>) => {
    const map = library.find({ ...draft.value, ...changes }.land)?.work.scenario;
    draft.value = drafts.withChanges(
      draft.value,
      changes,
      rules?.maps.tiers ?? {},
      map?.sides.length,
    );
  };
  // The workshop's files may have changed since the form was last open.
  useLayoutEffect(() => {
    const { land, program } = draft.value;
    const bot = library.enabled("bot", "player").find(({ work }) => work.name === program?.name);
    change({
      land: library.enabled("map", "generator").some(({ id }) => id === land) ? land : null,
      program: bot ? { name: bot.work.name, hash: bot.work.hash } : null,
    });
  }, []);
  const shape = setup && [mapKeyOf(setup), land?.id].join();
  const terms = JSON.stringify(
    setup && { ...setup, shape, seats: setup.seats.map((seat) => seat.handicap) },
  );
  /**
   * Returns the chosen workshop map, or the one that the chosen plug-in generates. Its `scenario`
   * is null for a built-in generator.
   */
  const drawn = async ({ tier, seed, seats }: Setup): Promise<MapResult> =>
    land?.work.kind === "generator"
      ? app.programs.generate(land, { packs, tier, seed, seats: seats.length })
      : { scenario: land?.work.scenario ?? null, error: null };
  const previewSetup = async (wanted: Setup) => {
    const { scenario, error } = await drawn(wanted);
    const found = error
      ? { world: null, tracks: [], error }
      : await workers.staff("preview_setup", { ...wanted, scenario });
    return { ...found, scenario, terms, shape };
  };
  // The last preview is kept while the form is invalid.
  const lastPreview = useRef<Awaited<ReturnType<typeof previewSetup>> | null>(null);
  lastPreview.current =
    useWorkerQuery(setup && (() => previewSetup(setup)), [terms, workers], app.fail) ??
    lastPreview.current;
  const preview = lastPreview.current;
  const scenario = land && preview?.shape === shape ? preview.scenario : null;
  const chosen = draft.value.tracks ?? rules?.victory.usual ?? [];
  const goals = (preview?.tracks ?? []).map(({ goal }) => goal);
  const victoryMarkers = rules
    ? victoryMarksOf({ rules, goals: goals.filter((g) => chosen.includes(g.track)) }, [])
    : [];
  const impossible = preview?.terms === terms && preview.error;
  const refusal =
    draft.value.tracks?.length === 0
      ? words.trackChoice.none
      : impossible && `${capitalised(impossible)}. ${words.trackChoice.remedy}`;
  const start = () => {
    if (!setup) return;
    if (online) return void openLobby(app.account, lobbyOptions.value, { ...setup, scenario });
    closeDialog();
    app.start({ ...setup, scenario }, { byLink: draft.value.mode === "by_link" });
    form.reset();
  };
  return (
    <Dialog
      title={online ? words.online.host : words.menu.create}
      size="wide"
      onClose={() => showDialog(online ? "online" : null)}
    >
      <div class="setup">
        <div class="form">
          {online && <LobbyOptionFields options={lobbyOptions} />}
          <GameOptions
            app={app}
            draft={draft.value}
            tiers={rules?.maps.tiers ?? {}}
            strengths={ranks?.strengths ?? []}
            change={change}
          />
          {rules && (
            <TrackChoice
              chosen={chosen}
              onChange={(tracks) => change({ tracks })}
              rules={rules}
              candidates={preview?.tracks ?? []}
            />
          )}
          <HandicapChoice draft={draft.value} change={change} />
        </div>
        <div class="form outlook">
          <MapPreview
            world={preview?.world ?? null}
            victoryMarkers={victoryMarkers}
            stale={setup !== null && preview?.shape !== shape}
            progress={workers.mapProgress.staff}
            hidden={online || draft.value.mode === "by_link" || hidden.value}
          />
          {online && <p class="note">{words.room.unseen}</p>}
          {!online && draft.value.mode !== "by_link" && (
            <div class="buttons spread">
              <Checkbox
                label={say.hide}
                value={hidden.value}
                onChange={(value) => {
                  hidden.value = value;
                }}
              />
              <Button
                label={say.reroll}
                icon="dice"
                onClick={() => change({ seed: drafts.randomSeed() })}
              />
            </div>
          )}
          <div class="form tight launch">
            <p class="note">
              {rules &&
                chosen.length > 0 &&
                words.gameSummary.tracks(chosen.map((key) => trackName(rules, key)))}{" "}
              {handicapsText(drafts.seatsOf(draft.value))}
            </p>
            {online && <ServerErrorMessage account={app.account} />}
            {refusal && (
              <p class="bad" role="alert">
                {refusal}
              </p>
            )}
            <Button
              label={online ? words.room.create : say.start}
              look="primary"
              disabled={
                !setup ||
                (online && app.account.busy.value) ||
                (land && !scenario) ||
                Boolean(refusal) ||
                drafts.lacksFriendSeat(draft.value)
              }
              onClick={start}
            />
          </div>
        </div>
      </div>
    </Dialog>
  );
}

/** Returns a key made of the settings that determine the map. */
const mapKeyOf = ({ tier, generator, seed, seats, mirrored, packs }: Setup) =>
  JSON.stringify([tier, generator, seed, seats.length, mirrored, packs]);

interface GameOptionsProps {
  app: AppState;
  draft: drafts.NewGameForm;
  /** Empty until Python has loaded. */
  tiers: Readonly<Record<string, Tier>>;
  strengths: readonly RankRating[];
  change(changes: Partial<drafts.NewGameForm>): void;
}

function GameOptions({ app, draft, tiers, strengths, change }: GameOptionsProps) {
  const preset = PRESETS.find((name) =>
    Object.entries(drafts.PRESETS[name]).every(
      ([k, v]) => JSON.stringify(draft[k as keyof typeof draft]) === JSON.stringify(v),
    ),
  );
  const [tier, land] = [tiers[draft.tier], app.library.find(draft.land)?.work];
  const programs = app.library.enabled("bot", "player").map(({ work }) => work);
  // The row is short enough for a phone, unless the chosen map allows more rivals.
  const mostRivals = Math.max(
    draft.rivals,
    drafts.maxRivalsOn(tier),
    drafts.maxRivalsOn(tiers.large),
  );
  const fault = (field: keyof typeof drafts.RANGES) => {
    const [least, most] = drafts.RANGES[field];
    return drafts.parseNumberField(draft, field) === null ? say.faults[field](least, most) : null;
  };
  return (
    <div class="form">
      <RadioGroup
        label={say.presets}
        options={PRESETS.map((value) => ({ value, name: say.preset[value] }))}
        value={preset ?? null}
        note={preset && say.presetAbout[preset]}
        onChange={(name) => change(drafts.PRESETS[name])}
      />
      <PackChoice app={app} />
      <HumanPlayersChoice draft={draft} change={change} />
      {drafts.seatsOf(draft).some(({ player }) => player !== "human") && (
        <AiOpponentChoice draft={draft} strengths={strengths} programs={programs} change={change} />
      )}
      <MapChoice app={app} draft={draft} tiers={tiers} change={change} />
      <RadioGroup
        label={say.rivals}
        options={Array.from({ length: mostRivals }, (_, n) => ({
          value: n + 1,
          name: `${n + 1}`,
          disabled: n >= drafts.maxRivalsOn(tier),
        }))}
        value={draft.rivals}
        disabled={Boolean(land?.scenario)}
        note={!land?.scenario && drafts.maxRivalsOn(tier) < mostRivals ? say.moreRoom : undefined}
        onChange={(rivals) => change({ rivals })}
      />
      <Checkbox
        label={say.mirrored}
        value={draft.mirrored && draft.rivals === 1 && !land}
        disabled={draft.rivals !== 1 || Boolean(land)}
        onChange={(mirrored) => change({ mirrored })}
      />
      <Checkbox
        label={say.simplified}
        value={draft.simplified}
        onChange={(simplified) => change({ simplified })}
      />
      <div class="fields">
        {draft.mode === "local" && (
          <TextField
            label={say.name}
            value={draft.name}
            placeholder={words.seatNames[0]}
            maxLength={drafts.MAX_NAME_LENGTH}
            onInput={(name) => change({ name })}
          />
        )}
        {draft.mode !== "server" && (
          <TextField
            label={say.seed}
            value={draft.seed}
            inputMode="numeric"
            error={fault("seed")}
            onInput={(seed) => change({ seed })}
          />
        )}
        <TextField
          label={say.lastTurn}
          value={draft.lastTurn}
          placeholder={tier && String((land?.scenario?.drawing ?? tier).last_turn)}
          inputMode="numeric"
          error={draft.lastTurn.trim() ? fault("lastTurn") : null}
          onInput={(lastTurn) => change({ lastTurn })}
        />
      </div>
    </div>
  );
}
