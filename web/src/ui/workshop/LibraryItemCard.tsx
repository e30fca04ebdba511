import { useSignal } from "@preact/signals";
import type { AppState } from "../../app/app_state.ts";
import { defaultForm, scenarioSetup } from "../../app/new_game_form.ts";
import { downloadFile } from "../../storage/file_import_export.ts";
import type { WorkshopItem } from "../../storage/workshop_db.ts";
import { words } from "../../words/all_ui_text.ts";
import { dateAndTime } from "../../words/number_format.ts";
import { asFile, errorOf } from "../../workshop/installed_mod_library.ts";
import { forSharing, mapsUsing } from "../../workshop/map_pack_dependencies.ts";
import { showCampaign } from "../campaign/campaign_page_state.ts";
import { closeDialog } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { Checkbox } from "../widgets/form_fields.tsx";
import { ConfirmDeleteDialog } from "./ConfirmDeleteDialog.tsx";
import { openEditor, showWorkshopPage } from "./navigation.ts";

const { workshop: say, saves } = words;

/** One item of the library, with its buttons. */
export function LibraryItemCard({ app, item }: { app: AppState; item: WorkshopItem }) {
  const { library } = app;
  const { id, work } = item;
  const [error, free] = [errorOf(work), !app.session.value];
  /** The item as it was when the player asked to delete it. */
  const toDelete = useSignal<WorkshopItem | null>(null);
  const place = library.enabled("pack").indexOf(item);
  const namesake = library.items.value.some((o) => o !== item && o.work.name === work.name);
  const askToDelete = () => {
    toDelete.value = item;
  };
  const exportFile = async () => {
    const shared = await forSharing(library, (await library.latest(id)) ?? item);
    downloadFile(asFile(shared.item));
    const packs = shared.packs.map((pack) => pack.work.name);
    if (packs.length > 0) library.message.value = { text: say.needs(work.name, packs), bad: false };
  };
  const enable = (on: boolean) => {
    if (on && work.kind === "bot" && !item.trusted) showWorkshopPage({ page: "consent", id });
    else library.enable(id, on).catch(app.fail);
  };
  const play = () => {
    if (!work.scenario) return;
    closeDialog();
    app.start(scenarioSetup(work.scenario, 0, defaultForm().rank, library.packs.value));
  };
  return (
    <li aria-label={work.name}>
      <Checkbox
        hideLabel
        label={say.enable(work.name)}
        value={item.enabledAt !== null}
        disabled={error !== null && item.enabledAt === null}
        onChange={enable}
      />
      <div>
        <h4>
          <bdi>{work.name}</bdi> <small>{work.kind && say.kinds[work.kind]}</small>{" "}
          {namesake && (
            <small>
              {(item.secondVersion ? say.secondVersion : say.copy)(dateAndTime(item.addedAt))}
            </small>
          )}{" "}
          {place >= 0 && library.packs.value.length > 1 && <span class="count">{place + 1}</span>}
        </h4>
        {error ? (
          <p class="bad">{say.fault(error)}</p>
        ) : (
          <p class="note">{work.about || item.listed}</p>
        )}
      </div>
      <div class="buttons">
        {free && work.scenario && !error && <Button label={say.play} creates onClick={play} />}
        {free && work.campaign && !error && (
          <Button
            label={say.play}
            onClick={() => library.enable(id, true).then(() => showCampaign(id), app.fail)}
          />
        )}
        {free && work.kind !== "generator" && (
          <Button
            label={work.kind === "player" ? say.test : say.edit}
            onClick={() => openEditor(app, item).catch(app.fail)}
          />
        )}
        <Button
          label={words.share.title}
          icon="share"
          look="bare"
          onClick={() => showWorkshopPage({ page: "share", id })}
        />
        <Button
          label={saves.export}
          creates
          icon="export"
          look="bare"
          onClick={() => exportFile().catch(app.fail)}
        />
        <Button label={saves.remove} icon="remove" look="bare" onClick={askToDelete} />
      </div>
      {toDelete.value && (
        <ConfirmDeleteDialog
          app={app}
          {...say.deleting(work.name)}
          maps={() => mapsUsing(library, item)}
          confirm={saves.confirm}
          onAnswer={(confirmed) => {
            if (confirmed && toDelete.value) library.remove(toDelete.value).catch(app.fail);
            toDelete.value = null;
          }}
        />
      )}
    </li>
  );
}
