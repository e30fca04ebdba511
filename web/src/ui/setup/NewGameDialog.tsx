import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { withDrawnNations, withKnownNations } from "../../app/nation_choices.ts";
import * as drafts from "../../app/new_game_form.ts";
import type { Ruleset } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { trackName } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, showDialog } from "../dialog_state.ts";
import { LobbyOptionFields, openLobby, useLobbyOptions } from "../online/LobbyOptions.tsx";
import { ServerErrorMessage } from "../online/room_status_and_controls.tsx";
import { useWorkerQuery } from "../use_worker_query.ts";
import { handicapsText } from "../victory/GameSettingsSummary.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { GameOptions } from "./GameOptions.tsx";
import { NationChoice } from "./NationChoice.tsx";
import { PresetCards } from "./PresetCards.tsx";
import { fittedText, rivalsText, tierName } from "./setup_text.ts";
import { useSetupPreview } from "./use_setup_preview.ts";

const { newGame: say } = words;

const freshForm = (mode: drafts.NewGameForm["mode"]) => ({ ...drafts.defaultForm(), mode });

/** The forms live outside the dialog, so closing it loses nothing. Starting a game resets one. */
const FORMS = { local: signal(freshForm("local")), online: signal(freshForm("server")) };

/** Replaces the values of the form for the `draft`'s way of playing. */
export function fillNewGameForm(draft: drafts.NewGameForm): void {
  FORMS[draft.mode === "server" ? "online" : "local"].value = draft;
}

/** The dialog that sets up a new game, on this device or, with `online`, on the server. */
export function NewGameDialog({ app, online = false }: { app: AppState; online?: boolean }) {
  const form = FORMS[online ? "online" : "local"];
  const draft = form.value;
  const lobbyOptions = useLobbyOptions(app.account);
  const { library, fail } = app;
  const [workers, packs] = [app.workers.value, library.packs.value];
  const layered = useWorkerQuery(() => workers.game("ruleset", { packs }), [workers, packs], fail);
  const sizes = useWorkerQuery(() => workers.game("map_sizes", { packs }), [workers, packs], fail);
  const nations = useWorkerQuery(() => workers.game("nations", { packs }), [workers, packs], fail);
  const nationKeys = Object.keys(nations?.nations ?? {});
  const change = (changes: Partial<drafts.NewGameForm>) => {
    const map = library.find({ ...form.value, ...changes }.land)?.work.scenario;
    form.value = drafts.withChanges(form.value, changes, sizes?.sizes ?? [], map?.sides.length);
  };
  // The workshop's files may have changed since the form was last open, and a pack may change the
  // sizes.
  useLayoutEffect(() => {
    const { land, program } = form.value;
    const bot = library.enabled("bot", "player").find(({ work }) => work.name === program?.name);
    change({
      land: library.enabled("map", "generator").some(({ id }) => id === land) ? land : null,
      program: bot ? { name: bot.work.name, hash: bot.work.hash } : null,
    });
  }, [sizes]);
  useLayoutEffect(() => {
    if (nations) change(withKnownNations(form.value, nationKeys));
  }, [nations]);
  const drafted = drafts.setupOf(draft);
  const setup = drafted && { ...drafted, packs };
  const preview = useSetupPreview(app, setup, draft.land);
  const { scenario } = preview;
  const refusal = refusalOf(draft, preview.error);
  const start = () => {
    if (!setup) return;
    const terms = withDrawnNations({ ...setup, scenario }, draft, nationKeys);
    if (online) return void openLobby(app.account, lobbyOptions.value, terms);
    closeDialog();
    app.start(terms, { byLink: draft.mode === "by_link" });
    form.value = freshForm("local");
  };
  const open = useSignal(false);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (open.value) heading.current?.scrollIntoView({ block: "start" });
  }, [open.value]);
  const toggle = () => {
    open.value = !open.value;
  };
  return (
    <Dialog
      title={online ? words.online.host : words.menu.create}
      size="wide"
      onClose={() => showDialog(online ? "online" : null)}
    >
      <div class={open.value ? "new-game open" : "new-game"}>
        <PresetCards draft={draft} change={change} />
        <div class="under-cards">
          <NationChoice draft={draft} choices={nations} change={change} />
          <h3 ref={heading} class="more-options">
            <button type="button" aria-expanded={open.value} onClick={toggle}>
              <Icon name="down" />
              {say.options}
              <span class="sr-only">{words.comma}</span>
              <small>{online ? say.lobbyOptionsAbout : say.optionsAbout}</small>
            </button>
          </h3>
        </div>
        {open.value && (
          <GameOptions
            app={app}
            draft={draft}
            rules={layered?.rules}
            sizes={sizes?.sizes ?? []}
            preview={preview}
            change={change}
            lobbyFields={online && <LobbyOptionFields options={lobbyOptions} />}
          />
        )}
        <div class="launch">
          <div>
            <Summary app={app} draft={draft} rules={layered?.rules} />
            {online && <ServerErrorMessage account={app.account} />}
            {refusal && (
              <p class="bad" role="alert">
                {refusal}
              </p>
            )}
          </div>
          <Button
            label={online ? words.room.create : words.setup.start}
            look="primary"
            disabled={
              !setup ||
              (online && app.account.busy.value) ||
              (draft.land !== null && !scenario) ||
              Boolean(refusal)
            }
            onClick={start}
          />
        </div>
      </div>
    </Dialog>
  );
}

/** Returns why the game cannot be started, or null. `error` is the core's reason, if it has one. */
function refusalOf(draft: drafts.NewGameForm, error: string | null): string | null {
  const [field] = drafts.invalidFields(draft);
  if (field) return say.invalid(words.setup[field]);
  if (draft.tracks?.length === 0) return words.trackChoice.none;
  if (drafts.lacksFriendSeat(draft)) return words.players.nobody;
  return error && `${capitalised(error)}. ${words.trackChoice.remedy}`;
}

interface SummaryProps {
  app: AppState;
  draft: drafts.NewGameForm;
  rules: Ruleset | undefined;
}

/** Says what Start would begin, including whatever differs from the cards. */
function Summary({ app: { library }, draft, rules }: SummaryProps) {
  const [preset, seats] = [drafts.presetOf(draft), drafts.seatsOf(draft)];
  const map =
    library.find(draft.land)?.work.name ??
    say.generatedMap(tierName(draft.tier), words.setup.generators[draft.generator]);
  const tracks = draft.tracks ?? rules?.victory.usual ?? [];
  const packs = library.packs.value.map(({ name }) => name);
  const ranked = seats.some(({ player }) => player === draft.rank);
  return (
    <>
      <p class="summary">
        <b>{say.summary(preset ? say.preset[preset][0] : map, rivalsText(draft))}</b>{" "}
        {ranked && <span class="suits">{words.ranks.about[draft.rank][0]}</span>}
      </p>
      <p class="note">
        <span class="tracks-played">
          {rules &&
            tracks.length > 0 &&
            words.gameSummary.tracks(tracks.map((key) => trackName(rules, key)))}
        </span>{" "}
        {packs.length > 0 && say.packs(packs)} {drafts.hasHandicaps(draft) && handicapsText(seats)}
      </p>
      <p class="note warn" role="status">
        {fittedText(draft)}
      </p>
    </>
  );
}
