import { useSignal } from "@preact/signals";
import type { AppState } from "../../app/app_state.ts";
import type { Campaign, Scenario } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import type { TextDocument } from "../../workshop/text_document.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { RadioGroup, Select } from "../widgets/form_fields.tsx";
import { EditorSaveProblemWarning } from "./EditorSaveProblemWarning.tsx";
import { backToLibrary, openEditor } from "./navigation.ts";
import { LibraryError, SourceText, useTextDocument } from "./PackAndTomlEditor.tsx";
import type { ItemPageProps } from "./ShareAndBotConsentDialogs.tsx";

const { workshop, campaignEditor: say } = words;

/** A copy of the core's limit. */
const MAX_MISSIONS = 40;

/** Lists a campaign's missions, each of which opens in the map editor, and edits its text. */
export function CampaignEditor(props: ItemPageProps) {
  const { app, item } = props;
  const [doc, { campaign }] = [useTextDocument(props), item.work];
  const page = useSignal<keyof typeof say.pages>(campaign ? "missions" : "text");
  return (
    <Dialog title={item.work.name} size="wide" onClose={backToLibrary}>
      <div class="form workshop" aria-busy={!doc?.settled.value}>
        <EditorSaveProblemWarning library={app.library} doc={doc} />
        <LibraryError library={app.library} />
        <div class="tabs">
          <RadioGroup
            label={workshop.kinds.campaign}
            options={(["missions", "text"] as const).map((value) => ({
              value,
              name: say.pages[value],
            }))}
            value={page.value}
            onChange={(value) => {
              page.value = value;
            }}
          />
        </div>
        {doc && page.value === "text" && <SourceText doc={doc} work={item.work} />}
        {doc && page.value === "missions" && campaign && (
          <Missions {...props} doc={doc} campaign={campaign} />
        )}
        {page.value === "missions" && !campaign && <p class="note">{say.unreadable}</p>}
      </div>
    </Dialog>
  );
}

function Missions({
  app,
  item,
  doc,
  campaign,
}: ItemPageProps & { doc: TextDocument; campaign: Campaign }) {
  const { library } = app;
  const nameOf = (key: string) => campaign.missions.find((each) => each.key === key)?.scenario.name;
  const add = async (scenario: Scenario) => {
    if (!(await library.loadTomlEditing())) return;
    await doc.flush();
    const request = { text: doc.text.value, name: campaign.name, scenario };
    await doc.write((await library.ask("add_mission", request)).text);
  };
  return (
    <>
      <ul class="works">
        {campaign.missions.map(({ key, scenario, after }, number) => {
          const inside = `missions.${number}.`;
          const error = item.work.faults.find(
            ({ place, fatal }) => fatal && place.startsWith(inside),
          );
          return (
            <li key={key} aria-label={scenario.name}>
              <div>
                <h3>{scenario.name}</h3>
                <p class="note">
                  {after[0] ? say.after(after.map(nameOf).join(say.or)) : say.opensAtOnce}
                </p>
                {error && <p class="bad">{workshop.fault(error)}</p>}
              </div>
              {scenario.drawing && (
                <Button
                  label={workshop.edit}
                  onClick={() => openEditor(app, item, key).catch(app.fail)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {campaign.missions.length < MAX_MISSIONS && (
        <ScenarioMenu app={app} label={say.add} onChoose={add} />
      )}
      <p class="note">{say.note}</p>
    </>
  );
}

/** Starts a campaign whose first mission is one of the library's scenarios. */
export function NewCampaignMenu({ app }: { app: AppState }) {
  const { library } = app;
  const begin = async (scenario: Scenario) => {
    if (!(await library.loadTomlEditing())) return;
    const name = library.unusedName(say.untitled, " ");
    const { text } = await library.ask("add_mission", { text: "", name, scenario });
    await openEditor(app, await library.create(`${name}.toml`, text));
  };
  return <ScenarioMenu app={app} label={say.make} onChoose={begin} />;
}

interface MenuProps {
  app: AppState;
  label: string;
  onChoose(scenario: Scenario): Promise<void>;
}

function ScenarioMenu({ app, label, onChoose }: MenuProps) {
  const options = app.library.items.value.flatMap(({ work: { scenario, name } }) =>
    scenario ? { value: scenario, name } : [],
  );
  const choose = (scenario: Scenario) => onChoose(scenario).catch(app.fail);
  return options[0] ? (
    <Select label={label} options={options} value={null} onChange={choose} />
  ) : null;
}
