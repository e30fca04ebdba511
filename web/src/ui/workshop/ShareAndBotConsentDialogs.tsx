/** The dialogs for sharing an item, and for consenting to run a bot that somebody else wrote. */

import type { AppState } from "../../app/app_state.ts";
import { downloadFile } from "../../storage/file_import_export.ts";
import type { WorkshopItem } from "../../storage/workshop_db.ts";
import { words } from "../../words/all_ui_text.ts";
import { asFile } from "../../workshop/installed_mod_library.ts";
import { forSharing } from "../../workshop/map_pack_dependencies.ts";
import { ShareLinkBox } from "../multiplayer/ShareLinkBox.tsx";
import { useWorkerQuery } from "../use_worker_query.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { ScrollBox } from "../widgets/ScrollBox.tsx";
import { backToLibrary } from "./navigation.ts";

const { workshop: say, botConsent } = words;

export interface ItemPageProps {
  app: AppState;
  item: WorkshopItem;
}

export function ShareFileDialog({ app, item }: ItemPageProps) {
  const shared = useWorkerQuery(() => forSharing(app.library, item), [item], app.fail);
  const packs = shared?.packs ?? [];
  const names = packs.map(({ work }) => work.name);
  return (
    <Dialog title={words.share.title} onClose={backToLibrary}>
      <div class="form share-file">
        {packs.length > 0 && <p class="message-box warn">{say.needs(item.work.name, names)}</p>}
        {shared &&
          [shared.item, ...packs].map((each) => (
            <FileLink key={each.id} app={app} item={each} titled={packs.length > 0} />
          ))}
      </div>
    </Dialog>
  );
}

/** Shows a link that contains one item, or offers the file if it is too long for a link. */
function FileLink({ app, item, titled }: ItemPageProps & { titled: boolean }) {
  const made = useWorkerQuery(
    () => app.workers.value.game("link_to_file", item.file),
    [item],
    app.fail,
  );
  const files = [asFile(item)];
  const { name, kind } = item.work;
  return (
    <section class="form tight">
      {titled && (
        <h3>
          <bdi>{name}</bdi> <small>{kind && say.kinds[kind]}</small>
        </h3>
      )}
      {made && !(titled && made.text) && <p>{made.text ? say.shareAbout : say.tooLong}</p>}
      {made?.text && <ShareLinkBox fragment={made.text} name={name} />}
      <div class="buttons">
        {made && !made.text && (
          <Button
            label={words.saves.export}
            icon="export"
            creates
            onClick={() => downloadFile(asFile(item))}
          />
        )}
        {navigator.canShare?.({ files }) && (
          <Button
            label={say.sendFile}
            icon="share"
            // `share` rejects when the player closes the system's share sheet.
            onClick={() => navigator.share({ files }).catch(() => {})}
          />
        )}
      </div>
    </section>
  );
}

interface ConsentProps extends ItemPageProps {
  /** Called after the player's choice has been stored. */
  onDone?(allowed: boolean): void;
}

export function BotConsentDialog({ app, item, onDone = backToLibrary }: ConsentProps) {
  const source = useSource({ app, item });
  const allow = () => app.library.enable(item.id, true).then(() => onDone(true), app.fail);
  return (
    <Dialog title={botConsent.title} onClose={() => onDone(false)}>
      <div class="form consent">
        <p>{botConsent.warning(item.work.name)}</p>
        <p class="note">{botConsent.advice}</p>
        <ScrollBox label={say.source}>
          <pre>{source}</pre>
        </ScrollBox>
        <div class="buttons">
          <Button label={botConsent.refuse} onClick={() => onDone(false)} />
          <Button label={botConsent.allow} look="primary" onClick={allow} />
        </div>
      </div>
    </Dialog>
  );
}

/** Returns the item's text as it was at the first render, or null until the core has decoded it. */
function useSource({ app, item }: ItemPageProps): string | null {
  const read = () => app.workers.value.game("text_of", item.file);
  return useWorkerQuery(read, [item.id], app.fail)?.text ?? null;
}
