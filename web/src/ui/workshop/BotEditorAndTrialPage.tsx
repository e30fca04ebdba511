import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { RANGES } from "../../app/new_game_form.ts";
import type { ProgramTrialSetup } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { BotTrialGame } from "../../workshop/bot_trial_game.ts";
import { errorOf } from "../../workshop/installed_mod_library.ts";
import type { TextDocument } from "../../workshop/text_document.ts";
import { closeDialog } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { NameField, Select } from "../widgets/form_fields.tsx";
import { EditorSaveProblemWarning } from "./EditorSaveProblemWarning.tsx";
import { ManualExcerpt } from "./ManualExcerpt.tsx";
import { NumberField } from "./NumberField.tsx";
import { backToLibrary, watchedTrial } from "./navigation.ts";
import { useTextDocument } from "./PackAndTomlEditor.tsx";
import { PythonEditor } from "./PythonEditor.tsx";
import { BotConsentDialog, type ItemPageProps } from "./ShareAndBotConsentDialogs.tsx";

const { programs: say, ranks } = words;
const RANKS = Object.keys(ranks.names) as ProgramTrialSetup["rank"][];

/**
 * The page for a bot or an AI plug-in: a trial game against a Rank, and for a bot its code editor.
 */
export function BotEditorAndTrialPage(props: ItemPageProps) {
  return props.item.work.kind === "bot" ? <Bot {...props} /> : <Page {...props} doc={null} />;
}

const Bot = (props: ItemPageProps) => <Page {...props} doc={useTextDocument(props)} />;

function Page({ app, item, doc }: ItemPageProps & { doc: TextDocument | null }) {
  const { library, programs } = app;
  const watched = watchedTrial.peek();
  const trial = useSignal(watched?.id === item.id ? watched.trial : null);
  const last = trial.peek()?.terms;
  const [rank, seed] = [useSignal(last?.rank ?? "cadet"), useSignal(last?.seed ?? 1)];
  const asking = useSignal(false);
  useEffect(() => {
    watchedTrial.value = null;
  }, []);
  const catchUp = useRef<(() => Promise<void>) | null>(null);
  const stop = () => {
    trial.value?.stop();
    programs.stopBots();
  };
  useEffect(() => stop, []);
  const run = async () => {
    if (trial.value?.running.value) return;
    await Promise.all([catchUp.current?.(), trial.value?.done]);
    await doc?.flush();
    const now = library.find(doc?.id.value ?? item.id);
    if (!now || errorOf(now.work) || trial.value?.running.value) return;
    asking.value = now.work.kind === "bot" && !now.trusted;
    if (asking.value) return;
    const program = { name: now.work.name, hash: now.work.hash };
    const terms = { program, rank: rank.value, seed: seed.value, packs: library.packs.value };
    trial.value = new BotTrialGame(app.workers.value.staff, programs, terms);
    await trial.value.done;
  };
  const start = () => void run().catch(app.fail);
  const error = errorOf(item.work);
  const packs = library.packs.value.map(({ name }) => name);
  const isBot = item.work.kind === "bot";
  return (
    <Dialog
      title={isBot ? words.workshop.kinds.bot : item.work.name}
      size={isBot ? "wide" : "narrow"}
      onClose={backToLibrary}
    >
      <div class={isBot ? "bot-editor" : undefined}>
        {doc && <PythonEditor doc={doc} onRun={start} catchUp={catchUp} />}
        <div class="form">
          {doc && <EditorSaveProblemWarning library={library} doc={doc} />}
          {doc && (
            <NameField
              label={say.botName}
              value={item.work.name}
              onChange={(name) => doc.edit({ kind: "bot name", name })}
            />
          )}
          <div class="buttons trial-buttons">
            <Select
              label={say.against}
              options={RANKS.map((value) => ({ value, name: say.rival(ranks.names[value]) }))}
              value={rank.value}
              onChange={(value) => {
                rank.value = value;
              }}
            />
            <NumberField
              label={words.setup.seed}
              value={seed.value}
              range={RANGES.seed}
              onChange={(value) => {
                seed.value = value;
              }}
            />
          </div>
          {trial.value?.running.value ? (
            <Button label={say.stop} icon="halt" onClick={stop} />
          ) : (
            <Button label={say.run} icon="play" look="primary" onClick={start} />
          )}
          {error && (
            <p class="message-box bad" role="alert">
              {words.workshop.fault(error)}
            </p>
          )}
          {packs.length > 0 && <p class="note">{words.workshop.with(packs)}</p>}
          <TrialProgress app={app} item={item} trial={trial.value} />
        </div>
      </div>
      {isBot && (
        <details class="glossary">
          <summary>{words.workshop.reference}</summary>
          <ManualExcerpt of="bot" />
        </details>
      )}
      {asking.value && (
        <BotConsentDialog
          app={app}
          item={item}
          onDone={(allowed) => {
            asking.value = false;
            if (allowed) start();
          }}
        />
      )}
    </Dialog>
  );
}

/** Shows the progress, the log and the result of a trial game. */
function TrialProgress({ app, item, trial }: ItemPageProps & { trial: BotTrialGame | null }) {
  const [progress, replay] = [trial?.progress.value, trial?.replay.value];
  const lines = trial?.lines.value ?? [];
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines]);
  const watch = async () => {
    if (!trial || !replay) return;
    closeDialog();
    await app.openReplay(replay, say.trialName(item.work.name, ranks.names[trial.terms.rank]));
    watchedTrial.value = { game: app.session.value?.id ?? "", id: item.id, trial };
  };
  return (
    <>
      {trial?.running.value && (
        <label>
          {progress ? say.standing(progress) : say.starting}
          <progress value={progress?.played ?? 0} max={progress?.last_turn ?? 1} />
        </label>
      )}
      {trial && progress && replay && (
        <>
          <p role="status">
            <b>{say.result(progress, trial.terms.program.name)}</b>{" "}
            <small>{say.hash(progress.hash)}</small>
          </p>
          <Button label={say.watch} creates icon="replay" onClick={watch} />
        </>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it. */}
      <div ref={log} class="console" role="log" aria-label={say.console} tabIndex={0}>
        {lines.length === 0 && <p class="note">{say.quiet}</p>}
        {lines.map(({ text, bad }, number) => (
          <pre key={number} class={bad ? "bad" : undefined}>
            {text}
          </pre>
        ))}
      </div>
    </>
  );
}
