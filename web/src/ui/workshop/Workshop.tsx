import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import firstBot from "../../../../examples/marcher.py";
import type { AppState } from "../../app/app_state.ts";
import { cacheWorkshopFiles } from "../../runtime/register_service_worker.ts";
import { words } from "../../words/all_ui_text.ts";
import type { WorkshopFileKind } from "../../workshop/installed_mod_library.ts";
import { closeDialog } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { RadioGroup } from "../widgets/form_fields.tsx";
import { BotEditorAndTrialPage } from "./BotEditorAndTrialPage.tsx";
import { CampaignEditor, NewCampaignMenu } from "./CampaignEditor.tsx";
import { DownloadableFilesBrowser } from "./DownloadableFilesBrowser.tsx";
import { LibraryItemCard } from "./LibraryItemCard.tsx";
import { NewMapDialog } from "./map_editor/NewMapDialog.tsx";
import { openEditor, openPage, showWorkshopPage } from "./navigation.ts";
import { PackEditor, TextEditor } from "./PackAndTomlEditor.tsx";
import { BotConsentDialog, ShareFileDialog } from "./ShareAndBotConsentDialogs.tsx";

const { workshop: say } = words;

const SECTIONS: Record<keyof typeof say.sections, readonly (WorkshopFileKind | null)[]> = {
  packs: ["pack"],
  lands: ["map", "scenario", "campaign", "generator"],
  players: ["bot", "player"],
};
const PAGES = {
  text: TextEditor,
  pack: PackEditor,
  campaign: CampaignEditor,
  program: BotEditorAndTrialPage,
  share: ShareFileDialog,
  consent: BotConsentDialog,
};

export function Workshop({ app }: { app: AppState }) {
  const { library } = app;
  useEffect(() => {
    cacheWorkshopFiles();
    library.refresh().catch(app.fail);
    return () => {
      library.message.value = openPage.value = null;
    };
  }, []);
  const open = openPage.value;
  if (open === "new map") return <NewMapDialog app={app} />;
  const item = open && library.find(open.secondVersion ?? open.id);
  if (!open || !item) return <LibraryDialog app={app} />;
  const Page = PAGES[open.page];
  return <Page key={open.id} app={app} item={item} />;
}

function LibraryDialog({ app }: { app: AppState }) {
  const { library } = app;
  const page = useSignal<keyof typeof say.pages>("own");
  const message = library.message.value;
  useEffect(() => {
    // The player may be coming back from editing in another tab.
    const refresh = () => library.refresh().catch(app.fail);
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  return (
    <Dialog title={say.title} size="wide" onClose={closeDialog}>
      <div class="form workshop">
        <div class="tabs">
          <RadioGroup
            label={say.title}
            options={(["own", "browse"] as const).map((value) => ({
              value,
              name: say.pages[value],
            }))}
            value={page.value}
            onChange={(value) => {
              page.value = value;
              library.message.value = null;
            }}
          />
        </div>
        {message && (
          <p
            class={`message-box ${message.bad ? "bad" : "good"}`}
            role={message.bad ? "alert" : "status"}
          >
            {message.text}
          </p>
        )}
        {library.storageFailed.value && (
          <p class="message-box bad" role="alert">
            {say.unstored}
          </p>
        )}
        {page.value === "own" ? <OwnFiles app={app} /> : <DownloadableFilesBrowser app={app} />}
      </div>
    </Dialog>
  );
}

function OwnFiles({ app }: { app: AppState }) {
  const { library, incoming } = app;
  const chooser = useRef<HTMLInputElement>(null);
  const items = library.items.value;
  const begin = (kind: "pack" | "bot") => () => {
    const name = library.unusedName(say.untitled[kind], kind === "bot" ? "_" : " ");
    const pack = `format = "everylastcity-pack"\nversion = 2\nname = "${name}"\n`;
    const made =
      kind === "bot"
        ? library.create(`${name}.py`, firstBot)
        : library.create(`${name}.toml`, pack);
    return made.then((item) => openEditor(app, item)).catch(app.fail);
  };
  const chosen = (element: HTMLInputElement) => {
    for (const file of element.files ?? []) incoming.importFile(file);
    element.value = "";
  };
  // The editors are hidden while a game is open, because they would replace its icons and a trial
  // game would take over its worker.
  const free = !app.session.value;
  return (
    <>
      <div class="buttons">
        {free && (
          <>
            <Button
              label={say.make.map}
              icon="regions"
              onClick={() => showWorkshopPage("new map")}
            />
            <Button label={say.make.pack} creates icon="layers" onClick={begin("pack")} />
            <Button label={say.make.bot} creates icon="keys" onClick={begin("bot")} />
            <NewCampaignMenu app={app} />
          </>
        )}
        <Button label={say.import} icon="open" onClick={() => chooser.current?.click()} />
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={(e) => chosen(e.currentTarget)}
        />
      </div>
      {items.length === 0 && <p class="note">{say.empty}</p>}
      {(Object.keys(SECTIONS) as (keyof typeof SECTIONS)[]).map((section) => {
        const held = items.filter(({ work }) => SECTIONS[section].includes(work.kind));
        const [title, note] = say.sections[section];
        return (
          held.length > 0 && (
            <section key={section}>
              <h3>{title}</h3>
              <p class="note">{note}</p>
              <ul class="works">
                {held.map((item) => (
                  <LibraryItemCard key={item.id} app={app} item={item} />
                ))}
              </ul>
            </section>
          )
        );
      })}
    </>
  );
}
